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
    game.start("candy --seed 1 --level puddle").unwrap();
    play(&mut game, 1);
    assert_eq!(saved_mods(&mut game), Value::Null);
}

#[derive(Component, Clone, serde::Serialize, serde::Deserialize)]
struct Stamp {}

#[derive(Resource, Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
struct Trail(u64);

fn step_on<const DIGIT: u64>(mut trail: ResMut<Trail>) {
    trail.0 = (trail.0 * 10 + DIGIT) % 1_000_003;
}

/// Mods that would play differently if a trial world took a shortcut that they can see.
const PRYING: [(&str, fn(&mut App, &Named)); 7] = [
    ("counts pieces between Crush and Refill", |app, _| {
        let count =
            |pieces: Query<&Piece>, mut score: ResMut<Score>| score.add(pieces.count() as u64);
        app.add_systems(Step::Fall, count.after(Core));
    }),
    ("counts them in a queued command", |app, _| {
        app.add_systems(Step::Fall, |mut commands: Commands| {
            commands.queue(|world: &mut World| {
                let count = world.query::<&Piece>().iter(world).count();
                world.resource_mut::<Score>().add(count as u64);
            });
        });
    }),
    ("counts them in a condition", |app, _| {
        let is_even = |pieces: Query<&Piece>| pieces.count().is_multiple_of(2);
        app.add_systems(Step::Fall, pay.run_if(is_even));
    }),
    ("spawns a piece without BoardMut", |app, _| {
        app.add_systems(Step::End, |mut commands: Commands| {
            commands.spawn((Cell::new(0, 0), Piece::colourless(&Kind::BOMB)));
        });
    }),
    ("stamps the pieces that are dealt, and observes the stamp alone", |app, plugin| {
        let stamp = |_: In<LevelValue>, board: Board, mut commands: Commands| {
            for candy in board.cells().iter().filter_map(|cell| board.entity(cell)) {
                commands.entity(candy).insert(Stamp {});
            }
            Ok(())
        };
        // Only a crush counts, since loading a save also despawns pieces.
        let count = |_: On<Despawn, Stamp>, wave: Res<Wave>, mut score: ResMut<Score>| {
            score.add(u64::from(!wave.hit().is_empty()));
        };
        app.check_board(plugin, stamp)
            .save_component::<Stamp>(plugin, CANDY, "stamps")
            .add_observer(count);
    }),
    ("leaves the gaps unfilled on odd moves", |app, _| {
        app.configure_sets(
            Step::Refill,
            Core.run_if(|moves: Res<Moves>| moves.made().is_multiple_of(2)),
        );
    }),
    ("leaves its systems unordered among mechanics that are off", |app, plugin| {
        app.save_resource::<Trail>(plugin, CANDY, "trail");
        for &step in Step::ALL {
            app.add_systems(
                step,
                (step_on::<1>.after(Core), step_on::<2>, step_on::<3>.before(Core)),
            )
            .add_systems(step, (step_on::<4>, step_on::<5>.after(Core)));
        }
    }),
];

#[test]
fn the_simulator_agrees_with_the_played_game_under_a_prying_mod() {
    for (way, build) in PRYING {
        let mut game = with(build).unwrap();
        game.start_level(&format!("target = 999999\n{}", calm_board("f9=R g9=R i9=R"))).unwrap();
        game.check_consistency(&[]).unwrap_or_else(|refusal| panic!("a mod that {way}: {refusal}"));
    }
}
