//! The real binary in a real window, under Xvfb. They need the packages that `.ci/run` installs:
//!
//! `cargo test --test glyphcade window -- --ignored`

mod display;
mod machines;
mod mouse;
mod terminal;

use glyphcade::prelude::*;

use crate::support::*;
use display::{Display, wait_until};

/// The keys that make a swap, from a cursor at `cursor`, which they move.
fn keys_for(swap: &str, cursor: &mut Cell) -> Vec<&'static str> {
    let Swap { from, to } = swap.parse().unwrap();
    let walk = |from: usize, to: usize, [back, on]: [&'static str; 2]| {
        vec![if to < from { back } else { on }; from.abs_diff(to)]
    };
    let path = |a: Cell, b: Cell| {
        [walk(a.row(), b.row(), ["Up", "Down"]), walk(a.column(), b.column(), ["Left", "Right"])]
            .concat()
    };
    [path(std::mem::replace(cursor, to), from), vec!["space"], path(from, to)].concat()
}

#[test]
#[ignore = "needs Xvfb"]
fn each_game_is_played_from_the_menu_to_its_end() {
    let (display, home) = (Display::new(), Home::new());
    let window = display.open(&home, "");
    window.keys("Escape 4");
    window.type_line("\n2000\n15\n:new 3");
    let (mut twin, mut cursor) =
        (started("candy --seed 3 --target 2000 --moves 15"), Cell::default());
    for swap in play(&mut twin, 15) {
        window.keys(&keys_for(&swap, &mut cursor).join(" "));
    }
    window.wait_for_title("You won!");
    window.wait_for_title(&twin.json()["score"].as_u64().map(grouped).unwrap());
    assert_eq!(
        home.run(&format!("replay {} --json", home.files("data/replays")[0]), "").last(),
        twin.json()
    );

    window.leave_ending("Escape");
    window.keys("5 Return space Right space Down space Down Right space Down space");
    window.wait_for_title("You found 3 prizes. Rating: good");

    window.leave_ending("Escape");
    window.type_line("630\n5");
    window.wait_for_title("Round 1 of 5");
    window.keys("End");
    window.wait_for_title("Round 5 of 5 | Open 7 and 12");
    window.keys("comma");
    window.wait_for_title("Round 4 of 5 | Open 8 and 12");
    window.leave_ending("n");
    window.keys("q");
    assert_eq!(window.wait_for_exit(), Some(0));
    assert_eq!(home.run("scores --json --data-dir data", "").objects().len(), 2);
}

#[test]
#[ignore = "needs Xvfb"]
fn two_hundred_keys_at_once_give_the_consoles_game() {
    let (display, home) = (Display::new(), Home::new());
    let (mut twin, mut cursor, mut keys, mut lines) =
        (started(ENDLESS), Cell::default(), Vec::new(), Vec::new());
    while keys.len() < 200 {
        let swap = a_legal_swap(&twin.json(), keys.len()).unwrap();
        twin.send(&swap).unwrap();
        keys.extend(keys_for(&swap, &mut cursor));
        lines.push(swap);
        keys.extend(["ctrl+z", "r"].into_iter().filter(|_| lines.len() % 4 == 0));
    }
    let window = display.open(&home, ENDLESS);
    window.keys(&(keys.join(" ") + " q"));
    assert_eq!(window.wait_for_exit(), Some(0));
    home.run(&format!("{ENDLESS} --console --data-dir console"), lines.join("\n"));
    let [windowed, typed] = ["data", "console"]
        .map(|folder| home.run(&format!("candy --continue --json --data-dir {folder}"), "").last());
    assert_eq!([&windowed, &typed], [&twin.json(); 2]);
}

#[test]
#[ignore = "needs Xvfb"]
fn closing_the_window_in_the_middle_of_a_move_loses_nothing() {
    let (display, home) = (Display::new(), Home::new());
    home.write("level.toml", three_reds(""));
    home.write(
        "data/settings.toml",
        "# Mine.\nanimation = \"slow\"\ntheme = \"paper\" # by day\nnonsense\n",
    );
    let window = display.open(&home, "candy --level level.toml");
    window.keys("t Right Right shift+Right");
    window.wait_for_title("Score 90");
    window.keys("alt+F4");
    assert_eq!(window.wait_for_exit(), Some(0));
    assert_eq!(
        home.read("data/settings.toml"),
        "# Mine.\nanimation = \"slow\"\ntheme = \"colour\" # by day\nnonsense\n"
    );

    let window = display.open(&home, "");
    window.keys("Return Return");
    window.wait_for_title("Score 90 of 10,000 | Moves left 19");
    window.keys("u");
    window.wait_for_title("Score 0 of");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_move_after_long_thought_is_still_shown_moving() {
    let (display, home) = (Display::new(), Home::new());
    home.write("data/settings.toml", "animation = \"slow\"");
    home.write("level.toml", three_reds(""));
    let window = display.open(&home, "candy --level level.toml");
    window.keys("Right Right space");
    // Longer than any move takes to show.
    std::thread::sleep(std::time::Duration::from_secs(4));
    let before = window.frames().len();
    window.keys("Right");
    window.wait_for_title("Score 90 ");
    window.settled();
    let moving =
        window.frames()[before..].iter().filter(|frame| frame["rows_laid_out"] != 0).count();
    assert!(moving > 2, "{moving} frames");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_french_layout_and_caps_lock_work() {
    let (display, home) = (Display::new(), Home::new());
    home.write("level.toml", three_reds(""));
    display.run("xdotool", "key Shift_L");
    display.run("setxkbmap", "fr");
    let window = display.open(&home, "candy --level level.toml");
    // By key code: on AZERTY 60 is `:`, 10 is `1` with Shift, 25 is Z and 38 is Q.
    window.keys("60 40 50+10 54 50+10 Return");
    window.wait_for_title("Score 90");
    window.keys("37+25");
    window.wait_for_title("Score 0");
    window.keys("Caps_Lock 27");
    window.wait_for_title("Score 90");
    window.keys("38");
    assert_eq!(window.wait_for_exit(), Some(0));
}

#[test]
#[ignore = "needs Xvfb"]
fn text_fits_at_every_size_and_entities_stay_flat() {
    let (display, home) = (Display::new(), Home::new());
    let window = display.open(&home, &format!("{ENDLESS} --size 26x26"));
    let mut entities = Vec::new();
    for (width, height) in [(640, 480), (1900, 1000), (700, 1000)].repeat(3) {
        window.resize(width, height);
        entities.push(window.settled()["entities"].clone());
    }
    assert_eq!(entities[3..6], entities[6..]);
    window.keys("F11");
    window.wait_for_text_to_fill(1920, 1080);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_cursor_move_changes_few_texts() {
    let (display, home) = (Display::new(), Home::new());
    let window = display.open(&home, &format!("{ENDLESS} --size 26x26"));
    window.resize(1900, 1000);
    window.settled();
    let laid_out = || {
        window.frames().iter().map(|frame| frame["rows_laid_out"].as_u64().unwrap()).sum::<u64>()
    };
    let before = laid_out();
    window.keys("Down");
    wait_until("the cursor moves", || laid_out() > before);
    window.settled();
    assert!(
        laid_out() - before < 70,
        "two rows of tiles, the cursor, the labels and the cell's name"
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn with_no_graphics_driver_it_says_so_and_plays_in_the_console() {
    let (display, home) = (Display::new(), Home::new());
    let mut command = home.command("prizes");
    command
        .env("DISPLAY", &display.name)
        .env("VK_ICD_FILENAMES", home.path("none.json"))
        .env("WGPU_BACKEND", "vulkan");
    let ran = finish(command, "0 0");
    assert_eq!((ran.code, ran.err.lines().count()), (Some(0), 1), "{}", ran.err);
    assert_has(ran.err + &ran.out, &["no usable graphics driver", "Prize found is true"]);
}
