//! The look-ahead bot that answers `hint` and `try`.

use bevy::prelude::*;

use super::Player;
use crate::arcade::refusal::Refusal;

/// Kept between commands, since building its scratch world takes longer than choosing a move.
#[derive(Resource)]
struct Adviser(Player);

/// Lends the adviser, made ready for the game that the world holds.
pub(super) fn with_adviser<T>(
    world: &mut World,
    work: impl FnOnce(&mut Player, &mut World) -> Result<T, Refusal>,
) -> Result<T, Refusal> {
    let Adviser(mut player) = match world.remove_resource() {
        Some(adviser) => adviser,
        None => Adviser(Player::named(world, "lookahead")?),
    };
    player.scratch.prepare(world)?;
    let answer = work(&mut player, world);
    world.insert_resource(Adviser(player));
    answer
}
