//! What a move did that the player might not notice.

use bevy::prelude::*;

/// Sentences that the player is told after the swap in play, such as "Chocolate spread to e4."
///
/// Ask for it as `Option<ResMut<MoveNews>>`. It is missing in a bot's games, where no one listens.
#[derive(Resource, Default)]
pub struct MoveNews(pub(crate) Vec<String>);

impl MoveNews {
    /// Adds a whole sentence.
    pub fn tell(&mut self, sentence: impl Into<String>) {
        self.0.push(sentence.into());
    }
}
