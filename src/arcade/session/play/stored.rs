//! Saving a game, and continuing one.

use std::path::Path;

use bevy::prelude::*;

use super::{Play, marks::is_scored, new_id};
use crate::arcade::{
    clock::Clock,
    player::{Ledger, Notices, Save, Score, Shelf, Storage, Write, score_in_words},
    refusal::Refusal,
    registry::{Registry, Setup, Status, Switches},
    session::{
        Announcer, GameResumed, Mode, Recording, history::History, lifecycle, mods_in_force, tidy,
    },
    text::{counted, in_words},
};

/// The most moves of a bot's game that are recorded. Only a plugin can make a game longer.
const LONGEST_RECORD: usize = 100_000;

impl Play {
    /// Continues a save from its stored state, without playing its moves again.
    pub fn resume(world: &mut World, save: &Save) -> Result<Mode, Refusal> {
        let mut setup = save.setup(world.resource::<Registry>())?;
        // The level's file may have been renamed since the game was saved.
        Ledger::follow(world, &mut setup);
        lifecycle::or_roll_back(world, |world| lifecycle::open(world, &setup, Some(&save.state)))?;
        let history = History::of_save(world, save);
        // If this program adds mods, the game goes on under a new id, so the old save is left as it
        // is.
        let id = if gains_mods(world, save) {
            new_id(world.resource::<Clock>())
        } else {
            save.id.clone()
        };
        let mut play = Self { history, assists: save.assists, ..Self::new(world, setup, id) };
        play.scores.clone_from(&save.scores);
        play.mods.extend(save.mods.iter().cloned());
        let moves = play.moves();
        world.resource_mut::<Announcer>().tell(GameResumed { game: play.setup.id(), moves });
        Ok(play.into_mode(world))
    }

    /// Opens a save in the player's folder, and goes on saving to that file.
    pub fn resume_file(world: &mut World, path: &Path) -> Result<Mode, Refusal> {
        // A save that could not be written waits in memory, and is listed under a made-up path. If
        // it has been written since, its real path is used. If not, `file_text` is `None`.
        let path = &world.resource::<Storage>().written_to(path);
        let (mut save, file_text) = world.resource::<Storage>().read_save(path)?;
        // The game may have been finished and scored after this save was made. If it hides things
        // from the player, they have now been seen, so it must end as it did then.
        let final_score = final_score_of(world, &save);
        if let Some(score) = &final_score {
            // The moves that the save lacks are queued as undone, for `end_as_before` to redo.
            save.undone = score.commands[save.commands.len()..].to_vec();
            save.assists = score.assists();
        }
        let mut mode = Self::resume(world, &save).map_err(|refusal| refusal.at(path.display()))?;
        if gains_mods(world, &save) {
            let note = "That game was saved without this program's mods, so you play on in a copy.";
            world.resource_mut::<Notices>().tell(note);
        } else if let Some(file_text) = file_text {
            // Later saves go to this file. Its text shows whether anything else has changed it.
            world.resource_mut::<Storage>().adopt(&save.id, path.to_owned(), &file_text);
        }
        if final_score.is_some()
            && let Mode::Playing(play) = &mut mode
        {
            play.end_as_before(world);
        }
        Ok(mode)
    }

    /// Finishes a game that has a score already, by redoing the moves that its save lacks. The save
    /// is then replaced by a replay.
    fn end_as_before(&mut self, world: &mut World) {
        Recording::paused(world, |world| while let Some(Ok(_)) = self.history.forward(world) {});
        if is_scored(world) {
            let writes = [Write::Replay(self.save(world)), Write::RemoveSave(self.id.clone())];
            Storage::put(world, writes);
            world.resource_mut::<Notices>().tell("That game had ended, and its score was kept.");
        }
    }

    /// Resumes the newest unfinished save that can be opened, and that fits `wanted` if that is
    /// given. The player is told of any newer one that cannot be opened.
    pub fn resume_newest(world: &mut World, wanted: Option<&Setup>) -> Result<Mode, Refusal> {
        for listed in Storage::list(world, Shelf::Unfinished)? {
            if wanted.is_none_or(|wanted| listed.fits(wanted, world.resource::<Registry>())) {
                match Self::resume_file(world, &listed.path) {
                    Ok(mode) => return Ok(mode),
                    Err(refusal) => Notices::left_alone(world, &refusal),
                }
            }
        }
        let name = wanted.map(|wanted| wanted.game.public_name());
        let of_game = name.map(|name| format!(" of {name}")).unwrap_or_default();
        let cause = format!("there is no unfinished game{of_game} that can be continued.");
        Err(Refusal::new("no_save", cause))
    }

    /// Builds the game's save, without writing it.
    pub fn save(&self, world: &mut World) -> Save {
        let summary = lifecycle::summary(world);
        let moves = counted(self.moves() as u64, "move");
        let mut save = Save::new(&self.setup, world.resource::<Clock>().now());
        save.plugins = world
            .resource::<Registry>()
            .owners
            .needed_by(self.setup.rules(), world.resource::<Switches>());
        save.mods.clone_from(&self.mods);
        save.id = self.id.clone();
        save.title = summary.name.unwrap_or_else(|| self.setup.game.title.to_owned());
        let score = score_in_words(summary.score, summary.counts);
        save.progress = summary.words.unwrap_or_else(|| format!("{moves}, {score}"));
        save.met = summary.met;
        save.ignores_seed = summary.ignores_seed;
        save.assists = self.assists;
        save.scores.clone_from(&self.scores);
        save.state = lifecycle::state(world);
        self.history.write_to(&mut save);
        save
    }

    /// Writes the game to the player's data and to the file of `--record`, where each applies.
    pub(super) fn store(&self, world: &mut World) {
        let should_store = self.is_stored(world);
        let should_record = world.resource::<Storage>().is_recording();
        if !should_store && !should_record {
            return;
        }
        let save = self.save(world);
        // With `is_played`, this replaces any game that was recorded before.
        let record = should_record.then(|| Write::Record { save: save.clone(), is_played: true });
        let mut writes = if should_store { self.writes_for(world, save) } else { Vec::new() };
        writes.extend(record);
        Storage::put(world, writes);
    }

    /// What to write to the player's data, which depends on whether and how the game has ended.
    fn writes_for(&self, world: &mut World, save: Save) -> Vec<Write> {
        match *world.resource::<Status>() {
            Status::Playing => vec![Write::Save(save, Shelf::Unfinished)],
            Status::Lost if !is_scored(world) => vec![Write::Save(save, Shelf::Finished)],
            // The score is written first, since it is the smallest and matters most.
            _ => vec![
                Write::Score(self.score(world)),
                Write::Replay(save),
                Write::RemoveSave(self.id.clone()),
            ],
        }
    }
}

/// For `--record`, if it is given: plays a game with the moves that `choose` makes, and writes it.
pub(crate) fn record(
    world: &mut World,
    setup: &Setup,
    mut choose: impl FnMut(&mut World) -> Result<String, Refusal>,
) -> Result<(), Refusal> {
    if !world.resource::<Storage>().is_recording() {
        return Ok(());
    }
    let mut play = Play::deal(world, setup.clone())?;
    while *world.resource::<Status>() == Status::Playing {
        let line = choose(world)?;
        let reply = play.send_to_game(world, &tidy(&line))?;
        // A reply has a command only if the line was a move. A bot that sends anything else makes
        // no progress, and could loop for ever.
        if reply.command.is_none() || play.history.len() > LONGEST_RECORD {
            let cause = "cannot record: the bot does not bring the game to an end.";
            return Err(Refusal::new("bad_plugin", cause));
        }
    }
    // With `is_played`, this replaces any game that was recorded before.
    let write = Write::Record { save: play.save(world), is_played: true };
    let written = world.resource_mut::<Storage>().write(&write);
    written
        .map_err(|error| Refusal::new("bad_file", format!("cannot record: {}.", in_words(&error))))
}

/// If this save is of a game with secrets that has since been played on to its end, that game's
/// score.
fn final_score_of(world: &World, save: &Save) -> Option<Score> {
    if !world.resource::<Registry>().find(&save.game).ok()?.has_secrets() {
        return None;
    }
    world.resource::<Storage>().scores_quietly().into_iter().find(|score| {
        let goes_further = score.commands.len() > save.commands.len();
        score.id == save.id && goes_further && score.commands.starts_with(&save.commands)
    })
}

/// Whether the game in play has a mod that `save` lacks. If that save were written over, the
/// program that made it could no longer open it.
fn gains_mods(world: &World, save: &Save) -> bool {
    let is_new = |name: &String| !save.plugins.contains(name) && !save.mods.contains(name);
    mods_in_force(world).iter().any(is_new)
}
