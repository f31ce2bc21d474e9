//! Keeping the draft in `drafts/` from its first edit until it is saved or discarded.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::draft::Draft;
use crate::arcade::{
    clock::Clock,
    player::{Hold, Origin, Storage, Write},
    registry::EditorPlace,
};

/// The file in `drafts/` that stores the open draft. Other running editors leave it alone.
#[derive(Resource)]
pub(super) struct KeptAs {
    pub name: String,
    /// Whether this editor made the file. It is false for a resumed draft, until its first edit.
    /// An editor writes only to files that it made, so no two editors ever write the same file.
    pub is_own: bool,
    /// While this lives, other editors know that the draft is open.
    pub _hold: Option<Hold>,
}

/// What a web page needs to open the editor again after a reload.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Place {
    /// The name of the draft's file in `drafts/`, if it has one.
    pub draft: Option<String>,
    pub origin: Origin,
    pub pack: Option<String>,
}

/// Writes the draft to `drafts/` if it has changed. A resumed draft moves to a new file.
pub(super) fn keep(world: &mut World) {
    let mut draft = world.resource_mut::<Draft>();
    if !draft.needs_keeping {
        return;
    }
    draft.needs_keeping = false;
    let now = world.resource::<Clock>().now();
    let kept_before = world.remove_resource::<KeptAs>();
    let storage = world.resource::<Storage>();
    let (kept_as, resumed_from) = match kept_before {
        Some(kept_as) if kept_as.is_own => (kept_as, None),
        // The draft has no file yet, or only the one that it was resumed from. It gets a new one,
        // so that no two editors ever write the same file.
        resumed_from => {
            let time = now.strftime("%Y%m%d-%H%M%S");
            let name = format!("{time}-{:08x}.json", rand::random::<u32>());
            (KeptAs { _hold: storage.hold_draft(&name), name, is_own: true }, resumed_from)
        }
    };
    let stored = world.resource::<Draft>().to_keep(now);
    let mut writes = vec![stored.into_write(&kept_as.name, storage)];
    // Writing `None` deletes the file that the draft was resumed from.
    writes.extend(resumed_from.as_ref().map(|old| Write::Draft(old.name.clone(), None)));
    Storage::put(world, writes);
    world.insert_resource(kept_as);
    note_place(world);
}

/// Deletes the file in `drafts/`, once the draft has been saved or discarded.
pub(super) fn end(world: &mut World) {
    world.resource_mut::<Draft>().needs_keeping = false;
    if let Some(kept_as) = world.remove_resource::<KeptAs>() {
        Storage::put(world, [Write::Draft(kept_as.name.clone(), None)]);
    }
    note_place(world);
}

/// Closes the open level. Its file in `drafts/` stays.
pub(super) fn put_down(world: &mut World) {
    world.remove_resource::<Draft>();
    world.remove_resource::<KeptAs>();
}

/// Records which level is open, so that a web page can return to it after a reload.
pub(super) fn note_place(world: &mut World) {
    let draft = world.resource::<Draft>();
    let place = Place {
        draft: world.get_resource::<KeptAs>().map(|kept_as| kept_as.name.clone()),
        origin: draft.origin.clone(),
        pack: draft.pack.clone(),
    };
    world.insert_resource(EditorPlace(serde_json::to_string(&place).unwrap_or_default()));
}
