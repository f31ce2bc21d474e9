//! One `Text2d` for each stroke of the canvas. Laying text out is slow and moving it is not, so an
//! entity keeps its text and font for life, and changes only its place and colour.

use std::borrow::Cow;

use bevy::{
    camera::visibility::RenderLayers,
    platform::collections::HashMap,
    prelude::*,
    sprite::Anchor,
    text::{FontHinting, LineHeight},
    window::PrimaryWindow,
};

use super::FramesDue;
use crate::{
    arcade::player::Ink,
    frontend::{
        layout::{self, Canvas, Stroke},
        screens::Playback,
    },
};

/// A layer of its own keeps the text from an app's other cameras, wherever they look.
const LAYER: RenderLayers = RenderLayers::layer(31);
/// Hinting makes small text sharp, but would bend shapes that are then scaled.
const LARGEST_HINTED: f32 = 32.0;

impl From<Ink> for Color {
    fn from(Ink([red, green, blue]): Ink) -> Self {
        Self::srgb_u8(red, green, blue)
    }
}

/// The entities that have one text in one font, and how many of them this frame has used.
#[derive(Default)]
struct Pool {
    entities: Vec<Entity>,
    used: usize,
}

#[derive(Resource)]
pub(super) struct Shown {
    /// Regular and bold, which have the same widths.
    fonts: [Handle<Font>; 2],
    pools: HashMap<(Cow<'static, str>, layout::Font, bool), Pool>,
    /// The display's scale, which the fonts' sizes allow for.
    scale: f32,
    /// How many texts have been moved, recoloured or made so far.
    pub changes: usize,
}

pub(super) fn set_up(
    mut fonts: ResMut<Assets<Font>>,
    cameras: Query<&Camera>,
    mut commands: Commands,
) {
    let faces = [dejavu::sans_mono::regular(), dejavu::sans_mono::bold()];
    let fonts = faces.map(|face| fonts.add(Font::from_bytes(face.to_vec())));
    commands.insert_resource(Shown { fonts, pools: default(), scale: 1.0, changes: 0 });
    match cameras.iter().map(|camera| camera.order).max() {
        // Glyphs bring their own smoothing.
        None => commands.spawn((Camera2d, LAYER, Msaa::Off)),
        Some(last) => {
            let over = Camera { order: last + 1, clear_color: ClearColorConfig::None, ..default() };
            commands.spawn((Camera2d, LAYER, over))
        }
    };
}

pub(super) fn show(
    canvas: Res<Canvas>,
    playback: Res<Playback>,
    window: Single<&Window, With<PrimaryWindow>>,
    mut texts: Query<(&mut Transform, &mut TextColor, &mut Visibility)>,
    mut due: ResMut<FramesDue>,
    shown: ResMut<Shown>,
    mut commands: Commands,
) {
    let (shown, scale) = (shown.into_inner(), window.scale_factor());
    let changes_before = shown.changes;
    if std::mem::replace(&mut shown.scale, scale) != scale {
        shown
            .pools
            .drain()
            .flat_map(|(_, pool)| pool.entities)
            .for_each(|text| commands.entity(text).despawn());
    }
    for stroke in &canvas.strokes {
        let pool =
            shown.pools.entry((stroke.text.clone(), stroke.font, stroke.is_bold)).or_default();
        let colour = TextColor(Color::from(stroke.ink).with_alpha(stroke.opacity));
        let place = transform(stroke, &window);
        match pool.entities.get(pool.used).and_then(|entity| texts.get_mut(*entity).ok()) {
            Some((mut old_place, mut old_colour, mut visibility)) => {
                let is_changed = old_place.set_if_neq(place)
                    | old_colour.set_if_neq(colour)
                    | visibility.set_if_neq(Visibility::Inherited);
                shown.changes += usize::from(is_changed);
            }
            None => {
                let font = shown.fonts[usize::from(stroke.is_bold)].clone();
                pool.entities.insert(
                    pool.used,
                    commands.spawn((text(stroke, font, scale), place, colour)).id(),
                );
                shown.changes += 1;
            }
        }
        pool.used += 1;
    }
    // What is left over is kept while things move, since the next frame may well want it.
    shown.pools.retain(|_, pool| {
        let used = std::mem::take(&mut pool.used);
        if playback.is_moving() {
            let mut spare = texts.iter_many_mut(&pool.entities[used..]);
            while let Some((.., mut visibility)) = spare.fetch_next() {
                visibility.set_if_neq(Visibility::Hidden);
            }
        } else {
            pool.entities.drain(used..).for_each(|text| commands.entity(text).despawn());
        }
        !pool.entities.is_empty()
    });
    if shown.changes != changes_before && !playback.is_moving() {
        due.after_a_change();
    }
}

/// The canvas is in physical pixels from the top left, and the world in logical ones from the middle.
fn transform(stroke: &Stroke, window: &Window) -> Transform {
    let from_middle =
        (stroke.corner - window.physical_size().as_vec2() / 2.0) / window.scale_factor();
    let depth = f32::from(stroke.depth as u8) + if stroke.is_raised { 100.0 } else { 0.0 };
    Transform::from_xyz(from_middle.x, -from_middle.y, depth).with_scale(stroke.scale.extend(1.0))
}

fn text(stroke: &Stroke, font: Handle<Font>, scale: f32) -> impl Bundle {
    let size = stroke.font.size();
    (
        Text2d::new(stroke.text.clone()),
        TextFont { font: font.into(), font_size: FontSize::Px(size / scale), ..default() },
        LineHeight::RelativeToFont(stroke.font.line() / size),
        TextLayout::no_wrap(),
        if size < LARGEST_HINTED { FontHinting::Enabled } else { FontHinting::Disabled },
        Anchor::TOP_LEFT,
        LAYER,
    )
}
