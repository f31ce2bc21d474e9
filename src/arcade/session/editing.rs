//! Opening the level editor, sending it lines, and starting a test game of its level.

use bevy::prelude::*;

use super::{
    Answer, Mode, Play, Replay,
    drawing::{draw, read_out},
    lifecycle,
    typed_line::{tidy, without_byte_order_marks},
};
use crate::arcade::{
    refusal::Refusal,
    registry::{Edited, Editor, Registry, ToEdit},
};

/// Opens `level` in the editor, and takes any game out of the world.
pub(super) fn open(world: &mut World, level: &ToEdit) -> Result<Mode, Refusal> {
    let missing = || Refusal::new("unknown_command", "This program has no editor.");
    let editor = world.resource::<Registry>().editor.ok_or_else(missing)?;
    (editor.open)(world, level)?;
    lifecycle::clear(world);
    Ok(Mode::Editing(editor))
}

/// Carries out a line in the editor, which may start a test game of its level. `row` and `column`
/// are answered here, and the editor gets any other line with its capitals kept.
pub(super) fn execute(world: &mut World, editor: Editor, line: &str) -> Result<Answer, Refusal> {
    if let Some(reply) = read_out(&tidy(line), || draw(world, editor.id, "")) {
        return reply.map(Answer::from);
    }
    match (editor.command)(world, without_byte_order_marks(line).trim())? {
        Edited::Reply(reply) => Ok(reply.into()),
        Edited::Test(setup) => Play::start_test(world, setup).map(Answer::from),
        Edited::Watch { setup, bot, moves } => {
            Replay::of_bot(world, setup, bot, &moves).map(Answer::from)
        }
    }
}
