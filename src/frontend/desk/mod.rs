//! The window's own state: the cursor, what is being typed, and the frames still to show. None of
//! it is game state; only the commands that it sends change a game.

mod compose;
mod keys;
mod legend;

use std::{collections::VecDeque, time::Duration};

use bevy::prelude::*;

pub(crate) use keys::KeyPress;

use super::{layout::Scroll, warn};
use crate::arcade::{
    grid::Cell,
    player::{Notices, Settings, Speed},
    refusal::Refusal,
    registry::{Change, Reply, Status},
    screen::{Line, Medium, Screen},
    session::{self, Frame, Mode, Recording, execute},
};

/// No move takes longer than this to watch, at any speed.
const LONGEST_ANIMATION: Duration = Duration::from_secs(3);
/// Longer answers open as a page.
const LONGEST_MESSAGE: usize = 170;

/// Text that covers the screen until it is closed.
struct Page {
    title: String,
    lines: Vec<Line>,
    scroll: Scroll,
}

#[derive(Resource, Default)]
pub(crate) struct Desk {
    /// The screen after the last command.
    screen: Screen,
    frames: VecDeque<Frame>,
    cursor: Cell,
    is_picked: bool,
    /// The cells of a hint.
    pointed: Vec<Cell>,
    /// The menu's highlighted item.
    selected: usize,
    scroll: Scroll,
    /// The command or answer being typed.
    typed: Option<String>,
    message: String,
    page: Option<Page>,
    /// Whether the end screen, if there is one, has been shown. Until then no key dismisses it.
    ending_seen: bool,
    /// The offer of other themes stands until the first move.
    has_moved: bool,
    pub is_full_screen: bool,
}

impl Desk {
    /// Takes over a world whose first mode has been entered.
    pub fn new(world: &mut World) -> Self {
        world.insert_resource(Medium::Window);
        let mut desk = Self::default();
        desk.take_in(world, Ok(Reply::changed(Change::Screen)));
        desk
    }

    /// How long the frame now shown stays, if a move is being played back.
    pub fn hold(&self) -> Option<Duration> {
        self.frames.front().map(|frame| frame.hold)
    }

    pub fn next_frame(&mut self) {
        self.frames.pop_front();
    }

    /// A line for the title bar, which screen readers and task bars show.
    #[cfg(feature = "window")]
    pub fn title(&self) -> String {
        let facts = self.screen.banner.iter().chain(&self.screen.status).map(Line::to_string);
        let facts = facts.filter(|fact| fact.contains(char::is_alphanumeric));
        let mut parts: Vec<String> =
            ["Glyphcade".to_owned(), self.screen.title.clone()].into_iter().chain(facts).collect();
        parts.dedup();
        parts.join(" | ")
    }

    /// Sends a typed line, and returns whether it was accepted.
    fn send(&mut self, world: &mut World, line: &str) -> bool {
        let pace = match world.resource::<Settings>().animation {
            Speed::Off => 0.0,
            Speed::Fast => 0.5,
            Speed::Normal => 1.0,
            Speed::Slow => 1.8,
        };
        world.resource_mut::<Recording>().frames = (pace > 0.0).then(Vec::new);
        let outcome = execute(world, line);
        self.frames = world.resource_mut::<Recording>().frames.take().unwrap_or_default().into();
        let length: Duration = self.frames.iter().map(|frame| frame.hold).sum();
        let pace = f64::min(pace, LONGEST_ANIMATION.div_duration_f64(length));
        for frame in &mut self.frames {
            frame.hold = frame.hold.mul_f64(pace);
            if let Mode::Watching(replay) = world.resource::<Mode>() {
                replay.label(&mut frame.screen);
            }
        }
        let accepted = outcome.is_ok();
        self.take_in(world, outcome);
        accepted
    }

    fn take_in(&mut self, world: &mut World, outcome: Result<Reply, Refusal>) {
        let reply = outcome.unwrap_or_else(|refusal| Reply::says(refusal.to_string()));
        let mode = world.resource::<Mode>();
        if reply.change == Change::Screen {
            let selected = if let Mode::Menu(menu) = mode { menu.suggested } else { 0 };
            let Self { has_moved, is_full_screen, .. } = *self;
            *self = Self { selected, has_moved, is_full_screen, ..default() };
        }
        if reply.change != Change::Nothing || reply.is_hint {
            self.pointed = reply.pointed;
            self.is_picked = false;
        }
        if reply.change == Change::Move {
            (self.has_moved, self.ending_seen) = (true, false);
        }
        self.typed = mode.question().map(|_| String::new());
        self.screen = session::screen(world);
        self.message.clear();
        if reply.page.is_empty() {
            self.tell(&reply.text);
        } else {
            self.open_page(reply.page_title, reply.page);
        }
        self.tell_notices(world);
    }

    fn tell_notices(&mut self, world: &mut World) {
        let notices = Notices::take(world);
        notices.iter().for_each(warn);
        if !notices.is_empty() {
            self.tell(&notices.join("\n\n"));
        }
    }

    fn tell(&mut self, text: &str) {
        if text.len() > LONGEST_MESSAGE || text.lines().count() > 2 {
            self.open_page("", text.lines().map(|line| line.to_owned().into()).collect());
        } else {
            text.clone_into(&mut self.message);
        }
    }

    fn open_page(&mut self, title: &str, lines: Vec<Line>) {
        let title = if title.is_empty() { self.screen.title.clone() } else { title.to_owned() };
        self.page = Some(Page { title, lines, scroll: default() });
    }
}

/// Whether a game is in play and has ended.
fn is_at_ending(world: &World) -> bool {
    match world.resource::<Mode>() {
        Mode::Playing(play) => {
            play.setup.game.closing_question.is_some()
                || *world.resource::<Status>() != Status::Playing
        }
        _ => false,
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
        let mut desk = Desk::new(game.world());
        assert!(desk.send(game.world(), "d1 c1"));
        desk.frames.iter().map(|frame| frame.hold).collect()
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
