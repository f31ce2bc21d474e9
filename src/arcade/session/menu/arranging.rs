//! The commands of My levels: `rename`, `move` and `delete`, and bringing back what was deleted.

use std::path::Path;

use bevy::prelude::*;

use super::{Choice, Item, Menu, OwnFile, OwnPlace, require_a_person};
use crate::arcade::{
    player::{
        Deleted, LevelName, Pack, Storage, cannot, delete_level, move_level, rename_level, restore,
    },
    refusal::Refusal,
    registry::{Registry, Reply},
    screen::Medium,
    session::{Answer, Mode},
    text::{printable, quoted},
};

/// What the player has been asked, with the index of the item that it is about.
#[derive(Clone, Copy)]
pub(super) enum Asked {
    NewName(usize),
    Deletion(usize),
}

impl Item {
    /// Whether the item is a level, pack or draft of the player's, or something under Deleted.
    pub fn can_be_deleted(&self) -> bool {
        self.own.is_some() || matches!(self.choice, Choice::Draft(_) | Choice::Restore(_))
    }

    /// The name of the item's level or pack if that is the player's, or else its label.
    fn name(&self) -> String {
        self.own.as_ref().map_or(self.label.clone(), |file| printable(&file.name))
    }

    /// The question that confirms a deletion, such as "Delete harbour and all its levels (y/n)?"
    fn question_before_deleting(&self) -> String {
        let mut what = self.name();
        // A level's title is added where it differs from the name of its file.
        if !what.ends_with(&self.label) {
            what += &format!(", {},", quoted(&self.label));
        }
        if matches!(self.choice, Choice::Restore(_)) {
            what += " for good";
        } else if self.own.as_ref().is_some_and(|own| own.is_pack) {
            what += " and all its levels";
        }
        format!("Delete {what} (y/n)?")
    }
}

impl Menu {
    /// The words of a question about an item of My levels.
    pub(super) fn question_on_own(&self, asked: Asked) -> String {
        match asked {
            Asked::NewName(at) => format!("A new name for {}:", self.items[at].name()),
            Asked::Deletion(at) => self.items[at].question_before_deleting(),
        }
    }

    /// Takes the player's answer to `asked`, and renames or deletes the item if it says to.
    pub(super) fn answer_on_own(
        &mut self,
        world: &mut World,
        asked: Asked,
        as_typed: &str,
    ) -> Result<Answer, Refusal> {
        match (asked, as_typed.trim()) {
            (Asked::NewName(_), "") => Ok(Reply::says("Nothing was renamed.").into()),
            (Asked::NewName(at), name) => {
                let renamed = self.rename(world, at, name);
                // If the name is refused, the question stays open.
                if renamed.is_err() {
                    self.asked = Some(asked);
                }
                renamed
            }
            (Asked::Deletion(at), answer) if ["y", "yes"].contains(&&*answer.to_lowercase()) => {
                self.delete_own(world, at)
            }
            (Asked::Deletion(_), _) => Ok(Reply::says("Nothing was deleted.").into()),
        }
    }

    /// Handles `rename 3 harbour`, given the words after `rename` as they were typed. Asks for the
    /// new name if none was given.
    pub(super) fn ask_to_rename(
        &mut self,
        world: &mut World,
        rest: &str,
    ) -> Result<Answer, Refusal> {
        let (which, name) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
        let at = self.find(&which.to_lowercase())?;
        // Refuses what is not the player's own, before any question is asked.
        self.own_at(at)?;
        match name.trim() {
            "" => {
                let example = format!("rename {which} harbour");
                self.ask(*world.resource::<Medium>(), Asked::NewName(at), &example)
            }
            name => self.rename(world, at, name),
        }
    }

    /// Handles `delete 3`, given the words after `delete`. Asks first, unless they end in `yes`.
    pub(super) fn ask_to_delete(
        &mut self,
        world: &mut World,
        rest: &str,
    ) -> Result<Answer, Refusal> {
        let which = rest.strip_suffix(" yes").unwrap_or(rest);
        let at = self.find(which)?;
        if !self.items[at].can_be_deleted() {
            return Err(Refusal::new("unknown_command", "Open that list to delete from it."));
        }
        let is_confirmed = which != rest;
        if !is_confirmed {
            let example = format!("delete {which} yes");
            return self.ask(*world.resource::<Medium>(), Asked::Deletion(at), &example);
        }
        self.delete_own(world, at)
    }

    /// Opens a question. With no person to answer it, refuses and suggests `whole_command` instead.
    fn ask(
        &mut self,
        medium: Medium,
        asked: Asked,
        whole_command: &str,
    ) -> Result<Answer, Refusal> {
        require_a_person(medium, whole_command)?;
        self.asked = Some(asked);
        Ok(Reply::default().into())
    }

    /// The player's level or pack at this index. Any other item is refused.
    fn own_at(&self, at: usize) -> Result<&OwnFile, Refusal> {
        let message = "Only your own levels and packs can be renamed or moved, in My levels.";
        self.items[at].own.as_ref().ok_or_else(|| Refusal::new("unknown_command", message))
    }

    /// Renames the file or folder of the level or pack at index `at`, and opens the list again.
    fn rename(&self, world: &mut World, at: usize, name: &str) -> Result<Answer, Refusal> {
        let file = self.own_at(at)?;
        close_the_editors_level(world);
        let path = rename_level(world, &file.path, name.trim_matches('"'))?;
        let mut words = format!("Renamed to {}.", name_of(world, &path));
        let title = &self.items[at].label;
        // A title that is not just the file's name is unchanged by the renaming, so say where it is
        // set.
        if *title != Pack::name_of(&file.path) && *title != Pack::name_of(&path) {
            let place = if file.is_pack { "its pack.toml" } else { "the editor" };
            words += &format!(" Its title stays {}: that is set in {place}.", quoted(title));
        }
        Ok(self.reopen(world, at, Some(&path)).saying(words))
    }

    /// Handles `move 3 up` and `move 3 down`, given the words after `move`. The level or pack
    /// changes places with its neighbour in the list.
    pub(super) fn move_own(&self, world: &mut World, rest: &str) -> Result<Answer, Refusal> {
        let (which, way) = rest.rsplit_once(' ').unwrap_or((rest, ""));
        let (step, end) = match way {
            "up" => (-1, "first"),
            "down" => (1, "last"),
            _ => {
                let message = "Say `move 3 up` or `move 3 down`.";
                return Err(Refusal::new("incomplete_command", message));
            }
        };
        let at = self.find(which)?;
        let moved = self.own_at(at)?;
        let neighbour =
            at.checked_add_signed(step).and_then(|next| self.items.get(next)?.own.as_ref());
        // A level changes places only with a level, and a pack only with a pack.
        let Some(neighbour) = neighbour.filter(|other| other.is_pack == moved.is_pack) else {
            let what = if moved.is_pack { "pack" } else { "level" };
            return Err(Refusal::new("out_of_range", format!("That is the {end} {what} already.")));
        };
        move_level(world.resource::<Storage>(), &moved.path, &neighbour.path)?;
        let words = format!("Moved {} {way}.", self.items[at].name());
        Ok(self.reopen(world, at, Some(&moved.path)).saying(words))
    }

    /// Moves the item at this place in the list to Deleted, or erases it if it is there already.
    fn delete_own(&self, world: &mut World, at: usize) -> Result<Answer, Refusal> {
        let item = &self.items[at];
        // Refuses if the player's levels may not be changed.
        world.resource::<Storage>().writable_levels_folder()?;
        close_the_editors_level(world);
        match &item.choice {
            Choice::Restore(folder) => {
                let files = world.resource::<Storage>().level_files();
                files.remove(folder).map_err(cannot("delete"))?;
            }
            Choice::Draft(name) => Deleted::take_draft(world, name)?,
            _ => delete_level(world, &self.own_at(at)?.path)?,
        }
        let words = match item.choice {
            Choice::Restore(_) => format!("Deleted {} for good.", item.name()),
            _ => format!("Deleted {}. My levels keeps it under Deleted.", item.name()),
        };
        Ok(self.reopen(world, at, None).saying(words))
    }

    /// Restores the deleted item in `folder` of the trash, and opens My levels with it suggested.
    pub(super) fn bring_back(&self, world: &mut World, folder: &Path) -> Result<Answer, Refusal> {
        let path = restore(world, folder)?;
        let words = format!("Brought back, as {}.", name_of(world, &path));
        // This empty menu only tells `reopen` which list to read.
        let top = Self {
            own_list: self.own_list.as_ref().map(|list| list.at(OwnPlace::Top)),
            ..default()
        };
        Ok(top.reopen(world, 0, Some(&path)).saying(words))
    }

    /// Reads this list again and opens it. If it has become empty, opens My levels or else the
    /// first menu. The item that is or contains `path` is suggested, or else the item at index
    /// `at`.
    fn reopen(&self, world: &mut World, at: usize, path: Option<&Path>) -> Answer {
        let Some(list) = &self.own_list else { return Mode::menu(world).into() };
        let menu = list.menu(world).or_else(|_| list.at(OwnPlace::Top).menu(world));
        let Ok(mut menu) = menu else { return Mode::menu(world).into() };
        let holds_the_path = |item: &Item| match (&item.own, path) {
            (Some(own), Some(path)) => path.starts_with(&own.path),
            _ => false,
        };
        let nearest = at.min(menu.items.len() - 1);
        menu.suggested = menu.items.iter().position(holds_the_path).unwrap_or(nearest);
        Mode::Menu(menu).into()
    }
}

/// The name by which the player knows the level file or pack folder at `path`.
fn name_of(world: &World, path: &Path) -> String {
    let is_level = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"));
    let name = match LevelName::of_file(world.resource::<Storage>(), path) {
        Some(name) if is_level => name.to_string(),
        _ => Pack::name_of(path),
    };
    printable(&name)
}

/// Makes the editor let go of its level, whose file or draft may be about to be renamed or deleted.
/// Where no drafts are stored, the editor keeps the level, since it has the only copy of any
/// unsaved work.
fn close_the_editors_level(world: &mut World) {
    let has_drafts = world.resource::<Storage>().keeps_games();
    if has_drafts && let Some(editor) = world.resource::<Registry>().editor {
        (editor.put_down)(world);
    }
}
