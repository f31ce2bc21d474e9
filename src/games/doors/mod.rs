//! Doors: rounds of toggling classroom doors on two floors.

mod corridor;
mod view;

use bevy::prelude::*;

use crate::{InGame, prelude::*};

const DOORS: GameId = GameId::new("doors");

#[derive(Component, Clone, Copy, Default)]
struct Door {
    open: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Floor {
    First,
    Second,
}

impl Floor {
    const BOTH: [Self; 2] = [Self::First, Self::Second];

    fn visited_in(round: u64) -> Self {
        if round % 2 == 1 { Self::First } else { Self::Second }
    }
}

/// Finds doors by floor and number, and knows how far the rounds have got.
#[derive(Resource, Default)]
struct School {
    /// Door 1 comes first.
    floors: [Vec<Entity>; 2],
    /// The doors stand as they do at the end of this round.
    round: u64,
    last_round: u64,
    open: [usize; 2],
}

impl School {
    fn rooms(&self) -> usize {
        self.floors[0].len()
    }

    fn doors(&self, floor: Floor) -> &[Entity] {
        &self.floors[floor as usize]
    }
}

pub(crate) struct DoorsPlugin;

impl Plugin for DoorsPlugin {
    fn build(&self, app: &mut App) {
        let rooms = GameOption::number("rooms", "Classrooms on each floor", 1..=1_000_000);
        let rounds = GameOption::number("rounds", "How many rounds to play", 1..=10u64.pow(18));
        let game = Game::new(DOORS, "Doors", "rounds of toggling classroom doors on two floors")
            .option(rooms.ask("How many classrooms in each floor?"))
            .option(rounds.ask("How many rounds in this game?"))
            .dialogue("Play the game again (Y/N)?")
            .on_start(build_school.pipe(play_all_rounds))
            .on_command(corridor::walk_or_step)
            .controls(Controls::Steer(|side| side.name().to_owned()))
            .view((view::show_result, corridor::draw).chain())
            .report(view::report);
        app.add_game(self, game)
            .add_help(DOORS, include_str!("../../../assets/help/doors.txt"))
            .init_resource::<School>()
            .init_resource::<corridor::Visitor>();
    }
}

fn build_school(world: &mut World) {
    let setup = world.resource::<Setup>();
    let [rooms, last_round] = ["rooms", "rounds"].map(|option| setup.number(option).unwrap_or(1));
    let doors = || std::iter::repeat_n((Door::default(), InGame), rooms as usize);
    let floors = Floor::BOTH.map(|_| world.spawn_batch(doors()).collect());
    world.insert_resource(School { floors, last_round, ..default() });
    world.insert_resource(corridor::Visitor::default());
}

fn play_all_rounds(mut school: ResMut<School>, mut doors: Query<&mut Door>) -> Result<(), Refusal> {
    close_all_doors(&mut school, &mut doors);
    let last_round = school.last_round;
    go_to_round(last_round, &mut school, &mut doors);
    Ok(())
}

fn close_all_doors(school: &mut School, doors: &mut Query<&mut Door>) {
    doors.iter_mut().for_each(|mut door| door.open = false);
    school.round = 0;
}

/// Plays the rounds between this one and `round`. A toggle undoes itself, so going back is the
/// same work as going forward.
fn go_to_round(round: u64, school: &mut School, doors: &mut Query<&mut Door>) {
    // From the number of classrooms on, a round has no door to toggle.
    let last = round.max(school.round).min(school.rooms() as u64 - 1);
    let rounds = round.min(school.round) + 1..=last;
    for floor in Floor::BOTH {
        let visits = rounds.clone().filter(|round| Floor::visited_in(*round) == floor);
        visit_floor(school.doors(floor), visits, doors);
    }
    school.round = round;
    school.open =
        Floor::BOTH.map(|floor| count_open_doors(school.doors(floor), &doors.as_readonly()));
}

/// Each round toggles the doors whose number is a multiple of the round plus one.
fn visit_floor(floor: &[Entity], rounds: impl Iterator<Item = u64>, doors: &mut Query<&mut Door>) {
    // Two toggles cancel out, so pairing them off first looks each entity up once at most.
    let mut toggled = vec![false; floor.len()];
    for round in rounds.map(|round| round as usize) {
        toggled.iter_mut().skip(round).step_by(round + 1).for_each(|odd| *odd = !*odd);
    }
    for (&entity, odd) in floor.iter().zip(toggled) {
        if odd && let Ok(mut door) = doors.get_mut(entity) {
            door.open = !door.open;
        }
    }
}

fn count_open_doors(floor: &[Entity], doors: &Query<&Door>) -> usize {
    open_doors(floor, doors).count()
}

/// The numbers of a floor's open doors.
fn open_doors(floor: &[Entity], doors: &Query<&Door>) -> impl Iterator<Item = usize> {
    (1..).zip(doors.iter_many(floor)).filter(|(_, door)| door.open).map(|(number, _)| number)
}
