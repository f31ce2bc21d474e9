//! What a finger does in place of hovering over a tile, and of a right click on it.

use std::time::Duration;

use bevy::{platform::time::Instant, prelude::*, window::RequestRedraw};

use super::fingers::Fingers;
use crate::{
    arcade::{grid::Cell, registry::Action, screen::Screen},
    frontend::window::state::{cursor::Cursor, pointing::Pointing},
};

/// How long a finger must rest on a tile for a long press.
const LONG_PRESS: Duration = Duration::from_millis(400);

/// If the action is a tap on a tile with a preview that is not on show, moves the cursor there to
/// show it. Returns true if it did, in which case the caller must drop the action.
pub(super) fn shows_preview_first(world: &mut World, action: &Action) -> bool {
    let &Action::ChooseCell(cell) = action else { return false };
    let board = world.resource::<Screen>().board.as_ref();
    let tile = board.and_then(|board| board.get(cell));
    let has_preview = tile.is_some_and(|tile| !tile.preview.is_empty());
    let mut cursor = world.resource_mut::<Cursor>();
    if !has_preview || cursor.cell == cell || cursor.aimed.is_some() {
        return false;
    }
    cursor.cell = cell;
    true
}

/// Returns the cell on which a finger has now rested for a long press, if its tile has a second
/// command. It keeps the window awake while it waits.
pub(super) fn find_long_press(
    fingers: Res<Fingers>,
    pointing: Res<Pointing>,
    screen: Res<Screen>,
    mut redraw: MessageWriter<RequestRedraw>,
) -> Option<Cell> {
    let began: Instant = fingers.resting_since()?;
    let cell = pointing.drag.as_ref()?.from;
    screen.board.as_ref()?.get(cell)?.second_command.as_ref()?;
    redraw.write(RequestRedraw);
    if began.elapsed() >= LONG_PRESS { Some(cell) } else { None }
}
