//! The calendar, the daily puzzle, and copying a day's result again.

use glyphcade::prelude::*;
use jiff::{ToSpan, civil::date};
use serde_json::{Value, json};

use crate::{
    results::{send_all, winning_swaps},
    support::*,
};

fn opened_at(home: &Home, time: &str) -> Testbed {
    home.write("data/settings.toml", "theme = \"plain\"");
    let mut game = testbed_in(home);
    game.set_clock(&format!("{time}:00Z"));
    game.send("menu").unwrap();
    game
}

fn solution_of(level: &str) -> Value {
    Home::new().run(&format!("solve --json --level {level}"), "").last()
}

/// Solves the puzzle of `day` at `time`, after the lines `first`.
fn solve_puzzle(home: &Home, day: &str, time: &str, first: &[&str]) {
    let mut game = opened_at(home, time);
    game.start(&format!("candy --level daily-puzzle-{day}")).unwrap();
    for line in first {
        game.send(line).unwrap();
    }
    send_all(&mut game, &strings(&solution_of(&format!("daily-puzzle-{day}"))["line"]));
    assert_eq!(game.json()["status"], "won");
}

fn calendar_at(home: &Home, time: &str) -> Testbed {
    let mut game = opened_at(home, time);
    game.send("calendar").unwrap();
    game
}

#[test]
fn a_year_of_daily_puzzles_never_changes() {
    let mut game = testbed();
    let mut boards = String::new();
    for day in date(2027, 1, 1).series(1.day()).take(365) {
        game.start(&format!("candy --level daily-puzzle-{day}")).unwrap();
        let state = game.json();
        let rows: Vec<String> = tokens(&state).iter().map(|row| row.concat()).collect();
        let rows: Vec<&str> = rows.iter().map(|row| row.trim_matches('.')).collect();
        boards += &format!("{day} {} {}\n", state["moves_left"], rows.join(" ").trim());
    }
    insta::assert_snapshot!("golden_daily_puzzles", boards);
}

#[test]
fn the_daily_puzzle_has_one_solution_and_grows_through_the_week() {
    for monday in [date(2026, 12, 21), date(2028, 2, 28)] {
        let mut lengths = Vec::new();
        for day in monday.series(1.day()).take(7) {
            let solution = solution_of(&format!("daily-puzzle-{day}"));
            assert_eq!(solution["solutions"], 1, "{day}");
            lengths.push(solution["moves"].clone());
        }
        assert_eq!(lengths, [2, 3, 3, 4, 4, 5, 6]);
    }
}

#[test]
fn a_streak_crosses_a_months_end_new_year_and_a_leap_day() {
    for days in [
        ["2027-04-29", "2027-04-30", "2027-05-01"],
        ["2027-12-31", "2028-01-01", "2028-01-02"],
        ["2028-02-28", "2028-02-29", "2028-03-01"],
    ] {
        let home = Home::new();
        for day in days {
            solve_puzzle(&home, day, &format!("{day}T23:59"), &[]);
        }
        let mut game = calendar_at(&home, &format!("{}T23:59", days[2]));
        assert_eq!([&game.json()["streak"], &game.json()["best_streak"]], [3, 3], "{days:?}");
        let in_last_month = game.json()["wins"].as_array().unwrap().len();
        game.send("earlier").unwrap();
        assert_eq!(in_last_month + game.json()["wins"].as_array().unwrap().len(), 3);

        let mut later = calendar_at(&home, "2029-01-01T00:00");
        assert_eq!([&later.json()["streak"], &later.json()["best_streak"]], [0, 3]);
    }
}

#[test]
fn the_open_calendar_counts_down_and_turns_over_at_midnight() {
    let home = Home::new();
    let mut game = opened_at(&home, "2027-12-31T18:48");
    game.frames();
    game.click("Daily");
    assert_has(shown_words(&mut game), &["December 2027", "the next is in 5 h 12 min"]);
    game.set_clock("2028-01-01T00:00:30Z");
    game.press("");
    assert_has(shown_words(&mut game), &["January 2028", "the next is in 24 h 0 min"]);
    game.press("Enter");
    assert_eq!(game.json()["level"], "Daily 2028-01-01");
}

#[test]
fn arrows_and_clicks_choose_a_day_but_none_that_is_to_come() {
    let mut game = calendar_at(&Home::new(), "2028-03-01T12:00");
    for (keys, day) in [
        ("Right Down", "2028-03-01"),
        ("Left", "2028-02-29"),
        ("Up", "2028-02-22"),
        ("PageUp PageUp", "2027-12-22"),
    ] {
        game.press(keys);
        assert_eq!(game.json()["date"], day);
    }
    game.frames();
    game.click("17");
    game.press("2");
    assert_has(game.screen(), &["Daily puzzle 2027-12-17, late"]);
    game.press("Esc");
    assert_eq!(game.json()["date"], "2027-12-17");
}

#[test]
fn late_and_helped_wins_look_different() {
    let home = Home::new();
    solve_puzzle(&home, "2027-01-04", "2027-01-04T09:00", &[]);
    solve_puzzle(&home, "2027-01-05", "2027-01-05T09:00", &["hint"]);
    solve_puzzle(&home, "2027-01-06", "2027-01-07T09:00", &[]);
    solve_puzzle(&home, "2027-01-08", "2027-01-07T09:00", &[]);
    let mut game = calendar_at(&home, "2027-01-08T09:00");
    let wins = game.json()["wins"].clone();
    let manners: Vec<&Value> = wins.as_array().unwrap().iter().map(|win| &win["how"]).collect();
    assert_eq!(json!(manners), json!(["unaided", "helped", "late"]));
    // The legend has each sign once too.
    let window = shown(&mut game);
    assert_eq!(["◆", "◇", "◦"].map(|sign| window.matches(sign).count()), [2; 3], "{window}");
}

#[test]
fn a_result_has_a_bar_for_each_move_and_can_be_copied_again_later() {
    let (home, level) = (Home::new(), "candy --level daily-2027-01-05");
    let swaps = winning_swaps(level);
    let mut game = opened_at(&home, "2027-01-05T12:00");
    game.start(level).unwrap();
    send_all(&mut game, &swaps[..2]);
    game.send("undo").unwrap();

    let mut game = opened_at(&home, "2027-01-05T13:00");
    game.start("candy --continue").unwrap();
    send_all(&mut game, &swaps[1..]);
    let shared = game.send("share").unwrap();
    let lines: Vec<&str> = shared.lines().collect();
    assert!(lines[0].starts_with("Glyphcade Daily 2027-01-05 ★"), "{shared}");
    assert_eq!(lines[1].chars().count(), swaps.len());
    assert_has(lines[2], &[&format!("{} moves (par ", swaps.len()), "with undo", "streak 1"]);
    assert!(swaps.iter().all(|swap| !shared.contains(&swap[..2])), "{shared}");

    let mut game = calendar_at(&home, "2027-02-09T08:00");
    assert_has(game.send("share").unwrap_err(), &["not been won"]);
    game.send("2027-01-05").unwrap();
    assert_eq!(game.send("share").unwrap(), shared);
    send_all(&mut game, &["watch", "last"].map(String::from));
    assert_eq!(game.json()["status"], "won");
}
