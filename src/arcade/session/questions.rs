//! The questions before a game, which ask for the options that its set-up lacks.

use bevy::prelude::*;

use super::{Answer, Mode, Play};
use crate::arcade::{
    refusal::Refusal,
    registry::{GameOption, Setup},
    screen::{Line, Medium, Screen},
};

pub(crate) struct Questions {
    pub setup: Setup,
    /// The option that the open question is about.
    asking: GameOption,
    /// The answer that an empty line stands for, if there is one.
    offer: Option<String>,
    /// The questions so far with their answers, which the window keeps in sight.
    pub answered: Vec<Line>,
}

impl Questions {
    /// Asks the first question. Starts the game at once for JSON, or if there is nothing to ask.
    pub(super) fn begin(world: &mut World, setup: Setup) -> Result<Mode, Refusal> {
        if *world.resource::<Medium>() == Medium::Json || (setup.game.skips_questions)(&setup) {
            return Play::start(world, setup);
        }
        Self::ask_or_start(world, setup, Vec::new())
    }

    /// Asks about the first option that has a question and no value yet. If there is none, it
    /// starts the game. `answered` holds the questions so far, with their answers.
    fn ask_or_start(world: &mut World, setup: Setup, answered: Vec<Line>) -> Result<Mode, Refusal> {
        let is_unanswered =
            |option: &&GameOption| option.question.is_some() && !setup.has(option.name);
        let Some(asking) = setup.game.options.iter().find(is_unanswered).cloned() else {
            return Play::start(world, setup);
        };
        let mut offer = (asking.default)(&setup);
        if offer.is_none() && *world.resource::<Medium>() == Medium::Window {
            offer = asking.offer_in_window.map(str::to_owned);
        }
        Ok(Mode::Asking(Self { setup, asking, offer, answered }))
    }

    /// The words of the open question, with any default answer in square brackets.
    pub(super) fn prompt(&self) -> String {
        let question = self.asking.question.unwrap_or_default();
        match &self.offer {
            Some(offer) => format!("{question} [{offer}]:"),
            None => format!("{question}:"),
        }
    }

    /// Sets the option to `line`, or to what is offered if `line` is empty. Then asks the next
    /// question, or starts the game.
    pub(super) fn answer(&self, world: &mut World, line: &str) -> Result<Answer, Refusal> {
        let answer = match &self.offer {
            Some(offer) if line.is_empty() => offer,
            _ => line,
        };
        let value = self.asking.check(answer)?;
        let mut answered = self.answered.clone();
        answered.push(format!("{} {value}", self.prompt()).into());
        let mut setup = self.setup.clone();
        setup.set(self.asking.name, &value)?;
        Self::ask_or_start(world, setup, answered).map(Answer::from)
    }

    /// A screen with only the game's title. The front end shows the question itself.
    pub(super) fn screen(&self) -> Screen {
        Screen { title: self.setup.game.title.to_owned(), ..default() }
    }
}
