//! Watching a stored game.

use bevy::prelude::*;

use super::{
    Mode, Recording, draw_game,
    history::{History, diverged, replay_move},
    lifecycle, read_out,
};
use crate::arcade::{
    player::{Assists, Deal, Save, Seen},
    refusal::Refusal,
    registry::{Change, Registry, Reply, Setup, differing_parts},
    screen::{Role, Screen, Span},
};

pub(crate) struct Replay {
    pub setup: Setup,
    history: History,
    /// Why the moves do not end in the stored state, if they do not.
    pub fault: Option<Refusal>,
    deal: Deal,
    /// The id and the marks of the game that is shown.
    id: String,
    assists: Assists,
    /// Whether a move of it has been shown.
    is_watched: bool,
}

impl Replay {
    /// Plays the save through once, to check it, and stops at its start.
    pub fn open(world: &mut World, save: &Save) -> Result<Mode, Refusal> {
        let setup = save.setup(world.resource::<Registry>())?;
        lifecycle::or_roll_back(world, |world| {
            Recording::paused(world, |world| Self::check(world, setup, save))
        })
    }

    /// Builds the history from the moves, and notes a fault if they do not reach the stored state.
    fn check(world: &mut World, setup: Setup, save: &Save) -> Result<Mode, Refusal> {
        // The stored state is loaded and read back, so that it is in the form that it is compared
        // in.
        lifecycle::open(world, &setup, Some(&save.state))?;
        let stored = lifecycle::state(world);
        lifecycle::open(world, &setup, None)?;
        let mut history = History::default();
        for command in &save.commands {
            if replay_move(world, command).is_err() {
                break;
            }
            history.push(world, command.clone());
        }
        let arrives = history.len() == save.commands.len()
            && differing_parts(&lifecycle::state(world), &stored).is_empty();
        history.seek(world, &setup, 0)?;
        Ok(Mode::Watching(Box::new(Self {
            deal: Deal::new(&setup, &lifecycle::summary(world)),
            setup,
            history,
            fault: (!arrives).then(diverged),
            id: save.id.clone(),
            assists: save.assists,
            is_watched: false,
        })))
    }

    pub fn is_at_end(&self) -> bool {
        self.history.position() == self.history.len()
    }

    pub(super) fn execute(&mut self, world: &mut World, line: &str) -> Result<Reply, Refusal> {
        let reply = self.step_or_look(world, line)?;
        if reply.is_hint {
            self.deal.note(world, &self.id, Seen::Hint);
        }
        if self.history.position() > 0 && !self.is_watched {
            self.is_watched = true;
            self.note_watching(world);
        }
        Ok(reply)
    }

    /// Watching someone else's game counts as help with its deal. Watching one's own counts only as
    /// the help that it had.
    fn note_watching(&self, world: &mut World) {
        let facts = self.deal.facts(world);
        let is_own = facts.iter().any(|fact| fact.id == self.id && fact.seen == Seen::Played);
        let help = if is_own { self.assists.seen() } else { vec![Seen::Watched] };
        for seen in help {
            self.deal.note(world, &self.id, seen);
        }
    }

    fn step_or_look(&mut self, world: &mut World, line: &str) -> Result<Reply, Refusal> {
        let edge =
            |which| Refusal::new("end_of_replay", format!("This is the {which} of the replay."));
        let target = match line {
            "next" | "redo" => return self.history.forward(world).ok_or_else(|| edge("end"))?,
            "back" | "undo" => {
                self.history.position().checked_sub(1).ok_or_else(|| edge("start"))?
            }
            "first" => 0,
            "last" => self.history.len(),
            _ => {
                let read = read_out(line, || draw_game(world));
                return read.unwrap_or_else(|| self.ask_game(world, line));
            }
        };
        self.history.seek(world, &self.setup, target)?;
        Ok(Reply::changed(Change::Position))
    }

    /// Passes on the game's answer to a command that only looks. A move is taken back and refused.
    fn ask_game(&mut self, world: &mut World, line: &str) -> Result<Reply, Refusal> {
        match Recording::paused(world, |world| lifecycle::command(world, line)) {
            Ok(reply) if reply.command.is_some() => {
                self.history.seek(world, &self.setup, self.history.position())?
            }
            Ok(reply) if reply.question.is_none() => return Ok(reply),
            _ => {}
        }
        let usage =
            "A replay takes `next`, `back`, `first`, `last`, and the commands that only look.";
        Err(Refusal::new("unknown_command", usage))
    }

    /// Says on a screen of the game that it is a replay.
    pub fn label(&self, screen: &mut Screen) {
        let position = self.setup.game.moves_in(self.history.played());
        let all = self.setup.game.moves_in(self.history.all());
        screen.title = format!("Replay of {}, move {position} of {all}", screen.title);
        screen.prompt = Some("next or back >".to_owned());
        if let Some(fault) = &self.fault {
            screen.notes.push(Span::new(fault.to_string(), Role::Strong).into());
        }
    }

    pub(super) fn screen(&self, world: &mut World) -> Screen {
        let mut screen = draw_game(world);
        self.label(&mut screen);
        screen
    }
}
