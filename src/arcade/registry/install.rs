//! Putting a game's systems into an app.

use bevy::{ecs::schedule::SingleThreadedExecutor, prelude::*};

use super::{Game, GameInfo, GameSystems, MenuEntry, Registry, Summary};
use crate::arcade::screen::{Draw, Report};

/// Adds the game's systems to the app, and returns what the registry keeps of the game. An error
/// describes the plugin's mistake, as the rest of a sentence that starts with the plugin's name.
pub(super) fn install(mut game: Game, app: &mut App) -> Result<(GameInfo, GameSystems), String> {
    if game.info.entries.is_empty() {
        game.info.entries.push(MenuEntry::new(game.info.title, game.info.about));
    }
    if game.info.rules == game.info.id {
        with_own_rules(game, app)
    } else {
        with_borrowed_rules(game, app.world_mut())
    }
}

/// Installs a game that is not based on another: sets its schedules up and registers its systems.
/// Fails if the game lacks one of the three systems that it must have.
fn with_own_rules(game: Game, app: &mut App) -> Result<(GameInfo, GameSystems), String> {
    let id = game.info.id;
    let (Some(start), Some(command), Some(view)) = (game.start, game.command, game.view) else {
        return Err(format!("must give `{}` on_start, on_command and view systems.", id.name()));
    };
    // With several threads, systems that have no set order could run in another order each time.
    // They are also too small to gain from threads.
    let use_one_thread = |schedule: &mut Schedule| {
        schedule.set_executor(SingleThreadedExecutor::new());
    };
    app.edit_schedule(Draw(id), use_one_thread).edit_schedule(Report(id), use_one_thread);
    for &step in &game.info.steps {
        app.edit_schedule(step, use_one_thread);
    }
    app.add_systems(Draw(id), view);
    if let Some(report) = game.report {
        app.add_systems(Report(id), report);
    }
    let world = app.world_mut();
    let systems = GameSystems {
        before_start: None,
        start: world.register_boxed_system(start),
        command: world.register_boxed_system(command),
        summary: match game.summary {
            Some(summary) => world.register_boxed_system(summary),
            None => world.register_system(Summary::default),
        },
    };
    Ok((game.info, systems))
}

/// Installs a game that is based on another game, and so runs that game's systems.
fn with_borrowed_rules(game: Game, world: &mut World) -> Result<(GameInfo, GameSystems), String> {
    let mut info = game.info;
    let (name, base_name) = (info.id.name(), info.rules.name());
    if game.command.is_some() || game.view.is_some() || game.report.is_some() {
        return Err(format!(
            "bases `{name}` on `{base_name}`, so it can have no on_command, view or report of its own."
        ));
    }
    let registry = world.resource::<Registry>();
    let Some(base) = registry.find(base_name).ok().filter(|base| base.rules == base.id) else {
        return Err(format!(
            "bases `{name}` on `{base_name}`, which is no game with rules of its own here."
        ));
    };
    info.steps.clone_from(&base.steps);
    info.controls = info.controls.or(base.controls);
    info.paint = base.paint;
    let mut systems = registry.systems(base.id);
    systems.before_start = game.start.map(|start| world.register_boxed_system(start));
    if let Some(summary) = game.summary {
        systems.summary = world.register_boxed_system(summary);
    }
    Ok((info, systems))
}
