//! Prize hunt.

use serde_json::json;

use crate::support::*;

const CLASSIC: [&str; 10] = ["0 0", "0 5", "1 1", "1 5", "2 2", "3 1", "3 5", "4 3", "5 0", "5 3"];

#[test]
fn the_console_shows_the_exact_lines_then_the_count_rating_and_history() {
    let ran = Home::new().run("prizes --console", "0 1\n2\n2\n[2],[2]\n6 0\n0,0\n5 3\n");
    let turns = [
        "Turn 1: you selected index [0],[1]. Prize found is false.. Total prizes found: 0.",
        "Turn 2: you selected index [2],[2]. Prize found is true... Total prizes found: 1.",
        "Turn 3: you selected index [2],[2]. Prize found is false.. Total prizes found: 1.",
        "Turn 4: you selected index [0],[0]. Prize found is true... Total prizes found: 2.",
        "Turn 5: you selected index [5],[3]. Prize found is true... Total prizes found: 3.",
    ];
    let told: Vec<&str> = ran
        .out
        .lines()
        .filter(|line| line.contains("you selected") || line.contains("Rating"))
        .collect();
    assert_eq!(told, [&turns[..], &["You found 3 prizes. Rating: good"], &turns].concat());
    assert_has(&ran.out, &["Column (0 to 5): 2", "outside the room"]);
    assert_eq!(ran.code, Some(0));
}

#[test]
fn each_count_has_its_rating() {
    for (found, rating) in
        ["try again", "ok", "sad", "good", "super", "excellent"].into_iter().enumerate()
    {
        let mut game = started("prizes");
        for cell in CLASSIC[..found].iter().chain(&["0 1"; 5]).take(5) {
            game.send(cell).unwrap();
        }
        let state = game.json();
        assert_eq!(
            [&state["status"], &state["found"], &state["rating"]],
            [&json!("over"), &json!(found), &json!(rating)]
        );
        assert_eq!(game.send("1 1").unwrap_err().code(), "game_over");
    }
}

#[test]
fn the_classic_room_has_its_ten_prizes() {
    let mut game = started("prizes");
    for cell in (0..36).map(|at| format!("{} {}", at / 6, at % 6)) {
        game.send(&cell).unwrap();
        assert_eq!(game.json()["found"], u8::from(CLASSIC.contains(&cell.as_str())), "{cell}");
        game.send("retry").unwrap();
    }
}

#[test]
fn a_refused_line_costs_no_turn() {
    let mut game = started("prizes --json");
    let lines = [
        ("6 0", "off_board"),
        ("0 -1", "off_board"),
        ("2", "incomplete_command"),
        ("1 2 3", "unknown_command"),
    ];
    for (line, code) in lines.into_iter().chain([
        ("1.5 2", "unknown_command"),
        ("undo", "no_undo"),
        ("hint", "no_hint"),
    ]) {
        assert_eq!(game.send(line).unwrap_err().code(), code, "{line}");
        assert_eq!(game.json()["turn"], 0);
    }
}

#[test]
fn a_clue_counts_the_unfound_prizes_around_at_the_time() {
    let mut game = started("prizes --clues");
    assert_has(game.send("2 1").unwrap(), &["\nClue: 3 unfound prizes"]);
    game.send("1 1").unwrap();
    game.send("1 2").unwrap();
    let clues: Vec<_> = game.json()["searched"]
        .as_array()
        .unwrap()
        .iter()
        .map(|search| search["clue"].clone())
        .collect();
    assert_eq!(clues, [3, 2, 1]);
    assert_has(game.screen(), &[" 1  .  $2 1  .", " 2  .  3  ."]);
}

#[test]
fn random_hides_ten_prizes_and_nothing_shows_them_until_the_end() {
    let (mut seen, mut rooms) = (Vec::new(), Vec::new());
    for seed in 1..=6 {
        let mut game = started(&format!("prizes --random --seed {seed}"));
        let all = [
            game.json().to_string(),
            game.screen(),
            game.send("row 0").unwrap(),
            game.frames().concat(),
        ]
        .concat();
        seen.push(
            all.replace(&format!("Seed {seed}"), "").replace(&format!("\"seed\":\"{seed}\""), ""),
        );
        (0..5).for_each(|_| drop(game.send("0 0").unwrap()));
        let end = game.json();
        assert_eq!(
            end["missed"].as_array().unwrap().len() as u64 + end["found"].as_u64().unwrap(),
            10
        );
        assert!(!rooms.contains(&end["missed"]));
        rooms.push(end["missed"].clone());
    }
    assert!(seen.iter().all(|shown| *shown == seen[0]));
}

#[test]
fn a_found_prize_stays_gone_in_a_continued_game() {
    let mut game = started("prizes");
    game.send("0 0").unwrap();
    let mut continued = testbed();
    continued.load(&game.save()).unwrap();
    assert_has(continued.send("0 0").unwrap(), &["Turn 2", "false.. Total prizes found: 1."]);
}
