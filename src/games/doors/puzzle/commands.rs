//! The typed commands of a puzzle. The window's keys and tiles send these too.

use bevy::prelude::*;
use glyphcade::{listed, prelude::*};

use super::{
    super::School,
    Chosen, Floor, Route, Solution,
    doors::last_start,
    hint::next_right_route,
    rules::make_transfer,
    sendings::{Sendings, Transfer},
    view::{effect_in_words, open_doors_in_words},
};

/// The line that sends a visitor on this route.
pub(super) fn line_for(route: Route) -> String {
    format!("send {} {} {}", route.step, route.floor.number(), route.door)
}

pub(super) fn carry_out(In(line): In<String>, world: &mut World) -> Result<Reply, Refusal> {
    world.resource::<Status>().require_playing()?;
    let chosen = world.resource::<Chosen>().0;
    let words: Vec<&str> = line.split([' ', ',']).filter(|word| !word.is_empty()).collect();
    match words[..] {
        ["send", step, floor, door] => send(world, read_route(world, step, floor, door)?),
        ["look", step, floor, door] => {
            let route = read_route(world, step, floor, door)?;
            Ok(Reply::says(format!("It {}.", effect_in_words(route, world.resource()))))
        }
        ["recall", step] => recall(world, read_visitor(world, step)?),
        ["recall"] => recall(world, chosen),
        ["visitor", step] => Ok(choose(world, read_visitor(world, step)?)),
        ["visitor"] => {
            let steps = world.resource::<Solution>().steps();
            let next = steps.iter().find(|step| **step > chosen).unwrap_or(&steps[0]);
            Ok(choose(world, *next))
        }
        ["undo"] => {
            let nothing = || Refusal::new("nothing_to_undo", "There is no move to undo.");
            let transfer = world.resource_mut::<Sendings>().undo().ok_or_else(nothing)?;
            Ok(Reply::moved("undo").saying(transfer_and_tell(world, transfer)))
        }
        ["redo"] => {
            let nothing = || Refusal::new("nothing_to_redo", "There is no move to redo.");
            let transfer = world.resource_mut::<Sendings>().redo().ok_or_else(nothing)?;
            Ok(Reply::moved("redo").saying(transfer_and_tell(world, transfer)))
        }
        ["hint"] => hint(world),
        _ => {
            let example = format!("send {chosen} 1 2");
            Err(Refusal::unknown_command(&line, &example))
        }
    }
}

/// Reads the step of one of the puzzle's visitors.
fn read_visitor(world: &World, word: &str) -> Result<usize, Refusal> {
    let steps = world.resource::<Solution>().steps();
    match word.parse() {
        Ok(step) if steps.contains(&step) => Ok(step),
        _ => {
            let why = format!("There is no such visitor. Their steps are {}.", listed(&steps));
            Err(Refusal::new("no_visitor", why))
        }
    }
}

/// Reads a visitor's step, a floor and a door, and refuses a route that is not allowed.
fn read_route(world: &World, step: &str, floor: &str, door: &str) -> Result<Route, Refusal> {
    let step = read_visitor(world, step)?;
    let rooms = world.resource::<School>().rooms;
    let floor = match floor {
        "1" => Floor::First,
        "2" => Floor::Second,
        _ => return Err(Refusal::new("off_board", "The floors are 1 and 2.")),
    };
    let Some(door) = door.parse().ok().filter(|door| (1..=rooms).contains(door)) else {
        return Err(Refusal::new("off_board", format!("The doors run from 1 to {rooms}.")));
    };
    let last = last_start(step, rooms);
    if door > last {
        let why = format!(
            "A visitor must toggle three doors, so visitor {step} starts at door {last} or before."
        );
        return Err(Refusal::new("too_few_doors", why));
    }
    Ok(Route { floor, door, step })
}

fn choose(world: &mut World, step: usize) -> Reply {
    world.insert_resource(Chosen(step));
    // The window shows who is chosen, and words would hide what that visitor would do.
    match world.resource::<Medium>() {
        Medium::Window => Reply::says(""),
        _ => Reply::says(format!("Visitor {step} is chosen.")),
    }
}

fn send(world: &mut World, route: Route) -> Result<Reply, Refusal> {
    if world.resource::<Sendings>().route_of(route.step) == Some(route) {
        return Ok(Reply::says(format!("Visitor {} is there already.", route.step)));
    }
    Ok(Reply::moved(line_for(route)).saying(send_and_tell(world, route)))
}

fn recall(world: &mut World, step: usize) -> Result<Reply, Refusal> {
    let transfer = Transfer { from: world.resource::<Sendings>().route_of(step), to: None };
    if transfer.from.is_none() {
        return Err(Refusal::new("no_visitor", format!("Visitor {step} is not out.")));
    }
    world.resource_mut::<Sendings>().push(transfer);
    Ok(Reply::moved(format!("recall {step}")).saying(transfer_and_tell(world, transfer)))
}

/// Sends one visitor rightly. That is logged as the sending itself.
fn hint(world: &mut World) -> Result<Reply, Refusal> {
    let Some(route) = next_right_route(world.resource(), world.resource()) else {
        return Err(Refusal::new("no_hint", "Every visitor is where the puzzle has it."));
    };
    let Route { floor, door, step } = route;
    let words = format!("Visitor {step} belongs on floor {}, at door {door}.", floor.number());
    let result = send_and_tell(world, route);
    let reply = Reply::hint(format!("{words} {result}").trim_end(), []);
    Ok(reply.also_moved(line_for(route)).with_field("hint", line_for(route)))
}

/// Notes and makes a sending, and returns the words for it.
fn send_and_tell(world: &mut World, route: Route) -> String {
    let from = world.resource::<Sendings>().route_of(route.step);
    let transfer = Transfer { from, to: Some(route) };
    world.resource_mut::<Sendings>().push(transfer);
    transfer_and_tell(world, transfer)
}

/// Makes a transfer, and chooses the visitor that the player is likely to want next. Returns what a
/// screen reader should say, or nothing for those who see the doors.
fn transfer_and_tell(world: &mut World, transfer: Transfer) -> String {
    make_transfer(world, transfer);
    let sendings = world.resource::<Sendings>();
    let called_back = if transfer.to.is_none() { transfer.from } else { None };
    let steps = world.resource::<Solution>().steps();
    let waiting = steps.into_iter().find(|step| sendings.route_of(*step).is_none());
    if let Some(step) = called_back.map(|route| route.step).or(waiting) {
        world.insert_resource(Chosen(step));
    }
    match world.resource::<Medium>() {
        Medium::Speech => open_doors_in_words(world.resource()),
        _ => String::new(),
    }
}
