//! What follows every change to the draft.

use bevy::prelude::*;

use super::{
    keeping,
    review::{problems_in_words, review},
};
use crate::arcade::{
    refusal::Refusal,
    registry::{Change, Reply},
    screen::Medium,
};

/// Runs `work`, which changes the draft. Then checks the draft for problems and stores it.
pub(super) fn change(
    world: &mut World,
    work: impl FnOnce(&mut World) -> Result<(), Refusal>,
) -> Result<Reply, Refusal> {
    work(world)?;
    review(world);
    keeping::keep(world);
    // Only a screen reader needs words. Everyone else sees the problems on the screen.
    let is_spoken = *world.resource::<Medium>() == Medium::Speech;
    let words =
        if is_spoken { format!("Done. {}", problems_in_words(world)) } else { String::new() };
    Ok(Reply::changed(Change::Move).saying(words))
}
