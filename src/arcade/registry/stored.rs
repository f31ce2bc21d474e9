//! The kinds of state that a plugin can register.

use std::collections::BTreeMap;

use bevy::{
    ecs::{
        archetype::Archetype,
        component::{ComponentId, Mutable},
    },
    prelude::*,
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;

use crate::arcade::{
    grid::{Cell, CellSet, MAX_SIDE, OnFloor, Size},
    refusal::Refusal,
    text::damage_in_words,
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

    /// Reads what `to_json` wrote. Check it, since anyone may have edited the save. The world holds
    /// the game as it was dealt.
    fn from_json(json: &Value, world: &mut World) -> Result<Self, Refusal>;

    /// Forgets the last game, before a new one starts.
    fn reset(_world: &mut World) {}
}

/// The state as JSON. Panics if JSON cannot hold it, as with a map whose keys are tuples.
fn serialize<T: Serialize>(state: &T) -> Value {
    // Panicking is safe: no player's input can cause this, only a plugin's mistake, which the
    // plugin's first test will show.
    let fail = |error| panic!("{} cannot be saved as JSON: {error}", std::any::type_name::<T>());
    serde_json::to_value(state).unwrap_or_else(fail)
}

/// Reads stored state. `Null` means that the save left it out, and gives the default.
fn parse<T: DeserializeOwned + Default>(json: &Value) -> Result<T, Refusal> {
    if json.is_null() {
        return Ok(T::default());
    }
    T::deserialize(json).map_err(|error| Refusal::bad_save(format!("{}.", damage_in_words(&error))))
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
        // A resource at its default is left out of the save, and loads as the default again.
        if self.0 == R::default() { Value::Null } else { serialize(&self.0) }
    }

    fn from_json(json: &Value, _: &mut World) -> Result<Self, Refusal> {
        parse(json).map(Self)
    }

    fn reset(world: &mut World) {
        *world.resource_mut::<R>() = R::default();
    }
}

/// Recognises the entities that carry no state, by the few components that they may have.
pub(crate) struct BareEntities(Vec<ComponentId>);

impl BareEntities {
    /// An entity is bare if it has nothing but a `Cell`, a `Name` and the component `also`.
    pub fn new(world: &mut World, also: Option<ComponentId>) -> Self {
        let usual = [world.register_component::<Cell>(), world.register_component::<Name>()];
        Self(usual.into_iter().chain(also).collect())
    }

    /// Whether the entities of this archetype are bare: they have no component that carries state.
    pub fn holds(&self, archetype: &Archetype) -> bool {
        archetype.components().iter().all(|component| self.0.contains(component))
    }
}

/// The value of the component `C` on each cell.
#[derive(Serialize, Deserialize)]
pub(super) struct ComponentState<C> {
    at: BTreeMap<Cell, C>,
    /// The cells whose entities are bare: they have only a `Cell`, and perhaps a `Name`. Restoring
    /// keeps those entities, and despawns any other that becomes bare by losing `C`.
    #[serde(default, skip_serializing_if = "CellSet::is_empty")]
    bare: CellSet,
}

impl<C> Default for ComponentState<C> {
    fn default() -> Self {
        Self { at: BTreeMap::new(), bare: CellSet::default() }
    }
}

impl<C: Component + Clone + Serialize + DeserializeOwned> Stored for ComponentState<C> {
    /// Copies each cell's `C`. It also notes the cells whose entities are bare, with no more than a
    /// `Cell` and a `Name`, so that restoring keeps those entities.
    fn capture(world: &mut World) -> Self {
        let bare = BareEntities::new(world, None);
        let mut entities = world.query::<(&Cell, Option<&C>, &Archetype)>();
        let mut state = Self::default();
        for (&cell, value, archetype) in entities.iter(world) {
            if let Some(value) = value {
                state.at.insert(cell, value.clone());
            }
            if bare.holds(archetype) {
                state.bare.insert(cell);
            }
        }
        state
    }

    /// Gives each cell's entity its stored `C`, or takes `C` away if none was stored. Entities are
    /// spawned and despawned where that is needed to match the stored state.
    fn restore(&self, world: &mut World) {
        let bare = BareEntities::new(world, None);
        let mut entities = world.query::<(Entity, &Cell, Has<C>)>();
        let entities: Vec<_> =
            entities.iter(world).map(|(entity, cell, has)| (entity, *cell, has)).collect();
        // These start as all the stored values and all the stored bare cells. The loop takes out
        // each cell that already has an entity. Entities are then spawned for the cells left over.
        let mut missing = self.at.clone();
        let mut missing_bare = self.bare;
        for (entity, cell, had_component) in entities {
            let mut entity = world.entity_mut(entity);
            missing_bare.remove(cell);
            if let Some(value) = missing.remove(&cell) {
                entity.insert(value);
            } else if had_component {
                entity.remove::<C>();
            }
            if had_component && bare.holds(entity.archetype()) && !self.bare.contains(cell) {
                // The entity is bare now that it has lost `C`, and no bare entity was stored here.
                entity.despawn();
            }
        }
        world.spawn_batch(missing);
        world.spawn_batch(missing_bare.iter());
    }

    fn to_json(&self) -> Value {
        // `Null` leaves the state out of the save.
        if self.at.is_empty() && self.bare.is_empty() { Value::Null } else { serialize(self) }
    }

    fn from_json(json: &Value, _: &mut World) -> Result<Self, Refusal> {
        parse(json)
    }
}

/// What lies on the floor of each cell. It uses a `Vec` with a slot for each cell of the largest
/// board. That is faster than a map, and bots restore it for every swap that they try.
pub(super) struct FloorState<C> {
    cells: CellSet,
    at: Vec<Option<C>>,
}

const LARGEST: Size = Size::new(MAX_SIDE, MAX_SIDE);

impl<C: Component<Mutability = Mutable> + Clone> FloorState<C> {
    /// A floor that has these values on these cells, and nothing on the rest.
    fn new(values: impl IntoIterator<Item = (Cell, C)>) -> Self {
        let mut state = Self { cells: default(), at: vec![None; MAX_SIDE * MAX_SIDE] };
        for (cell, value) in values {
            state.cells.insert(cell);
            state.at[LARGEST.index(cell)] = Some(value);
        }
        state
    }

    fn get(&self, cell: Cell) -> Option<&C> {
        self.at[LARGEST.index(cell)].as_ref()
    }

    /// A system that copies the floor out of the world.
    fn read(floor: Query<(&OnFloor, &C)>) -> Self {
        Self::new(floor.iter().map(|(on, value)| (on.0, value.clone())))
    }

    /// A system that changes, despawns and spawns floor entities until they match `state`.
    fn write(
        InRef(state): InRef<Self>,
        mut floor: Query<(Entity, &OnFloor, &mut C)>,
        mut commands: Commands,
    ) {
        // These are the cells still to be filled. A second entity on one cell is despawned.
        let mut missing = state.cells;
        for (entity, &OnFloor(cell), mut current) in &mut floor {
            match state.get(cell) {
                Some(value) if missing.contains(cell) => C::clone_from(&mut current, value),
                _ => commands.entity(entity).despawn(),
            }
            missing.remove(cell);
        }
        for cell in missing.iter() {
            if let Some(value) = state.get(cell) {
                commands.spawn((OnFloor(cell), value.clone()));
            }
        }
    }
}

impl<C: Component<Mutability = Mutable> + Clone + Serialize + DeserializeOwned> Stored
    for FloorState<C>
{
    fn capture(world: &mut World) -> Self {
        world.run_system_cached(Self::read).expect("a query can always run")
    }

    fn restore(&self, world: &mut World) {
        world.run_system_cached_with(Self::write, self).expect("a query can always run");
    }

    fn to_json(&self) -> Value {
        let values: BTreeMap<_, _> = self.cells.iter().map(|cell| (cell, self.get(cell))).collect();
        // `Null` leaves an empty floor out of the save.
        if values.is_empty() { Value::Null } else { serialize(&values) }
    }

    fn from_json(json: &Value, _: &mut World) -> Result<Self, Refusal> {
        parse::<BTreeMap<Cell, C>>(json).map(Self::new)
    }
}
