//! A move in frames. After each step that is worth watching, the pieces are compared with where
//! they were, so a plugin's rules are animated like the built-in ones.

use std::time::Duration;

use bevy::{ecs::entity::EntityHashMap, prelude::*};

use crate::{
    arcade::{
        grid::{Cell, MAX_SIDE},
        screen::{Effect, Medium, Motion, Role, Screen, Span},
        session::{Answered, Recording},
        text::grouped,
    },
    games::candy::{
        board::Piece,
        rules::{Animate, Score, Step, Wave},
    },
};

/// How many waves get frames of their own. Any later ones are shown as one change, since a move
/// should be over in a few seconds and nothing may pop more than three times a second.
const SHOWN_WAVES: u32 = 6;
// How long each sort of frame is shown.
const SWAPPING: Duration = Duration::from_millis(150);
const FLYING: Duration = Duration::from_millis(380);
const POPPING: Duration = Duration::from_millis(340);
const BLASTING: Duration = Duration::from_millis(440);
const FALLING: Duration = Duration::from_millis(290);
const SETTLING: Duration = Duration::from_millis(320);
/// The share of its frame that a blast takes to get to its farthest cell.
const SWEEP: f32 = 0.45;

/// What moves in the frame being drawn, if it is a recorded one.
#[derive(Resource, Default)]
pub(crate) struct Moment(Option<Movement>);

impl Moment {
    /// Whether the screen being drawn is a frame of a move's animation.
    pub fn is_playing(&self) -> bool {
        self.0.is_some()
    }

    /// Whether it is one of a wave's two frames: that of the crush, or that of the fall.
    pub fn shows_wave(&self) -> bool {
        self.0.as_ref().is_some_and(|movement| movement.is_of_wave)
    }
}

/// All that one frame animates.
#[derive(Default)]
struct Movement {
    motions: Vec<(Cell, Motion)>,
    effects: Vec<(Cell, Effect)>,
    /// The note under the board during the frame.
    news: String,
    is_of_wave: bool,
}

type Pieces<'w, 's> = Query<'w, 's, (Entity, &'static Cell, &'static Piece)>;

/// What the recording systems remember from one step to the next.
#[derive(Resource, Default)]
struct FrameRecorder {
    pieces: EntityHashMap<(Cell, Piece)>,
    score_before_wave: u64,
    /// The wave's points as text, such as "+120", and the cell that the text floats up from.
    points: Option<(Cell, String)>,
}

impl FrameRecorder {
    /// Notes where the pieces are now, and returns where they were at the last call.
    fn remember(&mut self, pieces: &Pieces) -> EntityHashMap<(Cell, Piece)> {
        let now = pieces.iter().map(|(entity, cell, piece)| (entity, (*cell, *piece))).collect();
        std::mem::replace(&mut self.pieces, now)
    }

    /// The motions and pops that show what has changed since the pieces were last noted. For a
    /// piece that is gone, `delay` gives the share of the frame that passes before it pops.
    fn changes(&mut self, pieces: &Pieces, delay: impl Fn(Cell) -> f32) -> Movement {
        let mut before = self.remember(pieces);
        let mut movement = Movement::default();
        for (entity, &cell, &piece) in pieces {
            // A piece that is still the same slides if it has moved. Any other appears.
            match before.get(&entity) {
                Some(&(from, old)) if old == piece || is_recounted(old, piece) => {
                    before.remove(&entity);
                    if from != cell {
                        movement.motions.push((cell, slide(from, cell)));
                    }
                }
                _ => movement.motions.push((cell, Motion::Appear)),
            }
        }
        // The pieces still in `before` were crushed, or have turned into something else.
        for &(cell, piece) in before.values() {
            movement.effects.push((cell, Effect::Pop(piece.span(), delay(cell))));
        }
        movement
    }

    /// Adds the wave's points to a frame, as words that float up from a cell. They float through two
    /// frames: that of the crush, then that of the fall, for which `is_second` is true.
    fn show_points(&self, movement: &mut Movement, wave: &Wave, is_second: bool) {
        movement.is_of_wave = true;
        if let Some((cell, words)) = self.points.clone() {
            movement.news = format!("Wave {}: {words}", wave.number());
            movement.effects.push((cell, Effect::Rise { words, is_second }));
        }
    }
}

/// The motion of a piece that has come to `to`. A slide holds the way back to where it started.
fn slide(from: Cell, to: Cell) -> Motion {
    Motion::Slide(to.way_to(from))
}

/// Whether a candy has only turned into another kind of its group, as a fuse does when it counts
/// down. Such a change is shown without a pop. Specials and blockers are left out, so they pop even
/// within their group, as icing does when it loses a layer.
fn is_recounted(old: Piece, new: Piece) -> bool {
    let group = new.kind().group();
    new.is_candy() && !new.is_special() && group.is_some() && group == old.kind().group()
}

pub(super) fn plugin(app: &mut App) {
    let is_shown = |wave: Res<Wave>| wave.number() <= SHOWN_WAVES;
    app.init_resource::<Moment>()
        .init_resource::<FrameRecorder>()
        .add_observer(note_the_answered_board.run_if(resource_equals(Medium::Window)))
        .add_systems(Animate(Step::Swap), record_swap)
        .add_systems(Animate(Step::Match), note_the_board.run_if(is_shown))
        .add_systems(Animate(Step::Fire), record_flights.run_if(is_shown))
        .add_systems(Animate(Step::Reward), record_crush.run_if(is_shown))
        .add_systems(Animate(Step::Refill), record_fall.run_if(is_shown))
        .add_systems(Animate(Step::End), record_changes)
        .add_systems(Animate(Step::Shuffle), record_changes);
}

/// Remembers the pieces after every answer. A plugin's command has no wave in which to do so, and
/// would otherwise be compared with the board from before a load or an undo.
fn note_the_answered_board(_: On<Answered>, pieces: Pieces, mut recorder: ResMut<FrameRecorder>) {
    recorder.remember(&pieces);
}

/// Records the frame in which the two swapped pieces slide into each other's cells.
fn record_swap(wave: Res<Wave>, mut commands: Commands) {
    let swap = wave.swap();
    let motions =
        vec![(swap.from, slide(swap.to, swap.from)), (swap.to, slide(swap.from, swap.to))];
    record(&mut commands, Movement { motions, news: swap.to_string(), ..default() }, SWAPPING);
}

/// Remembers the pieces and the score before a wave's crush, for its frames to be compared with.
fn note_the_board(pieces: Pieces, score: Res<Score>, mut recorder: ResMut<FrameRecorder>) {
    recorder.remember(&pieces);
    recorder.score_before_wave = score.points();
    recorder.points = None;
}

/// Records the frame in which specials such as fish fly to their targets.
fn record_flights(wave: Res<Wave>, mut recorder: ResMut<FrameRecorder>, mut commands: Commands) {
    let mut movement = Movement::default();
    for &(from, to) in &wave.flights {
        movement.motions.push((from, Motion::Fly(from.way_to(to))));
    }
    // Each is remembered at its target, so that it pops there in the next frame.
    for (cell, _) in recorder.pieces.values_mut() {
        if let Some(&(_, to)) = wave.flights.iter().find(|(from, _)| from == cell) {
            *cell = to;
        }
    }
    record(&mut commands, movement, FLYING);
}

/// Records the frame in which a wave's candies pop and its points appear.
fn record_crush(
    wave: Res<Wave>,
    score: Res<Score>,
    pieces: Pieces,
    mut recorder: ResMut<FrameRecorder>,
    mut commands: Commands,
) {
    // Cells that a blast hit pop later the farther they are from it, so that it seems to spread.
    let blasted = wave.hit - wave.matched;
    let farthest = blasted.iter().map(|cell| blast_distance(&wave, cell)).fold(1.0, f32::max);
    let delay = |cell| {
        if blasted.contains(cell) { blast_distance(&wave, cell) / farthest * SWEEP } else { 0.0 }
    };
    let mut movement = recorder.changes(&pieces, delay);
    movement.effects.extend(blasted.iter().map(|cell| (cell, Effect::Glow(delay(cell)))));

    let points = score.points().saturating_sub(recorder.score_before_wave);
    recorder.points = match middle_of_crushed(&wave) {
        Some(cell) if points > 0 => Some((cell, format!("+{}", grouped(points)))),
        _ => None,
    };
    let is_second_frame = false;
    recorder.show_points(&mut movement, &wave, is_second_frame);
    record(&mut commands, movement, if blasted.is_empty() { POPPING } else { BLASTING });
}

/// The crushed cell that is nearest to all the others.
fn middle_of_crushed(wave: &Wave) -> Option<Cell> {
    let crushed = || wave.crushed().iter().map(|(cell, _)| *cell);
    let distance_to_all = |cell: &Cell| -> u32 {
        crushed().map(|other| cell.way_to(other).length_squared() as u32).sum()
    };
    crushed().min_by_key(distance_to_all)
}

/// Records the frame in which pieces fall into the gaps, and new ones drop in from above.
fn record_fall(
    wave: Res<Wave>,
    pieces: Pieces,
    mut recorder: ResMut<FrameRecorder>,
    mut commands: Commands,
) {
    let mut movement = recorder.changes(&pieces, |_| 0.0);
    turn_into_falls(&mut movement.motions);
    let is_second_frame = true;
    recorder.show_points(&mut movement, &wave, is_second_frame);
    record(&mut commands, movement, FALLING);
}

/// Changes the motion of each piece that is new, or has gone straight down, into a fall.
fn turn_into_falls(motions: &mut [(Cell, Motion)]) {
    // New candies queue above their column, the lowest first.
    motions.sort_by_key(|(cell, _)| std::cmp::Reverse(cell.row()));
    let mut queued = [0; MAX_SIDE];
    // For each motion, how many rows its piece falls, if it does.
    let mut falls: Vec<Option<f32>> = Vec::new();
    for &(cell, motion) in motions.iter() {
        let rows = match motion {
            // `way` leads back to where the piece started, so this one came from straight above.
            Motion::Slide(way) if way.x == 0.0 && way.y < 0.0 => Some(-way.y),
            Motion::Appear => {
                queued[cell.column()] += 1;
                Some((cell.row() + queued[cell.column()]) as f32)
            }
            _ => None,
        };
        falls.push(rows);
    }
    let longest = falls.iter().flatten().copied().fold(1.0, f32::max);
    for ((_, motion), rows) in motions.iter_mut().zip(falls) {
        if let Some(rows) = rows {
            *motion = Motion::Fall { rows, longest };
        }
    }
}

/// Records one frame of whatever has changed after the waves, such as a shuffle.
fn record_changes(pieces: Pieces, mut recorder: ResMut<FrameRecorder>, mut commands: Commands) {
    let movement = recorder.changes(&pieces, |_| 0.0);
    record(&mut commands, movement, SETTLING);
}

/// Queues the recording of one frame, to be shown for `hold`. An empty movement is not recorded.
fn record(commands: &mut Commands, movement: Movement, hold: Duration) {
    if movement.motions.is_empty() && movement.effects.is_empty() {
        return;
    }
    commands.queue(move |world: &mut World| {
        // `Recording::frame` draws the game, and `draw_moment` finds the movement in `Moment`.
        world.resource_mut::<Moment>().0 = Some(movement);
        Recording::frame(world, hold);
        world.resource_mut::<Moment>().0 = None;
    });
}

/// How far a cell is from the nearest special that fired or was used up by the swap, in cells. It
/// is 0 if there was none.
fn blast_distance(wave: &Wave, cell: Cell) -> f32 {
    let origins = wave.fired().iter().map(|(cell, _)| *cell).chain(wave.spent.iter());
    origins.map(|origin| origin.way_to(cell).length()).reduce(f32::min).unwrap_or_default()
}

/// While a frame is being recorded, adds its motions, effects and note to the screen.
pub(super) fn draw_moment(moment: Res<Moment>, mut screen: ResMut<Screen>) {
    let Some(movement) = &moment.0 else { return };
    let Some(tiles) = &mut screen.board else { return };
    for &(cell, motion) in &movement.motions {
        tiles.set_motion(cell, motion);
    }
    tiles.effects.clone_from(&movement.effects);
    screen.notes.push(Span::new(movement.news.clone(), Role::Strong).into());
}
