//! The entries that games declare, as lists and as series.

use std::{path::Path, sync::Arc};

use bevy::prelude::*;

use super::{
    Choice, Item, Menu, own_levels, packs,
    progress::{Progress, best_stars},
};
use crate::arcade::{
    clock::Clock,
    player::{Notices, Score, best_in},
    refusal::Refusal,
    registry::{GameInfo, MenuEntry, Registry, Setup},
    screen::{Medium, Screen},
    session::{Answer, Mode, Play, draw_game, lifecycle},
};

impl Menu {
    pub(super) fn of_entry(world: &mut World, game: &Arc<GameInfo>, entry: &MenuEntry) -> Self {
        let mut progress = Progress::read(world);
        let today = world.resource::<Clock>().today();
        let children =
            entry.fresh_children.map_or_else(|| entry.children.clone(), |make| make(today));
        let has_stars = entry.is_series || entry.fresh_children.is_some();
        let mut items = Vec::new();
        let mut suggested = None;
        for child in &children {
            let item = progress.item(world, game, child);
            let wins = progress.wins(world, game, child);
            let mut item = Item {
                stars: has_stars.then(|| best_stars(&wins)),
                best: best_in(wins).map(Score::words),
                ..item
            };
            let file = Path::new(child.document_name());
            if let Some(Err(refusal)) = file.has_root().then(|| packs::check(world, game, child)) {
                Notices::left_alone(world, &refusal);
                "cannot be played".clone_into(&mut item.about);
            } else if item.stars == Some(0) {
                suggested.get_or_insert(items.len());
            }
            if file.has_root() {
                item.mark_if_own(world.resource(), file);
            }
            items.push(item);
        }
        progress.ledger.write(world);
        let suggested = suggested.unwrap_or_default();
        let chapters = entry.is_series.then_some(entry.chapters);
        let own_list = own_levels::pack_listed_by(game, &items);
        Self { suggested, chapters, own_list, ..Self::new(&entry.label, items) }
    }

    /// The series that a set-up is part of, with its level suggested.
    pub fn around(world: &mut World, setup: &Setup) -> Option<Self> {
        let (series, place) = place_in_series(world, setup)?;
        lifecycle::clear(world);
        Some(Self { suggested: place, ..Self::of_entry(world, &setup.game, &series) })
    }

    /// How an item's game looks at its start.
    pub fn preview(&self, world: &mut World, item: usize) -> Option<Screen> {
        let Choice::Entry(game, entry) = &self.items[item].choice else { return None };
        preview(world, game, entry)
    }

    /// A board to show the themes on: the first level of the first series.
    pub fn sample(world: &mut World) -> Option<Screen> {
        let games = world.resource::<Registry>().games.iter().map(|(game, _)| game);
        let mut entries =
            games.flat_map(|game| game.entries.iter().map(move |entry| (game, entry)));
        let (game, series) = entries.find(|(_, entry)| entry.is_series)?;
        let (game, level) = (game.clone(), series.children.first()?.clone());
        preview(world, &game, &level)
    }
}

/// Deals a game that no one is told of, draws it and clears it away.
pub(super) fn preview(
    world: &mut World,
    game: &Arc<GameInfo>,
    entry: &MenuEntry,
) -> Option<Screen> {
    let setup = complete_setup_of(world, game, entry)?;
    let screen = lifecycle::open(world, &setup, None).ok().map(|()| draw_game(world));
    lifecycle::clear(world);
    screen
}

pub(super) fn setup_of(
    world: &World,
    game: Arc<GameInfo>,
    entry: &MenuEntry,
) -> Result<Setup, Refusal> {
    let mut setup = Setup::new(game);
    for (option, value) in &entry.options {
        setup.give(option, value.as_ref(), world)?;
    }
    Ok(setup)
}

/// The set-up of an entry's games, but for the seed.
pub(super) fn complete_setup_of(
    world: &World,
    game: &Arc<GameInfo>,
    entry: &MenuEntry,
) -> Option<Setup> {
    let mut setup = Setup { seed: Some(0), ..setup_of(world, game.clone(), entry).ok()? };
    setup.complete().ok().map(|()| setup)
}

pub(super) fn start_entry(
    world: &mut World,
    game: Arc<GameInfo>,
    entry: &MenuEntry,
) -> Result<Mode, Refusal> {
    let setup = setup_of(world, game, entry)?;
    Mode::start(world, setup)
}

fn starts(world: &World, entry: &MenuEntry, setup: &Setup) -> bool {
    complete_setup_of(world, &setup.game, entry).is_some_and(|own| own.key() == setup.key())
}

/// The game's own series, and those that plugins have added.
pub(super) fn all_series<'a>(
    world: &'a World,
    game: &'a GameInfo,
) -> impl Iterator<Item = &'a MenuEntry> {
    let added = &world.resource::<Registry>().additions(game.id).entries;
    game.entries.iter().chain(added).filter(|entry| entry.is_series)
}

fn place_in_series(world: &World, setup: &Setup) -> Option<(MenuEntry, usize)> {
    // Where a series is of levels, a game with no level is in none.
    if setup.game.level_entry.is_some() && setup.document().is_none() {
        return None;
    }
    packs::place_in_pack(world.resource(), setup).or_else(|| {
        all_series(world, &setup.game).find_map(|series| {
            let place = series.children.iter().position(|level| starts(world, level, setup))?;
            Some((series.clone(), place))
        })
    })
}

/// The levels of its series that come after a set-up's, or `None` if it is in no series.
pub(crate) fn rest_of_series(world: &World, setup: &Setup) -> Option<Vec<MenuEntry>> {
    let found = place_in_series(world, setup);
    found.map(|(mut series, place)| series.children.split_off(place + 1))
}

/// Starts the first of these that is not broken, and names those that are. The window continues a
/// game of it that is in progress.
pub(crate) fn start_first(
    world: &mut World,
    game: &Arc<GameInfo>,
    entries: &[MenuEntry],
) -> Result<Answer, Refusal> {
    let Some((last, others)) = entries.split_last() else {
        return Err(Refusal::new(
            "no_next",
            "`next` leads on only after a win in the campaign or a pack.",
        ));
    };
    let mut progress =
        (*world.resource::<Medium>() == Medium::Window).then(|| Progress::read(world));
    let mut start = |world: &mut World, entry| match progress
        .as_mut()
        .and_then(|progress| progress.in_progress(world, game, entry))
    {
        Some(save) => continue_game(world, &save.path),
        None => start_entry(world, game.clone(), entry).map(Answer::from),
    };
    for entry in others {
        match start(world, entry) {
            Ok(answer) => return Ok(answer),
            Err(refusal) => Notices::left_alone(world, &refusal),
        }
    }
    start(world, last)
}

pub(super) fn continue_game(world: &mut World, save: &Path) -> Result<Answer, Refusal> {
    Ok(Answer::from(Play::resume_file(world, save)?).saying("Continued where you left it."))
}
