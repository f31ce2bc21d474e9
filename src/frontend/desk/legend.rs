//! The keys in force, as each screen and the help list them.

use bevy::prelude::*;

use super::{Desk, is_at_ending};
use crate::arcade::{
    grid::Side,
    player::Settings,
    registry::{Action, Binding, Controls, Scope, Status},
    screen::{Line, Role, Span},
    session::{Mode, Play},
};

/// The bindings that hold on this screen.
pub(super) fn bindings_in_force(world: &World) -> impl Iterator<Item = &Binding> {
    let mode = world.resource::<Mode>();
    let game = if let Mode::Playing(play) = mode { Some(&play.setup.game) } else { None };
    world.resource::<Settings>().bindings.iter().filter(move |binding| match binding.scope {
        Scope::Everywhere => true,
        Scope::Playing => game.is_some_and(|game| game.is_saved),
        Scope::Undoable => game.is_some_and(|game| game.has_undo),
        Scope::Stepping => {
            matches!(mode, Mode::Watching(_)) || game.is_some_and(|game| game.has_steps)
        }
        Scope::Game(id) => game.is_some_and(|game| game.id == id),
    })
}

/// The first key for an action, if it has one here.
pub(super) fn key_for(world: &World, action: Action) -> Option<String> {
    let keys = &bindings_in_force(world).find(|binding| binding.action == action)?.keys;
    // Enter reads better than Space where something is confirmed.
    let confirms = !matches!(world.resource::<Mode>(), Mode::Playing(_)) || is_at_ending(world);
    keys.iter().find(|key| confirms && key.is("Enter")).or(keys.first()).map(ToString::to_string)
}

/// "Arrows", or the four keys that stand in for them.
fn arrows(world: &World) -> Option<String> {
    let keys: Vec<String> = [Side::Up, Side::Left, Side::Down, Side::Right]
        .into_iter()
        .filter_map(|side| key_for(world, Action::Move(side)))
        .collect();
    Some(match keys.concat().as_str() {
        "UpLeftDownRight" => "Arrows".to_owned(),
        "KHJL" => "HJKL".to_owned(),
        letters if letters.chars().count() == keys.len() => letters.to_owned(),
        _ => keys.join("/"),
    })
}

/// The command that an end screen offers, and what to call it.
pub(super) fn next_step(world: &World, play: &Play) -> (&'static str, &'static str) {
    match *world.resource::<Status>() {
        _ if play.setup.game.closing_question.is_some() => ("n", "leave"),
        _ if play.next_in_series(world).is_some() => ("next", "next level"),
        Status::Lost => ("retry", "try again"),
        _ => ("new", "play again"),
    }
}

impl Desk {
    /// The keys that matter most now, for the foot of the screen.
    pub(super) fn main_keys(&self, world: &World) -> Vec<Line> {
        let (key, named) = (|action| key_for(world, action), |name: &str| Some(name.to_owned()));
        let steps = [(key(Action::Send("back")), "back"), (key(Action::Send("next")), "forward")];
        let mut keys = match world.resource::<Mode>() {
            _ if self.page.is_some() => {
                vec![(arrows(world), "scroll"), (key(Action::Cancel), "close")]
            }
            _ if self.typed.is_some() => {
                vec![(named("Enter"), "accept"), (named("Esc"), "cancel"), (named("F1"), "help")]
            }
            Mode::Menu(_) => vec![
                (arrows(world), "move"),
                (key(Action::Choose), "choose"),
                (key(Action::Theme), "theme"),
            ],
            Mode::Watching(_) => [
                &steps[..],
                &[(key(Action::Send("first")), "start"), (key(Action::Send("last")), "end")],
            ]
            .concat(),
            Mode::Playing(play) if play.setup.game.has_steps => {
                [&[(arrows(world), "move")], &steps[..]].concat()
            }
            Mode::Playing(play) if is_at_ending(world) && self.frames.is_empty() => {
                let (command, label) = next_step(world, play);
                let new = key(Action::Send("new")).filter(|_| command != "new");
                vec![
                    (key(Action::Choose), label),
                    (new, "new game"),
                    (key(Action::Send("undo")), "undo"),
                ]
            }
            Mode::Playing(play) => self.keys_of_game(world, play),
            Mode::Asking(_) | Mode::Ended => Vec::new(),
        };
        if self.page.is_none() && self.typed.is_none() {
            keys.push((key(Action::Help), "help"));
            keys.push(match world.resource::<Mode>() {
                Mode::Menu(menu) if menu.is_top => (key(Action::Quit), "quit"),
                _ => (key(Action::Cancel).filter(|_| !self.is_picked), "menu"),
            });
        }
        let line = |(key, label): (Option<String>, &str)| {
            Some(Line::from(key?).then(Span::new(format!(" {label}"), Role::Dim)))
        };
        keys.into_iter().filter_map(line).collect()
    }

    fn keys_of_game(&self, world: &World, play: &Play) -> Vec<(Option<String>, &'static str)> {
        let (arrows, choose) = (arrows(world), key_for(world, Action::Choose));
        let mut keys = match play.setup.game.controls {
            Some(Controls::Push(_)) if self.is_picked => {
                vec![(arrows, "swap"), (choose, "put down")]
            }
            Some(Controls::Push(_)) => {
                vec![(arrows, "move"), (choose, "pick up"), (Some("Shift".to_owned()), "swap")]
            }
            Some(Controls::Press(verb, _)) => vec![(arrows, "move"), (choose, verb)],
            Some(Controls::Steer(_)) => vec![(arrows, "move")],
            None => vec![(key_for(world, Action::Type), "type a command")],
        };
        let own = bindings_in_force(world)
            .filter(|binding| matches!(binding.scope, Scope::Game(_)) || binding.name == "undo");
        keys.extend(own.map(|binding| (key_for(world, binding.action), binding.label)));
        keys
    }
}

/// Every key that works on this screen, in two columns, for the help.
pub(super) fn all_keys(world: &World) -> Vec<Line> {
    let pushes = matches!(world.resource::<Mode>(), Mode::Playing(play) if matches!(play.setup.game.controls, Some(Controls::Push(_))));
    let names = |binding: &Binding| {
        binding.keys.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
    };
    let mut keys: Vec<(String, &str)> =
        bindings_in_force(world).map(|binding| (names(binding), binding.label)).collect();
    keys.extend(
        pushes.then(|| (format!("Shift+{}", arrows(world).unwrap_or_default()), "swap at once")),
    );
    let entry = |line: Line, (keys, label): &(String, &str)| {
        line.then(format!("  {keys:<13}")).then(Span::new(format!("{label:<19}"), Role::Dim))
    };
    let half = keys.len().div_ceil(2);
    let rows =
        (0..half).map(|row| keys.iter().skip(row).step_by(half).fold(Line::default(), entry));
    [Span::new("Keys", Role::Strong).into(), Line::default()]
        .into_iter()
        .chain(rows)
        .chain([Line::default()])
        .collect()
}
