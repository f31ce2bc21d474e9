//! Asking bots about the game in play, as `hint`, `try` and plugins do.

use bevy::prelude::*;

use super::{Move, Player, Scratch};
use crate::{
    arcade::{
        refusal::Refusal,
        registry::{Setup, Status},
    },
    games::candy::board::CANDY,
};

/// The scratch world, kept between commands because building it takes longer than choosing a move.
#[derive(Resource, Default)]
struct KeptScratch(Scratch);

/// Runs `work` with a scratch world: a trial world for the game in play, in which to try moves.
pub(super) fn with_scratch<T>(
    world: &mut World,
    work: impl FnOnce(&mut Scratch, &mut World) -> Result<T, Refusal>,
) -> Result<T, Refusal> {
    // The scratch world is taken out of `world`, so that `work` can borrow both.
    let KeptScratch(mut scratch) = world.remove_resource::<KeptScratch>().unwrap_or_default();
    scratch.prepare(world)?;
    let answer = work(&mut scratch, world);
    world.insert_resource(KeptScratch(scratch));
    answer
}

/// The line that a bot, such as `"greedy"`, would type next in the game of Candy that is in play.
/// Asking plays no move and does not count as a hint, so a plugin can use it for an opponent:
///
/// ```
/// use bevy::prelude::*;
/// use glyphcade::{candy::ask_bot, prelude::*};
///
/// fn reply(_: On<MovePlayed>, moves: Res<Moves>, mut commands: Commands) {
///     if moves.made() % 2 == 1 {
///         commands.queue(|world: &mut World| {
///             if let Ok(line) = ask_bot(world, "greedy") {
///                 world.commands().send_line(&line);
///             }
///         });
///     }
/// }
/// ```
pub fn ask_bot(world: &mut World, name: &str) -> Result<String, Refusal> {
    if world.get_resource::<Setup>().is_none_or(|setup| setup.rules() != CANDY) {
        return Err(Refusal::new("bad_plugin", "A bot can only be asked about a game of Candy."));
    }
    world.resource::<Status>().require_playing()?;
    let mut player = Player::named(world, name)?;
    with_scratch(world, |scratch, world| {
        // The player borrows the kept scratch world, so that it need not build its own.
        std::mem::swap(&mut player.scratch, scratch);
        let chosen = player.choose(world);
        std::mem::swap(&mut player.scratch, scratch);
        chosen.map(Move::into_line)
    })
}
