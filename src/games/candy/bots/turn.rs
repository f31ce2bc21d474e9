//! What a bot may try before it chooses a move.

use bevy::prelude::*;

use super::{position::Position, scratch::Scratch};
use crate::{
    arcade::{
        random::GameRng,
        refusal::Refusal,
        registry::{SavedParts, Setup, Snapshot},
    },
    games::candy::{
        board::{CANDY, LegalSwaps, Swap},
        rules::{self, DropsUsed, Moves, Trial},
    },
};

/// Mixed into the game's seed, so that a bot's random numbers differ from the game's own.
const BOT_SALT: u64 = 0x6a09_e667_f3bc_c908;

/// What a [`Bot`](super::Bot) can see and try while it chooses one move. Trying a swap changes
/// nothing in the real game, and the refills in a try are not those that the real game will get.
pub struct Turn<'a> {
    game: &'a mut World,
    legal: &'a [Swap],
    rng: GameRng,
    scratch: &'a mut Scratch,
    /// The game as it stands, taken when the first move is tried.
    snapshot: Option<Snapshot>,
}

impl<'a> Turn<'a> {
    pub(super) fn new(game: &'a mut World, legal: &'a [Swap], scratch: &'a mut Scratch) -> Self {
        // Each move gets its own generator. The seed is scrambled before the count of moves is
        // added, or games with neighbouring seeds would get the same numbers, a move apart.
        let scrambled = GameRng::new(game.resource::<Setup>().seed() ^ BOT_SALT).next_seed();
        let moves_made = u64::from(game.resource::<Moves>().made());
        let rng = GameRng::new(scrambled.wrapping_add(moves_made));
        Self { game, legal, rng, scratch, snapshot: None }
    }

    /// The legal swaps, in reading order. In [`Bot::choose`](super::Bot::choose) there is at least one.
    pub fn legal(&self) -> &'a [Swap] {
        self.legal
    }

    /// The bot's own random numbers, which are the same whenever it meets this move of this game.
    pub fn rng(&mut self) -> &mut GameRng {
        &mut self.rng
    }

    /// The game as it stands.
    pub fn now(&self) -> Position<'_> {
        Position(self.game)
    }

    /// The game after the first wave of a swap, before anything falls. A swap
    /// that is not legal leaves it as it stands.
    pub fn first_wave(&mut self, swap: Swap) -> Position<'_> {
        self.attempt(swap, rules::play_first_wave)
    }

    /// The game after a whole move, with refills that are new on every call.
    pub fn play_out(&mut self, swap: Swap) -> Position<'_> {
        self.attempt(swap, rules::play_move)
    }

    /// The game after a plugin's command, with refills that are new on every call, or why it is refused.
    pub fn try_command(&mut self, line: &str) -> Result<Position<'_>, Refusal> {
        let legal = self.game.resource::<LegalSwaps>().clone();
        let trial = self.fresh_trial();
        // A snapshot does not hold the legal swaps, and the command may read them.
        trial.world.insert_resource(legal);
        trial.play_command(line)?;
        Ok(Position(&trial.world))
    }

    /// Plays the swap with `play` in a fresh trial world. A swap that is not legal is not played.
    fn attempt(&mut self, swap: Swap, play: fn(&mut World, Swap)) -> Position<'_> {
        let is_legal = self.game.resource::<LegalSwaps>().contains(swap);
        let world = &mut self.fresh_trial().world;
        if is_legal {
            play(world, swap);
        }
        Position(world)
    }

    /// Resets the scratch world to the game as it stands, and returns it. It gets new random
    /// numbers, so that a bot cannot learn the real refills.
    fn fresh_trial(&mut self) -> &mut Trial {
        // The first try of a turn prepares the scratch world, and copies the game for all the
        // tries.
        let snapshot = self.snapshot.get_or_insert_with(|| {
            self.scratch.prepare(self.game).expect("the same rules have dealt this game before");
            SavedParts::of(self.game, CANDY).snapshot(self.game)
        });
        let trial = self.scratch.prepared().expect("prepared with the snapshot");
        trial.restore(snapshot);
        let world = &mut trial.world;
        *world.resource_mut::<GameRng>() = GameRng::new(self.rng.next_seed());
        // A level's `drops` would foretell the refills, so they count as used up.
        world.resource_mut::<DropsUsed>().0 = usize::MAX;
        trial
    }
}
