//! A trial world in which the editor deals a level, to see what the game's rules make of it.

use bevy::prelude::*;

use crate::{
    arcade::{
        factory::Factory,
        refusal::Refusal,
        registry::{Registry, Setup},
        screen::Screen,
        session::{self, draw_game},
        text::counted,
    },
    games::candy::{
        board::{CANDY, Goal},
        bots::Position,
        level::{Level, LevelWarnings, Warning},
    },
};

#[derive(Resource)]
pub(super) struct Reviewer {
    world: World,
    /// A set-up of Candy with no level and no flag, to which a level's text can be added.
    pub blank: Setup,
}

impl Reviewer {
    pub fn new(registry: &Registry, factory: &Factory) -> Result<Self, Refusal> {
        let blank = Setup::new(registry.find(CANDY.name())?);
        Ok(Self { world: factory.trial_world(), blank })
    }

    /// Starts a game of the level with this text. If that succeeds, `screen`, `goals` and `moves`
    /// describe the game.
    pub fn deal(&mut self, text: &str) -> Result<(), Refusal> {
        // No one calls `App::update` on this world, so its lists of removals would only grow.
        self.world.clear_trackers();
        self.world.insert_resource(LevelWarnings::default());
        session::open(&mut self.world, &self.blank.with_text(text), None)
    }

    /// What the game would show for the level that was dealt last.
    pub fn screen(&mut self) -> Screen {
        draw_game(&mut self.world)
    }

    /// The goals of the level that was dealt last.
    pub fn goals(&self) -> Vec<Goal> {
        Position::of(&self.world).goals().collect()
    }

    /// What is idle in the level that was dealt last: what its mechanics find, and its stars.
    pub fn warnings(&self) -> Vec<Warning> {
        let mut warnings = self.world.resource::<LevelWarnings>().0.clone();
        warnings.extend(unreachable_stars(self.world.resource()));
        warnings
    }

    /// The move limit of the level that was dealt last.
    pub fn moves(&self) -> u32 {
        self.world.resource::<Level>().moves()
    }
}

/// A warning if the level asks for more moves to spare than a win, which takes one at least, leaves.
fn unreachable_stars(level: &Level) -> Option<Warning> {
    let [_, spare] = level.own_star_moves()?;
    if spare < u64::from(level.moves()) {
        return None;
    }
    let text =
        format!("Three stars need {} to spare, which no win can have.", counted(spare, "move"));
    Some(Warning { text, cells: default() })
}
