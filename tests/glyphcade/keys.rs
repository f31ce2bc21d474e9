//! The window's keys, with no window.

use crate::support::*;

#[test]
fn a_candy_is_swapped_by_picking_it_up_by_shift_or_by_typing() {
    for keys in [
        "Right Right Space Right",
        "Right Right Right Enter Left",
        "Up Left Right Right Shift+Right",
        ": d 1 Space c 1 x Backspace Enter",
    ] {
        let mut game = level(&three_reds(""));
        game.press(keys);
        assert_eq!(game.json()["score"], 90, "{keys}");
    }
}

#[test]
fn a_candy_can_be_put_down_again() {
    for keys in ["Space", "Esc"] {
        let mut game = level(&three_reds(""));
        game.press("Right Right Space");
        assert_has(shown(&mut game), &["<B>", "put down"]);
        game.press(&format!("{keys} Right"));
        assert_has(shown(&mut game), &["B  [R]", "Score 0"]);
    }
}

#[test]
fn a_held_key_repeats_cursor_moves_but_never_swaps() {
    let mut game = level(&three_reds(""));
    game.press("Right Right* Shift+Right* Space Space* Right*");
    assert_has(shown(&mut game), &["<B>", "Score 0"]);
}

#[test]
fn a_refused_swap_shows_why() {
    let mut game = level(&three_reds(""));
    game.press("Shift+Down");
    assert_has(shown(&mut game), &["Swapping a1 and a2 makes no run", "[R]"]);
}

#[test]
fn the_cursor_names_a_special_and_the_hint_is_pointed_out() {
    let mut game = level(&calm_board("a1=R- f9=R g9=R i9=R"));
    assert_has(shown(&mut game), &["[R-]", "a1: red, striped across"]);
    game.press("h");
    assert_has(shown(&mut game), &["[O] (R)", "Hint: h9 i9"]);
}

#[test]
fn a_key_finishes_the_animation_and_still_counts() {
    let mut game = level(&three_reds(""));
    game.press("Right Right Shift+Right Down");
    let frames = game.frames();
    assert_eq!(frames.len(), 1);
    assert_has(&frames[0], &["Score 90", "d2: "]);
}

#[test]
fn animation_can_be_off() {
    let mut game = level(&three_reds(""));
    game.settings("animation = \"off\"");
    game.press("Right Right Shift+Right");
    assert_eq!(game.frames().len(), 1);
}

#[test]
fn no_key_pressed_before_an_end_screen_appears_dismisses_it() {
    let mut game = level(&three_reds("target = 90"));
    game.press("Right Right Shift+Right Space Enter Esc n u");
    assert_has(shown(&mut game), &["You won!", "Enter new deal"]);
    game.press("Enter");
    assert_has(shown(&mut game), &["Score 0", "Seed 1"]);
}

#[test]
fn undo_and_redo_have_two_keys_each() {
    let mut game = level(&three_reds(""));
    game.press("Right Right Shift+Right");
    for (key, score) in [("u", 0), ("R", 90), ("Ctrl+z", 0), ("Ctrl+y", 90)] {
        game.press(key);
        assert_eq!(game.json()["score"], score, "{key}");
    }
}

#[test]
fn while_typing_keys_are_text() {
    let mut game = started("candy --seed 1");
    game.press("q t ? n");
    assert_has(shown(&mut game), &["[9x9]: qt?n_"]);
    game.press("Enter 1 0 x 9 Enter 1 , 0 0 0 Enter Enter : q u n");
    assert_has(shown(&mut game), &["Score 0 / 1,000", ":qun_", "Seed 1"]);
    game.press("Esc Esc");
    assert_has(shown(&mut game), &["Campaign"]);
}

#[test]
fn prize_hunt_searches_the_cursors_cell_or_a_typed_one() {
    let mut game = started("prizes");
    game.press("Down Right Space : 2 Enter");
    assert_has(shown(&mut game), &["index [1],[1]. Prize found is true", "Column (0 to 5): _"]);
    game.press("2 Enter");
    assert_eq!(game.json()["found"], 2);
}

#[test]
fn doors_asks_again_on_y_and_leaves_on_n() {
    let mut game = testbed();
    game.press("6 3 0 Enter 5 Enter Enter");
    assert_has(shown(&mut game), &["Play the game again (Y/N)?"]);
    game.press("Y 4 Enter 1 Enter");
    assert_has(shown(&mut game), &["First Floor: Door2 Door4\n"]);
    game.press("n");
    assert_has(shown(&mut game), &["Campaign"]);
}

#[test]
fn each_theme_follows_the_last_and_the_offer_goes_once_taken() {
    let mut game = started(ENDLESS);
    assert_has(shown(&mut game), &["T changes the look"]);
    for theme in ["paper", "colour", "shapes", "symbols", "plain"] {
        game.press("t");
        let screen = shown(&mut game);
        assert_has(&screen, &[theme]);
        assert_eq!(
            (screen.contains('♥'), screen.contains("changes the look")),
            (theme.starts_with('s'), false)
        );
    }
}

#[test]
fn a_replay_steps_with_comma_and_full_stop() {
    let mut game = started(ENDLESS);
    play(&mut game, 3);
    let save = game.save();
    game.replay(&save).unwrap();
    game.press(". . ,");
    assert_has(shown(&mut game), &["move 1 of 3"]);
}

#[test]
fn ctrl_shift_z_redoes_and_can_be_bound() {
    let mut game = level(&three_reds(""));
    game.press("Right Right Shift+Right u Shift+Ctrl+z");
    assert_eq!(game.json()["score"], 90);
    assert_eq!(game.settings("[keys]\nredo = \"R\"\nnew = \"Ctrl+Shift+Z\""), [""; 0]);
    game.press("Ctrl+Shift+z");
    assert_eq!(game.json()["seed"], "1");
}
