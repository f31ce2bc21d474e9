//! Tries one design after another with the bots, until one can be given the wanted win rate.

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
/// How many games the first, quick check of a design plays. That is enough to reject most designs.
const FEW_GAMES: u64 = 40;
/// The seed of a design's first game. It is far from the seeds that `sim` plays, so that `sim`
/// checks a generated level on different games.
const FIRST_SEED: u64 = 1 << 40;
/// How far the win rate may be from the one that is wanted.
const TOLERANCE: f64 = 0.03;
/// The largest share of games that may need a shuffle.
const MOST_SHUFFLED: f64 = 0.1;
/// How many games may be played over all designs, on nine by nine. The limit is on games and not on
/// time, so that the outcome is the same on every machine.
const BUDGET: u64 = 15_000;
/// Each rejected design costs the budget this many extra games, so that the search always ends.
const GAMES_PER_FLAW: u64 = FEW_GAMES / 4;

/// How many games on a board of this size take about as long as `on_nine_by_nine` games on 9x9.
pub(super) fn games_on(size: Size, on_nine_by_nine: u64) -> u64 {
    on_nine_by_nine * 81 / size.cells().count() as u64
}

/// The level that is asked for.
pub(crate) struct Brief {
    pub seed: u64,
    pub size: Size,
    /// If this is empty, each design gets random features.
    pub features: Vec<Feature>,
    /// The win rate wanted of the greedy bot, from 0 to 1.
    pub win_rate: f64,
    /// How many games are played to find the move limit of a design that passes the quick checks.
    pub games: u64,
    pub threads: usize,
}

/// Why a design is turned away.
enum Flaw {
    NoRoom,
    Unplayable(Refusal),
    TooHard,
    TooEasy,
    NoSkill,
    Shuffles,
    MissesRate,
}

impl Flaw {
    /// The factor by which the next design's amount of things to do is changed.
    fn correction(&self) -> f32 {
        match self {
            Self::TooHard | Self::Shuffles => 0.85,
            Self::TooEasy | Self::NoSkill => 1.15,
            Self::NoRoom | Self::Unplayable(_) | Self::MissesRate => 1.0,
        }
    }

    /// The flaw as the end of a sentence that begins "Design 3".
    fn words(&self) -> String {
        match self {
            Self::Unplayable(refusal) => format!("could not be played ({refusal})"),
            Self::NoRoom => "had no room for all its mechanics".to_owned(),
            Self::TooHard => format!("was not won often enough in {MOST_MOVES} moves"),
            Self::TooEasy => format!("was won too often in {FEWEST_MOVES} moves"),
            Self::NoSkill => "was won nearly as often by random play".to_owned(),
            Self::Shuffles => "was shuffled too often".to_owned(),
            Self::MissesRate => "had no move limit that gives that rate".to_owned(),
        }
    }
}

/// Makes a level and returns its text. `tell` is called with a message for each rejected design.
/// `blank` is a set-up of Candy with no level. Refuses if the budget of games runs out first.
pub(crate) async fn make_level(
    factory: Factory,
    blank: Setup,
    brief: Brief,
    tell: impl Fn(String),
) -> Result<String, Refusal> {
    let mut rng = GameRng::new(brief.seed);
    // How much a design gives the player to do, where 1 is usual. Each flaw corrects it.
    let mut amount = 1.0_f32;
    // However many games the brief asks for, the budget is enough to play them twice.
    let games_left = games_on(brief.size, BUDGET).max(2 * brief.games);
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
            None => Err(Flaw::NoRoom),
        };
        let flaw = match verdict {
            Ok(level) => return Ok(level),
            Err(flaw) => flaw,
        };
        amount = (amount * flaw.correction()).clamp(0.4, 2.5);
        judge.games_left = judge.games_left.saturating_sub(GAMES_PER_FLAW);
        flaws.push(flaw.words());
        tell(format!("Design {} {}.", flaws.len(), flaw.words()));
    }
    let advice =
        if cfg!(target_family = "wasm") { "again" } else { "another --win-rate, --with or --size" };
    let cause = format!(
        "none of {} designs would do; most often, one {}. Try {advice}.",
        flaws.len(),
        commonest(&flaws)
    );
    Err(Refusal::new("bad_option", cause))
}

/// The flaw that occurs most often, or an empty string if there are none.
fn commonest(flaws: &[String]) -> &str {
    let count = |flaw: &String| flaws.iter().filter(|other| *other == flaw).count();
    flaws.iter().max_by_key(|flaw| count(flaw)).map_or("", String::as_str)
}

/// Whether random play wins clearly less often than is wanted of the greedy bot.
fn needs_skill(random_rate: f64, wanted: f64) -> bool {
    // Random play must be 30 percentage points behind, or win half as often if that asks less.
    let gap = (wanted / 2.0).min(0.3);
    random_rate <= wanted - gap
}

/// The move limit up to `longest` whose win rate is nearest to the one wanted, if that is near enough.
fn closest_limit(greedy: &Tally, longest: u64, wanted: f64) -> Option<u64> {
    let rates = greedy.win_rate_by_moves(longest as u32);
    // `rates[0]` is the win rate with a limit of one move.
    let miss = |moves: u64| (rates[moves as usize - 1] - wanted).abs();
    let closest = (FEWEST_MOVES..=longest).min_by(|a, b| miss(*a).total_cmp(&miss(*b)))?;
    if miss(closest) <= TOLERANCE { Some(closest) } else { None }
}

/// Tests designs against the brief by having bots play them, within a budget of games.
struct Judge {
    factory: Factory,
    blank: Setup,
    brief: Brief,
    games_left: u64,
}

impl Judge {
    /// Finds the move limit and the stars that give the wanted win rate, and returns the level
    /// file, or else the design's flaw. The cheap checks come first.
    async fn balance(&mut self, design: &Design) -> Result<String, Flaw> {
        let wanted = self.brief.win_rate;
        let first_look = self.play(design, "greedy", FEW_GAMES, MOST_MOVES).await?;
        let wins_wanted = (wanted * FEW_GAMES as f64).ceil() as u64;
        let rough_limit = first_look.moves_for_wins(wins_wanted).ok_or(Flaw::TooHard)?;
        if rough_limit <= FEWEST_MOVES {
            return Err(Flaw::TooEasy);
        }

        // The rough limit comes from few games, so limits up to a third higher are tried too.
        let longest = MOST_MOVES.min(rough_limit + rough_limit / 3);
        let random = self.play(design, "random", 4 * FEW_GAMES, longest).await?;
        // Index 0 has the win rate with a limit of one move.
        let random_rates = random.win_rate_by_moves(longest as u32);
        if !needs_skill(random_rates[rough_limit as usize - 1], wanted) {
            return Err(Flaw::NoSkill);
        }

        let greedy = self.play(design, "greedy", self.brief.games, longest).await?;
        let moves = closest_limit(&greedy, longest, wanted).ok_or(Flaw::MissesRate)?;
        let stars = greedy.suggested_stars(moves).ok_or(Flaw::TooHard)?;
        // The final limit may be higher than the rough one, which helps random play too.
        if !needs_skill(random_rates[moves as usize - 1], wanted) {
            return Err(Flaw::NoSkill);
        }
        Ok(design.text(&format!("moves = {moves}\nstars = {stars:?}\n")))
    }

    /// Plays the design with a bot and a limit of `moves`. Only the greedy bot's games are charged
    /// to the budget, and are checked for too many shuffles.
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
        let tally = batch.play_as_task().await.map_err(Flaw::Unplayable)?;
        // Random games cost next to nothing, and their shuffles say nothing of a player's.
        if bot == "greedy" {
            self.games_left = self.games_left.saturating_sub(games);
            if tally.shuffled_games as f64 > MOST_SHUFFLED * games as f64 {
                return Err(Flaw::Shuffles);
            }
        }
        Ok(tally)
    }
}
