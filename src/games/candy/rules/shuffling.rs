//! `Step::Shuffle`: the player is only ever asked to move on a ready board, which is one with a
//! legal swap and no run.

use std::sync::LazyLock;

use bevy::{
    ecs::schedule::{InternedScheduleLabel, ScheduleLabel},
    prelude::*,
};

use super::{LastMove, Veto, dealing::colour_without_run};
use crate::{
    arcade::{
        grid::{Cell, CellSet, Side},
        random::GameRng,
        registry::Status,
    },
    games::candy::{
        board::{BoardMasks, BoardMut, LegalSwaps, Piece},
        level::Level,
    },
};

/// How many purely random arrangements are tried first.
const RANDOM_TRIES: usize = 20;
/// How many are tried after those, each with a legal swap planted in it on purpose.
const PLANTED_TRIES: usize = 200;
/// The most shuffles that are made while plugins veto every legal swap.
const VETOED_TRIES: usize = 30;

/// The label `Veto`, interned once. Interning takes a lock, which is too slow for every move of a
/// simulation.
static VETO: LazyLock<InternedScheduleLabel> = LazyLock::new(|| Veto.intern());

/// Lists the legal swaps, of which there are none if the game is over or paused. If the board is
/// not ready, or a plugin may veto swaps, it also queues `shuffle_until_ready`.
pub(super) fn make_ready(
    level: Res<Level>,
    status: Res<Status>,
    last_move: Res<LastMove>,
    schedules: Res<Schedules>,
    pieces: Query<(&Cell, &Piece)>,
    mut legal: ResMut<LegalSwaps>,
    mut commands: Commands,
) {
    if *status != Status::Playing || last_move.pause.is_some() {
        *legal = default();
        return;
    }
    let masks = BoardMasks::of_entities(level.size(), &level.shapes, pieces);
    masks.list_if_ready(&mut legal);
    let has_vetoes = schedules.get(*VETO).is_some_and(|veto| veto.systems_len() > 0);
    if legal.is_empty() || has_vetoes {
        commands.queue(shuffle_until_ready);
    }
}

/// Lets plugins take legal swaps away, if there are any to take.
pub(super) fn run_vetoes(world: &mut World) {
    if !world.resource::<LegalSwaps>().is_empty() {
        world.run_schedule(*VETO);
    }
}

/// Runs the vetoes, and shuffles until they leave a legal swap. If they never do, the game is lost.
/// A puzzle is never shuffled, so one with no legal swap is lost at once.
fn shuffle_until_ready(world: &mut World) {
    for tries_left in (0..=VETOED_TRIES).rev() {
        run_vetoes(world);
        if !world.resource::<LegalSwaps>().is_empty() {
            return;
        }
        if tries_left == 0 || world.resource::<Level>().is_puzzle {
            break;
        }
        let is_ready = world.run_system_cached(shuffle).expect("a level is in play");
        if !is_ready {
            break;
        }
    }
    if world.resource::<Level>().is_puzzle {
        world.resource_mut::<LastMove>().reason = Some("No legal swap is left.".to_owned());
    }
    world.resource_mut::<LastMove>().stuck = true;
    *world.resource_mut::<Status>() = Status::Lost;
}

/// Rearranges the candies into a ready board, and returns whether it found one.
fn shuffle(
    level: Res<Level>,
    mut board: BoardMut,
    mut rng: ResMut<GameRng>,
    mut legal: ResMut<LegalSwaps>,
    mut last_move: ResMut<LastMove>,
) -> bool {
    // A shuffle moves only the candies that the player could swap.
    let is_loose = |piece: Piece| piece.is_candy() && piece.kind.swaps;
    let (loose, fixed): (Vec<_>, Vec<_>) = board.pieces().partition(|(_, piece)| is_loose(*piece));
    let shuffler = Shuffler { level: &level, loose, fixed };
    let Some(Arrangement { places, swaps }) = shuffler.search(&mut rng) else { return false };
    // Every entity is looked up before any has moved.
    let entities: Vec<_> = places.iter().map(|place| board.grid.entity(place.from)).collect();
    for (place, entity) in places.into_iter().zip(entities) {
        board.set_entity(place.to, entity);
        // The entity has moved with its old piece. The search may have recoloured that piece.
        board.put(place.to, place.piece);
    }
    *legal = swaps;
    last_move.shuffled = true;
    true
}

/// Where a candy goes, and what it is when it gets there.
struct Placement {
    from: Cell,
    to: Cell,
    piece: Piece,
}

/// Where every candy goes to make a ready board, and that board's legal swaps.
struct Arrangement {
    places: Vec<Placement>,
    swaps: LegalSwaps,
}

struct Shuffler<'a> {
    level: &'a Level,
    /// The candies that a shuffle moves.
    loose: Vec<(Cell, Piece)>,
    /// The pieces that stay where they are.
    fixed: Vec<(Cell, Piece)>,
}

impl Shuffler<'_> {
    /// Looks for a ready board by chance alone, and then by planting a legal swap in each try.
    fn search(&self, rng: &mut GameRng) -> Option<Arrangement> {
        for _ in 0..RANDOM_TRIES {
            if let Some(ready) = self.arrange(&[], rng) {
                return Some(ready);
            }
        }
        let mut swap_patterns = self.swap_patterns();
        rng.shuffle(&mut swap_patterns);
        for pattern in swap_patterns.iter().cycle().take(PLANTED_TRIES) {
            if let Some(ready) = self.arrange(pattern, rng) {
                return Some(ready);
            }
        }
        None
    }

    /// The sets of cells on which a legal swap can be planted. Three cells are a line of three with
    /// one cell a step out of place, and need candies of one colour. Two cells are neighbours, and
    /// need specials.
    fn swap_patterns(&self) -> Vec<Vec<Cell>> {
        let cells: CellSet = self.loose.iter().map(|(cell, _)| *cell).collect();
        let has_special = self.loose.iter().any(|(_, piece)| piece.is_special());
        let neighbour = |cell: Cell, side| cell.beside(side).filter(|next| cells.contains(*next));
        let mut swap_patterns = Vec::new();
        for first in cells.iter() {
            for side in [Side::Right, Side::Down] {
                let Some(second) = neighbour(first, side) else { continue };
                if has_special {
                    swap_patterns.push(vec![first, second]);
                }
                if let Some(third) = neighbour(second, side) {
                    add_broken_lines(&mut swap_patterns, [first, second, third], &cells);
                }
            }
        }
        swap_patterns
    }

    /// Makes one random arrangement, and returns it if it is ready. The cells of `pattern` are
    /// filled first, so as to give a legal swap, and the others so as to make no run. Each cell
    /// takes a candy that suits it from the shuffled pile. A candy is recoloured only if none
    /// suits.
    fn arrange(&self, pattern: &[Cell], rng: &mut GameRng) -> Option<Arrangement> {
        let mut masks =
            BoardMasks::new(self.level.size(), &self.level.shapes, self.fixed.iter().copied());
        let mut pile = self.loose.clone();
        rng.shuffle(&mut pile);
        let planted_colour = rng.pick(self.level.colours())?;
        let others =
            self.loose.iter().map(|(cell, _)| *cell).filter(|cell| !pattern.contains(cell));
        let is_pair = pattern.len() == 2;
        let mut places = Vec::new();
        for to in pattern.iter().copied().chain(others) {
            let planted = pattern.contains(&to);
            let suits = |piece: Piece| {
                if !planted {
                    piece.colour().is_none_or(|colour| !masks.would_run(to, colour))
                } else if is_pair {
                    piece.is_special()
                } else {
                    piece.colour() == Some(planted_colour)
                }
            };
            // Take the last candy that suits the cell. Failing that, take the last and recolour it.
            let suitable = pile.iter().rposition(|(_, piece)| suits(*piece));
            let (from, mut piece) = pile.swap_remove(suitable.unwrap_or(pile.len() - 1));
            if suitable.is_none() {
                let colour = if planted {
                    planted_colour
                } else {
                    colour_without_run(&masks, to, self.level.colours(), rng)?
                };
                piece = Piece::new(piece.kind, colour);
            }
            masks.add(to, &piece);
            places.push(Placement { from, to, piece });
        }
        Some(Arrangement { places, swaps: masks.if_ready()? })
    }
}

/// Adds each pattern that is one swap short of a run along `line`: two cells of the line, and a
/// neighbour of the third cell, the gap. With one colour on the pattern, swapping that neighbour
/// into the gap makes the run. The neighbour must be outside the line, and one of `cells`.
fn add_broken_lines(swap_patterns: &mut Vec<Vec<Cell>>, line: [Cell; 3], cells: &CellSet) {
    for (at, gap) in line.into_iter().enumerate() {
        for outside in gap.neighbours() {
            if cells.contains(outside) && !line.contains(&outside) {
                let mut pattern = line.to_vec();
                pattern[at] = outside;
                swap_patterns.push(pattern);
            }
        }
    }
}
