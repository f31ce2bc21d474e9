//! Telling the player, once, of a feat: one of the achievements that a game lists.

use bevy::prelude::*;

use super::{Play, marks::is_scored};
use crate::arcade::{
    player::{feats_completed_by, note_feats},
    registry::Reply,
};

impl Play {
    /// Adds a sentence to a move's reply for each feat that the move has completed. Call it before
    /// the game is stored.
    pub(super) fn tell_feats(&self, world: &mut World, reply: &mut Reply) {
        let game = &self.setup.game;
        // Feats count only in a game that is stored and has no mods.
        if game.feats.is_empty() || !self.is_stored(world) || !self.mods.is_empty() {
            return;
        }
        // The rules report some feats with the move. Others follow from the player's scores.
        let mut feats = note_feats(world, game, &reply.feats);
        if is_scored(world) {
            let score = self.score(world);
            feats.extend(feats_completed_by(world.resource(), game, score));
        }
        for feat in feats {
            let news = format!("{} A feat: {} ({}).", reply.text, feat.name, feat.about);
            reply.text = news.trim_start().to_owned();
        }
    }
}
