//! Fair scores, and the menu's lists.

use serde_json::json;

use crate::{results::column, support::*};

const DATA: &str = "--json --data-dir data";

#[test]
fn playing_a_deal_again_after_help_or_secrets_marks_the_result() {
    let hunt = "0 0\n".repeat(5);
    for (start, input, marks) in [
        ("candy --level level.toml", "hint\nretry\nd1 c1".to_owned(), json!([true])),
        ("candy --level level.toml", "hint\nnew\nnew 4\nretry\nd1 c1".to_owned(), json!([true])),
        ("candy --level level.toml", "i9 h9\nretry\nd1 c1".to_owned(), json!([false])),
        ("candy --level level.toml", "hint\nnew\nd1 c1".to_owned(), json!([false])),
        ("prizes --random", format!("{hunt}retry\n{hunt}"), json!([false, true])),
        ("prizes --random", format!("0 0\nretry\n{hunt}"), json!([true])),
    ] {
        let home = Home::new();
        home.write("level.toml", three_reds(&format!("seed = 4\n{}", jelly("a1=1"))));
        home.run(&format!("{start} {DATA}"), input.clone());
        assert_eq!(column(&home, "assisted"), marks, "{input}");
    }
}

#[test]
fn another_deal_of_the_daily_level_is_not_in_the_days_table() {
    let home = Home::new();
    let mut script = home.script("candy --level daily-2026-12-21 --target 1");
    script.play(0);
    assert_eq!(script.send("new")["seed"], "20261222");
    script.play(0);
    assert_eq!(
        column(&home, "title"),
        json!(["Daily 2026-12-21, target 1, practice", "Daily 2026-12-21, target 1, practice"])
    );
    assert_eq!(column(&home, "rank"), json!([1, 1]));
}

#[test]
fn different_tables_have_different_headings() {
    let home = Home::new();
    for flags in ["", "--moves 500"] {
        let mut script = home.script(&format!("candy --level first-bite --seed 1 {flags}"));
        while script.state["status"] == "playing" {
            script.play(0);
        }
    }
    assert_has(
        home.run("scores --data-dir data", "").out,
        &["First bite\n", "First bite, moves 500\n"],
    );
}

#[test]
fn the_window_continues_a_level_in_progress_and_n_starts_it_afresh() {
    for level in ["daily", "stripes"] {
        let home = Home::new();
        home.write("data/settings.toml", "theme = \"plain\"");
        let mut game = testbed_in(&home);
        game.start(&format!("candy --level {level}")).unwrap();
        play(&mut game, 1);
        let left = game.json();
        game.press("Esc Enter");
        assert_eq!(game.json()["board"], left["board"]);

        game.press("Esc");
        assert_has(shown(&mut game), &["Enter continue", "N start again"]);
        game.press("n");
        assert_eq!(game.json()["score"], 0);
        play(&mut game, 1);
        game.press("n");
        assert_has(shown(&mut game), &["under Continue"]);
    }
}

#[test]
fn games_can_be_deleted_after_a_question_and_rows_tell_them_apart() {
    let home = Home::new();
    for (seed, target) in [(1, 90), (2, 91), (3, 90), (4, 999), (5, 999)] {
        home.write(
            "level.toml",
            three_reds(&format!("target = {target}\nmoves = {}", 1 + target / 999)),
        );
        home.run(&format!("candy --level level.toml --seed {seed} {DATA}"), "d1 c1");
    }
    let shelves = || [home.files("data/saves").len(), home.files("data/replays").len()];
    let ran = home.run("--console --data-dir data", "8\ndelete 1\nn\ndelete 2\ny\n");
    assert_has(
        &ran.out,
        &[
            "won, 1 move, score 90, seed 3",
            "lost, 1 move, score 90, seed 2",
            "for good (y/n)? n\nNothing was deleted.",
        ],
    );
    assert_eq!((shelves(), ran.out.matches("seed 2").count()), ([2, 2], 1));

    let objects = home.run(DATA, "1\ndelete 1\ndelete 1 yes\n1").objects();
    assert_eq!([&objects[2]["error_code"], &objects[4]["seed"]], ["incomplete_command", "4"]);
    let mut game = testbed_in(&home);
    game.press("Enter 8 Shift+Delete y Enter");
    assert_eq!(shelves(), [1, 0]);
    assert_eq!(column(&home, "seed").as_array().unwrap().len(), 2, "scores stay");
}

#[test]
fn a_long_list_scrolls_to_any_number_that_is_typed() {
    let home = Home::new();
    for number in 0..300 {
        home.write(
            &format!("data/replays/{number}.json"),
            include_str!("../fixtures/v1/replays/candy.json"),
        );
    }
    let mut game = testbed_in(&home);
    game.press("Esc 8");
    for (keys, row) in
        [("2 5 0", "► 250."), ("Up", "► 249."), ("3 0 0 Down", "► 300."), ("9 9 9", "►   9.")]
    {
        game.press(keys);
        assert_has(shown(&mut game), &[row]);
    }
    game.press("Esc 2 1 9 Enter");
    assert_eq!(game.json()["level"], "The wall");
}
