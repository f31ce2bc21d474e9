//! All the registered state of a game: what saves, undo and look-ahead copy.

use std::{any::Any, collections::BTreeSet, sync::Arc};

use bevy::prelude::*;
use serde_json::{Map, Value};

use super::{PluginId, Registry, Stored, Switches};
use crate::arcade::{labels::GameId, refusal::Refusal, text::quoted};

/// A game's registered state, as a save holds it.
pub(crate) type SavedState = Map<String, Value>;

/// A captured [`Stored`] value, with its type erased.
type Copied = Box<dyn Any + Send + Sync>;

/// One named piece of a game's saved state: a [`Stored`] type with its type erased.
#[derive(Clone)]
struct Part {
    name: &'static str,
    owner: PluginId,
    reset: fn(&mut World),
    capture: fn(&mut World) -> Copied,
    restore: fn(&Copied, &mut World),
    save: fn(&mut World) -> Value,
    load: fn(&Value, &mut World) -> Result<(), Refusal>,
}

/// The parts of one game's state, in the order of their registration.
#[derive(Clone, Default)]
pub(crate) struct SavedParts(Vec<Part>);

/// A game's state in memory, which is much quicker to restore than its JSON. Each part is kept with
/// the function that restores it.
pub(crate) struct Snapshot(Vec<(Copied, fn(&Copied, &mut World))>);

impl SavedParts {
    /// The parts that are registered for this game. They come in an `Arc`, so that the caller can
    /// keep them while it changes the world.
    pub fn of(world: &World, game: GameId) -> Arc<Self> {
        world.resource::<Registry>().additions(game).parts.clone()
    }

    /// Registers the state `S` as a part, which saves hold under `name`.
    pub(super) fn add<S: Stored>(&mut self, name: &'static str, owner: PluginId) {
        self.0.push(Part {
            name,
            owner,
            reset: S::reset,
            capture: |world| Box::new(S::capture(world)),
            restore: |copy, world| {
                copy.downcast_ref::<S>().expect("captured as this type").restore(world)
            },
            save: |world| S::capture(world).to_json(),
            load: |json, world| S::from_json(json, world).map(|state| state.restore(world)),
        });
    }

    /// Forgets the parts whose plugins pass the test.
    pub(super) fn remove_if(&mut self, test: impl Fn(PluginId) -> bool) {
        self.0.retain(|part| !test(part.owner));
    }

    /// The parts whose plugins are on. A mechanic that is switched off has no state.
    fn in_force(&self, world: &World) -> Vec<&Part> {
        let switches = world.resource::<Switches>();
        self.0.iter().filter(|part| switches.is_on(part.owner)).collect()
    }

    /// Resets every part, even those whose plugins are off, so that nothing is left from an earlier
    /// level.
    pub fn reset(&self, world: &mut World) {
        for part in &self.0 {
            (part.reset)(world);
        }
    }

    /// Copies the state of every part whose plugin is on, to be restored later.
    pub fn snapshot(&self, world: &mut World) -> Snapshot {
        self.snapshot_where(world, |_| true)
    }

    /// A snapshot of the parts whose names pass the test.
    pub fn snapshot_where(&self, world: &mut World, test: impl Fn(&str) -> bool) -> Snapshot {
        let parts = self.in_force(world).into_iter().filter(|part| test(part.name));
        Snapshot(parts.map(|part| ((part.capture)(world), part.restore)).collect())
    }

    /// The state of every part whose plugin is on, as JSON. A part that gives `Null` has nothing to
    /// store, and is left out.
    pub fn save(&self, world: &mut World) -> SavedState {
        let mut state = SavedState::new();
        for part in self.in_force(world) {
            let json = (part.save)(world);
            if !json.is_null() {
                state.insert(part.name.to_owned(), json);
            }
        }
        state
    }

    /// Puts saved state back into the world. Refuses state that no plugin here has registered, or
    /// whose mechanic is off.
    pub fn load(&self, state: &SavedState, world: &mut World) -> Result<(), Refusal> {
        let unknown = |name: &str| {
            Refusal::bad_save(format!("no plugin here knows the state {}.", quoted(name)))
        };
        for name in state.keys() {
            if !self.0.iter().any(|part| part.name == name.as_str()) {
                return Err(unknown(name));
            }
        }
        // Each part's switch is read just before that part is loaded, because loading one part may
        // switch on the mechanic of a later one.
        for part in &self.0 {
            let json = state.get(part.name);
            if world.resource::<Switches>().is_on(part.owner) {
                (part.load)(json.unwrap_or(&Value::Null), world)
                    .map_err(|refusal| refusal.at(format!("`{}`", part.name)))?;
            } else if json.is_some() {
                return Err(unknown(part.name));
            }
        }
        Ok(())
    }
}

impl Snapshot {
    /// Puts the copied state back into the world.
    pub fn restore(&self, world: &mut World) {
        for (copy, restore) in &self.0 {
            restore(copy, world);
        }
    }
}

/// The names under which two states differ.
///
/// The order of a list does not count, since a `HashSet` is written in another order every time.
pub(crate) fn differing_parts(a: &SavedState, b: &SavedState) -> Vec<String> {
    let names: BTreeSet<&String> = a.keys().chain(b.keys()).collect();
    let differs = |name: &&String| {
        let (in_a, in_b) = (a.get(*name), b.get(*name));
        // The plain comparison comes first because it is cheaper.
        in_a != in_b && in_a.map(unordered) != in_b.map(unordered)
    };
    names.into_iter().filter(differs).cloned().collect()
}

/// The value as text, with every list and object sorted, so that values which differ only in order
/// give the same text.
fn unordered(value: &Value) -> String {
    let mut items: Vec<String> = match value {
        Value::Array(items) => items.iter().map(unordered).collect(),
        Value::Object(fields) => {
            fields.iter().map(|(name, value)| format!("{name:?}:{}", unordered(value))).collect()
        }
        _ => return value.to_string(),
    };
    items.sort();
    format!("[{}]", items.join(","))
}
