//! Playing back the screens that a move recorded.

use std::{collections::VecDeque, time::Duration};

use bevy::prelude::*;

use super::{HandleKey, KeyGoesTo, input::Pressed};
use crate::arcade::{
    player::{Settings, Speed},
    screen::Screen,
    session::{Answered, Frame, Mode},
};

/// No move takes longer than this to watch, at any speed.
const LONGEST_ANIMATION: Duration = Duration::from_secs(3);

/// The frames still to show.
#[derive(Resource, Default)]
pub(crate) struct Playback(VecDeque<Frame>);

impl Playback {
    pub fn is_still(&self) -> bool {
        self.0.is_empty()
    }

    /// The screen to show in place of the game as it stands.
    pub fn screen(&self) -> Option<&Screen> {
        self.0.front().map(|frame| &frame.screen)
    }

    pub fn time_to_next_frame(&self) -> Option<Duration> {
        self.0.front().map(|frame| frame.hold)
    }

    /// Goes by the clock, so a slow machine skips frames instead of taking longer.
    pub fn advance(&mut self, mut time: Duration) {
        while let Some(frame) = self.0.front_mut() {
            if time < frame.hold {
                return frame.hold -= time;
            }
            time -= frame.hold;
            self.0.pop_front();
        }
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Playback>()
        .add_observer(start)
        .add_systems(HandleKey, finish.in_set(KeyGoesTo::Playback));
}

fn start(
    mut answered: On<Answered>,
    settings: Res<Settings>,
    mode: Res<Mode>,
    mut playback: ResMut<Playback>,
) {
    playback.0 = std::mem::take(&mut answered.frames).into();
    let pace = match settings.animation {
        Speed::Off => 0.0,
        Speed::Fast => 0.5,
        Speed::Normal => 1.0,
        Speed::Slow => 1.8,
    };
    let length: Duration = playback.0.iter().map(|frame| frame.hold).sum();
    let pace = f64::min(pace, LONGEST_ANIMATION.div_duration_f64(length));
    for frame in &mut playback.0 {
        frame.hold = frame.hold.mul_f64(pace);
        if let Mode::Watching(replay) = &*mode {
            replay.label(&mut frame.screen);
        }
    }
}

/// Any key finishes the animation, and still counts.
fn finish(pressed: Res<Pressed>, mut playback: ResMut<Playback>) {
    if pressed.press.is_some() {
        playback.0.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Testbed;

    /// How long each frame stays, in a move that sets off so many waves of red.
    fn holds(waves: usize, speed: &str) -> Vec<Duration> {
        let rows = ["R R B R G Y B O G", "B O G Y B O G Y B", "G Y B O G Y B O G"];
        let board = [rows[0]]
            .iter()
            .chain(rows[1..].iter().cycle().take(8))
            .fold(String::new(), |all, row| all + row + "\n");
        let mut game = Testbed::new(|_| {}).unwrap();
        game.start_level(&format!(
            "drops = \"{}G Y O\"\nboard = {board:?}",
            "R R R ".repeat(waves - 1)
        ))
        .unwrap();
        game.settings(&format!("animation = {speed:?}"));
        game.press("Right Right Shift+Right");
        game.world().resource::<Playback>().0.iter().map(|frame| frame.hold).collect()
    }

    #[test]
    fn a_long_cascade_speeds_up_and_takes_three_seconds_at_most() {
        for speed in ["fast", "normal", "slow"] {
            let holds = holds(100, speed);
            assert!(holds.iter().sum::<Duration>() <= LONGEST_ANIMATION + Duration::from_micros(1));
            assert!(holds[holds.len() - 1] < holds[3] / 2, "{holds:?}");
        }
    }

    #[test]
    fn the_speed_setting_scales_a_short_move() {
        let [fast, normal, slow] =
            ["fast", "normal", "slow"].map(|speed| holds(1, speed).iter().sum::<Duration>());
        assert!(
            Duration::ZERO < fast && fast < normal && normal < slow && slow < LONGEST_ANIMATION / 2
        );
    }
}
