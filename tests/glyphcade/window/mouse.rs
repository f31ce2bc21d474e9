//! A real mouse and a real clipboard.

use super::display::Display;
use crate::support::*;

#[test]
#[ignore = "needs Xvfb"]
fn a_level_is_found_and_won_by_mouse_alone() {
    let (display, homes) = (Display::new(), [Home::new(), Home::new()]);
    for home in &homes {
        home.write("data/levels/reds.toml", three_reds("name = \"Reds\"\ntarget = 180\nseed = 1"));
    }
    // A twin with no display knows where things are.
    let (window, mut twin) = (display.open(&homes[0], ""), testbed_in(&homes[1]));
    for button in ["shapes", "◂", "◂", "Workshop", "My levels", "Reds"] {
        window.click_through(twin.place_of(button));
        twin.click(button);
    }
    window.drag(twin.place_of("d1"), twin.place_of("c1"));
    window.wait_for_title("Score 90 ");
    for cell in ["i9", "h9"].map(|cell| twin.place_of(cell)) {
        window.drag(cell, cell);
    }
    window.wait_for_title("You won!");
}

#[test]
#[ignore = "needs Xvfb"]
fn what_one_window_shares_is_pasted_into_the_prompt_of_another() {
    let (display, home, other_home) = (Display::new(), Home::new(), Home::new());
    home.write("level.toml", three_reds("name = \"Reds\""));
    let sharer = display.open(&home, "candy --level level.toml --seed 5");
    sharer.keys("c Right Right shift+Right");
    sharer.wait_for_title("Score 90 ");
    let mut twin = level(&three_reds("name = \"Reds\"\nseed = 5"));
    twin.send("share").unwrap();
    let line = twin.json()["share"].as_str().unwrap().to_owned();

    let editor = display.open(&other_home, "edit");
    editor.keys("colon s e t space t i p space ctrl+v Return");
    editor.type_line(":save pasted.toml\n:quit");
    assert_eq!(editor.wait_for_exit(), Some(0));
    assert_has(other_home.read("pasted.toml"), &[&format!("tip = {line:?}")]);
}
