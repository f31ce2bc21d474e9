//! One `Text` entity for each colour of each row. Any change lays a whole `Text` out again, so only
//! those that differ are rewritten: on a coloured board, a cursor move touches just its brackets.

use bevy::{
    prelude::*,
    text::{FontHinting, LineHeight},
    window::PrimaryWindow,
};

use super::FramesDue;
use crate::{
    arcade::player::{Settings, ThemeName},
    frontend::{
        layout::LINE_HEIGHT,
        screens::Rows,
        theme::{Ink, Layer},
    },
};

const SMALLEST_THIN_PRINT: f32 = 20.0;

impl From<Ink> for Color {
    fn from(Ink([red, green, blue]): Ink) -> Self {
        Self::srgb_u8(red, green, blue)
    }
}

/// All that decides how one `Text` looks.
#[derive(PartialEq)]
struct Painted {
    place: Vec2,
    size: f32,
    is_bold: bool,
    layer: Layer,
}

#[derive(Resource)]
pub(super) struct Shown {
    /// Regular and bold, which have the same widths.
    fonts: [Handle<Font>; 2],
    /// The parent of every text. Bevy lays out each root on every frame, changed or not.
    page: Entity,
    texts: Vec<(Painted, Entity)>,
    /// How many texts have been laid out so far.
    pub laid_out: usize,
}

pub(super) fn set_up(
    mut fonts: ResMut<Assets<Font>>,
    cameras: Query<(), With<Camera>>,
    mut commands: Commands,
) {
    let faces = [dejavu::sans_mono::regular(), dejavu::sans_mono::bold()];
    let fonts = faces.map(|face| fonts.add(Font::from_bytes(face.to_vec())));
    let page = commands.spawn(Node { width: percent(100), height: percent(100), ..default() }).id();
    commands.insert_resource(Shown { fonts, page, texts: Vec::new(), laid_out: 0 });
    if cameras.is_empty() {
        // Glyphs bring their own smoothing.
        commands.spawn((Camera2d, Msaa::Off));
    }
}

pub(super) fn show(
    rows: Res<Rows>,
    window: Single<&Window, With<PrimaryWindow>>,
    ui_scale: Res<UiScale>,
    mut due: ResMut<FramesDue>,
    settings: Res<Settings>,
    shown: ResMut<Shown>,
    mut commands: Commands,
) {
    // The layout is in physical pixels, and Bevy's UI in scaled ones.
    let scale = window.scale_factor() * ui_scale.0;
    let (shown, theme) = (shown.into_inner(), settings.theme.unwrap_or_default());
    let (mut old, mut new) = (std::mem::take(&mut shown.texts), Vec::new());
    for row in &rows.0 {
        // Bevy blends in linear light, which makes small dark text on a light ground look faint.
        let is_bold = theme == ThemeName::Paper && row.font.0 < SMALLEST_THIN_PRINT;
        for layer in theme.layers(&row.line) {
            let painted = Painted {
                place: Vec2::new(row.x, row.y) / scale,
                size: row.font.0 / scale,
                is_bold,
                layer,
            };
            match old.iter().position(|(old, _)| *old == painted) {
                Some(same) => shown.texts.push(old.swap_remove(same)),
                None => new.push(painted),
            }
        }
    }
    shown.laid_out += new.len();
    if !(new.is_empty() && old.is_empty()) {
        due.after_a_change();
    }
    for painted in new {
        // Rewriting a text is cheaper than despawning one and spawning another.
        let spare = old.pop().map(|(_, entity)| entity);
        let entity = spare.unwrap_or_else(|| commands.spawn(ChildOf(shown.page)).id());
        commands.entity(entity).insert(text(&painted, &shown.fonts[usize::from(painted.is_bold)]));
        shown.texts.push((painted, entity));
    }
    for (_, entity) in old {
        commands.entity(entity).despawn();
    }
}

fn text(Painted { place, size, layer, .. }: &Painted, font: &Handle<Font>) -> impl Bundle {
    (
        Text::new(&layer.text),
        TextColor(layer.ink.into()),
        TextFont { font: font.clone().into(), font_size: FontSize::Px(*size), ..default() },
        LineHeight::RelativeToFont(LINE_HEIGHT),
        TextLayout::no_wrap(),
        FontHinting::Enabled,
        Node {
            position_type: PositionType::Absolute,
            left: px(place.x),
            top: px(place.y),
            ..default()
        },
    )
}
