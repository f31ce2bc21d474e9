//! The game inside an `App` of your own, with achievements that are earned from its events and
//! shown by an `Update` system.
//!
//! `cargo run --example own_app`

use std::collections::BTreeSet;

use bevy::prelude::*;
use glyphcade::{SavedFilesPlugin, prelude::*};

fn main() -> AppExit {
    App::new()
        .add_plugins(DefaultPlugins)
        .add_plugins(GlyphcadePlugins::default().build().disable::<SavedFilesPlugin>())
        .add_plugins(AchievementsPlugin)
        .run()
}

#[derive(Resource, Default)]
struct Achievements(BTreeSet<&'static str>);

/// Starts a level, and keeps a list of feats beside it. It changes no rule, so it needs no place
/// in `with_rules`.
pub struct AchievementsPlugin;

impl Plugin for AchievementsPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Achievements>()
            .add_observer(reward_waves)
            .add_observer(reward_wins)
            .add_systems(Startup, |mut commands: Commands| commands.play("candy --level ripple"))
            .add_systems(Update, show.run_if(in_state(ScreenState::Game)));
    }
}

fn reward_waves(wave: On<WaveCrushed>, mut earned: ResMut<Achievements>) {
    earned.0.insert("First crush");
    if wave.number >= 3 {
        earned.0.insert("Avalanche");
    }
}

fn reward_wins(ended: On<GameEnded>, mut earned: ResMut<Achievements>) {
    if ended.status == Status::Won {
        earned.0.insert("Winner");
    }
}

/// The screen is drawn afresh before each `Update`, so this adds its lines every frame.
fn show(earned: Res<Achievements>, mut screen: ResMut<Screen>) {
    for name in &earned.0 {
        screen.status.push(Span::new(format!("★ {name}"), Role::Yellow).into());
    }
}
