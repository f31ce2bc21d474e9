//! The game's one source of random numbers.

use bevy::prelude::*;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize};

/// The seeded generator that every rule must draw from, so that a seed always deals the same game
/// and undo rewinds the generator too.
///
/// Query order is arbitrary: sort by [`Cell`](crate::Cell) before you pick.
// Ranges and shuffles are written by hand, since those of `rand` may change between its versions.
#[derive(Resource, Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct GameRng(Xoshiro256PlusPlus);

impl GameRng {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// Draws a number with which to seed another generator.
    pub(crate) fn next_seed(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number from 0 to `limit - 1`, each equally likely; 0 if `limit` is 0.
    pub fn below(&mut self, limit: usize) -> usize {
        // The random bits are read as a fraction of 2^64, and scaled by the limit.
        ((u128::from(self.0.next_u64()) * limit as u128) >> 64) as usize
    }

    /// One of the items at random, or `None` if the slice is empty.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        if items.is_empty() {
            return None;
        }
        Some(items[self.below(items.len())])
    }

    /// Puts the items in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        // This is the Fisher-Yates shuffle: each place, from the end, takes one of the items that
        // are not yet placed.
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

impl Default for GameRng {
    fn default() -> Self {
        Self::new(0)
    }
}

/// The state is stored as four hexadecimal words, because JSON readers round large numbers.
impl From<GameRng> for String {
    fn from(rng: GameRng) -> Self {
        let state = rng.0.state();
        let words = state.as_chunks().0.iter().map(|bytes| u64::from_le_bytes(*bytes));
        words.map(|word| format!("{word:016x}")).collect::<Vec<_>>().join(" ")
    }
}

impl TryFrom<String> for GameRng {
    type Error = &'static str;

    /// Reads the generator's state from a save, where it is four 64-bit words in hexadecimal.
    fn try_from(text: String) -> Result<Self, Self::Error> {
        let words: Option<Vec<u64>> =
            text.split(' ').map(|word| u64::from_str_radix(word, 16).ok()).collect();
        // If any word is not a number, there are no bytes, and the text is refused below.
        let words = words.unwrap_or_default();
        let bytes: Vec<u8> = words.into_iter().flat_map(u64::to_le_bytes).collect();
        // A state of all zeros is refused, since no seed leads to it.
        match <[u8; 32]>::try_from(bytes) {
            Ok(state) if state != [0; 32] => Ok(Self(Xoshiro256PlusPlus::from_seed(state))),
            _ => Err("it must be four hexadecimal numbers, not all zero"),
        }
    }
}
