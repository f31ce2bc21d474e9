//! Has the bots play one design after another, until one can be given the win rate that is wanted.

use super::{Feature, design::Design};
use crate::{
    arcade::{
        background::progress, factory::Factory, grid::Size, random::GameRng, refusal::Refusal,
        registry::Setup,
    },
    games::candy::tools::sim::{Batch, Tally},
};

/// A level with fewer moves is over before it starts, and one with more drags.
const FEWEST_MOVES: u64 = 10;
const MOST_MOVES: u64 = 40;
/// A few games turn most designs away.
const FEW_GAMES: u64 = 40;
/// Far from the seeds that `sim` plays, so that it gives a second opinion.
const FIRST_SEED: u64 = 1 << 40;
const TOLERANCE: f64 = 0.03;
const MOST_SHUFFLED: f64 = 0.1;
/// The games that all designs together may take on nine by nine. It is not a time, so that the
/// outcome is the same on every machine.
const BUDGET: u64 = 15_000;

pub(crate) struct Brief {
    pub seed: u64,
    pub size: Size,
    /// With none, the seed chooses some.
    pub features: Vec<Feature>,
    /// The greedy bot's, from 0 to 1.
    pub win_rate: f64,
    /// How many games settle the limit of a design that is left.
    pub games: u64,
    pub threads: usize,
}

enum Flaw {
    Unplayable(Option<Refusal>),
    TooHard,
    TooEasy,
    NoSkill,
    Shuffles,
    MissesRate,
}

impl Flaw {
    fn words(&self) -> String {
        match self {
            Self::Unplayable(Some(refusal)) => format!("could not be played ({refusal})"),
            Self::Unplayable(None) => "had no room for all its mechanics".to_owned(),
            Self::TooHard => format!("was not won often enough in {MOST_MOVES} moves"),
            Self::TooEasy => format!("was won too often in {FEWEST_MOVES} moves"),
            Self::NoSkill => "was won nearly as often by random play".to_owned(),
            Self::Shuffles => "was shuffled too often".to_owned(),
            Self::MissesRate => "had no move limit that gives that rate".to_owned(),
        }
    }
}

/// Makes a level, and tells of each design that it turns away.
pub(crate) async fn make_level(
    factory: Factory,
    blank: Setup,
    brief: Brief,
    tell: impl Fn(String),
) -> Result<String, Refusal> {
    let (mut rng, mut amount) = (GameRng::new(brief.seed), 1.0_f32);
    let games_left = (BUDGET * 81 / brief.size.cells().count() as u64).max(2 * brief.games);
    let mut judge = Judge { factory, blank, brief, games_left };
    let mut flaws: Vec<String> = Vec::new();
    while judge.games_left > 0 {
        progress::describe(&format!("Playing design {}", flaws.len() + 1));
        let asked = &judge.brief.features;
        let features =
            if asked.is_empty() { Feature::choose_some(&mut rng) } else { asked.clone() };
        let design = Design::new(judge.brief.size, &features, amount, &mut rng);
        let verdict = match &design {
            Some(design) => judge.balance(design).await,
            None => Err(Flaw::Unplayable(None)),
        };
        let flaw = match verdict {
            Ok(level) => return Ok(level),
            Err(flaw) => flaw,
        };
        amount *= match flaw {
            Flaw::TooHard | Flaw::Shuffles => 0.85,
            Flaw::TooEasy | Flaw::NoSkill => 1.15,
            _ => 1.0,
        };
        amount = amount.clamp(0.4, 2.5);
        judge.games_left = judge.games_left.saturating_sub(FEW_GAMES / 4);
        flaws.push(flaw.words());
        tell(format!("Design {} {}.", flaws.len(), flaw.words()));
    }
    let commonest =
        flaws.iter().max_by_key(|flaw| flaws.iter().filter(|other| other == flaw).count());
    let cause = format!(
        "none of {} designs would do; most often, one {}. Try another --win-rate, --with or --size.",
        flaws.len(),
        commonest.map_or("", String::as_str)
    );
    Err(Refusal::new("bad_option", cause))
}

struct Judge {
    factory: Factory,
    blank: Setup,
    brief: Brief,
    games_left: u64,
}

impl Judge {
    /// The design as a level file, with its moves and stars.
    async fn balance(&mut self, design: &Design) -> Result<String, Flaw> {
        let wanted = self.brief.win_rate;
        let first_look = self.play(design, "greedy", FEW_GAMES, MOST_MOVES).await?;
        let about = first_look
            .moves_for_wins((wanted * FEW_GAMES as f64).ceil() as u64)
            .ok_or(Flaw::TooHard)?;
        if about <= FEWEST_MOVES {
            return Err(Flaw::TooEasy);
        }
        let longest = MOST_MOVES.min(about + about / 3);
        let random = self.play(design, "random", 4 * FEW_GAMES, longest).await?;
        let random = random.win_rate_by_moves(longest as u32);
        let needs_skill =
            |moves: u64| random[moves as usize - 1] <= wanted - (wanted / 2.0).min(0.3);
        if !needs_skill(about) {
            return Err(Flaw::NoSkill);
        }

        let greedy = self.play(design, "greedy", self.brief.games, longest).await?;
        let rates = greedy.win_rate_by_moves(longest as u32);
        let miss = |moves: &u64| (rates[*moves as usize - 1] - wanted).abs();
        let closest = (FEWEST_MOVES..=longest).min_by(|a, b| miss(a).total_cmp(&miss(b)));
        let moves = closest.filter(|moves| miss(moves) <= TOLERANCE).ok_or(Flaw::MissesRate)?;
        let stars = greedy.suggested_stars(moves).ok_or(Flaw::TooHard)?;
        if !needs_skill(moves) {
            return Err(Flaw::NoSkill);
        }
        Ok(design.text(&format!("moves = {moves}\nstars = {stars:?}\n")))
    }

    async fn play(
        &mut self,
        design: &Design,
        bot: &str,
        games: u64,
        moves: u64,
    ) -> Result<Tally, Flaw> {
        let text = design.text(&format!("moves = {moves}\n"));
        let setup = Setup { seed: Some(FIRST_SEED), ..self.blank.with_text(&text) };
        let batch =
            Batch { factory: self.factory.clone(), setup, bot, games, threads: self.brief.threads };
        let tally =
            batch.play_as_task().await.map_err(|refusal| Flaw::Unplayable(Some(refusal)))?;
        // Random games cost next to nothing, and what they do to a board is no one's concern.
        if bot == "greedy" {
            self.games_left = self.games_left.saturating_sub(games);
            if tally.shuffled_games as f64 > MOST_SHUFFLED * games as f64 {
                return Err(Flaw::Shuffles);
            }
        }
        Ok(tally)
    }
}
