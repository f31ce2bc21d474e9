//! A move in frames. After each step that is worth watching, the pieces are compared with where
//! they were, so a plugin's rules are animated like the built-in ones.

use std::time::Duration;

use bevy::{ecs::entity::EntityHashMap, prelude::*};

use crate::{
    arcade::{
        grid::{Cell, MAX_SIDE},
        screen::{Effect, Motion, Role, Screen, Span},
        session::Recording,
        text::grouped,
    },
    games::candy::{
        board::Piece,
        rules::{Score, Step, Watch, Wave},
    },
};

/// A move is shown in three seconds at most, and nothing may pop more than three times a second.
/// Any later waves are shown as one change.
const SHOWN_WAVES: u32 = 6;
/// In milliseconds.
const SWAPPING: u64 = 150;
const POPPING: u64 = 340;
const BLASTING: u64 = 440;
const FALLING: u64 = 290;
const SETTLING: u64 = 320;
/// The share of its frame that a blast takes to get to its farthest cell.
const SWEEP: f32 = 0.45;

/// What moves in the frame being drawn, if it is a recorded one.
#[derive(Resource, Default)]
pub(crate) struct Moment(Option<Movement>);

impl Moment {
    pub fn is_playing(&self) -> bool {
        self.0.is_some()
    }
}

#[derive(Default)]
struct Movement {
    motions: Vec<(Cell, Motion)>,
    effects: Vec<(Cell, Effect)>,
    news: String,
}

type Pieces<'w, 's> = Query<'w, 's, (Entity, &'static Cell, &'static Piece)>;

/// What the recording systems remember from one step to the next.
#[derive(Resource, Default)]
struct FrameRecorder {
    pieces: EntityHashMap<(Cell, Piece)>,
    score_before_wave: u64,
    /// What the wave has scored with all that plugins added, and the cell that this rises from.
    points: Option<(Cell, String)>,
}

impl FrameRecorder {
    /// All that has changed since it last looked. `delay` says when a piece that is gone pops.
    fn changes(&mut self, pieces: &Pieces, delay: impl Fn(Cell) -> f32) -> Movement {
        let now = pieces.iter().map(|(entity, cell, piece)| (entity, (*cell, *piece))).collect();
        let mut before = std::mem::replace(&mut self.pieces, now);
        let mut movement = Movement::default();
        for (entity, &cell, &piece) in pieces {
            match before.get(&entity) {
                Some(&(from, old)) if old == piece || is_recounted(old, piece) => {
                    before.remove(&entity);
                    movement
                        .motions
                        .extend((from != cell).then(|| (cell, Motion::Slide(cell.way_to(from)))));
                }
                _ => movement.motions.push((cell, Motion::Appear)),
            }
        }
        let pops =
            before.values().map(|&(cell, piece)| (cell, Effect::Pop(piece.span(), delay(cell))));
        movement.effects.extend(pops);
        movement
    }

    fn show_points(&self, movement: &mut Movement, wave: &Wave, is_second: bool) {
        if let Some((cell, words)) = self.points.clone() {
            movement.news = format!("Wave {}: {words}", wave.number());
            movement.effects.push((cell, Effect::Rise { words, is_second }));
        }
    }
}

/// Whether a candy has only had its number changed, which is nothing to pop for.
fn is_recounted(old: Piece, new: Piece) -> bool {
    let group = new.kind().group();
    new.is_candy() && !new.is_special() && group.is_some() && group == old.kind().group()
}

pub(super) fn plugin(app: &mut App) {
    let is_on = |recording: Res<Recording>| recording.is_on();
    let is_shown = is_on.and_then(|wave: Res<Wave>| wave.number() <= SHOWN_WAVES);
    app.init_resource::<Moment>()
        .init_resource::<FrameRecorder>()
        .add_systems(Watch(Step::Swap), record_swap.run_if(is_on))
        .add_systems(Watch(Step::Match), note_the_board.run_if(is_shown.clone()))
        .add_systems(Watch(Step::Reward), record_crush.run_if(is_shown.clone()))
        .add_systems(Watch(Step::Refill), record_fall.run_if(is_shown))
        .add_systems(Watch(Step::End), record_changes.run_if(is_on))
        .add_systems(Watch(Step::Shuffle), record_changes.run_if(is_on));
}

fn record_swap(wave: Res<Wave>, mut commands: Commands) {
    let swap = wave.swap();
    let slide = |(cell, from): (Cell, Cell)| (cell, Motion::Slide(cell.way_to(from)));
    let motions = [(swap.from, swap.to), (swap.to, swap.from)].map(slide).into();
    record(&mut commands, Movement { motions, news: swap.to_string(), ..default() }, SWAPPING);
}

fn note_the_board(pieces: Pieces, score: Res<Score>, mut recorder: ResMut<FrameRecorder>) {
    recorder.changes(&pieces, |_| 0.0);
    recorder.score_before_wave = score.points();
    recorder.points = None;
}

fn record_crush(
    wave: Res<Wave>,
    score: Res<Score>,
    pieces: Pieces,
    mut recorder: ResMut<FrameRecorder>,
    mut commands: Commands,
) {
    let blasted = wave.hit - wave.matched;
    let farthest = blasted.iter().map(|cell| blast_distance(&wave, cell)).fold(1.0, f32::max);
    let delay = |cell| {
        if blasted.contains(cell) { blast_distance(&wave, cell) / farthest * SWEEP } else { 0.0 }
    };
    let mut movement = recorder.changes(&pieces, delay);
    movement.effects.extend(blasted.iter().map(|cell| (cell, Effect::Glow(delay(cell)))));

    let crushed: Vec<Cell> = wave.crushed().iter().map(|(cell, _)| *cell).collect();
    let spread = |cell: &Cell| {
        crushed.iter().map(|other| cell.way_to(*other).length_squared() as u32).sum::<u32>()
    };
    let points = score.points().saturating_sub(recorder.score_before_wave);
    let middle = if points > 0 { crushed.iter().copied().min_by_key(spread) } else { None };
    recorder.points = middle.map(|cell| (cell, format!("+{}", grouped(points))));
    recorder.show_points(&mut movement, &wave, false);
    record(&mut commands, movement, if blasted.is_empty() { POPPING } else { BLASTING });
}

fn record_fall(
    wave: Res<Wave>,
    pieces: Pieces,
    mut recorder: ResMut<FrameRecorder>,
    mut commands: Commands,
) {
    let mut movement = recorder.changes(&pieces, |_| 0.0);
    // New candies queue above their column, the lowest first.
    movement.motions.sort_by_key(|(cell, _)| std::cmp::Reverse(cell.row()));
    let mut queued = [0; MAX_SIDE];
    let rows_fallen = |&(cell, motion): &(Cell, Motion)| match motion {
        Motion::Slide(way) if way.x == 0.0 && way.y < 0.0 => Some(-way.y),
        Motion::Appear => {
            queued[cell.column()] += 1;
            Some((cell.row() + queued[cell.column()]) as f32)
        }
        _ => None,
    };
    let falls: Vec<Option<f32>> = movement.motions.iter().map(rows_fallen).collect();
    let longest = falls.iter().flatten().copied().fold(1.0, f32::max);
    for ((_, motion), rows) in movement.motions.iter_mut().zip(falls) {
        *motion = rows.map_or(*motion, |rows| Motion::Fall { rows, longest });
    }
    recorder.show_points(&mut movement, &wave, true);
    record(&mut commands, movement, FALLING);
}

/// What happens after the waves, such as a shuffle.
fn record_changes(pieces: Pieces, mut recorder: ResMut<FrameRecorder>, mut commands: Commands) {
    let movement = recorder.changes(&pieces, |_| 0.0);
    record(&mut commands, movement, SETTLING);
}

fn record(commands: &mut Commands, movement: Movement, milliseconds: u64) {
    if movement.motions.is_empty() && movement.effects.is_empty() {
        return;
    }
    commands.queue(move |world: &mut World| {
        world.resource_mut::<Moment>().0 = Some(movement);
        Recording::frame(world, Duration::from_millis(milliseconds));
        world.resource_mut::<Moment>().0 = None;
    });
}

/// How far a cell is from the nearest special that fired.
fn blast_distance(wave: &Wave, cell: Cell) -> f32 {
    let origins = wave.fired().iter().map(|(cell, _)| *cell).chain(wave.spent.iter());
    origins.map(|origin| origin.way_to(cell).length()).reduce(f32::min).unwrap_or_default()
}

pub(super) fn draw_moment(moment: Res<Moment>, screen: ResMut<Screen>) {
    let screen = screen.into_inner();
    let (Some(movement), Some(tiles)) = (&moment.0, &mut screen.board) else { return };
    for &(cell, motion) in &movement.motions {
        tiles.set_motion(cell, motion);
    }
    tiles.effects.clone_from(&movement.effects);
    screen.notes.push(Span::new(movement.news.clone(), Role::Strong).into());
}
