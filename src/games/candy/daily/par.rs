//! A daily level's par: the median number of moves in the greedy bot's wins on its opening board.

use std::collections::HashMap;

use bevy::prelude::*;

use crate::{
    arcade::{
        factory::Factory,
        random::GameRng,
        refusal::Refusal,
        registry::{Setup, Status},
    },
    games::candy::{
        bots::{Move, Player},
        level::Level,
        rules::{Moves, Trial, play_move},
    },
};

/// How many games the bot plays, each with other refills.
const GAMES: u64 = 41;

/// The pars that have been worked out, by the key and the seed of the level's set-up.
#[derive(Resource, Default)]
struct KnownPars(HashMap<(String, u64), Option<u32>>);

/// The par of the set-up's level, which is worked out once and then remembered. It is `None` for a
/// puzzle, or if the bot wins no game.
pub(super) fn par_of(world: &mut World, setup: &Setup) -> Option<u32> {
    let factory = world.resource::<Factory>().clone();
    let mut known = world.get_resource_or_init::<KnownPars>();
    *known.0.entry((setup.key(), setup.seed())).or_insert_with(|| {
        let mut moves = moves_of_wins(&factory, setup).ok()?;
        moves.sort_unstable();
        moves.get(moves.len() / 2).copied()
    })
}

/// Has the greedy bot play the level `GAMES` times, and returns how many moves each of its wins
/// took. A puzzle is not played, and gives none.
fn moves_of_wins(factory: &Factory, setup: &Setup) -> Result<Vec<u32>, Refusal> {
    let mut trial = Trial::new(factory, setup)?;
    let mut wins = Vec::new();
    if trial.world.resource::<Level>().is_puzzle {
        return Ok(wins);
    }
    let mut greedy = Player::named(&trial.world, "greedy")?;
    for game in 0..GAMES {
        // Every game has the same opening board, and then its own random numbers for the refills.
        trial.deal(setup.seed())?;
        let world = &mut trial.world;
        world.insert_resource(GameRng::new(game));
        while *world.resource::<Status>() == Status::Playing
            && let Move::Swap(swap) = greedy.choose(world)?
        {
            play_move(world, swap);
        }
        if *world.resource::<Status>() == Status::Won {
            wins.push(world.resource::<Moves>().made());
        }
    }
    Ok(wins)
}
