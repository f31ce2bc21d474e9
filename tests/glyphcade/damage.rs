//! Files that were cut or edited give an error or a valid game, never a panic.

use std::cell::RefCell;

use glyphcade::prelude::*;
use proptest::{prelude::*, sample::Index};
use serde_json::{Value, json};

use crate::support::*;

const LEVEL: &str = include_str!("../fixtures/v1/level.toml");
const SAVES: [&str; 2] = [
    include_str!("../fixtures/v1/saves/candy.json"),
    include_str!("../fixtures/v1/saves/prizes.json"),
];
const SETTINGS: &str = include_str!("../fixtures/v1/settings.toml");

/// A game that opened must show, play and save, and that save must open.
fn check_valid(game: &mut Testbed) {
    game.frames();
    let next = game.json().get("legal").and_then(|legal| legal[0].as_str().map(str::to_owned));
    assert_eq!(
        next.is_some(),
        game.json()["game"] == "candy" && game.json()["status"] == "playing"
    );
    next.iter().for_each(|swap| drop(game.send(swap).unwrap()));
    for line in ["1 1", "undo", "undo", "redo", "goals"] {
        let _ = game.send(line);
        game.screen();
    }
    let save = game.save();
    game.load(&save).unwrap();
}

fn edits() -> impl Strategy<Value = Vec<(Index, usize, &'static str)>> {
    let inserts = [
        "",
        "",
        "0",
        "1",
        "9",
        "-",
        "99999999999999999999",
        "\"",
        "\n",
        " ",
        "R",
        "@",
        ".",
        "#1",
        "?",
        "[",
        "]",
        "=",
        "é",
        "\0",
    ];
    prop::collection::vec((any::<Index>(), 0..3usize, prop::sample::select(inserts.to_vec())), 1..3)
}

fn apply(text: &str, edits: &[(Index, usize, &str)]) -> String {
    let mut characters: Vec<char> = text.chars().collect();
    for (at, cut, insert) in edits {
        let at = at.index(characters.len() - cut);
        characters.splice(at..at + cut, insert.chars());
    }
    characters.into_iter().collect()
}

thread_local! {
    /// One for all the cases of a test, since a window takes long to set up.
    static GAME: RefCell<Testbed> = RefCell::new(testbed());
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn saves_with_random_edits(which in 0..2usize, edits in edits()) {
        let save = apply(SAVES[which], &edits);
        GAME.with_borrow_mut(|game| {
            let _ = game.replay(&save);
            if game.load(&save).is_ok() {
                check_valid(game);
            }
        });
    }

    #[test]
    fn levels_with_random_edits(edits in edits()) {
        GAME.with_borrow_mut(|game| match game.start_level(&apply(LEVEL, &edits)) {
            Ok(()) => check_valid(game),
            Err(refusal) => assert_has(refusal, &[", line "]),
        });
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn settings_with_random_edits(edits in edits()) {
        let (home, text) = (Home::new(), apply(SETTINGS, &edits));
        home.write("settings.toml", &text);
        let ran = home.run("prizes --json --data-dir .", "0 0");
        prop_assert_eq!((ran.code, &ran.last()["found"], home.read("settings.toml")), (Some(0), &json!(1), text));
    }
}

#[test]
fn a_save_cut_at_any_length_is_refused() {
    let mut game = testbed();
    for save in SAVES.map(str::trim_end) {
        for length in (0..save.len()).filter(|length| save.is_char_boundary(*length)) {
            assert_eq!(game.load(&save[..length]).unwrap_err().code(), "bad_save");
        }
    }
}

/// The path of every value in a save.
fn pointers(value: &Value, path: String) -> Vec<String> {
    let children: Vec<(String, &Value)> = match value {
        Value::Object(fields) => fields.iter().map(|(name, value)| (name.clone(), value)).collect(),
        Value::Array(items) => {
            items.iter().enumerate().map(|(at, value)| (at.to_string(), value)).collect()
        }
        _ => Vec::new(),
    };
    children
        .into_iter()
        .flat_map(|(name, child)| pointers(child, format!("{path}/{name}")))
        .chain([path.clone()])
        .collect()
}

#[test]
fn any_value_of_a_save_can_be_replaced_by_an_extreme() {
    let mut game = testbed();
    for save in SAVES.map(|save| serde_json::from_str::<Value>(save).unwrap()) {
        for pointer in pointers(&save, String::new()) {
            for extreme in
                [json!(null), json!(0), json!(u32::MAX), json!(u64::MAX), json!("z26"), json!([])]
            {
                let mut edited = save.clone();
                *edited.pointer_mut(&pointer).unwrap() = extreme;
                if game.load(&edited.to_string()).is_ok() {
                    check_valid(&mut game);
                }
            }
        }
    }
}

#[test]
fn values_that_no_game_can_reach_are_refused_and_the_game_in_play_stays() {
    let huge = json!(vec!["R G ".repeat(500); 1000]);
    let mut game = started(ENDLESS);
    let before = game.json();
    for (which, pointer, value, cause) in [
        (0, "/state/board", huge, "must be 9x9"),
        (0, "/state/board/4", json!("RG Y B R G Y B R G"), "`RG` is not a token"),
        (0, "/state/board/4", json!("R G Y B R G Y B R G"), "must be 9x9"),
        (0, "/state/board/4", json!("R R R G Y B R G Y"), "has a run"),
        (0, "/state/board/4", json!("? G Y B R G Y B R"), "a5 cannot be `?`"),
        (0, "/state/board/4", json!(". G Y B R G Y B R"), "a5 cannot be `.`"),
        (0, "/state/board/4", json!("O G Y B R G Y B R"), "O is not among"),
        (0, "/state/moves/left", json!(9999), "do not add up"),
        (0, "/state/goals/0/total", json!(1), "not the level's"),
        (0, "/state/goals/1/left", json!(99_999), "than was ordered"),
        (0, "/state/jelly", json!({"a5": 3}), "jelly"),
        (0, "/state/moves", json!({"made": 33, "left": 99, "granted": 82}), "more moves"),
        (0, "/state/score", json!(u64::MAX), "that score"),
        (0, "/state/last_move/stuck", json!(true), "status"),
        (0, "/state/last_move/swap", json!("z26 a1"), "last move"),
        (0, "/state/board/4", json!("#3 #3 #3 #3 #3 #3 #3 #3 #3"), "blocker"),
        (0, "/state/drops_used", json!(99), "drops"),
        (0, "/state/random", json!("0 0 0 0"), "not all zero"),
        (1, "/state/hunt/searches/0/cell", json!("z26"), "not on the board"),
        (1, "/state/hunt/history/0", json!("\u{1b}[2J"), "do not fit"),
    ] {
        let mut save: Value = serde_json::from_str(SAVES[which]).unwrap();
        *save.pointer_mut(pointer).unwrap() = value;
        assert_has(game.load(&save.to_string()).expect_err(pointer), &[cause]);
        assert_eq!(game.json(), before);
    }
}
