//! Adding what a backup holds to the player's files. Nothing is changed or taken away.

use std::{collections::HashSet, io};

use bevy::prelude::*;

use super::{
    Backup, Kind, Receipt, Roots,
    kinds::{FEATS, HELP, LEDGER, SCORES, lines_of},
    placing::{NewFile, Placer},
};
use crate::arcade::{
    player::{FileKind, Ledger, Storage, Write},
    refusal::Refusal,
    text::{in_words, quoted},
};

/// The files that a restore appends lines to. Every other file is added whole.
const FILES_OF_LINES: [(Kind, &str); 4] =
    [(Kind::Scores, SCORES), (Kind::Help, HELP), (Kind::Feats, FEATS), (Kind::Ledger, LEDGER)];

impl Backup {
    /// Adds what the player lacks from this backup. Every path is checked before any is written.
    pub fn restore(&self, world: &mut World) -> Result<Receipt, Refusal> {
        let storage = world.resource::<Storage>();
        let roots = Roots::of(storage)?;
        if !storage.keeps_games() {
            return Err(Refusal::new("bad_file", "--json restores nothing without --data-dir."));
        }
        let mut receipt = Receipt::default();
        let additions = self.what_is_lacking(storage, &roots, &mut receipt)?;
        for file in &additions {
            check_destination(storage, &roots, &file.name)?;
        }
        let mut storage = world.resource_mut::<Storage>();
        for file in &additions {
            if let Err(error) = add(&mut storage, &roots, file) {
                let message = format!(
                    "The restore stopped: {}. It had added {}. Restoring again adds the rest.",
                    in_words(&error),
                    receipt.contents()
                );
                return Err(Refusal::new("bad_file", message));
            }
            receipt.count(file.kind, &file.text);
        }
        Ok(receipt)
    }

    /// What a restore must write: the new files, and the new lines of each of `FILES_OF_LINES`. A
    /// file that needs another name is noted in the receipt.
    fn what_is_lacking(
        &self,
        storage: &Storage,
        roots: &Roots,
        receipt: &mut Receipt,
    ) -> Result<Vec<NewFile>, Refusal> {
        let (own, _) = Self::of_everything(storage)?;
        let mut placer = Placer::new(storage, roots, &own);
        placer.place_all(self);
        // `landed` maps each file's name in the backup to its name here.
        let Placer { landed, mut new_files, .. } = placer;

        let new_names: HashSet<&String> = new_files.iter().map(|file| &file.name).collect();
        for (name, name_here) in &landed {
            if name != name_here && new_names.contains(name_here) {
                receipt.renamed.insert(name.clone(), name_here.clone());
            }
        }
        for (kind, name) in FILES_OF_LINES {
            let Some(theirs) = self.files.get(name) else { continue };
            let own = storage.lines(name)?.join("\n");
            let lines = match kind {
                Kind::Ledger => Ledger::lines_to_adopt(&own, theirs, &landed),
                _ => lines_lacking(&own, theirs),
            };
            if !lines.is_empty() {
                new_files.push(NewFile { kind, name: name.to_owned(), text: lines.join("\n") });
            }
        }
        // The kinds sort by importance, in case the disk fills up part of the way through.
        new_files.sort_by_key(|file| file.kind);
        Ok(new_files)
    }
}

/// The lines of the backup's file, `theirs`, that the player's `own` file does not have.
fn lines_lacking(own: &str, theirs: &str) -> Vec<String> {
    let own: HashSet<&str> = lines_of(own).collect();
    lines_of(theirs).filter(|line| !own.contains(line)).map(str::to_owned).collect()
}

/// Refuses a name that leads outside the player's folder through a link. Also refuses one whose
/// path is blocked, by a broken link or by a file where a folder is needed.
fn check_destination(storage: &Storage, roots: &Roots, name: &str) -> Result<(), Refusal> {
    let refuse = |cause: &str| {
        Err(Refusal::new("bad_file", format!("Nothing was restored: {} {cause}.", quoted(name))))
    };
    let files = storage.level_files();
    let root = roots.root_of(name);
    let path = roots.path_of(name);
    if !files.true_path(&path).starts_with(files.true_path(root)) {
        return refuse("would go through a link that leads out of the data folder");
    }
    let mut is_blocked = files.kind(&path) == FileKind::Other;
    for folder in path.ancestors().skip(1).take_while(|folder| folder.starts_with(root)) {
        is_blocked |= matches!(files.kind(folder), FileKind::File | FileKind::Other);
    }
    if is_blocked {
        return refuse("has a file, or a link to nowhere, in its way");
    }
    Ok(())
}

/// Writes one new file, or appends new lines. It never overwrites a file.
fn add(storage: &mut Storage, roots: &Roots, file: &NewFile) -> io::Result<()> {
    if let Some((_, name)) = FILES_OF_LINES.into_iter().find(|(kind, _)| *kind == file.kind) {
        return storage.write(&Write::Line(name, file.text.clone()));
    }
    // `None` means that no file is expected at the path. If one has appeared since the name was
    // chosen, `replace` writes nothing and returns `false`.
    if storage.level_files().replace(&roots.path_of(&file.name), None, file.text.as_bytes())? {
        return Ok(());
    }
    Err(io::Error::other("another copy of the program took one of the names"))
}
