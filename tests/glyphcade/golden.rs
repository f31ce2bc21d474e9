//! What a seed deals is a promise. If one of these fails, mend the code, not the snapshot.

use crate::support::*;

fn transcript(command_line: &str, moves: usize) -> String {
    let mut game = started(command_line);
    let dealt = strings(&game.json()["board"]).join("\n");
    let swaps = play(&mut game, moves).join(", ");
    let end = game.json();
    format!(
        "{command_line}\n{dealt}\n\n{swaps}\n\n{}\nscore {}\n",
        strings(&end["board"]).join("\n"),
        end["score"]
    )
}

#[test]
fn candy() {
    let games = [
        transcript("candy --json --seed 0", 20),
        transcript(ENDLESS, 200),
        transcript("candy --json --seed 18446744073709551615 --size 11x26", 10),
        transcript("candy --level daily-2026-12-25", 10),
        transcript("candy --level the-crown --seed 3", 20),
    ];
    insta::assert_snapshot!(games.join("\n"));
}

#[test]
fn shuffle() {
    insta::assert_snapshot!(
        strings(&level(&calm_board("a9=B| e5=#2 g7=.")).json()["board"]).join("\n")
    );
}

#[test]
fn random_prizes() {
    let mut game = started("prizes --random --seed 7");
    for _ in 0..5 {
        game.send("0 0").unwrap();
    }
    insta::assert_snapshot!(game.screen());
}
