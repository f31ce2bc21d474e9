//! The world in which a bot tries moves out.

use bevy::prelude::*;

use crate::{
    arcade::{
        refusal::Refusal,
        registry::{Registry, Setup, Switches},
    },
    games::candy::{board::CANDY, level::Level, rules::Trial},
};

/// A second world with the same plugins and level, built when it is first needed.
#[derive(Default)]
pub(super) struct Scratch(Option<Box<Trial>>);

impl Scratch {
    /// Returns a trial world for `game`. The previous one is reused if it is still like that game.
    pub fn prepare(&mut self, game: &mut World) -> Result<&mut Trial, Refusal> {
        let seed = game.resource::<Setup>().seed();
        let kept = self.0.take().filter(|trial| trial.is_like(game));
        let trial = match kept {
            Some(trial) => trial,
            None => Box::new(Self::build(game)?),
        };
        let trial = self.0.insert(trial);
        // A mod may make state from the seed and not save it. Restoring a snapshot would miss that
        // state, so the trial is dealt again with the game's seed.
        if game.resource::<Level>().is_modded && trial.world.resource::<Setup>().seed() != seed {
            trial.deal(seed)?;
        }
        // Nothing calls `App::update` on a trial world, so its lists of removals would only grow.
        trial.world.clear_trackers();
        Ok(trial)
    }

    /// The trial that [`prepare`](Self::prepare) last made ready.
    pub fn prepared(&mut self) -> Option<&mut Trial> {
        self.0.as_deref_mut()
    }

    /// Builds a trial world for the game, and refuses if it lacks any of the game's plugins.
    fn build(game: &mut World) -> Result<Trial, Refusal> {
        let plugins = |world: &World| {
            world.resource::<Registry>().owners.needed_by(CANDY, world.resource::<Switches>())
        };
        match Trial::like(game) {
            Ok(trial) if plugins(&trial.world) == plugins(game) => Ok(trial),
            _ => Err(Refusal::new(
                "bad_plugin",
                "Bots cannot see all this game's rules. Add its plugins inside `with_rules`.",
            )),
        }
    }
}
