//! How hard the draft is, as far as that is known, and how to say so.

use crate::{
    arcade::{
        grid::{Cell, CellSet},
        refusal::Refusal,
        text::{counted, grouped, listed},
    },
    games::candy::{bots::Solution, level::Warning},
};

#[derive(Clone, Default)]
pub(super) enum Rating {
    #[default]
    Unknown,
    Games(Estimate),
    /// With the cells whose pieces make no difference to it.
    Puzzle(Solution, CellSet),
    Failed(Refusal),
}

/// What a bot's games of the draft have shown so far.
#[derive(Clone)]
pub(super) struct Estimate {
    pub games: u64,
    pub win_rate: f64,
    /// The casual bot's win rate, from fewer games.
    pub casual_rate: f64,
    /// The 95% confidence interval of the win rate.
    pub interval: [f64; 2],
    /// Each cell that lost games left something on, with the share of lost games that did.
    pub left_by_cell: Vec<(Cell, f64)>,
    /// The lowest move limit that gives the win rate that is aimed at.
    pub moves: Option<u64>,
    /// With that limit, how many moves must be left for two stars and for three.
    pub stars: Option<[u64; 2]>,
    /// The same with the level's own limit.
    pub own_stars: Option<[u64; 2]>,
    /// What is known about the move limit while `moves` is `None`.
    pub reach: Reach,
}

/// Whether a higher move limit could still give the win rate that is aimed at.
#[derive(Clone, Copy)]
pub(super) enum Reach {
    /// Games of this many moves were won too seldom, and longer ones are still to be played.
    Beyond(u64),
    /// Games of the longest limit were won too seldom, but too few were played to be sure.
    Doubtful,
    /// Even games of the longest limit are clearly won too seldom.
    Never,
}

impl Rating {
    /// The warning for a puzzle's idle pieces, if it has any.
    pub fn warning(&self) -> Option<Warning> {
        let &Self::Puzzle(_, cells) = self else { return None };
        let text = match cells.len() {
            0 => return None,
            1 => {
                format!("The piece at {} makes no difference to the puzzle.", listed(cells.iter()))
            }
            _ => format!(
                "Each piece at {} could go, and the puzzle be the same.",
                listed(cells.iter())
            ),
        };
        Some(Warning { text, cells })
    }

    /// The moves left that should earn two and three stars, with the level's own move limit.
    pub fn stars_for_own_moves(&self) -> Option<[u64; 2]> {
        if let Self::Games(estimate) = self { estimate.own_stars } else { None }
    }

    /// The suggested move limit, and the moves left that should earn two and three stars. A
    /// puzzle's limit is the length of its shortest win, and comes with no stars. `None` if no
    /// limit is known.
    pub fn suggestion(&self) -> Option<(u64, Option<[u64; 2]>)> {
        match self {
            Self::Games(estimate) => Some((estimate.moves?, estimate.stars)),
            Self::Puzzle(solution, _) => Some((solution.line.as_ref()?.len() as u64, None)),
            _ => None,
        }
    }

    /// Four short lines, of which some may be empty. For a win rate they are the rate, its interval,
    /// the casual bot's rate, and the moves needed to win `aim` percent of games.
    pub fn lines(&self, aim: u64) -> [String; 4] {
        match self {
            Self::Unknown => {
                ["Not rated yet".to_owned(), String::new(), String::new(), String::new()]
            }
            Self::Failed(refusal) => {
                ["Cannot be rated".to_owned(), refusal.to_string(), String::new(), String::new()]
            }
            Self::Games(Estimate {
                games,
                win_rate,
                casual_rate,
                interval: [low, high],
                moves,
                reach,
                ..
            }) => [
                format!("Win rate {:.0}%", win_rate * 100.0),
                format!("{:.0}-{:.0}% in {}", low * 100.0, high * 100.0, counted(*games, "game")),
                format!("casual bot {:.0}%", casual_rate * 100.0),
                match (moves, reach) {
                    (Some(moves), _) => format!("{aim}% takes {}", counted(*moves, "move")),
                    (None, Reach::Beyond(limit)) => {
                        format!("{aim}% needs over {} moves", grouped(*limit))
                    }
                    (None, Reach::Doubtful) => format!("{aim}% may be out of reach"),
                    (None, Reach::Never) => format!("{aim}% is out of reach"),
                },
            ],
            Self::Puzzle(solution @ Solution { line, is_complete, .. }, _) => [
                format!("Solutions {}", solution.count_in_words()),
                line.as_ref().map_or("within its moves".to_owned(), |line| {
                    format!("of {}", counted(line.len() as u64, "move"))
                }),
                if *is_complete { String::new() } else { "the search gave up".to_owned() },
                String::new(),
            ],
        }
    }

    /// The [`lines`](Self::lines) as one sentence.
    pub fn words(&self, aim: u64) -> String {
        let lines = self.lines(aim).into_iter().filter(|line| !line.is_empty());
        format!("{}.", lines.collect::<Vec<_>>().join(", "))
    }
}
