//! The bots and the hint.

use serde_json::Value;

use crate::support::*;

fn hint(game: &mut glyphcade::Testbed) -> String {
    game.send("hint").unwrap();
    game.json()["hint"].as_str().unwrap().to_owned()
}

#[test]
fn the_casual_bot_wins_more_than_random_and_less_than_greedy() {
    for level in ["puddle", "thick-ice"] {
        let [random, casual, greedy] = ["random", "casual", "greedy"].map(|bot| {
            let sim = format!("sim --level {level} --bot {bot} --games 60 --json");
            Home::new().run(&sim, "").last()["wins"].as_u64().unwrap()
        });
        assert!(random < casual && casual < greedy, "{level}: {random}, {casual}, {greedy}");
    }
}

#[test]
fn a_hint_says_what_it_makes() {
    let mut game = level(&calm_board("a1=R b1=R d1=R e1=R c2=R f9=R g9=R i9=R"));
    assert_eq!(
        game.send("hint").unwrap(),
        "Hint: c1 c2 crushes 5 candies and makes a colour bomb. A hint marks this game's result."
    );
}

#[test]
fn a_hint_is_reproducible_and_disturbs_nothing() {
    for size in ["9x9", "26x26"] {
        let (mut hinted, mut plain) = (
            started(&format!("{ENDLESS} --size {size}")),
            started(&format!("{ENDLESS} --size {size}")),
        );
        for _ in 0..3 {
            let swap = hint(&mut hinted);
            assert_eq!(hint(&mut hinted), swap);
            hinted.send(&swap).unwrap();
            plain.send(&swap).unwrap();
            assert_eq!(hinted.json(), plain.json());
        }
        assert_eq!(hint(&mut hinted), hint(&mut plain));
    }
}

#[test]
fn no_bot_sees_the_coming_refills() {
    for seed in 0..8 {
        let mut game = level(&format!("seed = {seed}"));
        let blind = hint(&mut game);
        let mut save: Value = serde_json::from_str(&game.save()).unwrap();
        save["state"]["random"] = "1 2 3 4".into();
        save["document"]["lines"]
            .as_array_mut()
            .unwrap()
            .push(format!("drops = \"{}\"", "O ".repeat(99)).into());
        game.load(&save.to_string()).unwrap();
        assert_eq!(hint(&mut game), blind);
    }
}

#[test]
fn a_bots_game_played_through_a_players_commands_ends_the_same() {
    for level in ["first-bite", "the-crown"] {
        let (home, mut game) = (Home::new(), started(&format!("candy --level {level} --seed 12")));
        while game.json()["status"] == "playing" {
            let swap = hint(&mut game);
            game.send(&swap).unwrap();
        }
        let simulated = home
            .run(&format!("sim --level {level} --seed 12 --games 1 --bot lookahead --json"), "")
            .last();
        assert_eq!(simulated["score"]["p50"], game.json()["score"]);
        assert_eq!(simulated["wins"] == 1, game.json()["status"] == "won");
    }
}

#[test]
fn greedy_takes_the_first_wave_that_does_most_for_the_goals() {
    let (home, board) = (Home::new(), calm_board("a1=R b1=R d1=R f9=O g9=O h9=B i9=O"));
    for goal in ["target = 180".to_owned(), jelly("a1=1 c1=1"), "[orders]\nR = 3".to_owned()] {
        home.write("level.toml", format!("moves = 1\n{board}{goal}"));
        assert_eq!(
            home.run("sim --level level.toml --bot greedy --games 20 --json", "").last()["wins"],
            20,
            "{goal}"
        );
    }
}

#[test]
fn each_bot_is_well_ahead_of_the_last() {
    let mean = |bot| {
        let ran =
            Home::new().run(&format!("sim --bot {bot} --games 200 --target 1000000000 --json"), "");
        ran.last()["score"]["mean"].as_f64().unwrap()
    };
    let [random, greedy, lookahead] = ["random", "greedy", "lookahead"].map(mean);
    assert!(greedy >= 1.5 * random && lookahead >= 1.8 * greedy, "{random}, {greedy}, {lookahead}");
}

#[test]
fn a_board_of_nothing_but_bombs_gets_a_hint() {
    let mut game = level(&format!("board = {:?}", format!("{}\n", "@ ".repeat(26)).repeat(26)));
    assert_has(game.send("hint").unwrap(), &["crushes 676 candies"]);
}
