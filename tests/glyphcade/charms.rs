//! Each charm and handicap of the tour, on a drawn board.

use bevy::prelude::*;
use glyphcade::{
    candy::{NextLevel, Watch},
    prelude::*,
};
use serde_json::{Value, json};

use crate::support::*;

/// What each wave has paid, and how many candies it has crushed.
#[derive(Resource, Default)]
struct Waves {
    paid: Vec<u64>,
    crushed: Vec<usize>,
}

#[derive(Resource)]
struct Drawn(String);

/// Opens a tour with this state, and deals it a calm board on which `d1 c1` and `i9 h9` each line
/// up three reds, unless `changes` say otherwise. The `keys` may give other `drops`.
fn stop_with(state: Value, changes: &str, keys: &str) -> Testbed {
    let mut game = with(|app, plugin| {
        let deal = |_: In<String>, drawn: Res<Drawn>, mut next: ResMut<NextLevel>| {
            next.deal(drawn.0.clone());
            Ok(Reply::moved("deal"))
        };
        let note = |wave: Res<Wave>, mut waves: ResMut<Waves>| {
            waves.paid.push(wave.total_points());
            waves.crushed.push(wave.crushed().len());
        };
        app.init_resource::<Waves>().add_command(plugin, CANDY, "deal", deal);
        app.add_systems(Watch(Step::Reward), note);
    })
    .unwrap();
    game.start("tour --seed 1").unwrap();
    let mut save: Value = serde_json::from_str(&game.save()).unwrap();
    save["state"]["tour"] = state;
    game.load(&save.to_string()).unwrap();
    let drops = if keys.contains("drops") { "" } else { "drops = 'G Y B'" };
    let moves = if keys.contains("moves") { "" } else { "moves = 10" };
    let board = calm_board(&format!("a1=R b1=R d1=R f9=R g9=R i9=R {changes}"));
    game.world()
        .insert_resource(Drawn(format!("target = 999999\n{moves}\n{drops}\n{keys}\n{board}")));
    game.send("deal").unwrap();
    game
}

fn holding(charms: &[&str]) -> Value {
    json!({"held": charms.iter().map(|name| json!({"name": name})).collect::<Vec<_>>()})
}

fn waves_of(mut game: Testbed, swap: &str) -> Waves {
    game.send(swap).unwrap();
    game.world().remove_resource::<Waves>().unwrap()
}

const FOUR_WAVES: &str = "drops = 'R R R  R R R  R R R  G Y B'";
/// With these changes, `c2 c1` lines up four reds.
const FOUR_REDS: &str = "c2=R";

#[test]
fn each_charm_that_pays_pays_what_it_says() {
    let on_jelly = &jelly("a1=1");
    // Three reds pay 90. The row that a striped one clears pays 360.
    let cases: &[(&str, &str, &str, &str, &[u64])] = &[
        ("Sweetheart", "", "", "d1 c1", &[90 + 3 * 3 * 12]),
        ("Rose", "", "", "d1 c1", &[270]),
        ("Ruby", "", FOUR_WAVES, "d1 c1", &[153, 153]),
        ("Jealousy", "a1=R-", "", "d1 c1", &[930]),
        ("Showcase", "e5=@ a9=G|", "", "d1 c1", &[410]),
        ("Chain", "a1=R-", "", "d1 c1", &[540]),
        ("Seedling", FOUR_REDS, "", "c2 c1", &[159]),
        ("Gunpowder", "", "", "d1 c1", &[45]),
        ("Gunpowder", "a1=R-", "", "d1 c1", &[1080]),
        ("Fishbowl", "a2=R b3=R", "fish = true", "b3 b2", &[1320]),
        ("Echo", "", FOUR_WAVES, "d1 c1", &[90, 180, 270]),
        ("Landslide", "", FOUR_WAVES, "d1 c1", &[90, 126, 162, 198]),
        ("Snowball", "", FOUR_WAVES, "d1 c1", &[117, 117, 117, 124]),
        ("Slow burn", "", FOUR_WAVES, "d1 c1", &[45, 270]),
        ("Short menu", "", "", "d1 c1", &[45]),
        ("Pickaxe", "", on_jelly, "d1 c1", &[590]),
        ("Pickaxe", "a2=#1", on_jelly, "d1 c1", &[1490]),
        ("Low tide", "", "", "d1 c1", &[90]),
        ("Low tide", "", "", "i9 h9", &[450]),
        ("Wrecking ball", "", "", "d1 c1", &[90]),
        ("Wrecking ball", "", on_jelly, "d1 c1", &[475]),
        ("Magpie", "", on_jelly, "d1 c1", &[203]),
        ("Thrift", "", "", "d1 c1", &[171]),
        ("Night owl", "", "moves = 6", "d1 c1", &[90]),
        ("Night owl", "", "moves = 5", "d1 c1", &[225]),
        ("Sundial", "", "moves = 6", "d1 c1", &[360]),
        ("Sundial", "", "moves = 7", "d1 c1", &[90]),
        ("Haste", "", "", "d1 c1", &[225]),
    ];
    for &(charm, changes, keys, swap, expected) in cases {
        let paid = waves_of(stop_with(holding(&[charm]), changes, keys), swap).paid;
        assert_eq!(paid[..expected.len()], *expected, "{charm}");
    }
    let carried = json!({"held": [{"name": "Nest egg"}], "carried": 5});
    assert_eq!(waves_of(stop_with(carried, "", ""), "d1 c1").paid, [135]);
}

#[test]
fn every_obstacle_pays_a_hundred_and_is_no_goal() {
    let on_jelly = &jelly("a1=2");
    for (changes, keys, expected) in [
        ("", on_jelly.as_str(), 190),
        ("a2=#2", "", 190),
        ("a2=C", "", 190),
        ("a1=R5", "", 190),
        // The locked red is not crushed.
        ("a1=R&", "", 160),
    ] {
        let mut game = stop_with(holding(&[]), changes, keys);
        assert_eq!(game.json()["goals"], json!([]));
        assert_eq!(waves_of(game, "d1 c1").paid[0], expected, "{changes}");
    }
    let cherry = waves_of(stop_with(holding(&[]), "f8=%", ""), "i9 h9").paid;
    assert!(cherry[1] >= 100 && cherry[0] == 90, "{cherry:?}");
}

#[test]
fn each_charm_that_hits_more_crushes_what_it_says() {
    for (charm, changes, keys, wave, without, with) in [
        ("Crossroads", "a1=R-", "", 0, 9, 32),
        ("Big bang", "a1=R+", "", 0, 5, 81),
        ("Tremor", "", "", 0, 3, 5),
        ("Aftershock", "", FOUR_WAVES, 1, 3, 12),
    ] {
        let crushed =
            |held: &[&str]| waves_of(stop_with(holding(held), changes, keys), "d1 c1").crushed;
        assert_eq!((crushed(&[])[wave], crushed(&[charm])[wave]), (without, with), "{charm}");
    }
}

#[test]
fn each_charm_that_changes_the_board_leaves_what_it_says() {
    for (charm, changes, keys, swap, cell, token) in [
        ("Cupid", "", "", "d1 c1", "b1", "R+"),
        ("Drizzle", "", "", "d1 c1", "a1", "G|"),
        ("Prism", "c2=R c3=R", "drops = 'G Y O Y'", "d1 c1", "c3", "@"),
        ("Sunset", "a1=G b1=Y c1=R e1=R f1=R d1=B", "drops = 'G Y O'", "c1 d1", "e1", "R"),
    ] {
        let mut game = stop_with(holding(&[charm]), changes, keys);
        game.send(swap).unwrap();
        assert_eq!(token_at(&mut game, cell), token, "{charm}");
    }
    let mut game = stop_with(holding(&["Head start"]), "", "");
    assert_eq!(["b2", "e2", "h2"].map(|cell| token_at(&mut game, cell)), ["@"; 3]);
}

#[test]
fn a_streak_ends_with_another_colour_and_a_hoard_with_its_stop() {
    let grown = |name| json!({"held": [{"name": name, "growth": 140}]});
    assert_eq!(waves_of(stop_with(grown("Ruby"), "", ""), "d1 c1").paid, [279]);
    let mut game = stop_with(grown("Ruby"), "a1=O b1=O d1=O", "");
    game.send("d1 c1").unwrap();
    assert!(!game.send("charms").unwrap().contains("So far"));
    assert_eq!(waves_of(stop_with(grown("Magpie"), "", ""), "d1 c1").paid, [90]);
}

#[test]
fn a_refund_stops_at_its_limit() {
    for (times_here, moves_left) in [(7, 10), (8, 9)] {
        let state = json!({"held": [{"name": "Refund", "times_here": times_here}]});
        let mut game = stop_with(state, FOUR_REDS, "drops = 'G Y O'");
        game.send("c2 c1").unwrap();
        assert_eq!(game.json()["moves_left"], moves_left);
    }
}

#[test]
fn each_handicap_takes_away_what_it_says() {
    let under = |name: &str, changes, keys| stop_with(json!({"handicap": name}), changes, keys);
    for (handicap, changes, barred, allowed) in [
        ("Sideways", FOUR_REDS, "c2 c1", "i9 h9"),
        ("Upright", FOUR_REDS, "i9 h9", "c2 c1"),
        ("High ground", "", "i9 h9", "d1 c1"),
        ("Hands off", "d1=R-", "d1 c1", "i9 h9"),
    ] {
        let mut game = under(handicap, changes, "");
        assert_eq!(game.send(barred).unwrap_err().code(), "vetoed", "{handicap}");
        game.send(allowed).unwrap();
    }
    assert_eq!(waves_of(under("No reds", "", ""), "d1 c1").paid, [0]);
    assert_eq!(waves_of(under("Small fry", "", ""), "d1 c1").paid, [0]);
    assert_eq!(waves_of(under("Small fry", "a1=R-", ""), "d1 c1").paid[0], 360);
    assert_eq!(waves_of(under("Short story", "", FOUR_WAVES), "d1 c1").paid, [90, 90, 90, 0]);
    assert_eq!(waves_of(under("Damp", "a1=R-", ""), "d1 c1").crushed[0], 4);
}

#[test]
fn charms_add_before_they_multiply() {
    let paid = |held: &[&str]| waves_of(stop_with(holding(held), "", ""), "d1 c1").paid[0];
    assert_eq!(paid(&["Rose", "Sweetheart"]), paid(&["Sweetheart"]) * paid(&["Rose"]) / 90);
}
