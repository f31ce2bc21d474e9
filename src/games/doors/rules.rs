//! The systems that close, toggle and count, and the loop over the rounds.

use bevy::prelude::*;
use glyphcade::{InGame, prelude::*};

use super::{Door, DoorStep, Floor, Round, Route, School};

/// Builds the school, and plays all the rounds at once.
pub(super) fn start(world: &mut World) -> Result<(), Refusal> {
    let setup = world.resource::<Setup>();
    let rooms = setup.number("rooms").unwrap_or(1) as usize;
    let last_round = setup.number("rounds").unwrap_or(1);
    world.insert_resource(School { rooms, last_round, ..default() });
    world.run_schedule(DoorStep::Build);
    world.run_schedule(DoorStep::Close);
    go_to_round(world, last_round);
    Ok(())
}

/// Leaves the doors as they stand at the end of a round.
pub(super) fn go_to_round(world: &mut World, round: u64) {
    let school = world.resource::<School>();
    // The first door that round `n` toggles is door `n + 1`, so later rounds than this toggle none.
    let last_with_doors = school.rooms as u64 - 1;
    let mut played = school.round.min(last_with_doors);
    let last = round.min(last_with_doors);
    // Rounds only go forward, so an earlier one is reached from the start.
    if last < played {
        world.run_schedule(DoorStep::Close);
        played = 0;
    }
    // There may be a million rounds, and `run_schedule` would look each schedule up every time.
    world.schedule_scope(DoorStep::Visit, |world, visit| {
        world.schedule_scope(DoorStep::Toggle, |world, toggle| {
            for number in played + 1..=last {
                let mut next = world.resource_mut::<Round>();
                next.number = number;
                next.route = Route::of_round(number);
                visit.run(world);
                toggle.run(world);
            }
        });
    });
    world.resource_mut::<School>().round = round;
    world.run_schedule(DoorStep::Count);
}

/// Spawns the doors. It needs the world, as `Commands::spawn_batch` does not return the entities.
pub(super) fn build_school(world: &mut World) {
    let rooms = world.resource::<School>().rooms as u32;
    let floors = Floor::BOTH.map(|floor| {
        let door = move |number| (Door { floor, number, open: false, toggles: 0 }, InGame);
        world.spawn_batch((1..=rooms).map(door)).collect()
    });
    world.resource_mut::<School>().floors = floors;
}

pub(super) fn close_doors(mut doors: Query<&mut Door>) {
    for mut door in &mut doors {
        door.open = false;
        door.toggles = 0;
    }
}

/// Lists the doors on the round's route.
pub(super) fn choose_doors(school: Res<School>, mut round: ResMut<Round>) {
    let route = round.route;
    let doors = school.doors(route.floor);
    round.doors.clear();
    round.doors.extend(route.numbers(school.rooms).map(|number| doors[number - 1]));
}

pub(super) fn toggle_doors(round: Res<Round>, mut doors: Query<&mut Door>) {
    for &entity in &round.doors {
        if let Ok(mut door) = doors.get_mut(entity) {
            door.open = !door.open;
            door.toggles = door.toggles.saturating_add(1);
        }
    }
}

pub(super) fn count_open_doors(mut school: ResMut<School>, doors: Query<&Door>) {
    school.open = Floor::BOTH.map(|floor| {
        let open = doors.iter_many(school.doors(floor)).filter(|door| door.open);
        open.map(|door| door.number).collect()
    });
}
