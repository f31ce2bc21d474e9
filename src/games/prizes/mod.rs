//! Prize hunt: five turns to find prizes in a 6x6 room.
//!
//! Each cell of the room is an entity with a `Cell` and a [`Prize`], and a turn runs through the
//! [`PrizeStep`]s. This makes every search of the top row lucky:
//!
//! ```
//! use bevy::prelude::*;
//! use glyphcade::{prelude::*, prizes::{PrizeStep, Search}};
//!
//! fn lucky_row(mut search: ResMut<Search>) {
//!     search.found |= search.cell.row() == 0;
//! }
//!
//! let mut game = Testbed::new(|app| {
//!     app.add_systems(PrizeStep::Search, lucky_row.after(Core));
//! })?;
//! game.start("prizes")?;
//! game.send("0 1")?;
//! assert_eq!(game.json()["found"], 1);
//! # Ok::<(), Refusal>(())
//! ```
//!
//! The folder `logic` builds a second game on the same entities and steps. Read it last.

mod commands;
mod hunt;
mod logic;
mod rules;
mod view;

use bevy::{ecs::schedule::ScheduleLabel, prelude::*};
use glyphcade::prelude::*;
use serde::{Deserialize, Serialize};

pub use hunt::{Hunt, Search};
pub use logic::PRIZES_LOGIC;

/// Names Prize hunt where the API asks for a game.
pub const PRIZES: GameId = GameId::new("prizes");
/// How many rows the room has, and how many columns.
const SIDE: usize = 6;
const ROOM: Size = Size::new(SIDE, SIDE);

/// The component of every cell of the room.
///
/// It is not saved, so that a save does not show where the prizes are. On loading, they are hidden
/// again from the seed, and those already found are removed. A plugin that moves prizes during a
/// hunt must save this component itself.
#[derive(Component, Reflect, Debug, Clone, Copy, Serialize, Deserialize)]
#[reflect(Component)]
pub struct Prize {
    /// Whether a prize is still hidden here.
    pub hidden: bool,
}

/// The schedules of Prize hunt. Each has its own system in the set `Core`.
///
/// [Prize hunt by logic](PRIZES_LOGIC) runs them too, but has no turns and so no [`Hunt`].
#[derive(ScheduleLabel, Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PrizeStep {
    /// Once a game: the room is spawned, with its prizes.
    Hide,
    /// The cell that [`Search`] names is searched, and its `found` and `clue` are filled in.
    Search,
    /// The search joins the [`Hunt`], which ends when no turn is left.
    Count,
}

pub(crate) struct PrizesPlugin;

impl Plugin for PrizesPlugin {
    fn build(&self, app: &mut App) {
        let about = "five turns to find prizes in a 6x6 room";
        let variants = [
            MenuEntry::new("Classic", "the prizes are always in the same places"),
            MenuEntry::new("Random", "the ten prizes are hidden anew").with("random", "true"),
            MenuEntry::new("Clues", "random, and each search counts the prizes around it")
                .with("random", "true")
                .with("clues", "true"),
        ];
        let entry = MenuEntry::new("Prize hunt", about).choices(variants);
        let game = Game::new(PRIZES, "Prize hunt", about)
            .option(GameOption::switch("random", "Hide the ten prizes anew"))
            .option(GameOption::switch(
                "clues",
                "Tell how many prizes lie around each searched cell",
            ))
            .fixed_seed(|setup| if setup.has("random") { None } else { Some(0) })
            .seeded_only_with("random")
            .rating(hunt::rating)
            .menu_entry(entry.with_icon(Span::new("✦", Role::Red)))
            .on_start(commands::start)
            .on_command(commands::take_turn)
            .steps([PrizeStep::Hide, PrizeStep::Search, PrizeStep::Count])
            .controls(Controls::Press("search", |cell| format!("{} {}", cell.row(), cell.column())))
            .view(
                (
                    view::show_room,
                    view::show_counters,
                    view::show_legend,
                    view::ask_for_a_cell,
                    view::show_rating,
                    view::show_history,
                )
                    .chain(),
            )
            .report(view::report)
            .summary(view::summary);
        let has_turns = |setup: Res<Setup>| setup.id() != PRIZES_LOGIC;
        app.add_game(self, game)
            .save_resource::<Hunt>(self, PRIZES, "hunt")
            .on_load(PRIZES, rules::take_found_prizes)
            .init_resource::<Search>()
            .init_resource::<view::Opening>()
            .register_type::<Prize>()
            .add_systems(PrizeStep::Hide, rules::hide_prizes.in_set(Core))
            .add_systems(PrizeStep::Search, rules::search_cell.in_set(Core))
            .add_systems(PrizeStep::Count, rules::count_search.run_if(has_turns).in_set(Core))
            .add_help(PRIZES, include_str!("../../../assets/help/prizes.txt"))
            .add_plugins(logic::LogicPlugin);
    }
}
