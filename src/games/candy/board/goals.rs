//! What the player must do to win.

use std::borrow::Cow;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::arcade::grid::CellSet;

/// Something that the player must do to win, counted down to 0.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Goal {
    name: Cow<'static, str>,
    left: u64,
    total: u64,
    #[serde(skip)]
    wanted: CellSet,
    /// Whether it is only counted, and need not be met.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_waived: bool,
}

impl Goal {
    /// What is counted, such as "jelly".
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How much is still to do.
    pub fn left(&self) -> u64 {
        self.left
    }

    /// How much there was at the start.
    pub fn total(&self) -> u64 {
        self.total
    }

    /// The cells where a hit would help this goal, as given to [`Goals::set_wanted`].
    pub fn wanted(&self) -> CellSet {
        self.wanted
    }

    /// A target score as a goal.
    pub(crate) fn of_score(target: u64, points: u64) -> Self {
        let left = target.saturating_sub(points);
        Self { name: "score".into(), left, total: target, wanted: default(), is_waived: false }
    }
}

/// The level's goals, other than its target score. The game is won when all are met.
///
/// Add yours when its level key is read, and count it down as the player makes progress. It is
/// shown, saved, read by the bots and reported by the simulator with no more work.
#[derive(Resource, Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Goals(Vec<Goal>);

impl Goals {
    /// Adds a goal, in place of any of that name. The screen says "`name` left".
    pub fn add(&mut self, name: &'static str, total: u64) {
        self.0.retain(|goal| goal.name != name);
        self.0.push(Goal {
            name: name.into(),
            left: total,
            total,
            wanted: default(),
            is_waived: false,
        });
    }

    /// The goal of this name, if the level has it.
    pub fn get(&self, name: &str) -> Option<&Goal> {
        self.0.iter().find(|goal| goal.name == name)
    }

    /// Counts `amount` towards a goal, if the level has it.
    pub fn advance(&mut self, name: &str, amount: u64) {
        if let Some(left) = self.get(name).map(Goal::left) {
            self.set_left(name, left.saturating_sub(amount));
        }
    }

    /// Says how much of a goal is left, for one that can also grow.
    pub fn set_left(&mut self, name: &str, left: u64) {
        if let Some(goal) = self.0.iter_mut().find(|goal| goal.name == name) {
            goal.left = left;
        }
    }

    /// Tells bots and blasts where a hit would help a goal. This is not saved, so say it again
    /// whenever it changes, and in [`on_load`](crate::ArcadeApp::on_load).
    pub fn set_wanted(&mut self, name: &str, cells: CellSet) {
        if let Some(goal) = self.0.iter_mut().find(|goal| goal.name == name) {
            goal.wanted = cells;
        }
    }

    /// The cells where a hit would help any goal.
    pub fn wanted(&self) -> CellSet {
        self.iter().fold(CellSet::default(), |all, goal| all | goal.wanted)
    }

    /// Every goal that must be met, in the order in which they were added.
    pub fn iter(&self) -> impl Iterator<Item = &Goal> {
        self.0.iter().filter(|goal| !goal.is_waived)
    }

    /// Lets the game be won without the goals that have been added so far. Their mechanics can
    /// still count them down.
    pub(crate) fn waive_all(&mut self) {
        for goal in &mut self.0 {
            goal.is_waived = true;
        }
    }

    /// Whether the level has no goal at all, not even one that has been waived.
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
