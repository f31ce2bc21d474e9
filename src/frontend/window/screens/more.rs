//! The More screen: the notes, legend and status that a small window hides, and a button for every
//! action.

use bevy::prelude::*;

use crate::{
    arcade::{
        registry::{Action, CURSOR_CELL, is_idle_here},
        screen::{Line, LineKind, Role, Screen, Span},
        session::{Mode, screen},
    },
    frontend::window::{
        input::overlay::pass_beneath,
        state::{keymap::Keymap, view::View},
        widgets::{
            page::frame::page,
            rows::{Row, Rows, Setting},
        },
    },
};

pub(super) fn plugin(app: &mut App) {
    let pass_on = |action: On<Action>, mut commands: Commands| pass_beneath(&mut commands, &action);
    app.add_systems(OnEnter(View::More), gather.pipe(spawn_more))
        .add_observer(pass_on.run_if(in_state(View::More)));
}

/// Returns the screen beneath, and rows for the commands that have no key binding.
fn gather(world: &mut World) -> (Screen, Vec<Row>) {
    let mut rows = Vec::new();
    if let Mode::Playing(play) = world.resource::<Mode>() {
        // A level that is in no file, such as one from a link, can be kept in My levels. A row is
        // left out if a plugin has taken its command's name.
        for (command, label) in [("keep", "keep in My levels"), ("edit", "keep and edit")] {
            if play.keeps_level_on(world, command) {
                rows.push(action_row("", label, Action::send(command)));
            }
        }
        // Only games that are saved have a binding for Share, so the others need this row.
        if !play.setup.game.is_saved {
            rows.push(action_row("", "copy a link", Action::Share));
        }
    }
    (screen(world), rows)
}

/// Spawns one list of the notes, legend, actions and status of the screen beneath, with a blank row
/// between sections. `keyless` holds the rows from [`gather`].
fn spawn_more(
    In((screen, keyless)): In<(Screen, Vec<Row>)>,
    keymap: Keymap,
    mode: Res<Mode>,
    mut commands: Commands,
) {
    let is_fact = |line: &&Line| line.width() > 0 && !matches!(line.kind, LineKind::Field(_));
    let rows_of = |lines: &[Line]| lines.iter().filter(is_fact).cloned().map(Row::from).collect();
    let sections: [Vec<Row>; 4] = match *mode {
        // In the editor the legend is the palette of brushes, so it comes first.
        Mode::Editing(_) => [
            rows_of(&screen.legend),
            actions(&keymap),
            rows_of(&screen.notes),
            rows_of(&screen.status),
        ],
        _ => [
            rows_of(&screen.notes),
            rows_of(&screen.legend),
            [keyless, actions(&keymap)].concat(),
            rows_of(&screen.status),
        ],
    };
    let sections: Vec<Vec<Row>> = sections.into_iter().filter(|rows| !rows.is_empty()).collect();
    let rows = sections.join(&Row::default());
    commands.spawn((
        page(screen.title),
        DespawnOnExit(View::More),
        children![Rows { rows, focus: Some(0), setting: Setting::List }],
    ));
}

/// A row for each bound action, except those that navigate this screen. An action whose binding has
/// no key is listed too, since this row is then the only way to reach it.
fn actions(keymap: &Keymap) -> Vec<Row> {
    // Leave out what does nothing on this platform, such as Quit in a web page.
    let mut bindings: Vec<_> =
        keymap.in_scope().filter(|binding| !is_idle_here(&binding.action)).collect();
    // The bindings that a game or a plugin added come first.
    bindings.sort_by_key(|binding| binding.owner.is_none());
    let mut rows = Vec::new();
    for binding in bindings {
        let action = match &binding.action {
            Action::Move(_) | Action::Leap(_) | Action::Choose | Action::Cancel | Action::More => {
                continue;
            }
            // A command that needs a cell asks the player for one when its row is chosen.
            Action::Send(line) if line.contains(CURSOR_CELL) => Action::Aim(line.clone()),
            action => action.clone(),
        };
        let key = binding.keys.first().map(ToString::to_string).unwrap_or_default();
        rows.push(action_row(&key, binding.label, action));
    }
    rows
}

/// A row that carries out `action`. The name of its key, which may be empty, has a column of its
/// own.
fn action_row(key: &str, label: &'static str, action: Action) -> Row {
    let line = Line::from(Span::new(format!("{key:<6} "), Role::Dim)).then(label);
    Row { line, action: Some(action), ..default() }
}
