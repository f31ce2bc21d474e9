//! Locks, cherries, fuses, chocolate, belts, fish and supply, beyond their worked moves.

use glyphcade::prelude::*;
use serde_json::json;

use crate::support::*;

/// A level on which `d1 c1` crushes a1 to c1, with these cells changed.
fn reds(changes: &str, keys: &str) -> String {
    format!(
        "drops = \"G Y B O Y G\"\n{}{keys}",
        calm_board(&format!("a1=R b1=R d1=R f9=R g9=R i9=R {changes}"))
    )
}

fn after(changes: &str, keys: &str) -> Testbed {
    let mut game = level(&reds(changes, keys));
    game.send("d1 c1").unwrap();
    game
}

fn count(game: &mut Testbed, token: &str) -> usize {
    tokens(&game.json()).concat().iter().filter(|known| known.ends_with(token)).count()
}

#[test]
fn a_fuse_at_zero_loses_unless_the_move_wins() {
    let mut game = after("e5=R1", "");
    let state = game.json();
    assert_eq!([&state["status"], &state["reason"]], ["lost", "The fuse at e5 burnt down."]);
    let save = game.save();
    game.load(&save).unwrap();
    assert_eq!(game.json()["reason"], state["reason"]);
    assert_eq!(after("e5=R1", "target = 90").json()["status"], "won");
}

#[test]
fn chocolate_spreads_to_one_plain_neighbour_off_the_belts() {
    let mut game = after("a9=C a8=R+", "belts = [\"c7 e7\"]");
    assert_eq!((count(&mut game, "C"), token_at(&mut game, "b9")), (2, "C".to_owned()));
    assert_eq!(count(&mut after("a9=C a8=R+", "belts = [\"b9 d9\"]"), "C"), 1);
    assert_eq!(count(&mut after("a9=C a2=C", ""), "C"), 1, "this move broke some");
}

#[test]
fn a_square_leaves_a_fish_and_a_fish_hits_the_last_thing_in_the_way() {
    let board = calm_board("d4=R e4=R d5=R f5=R f9=R g9=R i9=R");
    let mut game = level(&format!("fish = true\ndrops = \"O Y O\"\n{board}"));
    game.send("f5 e5").unwrap();
    assert_eq!(token_at(&mut game, "e5"), "R>");
    assert_eq!(level(&board).send("f5 e5").unwrap_err().code(), "no_match");

    let mut game = after("a1=R> c5=#2 b7=#2", "fish = true");
    assert_eq!([token_at(&mut game, "c5"), token_at(&mut game, "b7")], ["#2", "#1"]);
    // What the run has cracked is passed over.
    let mut game = after("a1=R> a2=#3 i1=#2", "fish = true");
    assert_eq!([token_at(&mut game, "a2"), token_at(&mut game, "i1")], ["#2", "#1"]);
}

#[test]
fn supply_comes_when_due_and_a_new_fuse_does_not_burn() {
    let supply = |piece, every, most| {
        format!("[[supply]]\npiece = \"{piece}\"\nevery = {every}\nmost = {most}\n")
    };
    let mut game = after("", &(supply("?7", 1, 2) + &supply("?+", 1, 1) + &supply("@", 2, 1)));
    assert_eq!([count(&mut game, "7"), count(&mut game, "+"), count(&mut game, "@")], [1, 1, 0]);
    assert_eq!(count(&mut after("e5=R9", &supply("?7", 1, 1)), "7"), 0);
    for (goal, cherries) in [(1, 1), (2, 2)] {
        let keys = format!("cherries = {goal}\n{}", supply("%", 1, 5));
        assert_eq!(count(&mut after("e5=%", &keys), "%"), cherries);
    }
}

#[test]
fn orders_count_specials_and_cleared_cells() {
    let changes = "a1=R- b1=R& d1=R5 a2=#1 b2=#2 c2=C";
    let mut game = after(
        changes,
        "[orders]\nstriped = 5\nlocks = 1\nfuses = 1\nicing = 2\nchocolate = 1\nbomb = 1",
    );
    assert_eq!(
        game.json()["orders"],
        json!({"striped": 4, "locks": 0, "fuses": 0, "icing": 1, "chocolate": 0, "bomb": 1})
    );
}

#[test]
fn a_cherry_is_not_swapped_with_a_bomb() {
    let mut game = level(&reds("e5=% f5=@", ""));
    assert_eq!(game.send("e5 f5").unwrap_err().code(), "vetoed");
    assert!(!strings(&game.json()["legal"]).contains(&"e5 f5".to_owned()));
}

#[test]
fn a_level_that_cannot_work_is_refused_with_the_cause() {
    for (changes, keys, cause) in [
        ("e9=%", "", "the cherry at e9 is on its exit"),
        ("e5=R0", "", "the fuse at e5 has burnt down"),
        ("e5=%", "cherries = 2", "asks for 2 cherries, but draws 1"),
        ("", "[orders]\nfish = 1", "needs `fish = true`"),
        ("e5=C", "[orders]\nchocolate = 2", "orders 2 chocolate, but draws 1"),
        ("", "[orders]\nlocks = 1", "has none"),
        ("", "belts = [\"a5 b5\"]", "three or more cells"),
        ("", "belts = [\"a5 c7\"]", "one row or column"),
        ("b5=R&", "belts = [\"a5 i5\"]", "b5, which has a fixed piece"),
        ("", "belts = [\"a5 i5\", \"c3 c7\"]", "c5, which is on another belt"),
        ("", "belts = [\"a5 k5\"]", "j5, which is off the board"),
        ("", "[[supply]]\npiece = \"%\"\nevery = 1\nmost = 1", "say how many to collect"),
        ("", "[[supply]]\npiece = \"C\"\nevery = 1\nmost = 1", "cannot be supplied"),
        ("", "[[supply]]\npiece = \"@\"\nmost = 1", "needs `every`"),
    ] {
        assert_has(testbed().start_level(&reds(changes, keys)).unwrap_err(), &[cause]);
    }
}

#[test]
fn a_built_in_yields_to_an_outside_plugin_and_says_so() {
    static BOMB: Kind = Kind::blocker("R5", "a rival");
    let mut game = with(|app, plugin| _ = app.add_piece(plugin, &BOMB)).unwrap();
    game.start_level(&reds("e5=R5 e7=C", "")).unwrap();
    assert_eq!(game.send("e5").unwrap(), "e5: a rival.");
    assert_has(
        game.start_level(&reds("e5=G4", "")).unwrap_err(),
        &["without the built-in fuses", "the token `R5`"],
    );
}

#[test]
fn the_hint_puts_out_a_short_fuse_and_says_so() {
    let mut game = level(&calm_board("a1=R1 b1=R d1=R e9=R f9=R h9=R g8=R"));
    assert_has(game.send("hint").unwrap(), &["c1 d1", "puts out a fuse"]);
}

#[test]
fn every_mechanic_at_once_saves_undoes_and_replays() {
    for seed in 0..12 {
        let mut game = level(&format!("seed = {seed}\n{EVERY_MECHANIC}"));
        let mut twin = testbed();
        let state = |game: &mut Testbed| {
            let mut json = game.json();
            json.as_object_mut().unwrap().retain(|field, _| field != "hint" && field != "message");
            json
        };
        while let Some(swap) = a_legal_swap(&game.json(), seed) {
            let before = state(&mut game);
            twin.load(&game.save()).unwrap();
            game.send(&swap).unwrap();
            twin.send(&swap).unwrap();
            assert_eq!(state(&mut twin), state(&mut game), "seed {seed}");
            twin.send("undo").unwrap();
            assert_eq!(state(&mut twin), before, "seed {seed}");
            assert!(!tokens(&game.json()).concat().contains(&"?".to_owned()), "the board is full");
        }
        twin.replay(&game.save()).unwrap();
        twin.send("last").unwrap();
        assert_eq!(state(&mut twin), state(&mut game), "seed {seed}");
    }
}

#[test]
fn a_belt_shows_its_way_on_jelly_too() {
    let mut game = level(&format!("belts = [\"a5 i5\"]\n{}", jelly("c5=1")));
    assert_has(shown(&mut game), &["~>"]);
}
