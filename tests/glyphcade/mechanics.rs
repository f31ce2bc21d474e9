//! Jelly and orders. The built-in mechanics and the small games are also compiled here, as another
//! crate would have them, so they can use nothing but the public API.

#[path = "../../src/games/candy/mechanics/belts.rs"]
mod belts;
#[path = "../../src/games/candy/mechanics/cherries.rs"]
mod cherries;
#[path = "../../src/games/candy/mechanics/chocolate.rs"]
mod chocolate;
#[path = "../../src/games/doors/mod.rs"]
#[expect(unused_imports, reason = "its API is for other crates")]
mod doors;
#[path = "../../src/games/candy/mechanics/fish.rs"]
mod fish;
#[path = "../../src/games/candy/mechanics/fuses.rs"]
mod fuses;
#[path = "../../src/games/candy/mechanics/icing.rs"]
mod icing;
#[path = "../../src/games/candy/mechanics/jelly.rs"]
mod jelly;
#[path = "../../src/games/candy/mechanics/locks.rs"]
mod locks;
#[path = "../../src/games/candy/mechanics/orders.rs"]
mod orders;
#[path = "../../src/games/prizes/mod.rs"]
#[expect(dead_code, reason = "its API is for other crates")]
mod prizes;
#[path = "../../src/games/candy/mechanics/supply.rs"]
mod supply;

use glyphcade::prelude::*;
use serde_json::json;

use crate::support::{self, *};

/// Each of these takes the place of its built-in twin.
#[test]
fn the_other_mechanics_play_the_same_from_outside_the_crate() {
    let mut copies = Testbed::new(|app| {
        app.add_plugins((belts::BeltsPlugin, cherries::CherriesPlugin, chocolate::ChocolatePlugin))
            .add_plugins((
                fish::FishPlugin,
                fuses::FusesPlugin,
                locks::LocksPlugin,
                supply::SupplyPlugin,
            ));
    })
    .unwrap();
    copies.start_level(EVERY_MECHANIC).unwrap();
    let mut built_in = level(EVERY_MECHANIC);
    assert_eq!(play(&mut copies, 8), play(&mut built_in, 8));
    assert_eq!(copies.json()["board"], built_in.json()["board"]);
    assert_has(copies.save(), &["\"BeltsPlugin\"", "\"LocksPlugin\""]);
}

#[test]
fn icing_jelly_and_orders_play_the_same_from_outside_the_crate() {
    let mut copies = Testbed::new(|app| {
        app.add_plugins((icing::IcingPlugin, jelly::JellyPlugin, orders::OrdersPlugin));
    })
    .unwrap();
    let board = calm_board("a1=R b1=R d1=R b2=#2 f9=R g9=R i9=R");
    let text = format!("{board}{}[orders]\nR = 50", support::jelly("a1=2 e5=1"));
    let mut built_in = level(&text);
    copies.start_level(&text).unwrap();
    assert_eq!(play(&mut copies, 3), play(&mut built_in, 3));
    let save = copies.save();
    copies.load(&save).unwrap();
    for field in ["board", "jelly", "orders"] {
        assert_eq!(copies.json()[field], built_in.json()[field]);
    }
    assert_has(built_in.load(&save).unwrap_err(), &["needs the plugin `IcingPlugin`"]);
}

#[test]
fn the_small_games_take_the_place_of_their_built_in_twins() {
    let mut copies = Testbed::new(|app| {
        app.add_plugins((prizes::PrizesPlugin, doors::DoorsPlugin));
    })
    .unwrap();
    let mut built_in = started("prizes");
    copies.start("prizes").unwrap();
    assert_eq!(copies.send("1 1"), built_in.send("1 1"));
    assert_eq!(copies.json()["history"], built_in.json()["history"]);
    let save = copies.save();
    copies.load(&save).unwrap();
    assert_has(copies.load(&built_in.save()).unwrap_err(), &["without the built-in prizes"]);
    for puzzle in ["prizes --logic hard --seed 1", "doors --puzzle 4 --seed 1"] {
        copies.start(puzzle).unwrap();
        assert_eq!(copies.screen(), started(puzzle).screen());
    }
}

#[test]
fn jelly_loses_one_layer_under_each_crushed_candy() {
    let mut game = level(&three_reds(&support::jelly("a1=1 b1=2 d1=1")));
    assert_has(game.screen(), &["~R  =R   B  ~R", "Jelly left 4 of 4"]);
    game.send("d1 c1").unwrap();
    let state = game.json();
    assert_eq!(state["jelly"][0], "0 1 0 1 0 0 0 0 0");
    assert_eq!(
        [&state["target"], &state["status"], &state["score"]],
        [&json!(null), &json!("playing"), &json!(90)]
    );
}

#[test]
fn clearing_the_jelly_wins_unless_a_target_is_unmet() {
    for (target, status) in [("", "won"), ("target = 91", "playing")] {
        let mut game = level(&three_reds(&(support::jelly("a1=1 c1=1") + target)));
        game.send("d1 c1").unwrap();
        assert_eq!(game.json()["status"], status);
    }
}

#[test]
fn jelly_under_icing_stays_when_the_icing_goes() {
    let board = calm_board("a1=R b1=R d1=R b2=#1 f9=R g9=R i9=R");
    let mut game = level(&format!("drops = \"G O Y B\"\n{board}{}", support::jelly("b2=1")));
    game.send("d1 c1").unwrap();
    assert_eq!(token_at(&mut game, "b2"), "O");
    assert_eq!(game.json()["jelly"][1], "0 1 0 0 0 0 0 0 0");
}

#[test]
fn a_bomb_leaves_icing_alone_but_two_bombs_crack_it() {
    for (top_row, icing) in [("@ R #2", "#2"), ("@ @ #2", "#1")] {
        let mut game = level(&format!("target = 500\n{}", island(&[top_row])));
        game.send("a1 b1").unwrap();
        assert_eq!(token_at(&mut game, "c1"), icing);
    }
}

#[test]
fn orders_count_crushed_candies_of_their_colour() {
    let mut game = level(&three_reds("[orders]\nR = 5\nb = \"2\""));
    assert_eq!(game.json()["orders"], json!({"R": 5, "B": 2}));
    game.send("d1 c1").unwrap();
    assert_eq!(game.json()["orders"], json!({"R": 2, "B": 2}));
}

#[test]
fn an_order_is_met_by_more_than_enough_and_counts_specials() {
    let mut game = level(&format!("{}[orders]\nR = 2\nY = 1", calm_board("a1=R- b1=R d1=R")));
    game.send("d1 c1").unwrap();
    assert_eq!(
        [&game.json()["orders"], &game.json()["status"]],
        [&json!({"R": 0, "Y": 0}), &json!("won")]
    );
}

#[test]
fn a_plain_level_reports_no_mechanic() {
    let state = started(ENDLESS).json();
    assert!(state.get("jelly").is_none() && state.get("orders").is_none());
}
