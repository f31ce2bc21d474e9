//! The text of every screen. Review a change with `cargo insta review`, or run the tests with
//! `INSTA_UPDATE=always` and read the diff.

use glyphcade::Testbed;
use insta::assert_snapshot;

use crate::{candy_cases::case, support::*};

fn after(game: &mut Testbed, keys: &str) -> String {
    game.press(keys);
    game.frames().pop().unwrap()
}

fn joined(screens: impl IntoIterator<Item = String>) -> String {
    screens.into_iter().collect::<Vec<_>>().join("--------\n")
}

#[test]
fn menus() {
    let mut game = testbed();
    let keys = ["", "5", "Esc 7", "Esc ?", "Esc Up Right Enter", "Esc 4 Enter"];
    assert_snapshot!(joined(keys.map(|keys| after(&mut game, keys))));
}

#[test]
fn digits_on_the_home_screen_are_the_consoles_numbers() {
    let mut game = testbed();
    assert_has(after(&mut game, "1"), &["There is no unfinished game to continue."]);
    assert_has(after(&mut game, "0"), &["Puzzles", "0 of 40 won", "Warming up", "1  Handshake"]);
}

#[test]
fn the_first_visit_and_the_map() {
    let home = Home::new();
    let mut game = testbed_in(&home);
    assert_has(after(&mut game, ""), &["Choose a look", "paper", "colour", "shapes", "♥"]);
    assert_has(
        after(&mut game, "Right Right Right Enter Esc Esc 2 Down Down Down Right"),
        &["0 of 80 won", "★ 0 of 240", "The crown", "[26]", "26  Jam session", "Jelly 162"],
    );
}

#[test]
fn candy() {
    let mechanics = format!(
        "name = \"All sorts\"\ntip = \"A tip.\"\n{}{}",
        calm_board("a1=R- b1=R d1=R e5=#2 g7=. i9=@"),
        jelly("a1=1 c3=2")
    );
    let mut game = level(&(mechanics + "[orders]\nR = 20"));
    assert_snapshot!(joined(["", "h", "t t t Space"].map(|keys| after(&mut game, keys))));
}

#[test]
fn candy_at_its_largest() {
    assert_snapshot!(after(&mut started("candy --json --seed 1 --size 26x26"), ""));
}

#[test]
fn candy_endings() {
    let ending = |keys| after(&mut level(&three_reds(keys)), "Right Right Shift+Right");
    assert_snapshot!(joined(["target = 90", "target = 500\nmoves = 1"].map(ending)));
}

#[test]
fn candy_help() {
    let mut game = started(ENDLESS);
    assert_snapshot!(joined(
        ["?", "PageDown", "PageDown", "PageDown", "PageDown"].map(|keys| after(&mut game, keys))
    ));
}

#[test]
fn each_frame_of_a_move() {
    let case = case("a match of four with a special fires it and earns a reward");
    let mut game = level(&case.level());
    game.press(&format!(
        ": {} Enter",
        case.swap.replace(' ', "").chars().map(String::from).collect::<Vec<_>>().join(" ")
    ));
    assert_snapshot!(joined(game.frames()));
}

#[test]
fn prize_hunt() {
    let mut game = started("prizes --clues");
    assert_snapshot!(joined(
        ["", "Space Right Space", "Down Space Down Space Right Space", "?"]
            .map(|keys| after(&mut game, keys))
    ));
}

#[test]
fn doors() {
    let mut game = started("doors");
    assert_snapshot!(joined(
        ["3 0 Enter 0 Enter", "5 Enter Down Right", ", ,", "?"].map(|keys| after(&mut game, keys))
    ));
}

#[test]
fn replay() {
    let mut game = level(&three_reds(""));
    game.send("d1 c1").unwrap();
    let save = game.save();
    game.replay(&save).unwrap();
    assert_snapshot!(after(&mut game, "."));
}

#[test]
fn the_console_with_stored_games() {
    let home = Home::new();
    for name in ["saves/candy.json", "saves/prizes.json", "replays/candy.json", "scores.jsonl"] {
        home.write(
            name,
            std::fs::read(in_repository(&format!("tests/fixtures/v1/{name}"))).unwrap(),
        );
    }
    assert_snapshot!(home.run("--console --data-dir .", "7\n8\nback\n1\n2\n").out);
}
