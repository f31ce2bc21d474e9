//! Joining Doors' rules: door 6 on the first floor jams once it has been opened.
//!
//! `cargo run --example jammed_door -- doors --rooms 30 --rounds 5`

use bevy::prelude::*;
use glyphcade::{
    doors::{DOORS, Door, DoorStep, Floor, Round},
    prelude::*,
};

fn main() -> std::process::ExitCode {
    glyphcade::run(|app| {
        app.add_plugins(JammedDoorPlugin);
    })
}

#[derive(Component)]
struct Jams;

/// Marks the door, and keeps rounds from visiting it while it is open.
pub struct JammedDoorPlugin;

impl Plugin for JammedDoorPlugin {
    fn build(&self, app: &mut App) {
        app.add_help(DOORS, "# The jammed door\n\nOnce open, Door6 on the first floor stays open.")
            .add_systems(DoorStep::Build, choose_door.after(Core))
            .add_systems(DoorStep::Visit, pass_jammed_doors.after(Core));
    }
}

fn choose_door(doors: Query<(Entity, &Door)>, mut commands: Commands) {
    for (entity, door) in &doors {
        if door.floor == Floor::First && door.number == 6 {
            commands.entity(entity).insert(Jams);
        }
    }
}

fn pass_jammed_doors(mut round: ResMut<Round>, jamming: Query<&Door, With<Jams>>) {
    round.doors.retain(|entity| !jamming.get(*entity).is_ok_and(|door| door.open));
}
