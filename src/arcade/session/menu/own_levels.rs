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
    text::{counted, printable},
};

const TITLE: &str = "My levels";

/// A list in which things can be renamed, moved or deleted.
#[derive(Clone)]
pub(crate) struct OwnList {
    game: Arc<GameInfo>,
    pub place: OwnPlace,
}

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
    /// What `open` and `--level` take.
    pub name: String,
    pub is_pack: bool,
}

impl Item {
    /// Has an item show its name and take the commands of My levels, if its file is the player's.
    pub(super) fn mark_if_own(&mut self, storage: &Storage, file: &Path) {
        if let Some(name) = LevelName::of_file(storage, file) {
            self.mark(OwnFile { path: file.to_owned(), name: name.to_string(), is_pack: false });
        }
    }

    fn mark(&mut self, own: OwnFile) {
        let name = printable(&own.name);
        if self.label != name {
            self.about =
                if self.about.is_empty() { name } else { format!("{name}: {}", self.about) };
        }
        self.own = Some(own);
    }
}

/// The list that these items make, if they are the levels of one of the player's packs.
pub(super) fn pack_listed_by(game: &Arc<GameInfo>, items: &[Item]) -> Option<OwnList> {
    let folder = items.first()?.own.as_ref()?.path.parent()?;
    Some(OwnList { game: game.clone(), place: OwnPlace::Pack(folder.to_owned()) })
}

impl OwnList {
    pub(super) fn top(game: &Arc<GameInfo>) -> Self {
        Self { game: game.clone(), place: OwnPlace::Top }
    }

    pub(super) fn at(&self, place: OwnPlace) -> Self {
        Self { game: self.game.clone(), place }
    }

    /// Reads it afresh. An empty one is refused.
    pub(super) fn menu(&self, world: &mut World) -> Result<Menu, Refusal> {
        let menu = match &self.place {
            OwnPlace::Top => self.top_menu(world)?,
            OwnPlace::Pack(folder) => {
                let pack = open_pack(world, folder)?;
                let series = whole_series_of(world.resource(), &self.game, &pack);
                Menu::of_entry(world, &self.game, &series)
            }
            OwnPlace::Trash => trash_menu(world)?,
        };
        Ok(Menu { own_list: Some(self.clone()), ..menu })
    }

    fn top_menu(&self, world: &mut World) -> Result<Menu, Refusal> {
        let storage = world.resource::<Storage>();
        let folder = storage.levels_folder();
        let own = folder.as_ref().map(|folder| Pack::in_folder(storage, folder));
        let (mut entries, mut packs) = (Vec::new(), Vec::new());
        if let Some(own) = own.transpose()?.flatten() {
            packs = own.subfolders.iter().filter_map(|folder| read_pack(world, folder)).collect();
            for pack in &packs {
                entries.push(whole_series_of(world.resource(), &self.game, pack));
            }
            for file in &own.levels {
                entries.push(level_entry(world.resource(), &self.game, file, file));
            }
        }
        let mut items =
            Menu::of_entry(world, &self.game, &MenuEntry::default().choices(entries)).items;
        for (item, pack) in items.iter_mut().zip(packs) {
            item.choice = Choice::Own(self.at(OwnPlace::Pack(pack.folder.clone())));
            item.mark(OwnFile { name: pack.folder_name(), path: pack.folder, is_pack: true });
        }
        let drafts = world.resource::<Storage>().drafts();
        let deleted = Deleted::list(world.resource());
        for refusal in [drafts.as_ref().err(), deleted.as_ref().err()].into_iter().flatten() {
            Notices::left_alone(world, refusal);
        }
        for listed in drafts.unwrap_or_default() {
            items.push(self.draft_item(world.resource(), listed));
        }
        if let count @ 1.. = deleted.unwrap_or_default().len() {
            let about = format!("{} that can be brought back", counted(count as u64, "thing"));
            items.push(Item::new("Deleted", about, Choice::Own(self.at(OwnPlace::Trash))));
        }
        if items.is_empty() {
            let place = folder.map(|folder| format!(", or put files in {}", folder.display()));
            let advice = format!("Make one in the Editor{}.", place.unwrap_or_default());
            return Err(Refusal::new("no_file", format!("You have no level yet. {advice}")));
        }
        Ok(Menu::new(TITLE, items))
    }

    fn draft_item(&self, storage: &Storage, listed: ListedDraft) -> Item {
        let choice = Choice::Draft(listed.name.clone());
        let draft = match &listed.draft {
            Ok(draft) => draft,
            Err(refusal) => return Item::new("Draft: damaged", refusal.to_string(), choice),
        };
        let text = draft.text.trim_start_matches('\u{feff}');
        let title = self.game.level_entry.map(|entry| entry("untitled", text).label);
        let mut about = "not saved".to_owned();
        if listed.knows_its_origin() {
            about += &format!("; {}", draft.origin.in_words(storage));
        }
        if draft.edited_at.as_second() > 1 {
            about += &draft.edited_at.strftime(", %Y-%m-%d %H:%M").to_string();
        }
        Item::new(&format!("Draft: {}", title.unwrap_or_default()), about, choice)
    }
}

/// A folder of the player's, if it has levels. Whatever is wrong with it is named.
fn read_pack(world: &mut World, folder: &Path) -> Option<Pack> {
    let storage = world.resource::<Storage>();
    let pack = match Pack::in_folder(storage, folder) {
        Ok(pack) => pack?,
        Err(refusal) => {
            Notices::left_alone(world, &refusal);
            return None;
        }
    };
    let faults = [pack.check_depth(storage).err(), pack.title(storage).err()];
    for refusal in faults.iter().flatten() {
        Notices::left_alone(world, refusal);
    }
    (!pack.levels.is_empty()).then_some(pack)
}

fn trash_menu(world: &World) -> Result<Menu, Refusal> {
    let mut items = Vec::new();
    for deleted in Deleted::list(world.resource())? {
        let mut about = counted(deleted.levels.len() as u64, "level");
        about.extend(deleted.time.map(|time| time.strftime(", %Y-%m-%d %H:%M").to_string()));
        items.push(Item::new(&printable(&deleted.name()), about, Choice::Restore(deleted.folder)));
    }
    if items.is_empty() {
        return Err(Refusal::new("no_file", "Nothing has been deleted."));
    }
    Ok(Menu::new("Deleted: choose one to bring it back", items))
}
