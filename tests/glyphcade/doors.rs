//! Doors.

use std::collections::BTreeSet;

use serde_json::json;

use crate::support::*;

const TRANSCRIPT: &str = "\
How many classrooms in each floor?: 30
How many rounds in this game?: 5
At the end of round 5 the total number of open doors is 19 (7 in floor1 and 12 in floor2)
The open doors are:
First Floor: Door2 Door10 Door12 Door14 Door22 Door24 Door26
Second Floor: Door3 Door5 Door6 Door9 Door10 Door12 Door18 Door20 Door21 Door24 Door25 Door27
Play the game again (Y/N)? ";

#[test]
fn the_dialogue_is_exact_and_y_starts_it_again() {
    let ran = Home::new().run("doors --console", "30\n5\nY\n30\n5\nn\n30\n");
    assert_eq!((ran.out, ran.code), (format!("{TRANSCRIPT}Y\n{TRANSCRIPT}n\n"), Some(0)));
}

#[test]
fn any_other_answer_ends_it() {
    for answer in ["", "yes", "help", "next"] {
        assert_eq!(
            Home::new().run("doors --console", format!("30\n5\n{answer}\n30\n")).out,
            format!("{TRANSCRIPT}{answer}\n")
        );
    }
}

#[test]
fn started_from_the_menu_it_returns_there() {
    let ran = Home::new().run("--console", "6\n30\n5\n\n");
    assert_has(&ran.out, &[TRANSCRIPT]);
    assert_eq!(ran.out.matches("Campaign").count(), 2);
}

#[test]
fn a_bad_number_is_refused_with_the_reason_and_asked_again() {
    let ran = Home::new()
        .run("doors --console", "0\n-3\n2.5\n1,5\n\n1000001\n1\n1000000000000000001\n1_0\n");
    assert_eq!(
        [
            ran.out.matches("How many classrooms").count(),
            ran.out.matches("How many rounds").count()
        ],
        [7, 2]
    );
    assert_has(
        &ran.out,
        &[
            "`0` is too small",
            "`-3` is negative",
            "`2.5` is not a whole",
            "`1,5` is not a whole",
            "An empty answer",
        ],
    );
    assert_has(
        &ran.out,
        &[
            "1 to 1,000,000.",
            "1,000,000,000,000,000,000.",
            "round 10 ",
            "First Floor: none\nSecond Floor: none\n",
        ],
    );
}

#[test]
fn with_both_flags_it_prints_the_result_and_exits() {
    let (home, result) =
        (Home::new(), TRANSCRIPT.lines().skip(2).take(4).map(|line| format!("{line}\n")));
    assert_eq!(
        home.run("doors --rooms 30 --rounds 5 --console", "y\n").out,
        result.collect::<String>()
    );
    let expected = json!({"ok": true, "game": "doors", "rooms": 6, "round": 2, "round_text": "2", "open": [[2, 4, 6], [3, 6]]});
    assert_eq!(home.run("doors --rooms 6 --rounds 2 --json", "y\n").objects(), [expected]);
    home.run("doors --rooms 6 --json", "").assert_refused(&["--rounds"]);
}

#[test]
fn a_door_is_open_if_an_odd_number_of_rounds_toggled_it() {
    let mut game = testbed();
    for (rooms, rounds) in [(1, 1), (2, 1), (7, 6), (7, 7), (100, 37), (360, 10u64.pow(18))] {
        game.start(&format!("doors --rooms {rooms} --rounds {rounds}")).unwrap();
        let toggles = |door: u64, floor| {
            (1..door.min(rounds + 1))
                .filter(|round| round % 2 != floor && door.is_multiple_of(round + 1))
                .count()
        };
        let open = [0, 1].map(|floor| {
            (1..=rooms).filter(|door| toggles(*door, floor) % 2 == 1).collect::<Vec<_>>()
        });
        assert_eq!(game.json()["open"], json!(open), "{rooms} rooms, {rounds} rounds");
    }
}

#[test]
fn the_window_steps_through_the_rounds() {
    let mut game = started("doors --rooms 30 --rounds 5");
    for (keys, round) in [(",", 4), (", ,", 2), (".", 3), ("End .", 5), ("Home , .", 1)] {
        game.press(keys);
        assert_eq!(game.json(), started(&format!("doors --rooms 30 --rounds {round}")).json());
    }
}

#[test]
fn the_window_scrolls_and_names_the_rounds_that_toggled_a_door() {
    let mut game = started("doors --rooms 500 --rounds 9");
    game.press(&format!("Down Down Down Down Down {}", "Right ".repeat(19)));
    let screen = game.frames().concat();
    assert_has(
        &screen,
        &["Doors 61 to 120 of 500", "Door120, floor 1: open, toggled in rounds 1, 3, 5, 7, 9"],
    );
    assert_has(&screen, &["Door120, floor 2: closed, toggled in rounds 2, 4"]);
}

#[test]
fn the_windows_answer_lists_every_open_door() {
    for (rooms, rounds) in [(30, 1), (300, 40)] {
        let mut game = started(&format!("doors --rooms {rooms} --rounds {rounds}"));
        let mut listed = [BTreeSet::new(), BTreeSet::new()];
        for keys in
            ["End"].into_iter().chain(["Right"; 299]).take(if rooms == 30 { 1 } else { 300 })
        {
            game.press(keys);
            let screen = shown(&mut game);
            let lists =
                screen.split_once("First Floor:").unwrap().1.split_once("Second Floor:").unwrap();
            for (listed, list) in listed.iter_mut().zip([lists.0, lists.1]) {
                listed.extend(
                    list.split_whitespace()
                        .filter_map(|word| word.strip_prefix("Door")?.parse::<u32>().ok()),
                );
            }
        }
        assert_eq!(json!(listed), game.json()["open"]);
    }
}

#[test]
fn the_visitor_walks_the_rounds_and_space_does_not_leave() {
    let mut game = started("doors --rooms 6 --rounds 2");
    let frames = game.frames();
    let first_floor = |frame: &String| {
        frame
            .split_once("First floor\n")
            .unwrap()
            .1
            .lines()
            .next()
            .unwrap()
            .replace(['[', ']'], " ")
    };
    let mut states: Vec<String> =
        frames.iter().map(first_floor).map(|row| row.split_whitespace().collect()).collect();
    states.dedup();
    assert_eq!(states, ["#1#2#3#4#5#6", "#1/2#3#4#5#6", "#1/2#3/4#5#6", "#1/2#3/4#5/6"]);
    assert_has(frames.last().unwrap(), &["Round 2 of 2", "Space play"]);

    game.press("Space");
    assert_has(&game.frames()[0], &["Round 0 of 2", "Space pause", "End skip"]);
    game.press("Home Space Space");
    assert_eq!((game.frames().len(), &game.json()["round"]), (1, &json!(0)), "it is paused");
    game.press("Space Right");
    assert_eq!((game.frames().len(), &game.json()["round"]), (1, &json!(2)), "it is skipped");

    let mut huge = started("doors --rooms 3000 --rounds 1000000000000000000");
    assert!(huge.frames().len() < 200);
    assert_eq!(huge.json()["round_text"], "1000000000000000000");
}
