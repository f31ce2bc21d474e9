//! The rules that the worked moves leave out.

use serde_json::json;

use crate::support::*;

#[test]
fn a_refused_swap_gives_the_reason_and_costs_nothing() {
    let mut game = level(&calm_board("a1=R b1=R d1=R e5=#1 g5=."));
    let before = game.json();
    for (line, code, reason) in [
        ("a3 a4", "no_match", "makes no run"),
        ("a1 b1", "no_match", "makes no run"),
        ("a1 c1", "not_adjacent", "do not share a side"),
        ("a1 b2", "not_adjacent", "do not share a side"),
        ("a1 a1", "not_adjacent", "do not share a side"),
        ("i1 j1", "off_board", "ends at i9"),
        ("a9 down", "off_board", "a10"),
        ("a1 up", "off_board", "edge"),
        ("a0 a1", "off_board", "a0"),
        ("a1 a99999999999999999999", "off_board", "not on the board"),
        ("e4 e5", "not_swappable", "icing"),
        ("g5 g6", "not_swappable", "hole"),
        ("é4 e5", "unknown_command", "`e4 e5`"),
        ("a1 b1 c1", "unknown_command", "`e4 e5`"),
        ("swap", "unknown_command", "`e4 e5`"),
    ] {
        let refusal = game.send(line).unwrap_err();
        assert_eq!(refusal.code(), code, "{line}");
        assert_has(&refusal, &[reason]);
        let mut expected = before.clone();
        (expected["ok"], expected["error"], expected["error_code"]) =
            (json!(false), json!(refusal.to_string()), json!(code));
        assert_eq!(game.json(), expected);
    }
}

#[test]
fn a_swap_can_be_written_in_many_ways() {
    let mut game = level(&three_reds(""));
    for line in [
        "d1 c1",
        "swap d1 c1",
        "D1,C1",
        "d1-c1",
        "d1c1",
        "d1 left",
        "\u{feff} d1 ,\tc1 \r",
        "c1 RIGHT",
    ] {
        game.send(line).unwrap();
        assert_eq!(game.json()["score"], 90, "{line}");
        game.send("retry").unwrap();
    }
}

#[test]
fn reaching_the_target_on_the_last_move_wins() {
    let mut game = level(&three_reds("target = 90\nmoves = 1"));
    game.send("d1 c1").unwrap();
    let state = game.json();
    assert_eq!(
        [&state["status"], &state["moves_left"], &state["legal"]],
        [&json!("won"), &json!(0), &json!([])]
    );
    assert_eq!(game.send("i9 h9").unwrap_err().code(), "game_over");
}

#[test]
fn a_point_short_on_the_last_move_loses() {
    let mut game = level(&three_reds("target = 91\nmoves = 1"));
    game.send("d1 c1").unwrap();
    assert_eq!(game.json()["status"], "lost");
    assert_has(game.screen(), &["You lost.", "1 point to go"]);
}

#[test]
fn stars_go_by_the_moves_to_spare() {
    for (keys, stars) in
        [("moves = 1", "1 of 3"), ("moves = 5\nstars = [4, 5]", "2 of 3"), ("moves = 20", "3 of 3")]
    {
        let mut game = level(&three_reds(&format!("target = 90\n{keys}")));
        game.send("d1 c1").unwrap();
        assert_has(game.screen(), &["You won!", stars]);
    }
}

fn sorted_tokens(rows: Vec<Vec<String>>) -> Vec<String> {
    let mut tokens = rows.concat();
    tokens.sort();
    tokens
}

#[test]
fn a_move_that_leaves_no_swap_is_followed_by_a_free_shuffle() {
    // The drops make the board the calm one again, but for two specials and some fixtures.
    let board = calm_board("a1=R b1=R c1=O d1=R a9=G| i5=G+ e5=#2 g7=.");
    let mut game = level(&format!("drops = \"G Y B\"\n{board}{}", jelly("c3=2")));
    game.send("d1 c1").unwrap();
    let state = game.json();
    assert_eq!(
        [&state["shuffled"], &state["moves_left"], &state["score"]],
        [&json!(true), &json!(19), &json!(90)]
    );
    assert!(!strings(&state["legal"]).is_empty());
    assert_eq!([token_at(&mut game, "e5"), token_at(&mut game, "g7")], ["#2", "."]);
    assert_eq!(state["jelly"][2], "0 0 2 0 0 0 0 0 0");
    let kept = sorted_tokens(tokens(&state));
    assert!(kept.contains(&"G|".to_owned()) && kept.contains(&"G+".to_owned()));
    assert_has(game.screen(), &["shuffled"]);
}

#[test]
fn a_drawn_board_with_no_swap_is_rearranged() {
    let state = level(&calm_board("")).json();
    assert_eq!(state["shuffled"], true);
    let drawn = calm_board("")
        .lines()
        .skip(1)
        .take(9)
        .map(|row| row.split(' ').map(str::to_owned).collect())
        .collect();
    assert_eq!(sorted_tokens(tokens(&state)), sorted_tokens(drawn));
}

#[test]
fn a_shuffle_recolours_when_rearranging_cannot_help() {
    for seed in 0..20 {
        let state = level(&format!("seed = {seed}\n{}", island(&["R Y G B"]))).json();
        assert_eq!(strings(&state["legal"]).len(), 1, "{state}");
    }
}

#[test]
fn a_board_that_no_shuffle_can_make_ready_loses_and_says_why() {
    let mut game = level(&format!("target = 500\n{}", island(&["@ R"])));
    game.send("a1 b1").unwrap();
    assert_eq!(game.json()["status"], "lost");
    assert_has(game.screen(), &["no shuffle could make one"]);
}

#[test]
fn a_move_stops_after_a_hundred_waves() {
    let drops = "R ".repeat(400);
    let mut game =
        level(&format!("target = 1000000\ndrops = \"{drops}\"\n{}", calm_board("a1=R b1=R d1=R")));
    game.send("d1 c1").unwrap();
    let state = game.json();
    assert_eq!(
        [&state["waves"], &state["score"], &state["shuffled"]],
        [&json!(100), &json!(9000), &json!(true)]
    );
}

#[test]
fn a_swap_of_striped_or_wrapped_candies_is_listed_both_ways() {
    let state = level(&calm_board("a1=R- b1=Y+ i9=@")).json();
    assert_eq!(state["legal"], json!(["a1 b1", "b1 a1", "i8 i9", "h9 i9"]));
}

#[test]
fn the_default_target_is_125_a_cell_to_the_nearest_500() {
    for (size, target) in [("9x9", 10_000), ("9x10", 11_500), ("12x12", 18_000), ("26x26", 84_500)]
    {
        let state = started(&format!("candy --json --size {size}")).json();
        assert_eq!([&state["target"], &state["moves_left"]], [target, 20]);
    }
}

#[test]
fn retry_and_new_keep_the_set_up() {
    let mut game = started("candy --seed 18446744073709551615 --target 700 --moves 3 --size 10x11");
    let first = game.json();
    play(&mut game, 1);
    game.send("retry").unwrap();
    assert_eq!(game.json(), first);
    game.send("new").unwrap();
    assert_eq!(game.json(), started("candy --seed 0 --target 700 --moves 3 --size 10x11").json());
    game.send("new 1,000").unwrap();
    assert_eq!(game.json()["seed"], "1000");
    assert_eq!(game.send("new -1").unwrap_err().code(), "out_of_range");
}
