//! Playing back the screens that a move recorded.

use std::{collections::VecDeque, time::Duration};

use bevy::prelude::*;

use super::sets::Reading;
use crate::arcade::{
    player::{Settings, Speed},
    registry::Status,
    screen::Screen,
    session::{Answered, Cue, Frame, Mode},
};

/// No move takes longer than this to watch, at any speed.
const LONGEST_ANIMATION: Duration = Duration::from_secs(3);

/// How long the stars on an ending's card take to come in.
const COUNTING_IN: Duration = Duration::from_millis(1100);

#[derive(Resource, Default)]
pub(crate) struct Playback {
    /// The frames still to show.
    frames: VecDeque<Frame>,
    /// How long the first of them has been shown.
    elapsed: Duration,
    /// How much of [`COUNTING_IN`] is left. It starts to run down after the last frame.
    counting: Duration,
    /// The wait after the frames, before autoplay makes its next step.
    pause: Option<Duration>,
    /// The cues still to be triggered, from frames that have begun or been skipped.
    cues: Vec<Cue>,
}

impl Playback {
    /// Whether no recorded frame is left, so that the game's current state is shown.
    pub fn is_still(&self) -> bool {
        self.frames.is_empty()
    }

    /// Whether frames are playing or stars are coming in. In the second case `is_still` is true
    /// too.
    pub fn is_moving(&self) -> bool {
        !self.is_still() || !self.counting.is_zero()
    }

    /// The screen of the recorded frame that is playing, if one is.
    pub fn screen(&self) -> Option<&Screen> {
        self.frames.front().map(|frame| &frame.screen)
    }

    /// How far through the current frame the playback is, from 0 to 1. It is 1 if no frame is
    /// playing.
    pub fn progress(&self) -> f32 {
        let frame = self.frames.front().filter(|frame| !frame.hold.is_zero());
        frame.map_or(1.0, |frame| self.elapsed.div_duration_f32(frame.hold))
    }

    /// How far an ending's stars have come in, from 0 to 1.
    pub fn stars_counted(&self) -> f32 {
        1.0 - self.counting.div_duration_f32(COUNTING_IN)
    }

    /// The time left of the current frame, or else of an ending's stars coming in, or else of
    /// autoplay's pause. It is `None` if there is nothing to wait for.
    pub fn time_to_next_step(&self) -> Option<Duration> {
        if let Some(frame) = self.frames.front() {
            Some(frame.hold.saturating_sub(self.elapsed))
        } else if self.counting.is_zero() {
            self.pause
        } else {
            Some(self.counting)
        }
    }

    /// Moves on by `time`, which may span several frames: a slow machine skips frames, and does not
    /// take longer.
    pub fn advance(&mut self, time: Duration) {
        self.elapsed += time;
        while let Some(frame) = self.frames.front() {
            let Some(overrun) = self.elapsed.checked_sub(frame.hold) else { return };
            self.elapsed = overrun;
            self.next_frame();
        }
        // Time that is left after the last frame runs down the stars and the pause together.
        let after_frames = std::mem::take(&mut self.elapsed);
        self.counting = self.counting.saturating_sub(after_frames);
        self.pause = self.pause.and_then(|pause| pause.checked_sub(after_frames));
    }

    /// Ends the frame being shown, or else autoplay's pause, and returns whether there was one to
    /// end. An ending's stars come in at once.
    pub fn skip_a_step(&mut self) -> bool {
        self.elapsed = Duration::ZERO;
        self.counting = Duration::ZERO;
        if self.is_still() {
            return self.pause.take().is_some();
        }
        self.next_frame();
        true
    }

    /// Skips all remaining frames, the stars and the pause.
    pub fn finish(&mut self) {
        while self.skip_a_step() {}
    }

    fn next_frame(&mut self) {
        self.frames.pop_front();
        self.begin_frame();
    }

    /// Queues the cues of the frame that is now first, for [`trigger_cues`] to run.
    fn begin_frame(&mut self) {
        if let Some(frame) = self.frames.front_mut() {
            self.cues.append(&mut frame.cues);
        }
    }

    /// Makes autoplay wait for `length` after the last frame, before its next step.
    pub fn pause(&mut self, length: Duration) {
        self.pause = Some(length);
    }

    /// Queues a frame that the window made itself, to be shown for `hold`.
    pub fn show(&mut self, screen: Screen, hold: Duration) {
        self.frames.push_back(Frame { screen, hold, cues: Vec::new() });
    }
}

impl Speed {
    /// What the time of each frame is multiplied by.
    pub fn pace(self) -> f64 {
        match self {
            Self::Off => 0.0,
            Self::Fast => 0.6,
            Self::Normal => 1.0,
            Self::Slow => 1.8,
        }
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Playback>().add_observer(start).add_systems(
        PreUpdate,
        (trigger_cues, show_recorded_screen).chain().in_set(Reading::Outcome),
    );
}

/// Replaces the playback with the frames that an answer recorded, timed by the speed setting.
fn start(
    mut answered: On<Answered>,
    settings: Res<Settings>,
    mode: Res<Mode>,
    status: Res<Status>,
    mut playback: ResMut<Playback>,
) {
    let frames: VecDeque<Frame> = std::mem::take(&mut answered.frames).into();
    // Stars are counted in after an animated move that ends the game, but not in a replay.
    let is_ending = !frames.is_empty() && *status != Status::Playing;
    let counting =
        if is_ending && matches!(*mode, Mode::Playing(_)) { COUNTING_IN } else { Duration::ZERO };
    let length: Duration = frames.iter().map(|frame| frame.hold).sum();
    // A long animation is sped up, so that it lasts no more than `LONGEST_ANIMATION`.
    let pace = settings.animation.pace().min(LONGEST_ANIMATION.div_duration_f64(length));
    // Skipping the old frames, unlike dropping them, still queues their cues.
    playback.finish();
    playback.frames = frames;
    playback.counting = counting;
    playback.begin_frame();
    for frame in &mut playback.frames {
        frame.hold = frame.hold.mul_f64(pace);
        // The game drew these frames, so they lack the replay's title.
        if let Mode::Watching(replay) = &*mode {
            replay.label(&mut frame.screen);
        }
    }
}

/// Runs the cues of the frames that have begun or been skipped. A cue is work that was put off
/// until its moment in the animation, such as triggering an event.
fn trigger_cues(world: &mut World) {
    for cue in std::mem::take(&mut world.resource_mut::<Playback>().cues) {
        cue(world);
    }
}

/// While a frame is playing, puts its screen in place of the game's current one.
fn show_recorded_screen(playback: Res<Playback>, mut screen: ResMut<Screen>) {
    if let Some(recorded) = playback.screen() {
        screen.clone_from(recorded);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Testbed;

    /// How long each frame is shown, in a move that sets off `waves` waves of red. `speed` is the
    /// value of the `animation` setting.
    fn holds(waves: usize, speed: &str) -> Vec<Duration> {
        // The top row is one swap from three reds. The eight rows below it only fill the board.
        let rows = ["R R B R G Y B O G", "B O G Y B O G Y B", "G Y B O G Y B O G"];
        let board = format!("{}\n", rows[0]) + &format!("{}\n{}\n", rows[1], rows[2]).repeat(4);
        let mut game = Testbed::new(|_| {}).unwrap();
        // `drops` refills those cells. Each `R R R` makes one more wave, and `G Y O` ends the move.
        game.start_level(&format!(
            "drops = \"{}G Y O\"\nboard = {board:?}",
            "R R R ".repeat(waves - 1)
        ))
        .unwrap();
        game.settings(&format!("animation = {speed:?}"));
        // Move the cursor to the top row's first `B`, and swap that with the `R` on its right.
        game.press("Right Right Shift+Right");
        game.world().resource::<Playback>().frames.iter().map(|frame| frame.hold).collect()
    }

    #[test]
    fn a_long_cascade_takes_three_seconds_at_most_and_pops_three_times_a_second_at_most() {
        for speed in ["fast", "normal", "slow"] {
            // Only the first few of these waves get frames. Candy shows the rest as one change.
            let holds = holds(100, speed);
            // The extra microsecond allows for rounding when the frames are scaled.
            assert!(holds.iter().sum::<Duration>() <= LONGEST_ANIMATION + Duration::from_micros(1));
            // After the swap, each wave is a frame of popping and a frame of falling. Several
            // waves must be shown, and each must last at least a third of a second.
            let waves = holds[1..].chunks_exact(2);
            assert!(
                waves.len() > 3
                    && waves
                        .into_iter()
                        .all(|wave| (wave[0] + wave[1]) * 3 >= Duration::from_secs(1)),
                "{holds:?}"
            );
        }
    }

    #[test]
    fn the_speed_setting_scales_a_short_move() {
        let [fast, normal, slow] =
            ["fast", "normal", "slow"].map(|speed| holds(1, speed).iter().sum::<Duration>());
        assert!(
            Duration::ZERO < fast && fast < normal && normal < slow && slow < LONGEST_ANIMATION
        );
    }
}
