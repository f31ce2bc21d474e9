//! The whole program with no window and no files, for tests.

use bevy::prelude::*;
use serde_json::Value;

use crate::{
    arcade::{
        player::{Save, Settings},
        registry::{Change, Registry},
        session::{self, Mode, Play, Replay, execute},
    },
    cli::{self, Launch, Task},
    frontend::{
        desk::{Desk, KeyPress},
        layout::{Row, Viewport},
        plain_text,
    },
    prelude::*,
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
    /// The window's state, from the first key on.
    desk: Option<Desk>,
    last_reply: Result<Reply, Refusal>,
}

impl Testbed {
    /// Builds the program as [`run`](crate::run) does, and opens its menu. Refuses if a plugin has
    /// made a mistake.
    pub fn new(add_plugins: impl Fn(&mut App) + Send + Sync + 'static) -> Result<Self, Refusal> {
        let mut world = crate::factory(add_plugins).world();
        world.resource::<Registry>().verdict()?;
        Launch::Menu.enter(&mut world)?;
        let mut testbed = Self { world, desk: None, last_reply: Ok(Reply::default()) };
        testbed.settings("");
        Ok(testbed)
    }

    /// Starts what a command line would, such as `"candy --seed 7 --target 500 --moves 5"`.
    /// `--speak` and `--json` have their effect on what is asked and said.
    pub fn start(&mut self, command_line: &str) -> Result<(), Refusal> {
        let words =
            ["glyphcade"].into_iter().chain(command_line.split_whitespace()).map(Into::into);
        let request = cli::parse(&self.world, words).map_err(|error| {
            error.downcast().map_or_else(
                |usage| Refusal::new("bad_option", usage.to_string()),
                |refusal| *refusal,
            )
        })?;
        let Task::Play(launch) = request.task else {
            return Err(Refusal::new("bad_option", "a testbed starts games, not reports."));
        };
        self.forget(if request.medium == Medium::Window {
            Medium::Console
        } else {
            request.medium
        });
        launch.enter(&mut self.world)
    }

    /// Starts Candy on a level given as text. Unless the level has a seed, the seed is 0.
    pub fn start_level(&mut self, level: &str) -> Result<(), Refusal> {
        let mut setup = Setup::new(self.world.resource::<Registry>().find(CANDY.name())?);
        setup.document = Some(crate::Document { text: level.to_owned(), ..default() });
        setup.seed = (setup.game.fixed_seed)(&setup).or(Some(0));
        self.enter(|world| Mode::start(world, setup))
    }

    /// Sends a typed line, and returns the words of its reply.
    pub fn send(&mut self, line: &str) -> Result<String, Refusal> {
        if self.desk.is_some() {
            self.forget(Medium::Console);
        }
        self.last_reply = execute(&mut self.world, line);
        self.last_reply.as_ref().map(Reply::words).map_err(Clone::clone)
    }

    /// The object that `--json` would have printed last.
    pub fn json(&mut self) -> Value {
        let text = session::report(&mut self.world, self.last_reply.clone()).to_string();
        serde_json::from_str(&text).expect("each field was written as JSON")
    }

    /// The screen as `board` prints it in the console.
    pub fn screen(&mut self) -> String {
        plain_text::screen(&mut self.world, Change::Requested).join("\n")
    }

    /// The text of the game's save, or nothing if no game is being played.
    pub fn save(&mut self) -> String {
        Mode::scope(&mut self.world, |mode, world| match mode {
            Mode::Playing(play) => play.save(world).to_text(),
            _ => String::new(),
        })
    }

    /// Continues the game in such a text.
    pub fn load(&mut self, save: &str) -> Result<(), Refusal> {
        self.enter(|world| Play::resume(world, &Save::parse(save)?))
    }

    /// Opens such a text as a replay, at its start, to step through with `next` and `back`.
    pub fn replay(&mut self, save: &str) -> Result<(), Refusal> {
        self.enter(|world| Replay::open(world, &Save::parse(save)?))
    }

    /// Applies the text of a settings file, and returns what is wrong with it.
    pub fn settings(&mut self, text: &str) -> Vec<String> {
        let (settings, faults) = Settings::parse(text, &self.world.resource::<Registry>().bindings);
        self.world.insert_resource(settings);
        faults.into_iter().map(|(line, cause)| format!("line {line}: {cause}")).collect()
    }

    /// The world, to read your own components and resources.
    pub fn world(&mut self) -> &mut World {
        &mut self.world
    }

    /// Presses keys as in the window, all within one frame: `"Down Shift+Right Space h"`. A name
    /// that ends in `*` is a repeat from holding that key.
    ///
    /// # Panics
    /// If a name is not a key's.
    pub fn press(&mut self, keys: &str) {
        let desk = self.desk.get_or_insert_with(|| Desk::new(&mut self.world));
        for name in keys.split_whitespace() {
            let (repeat, name) = name
                .strip_suffix('*')
                .filter(|name| !name.is_empty())
                .map_or((false, name), |name| (true, name));
            let (shift, name) =
                name.strip_prefix("Shift+").map_or((false, name), |name| (true, name));
            let text = if name == "Space" {
                " "
            } else {
                Some(name).filter(|name| name.chars().count() == 1).unwrap_or_default()
            };
            let key = Some(name.parse().unwrap_or_else(|refusal| panic!("{refusal}")));
            desk.press(&mut self.world, &KeyPress { key, text: text.to_owned(), shift, repeat });
        }
    }

    /// Lets the window catch up, and returns its text for each frame: those of a move being played
    /// back, and then the screen that stays. Rows come in the order in which they are drawn.
    pub fn frames(&mut self) -> Vec<String> {
        let viewport = Viewport { width: 1180.0, height: 760.0, scale: 1.0 };
        let desk = self.desk.get_or_insert_with(|| Desk::new(&mut self.world));
        let theme = self.world.resource::<Settings>().theme.unwrap_or_default();
        let mut frames = Vec::new();
        loop {
            let text = |row: &Row| {
                theme
                    .paint(&row.line)
                    .map(|(character, _)| character)
                    .collect::<String>()
                    .trim_end()
                    .to_owned()
            };
            frames.push(
                desk.rows(&self.world, viewport).iter().map(|row| text(row) + "\n").collect(),
            );
            if desk.hold().is_none() {
                return frames;
            }
            desk.next_frame();
        }
    }

    fn enter(
        &mut self,
        mode: impl FnOnce(&mut World) -> Result<Mode, Refusal>,
    ) -> Result<(), Refusal> {
        let medium = Some(*self.world.resource::<Medium>()).filter(|_| self.desk.is_none());
        self.forget(medium.unwrap_or_default());
        let mode = mode(&mut self.world)?;
        self.world.insert_resource(mode);
        Ok(())
    }

    fn forget(&mut self, medium: Medium) {
        (self.desk, self.last_reply) = (None, Ok(Reply::default()));
        self.world.insert_resource(medium);
    }
}
