//! Having the draft rated, in the background or while the player waits.

use std::sync::{Arc, Mutex};

use bevy::prelude::*;

use super::{draft::Draft, rating::Rating, rating_job::Job, review::Review, reviewer::Reviewer};
use crate::arcade::{
    background::{Background, ctrl_c::STOPPED, wait_for},
    factory::Factory,
    refusal::Refusal,
    screen::Medium,
};

/// The draft's rating, and the background task that works it out.
#[derive(Resource)]
pub(super) struct Rater {
    /// The win rate to suggest a move limit for, in percent.
    pub aim: u64,
    /// The [`Review::rules`] that are being rated, or have been.
    rules: Option<String>,
    /// The rating so far, which the job updates as it goes.
    latest: Arc<Mutex<Rating>>,
    task: Option<Background<()>>,
}

impl Default for Rater {
    fn default() -> Self {
        Self { aim: 60, rules: None, latest: default(), task: None }
    }
}

impl Rater {
    /// Sets the win rate to suggest a move limit for, in percent. This drops the rating, and
    /// cancels any work on it.
    pub fn aim_at(&mut self, aim: u64) {
        *self = Self { aim, ..default() };
    }

    /// The rating so far. It is unknown if the draft's rules have changed since the rating began.
    pub fn rating(&self, review: &Review) -> Rating {
        if self.rules != review.rules {
            return Rating::default();
        }
        self.latest.lock().map(|rating| rating.clone()).unwrap_or_default()
    }

    pub fn is_working(&self) -> bool {
        self.task.is_some()
    }

    /// Drops the rating and cancels any work on it, but keeps the aim.
    fn forget(&mut self) {
        self.aim_at(self.aim);
    }
}

/// In the window, starts a new rating after every edit, without waiting for the `rate` command. It
/// runs whenever the editor is drawn: `start` does nothing unless the rules have changed.
pub(super) fn follow_edits(medium: Res<Medium>, mut rater: ResMut<Rater>, mut commands: Commands) {
    // A finished task is dropped. Its result is in `latest` already.
    rater.task.take_if(|task| task.poll().is_some());
    if *medium == Medium::Window {
        commands.queue(start);
    }
}

/// Starts rating the draft in the background, unless it has problems or its rating has begun.
pub(super) fn start(world: &mut World) {
    if let Some(job) = world.run_system_cached(next_job).expect("a level is open") {
        world.resource_mut::<Rater>().task = Some(Background::start(job.run()));
    }
}

/// Rates the draft, and returns when that is done. If the player stops it, the refusal gives the
/// rating so far, and that partial rating is dropped.
pub(super) fn wait(world: &mut World) -> Result<(), Refusal> {
    // A rating that is under way in the background is cancelled, and begun again here.
    if world.resource::<Rater>().is_working() {
        world.resource_mut::<Rater>().forget();
    }
    // There is no job if the draft has been rated already, or has problems.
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
    let so_far = rater.rating(world.resource::<Review>()).words(rater.aim);
    world.resource_mut::<Rater>().forget();
    Err(Refusal::new(STOPPED, format!("Stopped, and the level is unchanged. {so_far}")))
}

/// The job of rating the draft, or `None` if that has begun already or the draft has problems.
/// Any work on earlier rules is cancelled.
fn next_job(
    draft: Res<Draft>,
    review: Res<Review>,
    factory: Res<Factory>,
    reviewer: Res<Reviewer>,
    mut rater: ResMut<Rater>,
) -> Option<Job> {
    if rater.rules == review.rules {
        return None;
    }
    // This drops the old task, which cancels it, and notes the rules so that they are tried only once.
    *rater = Rater { aim: rater.aim, rules: review.rules.clone(), ..default() };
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
