//! `Step::Shuffle`: the player is only ever asked to move on a ready board, which is one with a
//! legal swap and no run.

use std::sync::LazyLock;

use bevy::{
    ecs::schedule::{InternedScheduleLabel, ScheduleLabel},
    prelude::*,
};

use super::{LastMove, Veto, dealing::calm_colour};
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

/// How many arrangements are tried by chance alone, and then with a legal swap planted.
const FREE_TRIES: usize = 20;
const PLANTED_TRIES: usize = 200;
/// How many shuffles are tried when plugins veto every swap of each.
const VETOED_TRIES: usize = 30;

/// Bevy takes a lock to intern a label, which is too slow for every move of a simulation.
static VETO: LazyLock<InternedScheduleLabel> = LazyLock::new(|| Veto.intern());

/// Lists the legal swaps. If there is none, or a plugin may veto some, it queues the vetoes and any
/// shuffles that are needed.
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

pub(super) fn run_vetoes(world: &mut World) {
    if !world.resource::<LegalSwaps>().is_empty() {
        world.run_schedule(*VETO);
    }
}

/// The game is lost if no shuffle leaves a swap that the vetoes allow.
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
    let is_loose = |piece: Piece| piece.is_candy() && piece.kind.swaps;
    let (loose, fixed): (Vec<_>, Vec<_>) = board.pieces().partition(|(_, piece)| is_loose(*piece));
    let shuffler = Shuffler { level: &level, loose, fixed };
    let Some(Arrangement { places, swaps }) = shuffler.search(&mut rng) else { return false };
    // Every entity is looked up before any has moved.
    let entities: Vec<_> = places.iter().map(|place| board.grid.entity(place.from)).collect();
    for (place, entity) in places.into_iter().zip(entities) {
        board.set_entity(place.to, entity);
        board.put(place.to, place.piece);
    }
    *legal = swaps;
    last_move.shuffled = true;
    true
}

/// Where a candy goes, and what it is when it gets there.
struct Place {
    from: Cell,
    to: Cell,
    piece: Piece,
}

/// A ready board.
struct Arrangement {
    places: Vec<Place>,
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
        for _ in 0..FREE_TRIES {
            if let Some(ready) = self.arrange(&[], rng) {
                return Some(ready);
            }
        }
        let mut plants = self.plants();
        rng.shuffle(&mut plants);
        for plant in plants.iter().cycle().take(PLANTED_TRIES) {
            if let Some(ready) = self.arrange(plant, rng) {
                return Some(ready);
            }
        }
        None
    }

    /// Sets of cells that give a legal swap when their candies are alike: a line of three with
    /// one of its candies a step out of place. Two neighbours do too, if one is a bomb or both
    /// are special.
    fn plants(&self) -> Vec<Vec<Cell>> {
        let cells: CellSet = self.loose.iter().map(|(cell, _)| *cell).collect();
        let has_special = self.loose.iter().any(|(_, piece)| piece.is_special());
        let step = |cell: Cell, side| cell.beside(side).filter(|next| cells.contains(*next));
        let mut plants = Vec::new();
        for first in cells.iter() {
            for side in [Side::Right, Side::Down] {
                let Some(second) = step(first, side) else { continue };
                if has_special {
                    plants.push(vec![first, second]);
                }
                if let Some(third) = step(second, side) {
                    add_broken_lines(&mut plants, [first, second, third], &cells);
                }
            }
        }
        plants
    }

    /// One random arrangement, if it is ready. The cells of `plant` are filled first, so as to give
    /// a legal swap, and the others so as to make no run. Each takes a candy of the shuffled pile
    /// that suits it, and recolours one only when none does.
    fn arrange(&self, plant: &[Cell], rng: &mut GameRng) -> Option<Arrangement> {
        let mut masks =
            BoardMasks::new(self.level.size(), &self.level.shapes, self.fixed.iter().copied());
        let mut pile = self.loose.clone();
        rng.shuffle(&mut pile);
        let planted_colour = rng.pick(self.level.colours())?;
        let others = self.loose.iter().map(|(cell, _)| *cell).filter(|cell| !plant.contains(cell));
        let is_pair = plant.len() == 2;
        let mut places = Vec::new();
        for to in plant.iter().copied().chain(others) {
            let planted = plant.contains(&to);
            let suits = |piece: Piece| {
                if !planted {
                    piece.colour().is_none_or(|colour| !masks.would_run(to, colour))
                } else if is_pair {
                    piece.is_special()
                } else {
                    piece.colour() == Some(planted_colour)
                }
            };
            let suitable = pile.iter().rposition(|(_, piece)| suits(*piece));
            let (from, mut piece) = pile.swap_remove(suitable.unwrap_or(pile.len() - 1));
            if suitable.is_none() {
                let colour = if planted {
                    planted_colour
                } else {
                    calm_colour(&masks, to, self.level.colours(), rng)?
                };
                piece = Piece::new(piece.kind, colour);
            }
            masks.add(to, &piece);
            places.push(Place { from, to, piece });
        }
        Some(Arrangement { places, swaps: masks.if_ready()? })
    }
}

/// Adds each way in which one candy of the line can stand a step outside it, on one of `cells`.
fn add_broken_lines(plants: &mut Vec<Vec<Cell>>, line: [Cell; 3], cells: &CellSet) {
    for (at, gap) in line.into_iter().enumerate() {
        for outside in gap.neighbours() {
            if cells.contains(outside) && !line.contains(&outside) {
                let mut plant = line.to_vec();
                plant[at] = outside;
                plants.push(plant);
            }
        }
    }
}
