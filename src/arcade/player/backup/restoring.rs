//! Adding what a backup holds to the player's files. Nothing is changed or taken away.

use std::{collections::HashSet, io};

use bevy::prelude::*;

use super::{
    Backup, Kind, Receipt, Roots,
    kinds::{HELP, LEDGER, SCORES, lines_of},
    placing::{NewFile, Placer},
};
use crate::arcade::{
    player::{FileKind, Ledger, Storage, Write},
    refusal::Refusal,
    text::{in_words, quoted},
};

const FILES_OF_LINES: [(Kind, &str); 3] =
    [(Kind::Scores, SCORES), (Kind::Help, HELP), (Kind::Ledger, LEDGER)];

impl Backup {
    /// Works out all that it will write, and checks that, before it writes any of it.
    pub fn restore(&self, world: &mut World) -> Result<Receipt, Refusal> {
        let storage = world.resource::<Storage>();
        let roots = Roots::of(storage)?;
        if !storage.keeps_games() {
            return Err(Refusal::new("bad_file", "--json restores nothing without --data-dir."));
        }
        let mut receipt = Receipt::default();
        let additions = self.what_is_lacking(storage, &roots, &mut receipt)?;
        for file in &additions {
            check_the_way(storage, &roots, &file.name)?;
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

    /// The new files, and for each file of lines the new lines. The receipt learns the new names.
    fn what_is_lacking(
        &self,
        storage: &Storage,
        roots: &Roots,
        receipt: &mut Receipt,
    ) -> Result<Vec<NewFile>, Refusal> {
        let (own, _) = Self::of_everything(storage)?;
        let mut placer = Placer::new(storage, roots, &own);
        placer.place_all(self);
        let Placer { landed, mut new_files, .. } = placer;

        let new_names: HashSet<&String> = new_files.iter().map(|file| &file.name).collect();
        for (name, now) in &landed {
            if name != now && new_names.contains(now) {
                receipt.renamed.insert(name.clone(), now.clone());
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
        new_files.sort_by_key(|file| file.kind);
        Ok(new_files)
    }
}

fn lines_lacking(own: &str, theirs: &str) -> Vec<String> {
    let own: HashSet<&str> = lines_of(own).collect();
    lines_of(theirs).filter(|line| !own.contains(line)).map(str::to_owned).collect()
}

/// Refuses a file that would land outside the player's folder, or that something is in the way of.
fn check_the_way(storage: &Storage, roots: &Roots, name: &str) -> Result<(), Refusal> {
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

fn add(storage: &mut Storage, roots: &Roots, file: &NewFile) -> io::Result<()> {
    if let Some((_, name)) = FILES_OF_LINES.into_iter().find(|(kind, _)| *kind == file.kind) {
        return storage.write(&Write::Line(name, file.text.clone()));
    }
    if storage.level_files().replace(&roots.path_of(&file.name), None, file.text.as_bytes())? {
        return Ok(());
    }
    Err(io::Error::other("another copy of the program took one of the names"))
}
