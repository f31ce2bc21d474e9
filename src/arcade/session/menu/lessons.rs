//! Offering a lesson before the level that needs it. Only the window does, since a lesson that came
//! unasked would swallow a script's lines.

use std::{collections::HashSet, sync::Arc};

use bevy::prelude::*;

use super::progress::Progress;
use crate::arcade::{
    player::Storage,
    registry::{GameInfo, MenuEntry},
    screen::Medium,
};

/// The lessons that have been offered since the program started. One that was skipped is not
/// offered again.
#[derive(Resource, Default)]
struct Offered(HashSet<String>);

/// The lesson to play before this level: the first of its lessons that has been neither won nor
/// offered. A level that is already won needs none.
pub(in crate::arcade::session) fn lesson_due<'a>(
    world: &mut World,
    game: &Arc<GameInfo>,
    level: &'a MenuEntry,
) -> Option<&'a MenuEntry> {
    // Where no result is kept, every start of the program would bring the lessons back.
    let offers_lessons =
        *world.resource::<Medium>() == Medium::Window && world.resource::<Storage>().keeps_games();
    if !offers_lessons || level.lessons.is_empty() {
        return None;
    }
    let mut progress = Progress::read(world);
    if !progress.wins(world, game, level).is_empty() {
        return None;
    }
    let offered = world.get_resource::<Offered>();
    level.lessons.iter().find(|lesson| {
        let was_offered = offered.is_some_and(|offered| offered.0.contains(lesson.document_name()));
        !was_offered && progress.wins(world, game, lesson).is_empty()
    })
}

/// Keeps this lesson from being offered again until the program is restarted.
pub(super) fn note_offered(world: &mut World, lesson: &MenuEntry) {
    world.get_resource_or_init::<Offered>().0.insert(lesson.document_name().to_owned());
}
