//! What the tests share: games in memory, the real binary, and boards to draw on.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    path::{Path, PathBuf},
    process::{Child, ChildStdout, Command, Stdio},
};

use bevy::prelude::{App, Plugin};
use glyphcade::{SavedFilesPlugin, prelude::*};
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;
use tempfile::TempDir;

/// A Candy game that goes on for as long as a test plays it.
pub const ENDLESS: &str = "candy --seed 7 --target 1000000000 --moves 10000";

/// A board with no run, no legal swap and no red, to put candies on.
const CALM: [&str; 2] = ["G Y B O G Y B O G", "B O G Y B O G Y B"];

pub fn testbed() -> Testbed {
    Testbed::new(|_| {}).unwrap()
}

/// A testbed that keeps its files in the folder `data`, as the window does.
pub fn testbed_in(home: &Home) -> Testbed {
    let folder = home.path("data");
    let mut game =
        Testbed::new(move |app| _ = app.add_plugins(SavedFilesPlugin::in_folder(&folder))).unwrap();
    game.send("menu").unwrap();
    game
}

/// The window's text once it is at rest.
pub fn shown(game: &mut Testbed) -> String {
    game.frames().pop().unwrap()
}

/// The same on one line, wherever the window has wrapped it.
pub fn shown_words(game: &mut Testbed) -> String {
    shown(game).split_whitespace().collect::<Vec<_>>().join(" ")
}

pub fn started(command_line: &str) -> Testbed {
    let mut game = testbed();
    game.start(command_line).unwrap();
    game
}

pub fn level(text: &str) -> Testbed {
    let mut game = testbed();
    game.start_level(text).unwrap();
    game
}

/// A `key` that draws a 9x9 grid: the `rows` in turn, with these cells changed, as in `"a1=R b1=@"`.
fn grid(key: &str, rows: &[&str], changes: &str) -> String {
    let mut rows: Vec<Vec<&str>> =
        rows.iter().cycle().take(9).map(|row| row.split(' ').collect()).collect();
    for (cell, token) in changes.split_whitespace().map(|change| change.split_once('=').unwrap()) {
        let cell: Cell = cell.parse().unwrap();
        rows[cell.row()][cell.column()] = token;
    }
    let rows: Vec<String> = rows.iter().map(|row| row.join(" ")).collect();
    format!("{key} = \"\"\"\n{}\n\"\"\"\n", rows.join("\n"))
}

pub fn calm_board(changes: &str) -> String {
    grid("board", &CALM, changes)
}

/// A board of holes, but for these rows at its top left.
pub fn island(rows: &[&str]) -> String {
    let row = |at: usize| {
        rows.get(at)
            .unwrap_or(&"")
            .split_whitespace()
            .chain(["."; 9])
            .take(9)
            .collect::<Vec<_>>()
            .join(" ")
    };
    format!("board = {:?}\n", (0..9).map(row).collect::<Vec<_>>().join("\n"))
}

pub fn jelly(changes: &str) -> String {
    grid("jelly", &["0 0 0 0 0 0 0 0 0"], changes)
}

/// A level on which `d1 c1` crushes three reds for 90 points, and `i9 h9` is then still legal.
pub fn three_reds(keys: &str) -> String {
    format!("drops = \"G Y B\"\n{}{keys}", calm_board("a1=R b1=R d1=R f9=R g9=R i9=R"))
}

pub fn strings(array: &Value) -> Vec<String> {
    array.as_array().unwrap().iter().map(|item| item.as_str().unwrap().to_owned()).collect()
}

/// The board's tokens, by row.
pub fn tokens(state: &Value) -> Vec<Vec<String>> {
    strings(&state["board"]).iter().map(|row| row.split(' ').map(str::to_owned).collect()).collect()
}

pub fn token_at(game: &mut Testbed, cell: &str) -> String {
    let cell: Cell = cell.parse().unwrap();
    tokens(&game.json())[cell.row()][cell.column()].clone()
}

/// One of the legal swaps, chosen by `pick`; `None` once the game is over.
pub fn a_legal_swap(state: &Value, pick: usize) -> Option<String> {
    let legal = strings(&state["legal"]);
    legal.get(pick % legal.len().max(1)).cloned()
}

/// Plays up to `moves` legal swaps, and returns them.
pub fn play(game: &mut Testbed, moves: usize) -> Vec<String> {
    let play_one = |at: usize| {
        a_legal_swap(&game.json(), at * 7).inspect(|swap| drop(game.send(swap).unwrap()))
    };
    (0..moves).map_while(play_one).collect()
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

#[track_caller]
pub fn assert_has(text: impl ToString, parts: &[&str]) {
    let text = text.to_string();
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
}

pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A player's machine: a home of its own to run the real binary in, with no display.
pub struct Home(TempDir);

pub struct Ran {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Ran {
    pub fn objects(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    pub fn last(&self) -> Value {
        self.objects().pop().unwrap_or_else(|| panic!("no output; the error was: {}", self.err))
    }

    #[track_caller]
    pub fn assert_refused(&self, causes: &[&str]) {
        assert_eq!((self.code, self.out.as_str()), (Some(2), ""), "{}", self.err);
        assert_has(&self.err, causes);
    }
}

impl Home {
    /// Its name has spaces and accents, as real ones do.
    pub fn new() -> Self {
        Self(tempfile::Builder::new().prefix("Zoë's café games ").tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The names in a folder, with the folder's.
    pub fn files(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).into_iter().flatten();
        entries.map(|entry| format!("{folder}/{}", entry.unwrap().file_name().display())).collect()
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_glyphcade"));
        command
            .args(arguments.split_whitespace())
            .current_dir(self.path(""))
            .env("HOME", self.path(""));
        for name in [
            "DISPLAY",
            "WAYLAND_DISPLAY",
            "WAYLAND_SOCKET",
            "XDG_DATA_HOME",
            "XDG_CONFIG_HOME",
            "RUST_LOG",
        ] {
            command.env_remove(name);
        }
        command
    }

    pub fn run(&self, arguments: &str, input: impl Into<Vec<u8>>) -> Ran {
        finish(self.command(arguments), input)
    }

    /// Starts `--json` on the folder `data`, to be played a line at a time. What it warns of goes
    /// to the file `stderr`.
    pub fn script(&self, arguments: &str) -> Script {
        let mut command = self.command(&format!("{arguments} --json --data-dir data"));
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(fs::File::create(self.path("stderr")).unwrap())
            .spawn()
            .unwrap();
        let mut script =
            Script { out: BufReader::new(child.stdout.take().unwrap()), child, state: Value::Null };
        script.read();
        script
    }
}

pub fn finish(command: Command, input: impl Into<Vec<u8>>) -> Ran {
    let output = assert_cmd::Command::from_std(command).write_stdin(input).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(!err.contains("panicked"), "{err}");
    Ran { code: output.status.code(), out, err }
}

/// A running copy of the binary. Dropping it kills it, with SIGKILL.
pub struct Script {
    child: Child,
    out: BufReader<ChildStdout>,
    pub state: Value,
}

impl Script {
    pub fn write(&mut self, line: &str) {
        self.child.stdin.as_mut().unwrap().write_all(format!("{line}\n").as_bytes()).unwrap();
    }

    pub fn read(&mut self) {
        let mut line = String::new();
        self.out.read_line(&mut line).unwrap();
        self.state = serde_json::from_str(&line).unwrap();
    }

    pub fn send(&mut self, line: &str) -> &Value {
        self.write(line);
        self.read();
        &self.state
    }

    pub fn quit(mut self) {
        self.write("quit");
        assert!(self.child.wait().unwrap().success());
    }

    pub fn play(&mut self, pick: usize) {
        self.write(&a_legal_swap(&self.state, pick).unwrap());
        self.read();
    }
}

impl Drop for Script {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

/// A plugin with a name of its own, that does whatever a test needs.
pub struct Named(pub &'static str, pub fn(&mut App, &Named));

impl Plugin for Named {
    fn build(&self, app: &mut App) {
        (self.1)(app, self);
    }

    fn name(&self) -> &str {
        self.0
    }
}

pub fn with(build: fn(&mut App, &Named)) -> Result<Testbed, Refusal> {
    Testbed::new(move |app| {
        app.add_plugins(Named("mods::Toffee", build));
    })
}

pub const EVERY_MECHANIC: &str = include_str!("../cases/every-mechanic.toml");
