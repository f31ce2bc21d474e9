//! What fingers do on a phone, upright and on its side.

use bevy::{
    input::touch::TouchPhase::{Canceled, Ended, Moved, Started},
    prelude::*,
};
use glyphcade::{prelude::*, window::ShownTile};

use crate::{
    editor::{row, text},
    support::*,
};

const SCALE: f32 = 3.0;
const UPRIGHT: Vec2 = Vec2::new(390.0, 844.0);
const ON_ITS_SIDE: Vec2 = Vec2::new(844.0, 390.0);
const FINGER: f32 = 44.0 * SCALE;

fn turn(game: &mut Testbed, size: Vec2) {
    game.resize(size.x, size.y, SCALE);
    game.buttons();
}

/// Checks a game on an upright phone, and another on one that has been turned.
fn either_way(open: fn() -> Testbed, check: fn(&mut Testbed, Vec2)) {
    for size in [UPRIGHT, ON_ITS_SIDE] {
        println!("at {size}");
        let mut game = open();
        turn(&mut game, UPRIGHT);
        turn(&mut game, size);
        check(&mut game, size);
    }
}

/// One finger goes through these points.
fn trace(game: &mut Testbed, points: &[Vec2]) {
    game.touch(0, Started, points[0]);
    points[1..].iter().for_each(|point| game.touch(0, Moved, *point));
    game.touch(0, Ended, points[points.len() - 1]);
}

fn swipe(game: &mut Testbed, targets: &[&str]) {
    let points: Vec<Vec2> = targets.iter().map(|target| game.place_of(target).center()).collect();
    trace(game, &points);
}

fn tap(game: &mut Testbed, target: &str) {
    swipe(game, &[target]);
}

/// Two fingers go from one pair of points to another, and are lifted in turn.
fn pinch(game: &mut Testbed, from: [Vec2; 2], to: [Vec2; 2]) {
    for (phase, points) in [(Started, from), (Moved, to), (Ended, to)] {
        game.touch(0, phase, points[0]);
        game.touch(1, phase, points[1]);
    }
}

/// Two points, each so many logical pixels to the side of this one.
fn around(middle: Vec2, reach: f32) -> [Vec2; 2] {
    [-reach, reach].map(|way| middle + Vec2::X * way * SCALE)
}

/// The cells in sight, row by row.
fn in_sight(game: &mut Testbed) -> Vec<String> {
    game.buttons();
    let world = game.world();
    let mut cells: Vec<Cell> =
        world.query::<&ShownTile>().iter(world).map(ShownTile::cell).collect();
    cells.sort_by_key(|cell| (cell.row(), cell.column()));
    cells.iter().map(Cell::to_string).collect()
}

fn first_tile(game: &mut Testbed) -> Rect {
    let first = in_sight(game).remove(0);
    game.place_of(&first)
}

fn middle_of_board(game: &mut Testbed) -> Vec2 {
    let last = in_sight(game).pop().unwrap();
    first_tile(game).union(game.place_of(&last)).center()
}

/// 26 by 26, where the only swap is `z26` with `y26`.
fn largest() -> Testbed {
    let mut board = String::new();
    for row in 0..26 {
        let token = |column: usize| match (row, column) {
            (25, 22 | 23 | 25) => "R",
            _ => ["G", "Y", "B", "O"][(column + 2 * row) % 4],
        };
        board += &((0..26).map(token).collect::<Vec<_>>().join(" ") + "\n");
    }
    level(&format!("target = 1000000\nboard = \"\"\"\n{board}\"\"\"\n"))
}

fn small() -> Testbed {
    level(&three_reds(""))
}

#[test]
fn a_finger_drags_the_help_down_and_back() {
    either_way(small, |game, size| {
        game.press("?");
        let top = shown(game);
        let [low, high] = [0.6, 0.3].map(|share| size * Vec2::new(0.5, share) * SCALE);
        trace(game, &[low, high]);
        assert_ne!(shown(game), top);
        trace(game, &[high, low]);
        assert_eq!(shown(game), top);
    });
}

#[test]
fn a_drag_from_a_level_scrolls_the_map_and_opens_nothing() {
    either_way(testbed, |game, _| {
        tap(game, "Campaign");
        let (top, level) = (shown(game), game.place_of("1").center());
        let above = level - Vec2::Y * 90.0 * SCALE;
        // It ends on the button that it began on.
        trace(game, &[level, above, level]);
        assert_eq!(shown(game), top);
        trace(game, &[level, above]);
        assert_ne!(shown(game), top);
        assert!(game.json()["board"].is_null());
    });
}

#[test]
fn a_drag_scrolls_the_editors_fields_and_changes_none() {
    let mut game = started("edit");
    // A small phone has no room for them all.
    turn(&mut game, Vec2::new(568.0, 320.0));
    game.press("Tab");
    game.send("rate").unwrap();
    let (before, file, name) = (shown(&mut game), text(&mut game), game.place_of("Name").center());
    trace(&mut game, &[name, name - Vec2::Y * 60.0 * SCALE]);
    let after = shown(&mut game);
    assert!(after != before && !after.contains("accept"), "{after}");
    assert_eq!(text(&mut game), file);
}

#[test]
fn a_tap_may_wobble_but_a_drag_over_a_card_opens_nothing() {
    either_way(testbed, |game, _| {
        let (home, card) = (shown(game), game.place_of("Campaign"));
        trace(game, &[card.center(), card.center() + Vec2::X * 20.0 * SCALE]);
        assert_eq!(shown(game), home);
        // The wobble takes it over the card's edge.
        trace(game, &[card.min + 2.0 * SCALE, card.min - 2.0 * SCALE]);
        assert_has(shown(game), &["★ 0 of"]);
    });
}

#[test]
fn a_mouse_drags_no_list() {
    let mut game = testbed();
    turn(&mut game, UPRIGHT);
    game.click("Campaign");
    let top = shown(&mut game);
    game.drag("▼", "1");
    assert_eq!(shown(&mut game), top);
}

#[test]
fn one_finger_zooms_and_pans_to_the_far_corner_and_swaps_there() {
    either_way(largest, |game, size| {
        tap(game, "a1");
        for sign in ["−", "+", "←", "→", "↑", "↓"] {
            let button = game.place_of(sign);
            assert!(button.size().min_element() >= FINGER, "{sign}: {button:?}");
            assert!(button.max.cmple(size * SCALE).all(), "{sign}: {button:?}");
        }
        let unzoomed = first_tile(game).size();
        ["+", "+"].iter().for_each(|sign| tap(game, sign));
        assert!(first_tile(game).size().min_element() >= FINGER);
        ["→", "↓"].repeat(13).iter().for_each(|sign| tap(game, sign));
        swipe(game, &["z26", "y26"]);
        assert_ne!(game.json()["score"], 0);
        game.frames();
        ["−", "−"].iter().for_each(|sign| tap(game, sign));
        assert_eq!(first_tile(game).size(), unzoomed);
    });
}

#[test]
fn two_fingers_zoom_and_pan_and_swap_nothing() {
    either_way(largest, |game, _| {
        let (unzoomed, middle) = (first_tile(game).size(), middle_of_board(game));
        pinch(game, around(middle, 20.0), around(middle, 54.0));
        let (zoomed, cells) = (first_tile(game).size(), in_sight(game));
        assert!(zoomed.min_element() >= FINGER && !cells.contains(&"a1".to_owned()));

        let middle = middle_of_board(game);
        pinch(game, around(middle, 50.0), around(middle - Vec2::Y * 96.0 * SCALE, 50.0));
        let (was, is): (Cell, Cell) =
            (cells[0].parse().unwrap(), in_sight(game)[0].parse().unwrap());
        assert_eq!((is.row(), is.column()), (was.row() + 2, was.column()));
        assert_eq!(first_tile(game).size(), zoomed);

        pinch(game, around(middle, 54.0), around(middle, 15.0));
        assert_eq!(first_tile(game).size(), unzoomed);
        let screen = shown(game);
        assert!(!screen.contains("makes no run") && !screen.contains("<"), "{screen}");
    });
}

#[test]
fn the_zoom_outlasts_a_rotation_and_the_help_but_not_the_game() {
    let mut game = largest();
    turn(&mut game, UPRIGHT);
    let (unzoomed, middle) = (first_tile(&mut game).size(), middle_of_board(&mut game));
    pinch(&mut game, around(middle, 20.0), around(middle, 54.0));
    let cells = in_sight(&mut game);
    turn(&mut game, ON_ITS_SIDE);
    assert!(first_tile(&mut game).size().min_element() >= FINGER);
    turn(&mut game, UPRIGHT);
    tap(&mut game, "?");
    tap(&mut game, "Close");
    assert_eq!(in_sight(&mut game), cells);
    game.press("h");
    game.place_of("z26");
    game.send("retry").unwrap();
    assert_eq!(game.place_of("a1").size(), unzoomed);
}

#[test]
fn a_pinch_paints_nothing_and_a_tap_then_paints_the_cell_under_it() {
    either_way(
        || {
            let mut game = started("edit");
            game.click("icing");
            game
        },
        |game, _| {
            let (blank, middle) = (text(game), middle_of_board(game));
            pinch(game, around(middle, 20.0), around(middle, 60.0));
            assert!(first_tile(game).size().min_element() >= FINGER);
            assert_eq!(text(game), blank);
            tap(game, "e5");
            assert!(row(game, "board", 5).starts_with("? ? ? ? #"));
        },
    );
}

#[test]
fn a_touch_that_is_cancelled_swaps_nothing_and_the_next_one_counts() {
    either_way(small, |game, _| {
        let [from, to] = ["d1", "c1"].map(|cell| game.place_of(cell).center());
        for (phase, point) in [(Started, from), (Moved, to), (Canceled, to)] {
            game.touch(7, phase, point);
        }
        assert_eq!(game.json()["score"], 0);
        swipe(game, &["d1", "c1"]);
        assert_eq!(game.json()["score"], 90);
    });
}

#[test]
fn an_action_that_has_lost_its_key_is_not_listed() {
    let mut game = small();
    game.resize(1900.0, 1400.0, 1.0);
    for (settings, is_listed) in [("", true), ("[keys]\nhint = \"F11\"", false)] {
        assert_eq!(game.settings(settings), [""; 0]);
        game.press("?");
        assert_eq!(shown(&mut game).contains("full screen"), is_listed);
        game.press("Esc");
    }
}

#[test]
fn the_first_hint_takes_two_taps_in_a_row_and_the_next_takes_one() {
    either_way(small, |game, size| {
        let hint = if size == UPRIGHT { "Hint" } else { "hint" };
        for target in [hint, "e5", hint] {
            tap(game, target);
        }
        assert_has(shown_words(game), &["A hint marks the result.", "again"]);
        let save: serde_json::Value = serde_json::from_str(&game.save()).unwrap();
        assert_eq!(save["assists"]["hint"], false);
        tap(game, hint);
        assert_has(shown(game), &["Hint: "]);
        tap(game, "e5");
        tap(game, hint);
        assert_has(shown(game), &["Hint: "]);
    });
}
