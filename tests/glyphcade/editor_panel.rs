//! Setting a level's keys with no TOML to type.

use serde_json::json;

use crate::{editor::*, support::*};

fn supply(game: &mut glyphcade::Testbed) -> serde_json::Value {
    json!(text(game).parse::<toml::Table>().unwrap().get("supply"))
}

#[test]
fn entries_are_added_changed_and_removed_however_they_are_written() {
    let home = Home::new();
    for written in [
        "[[supply]]\npiece = '@' # rare\nevery = 9\n\n[orders]\nR = 5\n",
        "supply = [{ piece = '@', every = 9 }] # rare\n",
    ] {
        home.write("mine.toml", written);
        let mut game = testbed_in(&home);
        game.start("edit").unwrap();
        edit(&mut game, &[&format!("open {}", home.path("mine.toml").display())]);
        edit(&mut game, &["supply 1 most 1", "supply add", "supply 2 piece ?7", "set seed 3"]);
        let second = json!({"piece": "?7", "every": 3, "most": 2});
        assert_eq!(supply(&mut game), json!([{"piece": "@", "every": 9, "most": 1}, second]));
        assert_eq!(problems(&mut game), [""; 0]);
        for line in ["supply 3 most 1", "supply 1 colour R", "supply"] {
            game.send(line).unwrap_err();
        }
        edit(&mut game, &["supply 1 remove"]);
        assert_eq!(supply(&mut game), json!([second]));
        edit(&mut game, &["supply 1 remove"]);
        assert_eq!(supply(&mut game), json!(null));
        assert_has(text(&mut game), &["# rare"]);
        edit(&mut game, &["discard"]);
    }
}

#[test]
fn the_suggested_stars_are_those_of_the_simulator() {
    let home = Home::new();
    let sim = home.run("sim --level puddle --json", "").last();
    let text = home.run("edit puddle --json", "stars\n").last()["text"].take();
    let file: toml::Table = text.as_str().unwrap().parse().unwrap();
    assert_eq!(json!(file["stars"]), sim["suggested_stars"]);
}

#[test]
fn a_level_and_a_pack_name_their_author() {
    let home = Home::new();
    home.write("data/levels/sweets/pack.toml", "author = 'Sam'");
    home.write("data/levels/sweets/1.toml", "author = \"Zoë\\u001b[2J\"");
    let shown = home.run("--console --data-dir data", "my levels\n1\n1\n").out;
    assert_has(&shown, &["by Sam", "by Zoë", "By Zoë"]);
    assert!(!shown.contains('\u{1b}'));
    assert_eq!(level("author = 'Zoë'").json()["author"], "Zoë");
}

#[cfg(feature = "window")]
#[test]
fn the_panel_steps_colours_seed_and_supply_and_empties_a_field() {
    let mut game = started("edit");
    game.resize(1900.0, 1400.0, 1.0);
    game.click("Author");
    game.press("A l Enter");
    assert_has(text(&mut game), &["author = \"Al\""]);
    game.press("Enter Backspace Backspace Enter");
    assert!(!text(&mut game).contains("author"));

    game.click("Colours");
    game.press("Esc Right Right Down Right Right Down Enter Down Right Down Left");
    assert_has(text(&mut game), &["colours = \"R Y G O\"", "seed = 2"]);
    assert_eq!(supply(&mut game), json!([{"piece": "?|", "every": 2, "most": 2}]));
    assert_has(shown_words(&mut game), &["striped down"]);
    assert_eq!(problems(&mut game), [""; 0]);
}

#[cfg(feature = "window")]
#[test]
fn a_click_elsewhere_keeps_what_was_typed_in_a_field() {
    let mut game = started("edit");
    game.resize(1900.0, 1400.0, 1.0);
    game.click("Name");
    game.press("M o a t");
    game.click("Author");
    game.press("A l");
    game.click("Puzzle");
    assert_has(text(&mut game), &["name = \"Moat\"", "author = \"Al\"", "refill = false"]);

    // A field that was only opened stays as it was.
    let before = text(&mut game);
    game.click("Moves");
    game.click("Mirror");
    assert_has(shown_words(&mut game), &["Mirror: across."]);
    assert_eq!(text(&mut game), before);

    // A refusal stays in sight, so the click does nothing.
    game.click("Size");
    game.press("2 x 2");
    game.click("Puzzle");
    assert_eq!(text(&mut game), before);
}

#[test]
fn a_level_that_only_names_the_supply_plugin_gets_no_earlier_levels_supply() {
    let mut game = started("edit --console");
    edit(&mut game, &["supply add", "supply 1 every 99"]);
    assert_has(&game.json()["warnings"][0], &["never comes"]);
    edit(&mut game, &["supply 1 remove", "set plugins supply"]);
    assert_eq!(problems(&mut game), [""; 0]);
    assert_eq!(game.json()["warnings"], json!([]));
}

#[cfg(feature = "window")]
#[test]
fn backspace_in_a_field_stops_at_the_start_of_its_value() {
    let mut game = started("edit");
    game.click("Moves");
    game.press("Backspace Backspace 5 Enter");
    game.click("Name");
    game.press("A Enter Enter Backspace Backspace Backspace B Enter");
    assert_has(text(&mut game), &["moves = 5", "name = \"B\""]);
}
