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
    /// The game's deal, under which the help that the player gets from watching is noted.
    deal: Deal,
    /// The id of the stored game.
    id: String,
    /// The help, such as undo or hints, that the stored game was played with.
    assists: Assists,
    /// Whether the player has gone past the start at least once.
    has_shown_a_move: bool,
    /// The bot that played it, if it is a game of the editor's level. Leaving it leads back there.
    pub bot: Option<String>,
}

impl Replay {
    /// Opens a save to be watched from its start. It is first played through once, to check it.
    pub fn open(world: &mut World, save: &Save) -> Result<Mode, Refusal> {
        let setup = save.setup(world.resource::<Registry>())?;
        lifecycle::or_roll_back(world, |world| {
            Recording::paused(world, |world| Self::check(world, setup, save))
        })
    }

    /// Plays the save's moves to build the history, and returns the replay, wound back to its
    /// start. If the moves do not reach the stored state, the replay still opens, with that noted
    /// as its fault.
    fn check(world: &mut World, setup: Setup, save: &Save) -> Result<Mode, Refusal> {
        // Loading the stored state and reading it back gives it the same form as the replayed
        // state.
        lifecycle::open(world, &setup, Some(&save.state))?;
        let stored = lifecycle::state(world);
        let mut history = play_through(world, &setup, &save.commands)?;
        let reaches_stored_state = history.len() == save.commands.len()
            && differing_parts(&lifecycle::state(world), &stored).is_empty();
        history.seek(world, &setup, 0)?;
        Ok(Mode::Watching(Box::new(Self {
            deal: Deal::new(&setup, &lifecycle::summary(world)),
            setup,
            history,
            fault: (!reaches_stored_state).then(diverged),
            id: save.id.clone(),
            assists: save.assists,
            has_shown_a_move: false,
            bot: None,
        })))
    }

    /// Opens a bot's game of the editor's level, to be watched from its start.
    pub(super) fn of_bot(
        world: &mut World,
        setup: Setup,
        bot: String,
        moves: &[String],
    ) -> Result<Mode, Refusal> {
        let mut history = Recording::paused(world, |world| play_through(world, &setup, moves))?;
        history.seek(world, &setup, 0)?;
        Ok(Mode::Watching(Box::new(Self {
            deal: Deal::new(&setup, &lifecycle::summary(world)),
            setup,
            history,
            fault: None,
            id: String::new(),
            assists: default(),
            has_shown_a_move: false,
            bot: Some(bot),
        })))
    }

    pub fn is_at_end(&self) -> bool {
        self.history.position() == self.history.len()
    }

    /// Carries out a line, and notes any help that it gives the player with this deal.
    pub(super) fn execute(&mut self, world: &mut World, line: &str) -> Result<Reply, Refusal> {
        let reply = self.step_or_look(world, line)?;
        // As in a test game, nothing that the designer sees of a draft counts as help.
        if self.bot.is_some() {
            return Ok(reply);
        }
        if reply.is_hint {
            self.deal.note(world, &self.id, Seen::Hint);
        }
        if self.history.position() > 0 && !self.has_shown_a_move {
            self.has_shown_a_move = true;
            self.note_watching(world);
        }
        Ok(reply)
    }

    /// Notes the help that watching gives. Watching someone else's game is help in itself. Watching
    /// one's own counts only as the undo and hints that were used in it.
    fn note_watching(&self, world: &mut World) {
        let facts = self.deal.facts(world);
        let is_own = facts.iter().any(|fact| fact.id == self.id && fact.seen == Seen::Played);
        let help = if is_own { self.assists.seen() } else { vec![Seen::Watched] };
        for seen in help {
            self.deal.note(world, &self.id, seen);
        }
    }

    /// Steps through the replay, or answers a command that changes nothing, such as `row 4`.
    fn step_or_look(&mut self, world: &mut World, line: &str) -> Result<Reply, Refusal> {
        let already_at = |end_or_start| {
            Refusal::new("end_of_replay", format!("This is the {end_or_start} of the replay."))
        };
        let target = match line {
            "next" | "redo" => {
                return self.history.forward(world).ok_or_else(|| already_at("end"))?;
            }
            "back" | "undo" => {
                self.history.position().checked_sub(1).ok_or_else(|| already_at("start"))?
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

    /// Sends a line to the game, and returns the reply unless it is a move or asks a question.
    /// Those are refused, and a move is taken back.
    fn ask_game(&mut self, world: &mut World, line: &str) -> Result<Reply, Refusal> {
        match Recording::paused(world, |world| lifecycle::command(world, line)) {
            Ok(reply) if reply.command.is_some() => {
                // The move was not logged, so going to the present position takes it back.
                self.history.seek(world, &self.setup, self.history.position())?
            }
            Ok(reply) if reply.question.is_none() => return Ok(reply),
            _ => {}
        }
        let usage =
            "A replay takes `next`, `back`, `first`, `last`, and the commands that only look.";
        Err(Refusal::new("unknown_command", usage))
    }

    /// Gives a screen of the game the title, the prompt and any fault of the replay.
    pub fn label(&self, screen: &mut Screen) {
        let position = self.setup.game.moves_in(self.history.played());
        let total = self.setup.game.moves_in(self.history.all());
        let what =
            self.bot.as_ref().map_or("Replay of".to_owned(), |bot| format!("The {bot} bot on"));
        screen.title = format!("{what} {}, move {position} of {total}", screen.title);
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

/// Deals a game and plays these commands, up to any that it refuses. Returns their history.
fn play_through(world: &mut World, setup: &Setup, commands: &[String]) -> Result<History, Refusal> {
    lifecycle::open(world, setup, None)?;
    let mut history = History::default();
    for command in commands {
        if replay_move(world, command).is_err() {
            break;
        }
        history.push(world, command.clone());
    }
    Ok(history)
}
