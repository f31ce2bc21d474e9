//! The lists of unfinished and finished games, and deleting from them.

use std::ops::Range;

use bevy::prelude::*;

use super::{Choice, Item, Menu};
use crate::arcade::{
    player::{ListedSave, Shelf, Storage},
    refusal::Refusal,
    registry::{Registry, Reply, Status},
    screen::Medium,
    session::{Answer, Mode},
    text::counted,
};

/// The items that are about to be deleted.
pub(super) struct Deletion(Range<usize>);

impl Menu {
    pub(super) fn of_shelf(world: &mut World, shelf: Shelf) -> Result<Self, Refusal> {
        let (title, none) = match shelf {
            Shelf::Unfinished => ("Continue", "There is no unfinished game to continue."),
            Shelf::Finished => ("Replays", "There is no finished game to watch yet."),
        };
        let items: Vec<Item> = Storage::list(world, shelf)?
            .into_iter()
            .map(|save| item(save, shelf, world.resource()))
            .collect();
        if items.is_empty() {
            return Err(Refusal::new("no_save", none));
        }
        Ok(Self { shelf: Some(shelf), ..Self::new(title, items) })
    }

    /// The question that the next line answers, if one is open.
    pub fn question(&self) -> Option<String> {
        let Some(Deletion(items)) = &self.deletion else { return self.question_on_own() };
        let what = match &self.items[items.clone()] {
            [item] => format!("{}. {}", items.end, item.label),
            all => format!("all {}", counted(all.len() as u64, "finished game")),
        };
        Some(format!("Delete {what} for good (y/n)?"))
    }

    pub(crate) fn drop_question(&mut self) {
        self.deletion = None;
        self.asked = None;
    }

    /// Takes the rest of `delete 3`, `delete 3 yes` or `delete all`.
    pub(super) fn delete(&mut self, world: &mut World, rest: &str) -> Result<Answer, Refusal> {
        let (which, is_sure) =
            rest.strip_suffix(" yes").map_or((rest, false), |which| (which, true));
        let deletion = Deletion(match (self.shelf, which) {
            (None, _) => {
                return Err(Refusal::new("no_save", "Delete in Continue, Replays or My levels."));
            }
            (Some(Shelf::Finished), "all") => 0..self.items.len(),
            (Some(Shelf::Unfinished), "all") => {
                return Err(Refusal::new(
                    "unknown_command",
                    "Unfinished games are deleted one at a time.",
                ));
            }
            _ => self.find(which).map(|at| at..at + 1)?,
        });
        if is_sure {
            return self.answer_deletion(world, deletion, "yes");
        }
        if *world.resource::<Medium>() == Medium::Json {
            let message = format!("JSON asks no questions, so say `delete {which} yes`.");
            return Err(Refusal::new("incomplete_command", message));
        }
        self.deletion = Some(deletion);
        Ok(Reply::default().into())
    }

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
            if let Choice::Resume(path) | Choice::Watch(path) = &item.choice {
                faults.extend(world.resource_mut::<Storage>().delete_game(path).err());
            }
        }
        let deleted = items.len() - faults.len();
        let mut told = format!("Deleted {}.", counted(deleted as u64, "game"));
        match faults.first() {
            Some(fault) if deleted == 0 => return Err(fault.clone()),
            Some(fault) => told += &format!(" {fault}"),
            None => {}
        }
        // There may now be room for what is waiting.
        Storage::try_again(world);
        let next = match Self::of_shelf(world, shelf) {
            Ok(list) => {
                Mode::Menu(Self { suggested: items.start.min(list.items.len() - 1), ..list })
            }
            Err(_) => Mode::menu(world),
        };
        Ok(Answer::from(next).saying(told))
    }
}

fn item(save: ListedSave, shelf: Shelf, registry: &Registry) -> Item {
    let ending = match save.status() {
        Status::Playing => "",
        Status::Won => "won, ",
        Status::Lost => "lost, ",
        Status::Over => "over, ",
    };
    let when = save.saved_at.strftime("%Y-%m-%d %H:%M");
    let seed = save.shows_seed(registry).then(|| format!(", seed {}", save.seed));
    let about = format!("{ending}{}{}, {when}", save.progress, seed.unwrap_or_default());
    let choice = if shelf == Shelf::Unfinished { Choice::Resume } else { Choice::Watch };
    Item::new(&save.title, about, choice(save.path))
}
