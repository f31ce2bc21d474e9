//! How hard the draft is, worked out in the background: the greedy bot's win rate, or a puzzle's
//! solutions.

use std::sync::{Arc, Mutex};

use bevy::prelude::*;

use super::{
    draft::Draft,
    review::{Review, Reviewer},
};
use crate::{
    arcade::{
        background::Background,
        factory::Factory,
        refusal::Refusal,
        registry::Setup,
        screen::Medium,
        text::{counted, grouped},
    },
    games::candy::{
        bots::{Solution, Solver},
        level::MOVES_RANGE,
        tools::{Runner, Tally},
    },
};

/// The seeds that `sim` plays, so that the two agree.
const GAMES: u64 = 1000;
/// It stops early after this many moves on nine by nine, and far fewer on a large board.
const MOST_MOVES: u64 = 150_000;

#[derive(Clone, Default)]
pub(super) enum Rating {
    #[default]
    Unknown,
    Games(Estimate),
    Puzzle(Solution),
    Failed(Refusal),
}

#[derive(Clone)]
pub(super) struct Estimate {
    pub games: u64,
    pub win_rate: f64,
    pub interval: [f64; 2],
    /// The fewest moves that give the rate that is aimed at, and stars to suit them.
    pub moves: Option<u64>,
    stars: Option<[u64; 2]>,
}

impl Rating {
    pub fn suggestion(&self) -> Option<(u64, Option<[u64; 2]>)> {
        match self {
            Self::Games(estimate) => Some((estimate.moves?, estimate.stars)),
            Self::Puzzle(solution) => Some((solution.line.as_ref()?.len() as u64, None)),
            _ => None,
        }
    }

    /// Three short lines: the result, how sure it is, and what to do.
    pub fn lines(&self, aim: u64) -> [String; 3] {
        match self {
            Self::Unknown => ["Not rated yet".to_owned(), String::new(), String::new()],
            Self::Failed(refusal) => {
                ["Cannot be rated".to_owned(), refusal.to_string(), String::new()]
            }
            Self::Games(Estimate { games, win_rate, interval: [low, high], moves, .. }) => [
                format!("Win rate {:.0}%", win_rate * 100.0),
                format!("{:.0}-{:.0}% in {}", low * 100.0, high * 100.0, counted(*games, "game")),
                match moves {
                    Some(moves) => format!("{aim}% takes {}", counted(*moves, "move")),
                    None => format!("{aim}% is out of reach"),
                },
            ],
            Self::Puzzle(Solution { line, count, is_complete }) => [
                format!("Solutions {}", grouped(*count)),
                line.as_ref().map_or("within its moves".to_owned(), |line| {
                    format!("of {}", counted(line.len() as u64, "move"))
                }),
                if *is_complete { String::new() } else { "the search gave up".to_owned() },
            ],
        }
    }

    pub fn words(&self, aim: u64) -> String {
        let lines = self.lines(aim).into_iter().filter(|line| !line.is_empty());
        format!("{}.", lines.collect::<Vec<_>>().join(", "))
    }
}

#[derive(Resource)]
pub(super) struct Rater {
    /// The win rate to suggest a move limit for, in percent.
    pub aim: u64,
    /// The text that is being rated, or has been.
    text: Option<String>,
    latest: Arc<Mutex<Rating>>,
    task: Option<Background<()>>,
}

impl Default for Rater {
    fn default() -> Self {
        Self { aim: 60, text: None, latest: default(), task: None }
    }
}

impl Rater {
    pub fn aim_at(&mut self, aim: u64) {
        *self = Self { aim, ..default() };
    }

    /// What is known of the draft as it is now.
    pub fn rating(&self, draft: &Draft) -> Rating {
        let is_current = self.text.as_deref() == Some(draft.text());
        self.latest
            .lock()
            .ok()
            .filter(|_| is_current)
            .map(|rating| rating.clone())
            .unwrap_or_default()
    }

    pub fn is_working(&self) -> bool {
        self.task.is_some()
    }

    pub fn finish(&mut self) {
        self.task.take().into_iter().for_each(Background::wait);
    }
}

/// In the window, every edit is rated unasked.
pub(super) fn follow_edits(medium: Res<Medium>, mut rater: ResMut<Rater>, mut commands: Commands) {
    rater.task.take_if(|task| task.poll().is_some());
    if *medium == Medium::Window {
        commands.run_system_cached(start);
    }
}

/// Starts on the draft, unless that has been done, and drops the work on any earlier text.
pub(super) fn start(
    (draft, review): (Res<Draft>, Res<Review>),
    (factory, reviewer): (Res<Factory>, Res<Reviewer>),
    mut rater: ResMut<Rater>,
) {
    if rater.text.as_deref() == Some(draft.text()) {
        return;
    }
    *rater = Rater { aim: rater.aim, text: Some(draft.text().to_owned()), ..default() };
    if !review.problems.is_empty() {
        return;
    }
    let job = Job {
        factory: factory.clone(),
        setup: reviewer.blank.with_text(draft.text()),
        moves: review.moves.into(),
        cells: draft.file().size().cells().count() as u64,
        aim: rater.aim,
        latest: rater.latest.clone(),
    };
    let is_puzzle = draft.file().is_puzzle();
    rater.task = Some(Background::start(async move {
        let done = if is_puzzle { job.solve().await } else { job.play().await };
        done.unwrap_or_else(|refusal| job.publish(Rating::Failed(refusal)));
    }));
}

struct Job {
    factory: Factory,
    setup: Setup,
    moves: u64,
    cells: u64,
    aim: u64,
    latest: Arc<Mutex<Rating>>,
}

impl Job {
    fn publish(&self, rating: Rating) {
        self.latest.lock().into_iter().for_each(|mut latest| latest.clone_from(&rating));
    }

    async fn solve(&self) -> Result<(), Refusal> {
        let solution = Solver::of_setup(&self.factory, &self.setup)?.solve_as_task(&[]).await?;
        self.publish(Rating::Puzzle(solution));
        Ok(())
    }

    /// A game that is lost is played again with more moves, to learn how many it takes.
    async fn play(&self) -> Result<(), Refusal> {
        let mut longer = self.setup.clone();
        longer.set("moves", &(3 * self.moves).clamp(80, *MOVES_RANGE.end()).to_string())?;
        let mut runner = Runner::new(&self.factory, &self.setup, "greedy")?;
        let mut patient = Runner::new(&self.factory, &longer, "greedy")?;
        let (mut tally, mut second_tries) = (Tally::default(), Tally::default());
        for seed in 0..GAMES {
            let losses = tally.losses();
            runner.play(seed, &mut tally).await?;
            if tally.losses() > losses {
                patient.play(seed, &mut second_tries).await?;
            }
            let both = tally.clone().merge(second_tries.clone());
            let moves = both.moves_for_wins((tally.games * self.aim).div_ceil(100));
            self.publish(Rating::Games(Estimate {
                games: tally.games,
                win_rate: tally.win_rate(),
                interval: tally.win_rate_95(),
                stars: moves.and_then(|moves| both.suggested_stars(moves)),
                moves,
            }));
            // A larger board has more swaps to try, and each takes longer.
            if both.moves * self.cells.pow(2) > MOST_MOVES * 81 * 81 {
                break;
            }
        }
        Ok(())
    }
}
