//! Registered state: what saves, undo and look-ahead copy.

use std::{any::Any, collections::BTreeMap, sync::Arc};

use bevy::{
    ecs::{archetype::Archetype, component::Mutable},
    prelude::*,
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Map, Value};

use super::Registry;
use crate::arcade::{
    grid::{Cell, CellSet},
    labels::GameId,
    refusal::Refusal,
    text::quoted,
};

/// A copy of one part of a game's state, for what
/// [`save_resource`](crate::ArcadeApp::save_resource) and
/// [`save_component`](crate::ArcadeApp::save_component) cannot express. It must not hold an
/// `Entity`, since it is restored into other worlds. Its stored form is a `serde_json::Value`.
pub trait Stored: Send + Sync + Sized + 'static {
    /// Copies the state out of the world.
    fn capture(world: &mut World) -> Self;

    /// Puts it back, over a game that has the same set-up.
    fn restore(&self, world: &mut World);

    /// Its form in a save. `Null` leaves it out.
    fn to_json(&self) -> Value;

    /// Reads that form, which anyone may have edited. The world holds the game as it was dealt.
    fn from_json(json: &Value, world: &mut World) -> Result<Self, Refusal>;

    /// Forgets the last game, before a new one starts.
    fn reset(_world: &mut World) {}
}

fn serialize<T: Serialize>(state: &T) -> Value {
    // A mistake in a plugin, which its first test will meet; no player's input can cause it.
    let unfit = |error| panic!("{} cannot be saved as JSON: {error}", std::any::type_name::<T>());
    serde_json::to_value(state).unwrap_or_else(unfit)
}

fn parse<T: DeserializeOwned + Default>(json: &Value) -> Result<T, Refusal> {
    if json.is_null() {
        return Ok(T::default());
    }
    T::deserialize(json).map_err(|error| Refusal::bad_save(format!("{error}.")))
}

pub(super) struct ResourceState<R>(R);

impl<R> Stored for ResourceState<R>
where
    R: Resource<Mutability = Mutable> + Default + Clone + PartialEq + Serialize + DeserializeOwned,
{
    fn capture(world: &mut World) -> Self {
        Self(world.resource::<R>().clone())
    }

    fn restore(&self, world: &mut World) {
        R::clone_from(&mut world.resource_mut::<R>(), &self.0);
    }

    fn to_json(&self) -> Value {
        if self.0 == R::default() { Value::Null } else { serialize(&self.0) }
    }

    fn from_json(json: &Value, _: &mut World) -> Result<Self, Refusal> {
        parse(json).map(Self)
    }

    fn reset(world: &mut World) {
        *world.resource_mut::<R>() = R::default();
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct ComponentState<C> {
    at: BTreeMap<Cell, C>,
    /// The entities with a cell and nothing else, which must not be taken for ones that have gone.
    #[serde(default, skip_serializing_if = "CellSet::is_empty")]
    bare: CellSet,
}

impl<C> Default for ComponentState<C> {
    fn default() -> Self {
        Self { at: BTreeMap::new(), bare: CellSet::default() }
    }
}

impl<C: Component + Clone + Serialize + DeserializeOwned> Stored for ComponentState<C> {
    fn capture(world: &mut World) -> Self {
        let mut state = Self::default();
        for (&cell, value, archetype) in
            world.query::<(&Cell, Option<&C>, &Archetype)>().iter(world)
        {
            state.at.extend(value.map(|value| (cell, value.clone())));
            if archetype.component_count() == 1 {
                state.bare.insert(cell);
            }
        }
        state
    }

    fn restore(&self, world: &mut World) {
        let mut entities = world.query::<(Entity, &Cell, Has<C>)>();
        let entities: Vec<_> =
            entities.iter(world).map(|(entity, cell, has)| (entity, *cell, has)).collect();
        let (mut missing, mut missing_bare) = (self.at.clone(), self.bare);
        for (entity, cell, has) in entities {
            let mut entity = world.entity_mut(entity);
            missing_bare.remove(cell);
            if let Some(value) = missing.remove(&cell) {
                entity.insert(value);
            } else if has {
                entity.remove::<C>();
            }
            if has && entity.archetype().component_count() == 1 && !self.bare.contains(cell) {
                // It had moved on, or been despawned.
                entity.despawn();
            }
        }
        world.spawn_batch(missing);
        world.spawn_batch(missing_bare.iter());
    }

    fn to_json(&self) -> Value {
        if self.at.is_empty() && self.bare.is_empty() { Value::Null } else { serialize(self) }
    }

    fn from_json(json: &Value, _: &mut World) -> Result<Self, Refusal> {
        parse(json)
    }
}

type Copied = Box<dyn Any + Send + Sync>;

/// A [`Stored`] type with its type erased.
#[derive(Clone)]
struct Part {
    name: &'static str,
    reset: fn(&mut World),
    capture: fn(&mut World) -> Copied,
    restore: fn(&Copied, &mut World),
    save: fn(&mut World) -> Value,
    load: fn(&Value, &mut World) -> Result<(), Refusal>,
}

/// All the parts of one game's state, in the order of their registration.
#[derive(Clone, Default)]
pub(crate) struct SavedParts(Vec<Part>);

/// A game's state in memory, which is much quicker to restore than its JSON.
pub(crate) struct Snapshot {
    states: Arc<SavedParts>,
    copies: Vec<Copied>,
}

impl SavedParts {
    pub fn of(world: &World, game: GameId) -> Arc<Self> {
        world.resource::<Registry>().additions(game).states.clone()
    }

    pub(super) fn add<S: Stored>(&mut self, name: &'static str) {
        self.0.push(Part {
            name,
            reset: S::reset,
            capture: |world| Box::new(S::capture(world)),
            restore: |copy, world| {
                copy.downcast_ref::<S>().expect("captured as this type").restore(world)
            },
            save: |world| S::capture(world).to_json(),
            load: |json, world| S::from_json(json, world).map(|state| state.restore(world)),
        });
    }

    pub fn reset(&self, world: &mut World) {
        self.0.iter().for_each(|part| (part.reset)(world));
    }

    pub fn snapshot(self: Arc<Self>, world: &mut World) -> Snapshot {
        Snapshot { copies: self.0.iter().map(|part| (part.capture)(world)).collect(), states: self }
    }

    pub fn save(&self, world: &mut World) -> Map<String, Value> {
        let parts = self.0.iter().map(|part| (part.name.to_owned(), (part.save)(world)));
        parts.filter(|(_, json)| !json.is_null()).collect()
    }

    pub fn load(&self, state: &Map<String, Value>, world: &mut World) -> Result<(), Refusal> {
        if let Some(name) = state.keys().find(|name| self.0.iter().all(|part| part.name != *name)) {
            return Err(Refusal::bad_save(format!(
                "no plugin here knows the state {}.",
                quoted(name)
            )));
        }
        self.0.iter().try_for_each(|part| {
            let json = state.get(part.name).unwrap_or(&Value::Null);
            (part.load)(json, world).map_err(|refusal| refusal.at(format!("`{}`", part.name)))
        })
    }
}

impl Snapshot {
    pub fn restore(&self, world: &mut World) {
        for (part, copy) in self.states.0.iter().zip(&self.copies) {
            (part.restore)(copy, world);
        }
    }
}
