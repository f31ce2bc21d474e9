//! Levels: a file's keys, which flags such as `--moves` override. `docs/levels.md` describes the
//! format.

mod catalogue;
mod drawing;
mod file;
mod level_key;
mod limits;
mod lists;
mod needs;
mod puzzle;
mod reach;
mod reading;
mod stage;
mod syntax;
mod value;
mod warnings;

use std::sync::Arc;

use bevy::prelude::*;

pub(crate) use catalogue::{Catalogue, KeyReader, PluginKey};
pub(crate) use file::{is_puzzle, rules_of, seed_of, text_of, texts_of};
pub use level_key::LevelKey;
pub(crate) use level_key::{Column, Holds};
pub(crate) use limits::*;
pub(crate) use reading::{AUTHOR, KEYS, REFILL};
pub(crate) use stage::Stage;
pub(crate) use syntax::{Node, NotToml, Notation, Syntax, is_between_words};
pub use value::LevelValue;
pub use warnings::LevelWarnings;
pub(crate) use warnings::Warning;

use super::board::{Colour, Goal, Goals, Kind, Picture, Piece, Shape};
use crate::arcade::{grid::Size, refusal::Refusal};

/// The level in play, as changed by any flags such as `--moves`. Only
/// [`NextLevel`](crate::candy::NextLevel) changes it during a game.
#[derive(Resource, Debug)]
pub struct Level {
    pub(crate) name: Option<String>,
    pub(crate) author: Option<String>,
    pub(crate) tip: Option<String>,
    pub(crate) seed: Option<u64>,
    target: Option<u64>,
    moves: u32,
    /// How many moves a win must have left to earn two stars, and three.
    stars: Option<[u64; 2]>,
    colours: Vec<Colour>,
    /// The colours of the first refills, in order. Later refills are random.
    drops: Arc<[Colour]>,
    board: Picture,
    /// The kinds and shapes of the plugins that are on.
    pub(crate) kinds: Vec<&'static Kind>,
    pub(crate) shapes: Vec<&'static Shape>,
    /// The kinds that its keys can add during play, even if the board does not draw them.
    supplied: Vec<&'static Kind>,
    /// Whether emptied cells stay empty, and nothing is shuffled.
    pub(crate) is_puzzle: bool,
    pub(crate) is_endless: bool,
    /// Whether rules from another crate are in force.
    pub(crate) is_modded: bool,
    /// The value of the `board` key, kept so that a fault found later can name its line.
    drawing: Option<LevelValue>,
    /// Each system of a plugin that reads the level once it is dealt, with the value that it gets.
    plugin_keys: Vec<(KeyReader, LevelValue)>,
    /// The goals as they start.
    goals: Goals,
}

impl Level {
    /// The score to reach, if the level has a score goal. With no `target` key, that is only known
    /// once plugins have added their goals, after
    /// [`Step::Start`](crate::candy::Step::Start).
    pub fn target(&self) -> Option<u64> {
        self.target
    }

    /// How many moves the player starts with.
    pub fn moves(&self) -> u32 {
        self.moves
    }

    /// The colours in play.
    pub fn colours(&self) -> &[Colour] {
        &self.colours
    }

    /// The kinds of piece that can be in this level.
    pub fn kinds(&self) -> &[&'static Kind] {
        &self.kinds
    }

    /// The piece that a token stands for, among this level's kinds.
    pub fn piece(&self, token: &str) -> Option<Piece> {
        self.kinds.iter().flat_map(|kind| kind.pieces()).find(|piece| piece.is_written(token))
    }

    /// How many pieces of a [group](Kind::group) the level's board starts with. It is `None` if the
    /// level also supplies more during play.
    pub fn stock(&self, group: &str) -> Option<u64> {
        if self.supplied.iter().any(|kind| kind.group() == Some(group)) {
            return None;
        }
        let drawn = self.board.pieces().filter(|(_, piece)| piece.kind().group() == Some(group));
        Some(drawn.count() as u64)
    }

    /// The target score as a goal, if the level has one.
    pub(crate) fn score_goal(&self, points: u64) -> Option<Goal> {
        self.target.map(|target| Goal::of_score(target, points))
    }

    pub(crate) fn size(&self) -> Size {
        self.board.size()
    }

    /// The board as the level draws it, before any random candy is dealt.
    pub(crate) fn board(&self) -> &Picture {
        &self.board
    }

    /// Replaces the board with one that has the same cells. It is much quicker than reading a
    /// level.
    pub(crate) fn redraw(&mut self, board: Picture) {
        self.board = board;
    }

    /// The colours of the first refills, in order. Later refills are random.
    pub(crate) fn drops(&self) -> &[Colour] {
        &self.drops
    }

    /// The goals as they stand at the start of the level.
    pub(crate) fn goals(&self) -> &Goals {
        &self.goals
    }

    /// The plugins' systems that read the level once it is dealt, each with the value to pass to
    /// it.
    pub(super) fn plugin_keys(&self) -> &[(KeyReader, LevelValue)] {
        &self.plugin_keys
    }

    /// How many moves must be left for two and for three stars: by default 15% and 30% of them.
    pub(crate) fn star_moves(&self) -> [u64; 2] {
        self.stars
            .unwrap_or([15, 30].map(|percent| (u64::from(self.moves) * percent).div_ceil(100)))
    }

    /// The same, but only if the level sets them itself.
    pub(crate) fn own_star_moves(&self) -> Option<[u64; 2]> {
        self.stars
    }

    /// The stars for a win with `spare` moves left.
    pub(crate) fn stars_for(&self, spare: u32) -> u8 {
        let is_reached = |needed: &u64| u64::from(spare) >= *needed;
        let extra_stars = self.star_moves().into_iter().filter(is_reached).count();
        1 + extra_stars as u8
    }

    /// Sets a puzzle's stars, unless it has a `stars` key: a win in the `fewest` moves earns three,
    /// and a win in one move more earns two.
    pub(crate) fn set_fewest_moves(&mut self, fewest: u32) {
        let spare = u64::from(self.moves.saturating_sub(fewest));
        self.stars.get_or_insert([spare.saturating_sub(1), spare]);
    }

    /// Whether every candy is drawn, so that it starts the same whatever the seed.
    pub(crate) fn is_fully_drawn(&self) -> bool {
        self.is_puzzle || self.board.pieces().count() == self.board.cells().len()
    }

    /// Notes the goals as they start, once every plugin has added its own. `fallback_target` is
    /// used only if the level has no target score.
    pub(super) fn set_goals(&mut self, goals: Goals, fallback_target: Option<u64>) {
        self.goals = goals;
        self.target = self.target.or(fallback_target);
    }

    /// Refuses the level, at the line of its `board` if it has one.
    pub(super) fn refuse_board(&self, cause: &str) -> Refusal {
        match &self.drawing {
            Some(drawing) => drawing.refuse(cause),
            None => Refusal::new("bad_level", cause),
        }
    }
}
