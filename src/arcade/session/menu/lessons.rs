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

/// The lessons to play before this level, in order. The first then counts as offered.
pub(super) fn offer_lessons<'a>(
    world: &mut World,
    game: &Arc<GameInfo>,
    level: &'a MenuEntry,
) -> Vec<&'a MenuEntry> {
    // Where no result is kept, every start of the program would bring the lessons back.
    let offers_lessons =
        *world.resource::<Medium>() == Medium::Window && world.resource::<Storage>().keeps_games();
    if !offers_lessons || level.lessons.is_empty() {
        return Vec::new();
    }
    let mut progress = Progress::read(world);
    if !progress.wins(world, game, level).is_empty() {
        return Vec::new();
    }
    let mut due: Vec<&MenuEntry> = level.lessons.iter().collect();
    due.retain(|lesson| progress.wins(world, game, lesson).is_empty());
    let offered = &mut world.get_resource_or_init::<Offered>().into_inner().0;
    due.retain(|lesson| !offered.contains(lesson.document_name()));
    offered.extend(due.first().map(|lesson| lesson.document_name().to_owned()));
    due
}
