//! What a pointer can press around the board: cards, lists, the footer, the editor and the keypad.

use glyphcade::prelude::*;

use crate::{
    editor::{row, text},
    examples::hammer::HammerPlugin,
    support::*,
};

fn click_all(game: &mut Testbed, targets: &[&str]) {
    targets.iter().for_each(|target| game.click(target));
}

/// A cell of the editor's board, as its file has it.
fn drawn_at(game: &mut Testbed, cell: &str) -> String {
    let cell: Cell = cell.parse().unwrap();
    row(game, "board", cell.row() + 1).split(' ').nth(cell.column()).unwrap().to_owned()
}

#[test]
fn a_first_visit_is_clicked_through_to_a_game_which_is_then_there_to_continue() {
    let home = Home::new();
    let mut game = testbed_in(&home);
    click_all(&mut game, &["shapes", "skip", "skip"]);
    assert_has(home.read("data/settings.toml"), &["\ntheme = \"shapes\""]);
    assert_eq!(game.json()["level"], "First bite");
    play(&mut game, 1);

    let mut later = testbed_in(&home);
    later.click("Continue");
    assert_eq!(later.json()["board"], game.json()["board"]);
}

#[test]
fn a_card_opens_the_map_and_a_level_on_it_is_played() {
    let mut game = testbed();
    click_all(&mut game, &["Campaign", "19"]);
    assert_has(shown(&mut game), &["The wall"]);
    game.click("play");
    assert_eq!(game.json()["level"], "The wall");
    click_all(&mut game, &["◂", "◂"]);
    assert_has(shown(&mut game), &["Start here"]);
}

#[test]
fn a_group_lists_its_entries_and_a_setting_steps_both_ways() {
    let mut game = testbed();
    click_all(&mut game, &["Free play", "Endless"]);
    assert_has(shown(&mut game), &["Candy: endless"]);
    game.send("menu").unwrap();
    click_all(&mut game, &["Settings", "Text size > ▸", "Text size > ▸", "Text size > ◂"]);
    assert_has(shown(&mut game), &["Text size  +1"]);
}

#[test]
fn the_footers_actions_are_buttons_in_a_window_of_either_shape() {
    for (width, height, [undo, redo, hint]) in
        [(1180.0, 760.0, ["undo", "redo", "hint"]), (390.0, 844.0, ["Undo", "Redo", "Hint"])]
    {
        let mut game = level(&three_reds(""));
        game.resize(width, height, 1.0);
        game.drag("d1", "c1");
        for (button, score) in [(undo, 0), (redo, 90)] {
            game.click(button);
            assert_eq!(game.json()["score"], score, "{button}");
        }
        game.click(hint);
        assert_has(shown(&mut game), &["Hint: "]);
    }
}

#[test]
fn the_endings_card_leads_on() {
    let mut game = level(&three_reds("target = 90"));
    game.drag("d1", "c1");
    assert_has(shown(&mut game), &["You won!"]);
    game.click("new deal");
    assert_eq!(game.json()["status"], "playing");
}

#[test]
fn a_plugins_key_for_a_cell_is_a_button_that_waits_for_the_cell() {
    let mut game = Testbed::new(|app| {
        app.add_plugins(HammerPlugin);
    })
    .unwrap();
    game.start("candy --level smithy --seed 1").unwrap();
    game.click("hammer");
    assert_has(shown(&mut game), &["Choose a cell for it.", "Hammers 3"]);
    game.click("e4");
    assert_has(game.save(), &["hammer e4"]);
    game.click("e6");
    assert_has(shown(&mut game), &["Hammers 2", "put down"]);
}

#[test]
fn a_brush_is_clicked_and_a_drag_paints_in_one_step_of_undo() {
    let mut game = started("edit");
    let blank = text(&mut game);
    game.click("icing");
    game.click("a9");
    let dotted = text(&mut game);
    game.drag("b2", "e2");
    for (cell, is_painted) in
        [("a9", true), ("b2", true), ("c2", true), ("e2", true), ("f2", false)]
    {
        assert_eq!(drawn_at(&mut game, cell).starts_with('#'), is_painted, "{cell}");
    }
    for before in [dotted, blank] {
        game.click("undo");
        assert_eq!(text(&mut game), before);
    }
}

#[test]
fn a_field_is_stepped_by_its_arrows_or_typed_on_the_keypad() {
    let mut game = started("edit");
    game.send("set target 100").unwrap();
    for arrow in ["Size > ▸", "Size > ▸", "Size > ◂"] {
        // A rating that arrived during the click could move the fields below it.
        game.send("rate").unwrap();
        game.click(arrow);
    }
    assert_eq!(row(&mut game, "board", 10), ["?"; 10].join(" "));
    game.send("rate").unwrap();
    click_all(&mut game, &["Name", "o", "x", "⌫", "a", "k", "accept"]);
    assert_has(text(&mut game), &["name = \"oak\""]);
}

#[test]
fn the_questions_before_a_game_are_answered_on_the_keypad() {
    let mut game = testbed();
    game.resize(390.0, 844.0, 1.0);
    click_all(&mut game, &["Doors", "Classic", "3", "1", "⌫", "0", "Accept", "5", "Accept"]);
    game.press("End");
    assert_eq!(game.json()["open"], started("doors --rooms 30 --rounds 5").json()["open"]);
}

#[test]
fn a_question_is_answered_by_yes_or_no() {
    let home = Home::new();
    home.write("data/settings.toml", "theme = \"plain\"");
    home.write("data/replays/one.json", include_str!("../fixtures/v1/replays/candy.json"));
    let mut game = testbed_in(&home);
    click_all(&mut game, &["Records", "Replays"]);
    for (answer, left) in [("no", 1), ("yes", 0)] {
        click_all(&mut game, &["Delete delete", answer]);
        assert_eq!(home.files("data/replays").len(), left);
    }
}

#[test]
fn the_wheel_and_the_pager_scroll_the_help() {
    let mut game = started(ENDLESS);
    game.click("?");
    let top = shown(&mut game);
    game.scroll(2);
    assert_ne!(shown(&mut game), top);
    game.click("▲");
    assert_eq!(shown(&mut game), top);
    game.click("Close");
    assert_has(shown(&mut game), &["Seed 7"]);
}

#[test]
fn a_small_window_has_the_tip_and_the_legend_one_press_away() {
    let tip = "Mind the icing, which stands in the middle of the board and takes two blows to clear away.";
    let mut game = level(&format!("tip = {tip:?}\n{}", calm_board("e5=#2 f9=R g9=R i9=R")));
    game.resize(320.0, 568.0, 1.0);
    assert!(!shown(&mut game).contains("2 layers"));
    game.click("More");
    assert_has(shown_words(&mut game), &[tip, "icing"]);
}

#[test]
fn a_small_window_has_the_palette_one_press_away() {
    let mut game = started("edit");
    game.resize(320.0, 568.0, 1.0);
    click_all(&mut game, &["More", "icing", "c3"]);
    assert!(drawn_at(&mut game, "c3").starts_with('#'));
}

#[test]
fn an_action_whose_key_is_taken_can_still_be_clicked() {
    let mut game = started("candy --level puddle --seed 7");
    assert_eq!(game.settings("[keys]\nundo = \"N\""), Vec::<String>::new());
    game.resize(1920.0, 1080.0, 1.0);
    game.press("i");
    game.click("a new deal");
    assert_eq!(game.json()["seed"], "8");
}
