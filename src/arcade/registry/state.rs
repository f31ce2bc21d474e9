//! Registered state: what saves, undo and look-ahead copy.

use std::{any::Any, collections::BTreeMap, sync::Arc};

use bevy::{ecs::component::Mutable, prelude::*};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Map, Value};

use super::{GameId, Registry};
use crate::arcade::{grid::Cell, refusal::Refusal, text::quoted};

/// A copy of one part of a game's state, for what
/// [`save_resource`](crate::ArcadeApp::save_resource) and
/// [`save_component`](crate::ArcadeApp::save_component) cannot express. It must not hold an
/// `Entity`, since it is restored into other worlds.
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
        if self.0 == R::default() { Value::Null } else { serde_json::json!(self.0) }
    }

    fn from_json(json: &Value, _: &mut World) -> Result<Self, Refusal> {
        parse(json).map(Self)
    }

    fn reset(world: &mut World) {
        *world.resource_mut::<R>() = R::default();
    }
}

pub(super) struct ComponentState<C>(BTreeMap<Cell, C>);

impl<C: Component + Clone + Serialize + DeserializeOwned> Stored for ComponentState<C> {
    fn capture(world: &mut World) -> Self {
        Self(
            world
                .query::<(&Cell, &C)>()
                .iter(world)
                .map(|(cell, value)| (*cell, value.clone()))
                .collect(),
        )
    }

    fn restore(&self, world: &mut World) {
        let mut entities = world.query::<(Entity, &Cell, Has<C>)>();
        let entities: Vec<_> =
            entities.iter(world).map(|(entity, cell, has)| (entity, *cell, has)).collect();
        for (entity, cell, has) in entities {
            if let Some(value) = self.0.get(&cell) {
                world.entity_mut(entity).insert(value.clone());
            } else if has {
                world.entity_mut(entity).remove::<C>();
            }
        }
    }

    fn to_json(&self) -> Value {
        if self.0.is_empty() { Value::Null } else { serde_json::json!(self.0) }
    }

    fn from_json(json: &Value, world: &mut World) -> Result<Self, Refusal> {
        let values: BTreeMap<Cell, C> = parse(json)?;
        let occupied: crate::CellSet = world.query::<&Cell>().iter(world).copied().collect();
        match values.keys().find(|cell| !occupied.contains(**cell)) {
            Some(cell) => Err(Refusal::bad_save(format!("there is nothing at {cell}."))),
            None => Ok(Self(values)),
        }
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
pub(crate) struct States(Vec<Part>);

/// A game's state in memory, which is much quicker to restore than its JSON.
pub(crate) struct Snapshot {
    states: Arc<States>,
    copies: Vec<Copied>,
}

impl States {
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
