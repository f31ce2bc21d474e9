//! The records, the feats, and the cards at the end of a chapter or a series.

use serde_json::{Value, json};

use crate::{
    results::{send_all, winning_swaps},
    support::*,
};

fn stats(home: &Home) -> Value {
    home.run("stats --json --data-dir data", "").last()
}

fn feats_done(home: &Home, folder: &str) -> Vec<String> {
    let feats = home.run(&format!("stats --feats --json --data-dir {folder}"), "").last();
    let done = feats.as_object().unwrap().iter().filter(|(_, is_done)| **is_done == true);
    done.map(|(name, _)| name.clone()).collect()
}

/// A home with one stored win of each of these levels, with two stars.
fn home_with_wins(levels: &[&str]) -> Home {
    let line = |level: &&str| {
        let score = json!({"version": 1, "game": "candy", "table": format!("candy {level}"),
            "title": level, "score": 900, "moves": 7, "stars": 2, "seed": "1", "date": "2026-01-01",
            "undo": false, "hint": false, "id": level});
        format!("{score}\n")
    };
    let home = Home::new();
    home.write("data/scores.jsonl", levels.iter().map(line).collect::<String>());
    home
}

#[test]
fn each_mode_counts_its_wins_losses_and_unfinished_games_once() {
    let home = Home::new();
    assert_eq!(stats(&home), json!({}));
    let win = winning_swaps("candy --level first-bite --seed 7").join("\n");
    let play =
        |flags: &str, lines: &str| home.run(&format!("{flags} --json --data-dir data"), lines);
    play("candy --level first-bite --seed 7", &format!("{win}\nundo\nredo"));
    let first_swap = win.lines().next().unwrap();
    assert_eq!(
        play("candy --level first-bite --seed 7 --moves 1", first_swap).last()["status"],
        "lost"
    );
    play("candy --level first-bite --seed 7", first_swap);
    play("prizes", "0 0\n0 1\n0 2\n0 3\n0 4");
    let stats = stats(&home);
    assert_eq!([&stats["campaign"]["played"], &stats["campaign"]["won"]], [3, 1]);
    assert_eq!([&stats["prizes"]["played"], &stats["prizes"]["won"]], [1, 1]);
    assert!(stats["puzzles"].is_null());
    let page = home.run("stats --data-dir data", "").out;
    assert_has(page, &["Campaign", "3 played, 1 won", "███░", "✓ First taste"]);
    assert!(home.run("stats --speak --data-dir data", "").out.is_ascii());
}

#[test]
fn a_players_stored_games_count_and_their_feats_are_not_told_again() {
    let home = home_with_wins(&["ripple", "puzzles/thaw", "daily-2026-01-01"]);
    let before = stats(&home);
    for mode in ["campaign", "puzzles", "daily"] {
        assert_eq!([&before[mode]["played"], &before[mode]["won"]], [1, 1], "{mode}");
    }
    assert_eq!(feats_done(&home, "data"), ["First taste", "Good morning"]);
    let win = winning_swaps("candy --level first-bite --seed 7").join("\n");
    let ran = home.run("candy --level first-bite --seed 7 --console --data-dir data", win);
    assert!(ran.out.contains("You won") && !ran.out.contains("First taste"));
}

#[test]
fn a_feat_is_told_once_and_goes_into_a_backup() {
    let home = Home::new();
    home.write("bombs.toml", format!("target = 999999\n{}", calm_board("e4=@ e5=@")));
    let told = |lines: &str| {
        let ran = home.run("candy --level bombs.toml --console --data-dir data", lines);
        ran.out.matches("A feat: Clean slate").count()
    };
    assert_eq!([told("e4 e5\nundo\nredo\nretry\ne4 e5"), told("e4 e5")], [1, 0]);

    let win = winning_swaps("candy --level first-bite --seed 7").join("\n") + "\nundo\nredo";
    let ran = home.run("candy --level first-bite --seed 7 --console --data-dir data", win);
    assert_eq!(ran.out.matches("A feat: First taste").count(), 1);

    home.run("backup all.json --data-dir data", "");
    home.run("restore all.json --data-dir other", "");
    assert_eq!(feats_done(&home, "other"), feats_done(&home, "data"));
}

#[test]
fn a_lessons_moves_are_no_feats() {
    let home = Home::new();
    home.run("candy --level lessons/two-together --json --data-dir data", "d5 e5");
    assert_eq!(stats(&home)["lessons"]["won"], 1);
    assert_eq!(feats_done(&home, "data"), [""; 0]);
}

/// The window's words after a win of this level.
fn ending_of(home: &Home, level: &str) -> String {
    let flags = format!("candy --level {level} --seed 7");
    let mut game = testbed_in(home);
    game.resize(1600.0, 900.0, 1.0);
    game.start(&flags).unwrap();
    game.frames();
    send_all(&mut game, &winning_swaps(&flags));
    assert_eq!(game.json()["status"], "won");
    shown_words(&mut game)
}

#[test]
fn a_chapter_the_campaign_and_the_puzzles_each_end_on_a_card_of_their_own() {
    let home = home_with_wins(&["first-bite", "stripes"]);
    assert!(!ending_of(&home, "stripes").contains("End of"));
    let chapter = ending_of(&home, "doughnut");
    assert_has(chapter, &["End of First tastes", "3 of 8 won", "Ripple is still", "Jelly and ice"]);
    assert_has(ending_of(&home, "the-deep-end"), &["End of Campaign", "4 of 80 won", "Daily"]);
    assert_has(ending_of(&home, "puzzles/last-word"), &["End of Puzzles", "1 of 40 won"]);
}

#[test]
fn a_packs_end_is_told_in_the_console_too() {
    let home = Home::new();
    for name in ["1", "2"] {
        home.write(&format!("data/levels/sweets/{name}.toml"), three_reds("target = 90"));
    }
    let ran = home.run("candy --level sweets --console --data-dir data", "d1 c1\nnext\nd1 c1");
    assert_eq!(ran.out.matches("End of sweets: 2 of 2 won, 6 of 6 stars.").count(), 1);
}
