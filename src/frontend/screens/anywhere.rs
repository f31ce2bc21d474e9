//! The keys that work the same on every screen.

use bevy::prelude::*;

use super::{HandleKey, KeyGoesTo, input::Pressed, news::News};
use crate::arcade::{
    player::{Settings, Storage, TEXT_SIZES, Write},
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
    mut settings: ResMut<Settings>,
    mut full_screen: ResMut<FullScreen>,
    mut news: ResMut<News>,
    mut commands: Commands,
) {
    match pressed.action {
        Some(Action::Theme) => {
            let theme = settings.theme.unwrap_or_default().next();
            settings.theme = Some(theme);
            news.0 = format!("Theme: {}", theme.name());
            remember(&mut commands, "theme", format!("\"{}\"", theme.name()));
        }
        Some(action @ (Action::Larger | Action::Smaller)) => {
            let size = settings.text_size + if action == Action::Larger { 1 } else { -1 };
            settings.text_size = size.clamp(*TEXT_SIZES.start(), *TEXT_SIZES.end());
            news.0 = format!("Text size: {:+}", settings.text_size);
            remember(&mut commands, "text_size", settings.text_size.to_string());
        }
        Some(Action::FullScreen) => full_screen.0 = !full_screen.0,
        Some(Action::Quit) => {
            commands.queue(|world: &mut World| _ = enter(world, |_| Ok(Mode::Ended)));
        }
        _ => return,
    }
    pressed.take();
}

fn remember(commands: &mut Commands, setting: &'static str, value: String) {
    commands.queue(move |world: &mut World| {
        Storage::put(world, [Write::Setting(setting, value)]);
    });
}

/// What a key does when the open screen has no other use for it.
fn send_command(pressed: Res<Pressed>, mode: Res<Mode>, mut commands: Commands) {
    let is_top_menu = matches!(&*mode, Mode::Menu(menu) if menu.is_top);
    match pressed.action {
        Some(Action::Send(command)) => queue_line(&mut commands, command),
        Some(Action::Cancel) if !is_top_menu => queue_line(&mut commands, "menu"),
        _ => {}
    }
}
