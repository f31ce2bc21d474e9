//! The log of moves. Undo is a position in it, reached by replaying from the nearest checkpoint.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::{Recording, lifecycle};
use crate::arcade::{
    player::Save,
    refusal::Refusal,
    registry::{Reply, SavedState, Setup, differing_parts},
};

/// The number of commands between checkpoints, which limits how many one undo has to replay.
const CHECKPOINT_EVERY: usize = 32;
/// How many checkpoints a save holds: enough that undo is quick straight after a restart. Older
/// ones are worked out when needed.
const SAVED_CHECKPOINTS: usize = 2;

/// A game's logged commands, and how far through them the game in the world is.
#[derive(Default)]
pub(super) struct History {
    commands: Vec<String>,
    /// How many commands have been played; the rest were undone.
    position: usize,
    /// Copies of the game's state, each under the position at which it was taken.
    checkpoints: BTreeMap<usize, SavedState>,
    /// The position from which the commands are known to lead to the state in play. A save is
    /// opened from its stored state, so its earlier commands are checked only when undo reaches
    /// them.
    trusted_from: usize,
}

impl History {
    /// The history of a save whose state has just been put into the world.
    pub fn of_save(world: &mut World, save: &Save) -> Self {
        let position = save.commands.len();
        let mut checkpoints = save.checkpoints.clone();
        checkpoints.retain(|at, _| *at < position);
        // The stored state becomes the checkpoint that the earlier commands are checked against.
        checkpoints.insert(position, lifecycle::state(world));
        let commands = [&save.commands[..], &save.undone].concat();
        Self { commands, position, checkpoints, trusted_from: position }
    }

    /// Copies the commands into `save`, with the latest few checkpoints before the position.
    pub fn write_to(&self, save: &mut Save) {
        let (played, undone) = self.commands.split_at(self.position);
        save.commands = played.to_vec();
        save.undone = undone.to_vec();
        let earlier = self.checkpoints.range(..self.position).rev();
        // The start is left out, since it can be dealt again, and so is any checkpoint between the
        // regular ones, such as that of a save being opened.
        let regular = earlier.filter(|(at, _)| **at > 0 && at.is_multiple_of(CHECKPOINT_EVERY));
        save.checkpoints =
            regular.take(SAVED_CHECKPOINTS).map(|(at, state)| (*at, state.clone())).collect();
    }

    /// How many commands have been played, not counting those that were undone.
    pub fn position(&self) -> usize {
        self.position
    }

    /// How many commands are logged, counting those that were undone.
    pub fn len(&self) -> usize {
        self.commands.len()
    }

    /// The commands that led to the position.
    pub fn played(&self) -> &[String] {
        &self.commands[..self.position]
    }

    /// Every logged command, with those that were undone.
    pub fn all(&self) -> &[String] {
        &self.commands
    }

    /// The move that led to the position.
    pub fn last(&self) -> Option<&str> {
        self.played().last().map(String::as_str)
    }

    /// Logs a move that was just made, in place of any that were undone.
    pub fn push(&mut self, world: &mut World, command: String) {
        self.commands.truncate(self.position);
        // The later checkpoints belong to the undone moves.
        self.checkpoints.split_off(&(self.position + 1));
        self.commands.push(command);
        self.advance(world);
    }

    /// Counts one more move as played, and keeps a checkpoint if one is due.
    fn advance(&mut self, world: &mut World) {
        self.position += 1;
        if self.position.is_multiple_of(CHECKPOINT_EVERY) {
            self.checkpoints.entry(self.position).or_insert_with(|| lifecycle::state(world));
        }
    }

    /// Plays the next logged move again, as redo does. Returns `None` at the end of the log, and a
    /// refusal if the game no longer takes that move.
    pub fn forward(&mut self, world: &mut World) -> Option<Result<Reply, Refusal>> {
        let command = self.commands.get(self.position)?;
        let reply = replay_move(world, command);
        if reply.is_ok() {
            self.advance(world);
        }
        Some(reply)
    }

    /// Puts the game in its state after `target` commands, or refuses and leaves it as it is.
    pub fn seek(&mut self, world: &mut World, setup: &Setup, target: usize) -> Result<(), Refusal> {
        let old_position = self.position;
        let result = lifecycle::or_roll_back(world, |world| {
            Recording::paused(world, |world| {
                // The commands that came from a save are checked the first time that undo needs
                // them.
                if target < self.trusted_from {
                    self.trust_back_to(world, setup, target)?;
                }
                self.position = self.open_checkpoint(world, setup, target)?;
                while self.position < target {
                    let Some(replayed) = self.forward(world) else { return Err(diverged()) };
                    replayed?;
                }
                Ok(())
            })
        });
        if result.is_err() {
            self.position = old_position;
        }
        result
    }

    /// Opens the last checkpoint at or before `target`, and returns its position. If there is none,
    /// it deals the game afresh and returns 0.
    fn open_checkpoint(
        &self,
        world: &mut World,
        setup: &Setup,
        target: usize,
    ) -> Result<usize, Refusal> {
        let checkpoint = self.checkpoints.range(..=target).next_back();
        lifecycle::open(world, setup, checkpoint.map(|(_, state)| state))?;
        Ok(checkpoint.map_or(0, |(at, _)| *at))
    }

    /// Checks that the commands of a loaded save, from `target` on, really lead to its stored
    /// state.
    fn trust_back_to(
        &mut self,
        world: &mut World,
        setup: &Setup,
        target: usize,
    ) -> Result<(), Refusal> {
        if self.trust_from_checkpoint(world, setup, target).is_ok() {
            return Ok(());
        }
        // A stored checkpoint may be the only thing wrong, so try the commands alone.
        self.checkpoints.retain(|at, _| *at >= self.trusted_from);
        self.trust_from_checkpoint(world, setup, target)
    }

    /// Replays from the last checkpoint at or before `target` up to `trusted_from`, and refuses
    /// unless that gives the stored state. If it does, `trusted_from` moves back to that
    /// checkpoint.
    fn trust_from_checkpoint(
        &mut self,
        world: &mut World,
        setup: &Setup,
        target: usize,
    ) -> Result<(), Refusal> {
        let start = self.open_checkpoint(world, setup, target)?;
        let mut new_checkpoints = Vec::new();
        for at in start..self.trusted_from {
            if at.is_multiple_of(CHECKPOINT_EVERY) || at == start {
                new_checkpoints.push((at, lifecycle::state(world)));
            }
            replay_move(world, &self.commands[at])?;
        }
        let reached = lifecycle::state(world);
        let stored = self.checkpoints.get(&self.trusted_from);
        if stored.is_none_or(|stored| !differing_parts(stored, &reached).is_empty()) {
            return Err(diverged());
        }
        // The checkpoints that were just worked out replace the unchecked ones from the save.
        self.checkpoints.retain(|at, _| !(start..self.trusted_from).contains(at));
        self.checkpoints.extend(new_checkpoints);
        self.trusted_from = start;
        Ok(())
    }
}

/// Sends a logged command to the game again. Refuses if the game no longer takes it as a move.
pub(super) fn replay_move(world: &mut World, command: &str) -> Result<Reply, Refusal> {
    match lifecycle::command(world, command) {
        Ok(reply) if reply.command.is_some() => Ok(reply),
        _ => Err(diverged()),
    }
}

/// The refusal for logged commands that, played again, are refused or lead to another state.
pub(super) fn diverged() -> Refusal {
    let message = "The stored commands no longer lead to the stored state: the rules or the file have changed.";
    Refusal::new("replay_diverged", message)
}
