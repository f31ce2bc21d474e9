//! What `share` gives. The tests under Xvfb see it reach the clipboard.

use bevy::prelude::*;
use glyphcade::prelude::*;

use crate::{
    results::{send_all, winning_swaps},
    sight::prints,
    support::*,
};

fn shared(game: &mut Testbed) -> String {
    let said = game.send("share").unwrap();
    let text = game.json()["share"].as_str().unwrap().to_owned();
    assert_has(said, &[&text]);
    text
}

#[test]
fn a_game_shares_how_it_stands_and_its_seed_and_makes_no_move() {
    for (keys, ending) in [("target = 90", "done in 1 move"), ("moves = 1", "lost")] {
        let mut game = level(&three_reds(&format!("name = \"Reds\"\n{keys}")));
        assert_has(shared(&mut game), &["Glyphcade", "Reds", "in play", "seed 0"]);
        assert_has(game.save(), &["\"commands\": []"]);
        game.send("d1 c1").unwrap();
        assert!(game.json()["share"].is_null());
        assert_has(shared(&mut game), &[ending]);
    }
}

#[test]
fn the_daily_shares_the_line_that_its_ending_shows() {
    let (home, daily) = (Home::new(), "candy --level daily-2027-01-05");
    let mut game = testbed_in(&home);
    game.set_clock("2027-01-05T12:00:00Z");
    game.start(daily).unwrap();
    send_all(&mut game, &winning_swaps(daily));
    let line = shared(&mut game);
    assert_has(&line, &["Glyphcade Daily 2027-01-05 ★", "streak 1"]);
    assert_has(game.screen(), &[&line]);
}

#[test]
fn the_editor_shares_its_link() {
    let mut game = testbed();
    send_all(&mut game, &["editor", "set name Oak", "link"].map(String::from));
    let link = game.json()["link"].clone();
    assert_eq!(shared(&mut game), link);
    assert_has(link, &["#z="]);
}

#[test]
fn its_keys_and_its_button_share_and_the_window_shows_the_text() {
    let mut game = level(&three_reds("target = 90"));
    game.press("c");
    assert_has(shown_words(&mut game), &["Glyphcade", "in play"]);
    game.drag("d1", "c1");
    game.frames();
    game.click("copy");
    assert_has(shown_words(&mut game), &["done in 1 move"]);
    send_all(&mut game, &["menu", "editor"].map(String::from));
    game.press("l");
    assert!(prints::<()>(&mut game).iter().any(|print| print.text.contains("#z=")));
}

#[test]
fn a_plugins_own_share_command_wins() {
    let mut game = with(|app, plugin| {
        let share = |_: In<String>| Ok(Reply::says("Half for you."));
        app.add_command(plugin, CANDY, "share", share);
    })
    .unwrap();
    game.start(ENDLESS).unwrap();
    assert_eq!(game.send("share").unwrap(), "Half for you.");
    assert!(game.json()["share"].is_null());
}
