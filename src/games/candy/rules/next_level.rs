//! Going on to another level within one game.

use bevy::prelude::*;
use serde::Deserialize;
use serde_json::{Value, json};

use super::start::read_and_deal;
use crate::{
    arcade::{
        random::GameRng,
        refusal::Refusal,
        registry::{PluginId, Reply, SavedParts, Setup, Snapshot, Status, Stored, Switches},
        session::{self, Recording},
        text::damage_in_words,
    },
    games::candy::{board::CANDY, level::Stage},
};

/// Lets a plugin go on to another level in the same game, with one save and one history of moves.
#[derive(Resource, Default)]
pub struct NextLevel(Option<String>);

impl NextLevel {
    /// Deals this level file when the current move or command is over, even if that move won or
    /// lost the game. Called in the `on_start` of a game that is [based on](crate::Game::based_on)
    /// Candy, it sets the first level.
    ///
    /// The board, score, goals and moves start afresh, as does all other saved state but that of
    /// [`carry_resource`](crate::candy::CandyApp::carry_resource). The deal depends only on the
    /// game's seed and on how many levels came before.
    pub fn deal(&mut self, level_file: impl Into<String>) {
        self.0 = Some(level_file.into());
    }

    pub(crate) fn is_asked_for(&self) -> bool {
        self.0.is_some()
    }

    /// Takes the text of the level that was asked for, if any, which leaves no request.
    pub(super) fn take(&mut self) -> Option<String> {
        self.0.take()
    }
}

/// The resources and plugins that carry over from one level of a game to the next.
#[derive(Resource, Default)]
pub(crate) struct Carried {
    /// The saved names of the resources, each with its plugin.
    pub resources: Vec<(PluginId, &'static str)>,
    /// The plugins that stay on for the whole of the game in play, whatever its later levels list.
    lasting: Vec<PluginId>,
}

impl Carried {
    /// Notes which mechanics stay on for the whole game: those that were on `before` the first
    /// level was read, and those that are on `now` and have a resource to carry between levels.
    pub(super) fn note_lasting(&mut self, before: &Switches, now: &Switches) {
        let plugins = before.all().map(|mechanic| mechanic.0);
        let on_before = plugins.filter(|plugin| before.is_on(*plugin));
        let owners = self.resources.iter().map(|(plugin, _)| *plugin);
        let carrying = owners.filter(|plugin| now.is_on(*plugin));
        self.lasting = on_before.chain(carrying).collect();
    }

    /// Copies the saved resources that are carried into the next level.
    pub(super) fn snapshot(world: &mut World) -> Snapshot {
        let Self { resources, lasting } = world.resource::<Self>();
        let carried = resources.iter().filter(|(plugin, _)| lasting.contains(plugin));
        let names: Vec<&str> = carried.map(|(_, name)| *name).collect();
        SavedParts::of(world, CANDY).snapshot_where(world, |name| names.contains(&name))
    }
}

/// Takes the request for another level, if a plugin has made one. A `Stage` is that level's text
/// and its number in the game.
pub(super) fn take_next_stage(world: &mut World) -> Option<Stage> {
    let text = world.resource_mut::<NextLevel>().take()?;
    Some(Stage { number: world.resource::<Stage>().number.saturating_add(1), text: Some(text) })
}

/// After a move in the played world, deals the level that a plugin has asked for.
pub(crate) fn go_on_if_asked(world: &mut World, reply: Reply) -> Reply {
    let Some(stage) = take_next_stage(world) else { return reply };
    match session::or_roll_back(world, |world| deal_stage(world, stage)) {
        Ok(()) => reply,
        Err(refusal) => reply.saying(format!("The next level cannot be dealt: {refusal}")),
    }
}

/// Ends the level in play and deals that of `stage`, keeping only what `Carried` lists.
pub(super) fn deal_stage(world: &mut World, stage: Stage) -> Result<(), Refusal> {
    let carried = Carried::snapshot(world);
    session::despawn_game(world);
    // Only the mechanics that last the whole game stay on. Reading the level turns its own on.
    let lasting = world.resource::<Carried>().lasting.clone();
    let mut switches = world.resource_mut::<Switches>();
    switches.turn_all_off();
    for plugin in lasting {
        switches.turn_on(plugin);
    }
    SavedParts::of(world, CANDY).reset(world);
    carried.restore(world);

    // The new level's seed depends only on the game's seed and the level's number, not on the play.
    let seed = GameRng::new(world.resource::<Setup>().seed()).next_seed();
    world.insert_resource(GameRng::new(seed.wrapping_add(stage.number.into())));
    world.insert_resource(stage);
    // The deal is no part of the last move's animation.
    Recording::paused(world, read_and_deal)
}

/// A save holds the stage before the rest of Candy's state, so that the rest is read against the
/// right level.
impl Stored for Stage {
    fn capture(world: &mut World) -> Self {
        world.resource::<Self>().clone()
    }

    /// Only forgets any request for another level. The right level is in place already, since
    /// reading a save deals it and a trial world is built for it.
    fn restore(&self, world: &mut World) {
        world.resource_mut::<NextLevel>().take();
    }

    /// Gives `null` while the game is on the level that its set-up names.
    fn to_json(&self) -> Value {
        if self.is_of_setup() { Value::Null } else { json!(self) }
    }

    /// Reads the saved stage, and deals its level if that is not the one in play.
    fn from_json(json: &Value, world: &mut World) -> Result<Self, Refusal> {
        let damaged = |error| Refusal::bad_save(format!("{}.", damage_in_words(&error)));
        let stage = Option::<Self>::deserialize(json).map_err(damaged)?.unwrap_or_default();
        if stage != *world.resource::<Self>() {
            if !world.resource::<Setup>().is_modded() {
                return Err(Refusal::bad_save("only a plugin can go on to another level."));
            }
            // These two have been loaded already, and dealing would overwrite them.
            let (status, rng) = (*world.resource::<Status>(), world.resource::<GameRng>().clone());
            deal_stage(world, stage.clone()).map_err(|why| Refusal::bad_save(why.to_string()))?;
            world.insert_resource(status);
            world.insert_resource(rng);
        }
        Ok(stage)
    }

    fn reset(world: &mut World) {
        *world.resource_mut::<Self>() = Self::default();
        world.resource_mut::<NextLevel>().take();
    }
}
