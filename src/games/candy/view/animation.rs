//! A move in frames: the swap, the runs, the blasts, the points and the fall.

use std::time::Duration;

use bevy::{ecs::entity::EntityHashMap, prelude::*};

use crate::{
    arcade::{
        grid::{Cell, MAX_SIDE},
        screen::{Mark, Role, Screen, Span, Tiles},
        session::Recording,
        text::grouped,
    },
    games::candy::{
        board::{Board, Colour, Kind, Piece},
        rules::{Score, Step, Watch, Wave},
    },
};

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

/// What the recording systems remember from one step to the next.
#[derive(Resource, Default)]
pub(super) struct FrameRecorder {
    rows_before_fall: EntityHashMap<usize>,
    score_before_wave: u64,
    /// What the wave has scored, with all that plugins added.
    wave_points: u64,
}

pub(super) fn plugin(app: &mut App) {
    let is_wanted = |recording: Res<Recording>, wave: Res<Wave>| {
        recording.is_on() && wave.number() <= SHOWN_WAVES
    };
    app.init_resource::<Moment>()
        .init_resource::<FrameRecorder>()
        .add_systems(Watch(Step::Swap), record_swap.run_if(is_wanted))
        .add_systems(Watch(Step::Match), record_runs.run_if(is_wanted))
        .add_systems(Watch(Step::Fire), record_blasts.run_if(is_wanted))
        .add_systems(Watch(Step::Reward), record_crush.run_if(is_wanted))
        .add_systems(Watch(Step::Refill), record_fall.run_if(is_wanted));
}

fn record_swap(mut commands: Commands) {
    shoot(&mut commands, Moment::Swapped, 140);
}

fn record_runs(
    wave: Res<Wave>,
    score: Res<Score>,
    mut recorder: ResMut<FrameRecorder>,
    mut commands: Commands,
) {
    recorder.score_before_wave = score.points();
    if wave.number() <= DETAILED_WAVES && !wave.matched.is_empty() {
        shoot(&mut commands, Moment::Matched, 200);
    }
}

fn record_blasts(wave: Res<Wave>, mut commands: Commands) {
    if wave.number() <= DETAILED_WAVES && wave.hit != wave.matched {
        let farthest = wave.hit.iter().map(|cell| blast_distance(&wave, cell)).max();
        for reach in steps_to(farthest.unwrap_or_default(), BLAST_FRAMES) {
            shoot(&mut commands, Moment::Blast(reach), 90);
        }
    }
}

fn record_crush(
    score: Res<Score>,
    pieces: Query<(Entity, &Cell), With<Piece>>,
    mut recorder: ResMut<FrameRecorder>,
    mut commands: Commands,
) {
    recorder.wave_points = score.points().saturating_sub(recorder.score_before_wave);
    recorder.rows_before_fall = pieces.iter().map(|(entity, cell)| (entity, cell.row())).collect();
    shoot(&mut commands, Moment::Crushed, 200);
}

fn record_fall(
    wave: Res<Wave>,
    board: Board,
    mut recorder: ResMut<FrameRecorder>,
    mut commands: Commands,
) {
    let before = std::mem::take(&mut recorder.rows_before_fall);
    if before.is_empty() {
        return;
    }
    // New candies queue above their column, the lowest first.
    let (mut queue, mut starts) = ([0; MAX_SIDE], Vec::new());
    for cell in Vec::from(board.cells()).into_iter().rev() {
        let Some(entity) = board.entity(cell) else { continue };
        let start = before.get(&entity).map(|row| *row as isize).unwrap_or_else(|| {
            queue[cell.column()] -= 1;
            queue[cell.column()]
        });
        starts.extend((start != cell.row() as isize).then_some((cell, start)));
    }
    let drops = starts.iter().map(|(cell, row)| row.abs_diff(cell.row() as isize));
    let longest = drops.max().unwrap_or_default();
    for fallen in steps_to(longest, if wave.number() <= DETAILED_WAVES { FALL_FRAMES } else { 1 }) {
        let rows = starts
            .iter()
            .map(|&(cell, row)| (cell, (row + fallen as isize).min(cell.row() as isize)));
        shoot(
            &mut commands,
            Moment::Falling(rows.collect()),
            if fallen == longest { 110 } else { 55 },
        );
    }
}

/// At most `frames` even steps from 1 to `end`.
fn steps_to(end: usize, frames: usize) -> impl Iterator<Item = usize> {
    let frames = frames.min(end);
    (1..=frames).map(move |frame| end * frame / frames)
}

/// Records one frame. Each wave of a cascade goes a little faster than the last.
fn shoot(commands: &mut Commands, moment: Moment, milliseconds: u64) {
    commands.queue(move |world: &mut World| {
        let hurry = 4 + world.resource::<Wave>().number().max(1);
        *world.resource_mut::<Moment>() = moment;
        Recording::frame(world, Duration::from_millis(milliseconds) * 5 / hurry);
        *world.resource_mut::<Moment>() = Moment::Still;
    });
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
    recorder: Res<FrameRecorder>,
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
            format!("Wave {number}: +{}", grouped(recorder.wave_points))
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
