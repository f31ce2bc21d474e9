//! Doors as a puzzle: send each visitor where it belongs, so that every door ends up closed.
//!
//! It is a game of its own, on the same door entities and [`DoorStep`]s as the classic one.

mod board;
mod commands;
mod doors;
mod generator;
mod hint;
mod lesson;
mod rules;
mod sendings;
mod view;

use bevy::prelude::*;
use glyphcade::prelude::*;

use super::{DOORS, DoorStep, Floor, Route, rules::close_doors};

/// Names the Doors puzzle where the API asks for a game.
pub const DOORS_PUZZLE: GameId = GameId::new("doors-puzzle");

/// The route that each visitor belongs on, in order of step. It is not saved, so that a save does
/// not give it away. On loading, it is dealt again from the seed.
#[derive(Resource, Default)]
struct Solution(Vec<Route>);

impl Solution {
    /// The visitors, each known by its step.
    fn steps(&self) -> Vec<usize> {
        self.0.iter().map(|route| route.step).collect()
    }
}

/// The step of the visitor that a door sends when it is pressed in the window. It is only a cursor,
/// so it is not saved.
#[derive(Resource, Default)]
struct Chosen(usize);

pub(super) struct DoorsPuzzlePlugin;

impl Plugin for DoorsPuzzlePlugin {
    fn build(&self, app: &mut App) {
        use DoorStep::{Build, Close, Count, Toggle, Visit};
        let visitors = GameOption::number("puzzle", "Play a puzzle with so many visitors", 3..=6)
            .default_value(|setup| if setup.has("lesson") { None } else { Some("3".to_owned()) });
        let game = Game::new(DOORS_PUZZLE, "Doors puzzle", "send visitors to close every door")
            .variant_of(DOORS)
            .option(visitors)
            .option(GameOption::switch("lesson", "Play the puzzle that teaches the rules"))
            .seeded_only_with("puzzle")
            .menu_entry(menu_entry())
            .on_start(rules::start)
            .steps([Build, Close, Visit, Toggle, Count])
            .on_command(commands::carry_out)
            .with_own_undo()
            .with_free_commands(&["recall", "undo", "redo"])
            .offering_another()
            .controls(Controls::Tiles("send"))
            .view((board::draw, view::show_facts, view::show_ending, lesson::teach).chain())
            .report(view::report)
            .summary(view::summary);
        let is_puzzle = |setup: Res<Setup>| setup.id() == DOORS_PUZZLE;
        app.add_game(self, game)
            .save_resource::<sendings::Sendings>(self, DOORS_PUZZLE, "sendings")
            .on_load(DOORS_PUZZLE, rules::walk_saved_routes)
            .init_resource::<Solution>()
            .init_resource::<Chosen>()
            .add_systems(Close, rules::open_doors.after(close_doors).run_if(is_puzzle).in_set(Core))
            .add_key(self, DOORS_PUZZLE, "v", "visitor")
            .add_key(self, DOORS_PUZZLE, "x", "recall")
            .add_key(self, DOORS_PUZZLE, "h", "hint")
            .add_help(DOORS_PUZZLE, include_str!("../../../../assets/help/doors-puzzle.txt"));
    }
}

fn menu_entry() -> MenuEntry {
    let sizes = [
        (3, "12 doors a floor"),
        (4, "their patterns hide each other"),
        (5, "20 doors a floor"),
        (6, "two start at one door"),
    ];
    let sizes = sizes.map(|(visitors, about)| {
        MenuEntry::new(format!("{visitors} visitors"), about).with("puzzle", visitors.to_string())
    });
    let lesson = MenuEntry::new("First puzzle", "learn the rules").with("lesson", "true");
    MenuEntry::new("Doors puzzle", "send visitors to close every door").difficulties(lesson, sizes)
}
