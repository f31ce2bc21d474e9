//! A game being played: the commands that all games share, and saving after each.

use std::{collections::BTreeSet, path::Path};

use bevy::prelude::*;
use jiff::Timestamp;

use super::{
    Announcer, Answer, GameEnded, GameStarted, Mode, MovePlayed, draw_game, history::History,
    lifecycle, look, menu, mods, mods_in_force,
};
use crate::arcade::{
    player::{Assists, Notices, Save, Score, Shelf, Storage, Write},
    refusal::Refusal,
    registry::{Change, MenuEntry, Registry, Reply, Setup, Status},
    screen::{Medium, Screen},
    text::{counted, grouped, parse_number},
};

pub(crate) struct Play {
    pub setup: Setup,
    /// Tells this game from all others, across restarts.
    id: String,
    history: History,
    assists: Assists,
    /// The mods that any of it has been played with.
    mods: BTreeSet<String>,
    /// Half a command, and the question whose answer completes it.
    pending: Option<(String, String)>,
    /// The entry after this one, if it is part of a series.
    next: Option<MenuEntry>,
}

/// Whether the game in play has a mod that its save had not. Saving over that would lock the
/// program that wrote it out.
fn gains_mods(world: &World, save: &Save) -> bool {
    let is_new = |name: &String| !save.plugins.contains(name) && !save.mods.contains(name);
    mods_in_force(world).iter().any(is_new)
}

fn new_id() -> String {
    format!("{}-{:08x}", Timestamp::now().strftime("%Y%m%d-%H%M%S"), rand::random::<u32>())
}

impl Play {
    fn new(world: &World, setup: Setup, id: String) -> Self {
        let next = menu::next_in_series(world, &setup);
        Self {
            setup,
            id,
            history: default(),
            assists: default(),
            mods: mods_in_force(world),
            pending: None,
            next,
        }
    }

    /// Deals a new game. If that is refused, the game in the world stays.
    pub fn start(world: &mut World, mut setup: Setup) -> Result<Mode, Refusal> {
        setup.complete()?;
        lifecycle::or_roll_back(world, |world| lifecycle::open(world, &setup, None))?;
        let play = Self::new(world, setup, new_id());
        Announcer::tell(world, GameStarted { game: play.setup.id(), seed: play.setup.seed() });
        if play.setup.game.closing_question.is_some() {
            play.announce_ending(world, Status::Over);
        }
        Ok(play.begun(world))
    }

    /// Opens a save from its stored state.
    pub fn resume(world: &mut World, save: &Save) -> Result<Mode, Refusal> {
        let setup = save.setup(world.resource::<Registry>())?;
        lifecycle::or_roll_back(world, |world| lifecycle::open(world, &setup, Some(&save.state)))?;
        let history = History::of_save(world, save);
        let id = if gains_mods(world, save) { new_id() } else { save.id.clone() };
        let mut play = Self { history, assists: save.assists, ..Self::new(world, setup, id) };
        play.mods.extend(save.mods.iter().cloned());
        Ok(play.begun(world))
    }

    /// Opens a save in the player's folder, and goes on saving to that file.
    pub fn resume_file(world: &mut World, path: &Path) -> Result<Mode, Refusal> {
        let (save, text) = world.resource::<Storage>().read_save(path)?;
        let mode = Self::resume(world, &save).map_err(|refusal| refusal.at(path.display()))?;
        if gains_mods(world, &save) {
            let told = "That game was saved without this program's mods, so you play on in a copy.";
            world.resource_mut::<Notices>().tell(told);
        } else if let Some(text) = text {
            world.resource_mut::<Storage>().adopt(&save.id, path.to_owned(), &text);
        }
        Ok(mode)
    }

    /// Resumes the newest unfinished game that opens, naming any newer one that does not.
    pub fn resume_newest(world: &mut World, game: Option<&str>) -> Result<Mode, Refusal> {
        for listed in Storage::list(world, Shelf::Unfinished)? {
            if game.is_none_or(|game| game == listed.game) {
                match Self::resume_file(world, &listed.path) {
                    Ok(mode) => return Ok(mode),
                    Err(refusal) => Notices::left_alone(world, &refusal),
                }
            }
        }
        let of_game = game.map(|game| format!(" of {game}")).unwrap_or_default();
        Err(Refusal::new(
            "no_save",
            format!("there is no unfinished game{of_game} that can be continued."),
        ))
    }

    fn begun(self, world: &mut World) -> Mode {
        if world.resource::<Storage>().is_recording() {
            let save = self.save(world);
            let is_played = self.history.len() > 0 || !self.setup.game.is_saved;
            Storage::put(world, [Write::Record { save, is_played }]);
        }
        Mode::Playing(Box::new(self))
    }

    pub fn question(&self) -> Option<String> {
        self.pending.as_ref().map(|(_, question)| question.clone())
    }

    pub(super) fn drop_question(&mut self) {
        self.pending = None;
    }

    /// The entry that a win leads on to, if this game is part of a series.
    pub fn next_in_series(&self, status: Status) -> Option<&MenuEntry> {
        self.next.as_ref().filter(|_| status == Status::Won)
    }

    /// Outside the window, any line answers a dialogue's closing question.
    pub(super) fn answer_closing_question(
        &self,
        world: &mut World,
        line: &str,
    ) -> Option<Result<Answer, Refusal>> {
        self.setup.game.closing_question?;
        let in_window = *world.resource::<Medium>() == Medium::Window;
        if line == "y" || (in_window && line == "new") {
            lifecycle::clear(world);
            Some(Mode::start(world, Setup::new(self.setup.game.clone())).map(Answer::from))
        } else {
            (line == "n" || !in_window).then(|| Ok(Mode::leave(world).into()))
        }
    }

    pub(super) fn execute(&mut self, world: &mut World, line: &str) -> Result<Answer, Refusal> {
        let reply = match line.split_once(' ').unwrap_or((line, "")) {
            ("retry", "") => return Self::start(world, self.setup.clone()).map(Answer::from),
            ("new", seed) => return self.deal_again(world, seed).map(Answer::from),
            ("next", "") if self.setup.game.is_saved => {
                let refusal =
                    || Refusal::new("no_next", "`next` leads on only after a win in the campaign.");
                let entry = self.next_in_series(*world.resource()).ok_or_else(refusal)?;
                return menu::start_entry(world, self.setup.game.clone(), entry).map(Answer::from);
            }
            ("undo" | "redo", "") if !self.setup.game.has_undo => {
                return Err(Refusal::new(
                    "no_undo",
                    format!("{} has no undo.", self.setup.game.title),
                ));
            }
            ("undo", "") => self.undo(world)?,
            ("redo", "") => {
                let nothing = || Refusal::new("nothing_to_redo", "There is no move to redo.");
                self.history.forward(world).ok_or_else(nothing)??
            }
            _ => match look(world, line) {
                Some(reply) => reply?,
                None => self.send_to_game(world, line)?,
            },
        };
        let first_hint = reply.is_hint && !std::mem::replace(&mut self.assists.hint, true);
        if (reply.change != Change::Nothing || first_hint) && self.history.len() > 0 {
            self.store(world);
        }
        Ok(reply.into())
    }

    fn deal_again(&self, world: &mut World, seed: &str) -> Result<Mode, Refusal> {
        let mut setup = self.setup.clone();
        setup.seed = Some(match seed {
            "" => setup.seed().wrapping_add(1),
            seed => parse_number(seed, 0..=u64::MAX)?,
        });
        setup.read_document(world.resource::<Storage>())?;
        Self::start(world, setup)
    }

    fn undo(&mut self, world: &mut World) -> Result<Reply, Refusal> {
        let nothing = || Refusal::new("nothing_to_undo", "There is no move to undo.");
        let undone = self.history.last().ok_or_else(nothing)?.to_owned();
        self.history.seek(world, &self.setup, self.history.position() - 1)?;
        self.assists.undo = true;
        Ok(Reply::changed(Change::Position).saying(format!("Took back {undone}.")))
    }

    fn send_to_game(&mut self, world: &mut World, line: &str) -> Result<Reply, Refusal> {
        let was_playing = *world.resource::<Status>() == Status::Playing;
        let reply = Announcer::for_real(world, |world| match &self.pending {
            // The player may also start over with a whole command.
            Some((half, _)) => lifecycle::command(world, format!("{half} {line}").trim())
                .or_else(|refusal| lifecycle::command(world, line).map_err(|_| refusal)),
            None => lifecycle::command(world, line),
        })?;
        if let Some(question) = &reply.question {
            if *world.resource::<Medium>() == Medium::Json {
                let message =
                    format!("That is half a command; give it on one line. Missing: {question}");
                return Err(Refusal::new("incomplete_command", message));
            }
            self.pending.get_or_insert_with(|| (line.to_owned(), question.clone()));
        } else {
            self.pending = None;
        }
        if let Some(command) = &reply.command {
            self.history.push(world, command.clone());
            // A system may have joined a step since the game began.
            mods::find_loose_systems(world, &self.setup.game);
            self.mods.extend(mods_in_force(world));
            Announcer::tell(world, MovePlayed { game: self.setup.id(), command: command.clone() });
            let status = *world.resource::<Status>();
            if was_playing && status != Status::Playing {
                self.announce_ending(world, status);
            }
        }
        Ok(reply)
    }

    fn announce_ending(&self, world: &mut World, status: Status) {
        let (score, moves) = (lifecycle::summary(world).score, self.history.position());
        Announcer::tell(world, GameEnded { game: self.setup.id(), status, score, moves });
    }

    /// The game as a file holds it.
    pub fn save(&self, world: &mut World) -> Save {
        let summary = lifecycle::summary(world);
        let moves = counted(self.history.position() as u64, "move");
        let mut save = Save::new(&self.setup);
        save.plugins =
            world.resource::<Registry>().owners.needed_by(self.setup.id(), world.resource());
        save.mods.clone_from(&self.mods);
        save.id = self.id.clone();
        save.title = summary.name.unwrap_or_else(|| self.setup.game.title.to_owned());
        save.progress = format!("{moves}, score {}", grouped(summary.score));
        save.assists = self.assists;
        save.state = lifecycle::state(world);
        self.history.write_to(&mut save);
        save
    }

    fn store(&self, world: &mut World) {
        let (keeps_games, records) =
            (world.resource::<Storage>().keeps_games(), world.resource::<Storage>().is_recording());
        if !keeps_games && !records {
            return;
        }
        let (save, mut writes) = (self.save(world), Vec::new());
        let record = records.then(|| Write::Record { save: save.clone(), is_played: true });
        match *world.resource::<Status>() {
            _ if !keeps_games => {}
            Status::Playing => writes.push(Write::Save(save, Shelf::Unfinished)),
            Status::Lost => writes.push(Write::Save(save, Shelf::Finished)),
            // The score goes first: if the power fails after it, the game can be ended again.
            Status::Won | Status::Over => writes.extend([
                Write::Score(Score::new(&save, self.setup.key(), &lifecycle::summary(world))),
                Write::Keep(save),
                Write::Retire(self.id.clone()),
            ]),
        }
        Storage::put(world, writes.into_iter().chain(record));
    }

    pub(super) fn screen(&self, world: &mut World) -> Screen {
        let mut screen = draw_game(world);
        // The window offers the next step in its list of keys.
        if *world.resource::<Medium>() == Medium::Window {
            return screen;
        }
        if *world.resource::<Status>() != Status::Playing {
            let next = self
                .next_in_series(*world.resource())
                .map(|entry| format!("`next` for {}, ", entry.label));
            screen.notes.push(
                format!("Type {}`new`, `retry`, `menu` or `quit`.", next.unwrap_or_default())
                    .into(),
            );
        }
        screen
    }
}
