//! What a bot may see and try.

use std::any::TypeId;

use bevy::prelude::*;

use crate::{
    arcade::{
        grid::{Cell, CellSet},
        random::GameRng,
        refusal::Refusal,
        registry::{Registry, SavedParts, Setup, Snapshot, Status},
    },
    games::candy::{
        board::{CANDY, Goal, Goals, Grid, LegalSwaps, Piece, Swap},
        level::Level,
        rules::{self, DropsUsed, Moves, Score, Trial, Wave},
    },
};

/// Keeps a bot's random numbers apart from those of any game.
const BOT_SALT: u64 = 0x6a09_e667_f3bc_c908;

/// A second world with the same plugins and level, built when it is first needed.
#[derive(Default)]
pub(super) struct Scratch(Option<Box<Trial>>);

impl Scratch {
    /// Makes it ready for the game that `game` holds.
    pub fn prepare(&mut self, game: &mut World) -> Result<&mut Trial, Refusal> {
        let seed = game.resource::<Setup>().seed();
        let kept = self.0.take().filter(|trial| trial.is_like(game));
        let trial = self.0.insert(match kept {
            Some(trial) => trial,
            None => Box::new(Self::build(game)?),
        });
        // A mod may set up more from the seed than it saves.
        if game.resource::<Level>().is_modded && trial.world.resource::<Setup>().seed() != seed {
            trial.deal(seed)?;
        }
        trial.world.clear_trackers();
        Ok(trial)
    }

    fn build(game: &mut World) -> Result<Trial, Refusal> {
        let plugins =
            |world: &World| world.resource::<Registry>().owners.needed_by(CANDY, world.resource());
        match Trial::like(game) {
            Ok(trial) if plugins(&trial.world) == plugins(game) => Ok(trial),
            _ => Err(Refusal::new(
                "bad_plugin",
                "Bots cannot see all this game's rules. Add its plugins inside `with_rules`.",
            )),
        }
    }
}

/// One move's worth of a [`Bot`](super::Bot)'s view. Trying a swap changes nothing in the real game, and meets
/// other refills than the real game will.
pub struct Turn<'a> {
    game: &'a mut World,
    legal: &'a [Swap],
    rng: GameRng,
    scratch: &'a mut Scratch,
    snapshot: Option<Snapshot>,
}

impl<'a> Turn<'a> {
    pub(super) fn new(game: &'a mut World, legal: &'a [Swap], scratch: &'a mut Scratch) -> Self {
        let seed = GameRng::new(game.resource::<Setup>().seed() ^ BOT_SALT).next_seed();
        let rng = GameRng::new(seed.wrapping_add(game.resource::<Moves>().made().into()));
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
        trial.world.insert_resource(legal);
        trial.play_command(line)?;
        Ok(Position(&trial.world))
    }

    fn attempt(&mut self, swap: Swap, play: fn(&mut World, Swap)) -> Position<'_> {
        let is_legal = self.game.resource::<LegalSwaps>().contains(swap);
        let world = &mut self.fresh_trial().world;
        if is_legal {
            play(world, swap);
        }
        Position(world)
    }

    /// The scratch world with the game as it stands, but with refills of its own.
    fn fresh_trial(&mut self) -> &mut Trial {
        let snapshot = self.snapshot.get_or_insert_with(|| {
            self.scratch.prepare(self.game).expect("the same rules have dealt this game before");
            SavedParts::of(self.game, CANDY).snapshot(self.game)
        });
        let trial = self.scratch.0.as_deref_mut().expect("prepared with the snapshot");
        trial.restore(snapshot);
        let world = &mut trial.world;
        *world.resource_mut::<GameRng>() = GameRng::new(self.rng.next_seed());
        world.resource_mut::<DropsUsed>().0 = usize::MAX;
        trial
    }
}

/// A game as a player would see it: the real one, or one that a [`Turn`] has tried.
#[derive(Clone, Copy)]
pub struct Position<'a>(pub(super) &'a World);

impl<'a> Position<'a> {
    /// The points so far.
    pub fn score(self) -> u64 {
        self.0.resource::<Score>().points()
    }

    /// Every goal, led by the target score if there is one, under the name "score".
    pub fn goals(self) -> impl Iterator<Item = Goal> + 'a {
        let score = self.0.resource::<Level>().score_goal(self.score());
        score.into_iter().chain(self.0.resource::<Goals>().iter().cloned())
    }

    /// How many moves are left.
    pub fn moves_left(self) -> u32 {
        self.0.resource::<Moves>().left()
    }

    /// Whether the game goes on. A first wave alone never ends it.
    pub fn status(self) -> Status {
        *self.0.resource::<Status>()
    }

    /// The piece at a cell.
    pub fn piece(self, cell: Cell) -> Option<Piece> {
        self.0.get(self.0.resource::<Grid>().entity(cell)?).copied()
    }

    /// Every piece, in reading order.
    pub fn pieces(self) -> impl Iterator<Item = (Cell, Piece)> + 'a {
        self.pieces_at(self.0.resource::<Grid>().cells)
    }

    /// Those of [`pieces`](Self::pieces), on a board that waits for the next move.
    pub(super) fn specials_and_blockers(self) -> impl Iterator<Item = (Cell, Piece)> + 'a {
        self.pieces_at(self.0.resource::<LegalSwaps>().notable)
    }

    fn pieces_at(self, cells: CellSet) -> impl Iterator<Item = (Cell, Piece)> + 'a {
        let grid = self.0.resource::<Grid>();
        cells.iter().filter_map(move |cell| Some((cell, *self.0.get(grid.entity(cell)?)?)))
    }

    /// What it would be worth to be rid of the pieces that [worry](crate::candy::Kind::worrying) bots.
    pub fn worry(self) -> f64 {
        self.worries().map(|(_, weight)| weight).sum()
    }

    /// For each such piece, what being rid of it is called and what that is worth.
    pub(super) fn worries(self) -> impl Iterator<Item = (&'static str, f64)> + 'a {
        let has_any = self.0.resource::<Level>().kinds.iter().any(|kind| kind.worry.is_some());
        let pieces = has_any.then(|| self.pieces()).into_iter().flatten();
        pieces.filter_map(|(cell, piece)| {
            piece.kind.worry.map(|worry| (worry.relief, (worry.weight)(cell)))
        })
    }

    /// A resource, such as your own mechanic's. Those that foretell the refills are withheld.
    pub fn resource<R: Resource>(self) -> Option<&'a R> {
        let withheld = [TypeId::of::<GameRng>(), TypeId::of::<Setup>()];
        if withheld.contains(&TypeId::of::<R>()) { None } else { self.0.get_resource() }
    }

    /// After [`Turn::first_wave`], what that wave did.
    pub fn wave(self) -> &'a Wave {
        self.0.resource::<Wave>()
    }

    pub(crate) fn of(world: &'a World) -> Self {
        Self(world)
    }
}
