//! The game as plugins for anyone's `App`.

use std::time::Duration;

use bevy::{
    app::PluginGroupBuilder, ecs::schedule::SingleThreadedExecutor, prelude::*,
    state::state::StateTransition,
};

use crate::{
    arcade::{
        ArcadePlugin,
        factory::{Factory, into_world},
        refusal::Refusal,
        registry::{Action, Registry, Source, registry},
        session::{self, DelayedLines, SessionPlugin},
        text::warn,
    },
    frontend::TextWindowPlugin,
    games::{
        candy::{self, CandyPlugin},
        doors::DoorsPlugin,
        prizes::PrizesPlugin,
    },
    storage::{FileReaderPlugin, SavedFilesPlugin},
};

/// All of Glyphcade, for your own `App`. Add it after `DefaultPlugins` or `MinimalPlugins`.
///
/// It opens the menu, and decides nothing about your app's executors, sleeping or panics. To do
/// without one of its parts, disable [`TextWindowPlugin`] or [`SavedFilesPlugin`].
///
/// ```
/// use bevy::prelude::*;
/// use glyphcade::{SavedFilesPlugin, prelude::*};
///
/// let mut app = App::new();
/// app.add_plugins(MinimalPlugins)
///     .add_plugins(GlyphcadePlugins::default().build().disable::<SavedFilesPlugin>())
///     .add_systems(Startup, |mut commands: Commands| commands.play("candy --level puddle"))
///     .add_observer(|ended: On<GameEnded>| println!("{} points", ended.score));
/// app.update();
/// assert_eq!(app.world().resource::<Screen>().title, "Candy: Puddle");
/// ```
#[derive(Clone)]
pub struct GlyphcadePlugins {
    pub(super) factory: Factory,
}

impl GlyphcadePlugins {
    /// The games, with the rules that `add_plugins` adds.
    ///
    /// Rules go in here because bots and the simulator build worlds of their own from them. The
    /// closure is called once for each world, so it should do no I/O and need no renderer.
    pub fn with_rules(add_plugins: impl Fn(&mut App) + Send + Sync + 'static) -> Self {
        Self { factory: Factory::new(move |app| add_rules(app, &add_plugins)) }
    }

    /// Builds a world to play in, with no window and no files, for the console or a test to drive.
    /// Refuses if a plugin has made a mistake.
    pub(super) fn headless(&self) -> Result<World, Refusal> {
        let mut app = App::new();
        app.add_plugins(self.clone().build().disable::<SavedFilesPlugin>());
        // This schedule runs after every command, and waking threads for it would take longer than
        // a move.
        app.edit_schedule(StateTransition, |states| {
            states.set_executor(SingleThreadedExecutor::new());
        });
        let world = into_world(app);
        world.resource::<Registry>().verdict()?;
        Ok(world)
    }
}

impl Default for GlyphcadePlugins {
    fn default() -> Self {
        Self::with_rules(|_| {})
    }
}

impl PluginGroup for GlyphcadePlugins {
    fn build(self) -> PluginGroupBuilder {
        PluginGroupBuilder::start::<Self>()
            .add(self.factory)
            .add(SessionPlugin)
            .add(stop_at_mistakes)
            .add(SavedFilesPlugin::default())
            .add(TextWindowPlugin)
    }
}

/// Builds the rules of one world: the played one, or a trial world.
fn add_rules(app: &mut App, add_outside_plugins: &impl Fn(&mut App)) {
    app.add_plugins((ArcadePlugin, FileReaderPlugin));
    app.add_plugins((CandyPlugin, PrizesPlugin, DoorsPlugin));
    // This is what the rules are later compared with, to find out what mods have changed.
    session::note_shipped_rules(app.world_mut());

    // The registry marks each plugin with the source that was last set. It needs to know, since an
    // outside plugin may replace a built-in one by claiming the same name.
    registry(app).owners.set_source(Source::Outside);
    add_outside_plugins(app);

    // Add Candy's remaining mechanics, and drop what belongs to any built-in that was replaced.
    registry(app).owners.set_source(Source::BuiltIn);
    candy::complete_rules(app);
    registry(app).close_rules();
    // Any plugin that is added after this comes from the app that embeds Glyphcade.
    registry(app).owners.set_source(Source::Outside);
}

/// A plugin that ends the app at start-up if any plugin has made a mistake, such as claiming a name
/// that is taken. It prints the mistakes first.
fn stop_at_mistakes(app: &mut App) {
    app.add_systems(PreStartup, |registry: Res<Registry>, mut exit: MessageWriter<AppExit>| {
        if let Err(mistake) = registry.verdict() {
            warn(mistake);
            exit.write(AppExit::error());
        }
    });
}

/// Lets a system or an observer do what a player can. [`Answered`](crate::Answered) tells the
/// outcome, and the window shows it.
pub trait GlyphcadeCommands {
    /// Opens what a command line would, such as `"candy --level puddle"` or `"--continue"`. It is
    /// split at spaces. Flags for the whole program, such as `--json`, have no effect.
    fn play(&mut self, command_line: &str);

    /// Sends a typed line, such as `"e4 e5"`, `"undo"` or `"menu"`.
    fn send_line(&mut self, line: &str);

    /// Sends a typed line after a delay, and wakes the window for it. The line is dropped if
    /// another game or screen opens first. The console sends it when the next line is typed.
    fn send_line_after(&mut self, line: &str, delay: Duration);

    /// Does what a key or a click would do in the window. With no window it does nothing.
    fn act(&mut self, action: Action);
}

impl GlyphcadeCommands for Commands<'_, '_> {
    fn play(&mut self, command_line: &str) {
        let command_line = command_line.to_owned();
        self.queue(|world: &mut World| {
            session::when_idle(world, move |world| {
                let open = |world: &mut World| {
                    let (launch, _medium) = super::launch(world, &command_line)?;
                    launch.open(world)
                };
                // A wrong flag is the programmer's mistake, so it is printed even if there is a
                // window.
                session::enter(world, open).unwrap_or_else(warn);
            });
        });
    }

    fn send_line(&mut self, line: &str) {
        session::queue_line(self, line);
    }

    fn send_line_after(&mut self, line: &str, delay: Duration) {
        let line = line.to_owned();
        self.queue(move |world: &mut World| {
            session::when_idle(world, move |world| {
                world.get_resource_or_init::<DelayedLines>().add(line, delay);
            });
        });
    }

    fn act(&mut self, _action: Action) {
        #[cfg(feature = "window")]
        self.queue(|world: &mut World| {
            session::when_idle(world, |world| crate::frontend::window::act(world, _action));
        });
    }
}
