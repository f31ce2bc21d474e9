//! A move in frames: the swap, the runs, the blasts, the points and the fall.

use std::time::Duration;

use bevy::{ecs::entity::EntityHashMap, prelude::*};

use crate::{Recording, prelude::*};

/// Later waves show only their points and the board after them, and the last ones nothing.
const DETAILED_WAVES: u32 = 8;
const SHOWN_WAVES: u32 = 16;
const BLAST_FRAMES: usize = 3;
const FALL_FRAMES: usize = 5;

/// What the frame being drawn shows over the board.
#[derive(Resource, Default)]
pub(crate) enum Moment {
    #[default]
    Still,
    Swapped,
    Matched,
    /// Blasts have got this many cells from where they began.
    Blast(usize),
    Crushed,
    /// Each piece is drawn at a row on its way to its cell. Rows above the board are negative.
    Falling(Vec<(Cell, isize)>),
}

impl Moment {
    pub fn is_playing(&self) -> bool {
        !matches!(self, Self::Still)
    }
}

/// Decides which frames to record as the steps of a move run.
pub(crate) struct Director {
    rows_before_fall: EntityHashMap<usize>,
    score_before_wave: u64,
}

/// What the wave in play has scored, with all that plugins added.
#[derive(Resource, Default)]
pub(crate) struct WavePoints(u64);

impl Director {
    /// A director, if anyone is watching.
    pub fn hire(world: &World) -> Option<Self> {
        let is_on = world.resource::<Recording>().is_on();
        is_on.then(|| Self { rows_before_fall: default(), score_before_wave: 0 })
    }

    pub fn after(&mut self, step: Step, world: &mut World) {
        let wave = world.resource::<Wave>();
        let (number, score) = (wave.number(), world.resource::<Score>().points());
        let detailed = number <= DETAILED_WAVES;
        match step {
            _ if number > SHOWN_WAVES => {}
            Step::Swap => shoot(world, Moment::Swapped, 140),
            Step::Match => {
                self.score_before_wave = score;
                if detailed && !wave.matched.is_empty() {
                    shoot(world, Moment::Matched, 200);
                }
            }
            Step::Fire if detailed && wave.hit != wave.matched => {
                let farthest = wave
                    .hit
                    .iter()
                    .map(|cell| blast_distance(wave, cell))
                    .max()
                    .unwrap_or_default();
                for reach in steps_to(farthest, BLAST_FRAMES) {
                    shoot(world, Moment::Blast(reach), 90);
                }
            }
            Step::Reward => {
                world.insert_resource(WavePoints(score.saturating_sub(self.score_before_wave)));
                shoot(world, Moment::Crushed, 200);
                let mut pieces = world.query_filtered::<(Entity, &Cell), With<Piece>>();
                self.rows_before_fall =
                    pieces.iter(world).map(|(entity, cell)| (entity, cell.row())).collect();
            }
            Step::Refill if !self.rows_before_fall.is_empty() => {
                self.shoot_fall(world, if detailed { FALL_FRAMES } else { 1 })
            }
            _ => {}
        }
    }

    fn shoot_fall(&mut self, world: &mut World, frames: usize) {
        let mut pieces = world.query_filtered::<(&Cell, Entity), With<Piece>>();
        let mut pieces: Vec<(Cell, Entity)> =
            pieces.iter(world).map(|(cell, entity)| (*cell, entity)).collect();
        pieces.sort();
        // New candies queue above their column, the lowest first.
        let mut queue = [0; crate::arcade::grid::MAX_SIDE];
        let mut start = |cell: Cell, entity| match self.rows_before_fall.remove(&entity) {
            Some(row) => row as isize,
            None => {
                queue[cell.column()] -= 1;
                queue[cell.column()]
            }
        };
        let starts = pieces.into_iter().rev().map(|(cell, entity)| (cell, start(cell, entity)));
        let starts: Vec<(Cell, isize)> =
            starts.filter(|(cell, row)| *row != cell.row() as isize).collect();
        let longest = starts
            .iter()
            .map(|(cell, row)| row.abs_diff(cell.row() as isize))
            .max()
            .unwrap_or_default();
        for fallen in steps_to(longest, frames) {
            let rows = starts
                .iter()
                .map(|&(cell, row)| (cell, (row + fallen as isize).min(cell.row() as isize)));
            shoot(world, Moment::Falling(rows.collect()), if fallen == longest { 110 } else { 55 });
        }
    }
}

/// At most `frames` even steps from 1 to `end`.
fn steps_to(end: usize, frames: usize) -> impl Iterator<Item = usize> {
    let frames = frames.min(end);
    (1..=frames).map(move |frame| end * frame / frames)
}

/// Records one frame. Each wave of a cascade goes a little faster than the last.
fn shoot(world: &mut World, moment: Moment, milliseconds: u64) {
    let hurry = 4 + world.resource::<Wave>().number().max(1);
    *world.resource_mut::<Moment>() = moment;
    Recording::frame(world, Duration::from_millis(milliseconds) * 5 / hurry);
    *world.resource_mut::<Moment>() = Moment::Still;
}

fn origins(wave: &Wave) -> impl Iterator<Item = Cell> {
    wave.fired().iter().map(|(cell, _)| *cell).chain(wave.spent.iter())
}

fn blast_distance(wave: &Wave, cell: Cell) -> usize {
    let distance = |origin: Cell| {
        origin.row().abs_diff(cell.row()).max(origin.column().abs_diff(cell.column()))
    };
    origins(wave).map(distance).min().unwrap_or_default()
}

pub(super) fn draw_moment(
    moment: Res<Moment>,
    wave: Res<Wave>,
    points: Option<Res<WavePoints>>,
    board: Board,
    screen: ResMut<Screen>,
) {
    let screen = screen.into_inner();
    let Some(tiles) = &mut screen.board else { return };
    let (number, swap) = (wave.number(), wave.swap());
    let news = match &*moment {
        Moment::Still => return,
        Moment::Swapped => {
            [swap.from, swap.to].into_iter().for_each(|cell| tiles.mark(cell, Mark::Picked));
            swap.to_string()
        }
        Moment::Matched => {
            wave.matched.iter().for_each(|cell| tiles.mark(cell, Mark::Pointed));
            format!("Wave {number}")
        }
        Moment::Blast(reach) => {
            for cell in wave.hit.iter() {
                if origins(&wave).any(|origin| origin == cell) || wave.matched.contains(cell) {
                    tiles.mark(cell, Mark::Pointed);
                } else if blast_distance(&wave, cell) <= *reach {
                    tiles.put(cell, Span::new(blast_glyph(&wave, cell), Role::Strong), "");
                }
            }
            format!("Wave {number}")
        }
        Moment::Crushed | Moment::Falling(_) => {
            if let Moment::Falling(rows) = &*moment {
                draw_falling(tiles, rows, &board);
            } else {
                let sparkle = |piece: &Piece| {
                    Span::new("*", piece.colour().map_or(Role::Strong, Colour::role))
                };
                wave.crushed()
                    .iter()
                    .for_each(|(cell, piece)| tiles.put(*cell, sparkle(piece), ""));
                for (cell, piece) in wave.rewards() {
                    tiles.put(*cell, piece.span(), "");
                    tiles.mark(*cell, Mark::Pointed);
                }
            }
            format!("Wave {number}: +{}", grouped(points.map_or(0, |points| points.0)))
        }
    };
    screen.notes.push(Span::new(news, Role::Strong).into());
}

/// A line along the row or column of a striped candy, and a burst anywhere else.
fn blast_glyph(wave: &Wave, cell: Cell) -> &'static str {
    let in_line = |(origin, piece): &(Cell, Piece)| {
        let across = piece.is(&Kind::STRIPED_ACROSS) && origin.row() == cell.row();
        let down = piece.is(&Kind::STRIPED_DOWN) && origin.column() == cell.column();
        across.then_some("═").or(down.then_some("║"))
    };
    wave.fired().iter().find_map(in_line).unwrap_or("×")
}

fn draw_falling(tiles: &mut Tiles, rows: &[(Cell, isize)], board: &Board) {
    rows.iter().for_each(|(cell, _)| tiles.put(*cell, " ", ""));
    for &(cell, row) in rows {
        let passing = usize::try_from(row).ok().map(|row| Cell::new(row, cell.column()));
        // It is out of sight while it passes a hole or a fixed piece.
        if let Some(passing) =
            passing.filter(|passing| board.piece(*passing).is_some_and(|piece| piece.kind.falls))
            && let Some(piece) = board.piece(cell)
        {
            tiles.put(passing, piece.span(), "");
        }
    }
}
