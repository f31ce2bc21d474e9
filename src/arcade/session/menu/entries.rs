//! The entries that games declare, as lists and as series.

use std::{path::Path, sync::Arc};

use bevy::prelude::*;

use super::{
    Choice, Item, Menu,
    difficulties::{Climb, wins_in_words},
    lessons::{lesson_due, note_offered},
    own_levels, packs,
    progress::{Progress, best_stars},
    setups::{check_playable, complete_setup_of, preview_entry, setup_of},
};
use crate::arcade::{
    clock::Clock,
    player::{Notices, Score, Storage, best_in},
    refusal::Refusal,
    registry::{GameInfo, MenuEntry, Opens, Registry, Setup},
    screen::{Medium, Screen},
    session::{Answer, Mode, Play, lifecycle},
};

impl Menu {
    /// The list of an entry's children. The first playable level with no star is suggested.
    pub(super) fn of_entry(world: &mut World, game: &Arc<GameInfo>, entry: &MenuEntry) -> Self {
        let mut progress = Progress::read(world);
        let children = match entry.fresh_children {
            Some(children_for) => children_for(world.resource::<Clock>().today()),
            None => entry.children.clone(),
        };
        let has_stars = entry.is_series || entry.fresh_children.is_some();
        let mut items = Vec::new();
        let mut suggested = None;
        for child in &children {
            let mut item = progress.item(world, game, child);
            let wins = progress.wins(world, game, child);
            if has_stars {
                item.stars = Some(best_stars(&wins));
            }
            let is_won = !wins.is_empty();
            if entry.has_difficulties && is_won {
                item.about += &format!("; {}", wins_in_words(&wins));
            }
            item.best = best_in(wins).map(Score::words);

            // An entry names a level file by its absolute path, and a built-in level by a bare
            // name.
            let file = Path::new(child.document_name());
            let is_file = file.has_root();
            if is_file && let Err(refusal) = check_playable(world, game, child) {
                Notices::left_alone(world, &refusal);
                item.about = "cannot be played".to_owned();
            } else if suggested.is_none() && item.stars == Some(0) {
                suggested = Some(items.len());
            }
            if is_file {
                item.mark_if_own(world.resource::<Storage>(), file);
            }
            items.push(item);
            // Such a list ends at its first level that is not won, which is the one to play.
            if entry.opens_in_turn && !is_won {
                suggested = Some(items.len() - 1);
                break;
            }
        }
        if entry.has_difficulties {
            suggested = Some(Climb::of(entry, game, &mut progress, world).suggested);
        }
        // A variant's list ends with the game that it is a variant of.
        let registry = world.resource::<Registry>();
        if let Some(Ok(classic)) = game.variant_of.map(|id| registry.find(id.name())) {
            let item = progress.item(world, &classic, &classic.entries[0]);
            items.push(Item { label: "Classic".to_owned(), ..item });
        }
        // Looking up the wins may have given ids to new level files, which are stored here.
        progress.ledger.write(world);
        Self {
            suggested: suggested.unwrap_or_default(),
            chapters: entry.is_series.then_some(entry.chapters),
            own_list: own_levels::pack_listed_by(game, &items),
            ..Self::new(&entry.label, items)
        }
    }

    /// The list that a set-up's level is on, with that level selected: its series, or the calendar.
    /// If there is such a list, the game is taken out of the world.
    pub fn around(world: &mut World, setup: &Setup) -> Option<Self> {
        if let Some(day) = setup.game.daily.and_then(|daily| (daily.day_of)(&setup.key())) {
            lifecycle::clear(world);
            return Self::of_calendar(world, &setup.game, day).ok();
        }
        let (series, place) = place_in_series(world, setup)?;
        lifecycle::clear(world);
        Some(Self { suggested: place, ..Self::of_entry(world, &setup.game, &series) })
    }

    /// How the game of the item at this index looks at its start, or `None` if the item has no game
    /// that can be dealt. Dealing it takes any other game out of the world.
    pub fn preview(&self, world: &mut World, item: usize) -> Option<Screen> {
        let Choice::Entry(game, entry) = &self.items[item].choice else { return None };
        preview_entry(world, game, entry)
    }

    /// A board to show the themes on: the first level of the first series.
    pub fn sample(world: &mut World) -> Option<Screen> {
        let (game, level) = first_level(world.resource::<Registry>())?;
        preview_entry(world, &game, &level)
    }
}

/// The first level of the first series that any game lists, with that game.
fn first_level(registry: &Registry) -> Option<(Arc<GameInfo>, MenuEntry)> {
    for (game, _) in &registry.games {
        if let Some(series) = game.entries.iter().find(|entry| entry.is_series) {
            return Some((game.clone(), series.children.first()?.clone()));
        }
    }
    None
}

/// Starts an entry's game, or else a lesson that is due before it and that leads on to it.
pub(super) fn start_entry(
    world: &mut World,
    game: Arc<GameInfo>,
    entry: &MenuEntry,
) -> Result<Mode, Refusal> {
    // Such an entry has no level of its own: a new one is made each time.
    if let Opens::Made(make) = entry.opens {
        return Menu::make_another(world, &game, entry, make);
    }
    let lesson = lesson_due(world, &game, entry);
    let setup = setup_of(world, game, lesson.unwrap_or(entry))?;
    let mut mode = Mode::start(world, setup)?;
    if let Some(lesson) = lesson
        && let Mode::Playing(play) = &mut mode
    {
        note_offered(world, lesson);
        play.lead_to(entry.clone(), entry.label.clone());
    }
    Ok(mode)
}

/// Whether an entry starts this set-up, whatever its seed.
pub(super) fn entry_starts(world: &World, entry: &MenuEntry, setup: &Setup) -> bool {
    complete_setup_of(world, &setup.game, entry).is_some_and(|started| started.key() == setup.key())
}

/// The series or pack that a set-up's level is in, and the level's index there.
pub(in crate::arcade::session) fn place_in_series(
    world: &World,
    setup: &Setup,
) -> Option<(MenuEntry, usize)> {
    // If the game's series are made of levels, a set-up with no level is in none of them.
    if setup.game.level_entry.is_some() && setup.document().is_none() {
        return None;
    }
    if let Some(found) = packs::place_in_pack(world.resource::<Storage>(), setup) {
        return Some(found);
    }
    for series in world.resource::<Registry>().series(&setup.game) {
        if let Some(place) =
            series.children.iter().position(|level| entry_starts(world, level, setup))
        {
            return Some((series.clone(), place));
        }
    }
    None
}

/// The entries that follow a set-up's level in its series, or `None` if it is in no series.
pub(crate) fn rest_of_series(world: &World, setup: &Setup) -> Option<Vec<MenuEntry>> {
    let (mut series, place) = place_in_series(world, setup)?;
    Some(series.children.split_off(place + 1))
}

/// Starts the first of these entries that can be played, and tells the player of those that cannot.
/// In the window, an unfinished game of that entry is continued instead.
pub(crate) fn start_first(
    world: &mut World,
    game: &Arc<GameInfo>,
    entries: &[MenuEntry],
) -> Result<Answer, Refusal> {
    let Some((last, others)) = entries.split_last() else {
        let message = "`next` leads on only after a win in the campaign or a pack.";
        return Err(Refusal::new("no_next", message));
    };
    let is_window = *world.resource::<Medium>() == Medium::Window;
    let mut progress = if is_window { Some(Progress::read(world)) } else { None };
    let mut start = |world: &mut World, entry| {
        if let Some(progress) = &mut progress
            && let Some(save) = progress.in_progress(world, game, entry)
        {
            return continue_game(world, &save.path);
        }
        start_entry(world, game.clone(), entry).map(Answer::from)
    };
    for entry in others {
        match start(world, entry) {
            Ok(answer) => return Ok(answer),
            Err(refusal) => Notices::left_alone(world, &refusal),
        }
    }
    // With no entry left to try, this one's refusal is returned.
    start(world, last)
}

/// Resumes the game in the file `save`, and tells the player that it is not a new one.
pub(super) fn continue_game(world: &mut World, save: &Path) -> Result<Answer, Refusal> {
    Ok(Answer::from(Play::resume_file(world, save)?).saying("Continued where you left it."))
}
