//! Which games of the daily level count, and for which day.

use std::sync::LazyLock;

use glyphcade::prelude::*;
use serde_json::json;

use crate::{
    results::{column, send_all, winning_swaps},
    support::*,
};

const FIFTH: &str = "candy --level daily-2027-01-05";
static WIN: LazyLock<Vec<String>> = LazyLock::new(|| winning_swaps(FIFTH));

/// The program, started at a day and time of January 2027, such as `05T23:59`.
fn opened_at(home: &Home, time: &str) -> Testbed {
    let mut game = testbed_in(home);
    game.set_clock(&format!("2027-01-{time}:00Z"));
    game
}

/// A home with scores as they were stored before they had a `begun`: each is the day of a level,
/// and the day on which it was won.
fn home_with_wins(wins: &[[u8; 2]]) -> Home {
    let line = |[level, won]: &[u8; 2]| {
        let score = json!({"version": 1, "game": "candy", "table": format!("candy daily-2027-01-{level:02}"),
            "title": format!("Daily 2027-01-{level:02}"), "score": 900, "moves": 1, "stars": 2,
            "seed": format!("202701{level:02}"), "date": format!("2027-01-{won:02}"),
            "undo": false, "hint": false, "id": format!("{level} {won}")});
        format!("{score}\n")
    };
    let home = Home::new();
    home.write("data/settings.toml", "theme = \"plain\"");
    home.write("data/scores.jsonl", wins.iter().map(line).collect::<String>());
    home
}

fn line_with(game: &mut Testbed, part: &str) -> String {
    let screen = game.screen();
    let line = screen.lines().find(|line| line.contains(part));
    line.unwrap_or_else(|| panic!("{part:?} is not in:\n{screen}")).to_owned()
}

fn in_menu(home: &Home, time: &str) -> String {
    let mut game = opened_at(home, time);
    game.send("menu").unwrap();
    line_with(&mut game, "3. Daily")
}

#[test]
fn stored_wins_keep_their_streak() {
    let home = home_with_wins(&[[1, 2], [2, 2], [3, 3], [4, 3]]);
    assert_has(in_menu(&home, "03T12:00"), &["done in 1 move, score 900, 2 stars; streak 2"]);
    assert_has(in_menu(&home, "04T12:00"), &["not done yet; streak 2"]);
    assert!(!in_menu(&home, "05T12:00").contains("streak"));
    assert_eq!(column(&home, "late"), json!([true, false, false, false]));
}

#[test]
fn a_win_just_after_midnight_keeps_the_streak_also_over_a_restart() {
    let home = home_with_wins(&[[4, 4]]);
    let mut game = opened_at(&home, "05T23:59");
    game.start("candy --level daily").unwrap();
    game.send(&WIN[0]).unwrap();

    let mut game = opened_at(&home, "06T00:01");
    game.start("candy --continue").unwrap();
    send_all(&mut game, &WIN[1..]);
    assert_eq!(game.json()["daily"], "counts");
    assert_has(line_with(&mut game, "attempt"), &["streak 2"]);
    assert_has(in_menu(&home, "06T00:02"), &["not done yet; streak 2"]);
    assert_eq!(column(&home, "late"), json!([false, false]));
}

#[test]
fn a_past_days_win_is_late_and_mends_no_streak() {
    let home = home_with_wins(&[[4, 4], [6, 6]]);
    let mut game = opened_at(&home, "06T12:00");
    send_all(&mut game, &["menu", "past days"].map(String::from));
    assert_eq!(game.json()["menu"].as_array().unwrap().len(), 28);
    game.send("1").unwrap();
    assert_has(game.screen(), &["Daily 2027-01-05, late"]);
    send_all(&mut game, &WIN);
    assert!(line_with(&mut game, "attempt").ends_with("attempt 1, late"));

    assert!(in_menu(&home, "06T13:00").ends_with("streak 1"));
    send_all(&mut game, &["menu", "past days"].map(String::from));
    assert_has(line_with(&mut game, "2027-01-05"), &["late: "]);
    assert!(!line_with(&mut game, "2027-01-04").contains("late"));
    assert_eq!(home.run("scores --data-dir data", "").out.matches(", late").count(), 1);
}

#[test]
fn a_day_begun_early_stays_practice_on_the_day() {
    let home = home_with_wins(&[]);
    let mut game = opened_at(&home, "04T23:59");
    game.start(FIFTH).unwrap();
    assert_has(shown(&mut game), &["Daily 2027-01-05, practice", "before its day"]);
    game.send(&WIN[0]).unwrap();

    let mut game = opened_at(&home, "05T08:00");
    game.send("menu").unwrap();
    game.press("3");
    assert_eq!(game.json()["daily"], "counts", "the menu deals the day's own game");
    game.start("candy --continue").unwrap();
    send_all(&mut game, &WIN[1..]);
    assert_eq!([&game.json()["status"], &game.json()["daily"]], ["won", "practice"]);
    assert!(!game.screen().contains("Glyphcade"), "there is no line to pass on");
    assert!(!in_menu(&home, "05T09:00").contains("done"));
    assert_eq!(column(&home, "title"), json!(["Daily 2027-01-05, practice"]));
}

#[test]
fn another_seed_or_a_flag_makes_it_practice_from_the_first_screen() {
    let home = home_with_wins(&[]);
    let mut game = opened_at(&home, "05T12:00");
    game.start("candy --level daily").unwrap();
    assert!(!shown(&mut game).contains("practice"));
    game.press("n");
    assert_has(shown(&mut game), &["Daily 2027-01-05, practice", "not the day's own deal"]);

    for flags in ["--seed 2", "--moves 500"] {
        let command_line = format!("{FIFTH} {flags}");
        game.start(&command_line).unwrap();
        assert_has(game.screen(), &["Daily 2027-01-05, practice"]);
        send_all(&mut game, &winning_swaps(&command_line));
        assert!(!game.screen().contains("Glyphcade"), "there is no line to pass on");
    }
    assert!(!in_menu(&home, "05T13:00").contains("done"));
}

#[test]
fn the_line_to_pass_on_is_of_the_game_just_won_with_its_attempt_and_help() {
    // The day's best is the first attempt, of one move.
    let home = home_with_wins(&[[5, 5]]);
    let mut game = opened_at(&home, "05T12:00");
    game.start(FIFTH).unwrap();
    game.send(&WIN[0]).unwrap();
    send_all(&mut game, &["menu", "continue", "delete 1 yes", "daily"].map(String::from));
    send_all(&mut game, &WIN);
    let line = line_with(&mut game, "attempt");
    assert_has(&line, &[&format!("{} moves", WIN.len()), ", attempt 3, streak 1"]);
    assert!(!line.contains("with") && !line.contains("second look"), "{line}");

    send_all(&mut game, &["retry", "hint"].map(String::from));
    send_all(&mut game, &WIN);
    assert_has(line_with(&mut game, "attempt"), &["with hints, attempt 4"]);
    let mut game = opened_at(&home, "05T13:00");
    game.start(FIFTH).unwrap();
    send_all(&mut game, &WIN);
    assert_has(line_with(&mut game, "attempt"), &["on a second look, attempt 5"]);
    assert_has(shown_words(&mut game), &["Glyphcade Daily 2027-01-05 ★"]);
}
