//! The worked moves in `tests/cases`.

use serde::Deserialize;
use serde_json::Value;

use crate::support::*;

#[derive(Deserialize)]
pub struct Case {
    pub name: String,
    board: String,
    #[serde(default)]
    belts: Vec<String>,
    pub swap: String,
    drops: String,
    pub score: u64,
    waves: u32,
    after: String,
}

impl Case {
    pub fn level(&self) -> String {
        let belts = if self.belts.is_empty() {
            String::new()
        } else {
            format!("belts = {:?}\n", self.belts)
        };
        format!("{belts}target = 1000000000\ndrops = {:?}\nboard = {:?}", self.drops, self.board)
    }
}

fn cases(text: &str) -> Vec<Case> {
    toml::from_str::<toml::Table>(text).unwrap()["case"].clone().try_into().unwrap()
}

pub fn case(name: &str) -> Case {
    cases(include_str!("../cases/candy.toml")).into_iter().find(|case| case.name == name).unwrap()
}

fn check_all(text: &str, count: usize) {
    let (cases, mut game) = (cases(text), testbed());
    assert_eq!(cases.len(), count);
    for case in cases {
        game.start_level(&case.level()).unwrap();
        game.send(&case.swap).unwrap();
        let (state, name) = (game.json(), &case.name);
        let after: Vec<Vec<&str>> =
            case.after.lines().map(|row| row.split_whitespace().collect()).collect();
        assert_eq!(tokens(&state), after, "{name}");
        assert_eq!(
            (&state["score"], &state["gained"]),
            (&case.score.into(), &case.score.into()),
            "{name}"
        );
        assert_eq!(state["waves"], case.waves, "{name}");
        let save: Value = serde_json::from_str(&game.save()).unwrap();
        assert_eq!(save["state"]["drops_used"], case.drops.split_whitespace().count(), "{name}");
    }
}

#[test]
fn candy() {
    check_all(include_str!("../cases/candy.toml"), 34);
}

#[test]
fn holes_and_icing() {
    check_all(include_str!("../cases/mechanics.toml"), 4);
}

#[test]
fn locks_cherries_fuses_chocolate_and_belts() {
    check_all(include_str!("../cases/more.toml"), 11);
}
