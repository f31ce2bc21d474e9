//! The facts about a game that front ends and storage ask for.

use bevy::{ecs::schedule::InternedScheduleLabel, prelude::*, tasks::futures_lite::future::Boxed};
use jiff::civil::Date;

use super::{Feat, GameOption, MenuEntry, Setup, Win};
use crate::arcade::{
    factory::Factory,
    grid::{Cell, Side},
    labels::GameId,
    screen::Span,
};

/// How the window turns its cursor keys into the game's typed commands.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub enum Controls {
    /// Arrows move a cursor, and Space or Enter sends this command for its cell. The string is the
    /// word that the list of keys shows for pressing.
    Press(&'static str, fn(Cell) -> String),
    /// Arrows move a cursor. While the cursor's cell is picked up, or Shift is held, an arrow sends
    /// this command for that cell and direction.
    Push(fn(Cell, Side) -> String),
    /// Each arrow sends this command, and the game draws its own cursor.
    Steer(fn(Side) -> String),
    /// Arrows move a cursor, and Space or Enter sends the [`command`](crate::Tile::command) of its
    /// tile. The string is the word that the list of keys shows for that.
    Tiles(&'static str),
}

/// From the rules and a level's set-up, starts to find the share of its games that a bot wins. The
/// future gives `None` for a level that has no such share, such as a puzzle or a broken one.
pub(crate) type RateLevel = fn(Factory, Setup) -> Boxed<Option<f64>>;

/// The plain facts about a game.
pub(crate) struct GameInfo {
    pub id: GameId,
    /// The game whose systems, saved state, commands and keys it plays with. This equals `id`
    /// unless the game is based on another.
    pub rules: GameId,
    /// The game whose subcommand starts it, if it has none of its own.
    pub variant_of: Option<GameId>,
    pub title: &'static str,
    pub about: &'static str,
    pub options: Vec<GameOption>,
    pub entries: Vec<MenuEntry>,
    pub controls: Option<Controls>,
    /// The schedules that hold its rules.
    pub steps: Vec<InternedScheduleLabel>,
    pub has_undo: bool,
    /// Whether `undo` and `redo` are sent to the game, as commands of its own.
    pub has_own_undo: bool,
    /// Whether its ending offers another deal first, even after a loss.
    pub offers_another: bool,
    pub has_seed: bool,
    /// Whether it leaves saves and scores, and takes `new`, `retry` and the like.
    pub is_saved: bool,
    /// Whether the step keys send it `first`, `back`, `next` and `last`.
    pub has_steps: bool,
    /// The question that offers another game. Only a [dialogue](super::Game::dialogue) has one.
    pub closing_question: Option<&'static str>,
    /// The command that the window sends over and over when the game opens.
    pub autoplay: Option<&'static str>,
    /// The first words of the commands that are logged, but not counted as moves.
    pub free_commands: &'static [&'static str],
    /// Whether a lost game gets a score too.
    pub ranks_losses: bool,
    /// Whether the first menu lists its entries after Settings.
    pub is_listed_last: bool,
    /// Whether a game with this set-up goes on until the player sends `end`.
    pub is_endless: fn(&Setup) -> bool,
    /// If set, the seed only matters while the switch option of this name is on.
    pub seed_switch: Option<&'static str>,
    /// Whether the set-up with this key is known to be the same for every seed.
    pub is_seedless: fn(&str) -> bool,
    /// Gives the word that stands beside a score in the list of scores.
    pub rating: Option<fn(u64) -> &'static str>,
    /// Whether enough options are given to start without the opening questions.
    pub skips_questions: fn(&Setup) -> bool,
    /// The seed to use when the player gives none. `None` leaves it to chance.
    pub fixed_seed: fn(&Setup) -> Option<u64>,
    /// The sections of the help that depend on the set-up. They come before all others.
    pub help: fn(&Setup) -> Vec<&'static str>,
    /// How a word looks in the help's drawings, if the word is one of the game's tokens.
    pub paint: fn(&str) -> Option<Span>,
    /// Makes a level's menu entry from its name and text. Only a game with packs of levels has it.
    pub level_entry: Option<fn(&str, &str) -> MenuEntry>,
    /// Strips a level's text of everything that does not affect play, such as the level's name.
    pub rules_of: fn(&str) -> String,
    /// Starts to work out how often a level is won. Only a game with packs of levels has it.
    pub win_rate: Option<RateLevel>,
    /// Turns a name such as `daily` into that of the level which it means on this date.
    pub dated_name: fn(&str, Date) -> Option<String>,
    pub daily: Option<Daily>,
    /// The way to play, such as "Campaign", that the set-up with this key counts towards in the
    /// records. With `None`, it counts towards the game's title.
    pub mode_of: fn(&str) -> Option<&'static str>,
    pub feats: &'static [Feat],
}

/// What the results need to know of a game that has a level for each day.
#[derive(Clone, Copy)]
pub(crate) struct Daily {
    /// Given the name of a table of scores, the date of the daily level that the table is for.
    pub day_of: fn(&str) -> Option<Date>,
    /// The entries for a day's games, such as its level and its puzzle.
    pub entries_of: fn(Date) -> Vec<MenuEntry>,
    /// How many days in a row have been won, up to this one.
    pub streak: fn(Date, &[Win]) -> usize,
    pub best_streak: fn(&[Win]) -> usize,
    /// How many moves a fair player takes to win a daily game, if that is known.
    pub par: fn(&mut World, &Setup) -> Option<u32>,
}

impl GameInfo {
    /// The facts of a game that has declared nothing else yet.
    pub(super) fn new(id: GameId, title: &'static str, about: &'static str) -> Self {
        Self {
            id,
            rules: id,
            variant_of: None,
            title,
            about,
            options: Vec::new(),
            entries: Vec::new(),
            controls: None,
            steps: Vec::new(),
            has_undo: false,
            has_own_undo: false,
            offers_another: false,
            has_seed: true,
            is_saved: true,
            has_steps: false,
            closing_question: None,
            autoplay: None,
            free_commands: &[],
            ranks_losses: false,
            is_listed_last: false,
            is_endless: |_| false,
            seed_switch: None,
            is_seedless: |_| false,
            rating: None,
            skips_questions: |_| false,
            fixed_seed: |_| None,
            help: |_| Vec::new(),
            paint: |_| None,
            level_entry: None,
            rules_of: str::to_owned,
            win_rate: None,
            dated_name: |_, _| None,
            daily: None,
            mode_of: |_| None,
            feats: &[],
        }
    }

    pub fn has_option(&self, name: &str) -> bool {
        self.options.iter().any(|option| option.name == name)
    }

    /// What the command line, links and JSON call it: its own name, or that of the game which it is
    /// a variant of.
    pub fn public_name(&self) -> &'static str {
        self.variant_of.unwrap_or(self.id).name()
    }

    /// Whether the game hides things from the player. Any game without undo is assumed to.
    /// Playing such a game gives secrets away, so a later result of the same deal is marked as
    /// helped, as it would be after a hint.
    pub fn has_secrets(&self) -> bool {
        !self.has_undo
    }

    /// Whether a logged command counts as a move. All do, except the free ones.
    pub fn is_move(&self, command: &str) -> bool {
        let word = command.split(' ').next().unwrap_or_default();
        !self.free_commands.contains(&word)
    }

    /// How many of these logged commands are moves.
    pub fn moves_in(&self, commands: &[String]) -> usize {
        commands.iter().filter(|command| self.is_move(command)).count()
    }

    /// Whether the seed affects the game whose set-up has this key. A key is a list of words, in
    /// which each option is written as `name=value`.
    pub fn seed_matters(&self, key: &str) -> bool {
        // A switch that is off is left out of the key, so finding its name is enough.
        let is_on = |switch| key.split(' ').any(|part| part.split('=').next() == Some(switch));
        self.has_seed && self.seed_switch.is_none_or(is_on) && !(self.is_seedless)(key)
    }
}
