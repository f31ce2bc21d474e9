//! The whole program with no window and no files, for tests.

mod consistency;
#[cfg(feature = "window")]
mod window;

use bevy::prelude::*;
use serde_json::Value;

use super::GlyphcadePlugins;
use crate::{
    arcade::{
        clock::Clock,
        player::{Save, Settings},
        refusal::Refusal,
        registry::{Document, Registry, Reply, Setup},
        screen::Medium,
        session::{self, Mode, Play, Replay, execute},
    },
    frontend::console::plain_text,
    games::candy::CANDY,
};

/// Plays the real games, with your plugins, in memory: draw a board in text, send a command, read
/// the state.
///
/// ```
/// use glyphcade::prelude::*;
///
/// let mut game = Testbed::new(|_app| {})?;
/// game.start_level(r#"
///     drops = "G B Y"
///     board = """
///     R R B R G Y B O G
///     G Y O B O G Y B O
///     B O G Y B O G Y B
///     G Y B O G Y B O G
///     B O G Y B O G Y B
///     G Y B O G Y B O G
///     B O G Y B O G Y B
///     G Y B O G Y B O G
///     B O G Y B O G Y B
///     """
/// "#)?;
/// game.send("d1 c1")?;
/// assert_eq!(game.json()["score"], 90);
/// assert_eq!(game.json()["board"][0], "G B Y B G Y B O G");
/// # Ok::<(), Refusal>(())
/// ```
pub struct Testbed {
    world: World,
    last_reply: Result<Reply, Refusal>,
}

impl Testbed {
    /// Builds the program as [`run`](crate::run) does, and opens its menu. Refuses if a plugin has
    /// made a mistake.
    pub fn new(add_plugins: impl Fn(&mut App) + Send + Sync + 'static) -> Result<Self, Refusal> {
        Self::of(&GlyphcadePlugins::with_rules(add_plugins))
    }

    /// Builds a testbed from these plugins, and opens its menu.
    fn of(plugins: &GlyphcadePlugins) -> Result<Self, Refusal> {
        let world = plugins.headless()?;
        let mut testbed = Self { world, last_reply: Ok(Reply::default()) };
        // An empty command line opens the menu.
        testbed.start("")?;
        Ok(testbed)
    }

    /// Starts what a command line would, such as `"candy --seed 7 --target 500 --moves 5"`.
    /// `--speak` and `--json` have their effect on what is asked and said.
    pub fn start(&mut self, command_line: &str) -> Result<(), Refusal> {
        let (launch, medium) = super::launch(&self.world, command_line)?;
        self.world.insert_resource(medium);
        self.enter(|world| launch.open(world))
    }

    /// Starts Candy on a level given as text. Unless the level has a seed, the seed is 0.
    pub fn start_level(&mut self, level: &str) -> Result<(), Refusal> {
        let mut setup = Setup::new(self.world.resource::<Registry>().find(CANDY.name())?);
        setup.document = Some(Document { text: level.into(), ..default() });
        setup.seed = (setup.game.fixed_seed)(&setup).or(Some(0));
        self.enter(|world| Mode::start(world, setup))
    }

    /// Sends a typed line, and returns the words of its reply.
    pub fn send(&mut self, line: &str) -> Result<String, Refusal> {
        self.leave_window();
        self.last_reply = execute(&mut self.world, line);
        session::catch_up(&mut self.world);
        self.last_reply.as_ref().map(Reply::words).map_err(Clone::clone)
    }

    /// The object that `--json` would have printed last.
    pub fn json(&mut self) -> Value {
        let text = session::report(&mut self.world, self.last_reply.clone()).to_string();
        serde_json::from_str(&text).expect("each field was written as JSON")
    }

    /// The screen as `board` prints it in the console.
    pub fn screen(&mut self) -> String {
        plain_text::screen(&mut self.world).join("\n")
    }

    /// The text of the game's save, or an empty string if no game is being played.
    pub fn save(&mut self) -> String {
        Mode::scope(&mut self.world, |mode, world| match mode {
            Mode::Playing(play) => play.save(world).to_text(),
            _ => String::new(),
        })
    }

    /// Continues a game from the text of its save.
    pub fn load(&mut self, save: &str) -> Result<(), Refusal> {
        self.enter(|world| Play::resume(world, &Save::parse(save)?))
    }

    /// Opens the text of a save as a replay, at its start, to step through with `next` and `back`.
    pub fn replay(&mut self, save: &str) -> Result<(), Refusal> {
        self.enter(|world| Replay::open(world, &Save::parse(save)?))
    }

    /// Applies the text of a settings file, and returns what is wrong with it.
    pub fn settings(&mut self, text: &str) -> Vec<String> {
        let themes = self.world.resource::<Settings>().themes.clone();
        let (settings, faults) =
            Settings::parse(text, &self.world.resource::<Registry>().bindings, themes);
        self.world.insert_resource(settings);
        faults.into_iter().map(|(line, cause)| format!("line {line}: {cause}")).collect()
    }

    /// Stops the program's clock at a time such as `"2027-01-05T23:59:00Z"`. The daily level and
    /// the dates of results go by it.
    ///
    /// # Panics
    /// If that is not a time.
    pub fn set_clock(&mut self, time: &str) {
        let time = time.parse().unwrap_or_else(|error| panic!("{error}"));
        self.world.insert_resource(Clock::StoppedAt(time));
    }

    /// The world, to read your own components and resources.
    pub fn world(&mut self) -> &mut World {
        &mut self.world
    }

    /// Switches to the game, replay or menu that `open` returns.
    fn enter(
        &mut self,
        open: impl FnOnce(&mut World) -> Result<Mode, Refusal>,
    ) -> Result<(), Refusal> {
        self.leave_window();
        self.last_reply = Ok(Reply::default());
        let entered = session::enter(&mut self.world, open);
        session::catch_up(&mut self.world);
        entered
    }

    /// Switches from the window to the console, since typed lines are answered as in the console.
    fn leave_window(&mut self) {
        if *self.world.resource::<Medium>() == Medium::Window {
            self.world.insert_resource(Medium::Console);
        }
    }
}
