//! The commands of My levels: `rename`, `move` and `delete`, and bringing back what was deleted.

use std::path::Path;

use bevy::prelude::*;

use super::{Choice, Item, Menu, OwnFile, OwnPlace};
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

/// What the player has been asked about an item.
#[derive(Clone, Copy)]
pub(super) enum Asked {
    NewName(usize),
    Deletion(usize),
}

impl Item {
    pub fn can_be_deleted(&self) -> bool {
        self.own.is_some() || matches!(self.choice, Choice::Draft(_) | Choice::Restore(_))
    }

    fn name(&self) -> String {
        self.own.as_ref().map_or(self.label.clone(), |own| printable(&own.name))
    }
}

impl Menu {
    pub(super) fn question_on_own(&self) -> Option<String> {
        Some(match self.asked? {
            Asked::NewName(at) => format!("A new name for {}:", self.items[at].name()),
            Asked::Deletion(at) => {
                let item = &self.items[at];
                let manner = match (&item.choice, &item.own) {
                    (Choice::Restore(_), _) => " for good",
                    (_, Some(OwnFile { is_pack: true, .. })) => " and all its levels",
                    _ => "",
                };
                let (name, title) = (item.name(), &item.label);
                let title = if name.ends_with(title) {
                    String::new()
                } else {
                    format!(", {},", quoted(title))
                };
                format!("Delete {name}{title}{manner} (y/n)?")
            }
        })
    }

    pub(super) fn answer_on_own(
        &mut self,
        world: &mut World,
        asked: Asked,
        as_typed: &str,
    ) -> Result<Answer, Refusal> {
        match (asked, as_typed.trim()) {
            (Asked::NewName(_), "") => Ok(Reply::says("Nothing was renamed.").into()),
            (Asked::NewName(at), name) => {
                // A name that will not do leaves the question open.
                self.rename(world, at, name).inspect_err(|_| self.asked = Some(asked))
            }
            (Asked::Deletion(at), answer) if ["y", "yes"].contains(&&*answer.to_lowercase()) => {
                self.delete_own(world, at)
            }
            (Asked::Deletion(_), _) => Ok(Reply::says("Nothing was deleted.").into()),
        }
    }

    /// Takes the rest of `rename 3 harbour`, as it was typed.
    pub(super) fn ask_to_rename(
        &mut self,
        world: &mut World,
        rest: &str,
    ) -> Result<Answer, Refusal> {
        let (which, name) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
        let at = self.find(&which.to_lowercase())?;
        self.own_at(at)?;
        match name.trim() {
            "" => self.ask(world, Asked::NewName(at), &format!("rename {which} harbour")),
            name => self.rename(world, at, name),
        }
    }

    /// Takes the rest of `delete 3` or `delete 3 yes`.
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
        if which == rest {
            return self.ask(world, Asked::Deletion(at), &format!("delete {which} yes"));
        }
        self.delete_own(world, at)
    }

    fn ask(&mut self, world: &World, asked: Asked, whole_command: &str) -> Result<Answer, Refusal> {
        if *world.resource::<Medium>() == Medium::Json {
            let message = format!("JSON asks no questions, so say `{whole_command}`.");
            return Err(Refusal::new("incomplete_command", message));
        }
        self.asked = Some(asked);
        Ok(Reply::default().into())
    }

    fn own_at(&self, at: usize) -> Result<&OwnFile, Refusal> {
        let message = "Only your own levels and packs can be renamed or moved, in My levels.";
        self.items[at].own.as_ref().ok_or_else(|| Refusal::new("unknown_command", message))
    }

    fn rename(&self, world: &mut World, at: usize, name: &str) -> Result<Answer, Refusal> {
        let own = self.own_at(at)?;
        put_down_the_editors_level(world);
        let path = rename_level(world, &own.path, name.trim_matches('"'))?;
        let mut words = format!("Renamed to {}.", name_of(world, &path));
        let title = &self.items[at].label;
        if *title != Pack::name_of(&own.path) && *title != Pack::name_of(&path) {
            let place = if own.is_pack { "its pack.toml" } else { "the editor" };
            words += &format!(" Its title stays {}: that is set in {place}.", quoted(title));
        }
        Ok(self.reopen(world, at, Some(&path)).saying(words))
    }

    /// Takes the rest of `move 3 up`.
    pub(super) fn move_own(&self, world: &mut World, rest: &str) -> Result<Answer, Refusal> {
        let (which, way) = rest.rsplit_once(' ').unwrap_or((rest, ""));
        let (step, end) = match way {
            "up" => (-1, "first"),
            "down" => (1, "last"),
            _ => {
                return Err(Refusal::new(
                    "incomplete_command",
                    "Say `move 3 up` or `move 3 down`.",
                ));
            }
        };
        let at = self.find(which)?;
        let own = self.own_at(at)?;
        let neighbour =
            at.checked_add_signed(step).and_then(|next| self.items.get(next)?.own.as_ref());
        let Some(neighbour) = neighbour.filter(|other| other.is_pack == own.is_pack) else {
            let what = if own.is_pack { "pack" } else { "level" };
            return Err(Refusal::new("out_of_range", format!("That is the {end} {what} already.")));
        };
        move_level(world.resource(), &own.path, &neighbour.path)?;
        Ok(self
            .reopen(world, at, Some(&own.path))
            .saying(format!("Moved {} {way}.", self.items[at].name())))
    }

    fn delete_own(&self, world: &mut World, at: usize) -> Result<Answer, Refusal> {
        let item = &self.items[at];
        let mut words = format!("Deleted {}. My levels keeps it under Deleted.", item.name());
        world.resource::<Storage>().writable_levels_folder()?;
        put_down_the_editors_level(world);
        match &item.choice {
            Choice::Restore(folder) => {
                let files = world.resource::<Storage>().level_files();
                files.remove(folder).map_err(cannot("delete"))?;
                words = format!("Deleted {} for good.", item.name());
            }
            Choice::Draft(name) => Deleted::take_draft(world, name)?,
            _ => delete_level(world, &self.own_at(at)?.path)?,
        }
        Ok(self.reopen(world, at, None).saying(words))
    }

    pub(super) fn bring_back(&self, world: &mut World, folder: &Path) -> Result<Answer, Refusal> {
        let path = restore(world, folder)?;
        let words = format!("Brought back, as {}.", name_of(world, &path));
        let top = Self {
            own_list: self.own_list.as_ref().map(|list| list.at(OwnPlace::Top)),
            ..default()
        };
        Ok(top.reopen(world, 0, Some(&path)).saying(words))
    }

    /// This list as it is now, or the one above it if it has become empty. The item that has this
    /// path is suggested, or else the one at this place.
    fn reopen(&self, world: &mut World, at: usize, path: Option<&Path>) -> Answer {
        let list = self.own_list.as_ref();
        let menu = list
            .and_then(|list| list.menu(world).or_else(|_| list.at(OwnPlace::Top).menu(world)).ok());
        let Some(mut menu) = menu else { return Mode::menu(world).into() };
        let has_it = |item: &Item| {
            item.own.as_ref().zip(path).is_some_and(|(own, path)| path.starts_with(&own.path))
        };
        menu.suggested = menu.items.iter().position(has_it).unwrap_or(at.min(menu.items.len() - 1));
        Mode::Menu(menu).into()
    }
}

fn name_of(world: &World, path: &Path) -> String {
    let is_level = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"));
    printable(&match LevelName::of_file(world.resource(), path) {
        Some(name) if is_level => name.to_string(),
        _ => Pack::name_of(path),
    })
}

/// Else the editor would go on with a level under a name that it no longer has.
fn put_down_the_editors_level(world: &mut World) {
    let has_drafts = world.resource::<Storage>().keeps_games();
    if let (Some(editor), true) = (world.resource::<Registry>().editor, has_drafts) {
        (editor.put_down)(world);
    }
}
