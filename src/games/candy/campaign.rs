//! The built-in levels: the campaign, and the daily level.

use std::error::Error;

use bevy::prelude::*;
use jiff::civil::Date;

use super::board::CANDY;
use crate::arcade::{
    registry::{Document, Invocation, MenuEntry, Registry, Subcommand, registry, today},
    text::printable,
};

macro_rules! levels {
    ($($name:literal),* $(,)?) => {
        [$(($name, include_str!(concat!("../../../assets/levels/", $name, ".toml")))),*]
    };
}

/// Each level's name and text, in the order of play.
const CAMPAIGN: &[(&str, &str)] = &levels![
    "first-bite",
    "ripple",
    "stripes",
    "gift-wrap",
    "rainbow",
    "crossfire",
    "fireworks",
    "doughnut",
    "red-order",
    "fruit-basket",
    "puddle",
    "double-dip",
    "first-frost",
    "four-flavours",
    "thick-ice",
    "hourglass",
    "four-corners",
    "twin-towers",
    "the-wall",
    "sweet-heart",
    "islands",
    "the-vault",
    "chequers",
    "pillars",
    "staircase",
    "jam-session",
    "glacier",
    "lattice",
    "three-wishes",
    "moat",
    "wide-open",
    "the-crown",
];

/// The rows of the map, of eight levels each.
const CHAPTERS: &[&str] = &["First tastes", "Jelly and ice", "Tight corners", "The crown"];

/// The daily level takes its board from these, Monday first.
const WEEK: [(&str, &str); 7] = levels![
    "daily/monday",
    "daily/tuesday",
    "daily/wednesday",
    "daily/thursday",
    "daily/friday",
    "daily/saturday",
    "daily/sunday",
];

/// Adds `glyphcade levels`.
pub(super) struct CampaignPlugin;

impl Plugin for CampaignPlugin {
    fn build(&self, app: &mut App) {
        for name in CAMPAIGN.iter().map(|(name, _)| *name).chain(["daily"]) {
            claim_name(&mut registry(app), self, name);
        }
        registry(app).additions_mut(CANDY).entries.push(super::daily::past_days());
        let about = "List the built-in levels, in campaign order";
        registry(app).subcommands.push(Subcommand {
            name: "levels",
            about,
            game: None,
            options: Vec::new(),
            run: list_levels,
        });
    }
}

/// Finds a level by its name, its title, `daily`, or `daily-2026-12-25`.
pub(super) fn find(wanted: &str) -> Option<Document> {
    let wanted = wanted.trim().to_lowercase().replace(' ', "-");
    match wanted.strip_prefix("daily") {
        Some("") => Some(daily(today())),
        Some(date) => {
            date.strip_prefix('-')?.parse().ok().filter(|date: &Date| date.year() > 0).map(daily)
        }
        None => CAMPAIGN
            .iter()
            .find(|(name, _)| *name == wanted)
            .map(|(name, text)| Document::built_in(*name, *text)),
    }
}

fn daily(date: Date) -> Document {
    let (_, board) = WEEK[date.weekday().to_monday_zero_offset() as usize];
    let text = format!("name = \"Daily {date}\"\nseed = \"{}\"\n{board}", date.strftime("%Y%m%d"));
    Document::built_in(format!("daily-{date}"), text)
}

/// A built-in level's title and tip.
fn blurb(text: &str) -> [String; 2] {
    let keys: toml::Table = text.parse().unwrap_or_default();
    ["name", "tip"]
        .map(|key| keys.get(key).and_then(toml::Value::as_str).unwrap_or_default().to_owned())
}

pub(super) fn claim_name(registry: &mut Registry, plugin: &impl Plugin, name: &str) {
    registry.owners.claim(plugin, Some(CANDY), format!("the level name `{}`", name.to_lowercase()));
}

pub(super) fn menu_entry(name: &str, text: &str) -> MenuEntry {
    let [title, _] = blurb(text);
    // A level's opening comment says what it is about.
    let idea = text.lines().next().and_then(|line| line.strip_prefix("# ")).unwrap_or_default();
    let title = if title.is_empty() { name } else { &title };
    MenuEntry::new(printable(title), printable(idea)).with("level", name)
}

pub(super) fn series() -> MenuEntry {
    let levels = CAMPAIGN.iter().map(|(name, text)| menu_entry(name, text));
    MenuEntry { chapters: CHAPTERS, ..MenuEntry::new("Campaign", "").series(levels) }
}

fn list_levels(_: &mut World, call: Invocation) -> Result<(), Box<dyn Error>> {
    for (number, (name, text)) in (1..).zip(CAMPAIGN) {
        let [title, tip] = blurb(text);
        if call.json {
            writeln!(
                call.out,
                "{}",
                serde_json::json!({"name": name, "number": number, "title": title, "tip": tip})
            )?;
        } else {
            writeln!(call.out, "{number:>2}. {name:<18} {tip}")?;
        }
    }
    Ok(())
}
