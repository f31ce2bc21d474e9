//! Lessons: playing each rightly and wrongly, and when one is offered.

use glyphcade::prelude::*;

use crate::support::*;

fn lesson_names() -> Vec<String> {
    let listed = Home::new().run("levels --pack lessons --json", "").objects();
    listed.iter().map(|level| level["name"].as_str().unwrap().to_owned()).collect()
}

/// Each step's `swap`, `say` and `then`, as the lesson's file has them.
fn steps_of(name: &str) -> Vec<[String; 3]> {
    let text = std::fs::read_to_string(in_repository(&format!("assets/levels/{name}.toml")));
    let file: toml::Table = text.unwrap().parse().unwrap();
    let fields_of = |step: &toml::Value| {
        ["swap", "say", "then"].map(|key| step[key].as_str().unwrap().to_owned())
    };
    file["lesson"].as_array().unwrap().iter().map(fields_of).collect()
}

fn said(game: &mut Testbed) -> String {
    game.screen().split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Every swap of two neighbours on a 9x9 board.
fn all_swaps() -> Vec<[Cell; 2]> {
    let cells = (0..81).map(|at| Cell::new(at / 9, at % 9));
    cells.flat_map(|cell| cell.neighbours().map(move |other| [cell, other])).collect()
}

/// The window of a player who has chosen a look, and played nothing.
fn newcomer(home: &Home) -> Testbed {
    home.write("data/settings.toml", "theme = \"plain\"");
    let mut game = testbed_in(home);
    game.frames();
    game
}

fn finish_lesson(game: &mut Testbed) {
    while game.json()["status"] == "playing" {
        play(game, 1);
    }
    game.frames();
}

#[test]
fn every_lesson_takes_only_its_moves_and_is_won_by_them_whatever_the_seed() {
    let names = lesson_names();
    assert!(names.len() >= 12);
    for (seed, name) in names.iter().enumerate() {
        let mut game = started(&format!("candy --level {name} --seed {seed}"));
        let steps = steps_of(name);
        assert!((1..=3).contains(&steps.len()), "{name}");
        for [swap, say, then] in &steps {
            let before = game.json();
            let is_wrong =
                |cells: &[Cell; 2]| !cells.iter().all(|cell| swap.contains(&cell.to_string()));
            for [from, to] in all_swaps().into_iter().filter(is_wrong) {
                assert!(game.send(&format!("{from} {to}")).is_err(), "{name}: {from} {to}");
            }
            game.send(swap).unwrap();
            game.send("undo").unwrap();
            assert_eq!(game.json()["board"], before["board"], "{name}");
            assert_has(said(&mut game), &[say, "or `skip`"]);
            game.send(swap).unwrap();
            assert_has(said(&mut game), &[then]);
        }
        assert_has(said(&mut game), &["You won! 3 of 3 stars."]);
        game.send("retry").unwrap();
        assert_has(said(&mut game), &[&steps[0][1]]);
    }
}

#[test]
fn a_lesson_goes_on_after_a_restart() {
    let home = Home::new();
    home.run("candy --level lessons --json --data-dir data", "f4 f5");
    let ran = home.run("candy --continue --json --data-dir data", "c7 b7");
    assert_eq!(strings(&ran.objects()[0]["legal"]), ["b7 c7"]);
    assert_eq!(ran.last()["status"], "won");
    let next = home.run("candy --level lessons --json --data-dir data", "").last();
    assert_eq!(next["level"], "One after another");
}

#[test]
fn a_first_launch_goes_from_the_look_through_two_lessons_to_the_first_level() {
    let home = Home::new();
    let mut game = testbed_in(&home);
    game.press("Right Enter");
    assert_has(
        shown_words(&mut game),
        &["Lesson: Three in a line", "Press Space to pick up f4, then Down"],
    );
    game.press("Space");
    assert_has(shown_words(&mut game), &["Now press Down"]);
    game.press("Down Space Left");
    assert_eq!(game.json()["status"], "won");
    assert_has(shown_words(&mut game), &["Next: a lesson, then First bite"]);
    game.press("Enter");
    assert_eq!(game.json()["level"], "Four in a line");
    game.press("y");
    finish_lesson(&mut game);
    game.press("Enter");
    assert_eq!(game.json()["level"], "First bite");
    assert_has(shown_words(&mut game), &["Campaign 1 of 80"]);
    assert_has(home.read("data/settings.toml"), &["theme = \"paper\""]);
}

#[test]
fn a_lessons_words_follow_the_players_keys_or_finger() {
    let mut game = started("candy --level lessons/three-in-a-line");
    assert_eq!(game.settings("key_set = \"vim\"\n[keys]\nchoose = \"X\""), [""; 0]);
    game.press("");
    game.send("retry").unwrap();
    assert_has(shown_words(&mut game), &["Press X to pick up f4, then J"]);
    game.resize(390.0, 844.0, 3.0);
    assert_has(shown_words(&mut game), &["Drag the marked candy down"]);
    game.drag("f4", "f5");
    assert_eq!(game.json()["moves_left"], 1);
}

#[test]
fn a_mechanics_lesson_comes_before_its_first_level_until_it_is_won_or_skipped() {
    let home = Home::new();
    let choose_puddle = |game: &mut Testbed| {
        game.send("menu").unwrap();
        game.press("2 1 1 Enter");
        game.json()["level"].clone()
    };
    let mut game = newcomer(&home);
    assert_eq!(choose_puddle(&mut game), "Under the candies");
    game.press("Tab");
    assert_eq!(game.json()["level"], "Puddle");
    assert_eq!(choose_puddle(&mut game), "Puddle");

    let mut game = newcomer(&home);
    assert_eq!(choose_puddle(&mut game), "Under the candies");
    finish_lesson(&mut game);
    assert_eq!(choose_puddle(&mut newcomer(&home)), "Puddle");
}

#[test]
fn no_lesson_comes_unasked_to_a_script_or_a_listener() {
    let home = Home::new();
    assert_eq!(home.run("--json --data-dir data", "2\n1").last()["level"], "First bite");
    for medium in ["--console", "--speak"] {
        let ran = home.run(&format!("{medium} --data-dir data"), "2\n1");
        assert_has(ran.out, &["Candy: First bite"]);
    }
}

#[test]
fn a_designers_lesson_whose_swap_cannot_be_made_allows_any() {
    let mut game = level(&three_reds("[[lesson]]\nswap = \"e4 e5\"\nsay = \"Here.\""));
    game.send("d1 c1").unwrap();
    assert_eq!(game.json()["status"], "won");
    game.send("undo").unwrap();
    game.send("skip").unwrap();
    assert!(game.json()["menu"].is_array());
}

#[test]
fn a_faulty_lesson_is_refused_with_its_cause() {
    for (lesson, cause) in [
        ("[[lesson]]\nswap = \"z26 z25\"\nsay = \"Go.\"", "off the board"),
        ("lesson = 3", "[[lesson]]"),
        ("[[lesson]]\nswap = \"a1 b1\"", "`say`"),
        ("[[lesson]]\nswap = \"a1 c1\"\nsay = \"Go.\"", "do not share a side"),
        ("[[lesson]]\nswap = \"a1 b1\"\nsay = \"Go.\"\nmoves = 3", "belong above"),
    ] {
        assert_has(testbed().start_level(lesson).unwrap_err(), &[cause]);
    }
}

#[test]
fn a_players_pack_called_lessons_stays_theirs() {
    let home = Home::new();
    home.write("data/levels/lessons/under-lock.toml", "name = \"Mine\"");
    home.write("daily-puzzle", "name = \"Mine\"");
    for name in ["lessons/under-lock", "daily-puzzle"] {
        let ran = home.run(&format!("candy --level {name} --json --data-dir data"), "");
        assert_eq!(ran.last()["level"], "Mine");
    }
    assert_eq!(home.run("edit puzzles --json --data-dir data", "").last()["ok"], true);
    assert_eq!(
        home.run("candy --level lessons --json --data-dir data", "").last()["level"],
        "Mine"
    );
    assert_eq!(
        home.run("levels --pack lessons --json --data-dir data", "").last()["title"],
        "Mine"
    );
}
