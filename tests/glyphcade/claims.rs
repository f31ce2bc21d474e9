//! A name of the user's wins: the built-in that has it gives way.

use bevy::prelude::*;
use glyphcade::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{plugins::game, support::*};

static ROCK: Kind = Kind::blocker("#1", "rock");

#[derive(Resource, Clone, Default, PartialEq, Serialize, Deserialize)]
struct Wobble(u8);

fn ignore(_: In<LevelValue>) -> Result<(), Refusal> {
    Ok(())
}

#[test]
fn a_mechanic_that_loses_one_token_is_left_out_and_its_levels_say_so() {
    let mut game = with(|app, plugin| _ = app.add_piece(plugin, &ROCK)).unwrap();
    game.start_level(&calm_board("e5=#1")).unwrap();
    assert_eq!(game.send("e5").unwrap(), "e5: rock.");
    let why = ["without the built-in icing", "Toffee has the token `#1`"];
    assert_has(game.start_level(&calm_board("e5=#2")).unwrap_err(), &why);
    assert_has(game.start_level("plugins = [\"icing\"]").unwrap_err(), &why);
    assert_has(game.start("candy --level first-frost").unwrap_err(), &why);
    game.start("candy --level puddle").unwrap();
}

#[test]
fn a_saved_name_is_the_plugins_own() {
    let mut game = with(|app, plugin| {
        app.save_resource::<Wobble>(plugin, CANDY, "jelly")
            .add_systems(Step::End, |mut wobble: ResMut<Wobble>| wobble.0 += 1);
    })
    .unwrap();
    game.start(ENDLESS).unwrap();
    play(&mut game, 2);
    let save = game.save();
    game.load(&save).unwrap();
    assert_eq!(game.world().resource::<Wobble>().0, 2);
    assert_has(game.start_level(&jelly("a1=1")).unwrap_err(), &["the saved name `jelly`"]);
}

#[test]
fn a_plugin_may_have_the_key_that_makes_a_puzzle() {
    let mut game = with(|app, plugin| _ = app.add_level_key(plugin, "refill", ignore)).unwrap();
    game.start_level("refill = false").unwrap();
    assert_has(
        game.start("candy --level puzzles/handshake").unwrap_err(),
        &["without the built-in puzzles"],
    );
}

#[test]
fn two_plugins_that_claim_a_built_ins_name_are_both_named() {
    let claim = |app: &mut App, plugin: &Named| _ = app.add_piece(plugin, &ROCK);
    let both = Testbed::new(move |app| {
        app.add_plugins((Named("Toffee", claim), Named("Fudge", claim)));
    });
    assert_has(both.err().unwrap(), &["Toffee and Fudge both claim the token `#1`"]);
}

#[test]
fn a_level_switches_a_built_in_mechanic_on_by_its_name() {
    for (name, heading) in [("icing", "Icing"), ("locks", "Locks")] {
        let mut game = level(&format!("plugins = [\"{name}\"]"));
        assert_has(game.send("help").unwrap(), &[heading]);
    }
}

#[test]
fn a_game_may_have_the_name_of_a_subcommand() {
    let mut games = with(|app, plugin| {
        app.add_game(plugin, game("sim")).add_game(plugin, game("edit"));
    })
    .unwrap();
    for name in ["sim", "edit"] {
        games.start(name).unwrap();
        assert_eq!(games.send("hello").unwrap(), "hello");
    }
}

#[test]
fn a_plugin_may_have_a_built_in_command_and_key() {
    fn shrug(_: In<String>) -> Result<Reply, Refusal> {
        Ok(Reply::says("Who knows?"))
    }
    let mut game = with(|app, plugin| {
        app.add_command(plugin, CANDY, "goals", shrug).add_key(plugin, CANDY, "H", "goals");
    })
    .unwrap();
    game.start(ENDLESS).unwrap();
    game.press("h");
    assert_has(shown(&mut game), &["Who knows?"]);
}

#[test]
fn a_players_key_wins_over_a_default() {
    let mut game = level(&three_reds(""));
    assert_eq!(game.settings("[keys]\nhint = \"N\""), [""; 0]);
    game.press("n");
    assert_has(shown(&mut game), &["Hint: "]);
}
