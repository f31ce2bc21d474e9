//! Puzzles, the solver, and endless games.

use serde_json::json;

use crate::support::*;

fn puzzle(rows: &[&str], keys: &str) -> String {
    format!("refill = false\n{}{keys}", island(rows))
}

#[test]
fn every_built_in_puzzle_has_one_shortest_solution_that_wins_three_stars() {
    let (home, mut lengths) = (Home::new(), Vec::new());
    for level in home.run("levels --pack puzzles --json", "").objects() {
        let name = level["name"].as_str().unwrap();
        let solved = home.run(&format!("solve --level {name} --json"), "").last();
        let mut game = started(&format!("candy --level {name}"));
        let (start, line) = (game.json(), strings(&solved["line"]));
        assert_eq!(
            [&solved["solutions"], &solved["complete"], &solved["moves"]],
            [&json!(1), &json!(true), &start["moves_left"]],
            "{name}"
        );
        assert!(line.len() < 4 || strings(&start["legal"]).len() >= 4, "{name}");
        assert!(
            line.len() < 5 || start["board"].to_string().contains(['-', '|', '+', '&', '#']),
            "{name}"
        );
        for swap in &line {
            game.send(swap).unwrap();
        }
        assert_has(game.screen(), &["You won! 3 of 3 stars."]);
        lengths.push(line.len());
    }
    assert!(lengths.is_sorted());
    assert_eq!((lengths.len(), lengths[0], lengths[39]), (40, 2, 6));
}

#[test]
fn cells_stay_empty_and_a_puzzle_with_no_swap_left_is_lost() {
    let mut game = level(&puzzle(&["G Y R", "R R B"], ""));
    assert_eq!(game.json()["goals"], json!([{"name": "candies", "left": 6, "total": 6}]));
    game.send("c1 c2").unwrap();
    let state = game.json();
    assert_eq!(tokens(&state)[0][..3], ["_"; 3]);
    assert_eq!(
        [&state["status"], &state["reason"], &state["target"]],
        [&json!("lost"), &json!("No legal swap is left."), &json!(null)]
    );
    let save = game.save();
    game.load(&save).unwrap();
    assert_eq!(game.json(), state);
    assert_eq!(game.send("hint").unwrap_err().to_string(), "This puzzle has no solution.");
}

#[test]
fn a_hint_is_the_solvers_move_or_says_how_far_to_undo() {
    let line =
        strings(&Home::new().run("solve --level puzzles/last-word --json", "").last()["line"]);
    let mut game = started("candy --level puzzles/last-word");
    game.send(&line[0]).unwrap();
    assert_has(
        game.send("hint").unwrap(),
        &[&format!("Hint: {}, which wins in 5 moves.", line[1])],
    );
    game.send("undo").unwrap();
    let wrong = strings(&game.json()["legal"]).into_iter().find(|swap| *swap != line[0]).unwrap();
    game.send(&wrong).unwrap();
    let made = 1 + play(&mut game, 1).len();
    let save = game.save();
    game.load(&save).unwrap();
    assert_has(game.send("hint").unwrap(), &[&format!("This position is lost. Undo {made} move")]);
}

#[test]
fn the_fewest_moves_earn_three_stars_whatever_the_limit() {
    let mut game = level(&puzzle(&["G G R", "R R G"], "moves = 1000"));
    game.send("c1 c2").unwrap();
    assert_has(game.screen(), &["3 of 3 stars"]);
}

#[test]
fn a_puzzle_that_cannot_work_is_refused() {
    for (rows, keys, cause) in [
        (["G G ?", "R R G"], "", "cannot have `?`"),
        (["G G R Y", "R R G _"], "", "d1 would fall to d2"),
        (["G G R C", "R R G C"], "", "cannot have chocolate"),
        (["G G R", "R R G"], "drops = \"R\"", "cannot have `drops`"),
        (["G G R", "R R G"], "belts = [\"a1 c1\"]", "cannot have `belts`"),
        (["G Y R", "R B O"], "", "no legal swap"),
    ] {
        assert_has(testbed().start_level(&puzzle(&rows, keys)).unwrap_err(), &[cause]);
    }
    assert_has(testbed().start_level(&calm_board("a1=_")).unwrap_err(), &["`refill = false`"]);
}

#[test]
fn solve_follows_drops_and_refuses_chance() {
    let home = Home::new();
    home.write("level.toml", include_str!("../faults/drops-puzzle.toml"));
    let expected = json!({"solvable": true, "moves": 3, "solutions": 1, "line": ["e5 e6", "e5 f5", "f5 g5"], "complete": true});
    assert_eq!(home.run("solve --level level.toml --json", "").last(), expected);
    assert_has(home.run("sim --level level.toml --games 2", "").err, &["Bots do not see `drops`"]);
    home.run("solve --level ripple", "").assert_refused(&["not fully drawn"]);
}

#[test]
fn an_endless_game_ends_on_command_and_ranks_by_score() {
    let home = Home::new();
    for moves in [1, 4] {
        let mut script = home.script("candy --endless --seed 1");
        assert_eq!(
            [&script.state["target"], &script.state["moves_left"]],
            [&json!(null), &json!(10_000)]
        );
        (0..moves).for_each(|_| script.play(0));
        assert_eq!(script.send("end")["status"], "over");
        script.quit();
    }
    let scores = home.run("scores --json --data-dir data", "").objects();
    assert!(
        scores[0]["score"].as_u64() > scores[1]["score"].as_u64()
            && scores[0]["moves"].as_u64() > scores[1]["moves"].as_u64()
    );
    assert_eq!(
        home.run(&format!("replay {} --json", home.files("data/replays")[0]), "").last()["status"],
        "over"
    );
    assert!(!started("candy --endless").screen().contains("Moves left"));
    home.run("candy --endless --moves 5 --json", "").assert_refused(&["--endless cannot go with"]);
    assert_eq!(started(ENDLESS).send("end").unwrap_err().code(), "unknown_command");
}

/// The saves in `tests/fixtures/v1-mechanics` are as this program wrote them, and must never change.
#[test]
fn stored_games_with_the_later_mechanics_open_and_replay() {
    for name in ["every-mechanic", "puzzle", "endless"] {
        let save = std::fs::read_to_string(in_repository(&format!(
            "tests/fixtures/v1-mechanics/{name}.json"
        )))
        .unwrap();
        let stored: serde_json::Value = serde_json::from_str(&save).unwrap();
        let mut game = testbed();
        game.load(&save).unwrap();
        assert_eq!(game.json()["board"], stored["state"]["board"]);
        game.replay(&save).unwrap();
        game.send("last").unwrap();
        assert_eq!(game.json()["board"], stored["state"]["board"]);
    }
}
