//! Doors as a puzzle.

use bevy::prelude::*;
use glyphcade::{
    doors::{DoorStep, Round},
    prelude::*,
};
use serde_json::{Value, json};

use crate::support::*;

const LESSON: &str = "doors --lesson --console";

fn numbers(array: &Value) -> Vec<usize> {
    array.as_array().unwrap().iter().map(|number| number.as_u64().unwrap() as usize).collect()
}

/// For each subset of the visitors, as a bit for each, counts the ways in which just those close a
/// floor's `open` doors. It tries every start of every visitor.
fn count_ways(steps: &[usize], rooms: usize, open: u32, subset: usize, ways: &mut [usize]) {
    let Some((&step, others)) = steps.split_last() else {
        ways[subset] += usize::from(open == 0);
        return;
    };
    count_ways(others, rooms, open, subset, ways);
    let mut pattern: u32 = (0..rooms).step_by(step).map(|door| 1 << door).sum();
    while pattern.count_ones() >= 3 {
        count_ways(others, rooms, open ^ pattern, subset | 1 << others.len(), ways);
        pattern = (pattern << 1) & ((1 << rooms) - 1);
    }
}

fn count_solutions(state: &Value) -> usize {
    let visitors = state["visitors"].as_array().unwrap();
    let steps = numbers(&visitors.iter().map(|visitor| visitor["step"].clone()).collect());
    let rooms = state["rooms"].as_u64().unwrap() as usize;
    let [first, second] = [0, 1].map(|floor| {
        let open = numbers(&state["open"][floor]).iter().map(|door| 1 << (door - 1)).sum();
        let mut ways = vec![0; 1 << steps.len()];
        count_ways(&steps, rooms, open, 0, &mut ways);
        ways
    });
    // Those who are not on the first floor are on the second.
    first.iter().zip(second.iter().rev()).map(|(first, second)| first * second).sum()
}

fn check_puzzles(seeds: u64) {
    let mut game = testbed();
    for (visitors, rooms) in [(3, 12), (4, 16), (5, 20), (6, 20)] {
        for seed in 0..seeds {
            game.start(&format!("doors --puzzle {visitors} --seed {seed} --json")).unwrap();
            assert_eq!(count_solutions(&game.json()), 1, "{visitors}, {seed}");
            for _ in 0..visitors {
                game.send("hint").unwrap();
            }
            let end = game.json();
            assert_eq!(json!([end["status"], end["rooms"]]), json!(["won", rooms]));
            let (mut toggled, mut starts, mut steps) = (Vec::new(), Vec::new(), Vec::new());
            for visitor in end["visitors"].as_array().unwrap() {
                let [step, floor, door] =
                    ["step", "floor", "door"].map(|field| visitor[field].as_u64().unwrap());
                assert!((2..=8).contains(&step) && !steps.contains(&step));
                steps.push(step);
                starts.push((floor, door));
                toggled.extend((door..=rooms).step_by(step as usize).map(|door| (floor, door)));
            }
            let pairs_in = |doors: &mut Vec<(u64, u64)>| {
                doors.sort();
                doors.chunk_by(PartialEq::eq).filter(|same| same.len() == 2).count()
            };
            assert!(visitors == 3 || pairs_in(&mut toggled) >= 2, "{visitors}, {seed}");
            let pairs = pairs_in(&mut starts);
            starts.dedup();
            assert_eq!([pairs, visitors - starts.len()], [usize::from(visitors == 6); 2], "{seed}");
        }
    }
}

#[test]
fn puzzles_have_one_solution_and_are_as_hard_as_their_size() {
    check_puzzles(15);
    assert_eq!(count_solutions(&started(LESSON).json()), 1);
    let mirrored = json!({"rooms": 12, "open": [[1, 6, 11], [1, 6, 11]], "visitors": [{"step": 5}, {"step": 5}]});
    assert_eq!(count_solutions(&mirrored), 2);
}

#[test]
#[ignore = "takes a minute"]
fn a_thousand_puzzles_of_each_size() {
    check_puzzles(1000);
}

#[test]
fn a_visitor_is_sent_moved_recalled_and_undone() {
    let mut game = started(LESSON);
    let start = game.json();
    assert_eq!(start["open"], json!([[3, 5, 7, 9, 11], [1, 2, 8, 9, 11]]));
    assert_eq!(start["visitors"][1], json!({"step": 3, "floor": null, "door": null}));
    assert_eq!(game.send("look 3 2 2").unwrap(), "It would close 2, 8 and 11, and open 5.");
    for (line, open, sendings) in [
        ("send 3 2 2", json!([[3, 5, 7, 9, 11], [1, 5, 9]]), 1),
        ("send 3 2 2", json!([[3, 5, 7, 9, 11], [1, 5, 9]]), 1),
        ("send 3 1 5", json!([[3, 7, 8, 9], [1, 2, 8, 9, 11]]), 2),
        ("undo", json!([[3, 5, 7, 9, 11], [1, 5, 9]]), 2),
        ("redo", json!([[3, 7, 8, 9], [1, 2, 8, 9, 11]]), 2),
        ("recall 3", start["open"].clone(), 2),
    ] {
        game.send(line).unwrap();
        assert_eq!(json!([game.json()["open"], game.json()["sendings"]]), json!([open, sendings]));
    }
    for (line, code) in [
        ("send 5 1 1", "no_visitor"),
        ("recall 3", "no_visitor"),
        ("send 3 0 1", "off_board"),
        ("send 3 1 13", "off_board"),
        ("send 3 1 7", "too_few_doors"),
        ("send 3", "unknown_command"),
        ("redo", "nothing_to_redo"),
    ] {
        assert_eq!(game.send(line).unwrap_err().code(), code, "{line}");
    }
    assert_eq!(game.json()["open"], start["open"]);
}

#[test]
fn undone_sendings_cost_stars_and_hints_mend_wrong_ones() {
    for (wrong, stars) in [(0, 3), (1, 2), (2, 2), (3, 1)] {
        let mut game = started(LESSON);
        for door in 1..=wrong {
            game.send("undo").ok();
            game.send(&format!("send 4 1 {door}")).unwrap();
        }
        let mut continued = testbed();
        continued.load(&game.save()).unwrap();
        for _ in 0..3 {
            continued.send("hint").unwrap();
        }
        assert_eq!(continued.json()["stars"], stars);
    }
}

#[test]
fn a_save_must_fit_its_puzzle() {
    let mut game = started(LESSON);
    game.send("send 3 1 5").unwrap();
    let save: Value = serde_json::from_str(&game.save()).unwrap();
    assert_eq!(save["progress"], "1 sending");
    for (place, value) in [
        ("/sendings/done/0/to/step", json!(0)),
        ("/sendings/done/0/to/door", json!(99)),
        ("/sendings/done/0/to", json!(null)),
        ("/sendings/count", json!(0)),
    ] {
        let mut edited = save.clone();
        *edited["state"].pointer_mut(place).unwrap() = value;
        assert_eq!(game.load(&edited.to_string()).unwrap_err().code(), "bad_save", "{place}");
    }
    let mut claims_a_win = save;
    claims_a_win["state"]["status"] = json!("won");
    assert_eq!(game.load(&claims_a_win.to_string()).unwrap_err().code(), "bad_save");
    started("doors --puzzle 4").check_consistency(&["undo", "redo", "recall 3", "hint"]).unwrap();
}

#[test]
fn a_script_continues_the_puzzle_that_it_names() {
    let home = Home::new();
    let states = [3, 4]
        .map(|visitors| home.script(&format!("doors --puzzle {visitors}")).send("hint").clone());
    assert_eq!(states[0]["game"], "doors");
    assert_eq!(home.script("doors --continue").send("board")["open"], states[1]["open"]);
    let mut script = home.script("doors --puzzle 3 --continue");
    assert_eq!(script.send("board")["open"], states[0]["open"]);
    script.send("hint");
    assert_eq!(script.send("hint")["status"], "won");
    script.quit();
    let scores = home.run("scores --data-dir data", "").out;
    assert_has(scores, &["Doors, 3 visitors", "3 sendings, 3 stars, with hints"]);
    home.run("doors --puzzle 3 --rooms 5 --json", "").assert_refused(&["has no --rooms"]);
    home.run("doors --seed 1 --json", "").assert_refused(&["--seed needs --puzzle"]);
    home.run("doors --puzzle 7 --json", "").assert_refused(&["from 3 to 6"]);
    let spoken = home.run("doors --lesson --speak", "send 2 1 3\n").out;
    assert_has(spoken, &["Open on floor 1: 3, 5, 7, 9 and 11.", "Open on floor 1: none."]);
}

#[test]
fn the_classic_games_systems_toggle_the_doors() {
    let mut game = with(|app, _| {
        let stop_early = |mut round: ResMut<Round>| round.doors.truncate(2);
        app.add_systems(DoorStep::Visit, stop_early.after(Core));
    })
    .unwrap();
    game.start(LESSON).unwrap();
    game.send("send 2 1 3").unwrap();
    assert_eq!(game.json()["open"][0], json!([7, 9, 11]));
}

#[cfg(feature = "window")]
#[test]
fn keys_and_fingers_look_before_they_send() {
    use bevy::input::touch::TouchPhase;

    let mut game = started("doors --lesson");
    game.press("Down Right Right");
    assert_has(shown_words(&mut game), &["visitor 2 would close 3, 5, 7, 9 and 11"]);
    assert_eq!(game.json()["sendings"], 0);
    game.press("Enter");
    assert!(game.frames().len() > 5, "the visitor is seen at each of its five doors");
    game.press("Up Left v Enter");
    assert_eq!(game.json()["visitors"][2], json!({"step": 4, "floor": 2, "door": 2}));
    game.press("u");
    assert_eq!(game.json()["visitors"][2]["door"], Value::Null);

    // On a phone each floor has two rows of six, and the visitors are under them.
    game.resize(390.0, 844.0, 1.0);
    let tap = |game: &mut Testbed, cell: &str| {
        game.frames();
        let point = game.place_of(cell).center();
        game.touch(1, TouchPhase::Started, point);
        game.touch(1, TouchPhase::Ended, point);
        game.json()["sendings"].clone()
    };
    assert_eq!(["a1", "a1", "b1", "b1"].map(|cell| tap(&mut game, cell)), [2, 3, 3, 4]);
    assert_eq!(game.json()["status"], "won");
}

#[test]
fn one_seeds_puzzles_do_not_give_each_other_away() {
    let mut game = testbed();
    for seed in 300..305 {
        let [five, six] = [5, 6].map(|visitors| {
            game.start(&format!("doors --puzzle {visitors} --seed {seed}")).unwrap();
            game.json()["open"].clone()
        });
        assert!(five[0] != six[0] && five[1] != six[1], "{seed}");
    }
}
