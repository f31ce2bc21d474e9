//! What the window shows besides the board, and what is said in its place by ear.

use glyphcade::Testbed;

use crate::support::*;

fn win_by_hints(game: &mut Testbed) {
    while game.json()["status"] == "playing" {
        game.send("hint").unwrap();
        let hint = game.json()["hint"].as_str().unwrap().to_owned();
        game.send(&hint).unwrap();
    }
    assert_eq!(game.json()["status"], "won");
}

#[test]
fn the_cursor_starts_on_a_tile_and_a_tip_marks_its_cells() {
    let mut game = level(&format!("tip = \"Swap e4 down, not z9.\"\n{}", calm_board("a1=. b1=.")));
    let screen = shown(&mut game);
    assert_has(&screen, &["c1: "]);
    assert_eq!(screen.matches('(').count(), 2, "{screen}");
}

#[test]
fn few_moves_are_warned_of_and_the_stars_in_reach_fall() {
    let mut game = started("candy --seed 1 --target 99999 --moves 5");
    for (stars, warns) in [
        ("★★★ within 3 moves", false),
        ("★★★ within 3 moves", false),
        ("★★★ within 3 moves", true),
        ("★★☆ within 4 moves", true),
        ("★☆☆", true),
    ] {
        let screen = shown(&mut game);
        assert_has(&screen, &[stars]);
        assert_eq!(screen.contains('⚠'), warns, "{screen}");
        play(&mut game, 1);
    }
}

#[test]
fn the_next_star_is_never_an_impossible_number() {
    for (keys, promise) in [("moves = 1", None), ("moves = 5\nstars = [2, 5]", None)] {
        let mut game = level(&three_reds(&format!("target = 90\n{keys}")));
        game.send("d1 c1").unwrap();
        let screens = game.screen() + &shown(&mut game);
        assert_eq!(screens.lines().find(|line| line.contains("win within")), promise, "{screens}");
    }
    let mut game = started("candy --seed 1 --target 500 --moves 4");
    play(&mut game, 4);
    assert_has(shown(&mut game), &["You won!", "stars, win within"]);
}

#[test]
fn a_refused_swap_nudges_unless_animation_is_off() {
    for (speed, frames) in [("normal", 2), ("off", 1)] {
        let mut game = level(&three_reds(""));
        game.settings(&format!("animation = {speed:?}"));
        game.press("Shift+Down");
        assert_eq!(game.frames().len(), frames);
    }
}

#[test]
fn the_best_result_is_shown_and_a_better_one_is_told() {
    let home = Home::new();
    let mut game = testbed_in(&home);
    game.start("candy --level first-bite --seed 1").unwrap();
    play(&mut game, 14);
    let made = 14 - game.json()["moves_left"].as_u64().unwrap();
    assert!(!shown(&mut game).contains("est"));
    game.send("retry").unwrap();
    assert_has(shown(&mut game), &[&format!("Best: {made} moves")]);
    win_by_hints(&mut game);
    assert_has(
        shown_words(&mut game),
        &[&format!("A new best! Before, it was {made} moves."), "Next: a lesson, then Ripple"],
    );
    game.press("Left");
    assert_has(shown(&mut game), &["A new best", "a1: ", " 1  ["]);
    game.press("Esc");
    assert_has(shown(&mut game), &["1 of 80 won", "[1]\n★★★", "Best: ", "with hints"]);
}

#[test]
fn a_replay_plays_by_itself() {
    let mut game = started(ENDLESS);
    play(&mut game, 3);
    let (end, save) = (game.json(), game.save());
    game.replay(&save).unwrap();
    game.press("p");
    assert_has(game.frames().concat(), &["move 1 of 3", "move 2 of 3", "P pause"]);
    assert_eq!(game.json()["board"], end["board"]);
}

#[test]
fn prize_hunts_scores_have_ratings_and_the_classic_room_has_no_seed() {
    let home = Home::new();
    home.run("prizes --console --data-dir data", "0 0\n0 1\n1 1\n2 2\n3 2");
    home.run("prizes --random --seed 5 --console --data-dir data", "0 0\n0 1\n1 1\n2 2\n3 2");
    let scores = home.run("scores --data-dir data", "").out;
    assert_has(&scores, &["score 3, rated good", "seed 5"]);
    assert_eq!(scores.matches("seed").count(), 1);
    assert!(!shown(&mut started("prizes")).contains("Seed"));
}

#[test]
fn where_names_the_cells() {
    let mut game = level(&(calm_board("a1=R- e5=#2 g7=. i9=@") + &jelly("a1=1 c3=2")));
    for (what, answer) in [
        ("jelly", "2 cells: a1 and c3."),
        ("is the double jelly", "1 cell: c3."),
        ("icing", "1 cell: e5."),
        ("holes", "1 cell: g7."),
        ("bombs", "1 cell: i9."),
        ("red stripes", "1 cell: a1."),
        ("fish", "No cell has `fish`."),
    ] {
        assert_eq!(game.send(&format!("where {what}")).unwrap(), answer);
    }
}

#[test]
fn no_sign_is_named_by_ear() {
    let home = Home::new();
    for level in home.run("levels --json", "").objects() {
        let mut game =
            started(&format!("candy --speak --level {}", level["name"].as_str().unwrap()));
        let said = game.screen() + &game.send("help").unwrap();
        assert!(!said.contains(['~', '=', '#', '@', '|']) && !said.contains("dot"), "{said}");
    }
}
