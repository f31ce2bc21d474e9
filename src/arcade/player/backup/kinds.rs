//! The kinds of file that a backup holds, which their names tell apart. It holds no other.

use crate::arcade::{
    player::{DOCUMENT_LIMIT, DRAFT_LIMIT, SAVE_LIMIT, Save, check_spelling},
    refusal::Refusal,
};

use super::BACKUP_LIMIT;

pub(super) const SCORES: &str = "scores.jsonl";
pub(super) const HELP: &str = "help.jsonl";
pub(super) const FEATS: &str = "feats.jsonl";
pub(super) const LEDGER: &str = "levels.jsonl";
pub(super) const SETTINGS: &str = "settings.toml";
pub(super) const THEMES: &str = "themes";

/// In the order in which they are restored: if the disk fills up, what matters most is on it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Kind {
    Level,
    /// A pack's title, or its order.
    PackFile,
    Ledger,
    Scores,
    Help,
    Feats,
    Draft,
    /// Says which draft of version 1 is the newest.
    DraftNote,
    Settings,
    Theme,
    Save,
    Replay,
}

impl Kind {
    /// The kind of file that has this name in a backup, or `None` if a backup holds no such file.
    /// The spelling of the name is not checked.
    pub fn of(name: &str) -> Option<Self> {
        let parts: Vec<&str> = name.split('/').collect();
        let is_toml = name.to_ascii_lowercase().ends_with(".toml");
        let is_json = name.ends_with(".json");
        Some(match parts[..] {
            [SCORES] => Self::Scores,
            [HELP] => Self::Help,
            [FEATS] => Self::Feats,
            [LEDGER] => Self::Ledger,
            [SETTINGS] => Self::Settings,
            [THEMES, _] if is_toml => Self::Theme,
            ["saves", _] if is_json => Self::Save,
            ["replays", _] if is_json => Self::Replay,
            ["drafts", "latest.txt"] => Self::DraftNote,
            ["drafts", _] if is_json || is_toml => Self::Draft,
            ["levels", file] | ["levels", _, file] => match file {
                "pack.toml" | "play-order.txt" => Self::PackFile,
                _ if is_toml => Self::Level,
                _ => return None,
            },
            _ => return None,
        })
    }

    /// Whether it is a file of lines that is only ever added to.
    pub fn has_lines(self) -> bool {
        matches!(self, Self::Ledger | Self::Scores | Self::Help | Self::Feats)
    }

    /// The size of the largest file of this kind that a backup may hold, in MiB.
    pub fn limit(self) -> u64 {
        match self {
            Self::Ledger | Self::Scores | Self::Help | Self::Feats => BACKUP_LIMIT,
            Self::Save | Self::Replay => SAVE_LIMIT,
            Self::Draft => DRAFT_LIMIT,
            _ => DOCUMENT_LIMIT,
        }
    }

    /// The field that counts it in JSON, and what people call one.
    pub fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Level => ("levels", "level"),
            Self::PackFile => ("pack_files", "pack detail"),
            Self::Ledger => ("ledger", "level record"),
            Self::Scores => ("scores", "score"),
            Self::Help => ("help", "help mark"),
            Self::Feats => ("feats", "feat"),
            Self::Draft => ("drafts", "draft"),
            Self::DraftNote => ("draft_notes", "draft note"),
            Self::Settings => ("settings", "settings file"),
            Self::Theme => ("themes", "theme"),
            Self::Save => ("saves", "saved game"),
            Self::Replay => ("replays", "replay"),
        }
    }
}

/// Returns the file's kind, or refuses a file that a backup may not hold. A level or a theme may
/// have mistakes: it is the player's work all the same.
pub(super) fn check(name: &str, text: &str) -> Result<Kind, Refusal> {
    let refuse = |cause: &str| Err(Refusal::new("bad_file", cause));
    let Some(kind) = Kind::of(name) else {
        return refuse("a backup holds no file of that name.");
    };
    // Checking the spelling of each part keeps `..`, a drive and a device out of the path.
    for part in split_ending(name).0.split('/') {
        if part.is_empty() {
            return refuse("a part of its name is empty.");
        }
        check_spelling(part)?;
    }
    let limit_in_bytes = kind.limit() << 20;
    if text.len() as u64 > limit_in_bytes {
        return refuse(&format!("it is larger than the limit of {} MiB.", kind.limit()));
    }
    if text.contains('\0') {
        return refuse("it is not text.");
    }
    if kind.has_lines() && !lines_of(text).all(is_whole_line) {
        return refuse("one of its lines is damaged.");
    }
    // A game must be readable, unless a newer version of the program has saved it.
    if matches!(kind, Kind::Save | Kind::Replay)
        && let Err(refusal) = Save::parse(text)
        && refusal.code() != "newer_version"
    {
        return Err(refusal);
    }
    Ok(kind)
}

/// The lines that are not blank, trimmed.
pub(super) fn lines_of(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty())
}

/// Whether the line is a complete JSON object. One that a crash cut short is not.
pub(super) fn is_whole_line(line: &str) -> bool {
    serde_json::from_str::<serde_json::Value>(line).is_ok_and(|json| json.is_object())
}

/// A name without its ending, and the ending with its dot.
pub(super) fn split_ending(name: &str) -> (&str, &str) {
    name.split_at(name.rfind('.').unwrap_or(name.len()))
}

/// The folder of the pack that a file is in, such as `levels/sweets`.
pub(super) fn pack_of(name: &str) -> Option<&str> {
    let (folder, _) = name.rsplit_once('/')?;
    if folder.starts_with("levels/") { Some(folder) } else { None }
}
