//! Setting a puzzle up, and walking its visitors through the steps of Doors.

use bevy::prelude::*;
use glyphcade::prelude::*;

use super::{
    super::{Door, Round, School, walk},
    Chosen, DoorStep, Route, Solution,
    doors::{DoorSet, rooms_for, routes_of_step},
    generator, lesson,
    sendings::{Sendings, Transfer},
};

/// Deals a solution, and builds a school whose open doors are those that it toggles.
pub(super) fn start(world: &mut World) -> Result<(), Refusal> {
    let setup = world.resource::<Setup>();
    let routes = match (setup.number("puzzle"), setup.has("lesson")) {
        (None, _) => lesson::SOLUTION.to_vec(),
        (Some(_), true) => return Err(Refusal::new("bad_option", "--lesson has no --puzzle.")),
        (Some(visitors), false) => {
            generator::generate(visitors as usize, &mut world.resource_mut::<GameRng>())?
        }
    };
    world.insert_resource(School { rooms: rooms_for(routes.len()), ..default() });
    world.insert_resource(Round::default());
    world.insert_resource(Chosen(routes[0].step));
    world.insert_resource(Solution(routes));
    world.run_schedule(DoorStep::Build);
    world.run_schedule(DoorStep::Close);
    world.run_schedule(DoorStep::Count);
    Ok(())
}

pub(super) fn open_doors(
    solution: Res<Solution>,
    school: Res<School>,
    mut doors: Query<&mut Door>,
) {
    let open = DoorSet::toggled_by(solution.0.iter().copied(), school.rooms);
    for mut door in &mut doors {
        door.open = open.contains(door.floor, door.number as usize);
    }
}

/// Toggles a route's doors, as one round.
fn play_round(world: &mut World, route: Route) {
    let mut round = world.resource_mut::<Round>();
    round.number += 1;
    round.route = route;
    world.run_schedule(DoorStep::Visit);
    world.run_schedule(DoorStep::Toggle);
    world.run_schedule(DoorStep::Count);
}

/// Makes a transfer that [`Sendings`] has just noted, and ends the game if that has won it.
pub(super) fn make_transfer(world: &mut World, transfer: Transfer) {
    // A visitor who leaves a route toggles its doors again, which puts them back as they were.
    if let Some(route) = transfer.from {
        play_round(world, route);
    }
    if let Some(route) = transfer.to {
        let all_doors = 0..world.resource::<School>().rooms;
        let before = walk::doors_in_sight(world, all_doors.clone());
        play_round(world, route);
        walk::record_walk(world, before, all_doors);
    }
    if is_solved(world) {
        world.insert_resource(Status::Won);
    }
}

/// Whether every visitor is out and every door is closed.
fn is_solved(world: &World) -> bool {
    let sendings = world.resource::<Sendings>();
    let steps = world.resource::<Solution>().steps();
    let all_are_out = steps.into_iter().all(|step| sendings.route_of(step).is_some());
    all_are_out && world.resource::<School>().open_counts() == [0, 0]
}

/// On loading a save, toggles the newly dealt doors as its transfers did. Refuses a save whose
/// transfers could not have been made in this puzzle.
pub(super) fn walk_saved_routes(world: &mut World) -> Result<(), Refusal> {
    let saved = world.resource::<Sendings>().clone();
    let steps = world.resource::<Solution>().steps();
    let rooms = world.resource::<School>().rooms;
    let refusal = || Refusal::bad_save("the visitors do not fit the puzzle.");

    let mut replayed = Sendings::default();
    for &transfer in saved.done.iter().chain(saved.undone.iter().rev()) {
        let step = transfer.routes().next().ok_or_else(refusal)?.step;
        let is_possible = steps.contains(&step)
            && transfer.from == replayed.route_of(step)
            && transfer.to.is_none_or(|route| routes_of_step(step, rooms).contains(&route));
        if !is_possible {
            return Err(refusal());
        }
        replayed.push(transfer);
    }
    for route in saved.done.iter().flat_map(|transfer| transfer.routes()) {
        play_round(world, route);
    }
    let status = if is_solved(world) { Status::Won } else { Status::Playing };
    // A plugin may end the game by rules of its own.
    let status_fits =
        status == *world.resource::<Status>() || world.resource::<Setup>().is_modded();
    if status_fits && saved.count >= replayed.count { Ok(()) } else { Err(refusal()) }
}
