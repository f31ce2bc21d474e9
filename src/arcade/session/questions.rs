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

    fn ask_or_start(world: &mut World, setup: Setup, answered: Vec<Line>) -> Result<Mode, Refusal> {
        let is_unanswered =
            |option: &&GameOption| option.question.is_some() && !setup.has(option.name);
        match setup.game.options.iter().find(is_unanswered).cloned() {
            Some(asking) => Ok(Mode::Asking(Self { setup, asking, answered })),
            None => Play::start(world, setup),
        }
    }

    pub(super) fn prompt(&self) -> String {
        let question = self.asking.question.unwrap_or_default();
        match (self.asking.default)(&self.setup) {
            Some(default) => format!("{question} [{default}]:"),
            None => format!("{question}:"),
        }
    }

    /// Sets the option to `line`, or to its default if `line` is empty. Then asks the next
    /// question, or starts the game.
    pub(super) fn answer(&self, world: &mut World, line: &str) -> Result<Answer, Refusal> {
        let default = if line.is_empty() { (self.asking.default)(&self.setup) } else { None };
        let value = self.asking.check(default.as_deref().unwrap_or(line))?;
        let mut answered = self.answered.clone();
        answered.push(format!("{} {value}", self.prompt()).into());
        let mut setup = self.setup.clone();
        setup.set(self.asking.name, &value)?;
        Self::ask_or_start(world, setup, answered).map(Answer::from)
    }

    pub(super) fn screen(&self) -> Screen {
        Screen { title: self.setup.game.title.to_owned(), ..default() }
    }
}
