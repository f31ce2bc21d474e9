//! A game being played: the commands that all games share, and saving after each.

mod feats;
mod going_on;
mod keeping;
mod marks;
mod place;
mod standing;
mod stored;

use std::collections::BTreeSet;

use bevy::prelude::*;

use super::{
    Announcer, Answer, GameEnded, GameStarted, Mode, MovePlayed, draw_game, history::History,
    lifecycle, link, menu, mods_in_force, read_out, split_first_word,
};
use crate::arcade::{
    clock::Clock,
    player::{Assists, Deal, Ledger, Seen, Storage, Write},
    refusal::Refusal,
    registry::{Change, MenuEntry, Reply, Setup, Status},
    screen::{Medium, Screen},
};

pub(crate) use standing::Standing;
pub(crate) use stored::record;

/// What the session keeps about the game in play. The game's own state is in the world.
pub(crate) struct Play {
    pub setup: Setup,
    /// Tells this game from all others, across restarts.
    pub id: String,
    history: History,
    /// The help, such as undo or hints, that the player has had.
    assists: Assists,
    /// Every mod that has been in force at any time in this game.
    mods: BTreeSet<String>,
    /// Stands for all the games that start as this one does. Help is noted under it.
    deal: Deal,
    /// The greatest help that the player had with the deal outside this game. It is worked out when
    /// the game ends with a score.
    seen_before: Option<Seen>,
    /// How many games of the deal have been played, counting this one. It is worked out when the
    /// game ends with a score.
    attempt: usize,
    /// For a daily game: the score after each move of `history`.
    scores: Vec<u64>,
    /// The incomplete command that the game has asked a question about.
    pending: Option<HalfCommand>,
    /// The entries after this one, if it is part of a series.
    later: Option<Vec<MenuEntry>>,
    /// What [`Play::lead_to`] calls the next game. `later` is then not the rest of this one's
    /// series.
    led_to: Option<String>,
    /// Whether it tries out the level in the editor. Such a game leaves no save or score.
    pub is_test: bool,
}

/// A command that the game needs more words for. The answer to `question` is added to `line`.
struct HalfCommand {
    line: String,
    question: String,
    asks_for_cell: bool,
}

/// An id for a game: the date and time, and a random number to tell games of one second apart.
fn new_id(clock: &Clock) -> String {
    format!("{}-{:08x}", clock.now().strftime("%Y%m%d-%H%M%S"), rand::random::<u32>())
}

impl Play {
    /// The record of a game with no moves yet. That game must be in the world already.
    fn new(world: &mut World, setup: Setup, id: String) -> Self {
        let mut later = menu::rest_of_series(world, &setup);
        let mut led_to = None;
        if let Some(easiest) = menu::after_lesson(world, &setup) {
            led_to = Some(easiest.label.clone());
            later = Some(vec![easiest]);
        }
        Self {
            deal: Deal::new(&setup, &lifecycle::summary(world)),
            setup,
            id,
            history: default(),
            assists: default(),
            mods: mods_in_force(world),
            seen_before: None,
            attempt: 1,
            scores: Vec::new(),
            pending: None,
            later,
            led_to,
            is_test: false,
        }
    }

    /// Deals a new game. If that is refused, the game in the world stays.
    pub fn start(world: &mut World, setup: Setup) -> Result<Mode, Refusal> {
        Ok(Self::deal(world, setup)?.into_mode(world))
    }

    /// Deals a game that tries out the editor's level.
    pub(super) fn start_test(world: &mut World, setup: Setup) -> Result<Mode, Refusal> {
        Ok(Self { is_test: true, ..Self::deal(world, setup)? }.into_mode(world))
    }

    /// Puts a new game into the world, and announces its start.
    fn deal(world: &mut World, mut setup: Setup) -> Result<Self, Refusal> {
        setup.complete()?;
        setup.begun = Some(world.resource::<Clock>().today());
        // For a level file, this fills in the score table that its results go to.
        Ledger::enter(world, &mut setup);
        lifecycle::or_roll_back(world, |world| lifecycle::open(world, &setup, None))?;
        let id = new_id(world.resource::<Clock>());
        let play = Self::new(world, setup, id);
        world
            .resource_mut::<Announcer>()
            .tell(GameStarted { game: play.setup.id(), seed: play.setup.seed() });
        // Only a dialogue has a closing question, which offers another game. A dialogue has no
        // more to it than its start, so it is over at once.
        if play.setup.game.closing_question.is_some() {
            play.announce_ending(world, Status::Over);
        }
        Ok(play)
    }

    /// Wraps the game in a [`Mode`], and first writes it to the file of `--record`, if one is
    /// given.
    fn into_mode(self, world: &mut World) -> Mode {
        if world.resource::<Storage>().is_recording() {
            let save = self.save(world);
            // A game that is never saved, such as a dialogue, counts as played from its start.
            let is_played = self.history.len() > 0 || !self.setup.game.is_saved;
            Storage::put(world, [Write::Record { save, is_played }]);
        }
        Mode::Playing(Box::new(self))
    }

    /// How many moves have been made. Undone moves and commands that cost no move are not counted.
    fn moves(&self) -> usize {
        self.setup.game.moves_in(self.history.played())
    }

    /// Whether this game's saves and score are to be written to the player's data.
    fn is_stored(&self, world: &World) -> bool {
        !self.is_test && world.resource::<Storage>().keeps_games()
    }

    /// The question that the game has asked about an incomplete command, if one is open.
    pub fn question(&self) -> Option<String> {
        self.pending.as_ref().map(|half| half.question.clone())
    }

    /// Whether a question is open whose answer is a cell.
    pub fn asks_for_cell(&self) -> bool {
        self.pending.as_ref().is_some_and(|half| half.asks_for_cell)
    }

    pub(super) fn drop_question(&mut self) {
        self.pending = None;
    }

    /// The commands that led to the position, without those that were undone.
    pub fn played(&self) -> &[String] {
        self.history.played()
    }

    /// Takes a line as the answer to a dialogue's question of whether to play again. Returns `None`
    /// if it is no such answer. Outside the window, any line but `y` means no.
    pub(super) fn answer_closing_question(
        &self,
        world: &mut World,
        line: &str,
    ) -> Option<Result<Answer, Refusal>> {
        // Only a dialogue has a closing question.
        self.setup.game.closing_question?;
        let in_window = *world.resource::<Medium>() == Medium::Window;
        if line == "y" || (in_window && line == "new") {
            lifecycle::clear(world);
            Some(Mode::start(world, Setup::new(self.setup.game.clone())).map(Answer::from))
        } else if line == "n" || !in_window {
            Some(Ok(Mode::leave(world).into()))
        } else {
            None
        }
    }

    /// Carries out a command that all games share, or else sends the line to the game. Stores the
    /// game if it has changed.
    pub(super) fn execute(&mut self, world: &mut World, line: &str) -> Result<Answer, Refusal> {
        // The arms that leave this game return at once, since there is then nothing to store. A
        // plugin's own `skip`, `calendar`, `share`, `keep` or `edit` takes the place of the one
        // here.
        let mut reply = match split_first_word(line) {
            ("retry", "") => return self.start_over(world, self.setup.clone()),
            ("new", seed) => return self.deal_again(world, seed),
            ("next", "") if self.setup.game.is_saved => return self.go_to_next_level(world),
            ("skip", "")
                if !lifecycle::has_command(world, line) && draw_game(world).can_be_skipped =>
            {
                return self.skip_lesson(world);
            }
            ("calendar", "") if self.day().is_some() && !lifecycle::has_command(world, line) => {
                return Ok(Mode::map_or_menu(world, &self.setup).into());
            }
            ("share", "") if !lifecycle::has_command(world, line) => {
                let words = self.words_to_share(world);
                link::share_result(world, &self.setup, words)
            }
            ("keep", "") if self.keeps_level_on(world, line) => self.keep_level(world)?,
            ("edit", "") if self.keeps_level_on(world, line) => {
                return self.keep_and_edit_level(world);
            }
            ("undo" | "redo", "") if self.setup.game.has_own_undo => {
                self.send_to_game(world, line)?
            }
            ("undo" | "redo", "") if !self.setup.game.has_undo => {
                let message = format!("{} has no undo.", self.setup.game.title);
                return Err(Refusal::new("no_undo", message));
            }
            ("undo", "") => self.undo(world)?,
            ("redo", "") => {
                let nothing = || Refusal::new("nothing_to_redo", "There is no move to redo.");
                let replayed = self.history.forward(world).ok_or_else(nothing)?;
                replayed?
            }
            _ => match read_out(line, || draw_game(world)) {
                Some(reply) => reply?,
                None => self.send_to_game(world, line)?,
            },
        };
        if reply.change != Change::Nothing {
            self.drop_question();
        }
        // The first hint marks the result as helped, so it is stored although the game is
        // unchanged.
        let is_first_hint = reply.is_hint && !self.assists.hint;
        if is_first_hint && !self.is_test && *world.resource::<Medium>() != Medium::Json {
            reply.text += " A hint marks this game's result.";
        }
        self.assists.hint |= reply.is_hint;
        if reply.change != Change::Nothing || is_first_hint {
            self.note_help(world);
            if reply.change == Change::Move {
                self.tell_feats(world, &mut reply);
            }
            // A game is not saved until its first move.
            if self.history.len() > 0 {
                self.store(world);
            }
        }
        Ok(reply.into())
    }

    /// Takes back the last logged command, and notes that the player has had the help of undo.
    fn undo(&mut self, world: &mut World) -> Result<Reply, Refusal> {
        let nothing = || Refusal::new("nothing_to_undo", "There is no move to undo.");
        let undone = self.history.last().ok_or_else(nothing)?.to_owned();
        self.history.seek(world, &self.setup, self.history.position() - 1)?;
        self.assists.undo = true;
        Ok(Reply::changed(Change::Position).saying(format!("Took back {undone}.")))
    }

    /// Sends a line to the game's rules. Keeps any question that they ask, and logs and announces
    /// any move that they make.
    fn send_to_game(&mut self, world: &mut World, line: &str) -> Result<Reply, Refusal> {
        let was_playing = *world.resource::<Status>() == Status::Playing;
        let (line, reply) =
            Announcer::for_real(world, |world| self.complete_and_send(world, line))?;
        // The game asks a question if the line is only half a command. A script cannot answer one.
        if let Some(question) = &reply.question {
            if *world.resource::<Medium>() == Medium::Json {
                let message =
                    format!("That is half a command; give it on one line. Missing: {question}");
                return Err(Refusal::new("incomplete_command", message));
            }
            self.pending = Some(HalfCommand {
                line,
                question: question.clone(),
                asks_for_cell: reply.asks_for_cell,
            });
        } else {
            self.pending = None;
        }
        // A reply has a command only if there is something to log.
        if let Some(command) = &reply.command {
            self.history.push(world, command.clone());
            self.note_score(world);
            self.mods.extend(mods_in_force(world));
            if self.setup.game.is_move(command) {
                world
                    .resource_mut::<Announcer>()
                    .tell(MovePlayed { game: self.setup.id(), command: command.clone() });
            }
            let status = *world.resource::<Status>();
            if was_playing && status != Status::Playing {
                self.announce_ending(world, status);
            }
        }
        Ok(reply)
    }

    /// Sends a line to the game, after the half command that waits for it, if there is one. Returns
    /// the line that was accepted, and the reply.
    fn complete_and_send(&self, world: &mut World, line: &str) -> Result<(String, Reply), Refusal> {
        let mut send = |line: &str| -> Result<(String, Reply), Refusal> {
            let reply = lifecycle::command(world, line)?;
            Ok((line.to_owned(), reply))
        };
        let Some(half) = &self.pending else { return send(line) };
        let completed = format!("{} {line}", half.line);
        match send(completed.trim()) {
            Ok(sent) => Ok(sent),
            // The line may be a whole new command. If it is not, the first refusal is returned.
            Err(refusal) => send(line).map_err(|_| refusal),
        }
    }

    /// Queues [`GameEnded`], to be triggered once the command is over.
    fn announce_ending(&self, world: &mut World, status: Status) {
        let score = lifecycle::summary(world).score;
        let moves = self.moves();
        world.resource_mut::<Announcer>().tell(GameEnded {
            game: self.setup.id(),
            status,
            score,
            moves,
        });
    }

    /// Draws the game. Outside the window it adds notes on what to type next and, once the game has
    /// ended, on its result.
    pub(super) fn screen(&self, world: &mut World) -> Screen {
        let mut screen = draw_game(world);
        if self.is_test {
            screen.title = format!("Testing {}", screen.title);
            screen.prompt = Some("a swap, or edit >".to_owned());
        }
        // The window does not need the notes below, since its list of keys says what can be done
        // next.
        if *world.resource::<Medium>() == Medium::Window {
            return screen;
        }
        // A lesson may ask for one particular move.
        if let Some((cell, side)) = screen.guided {
            screen.notes.push(format!("Type `{cell} {}`, or `skip`.", side.name()).into());
        }
        if *world.resource::<Status>() != Status::Playing {
            screen.notes.extend(self.why_marked(world).map(Into::into));
            if let Some(menu::Milestone { heading, tally, advice }) = self.milestone(world) {
                screen.notes.push(format!("{heading}: {tally} {advice}").into());
            }
            let result = self.result_to_share(world).unwrap_or_default();
            screen.notes.extend(result.lines().map(|line| line.to_owned().into()));
            let next = match self.name_of_next(*world.resource::<Status>()) {
                Some(name) => format!("`next` for {name}, "),
                None if self.day().is_some() => "`calendar`, ".to_owned(),
                None => String::new(),
            };
            screen.notes.push(format!("Type {next}`new`, `retry`, `menu` or `quit`.").into());
        }
        screen
    }
}
