//! The commands that wait for a rating: `rate`, `balance` and `stars`.

use bevy::prelude::*;

use super::{
    changing::change,
    draft::Draft,
    rater::{self, Rater},
    rating::Rating,
    review::{Review, require_sound},
};
use crate::arcade::{refusal::Refusal, registry::Reply, screen::Medium, text::counted};

/// Rates the draft. The window gets the rating so far, and the console waits for the final one.
pub(super) fn rate(world: &mut World) -> Result<Rating, Refusal> {
    require_sound(world)?;
    if *world.resource::<Medium>() == Medium::Window {
        rater::start(world);
    } else {
        rater::wait(world)?;
    }
    Ok(world.resource::<Rater>().rating(world.resource::<Review>()))
}

/// Sets the level's `moves` to the limit that its rating suggests, and `stars` to suit that limit
/// if the level has that key. Refuses if the rating suggests no limit.
pub(super) fn balance(world: &mut World) -> Result<Reply, Refusal> {
    let rating = rate(world)?;
    let aim = world.resource::<Rater>().aim;
    let Some((moves, stars)) = rating.suggestion() else {
        return Err(Refusal::new(
            "no_hint",
            format!("There is no move limit to suggest. {}", rating.words(aim)),
        ));
    };
    let mut file = world.resource::<Draft>().file().clone();
    file.set("moves", moves as i64);
    if let Some(stars) = stars
        && file.get("stars").is_some()
    {
        file.set("stars", toml_edit::Array::from_iter(stars.map(|spare| spare as i64)));
    }
    let reply = change(world, |world| world.resource_mut::<Draft>().edit(&file))?;
    Ok(reply.saying(format!("The level now has {}.", counted(moves, "move"))))
}

/// Sets the level's `stars` to those that suit its own move limit.
pub(super) fn take_suggested_stars(world: &mut World) -> Result<Reply, Refusal> {
    let Some([two, three]) = rate(world)?.stars_for_own_moves() else {
        let message = "There are no stars to suggest: no game has been won yet, or it is a puzzle.";
        return Err(Refusal::new("no_hint", message));
    };
    let mut file = world.resource::<Draft>().file().clone();
    file.set("stars", toml_edit::Array::from_iter([two as i64, three as i64]));
    let reply = change(world, |world| world.resource_mut::<Draft>().edit(&file))?;
    Ok(reply.saying(format!("Two stars now need {two} moves to spare, and three need {three}.")))
}
