//! Copying, pasting and shifting in the editor.

use glyphcade::prelude::*;

use crate::{editor::*, support::*};

fn belts(game: &mut Testbed) -> String {
    let file: toml::Table = text(game).parse().unwrap();
    file.get("belts").map(ToString::to_string).unwrap_or_default()
}

/// A level with icing, jelly and a belt in its top left corner.
fn cornered() -> Testbed {
    let mut game = started("edit");
    edit(&mut game, &["put a1 #2", "jelly b1 2", "belt e3 a3"]);
    game
}

#[test]
fn a_paste_brings_floors_and_belts_as_one_step() {
    let mut game = cornered();
    assert_eq!(game.send("paste e5").unwrap_err().code(), "nothing_to_paste");
    edit(&mut game, &["jelly g7 1", "copy c3 a1"]);
    let before = text(&mut game);
    assert!(!game.send("paste g7").unwrap().contains("left out"));
    assert_eq!(row(&mut game, "board", 7), "? ? ? ? ? ? #2 ? ?");
    assert_eq!(row(&mut game, "jelly", 7), "0 0 0 0 0 0 0 2 0");
    assert_eq!(belts(&mut game), r#"["e3 a3", "i9 g9"]"#);
    assert_eq!(problems(&mut game), [""; 0]);
    edit(&mut game, &["undo"]);
    assert_eq!(text(&mut game), before);

    // What would lie off the board is left out, and so is a belt that becomes too short.
    for line in ["paste h5", "paste i9"] {
        assert_has(game.send(line).unwrap(), &["left out"]);
    }
    assert_eq!(row(&mut game, "jelly", 5), "0 0 0 0 0 0 0 0 2");
    assert_eq!(belts(&mut game), r#"["e3 a3"]"#);
    for line in ["paste j1", "paste", "copy a1 a10", "copy", "shift", "shift round"] {
        game.send(line).unwrap_err();
    }
}

#[test]
fn a_copy_is_mirrored_and_goes_to_another_level() {
    let mut game = cornered();
    edit(&mut game, &["copy a1 c3", "discard", "new", "size 26x26", "paste z26", "undo"]);
    edit(&mut game, &["size 9x9", "mirror across", "paste a1"]);
    assert_eq!(row(&mut game, "board", 1), "#2 ? ? ? ? ? ? ? #2");
    assert_eq!(belts(&mut game), r#"["c3 a3", "g3 i3"]"#);
    edit(&mut game, &["discard", "new", "puzzle", "mirror none", "paste a1"]);
    assert_eq!(row(&mut game, "board", 1), "#2 _ _ _ _ _ _ _ _");
}

#[test]
fn a_shift_goes_round_and_breaks_no_belt() {
    let mut game = cornered();
    edit(&mut game, &["belt a9 i9"]);
    let before = text(&mut game);
    assert_has(game.send("shift left").unwrap_err(), &["belt from e3 to a3"]);
    assert_eq!(text(&mut game), before);
    edit(&mut game, &["shift right", "shift up"]);
    assert_eq!(row(&mut game, "board", 9), "? #2 ? ? ? ? ? ? ?");
    assert_eq!(row(&mut game, "jelly", 9), "0 0 2 0 0 0 0 0 0");
    assert_eq!(belts(&mut game), r#"["f2 b2", "a8 i8"]"#);
    edit(&mut game, &["undo", "undo"]);
    assert_eq!(text(&mut game), before);
}

#[cfg(feature = "window")]
#[test]
fn keys_and_the_pointer_copy_paste_and_shift() {
    let mut game = cornered();
    game.press("y Right y Down Down Down Down g");
    assert_eq!(row(&mut game, "jelly", 5), "0 0 2 0 0 0 0 0 0");
    game.press("Ctrl+Right");
    assert_eq!(row(&mut game, "jelly", 5), "0 0 0 2 0 0 0 0 0");

    game.click("copy");
    game.drag("b1", "c1");
    game.click("paste");
    game.click("h9");
    assert_eq!(row(&mut game, "board", 9), "? ? ? ? ? ? ? #2 ?");
    // The next click paints again.
    game.click("a9");
    assert_eq!(row(&mut game, "jelly", 9), "1 0 0 0 0 0 0 0 2");
}

#[cfg(feature = "window")]
#[test]
fn a_paste_from_the_panel_asks_for_its_cell() {
    let mut game = cornered();
    game.press("y Right y Down Down Down Down Tab g");
    assert_eq!(row(&mut game, "jelly", 5), "0 0 0 0 0 0 0 0 0");
    game.press("Right Enter");
    assert_eq!(row(&mut game, "jelly", 5), "0 0 0 2 0 0 0 0 0");
}
