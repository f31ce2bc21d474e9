//! A series of levels, such as the campaign, as a map. The menu's keys move around it.

use bevy::prelude::*;

use super::{Compose, Composing, menu::Selection};
use crate::{
    arcade::{
        screen::{Line, Role, Screen, Span},
        session::{Answered, Mode},
    },
    frontend::layout::{Canvas, Foot, Layout, Map},
};

/// Which level was looked at last, and how it starts.
#[derive(Resource, Default)]
pub(super) struct Preview(Option<(usize, Option<Screen>)>);

pub(super) fn is_open(mode: Res<Mode>) -> bool {
    matches!(&*mode, Mode::Menu(menu) if menu.chapters.is_some())
}

pub(super) fn plugin(app: &mut App) {
    let is_stale = |preview: Res<Preview>, selection: Res<Selection>| {
        preview.0.as_ref().is_none_or(|(level, _)| *level != selection.item)
    };
    app.init_resource::<Preview>()
        .add_observer(|_: On<Answered>, mut preview: ResMut<Preview>| preview.0 = None)
        .add_systems(
            Compose,
            look_ahead.run_if(is_open.and_then(is_stale)).before(Composing::News),
        );
}

fn look_ahead(world: &mut World) {
    let level = world.resource::<Selection>().item;
    let screen = Mode::scope(world, |mode, world| match mode {
        Mode::Menu(menu) => menu.preview(world, level),
        _ => None,
    });
    world.resource_mut::<Preview>().0 = Some((level, screen));
}

pub(super) fn show(
    (mode, preview): (Res<Mode>, Res<Preview>),
    (layout, foot): (Res<Layout>, Res<Foot>),
    mut selection: ResMut<Selection>,
    mut canvas: ResMut<Canvas>,
) {
    let Mode::Menu(menu) = &*mode else { return };
    let level = &menu.items[selection.item];
    let best = level.best.iter().map(|best| format!("Best: {best}"));
    let in_play = level.in_progress.iter().map(|save| format!("In play: {}", save.progress));
    let map = Map {
        title: &menu.title,
        chapters: menu.chapters.unwrap_or_default(),
        stars: menu.items.iter().map(|level| level.stars.unwrap_or_default()).collect(),
        chosen: selection.item,
        heading: [
            Span::new(format!("{}  {}", selection.item + 1, level.label), Role::Strong).into(),
            Span::new(level.about.clone(), Role::Dim).into(),
        ],
        preview: preview.0.as_ref().and_then(|(_, screen)| screen.as_ref()),
        record: best.chain(in_play).map(|words| Line::from(Span::new(words, Role::Dim))).collect(),
    };
    *canvas = layout.map(&map, &foot, &mut selection.scroll);
}
