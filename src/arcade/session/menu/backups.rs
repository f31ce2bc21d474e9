//! The commands `backup`, `restore` and `send`. On the desktop they take a file's name. In a web
//! page they offer a download instead, or let the player choose a file.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use serde_json::Value;

use super::{Menu, OwnPlace, require_a_person};
use crate::arcade::{
    clock::Clock,
    player::{Backup, Receipt, Storage, note_backup, whole_path},
    refusal::Refusal,
    registry::{Download, Reply},
    session::{Answer, Mode, execute::run_command},
    text::printable,
};

const IS_PAGE: bool = cfg!(target_family = "wasm");

/// One of the commands that need a file.
#[derive(Clone)]
pub(super) enum Errand {
    BackUp,
    Restore,
    /// Write the pack in this folder to one file, to be passed on.
    Send(PathBuf),
}

/// The open question about a file's name.
pub(super) struct FileQuestion {
    errand: Errand,
    default: String,
}

impl FileQuestion {
    /// The words of the question, with the default file in square brackets.
    pub fn prompt(&self) -> String {
        let words = match self.errand {
            Errand::BackUp => "Back up to the file",
            Errand::Restore => "Restore from the file",
            Errand::Send(_) => "Put the pack in the file",
        };
        format!("{words} [{}]:", printable(&self.default))
    }
}

impl Errand {
    /// The file name to offer: one made from the name of the pack to send, or else from today's
    /// date.
    fn default_file(&self, world: &World) -> String {
        match self {
            Self::Send(pack) => {
                format!("{}.glyphcade.json", pack.file_name().unwrap_or_default().display())
            }
            _ => format!("glyphcade-{}.json", world.resource::<Clock>().today()),
        }
    }

    /// The form of the command that names its file, and so needs no question.
    fn whole_command(&self) -> &'static str {
        match self {
            Self::BackUp => "backup FILE",
            Self::Restore => "restore FILE",
            Self::Send(_) => "send 1 FILE",
        }
    }

    /// Collects what `send` or `backup` writes: one pack, or all that the player has.
    fn gather(&self, storage: &Storage) -> Result<(Backup, Receipt), Refusal> {
        match self {
            Self::Send(pack) => Backup::of_pack(storage, pack),
            _ => Backup::of_everything(storage),
        }
    }
}

impl Menu {
    /// Handles `send 3 FILE`, which writes one of the player's packs to a file to pass on. `rest`
    /// is the words after `send`, as they were typed.
    pub(super) fn send_pack(&mut self, world: &mut World, rest: &str) -> Result<Answer, Refusal> {
        let (which, file) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
        let item = &self.items[self.find(&which.to_lowercase())?];
        let Some(pack) = item.own.as_ref().filter(|own| own.is_pack) else {
            let message = "Only a pack of yours can be sent, from My levels.";
            return Err(Refusal::new("unknown_command", message));
        };
        self.begin_errand(world, Errand::Send(pack.path.clone()), file.trim())
    }

    /// Carries out the errand with `file`, or asks for a file if that is empty. A web page ignores
    /// `file`.
    pub(super) fn begin_errand(
        &mut self,
        world: &mut World,
        errand: Errand,
        file: &str,
    ) -> Result<Answer, Refusal> {
        if IS_PAGE {
            return run_in_a_page(world, &errand).map(Answer::from);
        }
        if !file.is_empty() {
            return self.run_errand(world, &errand, &typed_path(file));
        }
        require_a_person(*world.resource(), errand.whole_command())?;
        self.asked_file = Some(FileQuestion { default: errand.default_file(world), errand });
        Ok(Reply::default().into())
    }

    /// Takes the player's answer to `question`: a file, nothing for the default, or `back` to
    /// cancel.
    pub(super) fn answer_with_file(
        &self,
        world: &mut World,
        question: &FileQuestion,
        as_typed: &str,
    ) -> Result<Answer, Refusal> {
        match as_typed.trim() {
            "back" => Ok(Reply::says("Nothing was done.").into()),
            "" => self.run_errand(world, &question.errand, question.default.as_ref()),
            file => self.run_errand(world, &question.errand, &typed_path(file)),
        }
    }

    /// Restores from `file`, or writes the backup or the pack to it, and says what was done.
    fn run_errand(
        &self,
        world: &mut World,
        errand: &Errand,
        file: &Path,
    ) -> Result<Answer, Refusal> {
        let storage = world.resource::<Storage>();
        if let Errand::Restore = errand {
            let backup = Backup::read_file(storage, file)?;
            return restore(world, &backup, Some(self));
        }
        let (backup, receipt) = errand.gather(storage)?;
        backup.write_file(storage, file)?;
        // The whole path is shown, since the player may not know which folder the program was
        // started in.
        let place = printable(&whole_path(file).to_string_lossy());
        let reply = Reply::says(receipt.words_for_backup(&place));
        Ok(with_fields(reply, receipt.fields_for_backup()).into())
    }

    /// The menu to show after a restore: this list read again, or else the first menu. It is `None`
    /// for the list of settings, which a restore does not change.
    fn refreshed(&self, world: &mut World) -> Option<Mode> {
        if self.is_settings() {
            return None;
        }
        let menu = match (&self.own_list, self.shelf) {
            (Some(list), _) if list.place != OwnPlace::Trash => list.menu(world).ok(),
            (_, Some(shelf)) => Self::of_shelf(world, shelf).ok(),
            _ => None,
        };
        Some(menu.map_or_else(|| Mode::menu(world), Mode::Menu))
    }
}

/// Restores the text of a file that the player has chosen, as a typed line would.
#[cfg_attr(not(target_family = "wasm"), allow(dead_code, reason = "only a page has a chooser"))]
pub(crate) fn restore_text(world: &mut World, text: &str) {
    // `Answered` tells the outcome.
    let _ = run_command(world, |mode, world| {
        let backup = Backup::parse(text).map_err(|why| why.at("That file was not restored"))?;
        let menu = if let Mode::Menu(menu) = mode { Some(&*menu) } else { None };
        restore(world, &backup, menu)
    });
}

/// Restores a backup, and brings the open menu, if any, up to date.
fn restore(world: &mut World, backup: &Backup, menu: Option<&Menu>) -> Result<Answer, Refusal> {
    let receipt = backup.restore(world)?;
    let mut answer = match menu.and_then(|menu| menu.refreshed(world)) {
        Some(mode) => Answer::from(mode),
        None => Reply::default().into(),
    };
    answer.reply = with_fields(answer.reply, receipt.fields_for_restore());
    Ok(answer.saying(receipt.words_for_restore()))
}

/// Returns a reply that makes the web page open its file chooser, or offer a download.
fn run_in_a_page(world: &mut World, errand: &Errand) -> Result<Reply, Refusal> {
    if let Errand::Restore = errand {
        let mut reply = Reply::says("Choose a backup, or a pack that you were sent.");
        reply.asks_for_file = true;
        return Ok(reply);
    }
    let (backup, receipt) = errand.gather(world.resource())?;
    let name = errand.default_file(world);
    let mut reply = Reply::says(receipt.words_for_backup(&printable(&name)));
    reply.download = Some(Download { name, text: backup.to_text()? });
    // The page reminds the player to back up, and a pack that is sent does not count as that.
    if let Errand::BackUp = errand {
        note_backup(world);
    }
    Ok(reply)
}

/// Adds these fields to the reply's JSON.
fn with_fields(mut reply: Reply, fields: [(&'static str, Value); 2]) -> Reply {
    for (field, value) in fields {
        reply = reply.with_field(field, value);
    }
    reply
}

/// A typed path with its quotes removed and `~/` expanded, since no shell has done that.
fn typed_path(typed: &str) -> PathBuf {
    let typed = typed.trim_matches('"');
    match (typed.strip_prefix("~/"), std::env::home_dir()) {
        (Some(within_home), Some(home)) => home.join(within_home),
        _ => typed.into(),
    }
}
