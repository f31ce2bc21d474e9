//! `glyphcade sim`.

use serde_json::{Value, json};

use crate::support::*;

fn sim(flags: &str) -> Value {
    let mut report = Home::new().run(&format!("sim --json {flags}"), "").last();
    assert!(report["seconds"].take().is_f64());
    report
}

#[test]
fn results_do_not_depend_on_the_threads() {
    for flags in [
        "--bot random --games 300",
        "--level the-crown --games 40",
        "--level thick-ice --bot lookahead --games 4",
    ] {
        assert_eq!(
            sim(&format!("{flags} --threads 1")),
            sim(&format!("{flags} --threads 2")),
            "{flags}"
        );
    }
}

#[test]
fn adjoining_seed_ranges_add_up() {
    let [whole, first, second] = ["--games 100", "--games 50", "--games 50 --seed 50"].map(sim);
    for pointer in ["/games", "/wins", "/moves", "/shuffles"] {
        let count = |report: &Value| report.pointer(pointer).unwrap().as_u64().unwrap();
        assert_eq!(count(&whole), count(&first) + count(&second), "{pointer}");
    }
    let mean = |report: &Value| report["score"]["mean"].as_f64().unwrap();
    assert!((2.0 * mean(&whole) - mean(&first) - mean(&second)).abs() < 1e-6);
}

#[test]
fn the_seeds_start_at_0_whatever_the_level_says() {
    let flags = "--level daily-2026-12-21 --games 5";
    assert_eq!(sim(flags), sim(&format!("{flags} --seed 0")));
}

#[test]
fn the_figures_are_those_of_the_single_games() {
    let singles: Vec<Value> =
        (0..10).map(|seed| sim(&format!("--games 1 --seed {seed}"))).collect();
    let mut scores: Vec<u64> =
        singles.iter().map(|game| game["score"]["p50"].as_u64().unwrap()).collect();
    scores.sort_unstable();
    let all = sim("--games 10");
    assert_eq!(
        all["score"],
        json!({"mean": scores.iter().sum::<u64>() as f64 / 10.0, "p10": scores[0], "p50": scores[4], "p90": scores[8]})
    );
    let short: Vec<u64> =
        scores.iter().filter(|score| **score < 10_000).map(|score| 10_000 - score).collect();
    assert_eq!(all["wins"], 10 - short.len());
    assert_eq!(
        all["left_when_lost"]["score"],
        short.iter().sum::<u64>() as f64 / short.len() as f64
    );
}

#[test]
fn the_interval_is_wilsons() {
    let interval = &sim("--games 10 --target 1")["win_rate_95"];
    assert!(
        (interval[0].as_f64().unwrap() - 0.7225).abs() < 1e-4 && interval[1] == 1.0,
        "{interval}"
    );
}

#[test]
fn the_suggested_limit_is_the_least_that_wins_so_often() {
    for own_limit in [3, 40] {
        let moves =
            sim(&format!("--games 100 --moves {own_limit} --suggest 60"))["suggested_moves"]
                .as_u64()
                .unwrap();
        let [fewer, enough] = [moves - 1, moves]
            .map(|moves| sim(&format!("--games 100 --moves {moves}"))["wins"].as_u64().unwrap());
        assert!(fewer < 60 && enough >= 60, "{moves}: {fewer}, {enough}");
    }
}

#[test]
fn a_hopeless_target_is_given_up_with_an_estimate() {
    let flags = "--games 20 --bot random --target 1000000000 --suggest 60";
    let report = sim(flags);
    assert_eq!(report.get("suggested_moves"), Some(&Value::Null));
    let played = sim("--games 1 --bot random --target 1000000000 --moves 10000");
    let ratio =
        report["estimated_score"].as_f64().unwrap() / played["score"]["mean"].as_f64().unwrap();
    assert!((0.5..2.0).contains(&ratio), "{ratio}");
    assert_has(Home::new().run(&format!("sim {flags}"), "").out, &["no limit, by an estimate"]);
}

#[test]
fn a_near_miss_and_other_goals_are_played_out() {
    let home = Home::new();
    for goal in ["target = 10000000", "[orders]\nR = 1000000000"] {
        home.write("level.toml", goal);
        let flags = "sim --level level.toml --games 1 --bot random --suggest 60 --json";
        let report = home.run(flags, "").last();
        assert_eq!(report.get("suggested_moves"), Some(&Value::Null), "{goal}");
        assert_eq!(report.get("estimated_score"), None, "{goal}");
    }
}

#[test]
fn the_report_for_people() {
    let home = Home::new();
    home.write(
        "level.toml",
        format!("target = 6000\nmoves = 12\n{}{}", calm_board(""), jelly("a1=1 e5=2")),
    );
    let ran = home.run("sim --level level.toml --games 200 --suggest 60", "");
    assert_eq!(ran.err, "", "the progress bar is for terminals");
    insta::assert_snapshot!(
        ran.out.lines().filter(|line| !line.ends_with(" s.")).collect::<Vec<_>>().join("\n")
    );
}

#[test]
fn the_chart_agrees_with_games_under_each_limit() {
    let report = sim("--level puddle --games 60");
    let rates = report["win_rate_by_moves"].as_array().unwrap();
    assert_eq!(rates.last(), Some(&report["win_rate"]));
    assert_eq!(rates[7], sim("--level puddle --games 60 --moves 8")["win_rate"]);
    let stars = report["stars"].as_array().unwrap().iter().map(|wins| wins.as_u64().unwrap());
    assert_eq!(report["wins"], stars.sum::<u64>());
}

#[test]
fn losses_are_told_by_reason_and_by_cell() {
    let home = Home::new();
    let board = calm_board("a1=R b1=R d1=R i9=G1");
    home.write("level.toml", format!("{board}{}", jelly("a1=1 e9=2")));
    let report = home.run("sim --level level.toml --games 20 --json", "").last();
    assert_eq!(report["lost_by"].as_object().unwrap().len(), 1);
    assert_has(&report["lost_by"], &["fuse", ":20"]);
    assert_eq!([&report["left_by_cell"][8][4], &report["left_by_cell"][0][0]], [1.0, 0.0]);
}

#[test]
fn the_recorded_game_is_the_first() {
    let home = Home::new();
    let flags = "sim --level puddle --games 1 --seed 4 --json --record bot.json";
    let report = home.run(flags, "").last();
    let states = home.run("replay bot.json --json", "").objects();
    assert_eq!(report["moves"], states.len() - 1);
    assert_eq!(report["score"]["p50"], states.last().unwrap()["score"]);
}

#[test]
fn the_json_names_its_level_and_seed_and_can_list_each_game() {
    let home = Home::new();
    let sim = |threads| {
        let flags =
            "--level puddle --seed 18446744073709551614 --games 9 --bot casual --each --json";
        home.run(&format!("sim {flags} --threads {threads}"), "").last()
    };
    let report = sim(1);
    assert_eq!([&report["level"], &report["name"]], ["Puddle", "puddle"]);
    let rows = report["each"].as_array().unwrap();
    assert_eq!(
        [&report["seed"], &rows[0]["seed"], &rows[8]["seed"]],
        ["18446744073709551614", "18446744073709551614", "6"]
    );
    let wins = rows.iter().filter(|row| row["status"] == "won" && row["stars"].is_u64());
    assert_eq!(report["wins"], wins.count());
    assert_eq!(report["each"], sim(3)["each"]);
    home.run("sim --each", "").assert_refused(&["--each needs --json"]);
}

#[test]
fn a_won_state_has_its_stars() {
    let mut game = level(&three_reds("target = 90"));
    assert!(game.json()["stars"].is_null());
    game.send("d1 c1").unwrap();
    assert_eq!(game.json()["stars"], 3);
}

#[test]
fn a_search_that_runs_out_does_not_call_a_puzzle_unsolvable() {
    let home = Home::new();
    let solve = |flags: &str| home.run(&format!("solve --level puzzles/last-word {flags}"), "");
    assert!(solve("--budget 5 --json").last()["solvable"].is_null());
    assert_has(solve("--budget 5").out, &["Unknown", "--budget"]);
    assert_eq!(solve("--moves 2 --json").last()["solvable"], false);
    assert_eq!(solve("--budget 100000 --json").last()["solvable"], true);
}
