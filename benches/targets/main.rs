//! The speed figures of `docs/performance.md`, from the real binary:
//! `cargo bench --bench targets`.
//!
//! Each ratio is the median of several pairs of runs, taken in turn so that both meet the same load.

mod mods;

use std::{
    io::{BufRead, BufReader, Write},
    path::Path,
    process::{Child, ChildStdout, Command, ExitCode, Stdio},
    time::Instant,
};

use serde_json::Value;

const ROUNDS: usize = 9;
const NO_TARGET: &str = "--target 1000000000";

fn main() -> ExitCode {
    if let Ok(name) = std::env::var(mods::VARIABLE) {
        return glyphcade::run(move |app| mods::add(app, &name));
    }
    with_mods();
    without_mods();
    ExitCode::SUCCESS
}

fn with_mods() {
    let microseconds_a_move = |name: &str, level: &str| {
        let flags =
            format!("sim --json {NO_TARGET} --bot random --threads 1 --games 10000 {level}");
        let mut this_program = Command::new(std::env::current_exe().unwrap());
        this_program.env(mods::VARIABLE, name).args(flags.split_whitespace());
        let report: Value = serde_json::from_slice(&this_program.output().unwrap().stdout).unwrap();
        1e6 * number(&report["seconds"]) / number(&report["moves"])
    };
    for (name, level) in
        [("empty", ""), ("multiplier", ""), ("ten-off", ""), ("sideways", "--level gale")]
    {
        ratio(&format!("microseconds a random move, with the mod `{name}` against none"), || {
            [microseconds_a_move(name, level), microseconds_a_move("none", "")]
        });
    }
}

fn without_mods() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let random = |flags: &str| sim(&format!("--bot random {flags}"));
    let per_second = |report: Value, unit| number(&report[unit]) / number(&report["seconds"]);
    let one_thread = "--threads 1 --games 10000";

    match baseline(folder.path()) {
        Some(baseline) => ratio("random moves a second, against the C baseline", || {
            [per_second(random(one_thread), "moves"), baseline()]
        }),
        None => println!("no C compiler, so no baseline"),
    }
    ratio("microseconds a wave, every mechanic against none", || {
        ["--level tests/cases/every-mechanic.toml --threads 1 --games 5000", one_thread]
            .map(|flags| 1e6 / per_second(random(flags), "waves"))
    });
    ratio("moves a second, two threads against one", || {
        ["--threads 2 --games 20000", one_thread].map(|flags| per_second(random(flags), "moves"))
    });
    ratio("microseconds a wave, 26x26 against 9x9", || {
        ["--threads 1 --games 200 --size 26x26", one_thread]
            .map(|flags| 1e6 / per_second(random(flags), "waves"))
    });
    ratio("seconds for 1,000 greedy games against 30,000 random ones", || {
        [sim("--bot greedy --threads 1 --games 1000"), random("--threads 1 --games 30000")]
            .map(|report| number(&report["seconds"]))
    });
    ratio("ms for Doors, 1,000,000 classrooms against 100,000", || {
        [1_000_000, 100_000].map(|rooms| {
            let mut doors = glyphcade(&format!(
                "doors --console --rooms {rooms} --rounds 1_000_000_000_000_000_000"
            ));
            milliseconds(|| assert!(doors.output().unwrap().status.success()))
        })
    });
    ratio("ms to solve the last puzzle, of six moves, against the first, of two", || {
        ["last-word", "handshake"].map(|name| {
            let mut solve = glyphcade(&format!("solve --level puzzles/{name}"));
            milliseconds(|| assert!(solve.output().unwrap().status.success()))
        })
    });
    workshop(folder.path());
    for size in ["9x9", "14x14", "26x26"] {
        slowest_hint(size, folder.path());
    }
    for size in ["9x9", "26x26"] {
        late_in_a_long_game(size, &folder.path().join(size));
    }
}

fn glyphcade(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_glyphcade"));
    command.args(arguments.split(' '));
    command
}

fn sim(flags: &str) -> Value {
    serde_json::from_slice(
        &glyphcade(&format!("sim --json {NO_TARGET} {flags}")).output().unwrap().stdout,
    )
    .unwrap()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

/// Builds the same rules on plain C arrays, to be run for their moves a second.
fn baseline(folder: &Path) -> Option<impl Fn() -> f64> {
    let (source, program) =
        (concat!(env!("CARGO_MANIFEST_DIR"), "/benches/baseline.c"), folder.join("baseline"));
    let built =
        Command::new("cc").args(["-O2", source, "-o"]).arg(&program).status().ok()?.success();
    built.then_some(move || {
        let printed = Command::new(&program).arg("10000").output().unwrap().stdout;
        String::from_utf8(printed).unwrap().trim().parse().unwrap()
    })
}

fn milliseconds(work: impl FnOnce()) -> f64 {
    let started = Instant::now();
    work();
    started.elapsed().as_secs_f64() * 1e3
}

/// The least, the median and the most.
fn spread(values: impl IntoIterator<Item = f64>) -> [f64; 3] {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    [values[0], values[values.len() / 2], values[values.len() - 1]]
}

fn ratio(name: &str, pair: impl Fn() -> [f64; 2]) {
    let pairs: Vec<_> = (0..ROUNDS).map(|_| pair()).collect();
    let [low, median, high] = spread(pairs.iter().map(|[a, b]| a / b));
    let [a, b] = [0, 1].map(|side| spread(pairs.iter().map(|pair| pair[side]))[1]);
    println!("{name}: {median:.2} ({low:.2} to {high:.2}; {a:.1} against {b:.1})");
}

/// A game of Candy, or the editor, that is played through `--json` and saved, as a player's is.
struct Game {
    child: Child,
    out: BufReader<ChildStdout>,
    state: Value,
}

impl Game {
    fn start(flags: &str, data: &Path) -> Self {
        let mut command = glyphcade(&format!("{flags} --json --data-dir"));
        let mut child =
            command.arg(data).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut game =
            Self { out: BufReader::new(child.stdout.take().unwrap()), child, state: Value::Null };
        game.read();
        game
    }

    fn endless(size: &str, data: &Path) -> Self {
        Self::start(&format!("candy --seed 1 --moves 10000 {NO_TARGET} --size {size}"), data)
    }

    fn read(&mut self) {
        self.state =
            serde_json::from_str(&(&mut self.out).lines().next().unwrap().unwrap()).unwrap();
        assert_eq!(self.state["ok"], true);
    }

    /// Returns how many milliseconds the answer took.
    fn send(&mut self, line: &str) -> f64 {
        milliseconds(|| {
            self.child.stdin.as_mut().unwrap().write_all(format!("{line}\n").as_bytes()).unwrap();
            self.read();
        })
    }

    fn play(&mut self) -> f64 {
        let swaps = self.state["legal"].as_array().unwrap();
        let swap = swaps[swaps.len() / 2].clone();
        self.send(swap.as_str().unwrap())
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        self.child.wait().unwrap();
    }
}

fn slowest_hint(size: &str, data: &Path) {
    let mut game = Game::endless(size, data);
    let [_, median, most] = spread((0..60).map(|_| {
        let took = game.send("hint");
        game.play();
        took
    }));
    println!("ms for a hint on {size}: median {median:.1}, slowest of 60 {most:.1}");
}

fn late_in_a_long_game(size: &str, data: &Path) {
    let mut game = Game::endless(size, data);
    let moves: Vec<f64> = (0..5000).map(|_| game.play()).collect();
    drop(game);
    let resume =
        spread((0..ROUNDS).map(|_| milliseconds(|| drop(Game::start("candy --continue", data)))));
    let mut game = Game::start("candy --continue", data);
    let undo = spread((0..32).map(|_| game.send("undo")));
    let [early, late] = [&moves[..100], &moves[4900..]].map(|moves| spread(moves.iter().copied()));
    let shown = |[_, median, most]: [f64; 3]| format!("{median:.1} (slowest {most:.1})");
    let [early, late, undo, resume] = [early, late, undo, resume].map(shown);
    println!(
        "ms at move 5,000 on {size}: a move {late}, against {early} at first; undo {undo}; --continue {resume}"
    );
}

fn workshop(data: &Path) {
    for flags in ["--size 9x9", "--puzzle 4"] {
        let [_, median, most] = spread((0..ROUNDS).map(|seed| {
            let mut generate = glyphcade(&format!("generate {flags} --seed {seed}"));
            milliseconds(|| assert!(generate.output().unwrap().status.success()))
        }));
        println!("ms to generate {flags}: median {median:.0}, slowest of {ROUNDS} {most:.0}");
    }
    // The window shows a rate from the first game on, and `rate` waits for all 1,000.
    let mut editor = Game::start("edit the-crown", data);
    let rounds: Vec<[f64; 2]> = (0..ROUNDS)
        .map(|moves| [editor.send(&format!("set moves {}", 20 + moves)), editor.send("rate")])
        .collect();
    let [edit, rate] = [0, 1].map(|step| spread(rounds.iter().map(|round| round[step]))[1]);
    println!("ms in the editor on the-crown: an edit {edit:.1}, its whole rating {rate:.0}");
}
