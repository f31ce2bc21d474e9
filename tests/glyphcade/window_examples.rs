//! The examples that add to the window, compiled from their own files and played through it.
#![expect(dead_code, reason = "each example has a `main` of its own")]

#[path = "../../examples/walls.rs"]
mod walls;
#[path = "../../examples/wave_log.rs"]
mod wave_log;

use bevy::prelude::*;
use glyphcade::{prelude::*, window::ShownTile};
use serde_json::json;

use crate::support::*;

fn with_walls() -> Testbed {
    Testbed::new(|app| {
        app.add_plugins(walls::WallsPlugin);
    })
    .unwrap()
}

/// `d1 c1` sets off two waves of three reds.
fn with_wave_log() -> Testbed {
    let mut game = Testbed::new(|app| {
        app.add_plugins(wave_log::WaveLogPlugin);
    })
    .unwrap();
    game.start_level(&three_reds("").replace("G Y B\"", "R R R G Y B\"")).unwrap();
    game
}

#[test]
fn no_swap_crosses_a_wall_either_way_even_after_a_save() {
    let mut game = with_walls();
    game.start_level(&three_reds("walls = [\"c1 right\"]")).unwrap();
    let mut reopened = with_walls();
    reopened.load(&game.save()).unwrap();
    for game in [&mut game, &mut reopened] {
        assert_eq!(game.json()["legal"], json!(["h9 i9"]));
        assert_eq!(game.send("c1 d1").unwrap_err().to_string(), "A wall is in the way.");
        game.drag("d1", "c1");
        assert_has(shown(game), &["A wall is in the way."]);
        assert_eq!(game.json()["score"], 0);
    }
    game.start_level(&three_reds("")).unwrap();
    game.send("d1 c1").unwrap();
    assert!(!game.screen().contains("wall"), "the next level has none");
}

#[test]
fn a_wall_is_drawn_on_its_edge_and_said_in_words() {
    let mut game = with_walls();
    game.start_level(&three_reds("walls = [\"e5 e4\", \"c1 right\"]")).unwrap();
    assert_has(game.screen(), &["Walls stand between c1 and d1; e5 and e4.", "|  wall"]);
    assert_has(game.send("e4").unwrap(), &["walled off from e5"]);
    assert_has(shown(&mut game), &["| wall"]);

    let world = game.world();
    let mut tiles = world.query::<&ShownTile>();
    let shown = tiles.iter(world).find(|tile| tile.cell() == Cell::new(4, 4)).unwrap();
    let shown = shown.tile().unwrap();
    let mut walled = Tile::default();
    (walled.token, walled.name) = (shown.token.clone(), shown.name.clone());
    walled.add_layer(Layer::edge(Side::Up, Role::Orange));
    assert_eq!(*shown, walled);
}

#[test]
fn a_wall_that_cannot_stand_is_refused_at_its_line() {
    for (walls, cause) in [
        ("[\"a1 c1\"]", "a1 c1 are not two neighbours"),
        ("[\"i9 right\"]", "i9 j9 are not two neighbours"),
        ("3", "must be a list"),
    ] {
        let refusal = with_walls().start_level(&format!("moves = 5\nwalls = {walls}")).unwrap_err();
        assert_has(refusal, &["line 2", cause]);
    }
}

#[test]
fn the_walled_level_is_consistent() {
    let mut game = with_walls();
    game.start_level(include_str!("../../examples/walls.toml")).unwrap();
    assert_eq!(game.check_consistency(&[]), Ok(()));
}

#[test]
fn a_panel_follows_each_wave_as_it_is_shown() {
    let mut game = with_wave_log();
    game.drag("d1", "c1");
    let words = ["No wave yet", "Wave 1: 3 crushed", "Wave 2: 3 crushed"];
    let said = |frame: &String| words.into_iter().find(|words| frame.contains(words)).unwrap();
    let mut in_turn: Vec<&str> = game.frames().iter().map(said).collect();
    in_turn.dedup();
    assert_eq!(in_turn, words);
}

#[test]
fn a_panel_knows_the_cell_that_is_pointed_at() {
    let mut game = with_wave_log();
    game.point_at("g3");
    assert_has(shown(&mut game), &["Pointing at g3"]);
    game.point_at("All waves");
    assert_has(shown(&mut game), &["Pointing at no cell"]);
}

#[test]
fn a_hosts_screen_opens_by_its_button_and_its_key_and_closes_on_the_same_game() {
    for (width, height) in [(1180.0, 760.0), (390.0, 844.0)] {
        let mut game = with_wave_log();
        game.resize(width, height, 1.0);
        game.drag("d1", "c1");
        game.frames();
        game.click("All waves");
        assert_has(shown(&mut game), &["2 so far", "Wave 1: 3 crushed\nWave 2: 3 crushed"]);
        game.click("Close");
        assert_has(shown(&mut game), &["All waves", "Wave 2"]);
        game.press("v");
        assert_has(shown(&mut game), &["2 so far"]);
        game.press("Enter n v");
        assert_has(shown(&mut game), &["0 so far"]);
    }
}

#[test]
fn the_log_begins_afresh_when_a_saved_game_is_opened() {
    let mut game = with_wave_log();
    let save = game.save();
    game.drag("d1", "c1");
    assert_has(shown(&mut game), &["Wave 2"]);
    game.load(&save).unwrap();
    assert_has(shown(&mut game), &["No wave yet"]);
}

#[test]
fn a_screens_key_can_be_rebound_and_changes_no_rule() {
    let mut game = with_wave_log();
    assert_eq!(game.settings("[keys]\nwaves = \"F3\""), [""; 0]);
    assert_has(shown(&mut game), &["F3 waves"]);
    game.press("F3");
    assert_has(shown(&mut game), &["0 so far"]);
    assert_eq!(testbed().load(&game.save()), Ok(()));
}
