//! A mouse and a finger on the board, with no display.

use bevy::{
    input::{
        ButtonState::{Pressed, Released},
        touch::TouchPhase,
    },
    prelude::*,
    window::{WindowEvent, WindowFocused},
};
use glyphcade::prelude::*;

use crate::{sight::*, support::*};

/// Presses on `d1` and pulls to `c1`, which would score if it were let go.
fn pulling() -> Testbed {
    let mut game = level(&three_reds(""));
    game.point_at("d1");
    game.set_button(MouseButton::Left, Pressed);
    game.point_at("c1");
    game
}

fn touch(game: &mut Testbed, finger: u64, phase: TouchPhase, target: &str) {
    let point = game.place_of(target).center();
    game.touch(finger, phase, point);
}

#[test]
fn a_candy_is_dragged_either_way_and_too_far_is_one_step() {
    for (from, to) in [("d1", "c1"), ("c1", "d1"), ("c1", "g2")] {
        let mut game = level(&three_reds(""));
        game.drag(from, to);
        assert_eq!(game.json()["score"], 90, "{from} {to}");
    }
}

#[test]
fn a_slow_drag_swaps_when_it_is_let_go() {
    let mut game = pulling();
    assert_has(shown(&mut game), &["<R>"]);
    assert_eq!(game.json()["score"], 0);
    game.set_button(MouseButton::Left, Released);
    assert_eq!(game.json()["score"], 90);
}

#[test]
fn two_clicks_swap_neighbours_and_otherwise_choose_again() {
    for (clicks, score) in [("d1 c1", 90), ("h5 d1 c1", 90), ("d1 d1 c1", 0), ("d1 b1", 0)] {
        let mut game = level(&three_reds(""));
        clicks.split(' ').for_each(|cell| game.click(cell));
        assert_eq!(game.json()["score"], score, "{clicks}");
    }
}

#[test]
fn a_drag_that_makes_no_run_says_so() {
    let mut game = level(&three_reds(""));
    game.drag("a1", "a2");
    assert_has(shown(&mut game), &["Swapping a1 and a2 makes no run"]);
}

#[test]
fn a_drag_is_cancelled_outside_the_window_by_a_lost_focus_or_by_a_second_button() {
    let ways: [fn(&mut Testbed, Entity); 3] = [
        |game, window| {
            let moved = CursorMoved { window, position: Vec2::new(-20.0, 100.0), delta: None };
            game.world().write_message(WindowEvent::CursorMoved(moved));
        },
        |game, window| {
            game.world().write_message(WindowFocused { window, focused: false });
        },
        |game, _| game.set_button(MouseButton::Right, Pressed),
    ];
    for (number, cancel) in ways.into_iter().enumerate() {
        let mut game = pulling();
        let window = the_window(&mut game);
        cancel(&mut game, window);
        run_frame(&mut game);
        game.set_button(MouseButton::Left, Released);
        let screen = shown(&mut game);
        assert!(game.json()["score"] == 0 && !screen.contains("<R>"), "way {number}:\n{screen}");
        game.drag("d1", "c1");
        assert_eq!(game.json()["score"], 90, "the next drag counts, after way {number}");
    }
}

#[test]
fn clicks_land_after_a_resize_and_at_any_scale() {
    let mut game = level(&three_reds(""));
    let mut places = vec![game.place_of("d1")];
    for (width, height, scale) in
        [(700.0, 500.0, 1.0), (700.0, 500.0, 1.25), (700.0, 500.0, 2.0), (390.0, 844.0, 2.0)]
    {
        game.resize(width, height, scale);
        let place = game.place_of("d1");
        assert!(!places.contains(&place), "the board has moved");
        places.push(place);
        game.click("d1");
        game.click("c1");
        assert_eq!(game.json()["score"], 90, "{width}x{height} at {scale}");
        game.click("ndo");
        assert_eq!(game.json()["score"], 0);
    }
}

#[test]
fn a_click_finishes_the_animation_and_still_counts() {
    let mut game = level(&three_reds(""));
    game.drag("d1", "c1");
    assert!(game.frames().len() > 2);
    game.click("undo");
    game.drag("d1", "c1");
    game.click("i9");
    let frames = game.frames();
    assert_eq!(frames.len(), 1);
    assert_has(&frames[0], &["<R>", "i9: red"]);
}

#[test]
fn a_finger_drags_and_taps_and_a_second_one_cancels() {
    use TouchPhase::{Ended, Moved, Started};
    let gestures: [(&[(u64, TouchPhase, &str)], u64); 3] = [
        (&[(0, Started, "d1"), (0, Moved, "c1"), (0, Ended, "c1")], 90),
        (&[(0, Started, "d1"), (0, Ended, "d1"), (1, Started, "c1"), (1, Ended, "c1")], 90),
        (&[(0, Started, "d1"), (0, Moved, "c1"), (1, Started, "h5"), (0, Ended, "c1")], 0),
    ];
    for (steps, score) in gestures {
        let mut game = level(&three_reds(""));
        game.resize(390.0, 844.0, 1.0);
        for &(finger, phase, cell) in steps {
            touch(&mut game, finger, phase, cell);
        }
        assert_eq!(game.json()["score"], score, "{steps:?}");
    }
}

#[test]
fn a_click_searches_a_box() {
    let (mut game, mut twin) = (started("prizes"), started("prizes"));
    game.click("c2");
    twin.send("1 2").unwrap();
    assert_eq!(game.json()["board"], twin.json()["board"]);
    assert_has(shown(&mut game), &["index [1],[2]"]);
}

#[test]
fn a_click_on_a_door_tells_its_story() {
    let mut game = started("doors --rooms 30 --rounds 5");
    game.press("End");
    game.click("d2");
    assert_has(shown(&mut game), &["[#19]", "Door19, floor 1: closed"]);
}

#[test]
fn the_wheel_scrolls_a_large_board_and_clicks_follow_it() {
    let mut game = started(&format!("{ENDLESS} --size 26x26"));
    game.resize(640.0, 480.0, 1.0);
    let top = game.place_of("a1");
    game.point_at("a1");
    game.scroll(3);
    assert_eq!(game.place_of("a4"), top);
    game.click("a4");
    assert_has(shown(&mut game), &["a4: "]);
    assert_eq!(game.place_of("a4"), top, "the board stays put for the second click");
    game.press("Space Right Down");
    assert_ne!(game.place_of("a4"), top, "keys keep the cursor away from the edge");
}

#[test]
fn a_tile_and_a_button_show_hover_and_press() {
    for target in ["e5", "hint"] {
        let mut game = level(&three_reds(""));
        let place = game.place_of(target);
        let at_rest = ground_at(&mut game, place);
        game.point_at(target);
        let hovered = ground_at(&mut game, place);
        game.set_button(MouseButton::Left, Pressed);
        let pressed = ground_at(&mut game, place);
        assert!(at_rest != hovered && hovered != pressed && pressed != at_rest, "{target}");
        game.set_button(MouseButton::Right, Pressed);
        game.point_at("a9");
        assert_eq!(ground_at(&mut game, place), at_rest, "{target}");
    }
}

#[test]
fn a_button_that_is_let_go_elsewhere_is_not_pressed() {
    let mut game = level(&three_reds(""));
    game.drag("hint", "e5");
    assert!(!shown(&mut game).contains("Hint:"));
}
