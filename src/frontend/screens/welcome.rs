//! The first visit to the menu, where the player chooses a theme.

use bevy::prelude::*;

use super::{
    Compose, Composing, HandleKey, KeyGoesTo, anywhere,
    input::Pressed,
    keymap::{Keymap, key_list},
    menu,
};
use crate::{
    arcade::{
        grid::Side,
        player::{Setting, Settings, Storage},
        registry::Action,
        screen::Tiles,
        session::{Menu, Mode},
    },
    frontend::layout::{Canvas, Foot, Layout},
};

/// The board that themes are shown on, here and in the settings.
#[derive(Resource, Default)]
pub(super) struct Sample(pub Option<Tiles>);

/// The theme under the cursor.
#[derive(Resource, Default)]
struct Choice(usize);

/// Where nothing is kept, every visit would be the first.
pub(super) fn is_open(mode: Res<Mode>, settings: Res<Settings>, storage: Res<Storage>) -> bool {
    matches!(&*mode, Mode::Menu(menu) if menu.is_top)
        && settings.chosen_theme.is_none()
        && storage.keeps_games()
}

pub(super) fn plugin(app: &mut App) {
    let shows_settings =
        |mode: Res<Mode>| matches!(&*mode, Mode::Menu(menu) if menu.setting(0).is_some());
    let is_wanted =
        is_open.or_else(shows_settings).and_then(|sample: Res<Sample>| sample.0.is_none());
    app.init_resource::<Sample>()
        .init_resource::<Choice>()
        .add_systems(
            HandleKey,
            choose.run_if(is_open).before(menu::select).in_set(KeyGoesTo::Screen),
        )
        .add_systems(Compose, deal_sample.run_if(is_wanted).before(Composing::News))
        .add_systems(Compose, show.run_if(is_open).in_set(Composing::Screen));
}

fn deal_sample(world: &mut World) {
    let screen = Menu::sample(world);
    world.resource_mut::<Sample>().0 = screen.and_then(|screen| screen.board);
}

fn choose(
    mut pressed: ResMut<Pressed>,
    settings: Res<Settings>,
    mut choice: ResMut<Choice>,
    mut commands: Commands,
) {
    match pressed.action {
        Some(Action::Move(Side::Left | Side::Up)) => choice.0 = choice.0.saturating_sub(1),
        Some(Action::Move(_)) => choice.0 = (choice.0 + 1).min(settings.themes.len() - 1),
        // The theme is still the first, so the choice is also how many steps away it is.
        Some(Action::Choose) => anywhere::step(&mut commands, Setting::Theme, choice.0 as isize),
        Some(Action::Cancel) => anywhere::step(&mut commands, Setting::Theme, 0),
        Some(Action::Help | Action::Type) => return,
        _ => {}
    }
    pressed.take();
}

fn show(
    (settings, choice, sample): (Res<Settings>, Res<Choice>, Res<Sample>),
    (layout, keymap): (Res<Layout>, Keymap),
    mut foot: ResMut<Foot>,
    mut canvas: ResMut<Canvas>,
) {
    let keys = [
        (keymap.arrows(), "move"),
        keymap.hint(Action::Choose, "choose"),
        keymap.hint(Action::Quit, "quit"),
    ];
    foot.offer_keys(key_list(keys));
    *canvas = layout.welcome(&settings.themes, choice.0, sample.0.as_ref(), &foot);
}
