//! Leaving a game for another: the next of its series, a new deal, or the same deal again.

use bevy::prelude::*;

use super::Play;
use crate::arcade::{
    number::parse_number,
    player::Storage,
    refusal::Refusal,
    registry::{MenuEntry, Setup, Status, ToEdit},
    session::{Answer, Mode, editing, menu},
};

impl Play {
    /// Makes a win lead on to this entry, whatever series the game is in. The words after the win
    /// call the entry `name`.
    pub(in crate::arcade::session) fn lead_to(&mut self, entry: MenuEntry, name: String) {
        self.later = Some(vec![entry]);
        self.led_to = Some(name);
    }

    /// The name of the game that this one leads on to, if it is won and there is one.
    pub fn name_of_next(&self, status: Status) -> Option<&str> {
        let next = self.later.as_ref()?.first()?;
        (status == Status::Won).then(|| self.led_to.as_deref().unwrap_or(&next.label))
    }

    pub fn is_last_in_series(&self) -> bool {
        self.later.as_ref().is_some_and(Vec::is_empty)
    }

    /// Handles `next`: after a win, starts the first of the following levels that can be played.
    pub(super) fn go_to_next_level(&self, world: &mut World) -> Result<Answer, Refusal> {
        let is_won = *world.resource::<Status>() == Status::Won;
        let later: &[MenuEntry] = match &self.later {
            Some(later) if is_won && later.is_empty() => {
                let message = "That was the last level. Type `menu` to choose another.";
                return Err(Refusal::new("no_next", message));
            }
            Some(later) if is_won => later,
            // Given no entries, `start_first` refuses and says when `next` can be used.
            _ => &[],
        };
        menu::start_first(world, &self.setup.game, later)
    }

    /// Handles `skip`, in a game that offers it, such as a tutorial's lesson. Starts the game that
    /// a win would lead to, or opens the menu if there is none. A game that is trying out the
    /// editor's level goes back to the editor instead.
    pub(super) fn skip_lesson(&self, world: &mut World) -> Result<Answer, Refusal> {
        match self.later.as_deref() {
            _ if self.is_test => editing::open(world, &ToEdit::Latest).map(Answer::from),
            None | Some([]) => Ok(Mode::menu(world).into()),
            Some(later) => menu::start_first(world, &self.setup.game, later),
        }
    }

    /// Handles `new`: starts the same set-up with `seed`, or with the next seed if that is empty.
    pub(super) fn deal_again(&self, world: &mut World, seed: &str) -> Result<Answer, Refusal> {
        let mut setup = self.setup.clone();
        setup.seed = Some(match seed {
            "" => setup.seed().wrapping_add(1),
            seed => parse_number(seed, 0..=u64::MAX)?,
        });
        // A level file is read again, since it may have been edited.
        setup.read_document(world.resource::<Storage>())?;
        self.start_over(world, setup)
    }

    /// Leaves this game, and deals `setup` in its place. A test game leads to another test game.
    pub(super) fn start_over(&self, world: &mut World, setup: Setup) -> Result<Answer, Refusal> {
        let is_played = self.history.len() > 0;
        let is_left_unfinished = is_played && *world.resource::<Status>() == Status::Playing;
        let mut next = Self { is_test: self.is_test, ..Self::deal(world, setup)? };
        // What `lead_to` chose is carried over, since it cannot be worked out from the set-up.
        if self.led_to.is_some() {
            next.later.clone_from(&self.later);
            next.led_to.clone_from(&self.led_to);
        }
        let answer = Answer::from(next.into_mode(world));
        if is_left_unfinished && self.is_stored(world) {
            return Ok(answer.saying("The game that you left is under Continue, in the menu."));
        }
        Ok(answer)
    }
}
