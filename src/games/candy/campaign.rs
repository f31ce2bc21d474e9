//! The built-in levels: finding them by name, and listing them.

use std::{error::Error, sync::LazyLock};

use bevy::prelude::*;

use super::{
    board::CANDY,
    built_in::{
        CAMPAIGN, CHAPTERS, LESSON_CHAPTERS, LESSONS, LESSONS_BEFORE, PUZZLE_CHAPTERS, PUZZLES,
    },
    daily,
    level::{text_of, texts_of},
    tools,
};
use crate::arcade::{
    refusal::Refusal,
    registry::{
        Claim, Document, GameOption, Invocation, MenuEntry, NameOf, Opens, Registry, Setup,
        Subcommand, registry,
    },
    screen::{Role, Span},
    session::{open, series_named},
    text::{printable, warn, with_author},
};

// These are made only once: each title takes parsing a file, and every trial world builds this
// plugin again.
static CAMPAIGN_ENTRIES: LazyLock<Vec<MenuEntry>> = LazyLock::new(campaign_entries);
static LESSON_ENTRIES: LazyLock<Vec<MenuEntry>> = LazyLock::new(|| menu_entries(LESSONS));
static PUZZLE_ENTRIES: LazyLock<Vec<MenuEntry>> = LazyLock::new(|| menu_entries(PUZZLES));

/// Claims the built-in levels' names, and adds `glyphcade levels` and menu entries such as Puzzles.
pub(super) struct CampaignPlugin;

impl Plugin for CampaignPlugin {
    fn build(&self, app: &mut App) {
        for name in CAMPAIGN.iter().map(|(name, _)| *name).chain(["daily"]) {
            claim_name(&mut registry(app), self, name);
        }
        registry(app).additions_mut(CANDY).entries.extend(later_menu_entries());
        registry(app).additions_mut(CANDY).last_entries.extend([
            daily::calendar(),
            lessons(),
            tools::another_puzzle(),
        ]);
        let pack_help = "List a pack instead: `puzzles`, `lessons`, one of yours, or a folder";
        registry(app).subcommands.push(Subcommand {
            name: "levels",
            about: "List the built-in levels, in campaign order",
            game: None,
            options: vec![GameOption::text("pack", pack_help, |name| Ok(name.to_owned()))],
            run: list_levels,
        });
    }
}

/// The entries that the menu lists after those of all the games.
fn later_menu_entries() -> [MenuEntry; 6] {
    let puzzles = MenuEntry::new("Puzzles", "")
        .with_icon(Span::new("◈", Role::Blue))
        .series(PUZZLE_ENTRIES.clone());
    let after_puzzles = "There is a puzzle each day under Daily, and always Another puzzle.";
    let endless = MenuEntry::new("Endless", "match three, with no target and no hurry")
        .with("endless", "true")
        .in_group("Free play");
    let own_levels = MenuEntry::new("My levels", "your own levels and packs").in_group("Workshop");
    let editor =
        MenuEntry::new("Editor", "draw a level, balance it and play it").in_group("Workshop");
    [
        daily::past_days(),
        MenuEntry { chapters: PUZZLE_CHAPTERS, afterwards: Some(after_puzzles), ..puzzles },
        endless,
        MenuEntry { opens: Opens::OwnLevels, ..own_levels },
        tools::surprise_me(),
        MenuEntry { opens: Opens::Editor, ..editor },
    ]
}

/// The menu's entry for the series of lessons.
fn lessons() -> MenuEntry {
    let entry = MenuEntry::new("Lessons", "").with_icon(Span::new("✎", Role::Violet));
    let afterwards = Some("The Campaign puts it all to use.");
    MenuEntry { chapters: LESSON_CHAPTERS, afterwards, ..entry.series(LESSON_ENTRIES.clone()) }
}

/// The campaign's levels, each with the lessons that come before it.
fn campaign_entries() -> Vec<MenuEntry> {
    let mut levels = menu_entries(CAMPAIGN);
    for (name, lesson) in LESSONS_BEFORE {
        let level = levels.iter_mut().find(|level| level.document_name() == *name);
        let lesson = LESSON_ENTRIES.iter().find(|entry| entry.document_name() == *lesson);
        let (level, lesson) = level.zip(lesson).expect("the list names built-in levels");
        level.lessons.push(lesson.clone());
    }
    levels
}

/// Finds a built-in level by its name, in either case and with spaces for hyphens, or a daily level
/// or puzzle by its date, as in `daily-2026-12-25`.
pub(super) fn find(wanted: &str) -> Option<Document> {
    let wanted = wanted.trim().to_lowercase().replace(' ', "-");
    if wanted.starts_with("daily-") {
        return daily::find(&wanted);
    }
    let (name, text) =
        CAMPAIGN.iter().chain(PUZZLES).chain(LESSONS).find(|(name, _)| *name == wanted)?;
    // A lesson gives way: a file or a level of the player's with its name is opened in its place.
    Some(Document { gives_way: name.starts_with("lessons/"), ..Document::built_in(*name, *text) })
}

/// Claims a level's name for the plugin, so that a clash with another plugin's level is noticed.
pub(super) fn claim_name(registry: &mut Registry, plugin: &impl Plugin, name: &str) {
    registry.owners.claim(plugin, Claim::in_game(CANDY, NameOf::Level, name));
}

pub(super) fn menu_entries(levels: &[(&str, &str)]) -> Vec<MenuEntry> {
    levels.iter().map(|(name, text)| menu_entry(name, text)).collect()
}

/// The menu's entry for the level with this name and this text.
pub(super) fn menu_entry(name: &str, text: &str) -> MenuEntry {
    let [title, author] = texts_of(text, ["name", "author"]);
    // A level's opening comment says what it is about.
    let idea = text.lines().next().and_then(|line| line.strip_prefix("# ")).unwrap_or_default();
    let title = if title.is_empty() { name } else { &title };
    let about = with_author(printable(idea), &author);
    MenuEntry::new(printable(title), about).with("level", name)
}

/// The menu's entry for the campaign.
pub(super) fn series() -> MenuEntry {
    MenuEntry {
        chapters: CHAPTERS,
        afterwards: Some(
            "There is a new level each day under Daily, and any number under Surprise me.",
        ),
        ..MenuEntry::new("Campaign", "")
            .with_icon(Span::new("★", Role::Yellow))
            .series(CAMPAIGN_ENTRIES.clone())
    }
}

/// Runs `glyphcade levels`. A level that cannot be played gets a warning, and is left out.
fn list_levels(world: &mut World, call: Invocation) -> Result<(), Box<dyn Error>> {
    let game = world.resource::<Registry>().find(CANDY.name())?;
    let pack = call.values.get("pack").map_or("campaign", String::as_str);
    let mut has_playable_level = false;
    for (number, level) in (1..).zip(series_named(world, &game, pack)?.children) {
        let name = level.document_name();
        let mut setup = Setup::new(game.clone());
        if let Err(refusal) = try_level(world, &mut setup, name) {
            warn(refusal);
            continue;
        }
        has_playable_level = true;
        let title = &level.label;
        let tip = setup.document().and_then(|file| text_of(file.text(), "tip")).unwrap_or_default();
        if call.json {
            writeln!(
                call.out,
                "{}",
                serde_json::json!({"name": name, "number": number, "title": title, "tip": tip})
            )?;
        } else {
            writeln!(call.out, "{number:>2}. {:<18} {tip}", printable(name))?;
        }
    }
    if !has_playable_level {
        return Err(Refusal::new("bad_level", "no level of this pack can be played.")
            .at(pack)
            .into());
    }
    Ok(())
}

/// Puts the level of this name in the set-up. A level from a file is also dealt, to check that it
/// can be played.
fn try_level(world: &mut World, setup: &mut Setup, name: &str) -> Result<(), Refusal> {
    setup.give("level", name.as_ref(), world)?;
    if setup.document().is_some_and(|level| level.path.is_some()) {
        open(world, setup, None)?;
    }
    Ok(())
}
