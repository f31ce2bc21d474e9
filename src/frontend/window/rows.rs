//! One `Text` entity for each row. A change to a span lays its whole `Text` out again, so only the
//! rows that differ are touched.

use bevy::{
    prelude::*,
    text::{FontHinting, LineHeight},
};

use crate::{
    arcade::player::Settings,
    frontend::{
        layout::{LINE_HEIGHT, Row},
        theme::Ink,
    },
};

impl From<Ink> for Color {
    fn from(Ink([red, green, blue]): Ink) -> Self {
        Self::srgb_u8(red, green, blue)
    }
}

/// A row as it is drawn.
#[derive(PartialEq)]
struct Painted {
    place: Vec2,
    size: f32,
    runs: Vec<(String, Ink)>,
}

#[derive(Resource)]
pub(super) struct Shown {
    font: Handle<Font>,
    rows: Vec<(Painted, Entity)>,
    /// How many rows have been laid out so far.
    pub laid_out: usize,
}

pub(super) fn set_up(mut fonts: ResMut<Assets<Font>>, mut commands: Commands) {
    let font = fonts.add(Font::from_bytes(dejavu::sans_mono::regular().to_vec()));
    commands.insert_resource(Shown { font, rows: Vec::new(), laid_out: 0 });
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
    let mut old = std::mem::take(&mut shown.rows);
    for row in rows {
        let painted = Painted {
            place: Vec2::new(row.x, row.y),
            size: row.font.0,
            runs: theme.paint(&row.line),
        };
        if painted.runs.iter().all(|(text, _)| text.trim().is_empty()) {
            continue;
        }
        if let Some(same) = old.iter().position(|(old, _)| *old == painted) {
            shown.rows.push(old.swap_remove(same));
        } else {
            let entity = spawn(&painted, &shown.font, &mut commands);
            shown.rows.push((painted, entity));
            shown.laid_out += 1;
        }
    }
    for (_, entity) in old {
        commands.entity(entity).despawn();
    }
}

fn spawn(row: &Painted, font: &Handle<Font>, commands: &mut Commands) -> Entity {
    let font =
        TextFont { font: font.clone().into(), font_size: FontSize::Px(row.size), ..default() };
    let style =
        |ink: Ink| (font.clone(), TextColor(ink.into()), LineHeight::RelativeToFont(LINE_HEIGHT));
    let node = Node {
        position_type: PositionType::Absolute,
        left: px(row.place.x),
        top: px(row.place.y),
        ..default()
    };
    let ((first, ink), rest) = row.runs.split_first().expect("blank rows are not shown");
    let mut text = commands.spawn((
        Text::new(first),
        style(*ink),
        TextLayout::no_wrap(),
        FontHinting::Enabled,
        node,
    ));
    for (run, ink) in rest {
        text.with_child((TextSpan::new(run), style(*ink)));
    }
    text.id()
}
