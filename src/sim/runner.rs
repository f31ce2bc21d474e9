//! Plays a range of seeds on several threads, each with a world of its own.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use indicatif::{ProgressBar, ProgressStyle};

use super::Tally;
use crate::{
    arcade::{factory::Factory, session::open},
    games::candy::{LastMove, Player, play_move, restart},
    prelude::*,
};

#[derive(Clone)]
pub(super) struct Batch<'a> {
    pub factory: Factory,
    /// Its seed is the first game's.
    pub setup: Setup,
    pub bot: &'a str,
    pub games: u64,
    pub threads: usize,
}

/// What the threads share.
struct Queue {
    next_game: AtomicU64,
    losses: AtomicU64,
    most_losses: u64,
    /// Hidden unless standard error is a terminal.
    progress: ProgressBar,
}

impl Batch<'_> {
    /// Plays every game, or stops early once more than `most_losses` are lost.
    pub fn play(&self, most_losses: u64) -> Result<Tally, Refusal> {
        let style =
            ProgressStyle::with_template("{bar:40} {human_pos}/{human_len} games, {eta} left");
        let progress =
            ProgressBar::new(self.games).with_style(style.expect("the template is fixed"));
        let queue = Queue { next_game: 0.into(), losses: 0.into(), most_losses, progress };
        let tally = std::thread::scope(|scope| {
            let threads = self.games.min(self.threads as u64);
            // This thread is one of them, so the games get played even if no other can start.
            let spawn =
                |_| std::thread::Builder::new().spawn_scoped(scope, || self.work(&queue)).ok();
            let helpers: Vec<_> = (1..threads).filter_map(spawn).collect();
            let own = self.work(&queue);
            let tallies = helpers.into_iter().map(|helper| {
                helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            });
            tallies.fold(own, |all, tally| Ok(all?.merge(tally?)))
        });
        queue.progress.finish_and_clear();
        tally
    }

    fn work(&self, queue: &Queue) -> Result<Tally, Refusal> {
        let (mut world, mut tally) = (self.factory.trial_world(), Tally::default());
        let mut player = Player::named(&world, self.bot)?;
        open(&mut world, &self.setup, None)?;
        // Small enough to keep every thread busy to the end, large enough not to queue for.
        let share = (self.games / 2000).clamp(1, 64);
        loop {
            let first = queue.next_game.fetch_add(share, Relaxed);
            if first >= self.games || queue.losses.load(Relaxed) > queue.most_losses {
                return Ok(tally);
            }
            let (games, losses_before) = (first..self.games.min(first + share), tally.losses());
            for seed in games.clone().map(|game| self.setup.seed().wrapping_add(game)) {
                restart(&mut world, seed)
                    .map_err(|refusal| refusal.at(format!("with seed {seed}")))?;
                let mut shuffles = u64::from(world.resource::<LastMove>().shuffled);
                while *world.resource::<Status>() == Status::Playing {
                    let swap = player.choose(&mut world)?;
                    play_move(&mut world, swap);
                    let last_move = world.resource::<LastMove>();
                    shuffles += u64::from(last_move.shuffled);
                    tally.waves += u64::from(last_move.waves);
                }
                tally.add(&world, shuffles);
                // This loop never calls `App::update`, which would do this.
                world.clear_trackers();
            }
            queue.losses.fetch_add(tally.losses() - losses_before, Relaxed);
            queue.progress.inc(games.end - games.start);
        }
    }
}
