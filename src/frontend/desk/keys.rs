//! What each key does.

use bevy::prelude::*;

use super::{Desk, is_at_ending, legend};
use crate::arcade::{
    grid::Side,
    player::{Settings, Storage, TEXT_SIZES},
    registry::{Action, Controls, Key},
    session::{Mode, help_page},
    text::LINE_LIMIT,
};

/// How many rows Page Up and Page Down move a cursor.
const LEAP: usize = 8;

pub(crate) struct KeyPress {
    /// `None` for a key that only types, such as the end of a dead-key accent.
    pub key: Option<Key>,
    /// What it types.
    pub text: String,
    pub shift: bool,
    /// Whether it comes from the key being held.
    pub repeat: bool,
}

impl Desk {
    pub fn press(&mut self, world: &mut World, press: &KeyPress) {
        let action = press.key.and_then(|key| {
            legend::bindings_in_force(world)
                .find(|binding| binding.keys.contains(&key))
                .map(|binding| binding.action)
        });
        let is_typing = self.typed.is_some() && self.page.is_none();
        if press.repeat && !self.repeats(press, action, is_typing) {
            return;
        }
        self.frames.clear();
        if is_typing && self.edit(world, press) {
            return;
        }
        let closing = self.page.is_none().then(|| closing_answer(world, press.key?)).flatten();
        let Some(action) = closing.map(Action::Send).or(action) else {
            return self.choose_by_digit(world, press);
        };
        let dismisses = matches!(
            action,
            Action::Choose | Action::Cancel | Action::Send("y" | "n" | "new" | "undo")
        );
        if dismisses && self.page.is_none() && is_at_ending(world) && !self.ending_seen {
            return;
        }
        if !self.adjust(world, action) {
            self.act(world, action, press.shift);
        }
    }

    /// A held key repeats typing, cursor moves and steps, but never a swap.
    fn repeats(&self, press: &KeyPress, action: Option<Action>, is_typing: bool) -> bool {
        match action {
            _ if is_typing => !press.key.is_some_and(|key| key.is("Enter") || key.is("Esc")),
            Some(Action::Move(_)) => !press.shift && !self.is_picked,
            Some(Action::Leap(_) | Action::Send("back" | "next")) => true,
            _ => false,
        }
    }

    /// Takes a key as text, and returns false if it is none.
    fn edit(&mut self, world: &mut World, press: &KeyPress) -> bool {
        let (is, typed) =
            (|name| press.key.is_some_and(|key| key.is(name)), self.typed.get_or_insert_default());
        if is("Enter") {
            let line = std::mem::take(typed);
            self.send_typed(world, &line);
        } else if is("Esc") {
            self.typed = None;
            match &mut *world.resource_mut::<Mode>() {
                Mode::Playing(play) => play.drop_question(),
                Mode::Asking(_) => _ = self.send(world, "menu"),
                _ => {}
            }
        } else if is("Backspace") {
            typed.pop();
        } else if typed.len() <= LINE_LIMIT {
            typed.extend(press.text.chars().filter(|character| !character.is_control()));
        }
        !(is("F1") || is("F11"))
    }

    fn send_typed(&mut self, world: &mut World, line: &str) {
        if line.trim().eq_ignore_ascii_case("help") {
            self.typed = world.resource::<Mode>().question().map(|_| String::new());
            self.open_help(world);
        } else {
            self.send(world, line);
        }
    }

    fn open_help(&mut self, world: &World) {
        let rules = help_page(world, world.resource::<Mode>().game().map(|game| &**game));
        self.open_page("Help", [legend::all_keys(world), rules].concat());
    }

    fn choose_by_digit(&mut self, world: &mut World, press: &KeyPress) {
        if let (Mode::Menu(menu), None) = (world.resource::<Mode>(), &self.page)
            && let Some(number) = press.key.and_then(Key::digit).map(|digit| digit as usize)
            && (1..=menu.items.len()).contains(&number)
        {
            self.selected = number - 1;
            // In a longer list, the digit may have been meant as the first of two.
            if menu.items.len() < 10 {
                self.act(world, Action::Choose, false);
            }
        }
    }

    /// Carries out an action that works the same on every screen, and returns false for any other.
    fn adjust(&mut self, world: &mut World, action: Action) -> bool {
        let mut settings = world.resource_mut::<Settings>();
        let (setting, value) = match action {
            Action::Theme => {
                let theme = settings.theme.unwrap_or_default().next();
                settings.theme = Some(theme);
                self.message = format!("Theme: {}", theme.name());
                ("theme", format!("\"{}\"", theme.name()))
            }
            Action::Larger | Action::Smaller => {
                let step = if action == Action::Larger { 1 } else { -1 };
                settings.text_size =
                    (settings.text_size + step).clamp(*TEXT_SIZES.start(), *TEXT_SIZES.end());
                self.message = format!("Text size: {:+}", settings.text_size);
                ("text_size", settings.text_size.to_string())
            }
            Action::FullScreen => {
                self.is_full_screen = !self.is_full_screen;
                return true;
            }
            Action::Quit => {
                world.insert_resource(Mode::Ended);
                return true;
            }
            _ => return false,
        };
        Storage::attempt(world, |store| store.remember(setting, &value));
        self.tell_notices(world);
        true
    }

    fn act(&mut self, world: &mut World, action: Action, shift: bool) {
        if let Some(page) = &mut self.page {
            match action {
                Action::Move(side) => page.scroll.shift(side, 1),
                Action::Leap(side) => page.scroll.shift(side, page.scroll.page()),
                Action::Choose | Action::Cancel | Action::Help => self.page = None,
                _ => {}
            }
            return;
        }
        self.message.clear();
        match action {
            Action::Move(side) => self.steer(world, side, shift),
            Action::Leap(side) if !self.is_picked => {
                (0..LEAP).for_each(|_| self.steer(world, side, false))
            }
            Action::Choose => self.choose(world),
            Action::Cancel if self.is_picked => self.is_picked = false,
            Action::Cancel if !matches!(world.resource::<Mode>(), Mode::Menu(menu) if menu.is_top) => {
                _ = self.send(world, "menu")
            }
            Action::Type => self.typed = Some(String::new()),
            Action::Help => self.open_help(world),
            Action::Send(command) => _ = self.send(world, command),
            _ => {}
        }
    }

    fn steer(&mut self, world: &mut World, side: Side, shift: bool) {
        let controls = match (world.resource::<Mode>(), side) {
            (Mode::Menu(_), Side::Up) => return self.selected = self.selected.saturating_sub(1),
            (Mode::Menu(menu), Side::Down) => {
                return self.selected = (self.selected + 1).min(menu.items.len() - 1);
            }
            (Mode::Playing(play), _) => play.setup.game.controls,
            _ => None,
        };
        let moves = match controls {
            Some(Controls::Steer(command)) => {
                self.send(world, &command(side));
                false
            }
            Some(Controls::Push(command)) if (shift || self.is_picked) && !is_at_ending(world) => {
                self.is_picked = false;
                self.send(world, &command(self.cursor, side))
            }
            _ => true,
        };
        let on_board =
            |cell: &_| self.screen.board.as_ref().is_some_and(|board| board.size.contains(*cell));
        self.cursor =
            self.cursor.beside(side).filter(on_board).filter(|_| moves).unwrap_or(self.cursor);
    }

    fn choose(&mut self, world: &mut World) {
        let line = match world.resource::<Mode>() {
            Mode::Menu(_) => (self.selected + 1).to_string(),
            Mode::Watching(_) => "next".to_owned(),
            Mode::Playing(play) if is_at_ending(world) => {
                legend::next_step(world, play).0.to_owned()
            }
            Mode::Playing(play) => match play.setup.game.controls {
                Some(Controls::Press(_, command)) => command(self.cursor),
                Some(Controls::Push(_)) => return self.is_picked = !self.is_picked,
                _ => return,
            },
            _ => return,
        };
        self.send(world, &line);
    }
}

/// Y and N answer a dialogue's closing question, whatever they are bound to.
fn closing_answer(world: &World, key: Key) -> Option<&'static str> {
    let Mode::Playing(play) = world.resource::<Mode>() else { return None };
    play.setup.game.closing_question?;
    ["y", "n"].into_iter().find(|answer| key.is(answer))
}
