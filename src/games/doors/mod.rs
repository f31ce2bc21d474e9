//! Doors: rounds of toggling classroom doors on two floors.
//!
//! Each door is an entity with a [`Door`], and the rounds run through the [`DoorStep`]s. This
//! leaves the first door of each floor open to begin with:
//!
//! ```
//! use bevy::prelude::*;
//! use glyphcade::{doors::{Door, DoorStep}, prelude::*};
//!
//! fn prop_open(mut doors: Query<&mut Door>) {
//!     for mut door in &mut doors {
//!         door.open |= door.number == 1;
//!     }
//! }
//!
//! let mut game = Testbed::new(|app| {
//!     app.add_systems(DoorStep::Close, prop_open.after(Core));
//! })?;
//! game.start("doors --rooms 3 --rounds 1")?;
//! assert_eq!(game.json()["open"].to_string(), "[[1,2],[1]]");
//! # Ok::<(), Refusal>(())
//! ```

mod commands;
mod corridor;
mod cursor;
mod puzzle;
mod rules;
mod view;
mod walk;

use bevy::{ecs::schedule::ScheduleLabel, prelude::*};
use glyphcade::prelude::*;
use serde::{Deserialize, Serialize};

pub use puzzle::DOORS_PUZZLE;

/// Names Doors where the API asks for a game.
pub const DOORS: GameId = GameId::new("doors");

/// The component of every classroom's door.
#[derive(Component, Reflect, Debug, Clone, Copy)]
#[reflect(Component)]
#[non_exhaustive]
pub struct Door {
    /// The floor that it is on.
    pub floor: Floor,
    /// Its number there, from 1.
    pub number: u32,
    /// Whether it stands open.
    pub open: bool,
    /// How often a round has toggled it.
    toggles: u16,
}

/// One of the school's two floors.
#[derive(Reflect, Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Floor {
    /// Odd rounds visit it.
    #[default]
    First,
    /// Even rounds visit it.
    Second,
}

impl Floor {
    const BOTH: [Self; 2] = [Self::First, Self::Second];

    /// 1 or 2.
    fn number(self) -> usize {
        self as usize + 1
    }
}

/// The doors that one walk visits: a first door, and every `step`-th after it on the same floor.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
struct Route {
    floor: Floor,
    /// The number of the first door.
    door: usize,
    step: usize,
}

impl Route {
    /// Round `n` visits the multiples of `n + 1`: on the first floor if it is odd, or else the second.
    fn of_round(round: u64) -> Self {
        let floor = if round % 2 == 1 { Floor::First } else { Floor::Second };
        let step = round as usize + 1;
        Self { floor, door: step, step }
    }

    /// The numbers of its doors, on a floor with so many rooms.
    fn numbers(self, rooms: usize) -> impl Iterator<Item = usize> {
        (self.door..=rooms).step_by(self.step)
    }
}

/// The round being played.
#[derive(Resource, Debug, Default)]
#[non_exhaustive]
pub struct Round {
    /// Which it is, from 1.
    pub number: u64,
    /// The doors that it visits, which [`DoorStep::Toggle`] then toggles.
    pub doors: Vec<Entity>,
    route: Route,
}

/// The schedules of Doors. Each has its own system in the set `Core`.
///
/// A [puzzle](DOORS_PUZZLE) runs them too, with a round for each walk of a visitor.
///
/// `Visit` and `Toggle` run for each round whose number is below the number of classrooms. Later
/// rounds visit no door. To step back, the window closes the doors and plays the rounds again.
#[derive(ScheduleLabel, Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DoorStep {
    /// Once a game: the doors are spawned.
    Build,
    /// Before round 1: every door is closed.
    Close,
    /// The [`Round`] gets its doors.
    Visit,
    /// Those doors are toggled.
    Toggle,
    /// After the last round: the open doors are counted.
    Count,
}

/// Finds doors by floor and number, and knows how far the rounds have got.
#[derive(Resource, Default)]
struct School {
    /// How many classrooms, and so doors, each floor has.
    rooms: usize,
    /// Each floor's doors, from door 1 on.
    floors: [Vec<Entity>; 2],
    /// The doors stand as they do at the end of this round.
    round: u64,
    last_round: u64,
    /// The numbers of each floor's open doors, in rising order.
    open: [Vec<u32>; 2],
}

impl School {
    fn doors(&self, floor: Floor) -> &[Entity] {
        &self.floors[floor as usize]
    }

    /// How many doors are open on the first floor and on the second.
    fn open_counts(&self) -> [usize; 2] {
        self.open.each_ref().map(Vec::len)
    }
}

pub(crate) struct DoorsPlugin;

impl Plugin for DoorsPlugin {
    fn build(&self, app: &mut App) {
        use DoorStep::{Build, Close, Count, Toggle, Visit};
        let rooms = GameOption::number("rooms", "Classrooms on each floor", 1..=1_000_000);
        let rounds = GameOption::number("rounds", "How many rounds to play", 1..=10u64.pow(18));
        let about = "rounds of toggling classroom doors on two floors";
        let game = Game::new(DOORS, "Doors", about)
            .menu_entry(MenuEntry::new("Doors", about).with_icon(Span::new("⌂", Role::Green)))
            .option(rooms.ask("How many classrooms in each floor?").offer_in_window("30"))
            .option(rounds.ask("How many rounds in this game?").offer_in_window("5"))
            .dialogue("Play the game again (Y/N)?")
            .autoplay("walk")
            .on_start(rules::start)
            .steps([Build, Close, Visit, Toggle, Count])
            .on_command(commands::carry_out)
            .controls(Controls::Steer(|side| side.name().to_owned()))
            .view((view::show_result, corridor::draw).chain())
            .report(view::report);
        app.add_game(self, game)
            .add_help(DOORS, include_str!("../../../assets/help/doors.txt"))
            .add_systems(Build, (rules::build_school, cursor::enter).in_set(Core))
            .add_systems(Close, rules::close_doors.in_set(Core))
            .add_systems(Visit, rules::choose_doors.in_set(Core))
            .add_systems(Toggle, rules::toggle_doors.in_set(Core))
            .add_systems(Count, rules::count_open_doors.in_set(Core))
            .register_type::<Door>()
            .init_resource::<Round>()
            .init_resource::<School>()
            .init_resource::<walk::Walk>()
            .init_resource::<cursor::Cursor>()
            .add_plugins(puzzle::DoorsPuzzlePlugin);
    }
}
