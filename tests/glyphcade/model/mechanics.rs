//! The model's locks, cherries, fuses, chocolate, belts and fish.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::*;

impl Model {
    pub(super) fn is_fixed(&self, at: At) -> bool {
        self.token(at).starts_with(['#', 'C']) || self.token(at).ends_with('&')
    }

    pub(super) fn is_exit(&self, at: At) -> bool {
        (at.0 + 1..26).all(|row| self.token((row, at.1)) == ".")
    }

    fn fuse(&self, at: At) -> Option<u32> {
        self.colour(at).and(self.token(at).chars().nth(1)?.to_digit(10))
    }

    pub(super) fn squares(&self) -> Vec<Vec<At>> {
        let corners = self.all(|at| self.has_fish && self.colour(at).is_some()).into_iter();
        let squares = corners.map(|(row, column)| {
            vec![(row, column), (row, column + 1), (row + 1, column), (row + 1, column + 1)]
        });
        squares
            .filter(|square| square.iter().all(|at| self.colour(*at) == self.colour(square[0])))
            .collect()
    }

    pub(super) fn fish_target(&self, hit: &Cells, matched: &Cells) -> Option<At> {
        let is_cracked = |at| {
            self.token(at).starts_with(['#', 'C'])
                && beside(at).iter().any(|at| matched.contains(at))
        };
        let left = self.all(|at| !hit.contains(&at) && !is_cracked(at));
        let is_in_the_way = |at: &&At| {
            self.is_fixed(**at)
                || self.fuse(**at).is_some()
                || (self.is_candy(**at) && self.jelly.contains_key(*at))
        };
        left.iter().rfind(is_in_the_way).or(left.iter().rfind(|at| self.is_candy(**at))).copied()
    }

    pub(super) fn turn_belts(&mut self) {
        for belt in &self.belts {
            let mut pieces: Vec<String> = belt.iter().map(|at| self.board[at].clone()).collect();
            pieces.rotate_right(1);
            self.board.extend(belt.iter().copied().zip(pieces));
        }
    }

    pub(super) fn burn_fuses(&mut self) {
        for at in self.all(|at| self.fuse(at).is_some()) {
            self.board
                .insert(at, format!("{}{}", self.colour(at).unwrap(), self.fuse(at).unwrap() - 1));
        }
    }

    /// Where chocolate may spread to now.
    fn prey(&self) -> Cells {
        let is_plain = |at| self.colour(at).is_some() && self.token(at).len() == 1;
        let is_exposed = |at| {
            beside(at).iter().any(|at| self.token(*at) == "C") && !self.belts.concat().contains(&at)
        };
        self.all(|at| !self.has_broken_chocolate && is_plain(at) && is_exposed(at))
    }
}

/// Supply is left out, since the model does not share the game's random numbers.
#[test]
fn games_with_every_mechanic_at_once_agree_with_the_model() {
    let level = EVERY_MECHANIC.split("[orders]").next().unwrap().replace("cherries = 5", "")
        + "[orders]\nR = 300";
    let mut moves = 0;
    for seed in 0..60 {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let drops: VecDeque<char> = (0..6_000).map(|_| COLOURS[rng.random_range(0..5)]).collect();
        let written: String = drops.iter().flat_map(|drop| [*drop, ' ']).collect();
        let mut game =
            crate::support::level(&format!("seed = {seed}\ndrops = {written:?}\n{level}"));
        let belts = vec![(0..9).map(|column| (4, column)).collect(), vec![(8, 4), (7, 4), (6, 4)]];
        let mut model = Model { drops, belts, has_fish: true, ..Model::default() };
        model.copy(&game.json());
        while let Some(swap) = a_legal_swap(&game.json(), rng.random_range(0..1000)) {
            let (a, b) = swap.split_once(' ').unwrap();
            model.play(at(a), at(b));
            game.send(&swap).unwrap();
            moves += 1;

            let (state, mut real) = (game.json(), Model::default());
            real.copy(&state);
            let cherries = state["goals"]
                .as_array()
                .unwrap()
                .iter()
                .find(|goal| goal["name"] == "cherries")
                .unwrap();
            assert_eq!(
                json!([model.score, model.waves, 2 - model.cherries_collected]),
                json!([state["score"], state["waves"], cherries["left"]]),
                "seed {seed}"
            );
            assert_eq!((&model.jelly, &model.orders), (&real.jelly, &real.orders), "seed {seed}");
            let is_burnt = !model.all(|at| model.fuse(at) == Some(0)).is_empty();
            assert_eq!(
                state["status"] == "lost",
                is_burnt || state["moves_left"] == 0,
                "seed {seed}"
            );
            let prey = model.prey();
            if state["status"] == "playing" && !prey.is_empty() {
                let eaten =
                    prey.into_iter().find(|at| real.token(*at) == "C").expect("chocolate spreads");
                model.board.insert(eaten, "C".to_owned());
            }
            if state["shuffled"] == true {
                model.copy(&state);
            }
            assert_eq!(model.board, real.board, "seed {seed}, after {swap}");
        }
    }
    assert!(moves > 600, "{moves}");
}
