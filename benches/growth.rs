//! What ten times the data costs, from the real binary: `cargo bench --bench growth`.
//!
//! Each ratio is the median of several pairs of runs, taken in turn so that both meet the same load.

use std::{
    fs,
    path::Path,
    process::{Command, Stdio},
    time::Instant,
};

use jiff::{ToSpan, civil::date};
use tempfile::TempDir;

const ROUNDS: usize = 9;
/// The most that ten times the size should cost.
const AIM: f64 = 15.0;

fn main() {
    compare("`scores`, 10,000 tables against 1,000", "scores", 1000, |folder, tables| {
        write_scores(folder, tables, |table| format!("Level {table}"));
    });
    compare("the same, all of one title", "scores", 1000, |folder, tables| {
        write_scores(folder, tables, |_| "Level".to_owned());
    });
    compare(
        "a pack of 1,000 levels against 100, opened",
        "candy --level sweets --json",
        100,
        write_pack,
    );
    compare("the same, listed", "levels --pack sweets", 100, write_pack);
    compare(
        "`stats`, 10,000 results with their replays against 1,000",
        "stats",
        1000,
        write_results,
    );
    time_daily_puzzles();
}

/// Wins as the game stores them, each with its replay, and a lost game for every ten.
fn write_results(folder: &Path, results: usize) {
    let replay = include_str!("../tests/fixtures/v1/replays/candy.json");
    fs::create_dir(folder.join("replays")).unwrap();
    let mut scores = String::new();
    for game in 0..results + results / 10 {
        let started = format!("20261225-{game:06}");
        fs::write(folder.join(format!("replays/candy-{started}-{game:016x}.json")), replay)
            .unwrap();
        let level = ["puddle", "moat", "puzzles/thaw", "daily-2026-12-25"][game % 4];
        let score = serde_json::json!({
            "version": 1, "game": "candy", "table": format!("candy {level}"), "title": level,
            "score": game, "moves": 9, "stars": 2, "seed": "1", "date": "2026-12-25",
            "undo": false, "hint": false, "id": format!("{started}-0"),
        });
        if game < results {
            scores += &format!("{score}\n");
        }
    }
    fs::write(folder.join("scores.jsonl"), scores).unwrap();
}

fn time_daily_puzzles() {
    let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let mut times = Vec::new();
    for day in date(2027, 1, 1).series(1.day()).take(365) {
        times
            .push(milliseconds(&format!("candy --level daily-puzzle-{day} --json"), folder.path()));
    }
    times.sort_by(f64::total_cmp);
    let (median, slowest) = (times[times.len() / 2], times[times.len() - 1]);
    println!("each daily puzzle of 2027, opened: median {median:.0} ms, slowest {slowest:.0}");
}

fn write_pack(folder: &Path, levels: usize) {
    let pack = folder.join("levels/sweets");
    fs::create_dir_all(&pack).unwrap();
    for level in 1..=levels {
        let text = format!("name = \"Level {level}\"\ntarget = {}\n", 1000 + level);
        fs::write(pack.join(format!("{level}.toml")), text).unwrap();
    }
}

fn write_scores(folder: &Path, tables: usize, title: fn(usize) -> String) {
    let line = |table: usize| {
        let score = serde_json::json!({
            "version": 1, "game": "candy", "table": format!("candy {table:016x}"),
            "title": title(table), "score": 900, "moves": 9, "stars": 2, "seed": "1",
            "date": "2026-12-25", "undo": false, "hint": false, "id": table.to_string(),
        });
        format!("{score}\n")
    };
    fs::write(folder.join("scores.jsonl"), (0..tables).map(line).collect::<String>()).unwrap();
}

/// Runs the program on a data folder that `fill` has made for `size`, and on one for ten times that.
fn compare(what: &str, arguments: &str, size: usize, fill: impl Fn(&Path, usize)) {
    let folders = [size, 10 * size].map(|size| {
        let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        fill(folder.path(), size);
        folder
    });
    let pair = |_| folders.each_ref().map(|folder| milliseconds(arguments, folder.path()));
    let mut pairs: Vec<[f64; 2]> = (0..ROUNDS).map(pair).collect();
    pairs.sort_by(|a, b| (a[1] / a[0]).total_cmp(&(b[1] / b[0])));
    let [small, large] = pairs[ROUNDS / 2];
    let ratio = large / small;
    println!(
        "{what}: {ratio:.1} times ({large:.0} ms against {small:.0}); the aim is {AIM} at most"
    );
}

fn milliseconds(arguments: &str, data_folder: &Path) -> f64 {
    let mut command = Command::new(env!("CARGO_BIN_EXE_glyphcade"));
    command.args(arguments.split(' ')).arg("--data-dir").arg(data_folder);
    let started = Instant::now();
    assert!(command.stdin(Stdio::null()).output().unwrap().status.success());
    started.elapsed().as_secs_f64() * 1000.0
}
