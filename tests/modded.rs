//! Plugins under `glyphcade::run`, in a process of their own. With `MODS` set this is a modded
//! program; without, it runs that program and checks it.

#[path = "../examples/hammer.rs"]
#[expect(dead_code, reason = "the example has a `main` of its own")]
mod hammer;
#[path = "../examples/sideways.rs"]
#[expect(dead_code, reason = "the example has a `main` of its own")]
mod sideways;

use std::{path::Path, process::ExitCode, time::Duration};

use bevy::prelude::*;
use glyphcade::{InGame, prelude::*};
use serde_json::Value;

fn add_mods(app: &mut App, mods: &str) {
    match mods {
        "mechanics" => app.add_plugins((hammer::HammerPlugin, sideways::SidewaysPlugin)),
        "bot" => app.add_plugins(FarSighted),
        "printing" => app.add_systems(Step::End, || println!("a move")),
        "spawning" => app.add_systems(Step::Start, spawn_some).add_systems(Step::End, pay_for_each),
        _ => app.add_observer(|started: On<GameStarted>| println!("started {}", started.seed)),
    };
}

/// Takes the swap that scores most when it is played out once.
struct FarSighted;

impl Plugin for FarSighted {
    fn build(&self, app: &mut App) {
        app.add_bot(self, "far", Self);
    }
}

impl Bot for FarSighted {
    fn choose(&self, turn: &mut Turn) -> Swap {
        *turn.legal().iter().max_by_key(|swap| Position::score(turn.play_out(**swap))).unwrap()
    }
}

fn spawn_some(mut rng: ResMut<GameRng>, mut commands: Commands) {
    commands.spawn_batch(vec![InGame; 1 + rng.below(5)]);
}

/// What a bot makes of a swap depends on this count, and so on its scratch world's entities.
fn pay_for_each(all: Query<&InGame>, wave: Res<Wave>, mut score: ResMut<Score>) {
    score.add(if wave.swap().to.row() == all.count() { 500 } else { 0 });
}

/// Runs the modded program, or with no mods the real one, and returns what it printed.
fn run(mods: &str, folder: &Path, arguments: &str, input: &str) -> String {
    let program = match mods {
        "" => env!("CARGO_BIN_EXE_glyphcade").into(),
        _ => std::env::current_exe().unwrap(),
    };
    let mut command = assert_cmd::Command::new(program);
    command.args(arguments.split(' ')).arg("--data-dir").arg(folder).env("MODS", mods);
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    let ran = command.write_stdin(input).timeout(Duration::from_secs(120)).assert().success();
    String::from_utf8(ran.get_output().stdout.clone()).unwrap()
}

fn sim(mods: &str, folder: &Path, flags: &str) -> Value {
    let printed = run(mods, folder, &format!("sim --json {flags}"), "");
    let mut report: Value = serde_json::from_str(printed.lines().last().unwrap()).unwrap();
    report["seconds"].take();
    report
}

fn an_outside_bot_that_plays_moves_out_beats_chance(folder: &Path) {
    let mean = |bot| {
        sim("bot", folder, &format!("--bot {bot} --games 20 --target 1000000"))["score"]["mean"]
            .as_f64()
    };
    assert!(mean("far") > mean("random"));
}

fn a_rule_may_print_from_any_thread(folder: &Path) {
    assert_eq!(sim("printing", folder, "--bot random --games 200 --threads 2")["games"], 200);
}

fn results_do_not_depend_on_the_threads(folder: &Path) {
    for (mods, flags) in [("spawning", "--bot lookahead --moves 3"), ("mechanics", "--level gale")]
    {
        let [one, two] = [1, 2]
            .map(|threads| sim(mods, folder, &format!("{flags} --games 20 --threads {threads}")));
        assert_eq!(one, two, "{mods}");
    }
}

fn mechanics_are_simulated_only_where_they_are_on(folder: &Path) {
    let plain = sim("", folder, "--games 20");
    assert_eq!(sim("mechanics", folder, "--games 20"), plain);
    assert_ne!(sim("mechanics", folder, "--games 20 --level gale"), plain);
}

fn a_start_is_announced_once_when_the_console_stands_in_for_the_window(folder: &Path) {
    assert_eq!(run("listening", folder, "prizes", "").matches("started 0").count(), 1);
}

/// The first legal swap, twenty times over, as a modded game and a plain one both allow it.
fn swaps(start: &str) -> Vec<String> {
    let mut game = Testbed::new(|_| {}).unwrap();
    game.start(start).unwrap();
    let mut play = || {
        let swap = game.json()["legal"][0].as_str()?.to_owned();
        game.send(&swap).ok().map(|_| swap)
    };
    (0..20).map_while(|_| play()).collect()
}

const FIRST_BITE: &str = "candy --level first-bite --seed 1 --console";

fn a_modded_win_ranks_apart_and_earns_no_star_elsewhere(folder: &Path) {
    let moves = swaps(FIRST_BITE).join("\n");
    run("printing", folder, FIRST_BITE, &moves);
    assert!(run("", folder, "--console", "").contains(" 0 of "));
    assert!(run("printing", folder, "--console", "").contains(" 1 of "));
    run("mechanics", folder, FIRST_BITE, &moves);
    assert!(run("", folder, "--console", "").contains(" 1 of "), "its mechanics were off");
    let scores = run("", folder, "scores", "");
    assert!(
        scores.contains("First bite, with modded\n  1.") && scores.contains("First bite\n  1."),
        "{scores}"
    );
}

fn a_modded_program_continues_a_copy(folder: &Path) {
    let moves = swaps(FIRST_BITE);
    run("", folder, FIRST_BITE, &moves[0]);
    let saves =
        || std::fs::read_dir(folder.join("saves")).unwrap().map(|entry| entry.unwrap().path());
    let original = saves().next().unwrap();
    let before = std::fs::read(&original).unwrap();
    run("printing", folder, "--continue --console", &moves[1]);
    run("printing", folder, "--continue --console", &moves[2]);
    assert_eq!((saves().count(), std::fs::read(&original).unwrap()), (2, before));
}

fn main() -> ExitCode {
    if let Ok(mods) = std::env::var("MODS") {
        return glyphcade::run(move |app| add_mods(app, &mods));
    }
    let checks = [
        an_outside_bot_that_plays_moves_out_beats_chance,
        a_rule_may_print_from_any_thread,
        results_do_not_depend_on_the_threads,
        mechanics_are_simulated_only_where_they_are_on,
        a_start_is_announced_once_when_the_console_stands_in_for_the_window,
        a_modded_win_ranks_apart_and_earns_no_star_elsewhere,
        a_modded_program_continues_a_copy,
    ];
    for check in checks {
        check(tempfile::tempdir().unwrap().path());
    }
    println!("modded: {} passed, 0 failed", checks.len());
    ExitCode::SUCCESS
}
