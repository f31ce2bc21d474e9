//! The lists of unfinished and finished games, and deleting from them.

use std::ops::Range;

use bevy::prelude::*;

use super::{Choice, Item, Menu, require_a_person};
use crate::arcade::{
    player::{ListedSave, Shelf, Storage},
    refusal::Refusal,
    registry::{Registry, Reply, Status},
    screen::Medium,
    session::{Answer, Mode},
    text::counted,
};

/// The indices of the games that the player has asked to delete.
pub(super) struct Deletion(Range<usize>);

impl Menu {
    /// The list of unfinished games (Continue) or of finished ones (Replays). An empty one is
    /// refused.
    pub(super) fn of_shelf(world: &mut World, shelf: Shelf) -> Result<Self, Refusal> {
        let (title, if_empty) = match shelf {
            Shelf::Unfinished => ("Continue", "There is no unfinished game to continue."),
            Shelf::Finished => ("Replays", "There is no finished game to watch yet."),
        };
        let items: Vec<Item> = Storage::list(world, shelf)?
            .into_iter()
            .map(|save| item_for_save(save, shelf, world.resource::<Registry>()))
            .collect();
        if items.is_empty() {
            return Err(Refusal::new("no_save", if_empty));
        }
        Ok(Self { shelf: Some(shelf), ..Self::new(title, items) })
    }

    /// The question to ask before deleting these games.
    pub(super) fn question_on_games(&self, Deletion(items): &Deletion) -> String {
        let what = match &self.items[items.clone()] {
            // Items are numbered from 1, so the range's end is this item's number.
            [item] => format!("{}. {}", items.end, item.label),
            all => format!("all {}", counted(all.len() as u64, "finished game")),
        };
        format!("Delete {what} for good (y/n)?")
    }

    /// Handles `delete 3` and `delete all`, given the words after `delete`. Asks first, unless they
    /// end in `yes`.
    pub(super) fn delete_games(
        &mut self,
        world: &mut World,
        rest: &str,
    ) -> Result<Answer, Refusal> {
        if let Some(which) = rest.strip_suffix(" yes") {
            return self.answer_deletion(world, self.games_named(which)?, "yes");
        }
        let deletion = self.games_named(rest)?;
        require_a_person(*world.resource::<Medium>(), &format!("delete {rest} yes"))?;
        self.deletion = Some(deletion);
        Ok(Reply::default().into())
    }

    /// The games that `which` means: one number or label, or `all`.
    fn games_named(&self, which: &str) -> Result<Deletion, Refusal> {
        match (self.shelf, which) {
            (None, _) => Err(Refusal::new("no_save", "Delete in Continue, Replays or My levels.")),
            (Some(Shelf::Finished), "all") => Ok(Deletion(0..self.items.len())),
            (Some(Shelf::Unfinished), "all") => {
                Err(Refusal::new("unknown_command", "Unfinished games are deleted one at a time."))
            }
            _ => {
                let at = self.find(which)?;
                Ok(Deletion(at..at + 1))
            }
        }
    }

    /// Deletes the games if `answer` is yes, and then opens what is left of the list.
    pub(super) fn answer_deletion(
        &self,
        world: &mut World,
        Deletion(items): Deletion,
        answer: &str,
    ) -> Result<Answer, Refusal> {
        let (Some(shelf), "y" | "yes") = (self.shelf, answer) else {
            return Ok(Reply::says("Nothing was deleted.").into());
        };
        let mut faults = Vec::new();
        for item in &self.items[items.clone()] {
            if let Choice::Resume(path) | Choice::Watch(path) = &item.choice
                && let Err(fault) = world.resource_mut::<Storage>().delete_game(path)
            {
                faults.push(fault);
            }
        }
        let deleted = items.len() - faults.len();
        let mut words = format!("Deleted {}.", counted(deleted as u64, "game"));
        // The command is refused only if no game could be deleted. Otherwise the reply tells of the
        // first fault.
        match faults.first() {
            Some(fault) if deleted == 0 => return Err(fault.clone()),
            Some(fault) => words += &format!(" {fault}"),
            None => {}
        }
        // A full disk may now have room for the writes that are waiting.
        Storage::try_again(world);
        let next = match Self::of_shelf(world, shelf) {
            Ok(list) => {
                let nearest_to_deleted = items.start.min(list.items.len() - 1);
                Mode::Menu(Self { suggested: nearest_to_deleted, ..list })
            }
            // The list is empty now, or cannot be read.
            Err(_) => Mode::menu(world),
        };
        Ok(Answer::from(next).saying(words))
    }
}

/// The item for a stored game, which says how far it got and when. Choosing it continues an
/// unfinished game, or opens the replay of a finished one.
fn item_for_save(save: ListedSave, shelf: Shelf, registry: &Registry) -> Item {
    let ending = match save.status() {
        Status::Playing => "",
        Status::Won => "won, ",
        Status::Lost => "lost, ",
        Status::Over => "over, ",
    };
    let mut about = format!("{ending}{}", save.progress);
    if save.shows_seed(registry) {
        about += &format!(", seed {}", save.seed);
    }
    about += &save.saved_at.strftime(", %Y-%m-%d %H:%M").to_string();
    let choice = match shelf {
        Shelf::Unfinished => Choice::Resume(save.path),
        Shelf::Finished => Choice::Watch(save.path),
    };
    Item::new(&save.title, about, choice)
}
