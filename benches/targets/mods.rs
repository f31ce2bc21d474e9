//! This benchmark as a modded Glyphcade, which it becomes when `MOD` names one of these.

#[path = "../../examples/cascade_multiplier.rs"]
#[expect(dead_code, reason = "it has a `main` of its own")]
mod cascade_multiplier;
#[path = "../../examples/sideways.rs"]
#[expect(dead_code, reason = "it has a `main` of its own")]
mod sideways;

use bevy::prelude::*;
use glyphcade::{candy::Veto, prelude::*};

pub const VARIABLE: &str = "MOD";

pub fn add(app: &mut App, name: &str) {
    match name {
        "none" => app,
        "empty" => app.add_systems(Step::End, || {}),
        "multiplier" => app.add_plugins(cascade_multiplier::CascadeMultiplierPlugin),
        "sideways" => app.add_plugins(sideways::SidewaysPlugin),
        "ten-off" => (0..10).fold(app, |app, number| app.add_plugins(Off(format!("Off{number}")))),
        _ => panic!("there is no mod called {name}"),
    };
}

/// A mechanic that no level here switches on.
struct Off(String);

#[derive(Component)]
struct Slime;

impl Plugin for Off {
    fn build(&self, app: &mut App) {
        let mechanic = app.add_mechanic(self, "");
        for &step in Step::ALL {
            app.add_systems(step, (|_: BoardMut| {}).after(Core).in_set(mechanic));
        }
        app.add_systems(Veto, (|_: Board| {}).in_set(mechanic))
            .configure_sets(Step::Fall, Core.run_if(not(mechanic.is_on())))
            .add_observer(|_: On<MovePlayed>| {})
            .add_observer(|_: On<Remove, Slime>| {});
    }

    fn name(&self) -> &str {
        &self.0
    }

    fn is_unique(&self) -> bool {
        false
    }
}
