//! What only fingers do: one drags a list, and two pinch and pan the board.
//!
//! Each input comes here first, and is then handed on to [`pointer`](super::pointer). One that
//! belongs to such a gesture is handed on as cancelled, so that it does not press, swap or paint.

use bevy::{
    picking::pointer::{PointerAction, PointerId, PointerInput},
    platform::time::Instant,
    prelude::*,
};

use super::targets::Targets;
use crate::frontend::window::widgets::{
    board::{grid::BoardView, zoom::Zoom},
    scroll::Scroll,
};

/// How far a finger may move, in logical pixels, and still count as a tap.
const TAP_TOLERANCE: f32 = 10.0;

/// The touches in progress. All points in this file are in physical pixels.
#[derive(Resource, Default)]
pub(super) struct Fingers {
    /// Each finger on the screen, with its latest position.
    down: Vec<(PointerId, Vec2)>,
    gesture: Option<Gesture>,
    /// When the latest finger came down.
    pressed_at: Option<Instant>,
}

impl Fingers {
    /// When the finger came down, if there is only one and it has not moved since.
    pub fn resting_since(&self) -> Option<Instant> {
        if matches!(self.gesture, Some(Gesture::Tap(_))) { self.pressed_at } else { None }
    }
}

enum Gesture {
    /// One finger that is still near this point, where it came down.
    Tap(Vec2),
    /// One finger that came down on a cell and has moved, to swap or paint.
    Stroke,
    Pull(Pull),
    Pinch(Pinch),
}

/// A list that is being dragged by a finger.
struct Pull {
    list: Entity,
    start: Vec2,
    row_height: f32,
    /// How many rows it has moved so far.
    rows: f32,
}

/// A pinch of the board. The fields hold the state when the second finger came down.
struct Pinch {
    board: Entity,
    /// The distance between the two fingers.
    spread: f32,
    /// The middle of the tiles in sight.
    middle: Vec2,
    /// The size of a cell.
    cell: Vec2,
    /// The point of the board between the fingers, in columns and rows. The board pans to keep it
    /// there.
    grip: Vec2,
    /// A cell's height at the zoom then in force, in logical pixels.
    height: f32,
    /// A cell's height with no zoom, in logical pixels.
    unzoomed: f32,
}

/// Everything that scrolls. The `bool` is true for a board, and false for a list.
type Scrolls<'w, 's> = Query<'w, 's, (Entity, &'static mut Scroll, Has<BoardView>)>;

/// Updates the gesture with one touch input, and returns the input to hand on. A tap is moved back
/// to where it began, and any input that is not part of a tap or a stroke becomes a cancel.
pub(super) fn follow_finger(
    In(mut input): In<PointerInput>,
    targets: Targets,
    mut scrolls: Scrolls,
    mut fingers: ResMut<Fingers>,
    mut zoom: ResMut<Zoom>,
) -> PointerInput {
    let Fingers { down, gesture, pressed_at } = &mut *fingers;
    let (id, scale) = (input.pointer_id, targets.window.scale_factor());
    let point = input.location.position * scale;
    // A first finger begins a tap, a second begins a pinch, and a third ends the gesture.
    if let PointerAction::Press(_) = input.action {
        down.retain(|(other, _)| *other != id);
        down.push((id, point));
        *pressed_at = Some(Instant::now());
        *gesture = match down[..] {
            [_] => Some(Gesture::Tap(point)),
            [(_, first), _] => Pinch::begin(first, point, &targets, &zoom).map(Gesture::Pinch),
            _ => None,
        };
    }
    for (_, last) in down.iter_mut().filter(|(other, _)| *other == id) {
        *last = point;
    }
    // A tap that strays becomes a stroke if it began on a cell, or a drag if it began on a list.
    if let Some(Gesture::Tap(start)) = *gesture
        && start.distance(point) > TAP_TOLERANCE * scale
    {
        *gesture = match targets.cell_at(start) {
            Some(_) => Some(Gesture::Stroke),
            None => Pull::begin(start, &targets, &scrolls).map(Gesture::Pull),
        };
    }

    let original_action = input.action;
    match (&mut *gesture, &down[..]) {
        // The position of a cancelled touch is unreliable, so it moves nothing.
        _ if matches!(original_action, PointerAction::Cancel) => {}
        (Some(Gesture::Tap(start)), _) => input.location.position = *start / scale,
        (Some(Gesture::Pull(pull)), _) => pull.follow(point, &mut scrolls),
        (Some(Gesture::Pinch(pinch)), &[(_, one), (_, other)]) => {
            pinch.follow(one, other, &mut scrolls, &mut zoom)
        }
        _ => {}
    }
    if !matches!(gesture, Some(Gesture::Tap(_) | Gesture::Stroke)) {
        input.action = PointerAction::Cancel;
    }
    if let PointerAction::Release(_) | PointerAction::Cancel = original_action {
        down.retain(|(other, _)| *other != id);
        *gesture = None;
        // Showing the zoom buttons shifts the board, so wait until the last finger has lifted.
        if down.is_empty() {
            zoom.is_offered = true;
        }
    }
    input
}

impl Pull {
    /// Starts to drag the list at `start`, if there is one.
    fn begin(start: Vec2, targets: &Targets, scrolls: &Scrolls) -> Option<Self> {
        let (list, scroll, _) = scrolls
            .iter()
            .find(|(entity, _, is_board)| !is_board && targets.within(*entity, start).is_some())?;
        let row_height = targets.size_of(list)?.y / scroll.down.shown().max(1) as f32;
        Some(Self { list, start, row_height: row_height.max(1.0), rows: 0.0 })
    }

    /// Scrolls the list by whole rows, so that it keeps up with the finger, which is now at
    /// `point`.
    fn follow(&mut self, point: Vec2, scrolls: &mut Scrolls) {
        let rows = ((self.start.y - point.y) / self.row_height).round();
        if rows != self.rows
            && let Ok((_, mut scroll, _)) = scrolls.get_mut(self.list)
        {
            scroll.by(Vec2::Y * (rows - self.rows));
            self.rows = rows;
        }
    }
}

impl Pinch {
    /// Starts a pinch, if the point between the two fingers is on a board that can zoom.
    fn begin(one: Vec2, other: Vec2, targets: &Targets, zoom: &Zoom) -> Option<Self> {
        let (board, _, grid) = targets.board()?;
        let (unzoomed, between) = (grid.unzoomed?, one.midpoint(other));
        let board_corner = between - targets.within(board, between)?;
        let middle = board_corner + grid.area().center();
        // The same point as `middle`, but in columns and rows of the whole board.
        let middle_in_cells = Vec2::new(
            (grid.columns.start + grid.columns.end) as f32 / 2.0,
            (grid.rows.start + grid.rows.end) as f32 / 2.0,
        );
        Some(Self {
            board,
            spread: one.distance(other).max(1.0),
            middle,
            cell: grid.cell,
            grip: middle_in_cells + (between - middle) / grid.cell,
            height: zoom.height(unzoomed),
            unzoomed,
        })
    }

    /// Zooms by how far the fingers have spread, and pans to keep `grip` between them.
    fn follow(&self, one: Vec2, other: Vec2, scrolls: &mut Scrolls, zoom: &mut Zoom) {
        let Ok((_, mut scroll, _)) = scrolls.get_mut(self.board) else { return };
        let wanted_height = self.height * one.distance(other).max(1.0) / self.spread;
        zoom.approach(wanted_height, self.unzoomed);
        let zoomed_cell = self.cell * zoom.height(self.unzoomed) / self.height;
        let cells_from_middle = (one.midpoint(other) - self.middle) / zoomed_cell;
        scroll.centre_on(self.grip - cells_from_middle);
    }
}
