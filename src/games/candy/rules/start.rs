//! Setting up a game from its level.

use bevy::prelude::*;

use super::{Carried, Moves, NextLevel, dealing::deal, moving::open_game, puzzles};
use crate::{
    arcade::{random::GameRng, refusal::Refusal, registry::Switches},
    games::candy::{
        board::{Goals, Gravity, Grid},
        level::{Level, Stage, default_target},
    },
};

/// Deals a game's first level.
pub(crate) fn start(world: &mut World) -> Result<(), Refusal> {
    // A game that is based on Candy may have given its first level through `NextLevel`.
    world.resource_mut::<Stage>().text = world.resource_mut::<NextLevel>().take();
    // Comparing the switches before and after the deal tells which mechanics last the whole game.
    let before = world.resource::<Switches>().clone();
    read_and_deal(world)?;
    let now = world.resource::<Switches>().clone();
    world.resource_mut::<Carried>().note_lasting(&before, &now);
    Ok(())
}

/// Reads the level that the set-up or the `Stage` gives, and deals it.
pub(super) fn read_and_deal(world: &mut World) -> Result<(), Refusal> {
    let level = Level::of_setup(world)?;
    world.insert_resource(Grid::new(level.size(), level.board().cells(), level.is_puzzle));
    world.insert_resource(level);
    // A default `Gravity` does not count as untouched, so `begin` makes the lanes for this board.
    world.insert_resource(Gravity::default());
    begin(world)
}

/// Deals the world's `Level`, lets plugins read their keys, runs `Start`, and notes the goals.
pub(super) fn begin(world: &mut World) -> Result<(), Refusal> {
    // The lanes of the last deal are kept, unless there are none or a plugin has changed them.
    if !world.resource::<Gravity>().is_untouched() {
        world.insert_resource(Gravity::straight_down(world.resource::<Grid>().cells));
    }
    // The generator is copied and put back, since the level keeps the world borrowed.
    let mut rng = world.resource::<GameRng>().clone();
    let level = world.resource::<Level>();
    let moves = level.moves();
    let keys = level.plugin_keys().to_vec();
    deal(level, &mut rng).put_on_board(world);
    *world.resource_mut::<GameRng>() = rng;
    *world.resource_mut::<Moves>() = Moves::new(moves);

    for (reader, value) in keys {
        let failed = |error| value.refuse(format!("its reader could not run: {error}"));
        // The first `?` is for a reader that could not run, and the second for one that refused.
        world.run_system_with(reader, value.clone()).map_err(failed)??;
    }
    let is_ready = open_game(world);
    // Forget any level that a plugin asked for during the deal. Only a move or a command may lead
    // to another level, since a game cannot be saved between two deals in a row.
    world.resource_mut::<NextLevel>().take();
    if world.resource::<Level>().is_puzzle {
        world.run_system_cached(puzzles::add_goal).expect("a level is in play");
    }
    let goals = world.resource::<Goals>().clone();
    let mut level = world.resource_mut::<Level>();
    if !is_ready {
        return Err(level.refuse_board("this board cannot be made ready, with no run and a legal swap. Give it more cells side by side."));
    }
    // A level with no goal gets a default target score, which is used only if it sets none itself.
    let needs_target = goals.is_empty() && !level.is_puzzle && !level.is_endless;
    let fallback = needs_target.then(|| default_target(level.board().cells().len()));
    level.set_goals(goals, fallback);
    Ok(())
}
