//! One `Text` entity for each colour of each row. Any change lays a whole `Text` out again, so only
//! those that differ are replaced: on a coloured board, a cursor move touches just its brackets.

use bevy::{
    prelude::*,
    text::{FontHinting, LineHeight},
};

use crate::{
    arcade::player::Settings,
    frontend::{
        layout::{LINE_HEIGHT, Row},
        theme::{Ink, Layer},
    },
};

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
    layer: Layer,
}

#[derive(Resource)]
pub(super) struct Shown {
    font: Handle<Font>,
    texts: Vec<(Painted, Entity)>,
    /// How many texts have been laid out so far.
    pub laid_out: usize,
}

pub(super) fn set_up(mut fonts: ResMut<Assets<Font>>, mut commands: Commands) {
    let font = fonts.add(Font::from_bytes(dejavu::sans_mono::regular().to_vec()));
    commands.insert_resource(Shown { font, texts: Vec::new(), laid_out: 0 });
    // Glyphs bring their own smoothing.
    commands.spawn((Camera2d, Msaa::Off));
}

pub(super) fn show(
    In(rows): In<Option<Vec<Row>>>,
    settings: Res<Settings>,
    shown: ResMut<Shown>,
    mut commands: Commands,
) {
    let Some(rows) = rows else { return };
    let (shown, theme) = (shown.into_inner(), settings.theme.unwrap_or_default());
    let mut old = std::mem::take(&mut shown.texts);
    for row in rows {
        for layer in theme.layers(&row.line) {
            let painted = Painted { place: Vec2::new(row.x, row.y), size: row.font.0, layer };
            if let Some(same) = old.iter().position(|(old, _)| *old == painted) {
                shown.texts.push(old.swap_remove(same));
            } else {
                let entity = commands.spawn(text(&painted, &shown.font)).id();
                shown.texts.push((painted, entity));
                shown.laid_out += 1;
            }
        }
    }
    for (_, entity) in old {
        commands.entity(entity).despawn();
    }
}

fn text(Painted { place, size, layer }: &Painted, font: &Handle<Font>) -> impl Bundle {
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
