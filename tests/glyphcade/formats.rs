//! Files as each format version wrote them. Every later release must open these, so never edit
//! them: add a folder for the next version.

use std::fs;

use crate::support::*;

fn home_with(version: &str) -> Home {
    let home = Home::new();
    for name in [
        "saves/candy.json",
        "saves/prizes.json",
        "replays/candy.json",
        "scores.jsonl",
        "settings.toml",
        "level.toml",
    ] {
        home.write(
            name,
            fs::read(in_repository(&format!("tests/fixtures/{version}/{name}"))).unwrap(),
        );
    }
    home
}

#[test]
fn version_1_opens_whole() {
    let home = home_with("v1");
    let runs = [
        ("candy --continue", "redo\nundo\nundo\nundo\n"),
        ("prizes --continue", "5 5\n"),
        ("replay replays/candy.json", ""),
        ("scores", ""),
        ("candy --level level.toml", ""),
    ];
    let fields = [
        "game",
        "seed",
        "status",
        "score",
        "moves_left",
        "board",
        "jelly",
        "orders",
        "history",
        "title",
        "moves",
        "hint",
        "date",
    ];
    let mut told = String::new();
    for (arguments, input) in runs {
        let ran = home.run(&format!("{arguments} --json --data-dir ."), input);
        assert_eq!((ran.code, ran.err.as_str()), (Some(0), ""), "{arguments}");
        told += &format!("{arguments}\n");
        // Only the fields of version 1, since later releases may report more.
        for object in ran.objects() {
            let known =
                fields.iter().filter_map(|field| Some(format!("{field}={}", object.get(field)?)));
            told += &format!("  {}\n", known.collect::<Vec<_>>().join(" "));
        }
    }
    insta::assert_snapshot!(told);
}

#[test]
fn version_1_settings_apply() {
    let mut game = started(ENDLESS);
    assert_eq!(game.settings(include_str!("../fixtures/v1/settings.toml")), [""; 0]);
    assert_has(game.frames().concat(), &["♥", "HJKL move", "Backspace undo", "G hint"]);
}
