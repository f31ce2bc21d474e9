//! The keys and the rules of whatever is open.

use bevy::prelude::*;

use crate::{
    arcade::{
        registry::{Action, Registry, Switches},
        screen::Medium,
        session::{Mode, help_page},
    },
    frontend::window::{
        state::{keymap::Keymap, style::Style, view::View},
        widgets::{button::button, page::frame::page, rows::paragraphs},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(View::Help), spawn_help);
}

fn spawn_help(
    keymap: Keymap,
    mode: Res<Mode>,
    registry: Res<Registry>,
    switches: Res<Switches>,
    style: Res<Style>,
    mut commands: Commands,
) {
    let table_columns = if style.columns() < 80 { 1 } else { 2 };
    let keys = keymap.table(table_columns);
    let rules = help_page(&registry, &switches, &mode, Medium::Window);
    // A tall window is probably a phone with no keyboard, so there the rules come first.
    let lines = if style.is_tall {
        let blank_line = default();
        [rules, vec![blank_line], keys].concat()
    } else {
        [keys, rules].concat()
    };
    commands.spawn((
        page("Help"),
        DespawnOnExit(View::Help),
        children![paragraphs(lines), button("Close", Action::Cancel)],
    ));
}
