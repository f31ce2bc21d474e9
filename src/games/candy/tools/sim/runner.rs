//! Plays a range of seeds on several threads, each with a world of its own.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bevy::tasks::futures_lite::future::yield_now;

use super::{Tally, threads::on_threads};
use crate::{
    arcade::{
        background::{ctrl_c, progress},
        factory::Factory,
        random::GameRng,
        refusal::Refusal,
        registry::{SavedParts, SavedState, Setup, Status},
        text::quoted,
    },
    games::candy::{
        board::CANDY,
        bots::{Move, Player},
        level::Level,
        rules::{LastMove, Trial, play_move},
    },
};

const MOVES_BETWEEN_PAUSES: u32 = 4;
/// A game is refused after this many moves. No single level has so many, but a plugin can keep a
/// game going for ever, by dealing more levels or with commands that cost no move.
const LONGEST_GAME: u32 = 100_000;

/// Games of one level by one bot, from one seed after another.
#[derive(Clone)]
pub(crate) struct Batch<'a> {
    pub factory: Factory,
    /// The set-up of the first game. Each later game takes the next seed.
    pub setup: Setup,
    pub bot: &'a str,
    pub games: u64,
    pub threads: usize,
}

/// A bot with a world of its own, which plays one game after another.
pub(crate) struct Runner {
    trial: Trial,
    player: Player,
    /// The seed that deals every game's opening board. With none, each game's own seed does.
    opening: Option<u64>,
}

impl Runner {
    pub fn new(factory: &Factory, setup: &Setup, bot: &str) -> Result<Self, Refusal> {
        let trial = Trial::new(factory, setup)?;
        Ok(Self { player: Player::named(&trial.world, bot)?, trial, opening: None })
    }

    /// If the level has a `seed`, has every game open on that seed's board, with refills of its own.
    pub fn on_the_levels_own_opening(self) -> Self {
        Self { opening: self.trial.world.resource::<Level>().seed, ..self }
    }

    fn deal(&mut self, seed: u64) -> Result<(), Refusal> {
        let dealt = self.opening.unwrap_or(seed);
        self.trial.start_over(dealt).map_err(|refusal| refusal.at(format!("with seed {dealt}")))?;
        if self.opening.is_some() {
            // The refills come from the generator, and a bot's own chances from the set-up's seed.
            self.trial.world.insert_resource(GameRng::new(seed));
            self.trial.world.resource_mut::<Setup>().seed = Some(seed);
        }
        Ok(())
    }

    /// Plays a game and adds it to the tally. It pauses now and then, so that it can be cancelled.
    pub async fn play(&mut self, seed: u64, tally: &mut Tally) -> Result<(), Refusal> {
        self.deal(seed)?;
        // The deal itself may have needed a shuffle.
        let mut shuffles = u64::from(self.trial.world.resource::<LastMove>().shuffled);
        let mut moves_made = 0;
        let mut waves = 0;
        while *self.trial.world.resource::<Status>() == Status::Playing {
            if moves_made % MOVES_BETWEEN_PAUSES == 0 {
                yield_now().await;
            }
            moves_made += 1;
            play_bots_move(&mut self.trial, &mut self.player, moves_made)?;
            let last_move = self.trial.world.resource::<LastMove>();
            shuffles += u64::from(last_move.shuffled);
            waves += u64::from(last_move.waves);
            // A plugin may have asked for a next level.
            self.trial.go_on_if_asked()?;
        }
        tally.waves += waves;
        tally.add(&mut self.trial, shuffles);
        Ok(())
    }
}

/// Plays the bot's choice as move `number` of a game, unless the game has gone on for too long.
pub(super) fn play_bots_move(
    trial: &mut Trial,
    player: &mut Player,
    number: u32,
) -> Result<(), Refusal> {
    let seed = |trial: &Trial| trial.world.resource::<Setup>().seed();
    if number > LONGEST_GAME {
        let cause =
            format!("with seed {}, the game has not ended after 100,000 moves.", seed(trial));
        return Err(Refusal::new("bad_plugin", cause));
    }
    match player.choose(&mut trial.world)? {
        Move::Swap(swap) => {
            play_move(&mut trial.world, swap);
            Ok(())
        }
        Move::Command(line) => trial.play_command(&line).map_err(|refusal| {
            refusal.at(format!("with seed {}, the bot's command {}", seed(trial), quoted(&line)))
        }),
    }
}

/// What the threads share.
#[derive(Default)]
struct Queue {
    next_game: AtomicU64,
    losses: AtomicU64,
    /// The threads stop once `losses` is above this.
    most_losses: u64,
    /// Whether each tally keeps a row for every game.
    keeps_rows: bool,
}

impl Batch<'_> {
    /// Plays every game. After Ctrl+C, it returns the games that were finished.
    pub fn play(&self) -> Result<Tally, Refusal> {
        self.play_until_losses(u64::MAX)
    }

    /// Plays the games, but stops early once more than `most_losses` of them are lost.
    pub fn play_until_losses(&self, most_losses: u64) -> Result<Tally, Refusal> {
        self.play_on_threads(&Queue { most_losses, ..Queue::default() })
    }

    /// Like [`play`](Self::play), and the tally has a row for each game, in the order of their seeds.
    pub fn play_keeping_rows(&self) -> Result<Tally, Refusal> {
        let queue = Queue { most_losses: u64::MAX, keeps_rows: true, ..Queue::default() };
        let mut tally = self.play_on_threads(&queue)?;
        if let Some(rows) = &mut tally.rows {
            // The seeds go round after the largest.
            rows.sort_by_key(|row| row.seed.wrapping_sub(self.setup.seed()));
        }
        Ok(tally)
    }

    fn play_on_threads(&self, queue: &Queue) -> Result<Tally, Refusal> {
        progress::count_to(self.games);
        let threads = self.games.min(self.threads as u64);
        let tallies = on_threads(threads, || self.work(queue))?;
        Ok(tallies.into_iter().fold(Tally::default(), Tally::merge))
    }

    /// [`play`](Self::play) as a task. On one thread it pauses every few moves; on more it blocks.
    pub async fn play_as_task(&self) -> Result<Tally, Refusal> {
        if self.threads > 1 {
            return self.play();
        }
        let mut runner = Runner::new(&self.factory, &self.setup, self.bot)?;
        let mut tally = Tally::default();
        progress::count_to(self.games);
        for game in 0..self.games {
            runner.play(self.seed_of(game), &mut tally).await?;
            progress::advance(1);
        }
        Ok(tally)
    }

    /// The seed of the game with this number in the batch, counting from 0.
    fn seed_of(&self, game: u64) -> u64 {
        self.setup.seed().wrapping_add(game)
    }

    /// Runs on each thread. It takes chunks of games from the queue, until none is left to play. It
    /// stops early after Ctrl+C or too many losses, and returns the tally of the games that it
    /// finished.
    fn work(&self, queue: &Queue) -> Result<Tally, Refusal> {
        let mut runner = Runner::new(&self.factory, &self.setup, self.bot)?;
        let mut tally = Tally::default();
        tally.rows = queue.keeps_rows.then(Vec::new);
        // A chunk is small enough to keep every thread busy to the end, and large enough that
        // threads seldom meet at the queue.
        let chunk = (self.games / 2000).clamp(1, 64);
        loop {
            let first = queue.next_game.fetch_add(chunk, Relaxed);
            if first >= self.games || queue.losses.load(Relaxed) > queue.most_losses {
                return Ok(tally);
            }
            let end = self.games.min(first + chunk);
            let losses_before = tally.losses();
            for game in first..end {
                match ctrl_c::unless_stopped(runner.play(self.seed_of(game), &mut tally)) {
                    Err(refusal) if refusal.code() == ctrl_c::STOPPED => return Ok(tally),
                    played => played?,
                }
            }
            queue.losses.fetch_add(tally.losses() - losses_before, Relaxed);
            progress::advance(end - first);
        }
    }
}

/// Plays logged moves as the simulator would, and returns the state that they end in. They are
/// played twice, so that anything which one game leaves behind for the next would show.
pub(crate) fn simulate_game(
    factory: &Factory,
    setup: &Setup,
    moves: &[String],
) -> Result<SavedState, Refusal> {
    let mut trial = Trial::new(factory, setup)?;
    for _ in 0..2 {
        trial.start_over(setup.seed())?;
        for line in moves {
            // A line that is not a swap is a command.
            match line.parse() {
                Ok(swap) => play_move(&mut trial.world, swap),
                Err(_) => trial.play_command(line)?,
            }
            trial.go_on_if_asked()?;
        }
    }
    Ok(SavedParts::of(&trial.world, CANDY).save(&mut trial.world))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Testbed,
        games::candy::{board::Grid, rules::Shortcuts},
    };

    const NO_SHORTCUTS: Shortcuts =
        Shortcuts { drops_unused_systems: false, runs_core_alone: false, reuses_entities: false };

    /// Has a bot play a level with these shortcuts. Returns the tally, and whether the trial world
    /// reuses entities.
    fn simulate(level: &str, bot: &str, games: u64, shortcuts: Shortcuts) -> (Tally, bool) {
        let mut game = Testbed::new(move |app| {
            app.insert_resource(shortcuts);
        })
        .unwrap();
        game.start(&format!("candy --level {level} --seed 0")).unwrap();
        let factory = game.world().resource::<Factory>().clone();
        let setup = game.world().resource::<Setup>().clone();
        // `spares` holds the entities of removed pieces, in a world that uses them again.
        let reuses =
            Trial::new(&factory, &setup).unwrap().world.resource::<Grid>().spares.is_some();
        (Batch { factory, setup, bot, games, threads: 1 }.play().unwrap(), reuses)
    }

    /// Shortcuts only make a trial world faster. Each alone, and all together, must give the same
    /// tally as none.
    #[test]
    fn no_shortcut_changes_a_simulation() {
        let single_shortcuts = [
            Shortcuts { drops_unused_systems: true, ..NO_SHORTCUTS },
            Shortcuts { runs_core_alone: true, ..NO_SHORTCUTS },
            Shortcuts { reuses_entities: true, ..NO_SHORTCUTS },
        ];
        for level in
            ["first-bite", "the-crown", "tests/cases/every-mechanic.toml", "puzzles/last-word"]
        {
            for (bot, games) in [("random", 40), ("greedy", 10), ("lookahead", 1)] {
                let (plain, reuses) = simulate(level, bot, games, NO_SHORTCUTS);
                assert!(plain.moves > 0 && !reuses);
                for shortcuts in single_shortcuts {
                    assert_eq!(
                        simulate(level, bot, games, shortcuts).0,
                        plain,
                        "{level}, {bot}, {shortcuts:?}"
                    );
                }
                // The default has every shortcut on.
                let (quick, reuses) = simulate(level, bot, games, Shortcuts::default());
                assert_eq!(quick, plain, "{level}, {bot}");
                // Entities really were reused, except in a puzzle, which has no refill to use them.
                assert_eq!(reuses, !level.starts_with("puzzles"), "{level}");
            }
        }
    }
}
