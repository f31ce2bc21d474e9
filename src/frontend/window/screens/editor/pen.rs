//! The editor's cursor, and the commands that it sends: to paint, to copy and to paste.

use bevy::prelude::*;

use crate::arcade::{
    grid::{Cell, Size},
    registry::Action,
};

/// What choosing a cell does next.
#[derive(Default, Clone, Copy, PartialEq)]
pub(super) enum Task {
    #[default]
    Paint,
    Copy,
    Paste,
}

/// The editor's cursor. It keeps its place while the level is tested.
#[derive(Resource, Default)]
pub(super) struct Pen {
    pub cell: Cell,
    /// The other corner of the area, once one is marked.
    pub corner: Option<Cell>,
    pub board: Size,
    pub task: Task,
}

impl Pen {
    /// The cursor's cell, or both corners of the marked area, as a command's arguments. Clears the
    /// marked corner.
    fn take_area(&mut self) -> String {
        self.corner.take().map_or(self.cell.to_string(), |corner| format!("{corner} {}", self.cell))
    }
}

/// Applies an action to the pen. Returns the command to send, if any. While `is_cursor_hidden`, as it
/// is under a mouse or a finger, copying and pasting first ask for a cell.
pub(super) fn use_pen(action: &Action, pen: &mut Pen, is_cursor_hidden: bool) -> Option<String> {
    if let &Action::ChooseCell(cell) = action {
        pen.cell = cell;
    }
    let chooses = matches!(action, Action::Choose | Action::ChooseCell(_) | Action::CopyArea);
    let command = match (action, pen.task) {
        (Action::Cancel, Task::Copy | Task::Paste) => None,
        (Action::PasteArea, Task::Paint | Task::Copy) if is_cursor_hidden => {
            pen.task = Task::Paste;
            return None;
        }
        (Action::PasteArea, _) | (Action::Choose | Action::ChooseCell(_), Task::Paste) => {
            Some(format!("paste {}", pen.cell))
        }
        (Action::Drag(drag), Task::Paste) => Some(format!("paste {}", drag.cells.last()?)),
        (Action::Drag(drag), Task::Copy) => {
            Some(format!("copy {} {}", drag.from, drag.cells.last()?))
        }
        (Action::CopyArea, _) | (_, Task::Copy) if chooses => {
            if pen.corner.is_none() {
                // A pointer has yet to choose its first corner, unless it has just done so.
                let waits_for_corner = is_cursor_hidden && *action == Action::CopyArea;
                pen.corner = if waits_for_corner { None } else { Some(pen.cell) };
                pen.task = Task::Copy;
                return None;
            }
            Some(format!("copy {}", pen.take_area()))
        }
        _ => return paint(action, pen),
    };
    // The copy or the paste is done, or has been cancelled.
    pen.task = Task::Paint;
    pen.corner = None;
    command
}

/// Moves the pen, marks a corner, paints or erases. Returns the command to send, if any.
fn paint(action: &Action, pen: &mut Pen) -> Option<String> {
    match action {
        &(Action::Move(side) | Action::Push(side)) => {
            let from = pen.cell;
            pen.cell = from.beside(side).filter(|cell| pen.board.contains(*cell)).unwrap_or(from);
            // A push is an arrow with Shift, which paints as it moves.
            matches!(action, Action::Push(_)).then(|| format!("paint {from} {}", pen.cell))
        }
        Action::Choose | Action::ChooseCell(_) => Some(format!("paint {}", pen.take_area())),
        Action::Drag(drag) => {
            pen.corner = None;
            pen.cell = *drag.cells.last()?;
            // `paint` reads two cells as the corners of an area, and three or more as a stroke.
            // Repeating the first cell makes sure that there are at least three.
            let cells = [drag.from, drag.from].into_iter().chain(drag.cells.iter().copied());
            Some(cells.fold("paint".to_owned(), |line, cell| format!("{line} {cell}")))
        }
        Action::Erase => Some(format!("erase {}", pen.take_area())),
        Action::MarkCorner | Action::Cancel if pen.corner.is_some() => {
            pen.corner = None;
            None
        }
        Action::MarkCorner => {
            pen.corner = Some(pen.cell);
            None
        }
        Action::Cancel => Some("menu".to_owned()),
        _ => None,
    }
}
