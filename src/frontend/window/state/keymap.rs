//! The keys in force, as each screen and the help list them.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::arcade::{
    grid::Side,
    player::Settings,
    registry::{Action, Binding, Controls, GameInfo, Key, Scope, Status, Switches},
    screen::{Line, Role, Span},
    session::Mode,
};

#[derive(SystemParam)]
pub(crate) struct Keymap<'w> {
    settings: Res<'w, Settings>,
    mode: Res<'w, Mode>,
    status: Res<'w, Status>,
    switches: Res<'w, Switches>,
}

impl Keymap<'_> {
    /// The game being played, as opposed to set up or watched.
    pub fn game(&self) -> Option<&GameInfo> {
        if let Mode::Playing(play) = &*self.mode { Some(&play.setup.game) } else { None }
    }

    /// Whether the game being played is a test of the level in the editor.
    pub fn is_test(&self) -> bool {
        matches!(&*self.mode, Mode::Playing(play) if play.is_test)
    }

    /// Whether the game being played goes on until the player ends it.
    pub fn is_endless(&self) -> bool {
        matches!(&*self.mode, Mode::Playing(play) if (play.setup.game.is_endless)(&play.setup))
    }

    /// Whether the open game is won or lost, or is one that closes with a yes-or-no question.
    pub fn is_at_ending(&self) -> bool {
        let has_ended = *self.status != Status::Playing;
        self.game().is_some_and(|game| has_ended || game.closing_question.is_some())
    }

    /// The bindings that hold on this screen, and have a key.
    pub fn in_force(&self) -> impl Iterator<Item = &Binding> {
        self.in_scope().filter(|binding| !binding.keys.is_empty())
    }

    /// Whether the action has a binding on this screen, but no key for it.
    pub fn is_keyless(&self, action: &Action) -> bool {
        self.in_scope().any(|binding| binding.action == *action && binding.keys.is_empty())
    }

    /// The bindings that hold on this screen, with a key or without.
    pub fn in_scope(&self) -> impl Iterator<Item = &Binding> {
        let (game, is_replay) = (self.game(), matches!(*self.mode, Mode::Watching(_)));
        let is_menu = matches!(*self.mode, Mode::Menu(_));
        let is_editor = matches!(*self.mode, Mode::Editing(_));
        let is_on =
            |binding: &&Binding| binding.owner.is_none_or(|owner| self.switches.is_on(owner));
        self.settings.bindings.iter().filter(is_on).filter(move |binding| match binding.scope {
            Scope::Everywhere => true,
            Scope::Playing => game.is_some_and(|game| game.is_saved) || is_menu,
            Scope::InGame => game.is_some_and(|game| game.is_saved),
            Scope::InMenu => is_menu,
            Scope::InCalendar => matches!(&*self.mode, Mode::Menu(menu) if menu.calendar.is_some()),
            Scope::Endless => self.is_endless(),
            Scope::Editing => is_editor,
            Scope::Testing => is_editor || self.is_test(),
            Scope::Undoable => {
                is_editor || game.is_some_and(|game| game.has_undo || game.has_own_undo)
            }
            Scope::Stepping => is_replay || game.is_some_and(|game| game.has_steps),
            Scope::Game(id) => game.is_some_and(|game| game.rules == id),
        })
    }

    /// The action that a key has on this screen. If several bindings share the key, the firmest
    /// claim (the lowest `standing`) wins, so a plugin's binding beats an ordinary built-in one.
    pub fn action_of(&self, key: Key) -> Option<Action> {
        let bound = self.in_force().filter(|binding| binding.keys.contains(&key));
        bound.min_by_key(|binding| binding.standing).map(|binding| binding.action.clone())
    }

    /// The action that answers the game's closing yes-or-no question, if the game has one and `key`
    /// is Y or N. Those keys give the answer whatever else they are bound to.
    pub fn closing_answer(&self, key: Key) -> Option<Action> {
        self.game()?.closing_question?;
        ["y", "n"].into_iter().find(|answer| key.is(answer)).map(Action::send)
    }

    /// The name of the key to show for an action, if it has one on this screen.
    pub fn key_for(&self, action: &Action) -> Option<String> {
        let keys = &self.in_force().find(|binding| binding.action == *action)?.keys;
        // Enter reads better than Space where something is confirmed: outside a game, and at the
        // ending of a game that does not play by itself.
        let confirms =
            self.game().is_none_or(|game| game.autoplay.is_none() && self.is_at_ending());
        let enter = keys.iter().find(|key| confirms && key.is("Enter"));
        // Skip any key that another binding, such as a plugin's, has won.
        let first = keys.iter().find(|key| self.action_of(**key).as_ref() == Some(action));
        enter.or(first).map(Key::to_string)
    }

    /// A name for the four movement keys: "Arrows", "HJKL", letters such as "WASD", or "A/B/C/D".
    /// It is `None` if none of them has a key.
    pub fn arrows(&self) -> Option<String> {
        let sides = [Side::Up, Side::Left, Side::Down, Side::Right];
        let keys: Vec<String> =
            sides.into_iter().filter_map(|side| self.key_for(&Action::Move(side))).collect();
        if keys.is_empty() {
            return None;
        }
        Some(match keys.concat().as_str() {
            "UpLeftDownRight" => "Arrows".to_owned(),
            "KHJL" => "HJKL".to_owned(),
            letters if letters.chars().count() == keys.len() => letters.to_owned(),
            _ => keys.join("/"),
        })
    }

    /// The help's table of every key that works on this screen, laid out in `columns` columns.
    pub fn table(&self, columns: usize) -> Vec<Line> {
        let names = |binding: &Binding| {
            binding.keys.iter().map(Key::to_string).collect::<Vec<_>>().join(" ")
        };
        let mut keys: Vec<(String, &str)> =
            self.in_force().map(|binding| (names(binding), binding.label)).collect();
        // Shift with a movement key has no binding of its own, so it is listed here.
        if self.game().is_some_and(|game| matches!(game.controls, Some(Controls::Push(_)))) {
            keys.push((format!("Shift+{}", self.arrows().unwrap_or_default()), "swap at once"));
        }
        // The table is filled a column at a time, each padded to its own widest keys and label.
        let mut lines = vec![Line::default(); keys.len().div_ceil(columns)];
        for column in keys.chunks(lines.len().max(1)) {
            let key_width = column.iter().map(|(keys, _)| keys.chars().count()).max().unwrap_or(0);
            let label_width =
                column.iter().map(|(_, label)| label.chars().count()).max().unwrap_or(0) + 2;
            for (line, (keys, label)) in lines.iter_mut().zip(column) {
                let label = Span::new(format!("{label:<label_width$}"), Role::Dim);
                *line = std::mem::take(line).then(format!("  {keys:<key_width$}  ")).then(label);
            }
        }
        // A heading and a blank line go before the table.
        lines.splice(..0, [Span::new("Keys", Role::Strong).into(), Line::default()]);
        lines.push(Line::default());
        lines
    }
}
