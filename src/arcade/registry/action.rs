//! What the player means by a key, a click or a tap.

use std::borrow::Cow;

use bevy::prelude::*;

use crate::arcade::grid::{Cell, Side};

/// Something that the player asks of the window, by a key or with a pointer.
///
/// The screen that is open observes it, and so can you. Send one with
/// [`act`](crate::GlyphcadeCommands::act), or give it to a button.
#[derive(Event, Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Action {
    /// Move the cursor or the selection.
    Move(Side),
    /// An arrow with Shift. In a game it swaps in that direction; the editor moves and paints.
    Push(Side),
    /// Move by a page.
    Leap(Side),
    /// Use what is selected.
    Choose,
    /// Put down what is picked up, or else leave the screen.
    Cancel,
    /// A digit that is bound to nothing else.
    Digit(u8),
    /// Select this item of a list, a map or a panel. They count from 0.
    Select(usize),
    /// Select this item and choose it.
    ChooseItem(usize),
    /// Select this item, and step its value as the left or right arrow would.
    Adjust(usize, Side),
    /// A click or a tap on a cell.
    ChooseCell(Cell),
    /// A right click or a long press on a cell.
    ChooseCellOtherwise(Cell),
    /// A drag over the board that has been let go.
    Drag(Drag),

    /// Send this typed line. In a game, `{cell}` stands for the cursor's cell.
    Send(Cow<'static, str>),
    /// Wait until a cell is chosen, and then send this line with that cell in place of `{cell}`.
    Aim(Cow<'static, str>),
    /// Open the prompt, with this typed already.
    Prompt(Cow<'static, str>),
    /// Add this to what the prompt holds.
    Type(String),
    /// Take the prompt's last character away.
    Backspace,
    /// Add the clipboard's text to the prompt.
    Paste,

    /// Take back a move or an edit.
    Undo,
    /// Make again the move or edit that was taken back.
    Redo,
    /// Start a new game or a new level. In a menu, start the selected level again.
    New,
    /// Copy a result or a link, or send the selected pack.
    Share,
    /// Go back a step in a replay or a dialogue.
    StepBack,
    /// Go forward a step in a replay or a dialogue.
    StepForward,
    /// Go to the start of a replay or a dialogue.
    ToStart,
    /// Go to the end of a replay or a dialogue.
    ToEnd,
    /// Let a replay or a dialogue play by itself, or pause it.
    Autoplay,

    /// Delete the selected game or level.
    Delete,
    /// Delete every replay.
    DeleteAll,
    /// Rename the selected level or pack.
    Rename,
    /// Move the selected level up or down its list.
    Reorder(Side),
    /// Open the selected level in the editor.
    Edit,
    /// In the editor, mark one corner of an area.
    MarkCorner,
    /// In the editor, clear the cursor's cell or the marked area.
    Erase,
    /// In the editor, copy the marked area, or wait for one to be marked.
    CopyArea,
    /// In the editor, paste at the cursor, or wait for a click if the pointer is in use.
    PasteArea,
    /// Go from the editor's board to its fields, or back.
    SwitchPanel,

    /// Open the screen that a plugin has under this name.
    Open(&'static str),
    /// Show the rules and the keys.
    Help,
    /// Show the legend, the tip and everything that can be done here.
    More,
    /// Switch to the next theme.
    Theme,
    /// Switch to the theme with this number, counted from 0.
    PickTheme(usize),
    /// Make the text larger.
    Larger,
    /// Make the text smaller.
    Smaller,
    /// Fill the screen, or stop doing so.
    FullScreen,
    /// End the program.
    Quit,
}

/// The path that a pointer has taken over the board while it was held down.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Drag {
    /// The cell on which it was pressed.
    pub from: Cell,
    /// The cells that it has crossed, in order, starting with `from`.
    pub cells: Vec<Cell>,
    /// The direction in which it has moved from `from`, or `None` if it is back where it began.
    pub side: Option<Side>,
}

impl Action {
    /// Sends a typed line, such as `"hint"`.
    pub fn send(line: impl Into<Cow<'static, str>>) -> Self {
        Self::Send(line.into())
    }

    /// The typed command that does the same as this action in a game, a replay or the editor, if
    /// there is one.
    pub(crate) fn line(&self) -> Option<&str> {
        Some(match self {
            Self::Send(line) => line,
            Self::Undo => "undo",
            Self::Redo => "redo",
            Self::New => "new",
            Self::Share => "share",
            Self::StepBack => "back",
            Self::StepForward => "next",
            Self::ToStart => "first",
            Self::ToEnd => "last",
            _ => return None,
        })
    }
}
