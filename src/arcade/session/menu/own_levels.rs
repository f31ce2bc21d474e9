//! My levels: the player's packs, levels and drafts, and what they have deleted.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy::prelude::*;

use super::{
    Choice, Item, Menu,
    packs::{level_entry, open_pack, whole_series_of},
};
use crate::arcade::{
    player::{Deleted, LevelName, ListedDraft, Notices, Pack, Storage},
    refusal::Refusal,
    registry::{GameInfo, MenuEntry},
    text::{counted, printable, strip_byte_order_mark},
};

const TITLE: &str = "My levels";

/// My levels or a list within it, where things can be renamed, moved or deleted.
#[derive(Clone)]
pub(crate) struct OwnList {
    game: Arc<GameInfo>,
    pub place: OwnPlace,
}

/// Which list it is: My levels itself, the pack in a folder, or Deleted.
#[derive(Clone, PartialEq)]
pub(crate) enum OwnPlace {
    Top,
    Pack(PathBuf),
    Trash,
}

/// One of the player's levels or packs.
#[derive(Clone)]
pub(crate) struct OwnFile {
    pub path: PathBuf,
    /// The name that the editor's `open` and the flag `--level` take.
    pub name: String,
    pub is_pack: bool,
}

impl Item {
    /// If the file is the player's, makes the item show its name and take the commands of My
    /// levels.
    pub(super) fn mark_if_own(&mut self, storage: &Storage, file: &Path) {
        if let Some(name) = LevelName::of_file(storage, file) {
            self.mark(OwnFile { path: file.to_owned(), name: name.to_string(), is_pack: false });
        }
    }

    /// Ties the item to a file of the player's, and shows the file's name if the label differs.
    fn mark(&mut self, own: OwnFile) {
        let name = printable(&own.name);
        if self.label != name {
            self.about =
                if self.about.is_empty() { name } else { format!("{name}: {}", self.about) };
        }
        self.own = Some(own);
    }
}

/// If these items are the levels of one of the player's packs, the list of that pack.
pub(super) fn pack_listed_by(game: &Arc<GameInfo>, items: &[Item]) -> Option<OwnList> {
    let first_level = items.first()?.own.as_ref()?;
    let folder = first_level.path.parent()?;
    Some(OwnList { game: game.clone(), place: OwnPlace::Pack(folder.to_owned()) })
}

impl OwnList {
    /// My levels itself, rather than a list within it.
    pub(super) fn top(game: &Arc<GameInfo>) -> Self {
        Self { game: game.clone(), place: OwnPlace::Top }
    }

    /// The same game's list at another place.
    pub(super) fn at(&self, place: OwnPlace) -> Self {
        Self { game: self.game.clone(), place }
    }

    /// Reads the list from the disk. An empty one is refused.
    pub(super) fn menu(&self, world: &mut World) -> Result<Menu, Refusal> {
        let menu = match &self.place {
            OwnPlace::Top => self.top_menu(world)?,
            OwnPlace::Pack(folder) => {
                let pack = open_pack(world, folder)?;
                let series = whole_series_of(world.resource::<Storage>(), &self.game, &pack);
                Menu::of_entry(world, &self.game, &series)
            }
            OwnPlace::Trash => trash_menu(world.resource::<Storage>())?,
        };
        Ok(Menu { own_list: Some(self.clone()), ..menu })
    }

    /// Builds My levels itself: the packs and levels, then the drafts, and then Deleted if it holds
    /// anything. If the drafts or Deleted cannot be read, the player is told and the rest is
    /// listed.
    fn top_menu(&self, world: &mut World) -> Result<Menu, Refusal> {
        let mut items = self.packs_and_levels(world)?;
        match world.resource::<Storage>().drafts() {
            Ok(drafts) => {
                for listed in drafts {
                    items.push(self.draft_item(world.resource::<Storage>(), listed));
                }
            }
            Err(refusal) => Notices::left_alone(world, &refusal),
        }
        match Deleted::list(world.resource::<Storage>()) {
            Ok(deleted) if deleted.is_empty() => {}
            Ok(deleted) => {
                let things = counted(deleted.len() as u64, "thing");
                let about = format!("{things} that can be brought back");
                items.push(Item::new("Deleted", about, Choice::Own(self.at(OwnPlace::Trash))));
            }
            Err(refusal) => Notices::left_alone(world, &refusal),
        }
        if items.is_empty() {
            return Err(no_level_yet(world.resource::<Storage>()));
        }
        Ok(Menu::new(TITLE, items))
    }

    /// An item for each pack in the player's folder, and then for each level that is in no pack.
    fn packs_and_levels(&self, world: &mut World) -> Result<Vec<Item>, Refusal> {
        let storage = world.resource::<Storage>();
        let mut packs = Vec::new();
        let mut entries = Vec::new();
        let mut faults = Vec::new();
        if let Some(folder) = storage.levels_folder()
            && let Some(top_folder) = Pack::in_folder(storage, &folder)?
        {
            for folder in &top_folder.subfolders {
                if let Some(pack) = read_pack(storage, folder, &mut faults) {
                    entries.push(whole_series_of(storage, &self.game, &pack));
                    packs.push(pack);
                }
            }
            for file in &top_folder.levels {
                entries.push(level_entry(storage, &self.game, file, file));
            }
        }
        for fault in &faults {
            Notices::left_alone(world, fault);
        }
        // `of_entry` turns the entries into items that show the player's progress.
        let list = MenuEntry::default().choices(entries);
        let mut items = Menu::of_entry(world, &self.game, &list).items;
        // The packs' entries came first, so they pair with the first items.
        for (item, pack) in items.iter_mut().zip(packs) {
            item.choice = Choice::Own(self.at(OwnPlace::Pack(pack.folder.clone())));
            item.mark(OwnFile { name: pack.folder_name(), path: pack.folder, is_pack: true });
        }
        Ok(items)
    }

    /// A draft's item, which shows its title, what it was opened from and when it was last edited.
    fn draft_item(&self, storage: &Storage, listed: ListedDraft) -> Item {
        let choice = Choice::Draft(listed.name.clone());
        let draft = match &listed.draft {
            Ok(draft) => draft,
            Err(refusal) => return Item::new("Draft: damaged", refusal.to_string(), choice),
        };
        let text = strip_byte_order_mark(&draft.text);
        // The game makes a menu entry from a level's name and text. Only its label is wanted here:
        // the title in the text, or else the name given.
        let title = self.game.level_entry.map(|make_entry| make_entry("untitled", text).label);
        let mut about = "not saved".to_owned();
        // A draft in the old format (version 1) has no time, and its origin may be unknown.
        if listed.knows_its_origin() {
            about += &format!("; {}", draft.origin.in_words(storage));
        }
        if draft.knows_its_time() {
            about += &draft.edited_at.strftime(", %Y-%m-%d %H:%M").to_string();
        }
        Item::new(&format!("Draft: {}", title.unwrap_or_default()), about, choice)
    }
}

/// The pack in a folder of the player's, if it has levels. Whatever is wrong with it is added to
/// `faults`.
fn read_pack(storage: &Storage, folder: &Path, faults: &mut Vec<Refusal>) -> Option<Pack> {
    let pack = match Pack::in_folder(storage, folder) {
        Ok(pack) => pack?,
        Err(refusal) => {
            faults.push(refusal);
            return None;
        }
    };
    faults.extend(pack.check_depth(storage).err());
    faults.extend(pack.title(storage).err());
    if pack.levels.is_empty() { None } else { Some(pack) }
}

/// The refusal to open an empty My levels, which says how to get a level into it.
fn no_level_yet(storage: &Storage) -> Refusal {
    let mut advice = "Make one in the Editor".to_owned();
    if !cfg!(target_family = "wasm")
        && let Some(folder) = storage.levels_folder()
    {
        advice += &format!(", or put files in {}", folder.display());
    }
    Refusal::new("no_file", format!("You have no level yet. {advice}."))
}

/// The list called Deleted, in which choosing an item brings it back. An empty one is refused.
fn trash_menu(storage: &Storage) -> Result<Menu, Refusal> {
    let mut items = Vec::new();
    for deleted in Deleted::list(storage)? {
        let mut about = counted(deleted.levels.len() as u64, "level");
        if let Some(time) = deleted.time {
            about += &time.strftime(", %Y-%m-%d %H:%M").to_string();
        }
        items.push(Item::new(&printable(&deleted.name()), about, Choice::Restore(deleted.folder)));
    }
    if items.is_empty() {
        return Err(Refusal::new("no_file", "Nothing has been deleted."));
    }
    Ok(Menu::new("Deleted: choose one to bring it back", items))
}
