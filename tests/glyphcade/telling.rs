//! What the game tells of the board, and of what a move did to it.

use std::collections::HashSet;

use crate::support::*;

#[test]
fn a_short_fuse_warns_in_words() {
    let mut game =
        level(&format!("drops = \"G Y B\"\n{}", calm_board("a1=R b1=R d1=R f9=R g9=R i9=R e5=G4")));
    assert!(!game.screen().contains("Crush the fuse"));
    game.send("d1 c1").unwrap();
    assert_has(game.screen(), &["Crush the fuse at e5 in 3 moves!"]);
    assert_has(level(&calm_board("a1=R b1=R d1=R e5=G1")).screen(), &["e5 with this move!"]);
}

#[test]
fn chocolate_that_spreads_and_a_belt_that_turns_are_told() {
    let mut game = started("candy --level lessons/on-the-spread");
    assert_eq!(game.send("d4 d5").unwrap(), "Chocolate spread to g7.");
    assert_eq!(game.send("f4 g4").unwrap(), "");
    let mut game = started("candy --level lessons/along-the-belt");
    game.press("Space Up");
    assert_has(shown_words(&mut game), &["The belt moved on a cell."]);
}

#[test]
fn a_cherrys_exits_are_named() {
    let mut game = started("candy --level lessons/down-and-out");
    assert_eq!(game.send("where exit").unwrap(), "7 cells: b7, c7, d7, e7, f7, g7 and h7.");
}

#[test]
fn the_legend_has_only_what_is_on_the_board() {
    let mut game = started("candy --level lessons/four-in-a-line");
    assert_has(game.screen(), &["red, 30"]);
    assert!(!game.screen().contains("striped down"));
    game.send("e5 e6").unwrap();
    assert_has(game.screen(), &["R| striped down"]);
    assert!(!game.screen().contains("wrapped"));
}

#[test]
fn a_puzzle_states_its_goal_throughout_and_has_its_own_help_and_no_seed() {
    let mut game = started("candy --level puzzles/last-word");
    play(&mut game, 1);
    assert_has(game.screen(), &["Leave no candy, in 6 moves."]);
    assert!(!game.screen().contains("Seed") && !shown(&mut game).contains("Seed"));
    let help = game.send("help").unwrap();
    assert!(
        help.contains("No new candies") && !help.contains("shuffle") && !help.contains("drop in")
    );
}

#[test]
fn every_puzzle_has_a_tip_of_its_own() {
    let puzzles = Home::new().run("levels --pack puzzles --json", "").objects();
    let tips: HashSet<String> = puzzles.iter().map(|puzzle| puzzle["tip"].to_string()).collect();
    assert_eq!(tips.len(), 40);
}

#[test]
fn only_the_first_hint_says_that_it_marks_the_result() {
    let mut game = started(ENDLESS);
    let says_so = [(); 2].map(|()| game.send("hint").unwrap().contains("marks"));
    assert_eq!(says_so, [true, false]);
}

#[test]
fn one_key_ends_an_endless_game_and_another_keeps_the_deal() {
    let mut game = started("candy --endless --seed 7");
    let dealt = game.json()["board"].clone();
    play(&mut game, 1);
    assert_has(shown(&mut game), &["E end"]);
    game.press("e");
    assert_eq!(game.json()["status"], "over");
    assert_has(shown(&mut game), &["Y same deal", "Enter new deal"]);
    game.press("y");
    assert_eq!(game.json()["board"], dealt);
}

#[test]
fn doors_offers_30_and_5_in_the_window_and_asks_again_only_at_the_end() {
    let mut game = testbed();
    game.press("6 Enter Enter Home");
    assert_eq!(game.json()["rooms"], 30);
    assert!(!shown(&mut game).contains("again"));
    game.press("End");
    assert_eq!(game.json()["round"], 5);
    assert_has(shown(&mut game), &["Play the game again"]);
}

#[test]
fn no_list_shows_the_seed_of_a_puzzle_from_a_file() {
    let home = Home::new();
    home.write("p.toml", include_str!("../../assets/levels/puzzles/thaw.toml"));
    let line = strings(&home.run("solve --level p.toml --json", "").last()["line"]).join("\n");
    let lines = format!("{line}\nshare\nmenu\nscores\nreplays");
    let shown = home.run("candy --level p.toml --console --data-dir data", lines).out;
    assert!(shown.contains("won, 2 moves") && !shown.to_lowercase().contains("seed"), "{shown}");
}
