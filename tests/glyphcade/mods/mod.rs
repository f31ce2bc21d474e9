//! Whole mods, written as another crate would write them, and what each relies on.

mod charms;
mod duel;
mod portals;

use bevy::prelude::*;
use glyphcade::candy::{NextLevel, ask_bot};
use glyphcade::prelude::*;
use serde_json::{Value, json};

use crate::{examples::liquorice::LiquoricePlugin, support::*};
use charms::{Charms, CharmsPlugin};

fn with_mods() -> Testbed {
    Testbed::new(|app| {
        app.add_plugins((CharmsPlugin, duel::DuelPlugin, portals::PortalsPlugin, LiquoricePlugin));
    })
    .unwrap()
}

#[derive(Resource, Default)]
struct FirstHits(Vec<String>);

/// The cells that the first wave of a swap hits, on a calm board with these changes.
fn first_hits(changes: &str, swap: &str, add_mods: fn(&mut App)) -> String {
    fn note(wave: Res<Wave>, mut hits: ResMut<FirstHits>) {
        if wave.number() == 1 {
            hits.0 = wave.hit().iter().map(|cell| cell.to_string()).collect();
        }
    }
    let mut game = Testbed::new(move |app| {
        app.init_resource::<FirstHits>().add_systems(glyphcade::candy::Watch(Step::Fire), note);
        add_mods(app);
    })
    .unwrap();
    game.start_level(&calm_board(changes)).unwrap();
    game.send(swap).unwrap();
    game.world().resource::<FirstHits>().0.join(" ")
}

fn add_liquorice(app: &mut App) {
    app.add_plugins(LiquoricePlugin);
}

fn add_cross(app: &mut App) {
    let cross = |mut wave: ResMut<Wave>| wave.change_blasts(charms::hit_cross);
    app.add_systems(Step::Match, cross.before(Core));
}

#[test]
fn liquorice_stops_the_beam_of_one_striped_candy_or_of_two() {
    assert_eq!(first_hits("a1=R- b1=R d1=R f1=L", "d1 c1", add_liquorice), "a1 b1 c1 d1 e1 f1");
    assert_eq!(first_hits("a1=R- a2=R a4=R b1=L", "a4 a3", add_liquorice), "a1 b1 a2 a3");
    assert_eq!(first_hits("a1=R- b1=R| d1=L a3=L", "b1 a1", add_liquorice), "a1 b1 c1 d1 a2 a3");
}

#[test]
fn two_changes_to_a_blast_hold_in_either_order() {
    let both: [fn(&mut App); 2] = [
        |app| [add_liquorice, add_cross].iter().for_each(|add| add(app)),
        |app| [add_cross, add_liquorice].iter().for_each(|add| add(app)),
    ];
    for add_mods in both {
        let hits = first_hits("a1=R- b1=R d1=R e1=L a3=L", "d1 c1", add_mods);
        assert_eq!(hits, "a1 b1 c1 d1 e1 a2 a3");
    }
}

#[test]
fn a_stopped_bomb_makes_no_candy_special() {
    let mut game = with(|app, _| {
        let stop = |mut wave: ResMut<Wave>| wave.change_blasts(|blast| blast.spare_where(|_| true));
        app.add_systems(Step::Match, stop.before(Core));
    })
    .unwrap();
    game.start_level(&format!("drops = \"R O\"\n{}", calm_board("a1=@ b1=G- f9=R g9=R i9=R")))
        .unwrap();
    game.send("a1 b1").unwrap();
    assert_eq!(game.json()["gained"], 40);
    assert!(tokens(&game.json()).concat().iter().all(|token| token.len() == 1));
}

#[test]
fn points_are_added_and_then_multiplied_in_any_order() {
    type Change = fn(&mut Wave);
    let changes: [Change; 4] = [
        |wave| wave.multiply_points(133),
        |wave| wave.add_points(11),
        |wave| wave.multiply_points(150),
        |wave| wave.add_points(-2),
    ];
    for first in 0..changes.len() {
        let mut game = Testbed::new(move |app| {
            let steps = [Step::Match, Step::Fire, Step::Crush, Step::Reward];
            for (step, change) in steps.into_iter().zip(changes.into_iter().cycle().skip(first)) {
                app.add_systems(step, move |mut wave: ResMut<Wave>| change(&mut wave));
            }
        })
        .unwrap();
        game.start_level(&three_reds("")).unwrap();
        game.send("d1 c1").unwrap();
        // 99 times 1.33 times 1.5 is 197.505. Rounding after each would give 196.
        assert_eq!(game.json()["score"], 197);
    }
}

#[test]
fn what_falls_out_of_one_portal_comes_in_at_the_other() {
    let mut game = with_mods();
    game.start_level(&three_reds("portals = [\"i8 a1\"]")).unwrap();
    let before = tokens(&game.json());
    game.send("d1 c1").unwrap();
    let after = tokens(&game.json());
    assert_eq!(after[0][0], before[7][8]);
    assert_eq!([&after[7][8], &after[8][8]], [&before[6][8], &before[8][8]]);
    game.start_level("portals = [\"b9 h1\", \"a4 f6\"]").unwrap();
    game.check_consistency(&[]).unwrap();

    assert_has(game.start_level("portals = [\"a9 b1\", \"b9 a1\"]").unwrap_err(), &["b9", "loop"]);
    assert_has(game.start_level("portals = [\"a9 z1\"]").unwrap_err(), &["z1", "off the board"]);
}

#[test]
fn a_bot_answers_in_a_duel_and_the_higher_score_wins() {
    let mut game = with_mods();
    game.start_level("seed = 1\nmoves = 4\ntarget = 99999\nduel = \"random\"").unwrap();
    for moves_left in [2, 0] {
        let best = ask_bot(game.world(), "lookahead").unwrap();
        game.send(&best).unwrap();
        assert_eq!(game.json()["moves_left"], moves_left);
    }
    let [own, other] = game.world().resource::<duel::Duel>().points;
    assert!(own > other && other > 0);
    assert_eq!(game.json()["status"], "won");
    assert_eq!(ask_bot(game.world(), "greedy").unwrap_err().code(), "game_over");
    game.check_consistency(&[]).unwrap();
}

/// Plays hints until the level is won.
fn win_level(game: &mut Testbed) -> Value {
    while let Ok(swap) = ask_bot(game.world(), "lookahead") {
        game.send(&swap).unwrap();
    }
    game.json()
}

#[test]
fn a_run_carries_its_charms_through_three_levels_of_one_save() {
    let mut game = with_mods();
    game.start("run --seed 3").unwrap();
    assert_eq!([&game.json()["game"], &game.json()["level"]], ["run", "Level 1"]);
    assert_eq!(game.send("take twice").unwrap_err().code(), "no_charm");

    let paused = win_level(&mut game);
    assert_eq!([&paused["status"], &paused["legal"]], [&json!("playing"), &json!([])]);
    assert_has(game.screen(), &["Take a charm"]);
    for line in ["a1 a2", "hint", "moves"] {
        assert_eq!(game.send(line).unwrap_err().code(), "paused");
    }
    game.send("take twice").unwrap();
    let second = game.json();
    assert_eq!([&second["level"], &second["score"]], [&json!("Level 2"), &json!(0)]);
    game.send("undo").unwrap();
    assert_eq!(game.json(), paused);
    game.send("redo").unwrap();

    let mut again = with_mods();
    again.load(&game.save()).unwrap();
    assert_eq!(again.json(), second);
    win_level(&mut again);
    again.send("take cross").unwrap();
    assert_eq!(again.json()["orders"], json!({"R": 3}));
    assert_eq!(win_level(&mut again)["status"], "won");
    assert_eq!(again.world().resource::<Charms>().0, ["twice", "cross"]);
    let save: Value = serde_json::from_str(&again.save()).unwrap();
    assert_eq!([&save["game"], &save["mods"]], [&json!("run"), &Value::Null]);

    again.send("new").unwrap();
    assert_eq!(again.json()["level"], "Level 1");
    assert!(again.world().resource::<Charms>().0.is_empty());
}

#[test]
fn runs_are_consistent() {
    for command_line in ["run", "candy --run --target 200 --moves 10"] {
        let mut game = with_mods();
        game.start(command_line).unwrap();
        game.check_consistency(&["take twice", "take cross"]).unwrap();
    }
}

#[test]
fn an_added_option_switches_its_mechanic_on_and_is_saved() {
    let mut game = with_mods();
    game.start("candy --seed 1 --target 200 --moves 10").unwrap();
    assert_eq!(win_level(&mut game)["status"], "won");
    game.start("candy --seed 1 --target 200 --moves 10 --run").unwrap();
    win_level(&mut game);
    let mut again = with_mods();
    again.load(&game.save()).unwrap();
    again.send("take blues").unwrap();
    assert_eq!([&again.json()["target"], &again.json()["moves_left"]], [600, 10]);

    let taken: [fn(&mut App, &Named); 2] = [
        |app, plugin| _ = app.add_option(plugin, CANDY, GameOption::switch("moves", "")),
        |app, plugin| _ = app.add_option(plugin, CANDY, GameOption::switch("threads", "")),
    ];
    for add in taken {
        assert_has(with(add).err().unwrap(), &["Toffee", "option"]);
    }
}

#[test]
fn a_faulty_next_level_is_named_and_the_game_stays() {
    let mut game = with(|app, _| {
        app.add_systems(Step::End, |mut next: ResMut<NextLevel>| next.deal("mooves = 3"));
    })
    .unwrap();
    game.start_level(&three_reds("")).unwrap();
    assert_has(game.send("d1 c1").unwrap(), &["next level", "mooves"]);
    assert_eq!(game.json()["score"], 90);
}

#[test]
fn a_save_of_a_plain_game_cannot_claim_a_later_level() {
    let mut game = level(&three_reds(""));
    game.send("d1 c1").unwrap();
    let mut save: Value = serde_json::from_str(&game.save()).unwrap();
    save["state"]["later_level"] = json!({"number": 1, "text": "target = 1"});
    assert_has(game.load(&save.to_string()).unwrap_err(), &["only a plugin"]);
}

/// `hop a1 c3` exchanges any two candies.
fn with_hop() -> Testbed {
    fn hop(In(cells): In<String>, mut board: BoardMut) -> Result<Reply, Refusal> {
        let cells = cells.split_whitespace().map(|word| board.size().check(word.parse()?));
        match cells.collect::<Result<Vec<Cell>, _>>()?[..] {
            [_] => Ok(Reply::asks_for_cell("Where to?")),
            [from, to] => {
                board.exchange(from, to);
                Ok(Reply::moved(format!("hop {from} {to}")))
            }
            _ => Err(Refusal::unknown_command("hop", "hop a1 c3")),
        }
    }
    let mut game = Testbed::new(|app| {
        app.add_plugins(Named("Hop", |app, plugin| {
            app.add_command(plugin, CANDY, "hop", hop).add_key(plugin, CANDY, "F", "hop {cell}");
        }));
    })
    .unwrap();
    game.start_level(&calm_board("a1=@ f9=R g9=R i9=R")).unwrap();
    game
}

#[test]
fn a_command_asks_for_its_second_cell_by_line_key_and_click() {
    let mut game = with_hop();
    game.send("hop a1").unwrap();
    assert!(game.send("z99").is_err());
    game.send("c1").unwrap();
    assert_eq!(token_at(&mut game, "c1"), "@");

    let mut game = with_hop();
    game.press("F");
    assert_has(shown(&mut game), &["Where to?"]);
    game.press("Right Right Enter");
    assert_eq!(token_at(&mut game, "c1"), "@");
    game.press("F");
    game.click("a1");
    assert_eq!(token_at(&mut game, "a1"), "@");

    game.press("F Esc");
    assert!(!shown(&mut game).contains("Where to?"));
    game.click("c1");
    assert_eq!(token_at(&mut game, "a1"), "@");
}

#[test]
fn a_bot_can_try_a_command_and_play_it() {
    /// Takes the first charm that it may, and otherwise the last swap.
    struct Collector;
    impl Bot for Collector {
        fn choose(&self, turn: &mut Turn) -> Swap {
            turn.legal()[turn.legal().len() - 1]
        }

        fn command(&self, turn: &mut Turn) -> Option<String> {
            let lines = ["take nothing", "take twice", "take cross"];
            lines.into_iter().find(|line| turn.try_command(line).is_ok()).map(str::to_owned)
        }
    }
    let mut game = Testbed::new(|app| {
        app.add_plugins((
            CharmsPlugin,
            Named("Bots", |app, plugin| _ = app.add_bot(plugin, "collector", Collector)),
        ));
    })
    .unwrap();
    game.start("run --seed 3").unwrap();
    while let Ok(line) = ask_bot(game.world(), "collector") {
        game.send(&line).unwrap();
    }
    assert_ne!(game.json()["status"], "playing");
    assert_eq!(game.world().resource::<Charms>().0, ["twice", "cross"]);
}
