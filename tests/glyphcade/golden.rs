//! What a seed deals is a promise. If one of these fails, mend the code, not the snapshot.

use crate::{logic_proofs::hidden_prizes, support::*, tour};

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

/// Each stop gets three real moves, and is then given away.
#[test]
fn tours() {
    let mut lines = Vec::new();
    for tier in 1..=5 {
        let mut game = started(&format!("tour --seed {tier} --tier {tier}"));
        while game.json()["status"] == "playing" {
            let dealt = game.json();
            let facts = ["tier", "stop", "level", "handicap", "target", "moves_left", "charms"];
            lines.push(facts.map(|fact| dealt[fact].to_string()).join(" "));
            for turn in 0..3 {
                if let Some(swap) = a_legal_swap(&game.json(), turn) {
                    game.send(&swap).unwrap();
                }
            }
            lines.push(format!("  {} then score {}", dealt["board"][4], game.json()["score"]));
            if a_legal_swap(&game.json(), 0).is_some() {
                tour::win_stop(&mut game);
            }
            if let Some(offer) = game.json()["offer"].as_array() {
                let names: Vec<_> = offer.iter().map(|charm| charm["name"].to_string()).collect();
                lines.push(format!("  offered {}", names.join(" ")));
                game.send("take 1 drop 1").or_else(|_| game.send("take 1")).unwrap();
            }
        }
        lines.push(format!("{}\n", game.json()["status"]));
    }
    insta::assert_snapshot!(lines.join("\n"));
}

#[test]
fn puzzles_of_the_small_games() {
    let mut lines = Vec::new();
    for seed in [0, 7, u64::MAX] {
        for level in ["easy", "medium", "hard"] {
            let mut game = started(&format!("prizes --logic {level} --seed {seed}"));
            let prizes =
                hidden_prizes(&mut game).iter().map(ToString::to_string).collect::<Vec<_>>();
            lines.push(format!("{level} {seed}: {} {}", game.json()["room"], prizes.join(" ")));
        }
        for visitors in 3..=6 {
            let state = started(&format!("doors --puzzle {visitors} --seed {seed}")).json();
            let steps = (0..visitors).map(|at| state["visitors"][at]["step"].to_string());
            lines.push(format!("steps {}, {seed}: {}", steps.collect::<String>(), state["open"]));
        }
    }
    insta::assert_snapshot!(lines.join("\n"));
}
