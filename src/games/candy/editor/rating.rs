//! How hard the draft is, worked out in the background: the greedy bot's win rate, or a puzzle's
//! solutions.

use std::sync::{Arc, Mutex};

use bevy::prelude::*;

use super::{draft::Draft, review::Review, reviewer::Reviewer};
use crate::{
    arcade::{
        background::{Background, ctrl_c::STOPPED, progress, wait_for},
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
/// Fewer games than this do not rule a move limit out.
const FEWEST_GAMES: u64 = 10;
const LONGEST_LIMIT: u64 = *MOVES_RANGE.end();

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
    /// What is known while there is no such number.
    reach: Reach,
}

#[derive(Clone, Copy)]
enum Reach {
    /// Games of this many moves were won too seldom, and longer ones are still to be played.
    Beyond(u64),
    /// So were those of the longest limit, but too few were played to be sure.
    Doubtful,
    Never,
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
            Self::Games(Estimate {
                games, win_rate, interval: [low, high], moves, reach, ..
            }) => [
                format!("Win rate {:.0}%", win_rate * 100.0),
                format!("{:.0}-{:.0}% in {}", low * 100.0, high * 100.0, counted(*games, "game")),
                match (moves, reach) {
                    (Some(moves), _) => format!("{aim}% takes {}", counted(*moves, "move")),
                    (None, Reach::Beyond(limit)) => {
                        format!("{aim}% needs over {} moves", grouped(*limit))
                    }
                    (None, Reach::Doubtful) => format!("{aim}% may be out of reach"),
                    (None, Reach::Never) => format!("{aim}% is out of reach"),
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
        if self.text.as_deref() != Some(draft.text()) {
            return Rating::default();
        }
        self.latest.lock().map(|rating| rating.clone()).unwrap_or_default()
    }

    pub fn is_working(&self) -> bool {
        self.task.is_some()
    }

    fn forget(&mut self) {
        self.aim_at(self.aim);
    }
}

/// In the window, every edit is rated unasked.
pub(super) fn follow_edits(medium: Res<Medium>, mut rater: ResMut<Rater>, mut commands: Commands) {
    rater.task.take_if(|task| task.poll().is_some());
    if *medium == Medium::Window {
        commands.queue(start);
    }
}

/// Has the draft rated in the background.
pub(super) fn start(world: &mut World) {
    if let Some(job) = world.run_system_cached(next_job).expect("a level is open") {
        world.resource_mut::<Rater>().task = Some(Background::start(job.run()));
    }
}

/// Rates the draft here and now. Half a rating is told, and not kept.
pub(super) fn wait(world: &mut World) -> Result<(), Refusal> {
    if world.resource::<Rater>().is_working() {
        world.resource_mut::<Rater>().forget();
    }
    let Some(job) = world.run_system_cached(next_job).expect("a level is open") else {
        return Ok(());
    };
    let work = async {
        job.run().await;
        Ok(())
    };
    if wait_for("Rating the level", work).is_ok() {
        return Ok(());
    }
    let rater = world.resource::<Rater>();
    let so_far = rater.rating(world.resource()).words(rater.aim);
    world.resource_mut::<Rater>().forget();
    Err(Refusal::new(STOPPED, format!("Stopped, and the level is unchanged. {so_far}")))
}

/// The work on the draft, unless that has been begun. It drops the work on any earlier text.
fn next_job(
    draft: Res<Draft>,
    review: Res<Review>,
    factory: Res<Factory>,
    reviewer: Res<Reviewer>,
    mut rater: ResMut<Rater>,
) -> Option<Job> {
    if rater.text.as_deref() == Some(draft.text()) {
        return None;
    }
    *rater = Rater { aim: rater.aim, text: Some(draft.text().to_owned()), ..default() };
    if !review.problems.is_empty() {
        return None;
    }
    Some(Job {
        factory: factory.clone(),
        setup: reviewer.blank.with_text(draft.text()),
        is_puzzle: draft.file().is_puzzle(),
        moves: review.moves.into(),
        cells: draft.file().size().cells().count() as u64,
        aim: rater.aim,
        latest: rater.latest.clone(),
    })
}

struct Job {
    factory: Factory,
    setup: Setup,
    is_puzzle: bool,
    moves: u64,
    cells: u64,
    aim: u64,
    latest: Arc<Mutex<Rating>>,
}

impl Job {
    async fn run(self) {
        let done = if self.is_puzzle { self.solve().await } else { self.play().await };
        if let Err(refusal) = done {
            self.publish(Rating::Failed(refusal));
        }
    }

    fn publish(&self, rating: Rating) {
        self.latest.lock().into_iter().for_each(|mut latest| latest.clone_from(&rating));
    }

    async fn solve(&self) -> Result<(), Refusal> {
        let solution =
            Solver::of_setup(&self.factory, &self.setup)?.solve_with_progress(&[]).await?;
        self.publish(Rating::Puzzle(solution));
        Ok(())
    }

    fn runner(&self, limit: u64) -> Result<Runner, Refusal> {
        let mut setup = self.setup.clone();
        setup.set("moves", &limit.to_string())?;
        Runner::new(&self.factory, &setup, "greedy")
    }

    /// A larger board has more swaps to try, and each takes longer.
    fn has_spent(&self, tally: &Tally, most_moves: u64) -> bool {
        tally.moves * self.cells.pow(2) > most_moves * 81 * 81
    }

    fn wins_needed(&self, games: u64) -> u64 {
        (games * self.aim).div_ceil(100)
    }

    /// A game that is lost is played again with more moves, to learn how many it takes.
    async fn play(&self) -> Result<(), Refusal> {
        let limit = (3 * self.moves).clamp(80, LONGEST_LIMIT);
        let mut runner = Runner::new(&self.factory, &self.setup, "greedy")?;
        let mut patient = self.runner(limit)?;
        let (mut tally, mut second_tries) = (Tally::default(), Tally::default());
        loop {
            let (seed, losses) = (tally.games, tally.losses());
            runner.play(seed, &mut tally).await?;
            if tally.losses() > losses {
                patient.play(seed, &mut second_tries).await?;
            }
            progress::describe(&format!("Rating the level: {}", counted(tally.games, "game")));
            let both = tally.clone().merge(second_tries.clone());
            let moves = both.moves_for_wins(self.wins_needed(tally.games));
            let estimate = Estimate {
                games: tally.games,
                win_rate: tally.win_rate(),
                interval: tally.win_rate_95(),
                stars: moves.and_then(|moves| both.suggested_stars(moves)),
                moves,
                reach: Reach::Beyond(limit),
            };
            self.publish(Rating::Games(estimate.clone()));
            if tally.games == GAMES || self.has_spent(&both, MOST_MOVES) {
                return self.raise_limit(estimate, limit).await;
            }
        }
    }

    /// Plays longer and longer games, until enough are won or a level could have no more moves.
    async fn raise_limit(&self, mut estimate: Estimate, mut limit: u64) -> Result<(), Refusal> {
        while estimate.moves.is_none() && matches!(estimate.reach, Reach::Beyond(_)) {
            limit = (4 * limit).min(LONGEST_LIMIT);
            let (mut runner, mut tally) = (self.runner(limit)?, Tally::default());
            while tally.games < GAMES
                && !self.falls_short(&tally)
                && !self.has_spent(&tally, 2 * MOST_MOVES)
            {
                runner.play(tally.games, &mut tally).await?;
                let games = counted(tally.games, "game");
                progress::describe(&format!("Trying {} moves: {games}", grouped(limit)));
                estimate.moves = tally.moves_for_wins(self.wins_needed(tally.games));
                estimate.stars = estimate.moves.and_then(|moves| tally.suggested_stars(moves));
                self.publish(Rating::Games(estimate.clone()));
            }
            estimate.reach = match limit {
                LONGEST_LIMIT if self.falls_short(&tally) => Reach::Never,
                LONGEST_LIMIT => Reach::Doubtful,
                _ => Reach::Beyond(limit),
            };
            self.publish(Rating::Games(estimate.clone()));
        }
        Ok(())
    }

    /// Whether it is clear that games like these are won too seldom.
    fn falls_short(&self, tally: &Tally) -> bool {
        let has_lost_too_many = tally.losses() > GAMES - self.wins_needed(GAMES);
        has_lost_too_many
            || (tally.games >= FEWEST_GAMES && tally.win_rate_95()[1] * 100.0 < self.aim as f64)
    }
}
