//! `try`, with which a script looks ahead.

use std::collections::BTreeSet;

use bevy::prelude::*;
use glyphcade::prelude::*;
use serde_json::Value;

use crate::support::*;

const FIELDS: [&str; 6] = ["board", "score", "gained", "status", "goals", "legal"];

fn tried(game: &mut Testbed, what: &str) -> Vec<Value> {
    game.send(&format!("try {what}")).unwrap();
    game.json()["tried"].as_array().unwrap().clone()
}

#[test]
fn it_changes_nothing_and_meets_other_refills() {
    let (mut trying, mut plain) = (level(EVERY_MECHANIC), level(EVERY_MECHANIC));
    for _ in 0..3 {
        let swap = a_legal_swap(&plain.json(), 1).unwrap();
        let outcomes = tried(&mut trying, &format!("{swap} 8"));
        let boards: BTreeSet<_> = outcomes.iter().map(|after| after["board"].to_string()).collect();
        assert_eq!(outcomes.len(), 8);
        assert!(boards.len() > 4, "{boards:?}");
        trying.send(&swap).unwrap();
        plain.send(&swap).unwrap();
        assert_eq!(trying.json(), plain.json());
    }
}

#[test]
fn it_does_not_depend_on_the_coming_refills() {
    let mut game = level("seed = 3");
    let what = format!("{} 4", a_legal_swap(&game.json(), 0).unwrap());
    let blind = tried(&mut game, &what);
    let mut save: Value = serde_json::from_str(&game.save()).unwrap();
    save["state"]["random"] = "1 2 3 4".into();
    let drops = format!("drops = \"{}\"", "O ".repeat(99));
    save["document"]["lines"].as_array_mut().unwrap().push(drops.into());
    game.load(&save.to_string()).unwrap();
    assert_eq!(tried(&mut game, &what), blind);
}

#[test]
fn with_no_refills_it_is_what_the_move_does() {
    let mut game = started("candy --level puzzles/last-word");
    while game.json()["status"] == "playing" {
        game.send("hint").unwrap();
        let swap = game.json()["hint"].as_str().unwrap().to_owned();
        let outcomes = tried(&mut game, &swap);
        game.send(&swap).unwrap();
        assert_eq!(outcomes.len(), 1);
        for field in FIELDS {
            assert_eq!(outcomes[0].get(field).unwrap(), &game.json()[field], "{field}");
        }
    }
    assert_eq!(game.send("try a1 a2").unwrap_err().code(), "game_over");
}

#[test]
fn it_is_refused_as_the_move_would_be_or_for_its_count() {
    let mut game = level(&calm_board("a1=R b1=R d1=R"));
    for (line, code) in [
        ("try", "incomplete_command"),
        ("try it", "unknown_command"),
        ("try e5 e6", "no_match"),
        ("try a1 c1", "not_adjacent"),
        ("try z1 z2 3", "off_board"),
        ("try c1 d1 0", "out_of_range"),
        ("try c1 d1 1001", "out_of_range"),
        ("try c1 d1 many", "bad_number"),
    ] {
        assert_eq!(game.send(line).unwrap_err().code(), code, "{line}");
    }
    assert_eq!(tried(&mut game, "D1 left 1,000").len(), 1000);
}

#[test]
fn it_says_what_came_of_it_and_marks_the_result() {
    let home = Home::new();
    home.write("level.toml", format!("target = 10\n{}", calm_board("a1=R b1=R d1=R")));
    let ran = home
        .run("candy --level level.toml --seed 1 --console --data-dir d", "try c1 d1 50\nc1 d1\n");
    assert_has(ran.out, &["Tried c1 d1 50 times: ", " on average; 50 won."]);
    assert_eq!(home.run("scores --json --data-dir d", "").last()["assisted"], true);
}

#[test]
fn an_outside_observer_sees_every_candy_come_and_go() {
    fn gained(mut game: Testbed) -> u64 {
        game.start(ENDLESS).unwrap();
        let swap = a_legal_swap(&game.json(), 0).unwrap();
        tried(&mut game, &swap)[0]["gained"].as_u64().unwrap()
    }
    let pay_for_new = |_: On<Add, Piece>, mut score: ResMut<Score>| score.add(1000);
    let pay_for_gone = |_: On<Remove, Piece>, mut score: ResMut<Score>| score.add(1000);
    let plain = gained(testbed());
    let new = gained(Testbed::new(move |app| _ = app.add_observer(pay_for_new)).unwrap());
    let gone = gained(Testbed::new(move |app| _ = app.add_observer(pay_for_gone)).unwrap());
    assert!(new >= plain + 3000 && new == gone, "{plain}, {new}, {gone}");
}
