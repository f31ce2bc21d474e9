//! `glyphcade generate`, and "Surprise me".

use serde_json::json;

use crate::support::*;

fn generated(home: &Home, flags: &str) -> String {
    let ran = home.run(&format!("generate {flags}"), "");
    assert_eq!(ran.code, Some(0), "{}", ran.err);
    home.write("made.toml", &ran.out);
    ran.out
}

#[test]
fn a_level_is_symmetric_has_its_mechanics_and_needs_skill_to_win_as_often_as_asked() {
    let home = Home::new();
    let text = generated(&home, "--seed 1 --with holes,jelly --win-rate 50");
    let state = level(&text).json();
    assert_eq!(state["goals"][0]["name"], "jelly");
    assert!(state["board"].to_string().contains('.'));
    for row in tokens(&state) {
        let holes = row.iter().map(|token| token == ".");
        assert!(holes.clone().eq(holes.rev()), "{text}");
    }
    let [greedy, random] = ["greedy", "random"].map(|bot| {
        let flags = format!("sim --level made.toml --games 600 --json --bot {bot}");
        home.run(&flags, "").last()["win_rate"].as_f64().unwrap()
    });
    assert!((greedy - 0.5).abs() <= 0.1 && random < 0.3, "{greedy}, {random}");
}

#[test]
fn the_threads_make_no_difference() {
    let level =
        |threads| generated(&Home::new(), &format!("--seed 3 --with orders --threads {threads}"));
    assert_eq!(level(1), level(3));
}

#[test]
fn a_puzzle_has_one_shortest_solution_of_the_length_asked_for() {
    for moves in 2..=6 {
        let home = Home::new();
        generated(&home, &format!("--puzzle {moves} --seed 5"));
        let solved = home.run("solve --level made.toml --json", "").last();
        assert_eq!([&solved["moves"], &solved["solutions"]], [&json!(moves), &json!(1)]);
    }
}

#[test]
fn wrong_flags_are_refused_with_the_cause() {
    let home = Home::new();
    home.run("generate --with jely", "").assert_refused(&["`jely`", "jelly"]);
    home.run("generate --puzzle 7", "").assert_refused(&["--puzzle", "2 to 6"]);
    home.run("generate --puzzle 3 --with fish", "").assert_refused(&["--with"]);
}

#[test]
fn surprise_me_starts_a_fresh_level() {
    let mut game = testbed();
    let menu = strings(&game.json()["menu"]);
    let number = menu.iter().position(|entry| entry.starts_with("Surprise me")).unwrap() + 1;
    game.send(&number.to_string()).unwrap();
    game.send("1").unwrap();
    let state = game.json();
    assert_eq!(state["status"], "playing");
    assert!(
        (10..=40).contains(&state["moves_left"].as_u64().unwrap()) && state["level"].is_string()
    );
}

/// The puzzle's solution, if it has one.
fn solution(home: &Home, puzzle: &str) -> Option<Vec<String>> {
    home.write("puzzle.toml", puzzle);
    let solved = home.run("solve --level puzzle.toml --json", "").objects().pop()?;
    Some(strings(&solved["line"])).filter(|line| !line.is_empty())
}

#[test]
fn hard_puzzles_have_real_choices_and_some_have_icing_or_a_lock_that_matters() {
    let home = Home::new();
    let (mut with_icing, mut with_locks) = (0, 0);
    for seed in 0..18 {
        let puzzle = generated(&home, &format!("--puzzle 5 --seed {seed}"));
        let line = solution(&home, &puzzle).unwrap();
        let mut game = level(&puzzle);
        let mut real_choices = 0;
        for swap in &line[..4] {
            game.send(swap).unwrap();
            real_choices += usize::from(strings(&game.json()["legal"]).len() >= 3);
        }
        assert!(real_choices >= 2, "{puzzle}");
        with_icing += usize::from(puzzle.contains("#1"));
        with_locks += usize::from(puzzle.contains('&'));
        let plain = puzzle.replace("#1", "_ ").replace('&', " ");
        assert!(plain == puzzle || solution(&home, &plain) != Some(line), "{puzzle}");
    }
    assert!((3..=9).contains(&with_icing) && with_locks > 0, "{with_icing}, {with_locks}");
}

#[test]
fn there_is_always_another_puzzle() {
    let mut game = testbed();
    game.send("another puzzle").unwrap();
    game.send("medium").unwrap();
    for _ in 0..2 {
        assert_eq!(game.json()["moves_left"], 4);
        while game.json()["status"] == "playing" {
            let hint = game.send("hint").unwrap();
            game.send(&hint["Hint: ".len()..][..5]).unwrap();
        }
        assert_has(game.screen(), &["You won", "`next` for another medium one"]);
        game.send("next").unwrap();
    }
}
