//! The description of a game.

use bevy::{
    ecs::{
        schedule::{InternedScheduleLabel, ScheduleConfigs, ScheduleLabel},
        system::{BoxedSystem, ScheduleSystem, SystemId},
    },
    prelude::*,
    tasks::futures_lite::future::Boxed,
};
use jiff::civil::Date;

use super::{Feat, GameOption, MenuEntry, Reply, Setup, Summary, Win};
use crate::arcade::{
    factory::Factory,
    grid::{Cell, Side},
    labels::{Core, GameId},
    refusal::Refusal,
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
    /// The question that offers another game. Only a [dialogue](Game::dialogue) has one.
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

#[derive(Clone, Copy)]
pub(crate) struct GameSystems {
    /// For a game that is based on another, its own start system, which runs before the other's.
    pub before_start: Option<SystemId<(), Result<(), Refusal>>>,
    pub start: SystemId<(), Result<(), Refusal>>,
    pub command: SystemId<In<String>, Result<Reply, Refusal>>,
    pub summary: SystemId<(), Summary>,
}

/// A game, described once for every front end. Pass it to
/// [`add_game`](crate::ArcadeApp::add_game); `examples/lights_out.rs` is a whole one.
///
/// It needs [`on_start`](Self::on_start), [`on_command`](Self::on_command) and
/// [`view`](Self::view), unless it is [`based_on`](Self::based_on) another. The rest is optional.
pub struct Game {
    pub(super) info: GameInfo,
    pub(super) start: Option<BoxedSystem<(), Result<(), Refusal>>>,
    pub(super) command: Option<BoxedSystem<In<String>, Result<Reply, Refusal>>>,
    pub(super) summary: Option<BoxedSystem<(), Summary>>,
    pub(super) view: Option<ScheduleConfigs<ScheduleSystem>>,
    pub(super) report: Option<ScheduleConfigs<ScheduleSystem>>,
}

impl Game {
    /// A game with the title and the few words that the menu and `--help` show.
    pub fn new(id: GameId, title: &'static str, about: &'static str) -> Self {
        let info = GameInfo {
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
        };
        Self { info, start: None, command: None, summary: None, view: None, report: None }
    }

    /// Makes this game use the rules of `game`, with that game's saved state, commands, keys and
    /// `Draw`. This game keeps its own flags, menu entries, saves and scores.
    ///
    /// This game then takes no `on_command`, `view` or `report`. Put what it adds in a mechanic of
    /// the other game instead, which this game switches on. This game's
    /// [`on_start`](Self::on_start), if it has one, runs before the other game's.
    pub fn based_on(mut self, game: GameId) -> Self {
        self.info.rules = game;
        self
    }

    /// Makes this game another form of `game`, as Prize hunt by logic is of Prize hunt. It has its
    /// own rules, saves and scores, but no subcommand: giving any of its flags to `game` starts it.
    /// On the window's home screen, the card of `game` leads to both.
    pub fn variant_of(mut self, game: GameId) -> Self {
        self.info.variant_of = Some(game);
        self
    }

    /// The system that spawns a new game from [`Setup`] and [`GameRng`](crate::GameRng). It also
    /// runs before stored state is put back.
    pub fn on_start<M>(mut self, system: impl IntoSystem<(), Result<(), Refusal>, M>) -> Self {
        self.start = Some(Box::new(IntoSystem::into_system(system)));
        self
    }

    /// The system that gets each typed line, trimmed and in small letters, unless it is one that
    /// all games share. Nothing else may change the game.
    pub fn on_command<M>(
        mut self,
        system: impl IntoSystem<In<String>, Result<Reply, Refusal>, M>,
    ) -> Self {
        self.command = Some(Box::new(IntoSystem::into_system(system)));
        self
    }

    /// The systems that fill in the [`Screen`](crate::Screen).
    pub fn view<M>(mut self, systems: impl IntoScheduleConfigs<ScheduleSystem, M>) -> Self {
        self.view = Some(systems.in_set(Core));
        self
    }

    /// The systems that add the game's fields to the [`Json`](crate::Json).
    pub fn report<M>(mut self, systems: impl IntoScheduleConfigs<ScheduleSystem, M>) -> Self {
        self.report = Some(systems.in_set(Core));
        self
    }

    /// The system that gives the game's score so far, and how its results rank.
    pub fn summary<M>(mut self, system: impl IntoSystem<(), Summary, M>) -> Self {
        self.summary = Some(Box::new(IntoSystem::into_system(system)));
        self
    }

    /// Declares a flag of its subcommand, which is also saved and may be asked for.
    pub fn option(mut self, option: GameOption) -> Self {
        self.info.options.push(option);
        self
    }

    /// Adds a line to the menu. Without any, the game gets one under its title.
    pub fn menu_entry(mut self, entry: MenuEntry) -> Self {
        self.info.entries.push(entry);
        self
    }

    /// Says what the cursor keys do in the window.
    pub fn controls(mut self, controls: Controls) -> Self {
        self.info.controls = Some(controls);
        self
    }

    /// Declares the schedules that hold its rules, for other plugins to join. Put your own systems
    /// in the set [`Core`]: any system outside that set makes the game count as modded, and its
    /// results are then ranked separately.
    pub fn steps(mut self, steps: impl IntoIterator<Item: ScheduleLabel>) -> Self {
        self.info.steps.extend(steps.into_iter().map(|step| step.intern()));
        self
    }

    /// Allows `undo` and `redo`. Leave it out if they would give a secret away.
    pub fn with_undo(mut self) -> Self {
        self.info.has_undo = true;
        self
    }

    /// Sends `undo` and `redo` to the game like any other line, and gives them their usual keys. It
    /// is for a game that must remember what was taken back.
    pub fn with_own_undo(mut self) -> Self {
        self.info.has_own_undo = true;
        self
    }

    /// Names the commands, by their first words, that are logged but do not count as moves.
    pub fn with_free_commands(mut self, words: &'static [&'static str]) -> Self {
        self.info.free_commands = words;
        self
    }

    /// Makes Enter deal another game at the ending, where after a loss it would deal the same again.
    pub fn offering_another(mut self) -> Self {
        self.info.offers_another = true;
        self
    }

    /// Makes it a dialogue: the start is the whole game, and this yes-or-no question then offers
    /// another. It has no seed, saves or scores, and gets commands in the window only, where the
    /// step keys send `first`, `back`, `next` and `last`.
    pub fn dialogue(mut self, closing_question: &'static str) -> Self {
        self.info.closing_question = Some(closing_question);
        self.info.has_seed = false;
        self.info.is_saved = false;
        self.info.has_steps = true;
        self
    }

    /// Tells the window to open a [dialogue](Self::dialogue) at `first`, and to send this command
    /// until it is refused. The player can pause that, step, or skip to `last`.
    pub fn autoplay(mut self, command: &'static str) -> Self {
        self.info.autoplay = Some(command);
        self
    }

    /// Says that the seed makes no difference without this switch, so the window and the scores
    /// leave it out.
    pub fn seeded_only_with(mut self, switch: &'static str) -> Self {
        self.info.seed_switch = Some(switch);
        self
    }

    /// Gives each score a word, to stand beside it in the list of scores.
    pub fn rating(mut self, rating: fn(u64) -> &'static str) -> Self {
        self.info.rating = Some(rating);
        self
    }

    /// Asks no opening questions when the flags given satisfy `enough`.
    pub fn skip_questions_if(mut self, enough: fn(&Setup) -> bool) -> Self {
        self.info.skips_questions = enough;
        self
    }

    /// Lets the set-up choose the seed when the player gives none. If `seed` returns `None`, the
    /// seed is random.
    pub fn fixed_seed(mut self, seed: fn(&Setup) -> Option<u64>) -> Self {
        self.info.fixed_seed = seed;
        self
    }

    /// Makes the tokens in the help's drawings look as they do on the board. `paint` gets each word
    /// of a drawing, and returns `None` if the word is not a token.
    pub fn paint_help(mut self, paint: fn(&str) -> Option<Span>) -> Self {
        self.info.paint = paint;
        self
    }

    /// Gives the function that picks the help's first sections to suit the set-up.
    pub(crate) fn with_help(mut self, help: fn(&Setup) -> Vec<&'static str>) -> Self {
        self.info.help = help;
        self
    }

    /// Gives the test for set-ups that deal the same game whatever the seed. The test is given a
    /// [`Setup::key`].
    pub(crate) fn seedless_if(mut self, is_seedless: fn(&str) -> bool) -> Self {
        self.info.is_seedless = is_seedless;
        self
    }

    /// Says which set-ups go on until the player sends `end`.
    pub(crate) fn endless_if(mut self, is_endless: fn(&Setup) -> bool) -> Self {
        self.info.is_endless = is_endless;
        self
    }

    /// Lets a pack, which is a folder of its levels, be played as a series. `level_entry` makes a
    /// level's menu entry from its name and text. `rules_of` strips a level's text of all that does
    /// not affect play.
    pub(crate) fn with_packs(
        mut self,
        level_entry: fn(&str, &str) -> MenuEntry,
        rules_of: fn(&str) -> String,
        win_rate: RateLevel,
    ) -> Self {
        self.info.win_rate = Some(win_rate);
        self.info.rules_of = rules_of;
        self.info.level_entry = Some(level_entry);
        self
    }

    /// Makes some names of levels, such as `daily`, mean a different level each day. `dated_name`
    /// returns the name of that date's level, or `None` for an ordinary name.
    pub(crate) fn with_dated_names(mut self, dated_name: fn(&str, Date) -> Option<String>) -> Self {
        self.info.dated_name = dated_name;
        self
    }

    /// Says what the player's records show of the game. Given a set-up's key, `mode_of` names the
    /// way to play that it counts towards, such as "Campaign". `feats` are the game's achievements.
    pub(crate) fn with_records(
        mut self,
        mode_of: fn(&str) -> Option<&'static str>,
        feats: &'static [Feat],
    ) -> Self {
        self.info.mode_of = mode_of;
        self.info.feats = feats;
        self
    }

    /// Gives a lost game a place in the scores too.
    pub(crate) fn ranking_losses(mut self) -> Self {
        self.info.ranks_losses = true;
        self
    }

    /// Puts the game's entries at the end of the first menu, after Settings.
    pub(crate) fn listed_last(mut self) -> Self {
        self.info.is_listed_last = true;
        self
    }

    /// Says that the game has a level for each day, and how to find each day's games and streaks.
    pub(crate) fn with_daily(mut self, daily: Daily) -> Self {
        self.info.daily = Some(daily);
        self
    }
}
