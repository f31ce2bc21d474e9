//! Prize hunt by logic: find all ten prizes from the clues, with no guess.
//!
//! It is a game of its own, on the same cell entities and [`PrizeStep`]s as the classic one.

mod board;
mod cells;
mod commands;
mod generator;
mod hint;
mod lesson;
mod reasoning;
mod room;
mod rules;
mod view;
mod wording;

use bevy::prelude::*;
use glyphcade::prelude::*;

use super::{PRIZES, PrizeStep, ROOM, SIDE, rules::hide_prizes};

/// Names Prize hunt by logic where the API asks for a game.
pub const PRIZES_LOGIC: GameId = GameId::new("prizes-logic");
const PRIZE_COUNT: usize = 10;
/// The miss with this number loses the game.
const LOSING_MISS: usize = 5;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Difficulty {
    Easy,
    Medium,
    Hard,
}

impl Difficulty {
    fn named(name: &str) -> Result<Self, Refusal> {
        match name {
            "easy" => Ok(Self::Easy),
            "medium" => Ok(Self::Medium),
            "hard" => Ok(Self::Hard),
            _ => Err(Refusal::new("bad_option", "give easy, medium or hard.")),
        }
    }
}

pub(super) struct LogicPlugin;

impl Plugin for LogicPlugin {
    fn build(&self, app: &mut App) {
        let check = |name: &str| {
            let name = name.to_lowercase();
            Difficulty::named(&name)?;
            Ok(name)
        };
        let difficulty = GameOption::text("logic", "Hunt by logic: easy, medium or hard", check)
            .default_value(
                |setup| if setup.has("lesson") { None } else { Some("easy".to_owned()) },
            );
        let view = (board::draw, view::show_facts, view::show_ending, lesson::teach, hint::show);
        let game = Game::new(PRIZES_LOGIC, "Prize hunt by logic", "find ten prizes with no guess")
            .variant_of(PRIZES)
            .option(difficulty)
            .option(GameOption::switch("lesson", "Play the room that teaches hunting by logic"))
            .seeded_only_with("logic")
            .menu_entry(menu_entry())
            .on_start(rules::start)
            .steps([PrizeStep::Hide, PrizeStep::Search, PrizeStep::Count])
            .on_command(commands::carry_out)
            .with_free_commands(&["note"])
            .offering_another()
            .controls(Controls::Tiles("search"))
            .view(view.chain())
            .report(view::report)
            .summary(view::summary);
        let is_logic = |setup: Res<Setup>| setup.id() == PRIZES_LOGIC;
        let arrange_room = rules::arrange_room.after(hide_prizes);
        app.add_game(self, game)
            .save_resource::<room::Progress>(self, PRIZES_LOGIC, "progress")
            .on_load(PRIZES_LOGIC, rules::take_found_prizes)
            .init_resource::<room::Dealt>()
            .init_resource::<hint::ShownHint>()
            .add_systems(PrizeStep::Hide, arrange_room.run_if(is_logic).in_set(Core))
            .add_systems(PrizeStep::Count, rules::count_search.run_if(is_logic).in_set(Core))
            .add_key(self, PRIZES_LOGIC, "x", "note {cell}")
            .add_key(self, PRIZES_LOGIC, "h", "hint")
            .add_help(PRIZES_LOGIC, include_str!("../../../../assets/help/prizes-logic.txt"));
    }
}

fn menu_entry() -> MenuEntry {
    let lesson = MenuEntry::new("First room", "learn the rules").with("lesson", "true");
    let difficulties = [
        MenuEntry::new("Easy", "one clue at a time").with("logic", "easy"),
        MenuEntry::new("Medium", "now and then, compare two").with("logic", "medium"),
        MenuEntry::new("Hard", "compare often, and count").with("logic", "hard"),
    ];
    MenuEntry::new("Prize hunt by logic", "find ten prizes with no guess")
        .difficulties(lesson, difficulties)
}
