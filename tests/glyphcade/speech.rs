//! `--speak`, and the looking commands.

use crate::support::*;

#[test]
fn a_move_is_told_in_words_and_the_board_only_on_request() {
    let home = Home::new();
    home.write(
        "level.toml",
        format!(
            "seed = 1\ndrops = \"G Y B\"\n{}",
            calm_board("a1=R b1=R d1=R c2=R f9=R g9=R i9=R")
        ),
    );
    let ran = home.run("candy --level level.toml --speak", "c2 up\nundo\nredo\nhelp\n");
    assert_has(
        &ran.out,
        &[
            "120 points. Score 120 of 10,000, 19 moves left. New: red, striped down at c1. Columns a, b, c and d changed.",
        ],
    );
    assert!(!ran.out.contains("Row 1") && !ran.out.contains('|'));
    assert_has(
        home.run("candy --continue --speak", "board").out,
        &["Row 1: a1 green; b1 yellow; c1 red, striped down; d1 blue;"],
    );
}

#[test]
fn the_looking_commands_include_jelly_and_icing_and_are_no_hints() {
    let mut game = level(
        &(calm_board("a1=R- b1=R d1=R a2=#2 a3=. i9=@") + &jelly("a1=2 a2=1") + "[orders]\nG = 9"),
    );
    for (line, answer) in [
        ("a1", "a1: red, striped across, on double jelly."),
        (
            "column a",
            "Column a: a1 red, striped across, on double jelly; a2 icing, 2 layers, on jelly; a3 hole; a4 blue;",
        ),
        ("row 2", "Row 2: a2 icing, 2 layers, on jelly; b2 orange;"),
        ("specials", "2 specials. a1: red, striped across, on double jelly. i9: colour bomb."),
        ("goals", "Score 0, 3 jelly left, 9 green left, 20 moves left."),
        ("moves", "3 legal swaps: c1 d1, i8 i9 and h9 i9."),
    ] {
        assert_has(game.send(line).unwrap(), &[answer]);
    }
    for line in ["row 10", "column z", "j1"] {
        assert_eq!(game.send(line).unwrap_err().code(), "off_board");
    }
    assert_has(game.save(), &["\"hint\": false"]);
}

#[test]
fn prize_hunt_and_doors_can_be_played_by_ear() {
    let ran = Home::new()
        .run("--speak", format!("5\n1\n0 0\nrow 0\n{}menu\n6\n4\n1\n", "0 1\n".repeat(4)));
    assert_has(
        &ran.out,
        &[
            "2. Campaign: ",
            "Row 0: 0 prize found; 1 not searched;",
            "Rating: ok",
            "First Floor: Door2 Door4",
        ],
    );
    assert!(!ran.out.contains(" .  ."));
}
