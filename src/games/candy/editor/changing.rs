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

/// Does `work` to the draft, then checks the draft for problems and stores it.
pub(super) fn change(
    world: &mut World,
    work: impl FnOnce(&mut World) -> Result<(), Refusal>,
) -> Result<Reply, Refusal> {
    work(world)?;
    review(world);
    keeping::keep(world);
    // Only a screen reader needs words. Everyone else sees the problems on the screen.
    let is_by_ear = *world.resource::<Medium>() == Medium::Speech;
    let words =
        if is_by_ear { format!("Done. {}", problems_in_words(world)) } else { String::new() };
    Ok(Reply::changed(Change::Move).saying(words))
}
