//! Each way of changing the rules is noticed: by the worlds that look ahead, and by the ranking.

use bevy::prelude::*;
use glyphcade::{prelude::*, prizes::PrizeStep};
use serde_json::Value;

use crate::support::*;

type Change = fn(&mut App);

#[derive(SystemSet, Debug, Clone, PartialEq, Eq, Hash)]
struct Gate;

fn pay(mut score: ResMut<Score>) {
    score.add(1000);
}

fn never() -> bool {
    false
}

/// Changes to the steps, which make a game modded with no more said.
const TO_STEPS: [(&str, Change); 6] = [
    ("a system", |app| {
        app.add_systems(Step::End, pay);
    }),
    ("a system in Core, in a step with no other", |app| {
        app.add_systems(Step::End, pay.in_set(Core));
    }),
    ("a system in Core, beside the built-in one", |app| {
        app.add_systems(Step::Reward, pay.in_set(Core).ambiguous_with_all());
    }),
    ("a condition on Core", |app| {
        app.configure_sets(Step::Reward, Core.run_if(never));
    }),
    ("a condition on a set around Core", |app| {
        app.configure_sets(Step::Reward, (Core.in_set(Gate), Gate.run_if(never)));
    }),
    ("a condition with a `not`", |app| {
        app.configure_sets(Step::Reward, Core.run_if(not(|| true)));
    }),
];

const TO_PIECES: [(&str, Change); 2] = [
    ("an observer", |app| {
        app.add_observer(|_: On<Remove, Piece>, score: ResMut<Score>| pay(score));
    }),
    ("a hook", |app| {
        let hooks = app.world_mut().register_component_hooks::<Piece>();
        hooks.on_despawn(|mut world, _| world.resource_mut::<Score>().add(1000));
    }),
];

/// `c1 c2` makes a run of four, which leaves a striped candy.
fn run_of_four(change: Change) -> Testbed {
    let mut game = Testbed::new(change).unwrap();
    let board = calm_board("a1=R b1=R c2=R d1=R");
    game.start_level(&format!("drops = \"O R O\"\n{board}")).unwrap();
    game
}

/// What does not depend on the refills, which a trial draws for itself.
fn points_and_specials(state: &Value) -> (u64, Vec<String>) {
    let mut specials = tokens(state).concat();
    specials.retain(|token| token.len() > 1);
    (state["gained"].as_u64().unwrap(), specials)
}

#[test]
fn a_tried_move_does_what_the_played_one_does() {
    let mut plain = run_of_four(|_| {});
    plain.send("c2 c1").unwrap();
    let unchanged = points_and_specials(&plain.json());
    for (way, change) in TO_STEPS.into_iter().chain(TO_PIECES) {
        let mut game = run_of_four(change);
        game.send("try c2 c1 8").unwrap();
        let outcomes = game.json()["tried"].as_array().unwrap().clone();
        // The lowest score is that of refills which matched nothing, like the level's own.
        let tried = outcomes.iter().map(points_and_specials).min().unwrap();
        game.send("c2 c1").unwrap();
        let played = points_and_specials(&game.json());
        assert_ne!(played, unchanged, "{way}");
        assert_eq!(tried, played, "{way}");
    }
}

fn saved_mods(game: &mut Testbed) -> Value {
    serde_json::from_str::<Value>(&game.save()).unwrap()["mods"].clone()
}

#[test]
fn a_change_to_the_steps_ranks_apart_and_its_save_opens() {
    for (way, change) in TO_STEPS {
        let mut game = run_of_four(change);
        game.send("c2 c1").unwrap();
        // These tests are a crate of that name too.
        assert_eq!(saved_mods(&mut game), serde_json::json!(["glyphcade"]), "{way}");
        let mut again = Testbed::new(change).unwrap();
        again.load(&game.save()).unwrap();
        assert_eq!(again.json()["board"], game.json()["board"], "{way}");
        assert_eq!(again.json()["score"], game.json()["score"], "{way}");
    }
}

#[test]
fn a_set_around_core_that_only_orders_is_no_mod() {
    let mut game = run_of_four(|app| {
        app.configure_sets(Step::Reward, Core.in_set(Gate));
    });
    game.send("c2 c1").unwrap();
    assert_eq!(saved_mods(&mut game), Value::Null);
}

#[test]
fn a_mechanic_that_stands_core_down_is_a_mod_only_where_it_is_on() {
    let mut game = with(|app, plugin| {
        let mechanic = app.add_mechanic(plugin, "No run leaves a special candy.");
        app.configure_sets(Step::Reward, Core.run_if(not(mechanic.is_on())));
    })
    .unwrap();
    game.start_level("seed = 1").unwrap();
    assert_eq!(saved_mods(&mut game), Value::Null);
    game.start_level("plugins = [\"toffee\"]").unwrap();
    assert_eq!(saved_mods(&mut game), serde_json::json!(["Toffee"]));
}

#[test]
fn a_system_in_the_core_of_another_game_is_a_mod_of_that_game_alone() {
    let mut game = Testbed::new(|app| {
        app.add_systems(PrizeStep::Count, (|| {}).in_set(Core));
    })
    .unwrap();
    game.start("prizes --seed 1").unwrap();
    game.send("0 0").unwrap();
    assert_eq!(saved_mods(&mut game), serde_json::json!(["glyphcade"]));
    game.start("candy --seed 1").unwrap();
    play(&mut game, 1);
    assert_eq!(saved_mods(&mut game), Value::Null);
}
