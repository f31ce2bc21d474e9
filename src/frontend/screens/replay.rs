//! Watching a stored game.

use bevy::prelude::*;

use super::{
    Compose, Composing, HandleKey, KeyGoesTo,
    autoplay::Autoplay,
    game,
    input::Pressed,
    keymap::{Keymap, key_list},
};
use crate::{
    arcade::{
        registry::Action,
        session::{ScreenState, queue_line},
    },
    frontend::layout::Foot,
};

pub(super) fn plugin(app: &mut App) {
    let is_open = in_state(ScreenState::Replay);
    let show = (list_keys, game::lay_out).chain();
    app.add_systems(HandleKey, step.run_if(is_open.clone()).in_set(KeyGoesTo::Screen))
        .add_systems(Compose, show.run_if(is_open).in_set(Composing::Screen));
}

fn step(pressed: Res<Pressed>, mut commands: Commands) {
    if pressed.action == Some(Action::Choose) {
        queue_line(&mut commands, "next");
    }
}

fn list_keys(keymap: Keymap, autoplay: Res<Autoplay>, mut foot: ResMut<Foot>) {
    foot.offer_keys(key_list([
        keymap.hint(Action::Autoplay, autoplay.label()),
        keymap.hint(Action::Send("back"), "back"),
        keymap.hint(Action::Send("next"), "forward"),
        keymap.hint(Action::Send("first"), "start"),
        keymap.hint(Action::Send("last"), "end"),
        keymap.hint(Action::Help, "help"),
        keymap.hint(Action::Cancel, "menu"),
    ]));
}
