//! A whole move of Candy on plain arrays, written from the rules alone. Random games on the real
//! systems must agree with it after every move.

mod mechanics;

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::{properties, support::*};

/// A row and a column.
type At = (isize, isize);
type Cells = BTreeSet<At>;

const COLOURS: [char; 5] = ['R', 'Y', 'G', 'B', 'O'];
const POINTS: [u64; 5] = [30, 30, 40, 50, 60];
const EMPTY: &str = "_";

#[derive(Default)]
struct Model {
    /// The token of each cell that is not a hole.
    board: BTreeMap<At, String>,
    jelly: BTreeMap<At, u64>,
    orders: BTreeMap<char, u64>,
    drops: VecDeque<char>,
    score: u64,
    waves: u64,
    has_fish: bool,
    belts: Vec<Vec<At>>,
    cherries_collected: u64,
    has_broken_chocolate: bool,
}

fn cells_of(rows: &Value) -> BTreeMap<At, String> {
    let mut cells = BTreeMap::new();
    for (row, text) in (0..).zip(rows.as_array().into_iter().flatten()) {
        for (column, token) in (0..).zip(text.as_str().unwrap().split(' ')) {
            if token != "." && token != "0" {
                cells.insert((row, column), token.to_owned());
            }
        }
    }
    cells
}

fn beside((row, column): At) -> [At; 4] {
    [(row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)]
}

impl Model {
    fn token(&self, at: At) -> &str {
        self.board.get(&at).map_or(".", String::as_str)
    }

    fn colour(&self, at: At) -> Option<char> {
        self.token(at).chars().next().filter(|letter| COLOURS.contains(letter))
    }

    /// What makes a special one: `-`, `|`, `+`, `>` or `@`.
    fn special(&self, at: At) -> Option<char> {
        self.token(at).chars().last().filter(|mark| "-|+>@".contains(*mark))
    }

    fn is_candy(&self, at: At) -> bool {
        self.colour(at).is_some() || self.token(at) == "@"
    }

    fn all(&self, test: impl Fn(At) -> bool) -> Cells {
        self.board.keys().copied().filter(|at| test(*at)).collect()
    }

    fn area(&self, centre: At, rows: isize, columns: isize) -> Cells {
        self.all(|at| (at.0 - centre.0).abs() <= rows && (at.1 - centre.1).abs() <= columns)
    }

    /// Rows before columns, each in reading order.
    fn runs(&self) -> Vec<Vec<At>> {
        let mut runs = Vec::new();
        for (down, right) in [(0, 1), (1, 0)] {
            for start in self.all(|at| self.colour(at).is_some()) {
                let step = |by: isize| (start.0 + by * down, start.1 + by * right);
                let is_alike = |at: &At| self.colour(*at) == self.colour(start);
                let run: Vec<At> = (0..).map(step).take_while(is_alike).collect();
                if run.len() >= 3 && !is_alike(&step(-1)) {
                    runs.push(run);
                }
            }
        }
        runs.extend(self.squares());
        runs
    }

    /// The hits of a swap of specials, and the cells that are used up without firing.
    fn swap_specials(&mut self, a: At, b: At) -> Option<(Cells, Cells)> {
        let both = Cells::from([a, b]);
        let cross = |reach| &self.area(b, reach, 99) | &self.area(b, 99, reach);
        let hit = match (self.special(a), self.special(b)) {
            (Some('@'), Some('@')) => self.all(|_| true),
            (Some('@'), _) => return Some(self.swap_bomb(a, b)),
            (_, Some('@')) => return Some(self.swap_bomb(b, a)),
            (Some('>'), Some(_)) | (Some(_), Some('>')) => return Some((both, Cells::new())),
            (Some('+'), Some('+')) => self.area(b, 2, 2),
            (Some('+'), Some(_)) | (Some(_), Some('+')) => cross(1),
            (Some(_), Some(_)) => cross(0),
            _ => return None,
        };
        Some((&hit | &both, both))
    }

    fn swap_bomb(&mut self, bomb: At, other: At) -> (Cells, Cells) {
        let (mut hit, model) =
            (self.all(|at| self.colour(at) == self.colour(other)), self.special(other));
        for at in &hit {
            let mark = match model {
                Some('-' | '|') => Some(if (at.0 + at.1) % 2 == 0 { '-' } else { '|' }),
                model => model,
            };
            if self.token(*at).len() == 1 {
                self.board.get_mut(at).unwrap().extend(mark);
            }
        }
        hit.insert(bomb);
        (hit, Cells::from([bomb]))
    }

    fn fire(&self, hit: &mut Cells, mut done: Cells, matched: &Cells) {
        let is_fish = |at: &&At| self.special(**at) == Some('>');
        while let Some(&at) = hit.difference(&done).min_by_key(is_fish) {
            done.insert(at);
            let of_colour = |colour| self.all(|at| self.colour(at) == Some(colour));
            hit.extend(match self.special(at) {
                Some('-') => self.area(at, 0, 99),
                Some('|') => self.area(at, 99, 0),
                Some('+') => self.area(at, 1, 1),
                Some('>') => self.fish_target(hit, matched).into_iter().collect(),
                Some(_) => COLOURS.map(of_colour).into_iter().rev().max_by_key(Cells::len).unwrap(),
                None => Cells::new(),
            });
        }
    }

    fn rewards(&self, runs: &[Vec<At>], swapped: &[At]) -> Vec<(At, String)> {
        let mut matches: Vec<BTreeSet<usize>> = Vec::new();
        for (number, run) in runs.iter().enumerate() {
            let touches = |other: &usize| runs[*other].iter().any(|at| run.contains(at));
            let (joined, apart): (Vec<_>, _) =
                matches.into_iter().partition(|others| others.iter().any(touches));
            matches = apart;
            matches.push(joined.into_iter().flatten().chain([number]).collect());
        }
        let mut rewards = Vec::new();
        for numbers in matches {
            let runs: Vec<&Vec<At>> = numbers.iter().map(|number| &runs[*number]).collect();
            let cells: Cells = runs.iter().copied().flatten().copied().collect();
            let longest = runs.iter().rev().max_by_key(|run| run.len()).unwrap();
            let (middle, colour) = (longest[longest.len() / 2], self.colour(longest[0]).unwrap());
            let is_shared = |at: &&At| runs.iter().filter(|run| run.contains(at)).count() > 1;
            let squares = runs
                .iter()
                .filter(|run| run.len() == 4 && run[0].0 != run[3].0 && run[0].1 != run[3].1);
            let square = squares.map(|square| square[2]).min();
            let (usual, token) = match longest.len() {
                5.. => (middle, "@".to_owned()),
                _ if square.is_some() => (square.unwrap(), format!("{colour}>")),
                _ if runs.len() > 1 => {
                    (*cells.iter().find(is_shared).unwrap(), format!("{colour}+"))
                }
                4 if longest[0].0 == middle.0 => (middle, format!("{colour}|")),
                4 => (middle, format!("{colour}-")),
                _ => continue,
            };
            let wanted = *swapped.iter().find(|at| cells.contains(at)).unwrap_or(&usual);
            let free = [wanted].into_iter().chain(cells).find(|at| !self.token(*at).ends_with('&'));
            rewards.extend(free.map(|at| (at, token)));
        }
        rewards
    }

    fn crush(&mut self, hit: &Cells, matched: &Cells) {
        for at in self.all(|_| true) {
            let is_touched = hit.contains(&at) || beside(at).iter().any(|at| matched.contains(at));
            let left = match self.token(at) {
                "#3" if is_touched => "#2",
                "#2" if is_touched => "#1",
                "#1" if is_touched => EMPTY,
                "C" if is_touched => {
                    self.has_broken_chocolate = true;
                    EMPTY
                }
                "%" if self.is_exit(at) => {
                    self.cherries_collected += 1;
                    EMPTY
                }
                lock if lock.ends_with('&') && hit.contains(&at) => &lock[..1],
                _ if hit.contains(&at) && self.is_candy(at) => {
                    self.count_crushed(at);
                    EMPTY
                }
                _ => continue,
            };
            self.board.insert(at, left.to_owned());
        }
    }

    fn count_crushed(&mut self, at: At) {
        if let Some(colour) = self.colour(at) {
            self.score += POINTS[COLOURS.iter().position(|known| *known == colour).unwrap()];
            self.orders.entry(colour).and_modify(|left| *left = left.saturating_sub(1));
        }
        self.jelly.entry(at).and_modify(|layers| *layers -= 1);
        self.jelly.retain(|_, layers| *layers > 0);
    }

    fn fall_and_refill(&mut self) {
        for column in 0..26 {
            let places = self.all(|at| at.1 == column && !self.is_fixed(at));
            let mut pieces: Vec<String> = places.iter().map(|at| self.board[at].clone()).collect();
            pieces.retain(|token| token != EMPTY);
            for at in places.into_iter().rev() {
                let piece = pieces.pop().unwrap_or_else(|| self.drops.pop_front().unwrap().into());
                self.board.insert(at, piece);
            }
        }
    }

    fn exchange(&mut self, a: At, b: At) {
        let (x, y) = (self.board[&a].clone(), self.board[&b].clone());
        self.board.extend([(a, y), (b, x)]);
    }

    fn play(&mut self, a: At, b: At) {
        self.exchange(a, b);
        (self.waves, self.has_broken_chocolate) = (0, false);
        let specials = self.swap_specials(a, b);
        self.play_waves(specials, &[b, a]);
        if self.waves < 100 {
            self.turn_belts();
            self.play_waves(None, &[]);
        }
        self.burn_fuses();
    }

    fn play_waves(&mut self, mut specials: Option<(Cells, Cells)>, swapped: &[At]) {
        while self.waves < 100 {
            let runs = if specials.is_some() { Vec::new() } else { self.runs() };
            let matched: Cells = runs.iter().flatten().copied().collect();
            let (mut hit, spent) = specials.take().unwrap_or((matched.clone(), Cells::new()));
            if hit.is_empty() && self.all(|at| self.token(at) == "%" && self.is_exit(at)).is_empty()
            {
                break;
            }
            self.waves += 1;
            self.fire(&mut hit, spent, &matched);
            let rewards = match self.waves {
                1 => self.rewards(&runs, swapped),
                2..=10 => self.rewards(&runs, &[]),
                _ => Vec::new(),
            };
            self.crush(&hit, &matched);
            self.board.extend(rewards);
            self.fall_and_refill();
        }
    }

    /// Takes over the state of the real game, at its start and after a shuffle.
    fn copy(&mut self, state: &Value) {
        self.board = cells_of(&state["board"]);
        let jelly = cells_of(&state["jelly"]).into_iter();
        self.jelly = jelly.map(|(at, layers)| (at, layers.parse().unwrap())).collect();
        self.orders = state["orders"]
            .as_object()
            .into_iter()
            .flatten()
            .filter_map(|(name, left)| Some((name.parse().ok()?, left.as_u64()?)))
            .collect();
    }
}

fn at(name: &str) -> At {
    let cell: glyphcade::Cell = name.parse().unwrap();
    (cell.row() as isize, cell.column() as isize)
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn random_games_agree_with_the_model(
        level in properties::levels(),
        picks in properties::picks(),
        refills in any::<u64>(),
    ) {
        use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(refills);
        let colours = if level.contains("colours") { 4 } else { 5 };
        let drops: VecDeque<char> = (0..150_000).map(|_| COLOURS[rng.random_range(0..colours)]).collect();
        let written: String = drops.iter().flat_map(|drop| [*drop, ' ']).collect();
        let mut game = testbed();
        properties::start(&mut game, &format!("drops = {written:?}\n{level}"))?;

        let mut model = Model { drops, ..Model::default() };
        model.copy(&game.json());
        for pick in picks {
            let Some(swap) = a_legal_swap(&game.json(), pick) else { break };
            let (a, b) = swap.split_once(' ').unwrap();
            model.play(at(a), at(b));
            game.send(&swap).unwrap();

            let (state, mut real) = (game.json(), Model::default());
            real.copy(&state);
            prop_assert_eq!(json!([model.score, model.waves]), json!([state["score"], state["waves"]]));
            prop_assert_eq!((&model.jelly, &model.orders), (&real.jelly, &real.orders));
            if state["shuffled"] == true {
                model.copy(&state);
            }
            prop_assert_eq!(&model.board, &real.board, "after {}", swap);
        }
    }
}
