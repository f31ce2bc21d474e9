//! Keys, and the actions that they are bound to.

use std::{fmt, str::FromStr};

use super::{Action, PluginId, Standing};
use crate::arcade::{grid::Side, labels::GameId, refusal::Refusal, text::quoted};

/// In a key's command, this stands for the cell under the cursor.
pub(crate) const CURSOR_CELL: &str = "{cell}";

const NAMED_KEYS: [&str; 27] = [
    "Up",
    "Down",
    "Left",
    "Right",
    "Space",
    "Enter",
    "Esc",
    "Tab",
    "Backspace",
    "Delete",
    "Insert",
    "Home",
    "End",
    "PageUp",
    "PageDown",
    "F1",
    "F2",
    "F3",
    "F4",
    "F5",
    "F6",
    "F7",
    "F8",
    "F9",
    "F10",
    "F11",
    "F12",
];

/// What is printed on a key.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Face {
    /// The character that the key types, in lower case, so that Shift and Caps Lock make no
    /// difference.
    Character(char),
    Named(&'static str),
}

/// A key as the player's layout names it, alone or with Ctrl, or with Ctrl and Shift.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Key {
    face: Face,
    ctrl: bool,
    shift: bool,
}

impl Key {
    /// Whether this is the key that has this name, such as `"Ctrl+Z"`.
    pub fn is(self, name: &str) -> bool {
        name.parse() == Ok(self)
    }

    /// This key with these modifiers held. Shift is dropped unless Ctrl is held too. It is also
    /// dropped for a character that is not a letter, since a layout may need Shift to type that.
    pub fn with(self, ctrl: bool, shift: bool) -> Self {
        let is_sign = matches!(self.face, Face::Character(character) if !character.is_alphabetic());
        let ctrl = ctrl || self.ctrl;
        Self { ctrl, shift: ctrl && shift && !is_sign, ..self }
    }

    /// The number on a key from 0 to 9. `None` for any other key, or if Ctrl is held.
    pub fn digit(self) -> Option<u32> {
        match self.face {
            Face::Character(character) if !self.ctrl => character.to_digit(10),
            _ => None,
        }
    }
}

impl FromStr for Key {
    type Err = Refusal;

    /// Reads a name such as `h`, `F2` or `Ctrl+Shift+Z`, in either letter case.
    fn from_str(name: &str) -> Result<Self, Refusal> {
        let lowercase = name.to_lowercase();
        let (ctrl, shift, face) = if let Some(face) = lowercase.strip_prefix("ctrl+shift+") {
            (true, true, face)
        } else if let Some(face) = lowercase.strip_prefix("ctrl+") {
            (true, false, face)
        } else {
            (false, false, lowercase.as_str())
        };
        // Some keys have a second name, such as `Escape` for `Esc` and `ArrowUp` for `Up`.
        let face = match face {
            " " => "space",
            "escape" => "esc",
            "return" => "enter",
            face => face.strip_prefix("arrow").unwrap_or(face),
        };
        if let Some(named) = NAMED_KEYS.iter().find(|known| known.eq_ignore_ascii_case(face)) {
            return Ok(Self { face: Face::Named(named), ctrl, shift });
        }
        // Any other key is one printable character. The replacement character is no key: it stands
        // for text that could not be decoded.
        if let Ok(character) = face.parse::<char>()
            && !character.is_control()
            && character != char::REPLACEMENT_CHARACTER
        {
            // `with` drops Shift if the character is not a letter.
            return Ok(Self { face: Face::Character(character), ctrl, shift }.with(ctrl, shift));
        }
        let advice = "Use one character, or a name such as Space, F2 or Ctrl+Shift+Z.";
        Err(Refusal::new("bad_key", format!("{} is not a key. {advice}", quoted(name))))
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if self.ctrl { "Ctrl+" } else { "" })?;
        f.write_str(if self.shift { "Shift+" } else { "" })?;
        match self.face {
            Face::Character(character) => write!(f, "{}", character.to_uppercase()),
            Face::Named(name) => f.write_str(name),
        }
    }
}

/// The screens on which a binding works.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    Everywhere,
    /// In any game that keeps saves, and in the menu.
    Playing,
    /// In any game that keeps saves, but not in the menu.
    InGame,
    InMenu,
    InCalendar,
    /// In a game that goes on until the player ends it.
    Endless,
    /// Games that have undo.
    Undoable,
    /// Replays and dialogues.
    Stepping,
    Editing,
    /// The editor, and a game that tests its level.
    Testing,
    Game(GameId),
}

/// An action, and the keys that trigger it.
#[derive(Debug, Clone)]
pub(crate) struct Binding {
    /// Its name in the settings file.
    pub name: String,
    /// What the help says that it does.
    pub label: &'static str,
    pub action: Action,
    pub scope: Scope,
    pub keys: Vec<Key>,
    /// Decides which of two bindings gets a key that both have, and whether the player may take its
    /// keys.
    pub standing: Standing,
    /// The plugin that added it, if it is not one that all games share.
    pub owner: Option<PluginId>,
}

impl Scope {
    /// Whether bindings with these two scopes can both be in force on one screen.
    pub fn meets(self, other: Self) -> bool {
        use Scope::*;
        match (self, other) {
            (Game(a), Game(b)) => a == b,
            // A game's keys do not work in the menu or the calendar.
            (Game(_) | InGame | Endless, InMenu | InCalendar)
            | (InMenu | InCalendar, Game(_) | InGame | Endless) => false,
            // The editor has its own keys, undo, and the keys that work everywhere.
            (Editing, scope) | (scope, Editing) => {
                matches!(scope, Everywhere | Undoable | Editing | Testing)
            }
            // A level is tested in an ordinary game, which is no menu, calendar or replay.
            (Testing, scope) | (scope, Testing) => !matches!(scope, InMenu | InCalendar | Stepping),
            _ => true,
        }
    }
}

impl Binding {
    /// A key that both bindings use for different things in the same place, if there is one.
    pub fn clash(&self, other: &Self) -> Option<Key> {
        // While a level is being tested, the game's own key wins, so that is not a clash.
        let is_game_under_test = matches!(
            (self.scope, other.scope),
            (Scope::Testing, Scope::Game(_)) | (Scope::Game(_), Scope::Testing)
        );
        if self.name == other.name || !self.scope.meets(other.scope) || is_game_under_test {
            return None;
        }
        self.keys.iter().copied().find(|key| other.keys.contains(key))
    }
}

/// How firmly a shared binding for this action holds its keys. Those that are needed to play a
/// game, get help and leave are reserved. A plugin or the player may take any other key.
fn standing_of(action: &Action) -> Standing {
    use Action::*;
    match action {
        Move(_) | Choose | Cancel | Undo | Redo | Help | Quit => Standing::Reserved,
        // With the empty prompt, any command can still be typed.
        Prompt(typed) if typed.is_empty() => Standing::Reserved,
        _ => Standing::BuiltIn,
    }
}

/// Whether the action does nothing on this platform. A web page cannot close its own tab, and
/// leaves full screen to the browser.
pub(crate) fn is_idle_here(action: &Action) -> bool {
    cfg!(target_family = "wasm") && matches!(action, Action::Quit | Action::FullScreen)
}

/// The keys that all games share.
pub(crate) fn common_bindings() -> Vec<Binding> {
    use {Action::*, Scope::*};
    // The columns: name in the settings file, label in the help, action, scope, default keys.
    let table = [
        ("up", "move up", Move(Side::Up), Everywhere, "Up"),
        ("down", "move down", Move(Side::Down), Everywhere, "Down"),
        ("left", "move left", Move(Side::Left), Everywhere, "Left"),
        ("right", "move right", Move(Side::Right), Everywhere, "Right"),
        ("page_up", "a page up", Leap(Side::Up), Everywhere, "PageUp"),
        ("page_down", "a page down", Leap(Side::Down), Everywhere, "PageDown"),
        ("choose", "choose", Choose, Everywhere, "Space Enter"),
        ("undo", "undo", Undo, Undoable, "U Ctrl+Z"),
        ("redo", "redo", Redo, Undoable, "R Ctrl+Y Ctrl+Shift+Z"),
        ("new", "a new deal", New, Playing, "N"),
        ("retry", "the same deal again", Action::send("retry"), InGame, "Y"),
        ("end", "end, and keep the score", Action::send("end"), Endless, "E"),
        ("delete", "delete", Delete, InMenu, "Delete"),
        ("rename", "rename a level", Rename, InMenu, "F2"),
        ("move_up", "move a level up", Reorder(Side::Up), InMenu, "["),
        ("move_down", "move a level down", Reorder(Side::Down), InMenu, "]"),
        ("watch", "watch the replay", Action::send("watch"), InCalendar, "V"),
        ("back", "step back", StepBack, Stepping, ","),
        ("next", "step forward", StepForward, Stepping, "."),
        ("first", "go to the start", ToStart, Stepping, "Home"),
        ("last", "go to the end", ToEnd, Stepping, "End"),
        ("play", "play or pause", Autoplay, Stepping, "P"),
        ("edit_level", "edit a level", Edit, InMenu, "E"),
        ("edit_area", "mark a corner", MarkCorner, Editing, "V"),
        ("edit_erase", "erase", Erase, Editing, "Delete Backspace"),
        ("edit_copy", "copy an area", CopyArea, Editing, "Y Ctrl+C"),
        ("edit_paste", "paste it", PasteArea, Editing, "G Ctrl+V"),
        ("edit_shift_up", "shift all up", Action::send("shift up"), Editing, "Ctrl+Up"),
        ("edit_shift_down", "shift all down", Action::send("shift down"), Editing, "Ctrl+Down"),
        ("edit_shift_left", "shift all left", Action::send("shift left"), Editing, "Ctrl+Left"),
        ("edit_shift_right", "shift all right", Action::send("shift right"), Editing, "Ctrl+Right"),
        ("edit_next_brush", "next brush", Action::send("brush next"), Editing, "."),
        ("edit_last_brush", "last brush", Action::send("brush back"), Editing, ","),
        ("edit_variant", "vary the brush", Action::send("brush other"), Editing, "X"),
        ("edit_colour", "colour it", Action::send("brush colour"), Editing, "C"),
        ("edit_mirror", "mirror", Action::send("mirror"), Editing, "M"),
        ("edit_fields", "name, goals, size", SwitchPanel, Editing, "Tab"),
        ("edit_balance", "balance the moves", Action::send("balance"), Editing, "B"),
        ("edit_losses", "where games are lost", Action::send("losses"), Editing, "E"),
        ("edit_watch", "watch a bot play", Action::send("watch"), Editing, "Z"),
        ("edit_test", "play, or edit again", Action::send("test"), Testing, "P"),
        ("edit_save", "save", Action::send("save"), Editing, "F2 Ctrl+S"),
        ("edit_new", "new level", New, Editing, "N"),
        ("edit_open", "open a level", Prompt("open ".into()), Editing, "O"),
        ("edit_share", "copy a link", Share, Editing, "L"),
        ("share", "copy the result", Share, Playing, "C"),
        ("more", "legend, actions", More, Everywhere, "I /"),
        ("command", "type a command", Prompt("".into()), Everywhere, ":"),
        ("help", "rules and keys", Help, Everywhere, "? F1"),
        ("theme", "next theme", Theme, Everywhere, "T"),
        ("larger", "larger text", Larger, Everywhere, "+ ="),
        ("smaller", "smaller text", Smaller, Everywhere, "-"),
        ("full_screen", "full screen", FullScreen, Everywhere, "F11"),
        ("cancel", "cancel, or menu", Cancel, Everywhere, "Esc"),
        ("quit", "quit", Quit, Everywhere, "Q"),
    ];
    let mut bindings = Vec::new();
    for (name, label, action, scope, keys) in table {
        // An action that does nothing here gets no keys. Its binding stays, since a settings file
        // may still name it.
        let keys = if is_idle_here(&action) { "" } else { keys };
        let keys =
            keys.split_whitespace().map(|key| key.parse().expect("the table names real keys"));
        bindings.push(Binding {
            name: name.to_owned(),
            label,
            standing: standing_of(&action),
            action,
            scope,
            keys: keys.collect(),
            owner: None,
        });
    }
    bindings
}
