//! The keys that work the same on every screen.

use bevy::prelude::*;

use super::{HandleKey, KeyGoesTo, input::Pressed, news::News};
use crate::arcade::{
    player::{Setting, Settings},
    registry::Action,
    session::{Mode, enter, queue_line},
};

/// Whether the player wants the window to fill the screen.
#[derive(Resource, Default)]
pub(crate) struct FullScreen(pub bool);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<FullScreen>()
        .add_systems(HandleKey, adjust.in_set(KeyGoesTo::Anywhere))
        .add_systems(HandleKey, send_command.in_set(KeyGoesTo::Fallback));
}

fn adjust(
    mut pressed: ResMut<Pressed>,
    settings: Res<Settings>,
    mut full_screen: ResMut<FullScreen>,
    mut commands: Commands,
) {
    match pressed.action {
        Some(Action::Theme) => step(&mut commands, Setting::Theme, 1),
        Some(action @ (Action::Larger | Action::Smaller)) => {
            let steps = if action == Action::Larger { 1 } else { -1 };
            let is_at_end = Setting::TextSize.is_at_end(&settings, steps);
            step(&mut commands, Setting::TextSize, if is_at_end { 0 } else { steps });
        }
        Some(Action::FullScreen) => full_screen.0 = !full_screen.0,
        Some(Action::Quit) => {
            commands.queue(|world: &mut World| _ = enter(world, |_| Ok(Mode::Ended)));
        }
        _ => return,
    }
    pressed.take();
}

/// Changes a setting, and says what it is now.
pub(super) fn step(commands: &mut Commands, setting: Setting, steps: isize) {
    commands.queue(move |world: &mut World| {
        setting.step(world, steps);
        let settings = world.resource::<Settings>().clone();
        world.resource_mut::<News>().0 =
            format!("{}: {}", setting.label(), setting.value(&settings));
        if let Mode::Menu(menu) = &mut *world.resource_mut::<Mode>() {
            menu.show_settings(&settings);
        }
    });
}

/// What a key does when the open screen has no other use for it.
fn send_command(pressed: Res<Pressed>, mode: Res<Mode>, mut commands: Commands) {
    match (pressed.action, &*mode) {
        (Some(Action::Send(command)), _) => queue_line(&mut commands, command),
        (Some(Action::Cancel), Mode::Menu(menu)) if menu.is_top => {}
        (Some(Action::Cancel), Mode::Playing(play)) if !play.is_test => {
            let setup = play.setup.clone();
            commands.queue(move |world: &mut World| {
                let _ = enter(world, |world| Ok(Mode::map_or_menu(world, &setup)));
            });
        }
        (Some(Action::Cancel), _) => queue_line(&mut commands, "menu"),
        _ => {}
    }
}
