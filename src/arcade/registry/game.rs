//! The builder with which a plugin describes its game.

use bevy::{
    ecs::{
        schedule::{ScheduleConfigs, ScheduleLabel},
        system::{BoxedSystem, ScheduleSystem, SystemId},
    },
    prelude::*,
};
use jiff::civil::Date;

use super::{
    Feat, GameOption, MenuEntry, Reply, Setup, Summary,
    game_info::{Controls, Daily, GameInfo, RateLevel},
};
use crate::arcade::{
    labels::{Core, GameId},
    refusal::Refusal,
    screen::Span,
};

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
        let info = GameInfo::new(id, title, about);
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
