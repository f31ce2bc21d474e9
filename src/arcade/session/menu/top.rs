//! The first menu. Scripts choose from it by number, so its order is fixed and new entries come
//! last.

use bevy::prelude::*;

use super::{Choice, Item, Menu, progress::Progress};
use crate::arcade::{
    clock::Clock,
    player::{Notices, Shelf},
    registry::{GameInfo, Registry},
    session::Mode,
    text::counted,
};

impl Menu {
    /// Builds the first menu, in which each game's entries show the player's progress.
    pub(in crate::arcade::session) fn top(world: &mut World) -> Self {
        let mut progress = Progress::read(world);
        let about_unfinished = match &progress.unfinished {
            Ok(saves) if saves.is_empty() => "nothing yet".to_owned(),
            Ok(saves) => counted(saves.len() as u64, "unfinished game"),
            Err(refusal) => {
                world.resource_mut::<Notices>().tell_once(&refusal.to_string());
                "the folder cannot be read".to_owned()
            }
        };
        let in_records =
            |label, about: &str, choice| Item::new(label, about, choice).in_group("Records");
        let registry = world.resource::<Registry>();

        let is_listed_first = |game: &GameInfo| !game.is_listed_last && game.variant_of.is_none();

        let mut items =
            vec![in_records("Continue", &about_unfinished, Choice::Shelf(Shelf::Unfinished))];
        for (game, _) in registry.games.iter().filter(|(game, _)| is_listed_first(game)) {
            for entry in &game.entries {
                items.push(progress.item(world, game, entry));
            }
        }
        items.push(in_records("Scores", "the best results", Choice::Scores));
        items.push(in_records("Replays", "watch a finished game", Choice::Shelf(Shelf::Finished)));
        // The entries that plugins have added to a game.
        for (game, _) in &registry.games {
            for entry in &registry.additions(game.id).entries {
                items.push(progress.item(world, game, entry));
            }
        }
        let settings = Item::new("Settings", "theme, speed, text size and keys", Choice::Settings);
        items.push(settings.in_group("Settings"));
        // The games and the plugins' entries that have asked to be listed after Settings.
        for (game, _) in &registry.games {
            let games_entries = if game.is_listed_last { &game.entries[..] } else { &[] };
            for entry in games_entries.iter().chain(&registry.additions(game.id).last_entries) {
                items.push(progress.item(world, game, entry));
            }
        }
        items.push(in_records("Stats", "games played and won, and feats", Choice::Stats));
        for (variant, _) in registry.games.iter().filter(|(game, _)| game.variant_of.is_some()) {
            for entry in &variant.entries {
                items.push(progress.item(world, variant, entry));
            }
        }

        let has_unfinished = progress.unfinished.is_ok_and(|saves| !saves.is_empty());
        Self {
            // Item 0 is Continue, and item 1 is the first game.
            suggested: if has_unfinished { 0 } else { 1 },
            is_top: true,
            day: Some(world.resource::<Clock>().today()),
            ..Self::new("Glyphcade", items)
        }
    }
}

/// Makes the first menu or the calendar again if it has been left open past midnight.
pub(crate) fn follow_the_date(world: &mut World) {
    let today = world.resource::<Clock>().today();
    let Mode::Menu(menu) = world.resource_mut::<Mode>().into_inner() else { return };
    // Only the first menu and the calendar have a day, so any other list is left as it is.
    if menu.day.is_none_or(|day| day == today) {
        return;
    }
    let calendar = menu.calendar.take().and_then(|calendar| calendar.at(world, today).ok());
    let menu = calendar.unwrap_or_else(|| Menu::top(world));
    *world.resource_mut::<Mode>() = Mode::Menu(menu);
}
