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

/// The lesson to play before this level, if there is one. It then counts as offered.
pub(super) fn take_lesson_before<'a>(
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
    world.init_resource::<Offered>();
    let offered = &world.resource::<Offered>().0;
    let is_due = |lesson: &&MenuEntry| {
        !offered.contains(lesson.document_name()) && progress.wins(world, game, lesson).is_empty()
    };
    let lesson = level.lessons.iter().find(is_due)?;
    world.resource_mut::<Offered>().0.insert(lesson.document_name().to_owned());
    Some(lesson)
}
