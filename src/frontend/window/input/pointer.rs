//! Turns what a mouse or a finger does into actions. It reads the raw `PointerInput` of Bevy's
//! picking. Picking's own events use the pointer's position at the end of the frame, so a click or
//! a drag shorter than a frame would land in the wrong place.

use bevy::{
    input::{keyboard::KeyboardInput, mouse::MouseScrollUnit},
    picking::pointer::{PointerAction, PointerId, PointerInput},
    prelude::*,
    window::WindowFocused,
};

use super::{
    actions::act,
    fingers::{Fingers, follow_finger},
    hint_guard,
    targets::Targets,
    tile_touches,
};
use crate::{
    arcade::{
        grid::{Cell, Side},
        registry::{Action, Drag},
    },
    frontend::window::{
        state::{playback::Playback, pointing::Pointing},
        widgets::{
            board::{aiming::step_zoom, zoom::Zoom},
            button::Deed,
            scroll::Scroll,
        },
    },
};

/// How far a pointer must go for a drag to have a direction, as a share of a cell.
const LEAST_PULL: f32 = 0.45;
/// How many pixels of a touchpad's scrolling count as one notch of a wheel.
const NOTCH: f32 = 60.0;
/// The most points that are looked at along one movement of a drag, however far the pointer jumps.
const MOST_DRAG_STEPS: f32 = 500.0;

#[derive(Resource, Default)]
pub(super) struct Pointer {
    /// In physical pixels, while it is in the window.
    position: Option<Vec2>,
    /// What it was pressed on, until it is let go or the press is cancelled.
    hold: Option<(PointerId, Hold)>,
}

/// What a pointer is held down on.
enum Hold {
    Button(Deed),
    /// `start` is the point that was pressed, and `last` is the pointer's latest position.
    Board {
        drag: Drag,
        start: Vec2,
        last: Vec2,
    },
}

/// Returns this frame's pointer inputs. If the window has lost focus, it drops them and ends any
/// press. If a key was used, it notes that the pointer is no longer in use.
pub(super) fn read_pointers(
    mut inputs: MessageReader<PointerInput>,
    mut focus: MessageReader<WindowFocused>,
    mut keys: MessageReader<KeyboardInput>,
    mut pointer: ResMut<Pointer>,
    mut fingers: ResMut<Fingers>,
    mut pointing: ResMut<Pointing>,
) -> Vec<PointerInput> {
    let mut inputs: Vec<PointerInput> = inputs.read().cloned().collect();
    if focus.read().last().is_some_and(|focus| !focus.focused) {
        pointer.hold = None;
        *fingers = Fingers::default();
        inputs.clear();
    }
    if keys.read().count() > 0 {
        pointing.is_in_use = false;
    }
    inputs
}

/// Carries out each input before looking at the next, since an input may change the screen.
pub(super) fn follow_pointers(In(inputs): In<Vec<PointerInput>>, world: &mut World) {
    for mut input in inputs {
        let is_finger = input.pointer_id.is_touch();
        // A touch may belong to a gesture, such as a pinch. It then comes back as a cancel.
        if is_finger {
            let Ok(handed_on) = world.run_system_cached_with(follow_finger, input) else {
                continue;
            };
            input = handed_on;
        }
        if let Ok(Some(action)) = world.run_system_cached_with(apply_input, input)
            && !(is_finger && is_first_of_two_taps(world, &action))
        {
            act(world, action);
        }
    }
}

/// Updates the pointer with one input, and does any scrolling or zooming that it asks for. Returns
/// an action if the input completes a click or a drag.
fn apply_input(
    In(input): In<PointerInput>,
    targets: Targets,
    mut scrolls: Query<(Entity, &mut Scroll)>,
    mut pointer: ResMut<Pointer>,
    mut pointing: ResMut<Pointing>,
    mut playback: ResMut<Playback>,
    mut zoom: ResMut<Zoom>,
) -> Option<Action> {
    let point = input.location.position * targets.window.scale_factor();
    let is_inside =
        Rect::from_corners(Vec2::ZERO, targets.window.physical_size().as_vec2()).contains(point);
    let is_lifted = input.pointer_id.is_touch()
        && matches!(input.action, PointerAction::Release(_) | PointerAction::Cancel);
    pointer.position = (is_inside && !is_lifted).then_some(point);
    if let Some((id, Hold::Board { drag, start, last })) = &mut pointer.hold
        && *id == input.pointer_id
    {
        extend_drag(drag, *start, *last, point, &targets);
        *last = point;
    }
    match input.action {
        PointerAction::Press(PointerButton::Primary) if pointer.hold.is_none() => {
            pointing.is_in_use = true;
            // A press skips the rest of the animation, as a key does.
            playback.finish();
            pointer.hold = hold_at(point, &targets).map(|hold| (input.pointer_id, hold));
        }
        PointerAction::Press(PointerButton::Secondary) if pointer.hold.is_none() => {
            pointing.is_in_use = true;
            playback.finish();
            return targets.cell_at(point).map(Action::ChooseCellOtherwise);
        }
        // Pressing a second button cancels the hold, and so does a pinch or a drag of a list.
        PointerAction::Press(_) | PointerAction::Cancel => pointer.hold = None,
        PointerAction::Release(PointerButton::Primary) => {
            match pointer.hold.take()?.1 {
                // Letting go outside the window calls the click or drag off.
                _ if !is_inside => {}
                // A drag that never left its cell, and has no direction, is a click.
                Hold::Board { drag, .. } if drag.cells.len() == 1 && drag.side.is_none() => {
                    return Some(Action::ChooseCell(drag.from));
                }
                Hold::Board { drag, .. } => return Some(Action::Drag(drag)),
                // Letting go away from the button that was pressed does nothing.
                Hold::Button(deed)
                    if targets.button_at(point).is_none_or(|(_, there)| *there != deed) => {}
                Hold::Button(Deed::Act(action)) => return Some(action),
                Hold::Button(Deed::Scroll(target, pages)) => {
                    let (_, mut scroll) = scrolls.get_mut(target).ok()?;
                    scroll.by_pages(pages);
                    // After a finger pans the board, pin its middle, so that rotating the phone
                    // keeps it.
                    if is_lifted && targets.board().is_some_and(|(board, ..)| board == target) {
                        let middle = scroll.middle();
                        scroll.centre_on(middle);
                    }
                }
                Hold::Button(Deed::Zoom { is_in }) => {
                    let (board, view, grid) = targets.board()?;
                    step_zoom(is_in, view, grid, &mut scrolls.get_mut(board).ok()?.1, &mut zoom);
                }
            }
        }
        PointerAction::Scroll { unit, x, y, .. } => {
            let notches =
                -Vec2::new(x, y) / if unit == MouseScrollUnit::Pixel { NOTCH } else { 1.0 };
            // The wheel scrolls what is under the pointer. Over nothing that scrolls, it scrolls
            // all.
            let is_over_scrollable =
                scrolls.iter().any(|(entity, _)| targets.within(entity, point).is_some());
            for (entity, mut scroll) in &mut scrolls {
                if !is_over_scrollable || targets.within(entity, point).is_some() {
                    scroll.by_notches(notches);
                }
            }
        }
        _ => {}
    }
    None
}

/// What a press at `point` takes hold of: a button, or else a cell of the board, if either is
/// there.
fn hold_at(point: Vec2, targets: &Targets) -> Option<Hold> {
    if let Some((_, deed)) = targets.button_at(point) {
        return Some(Hold::Button(deed.clone()));
    }
    let from = targets.cell_at(point)?;
    Some(Hold::Board {
        drag: Drag { from, cells: vec![from], side: None },
        start: point,
        last: point,
    })
}

/// Adds to the drag every cell on the straight line from `was` to `now`, since a fast pointer skips
/// cells. Then sets the drag's direction, from `start` to `now`.
fn extend_drag(drag: &mut Drag, start: Vec2, was: Vec2, now: Vec2, targets: &Targets) {
    let Some((.., grid)) = targets.board() else { return };
    // Look at a point every half a cell along the line.
    let half_cell = (grid.cell.min_element() / 2.0).max(1.0);
    let steps = (was.distance(now) / half_cell).ceil().min(MOST_DRAG_STEPS);
    for step in 1..=steps as usize {
        let cell = targets.cell_at(was.lerp(now, step as f32 / steps));
        if let Some(cell) = cell.filter(|cell| !drag.cells.contains(cell)) {
            drag.cells.push(cell);
        }
    }
    let pull = (now - start) / grid.cell;
    drag.side = if pull.abs().max_element() < LEAST_PULL {
        None
    } else if pull.x.abs() > pull.y.abs() {
        Some(if pull.x > 0.0 { Side::Right } else { Side::Left })
    } else {
        Some(if pull.y > 0.0 { Side::Down } else { Side::Up })
    };
}

/// Updates [`Pointing`] with what is under the pointer. It runs in every frame, because the screen
/// can change under a pointer that has not moved.
pub(super) fn update_pointing(
    targets: Targets,
    mut departures: MessageReader<CursorLeft>,
    mut pointer: ResMut<Pointer>,
    mut pointing: ResMut<Pointing>,
) {
    // The mouse may have left the window and come back within one frame.
    if departures.read().count() > 0 && targets.window.cursor_position().is_none() {
        pointer.position = None;
    }
    let hovered = pointer.position.and_then(|point| targets.button_at(point));
    let (drag, is_pressing) = match &pointer.hold {
        Some((_, Hold::Board { drag, .. })) => (Some(drag.clone()), false),
        Some((_, Hold::Button(deed))) => (None, hovered.is_some_and(|(_, there)| there == deed)),
        None => (None, false),
    };
    // A drag that strays over a button does not point at it.
    let button = if drag.is_some() { None } else { hovered.map(|(entity, _)| entity) };
    let cell = pointer.position.and_then(|point| targets.cell_at(point));
    let is_in_use = pointing.is_in_use;
    pointing.set_if_neq(Pointing { cell, drag, button, is_pressing, is_in_use });
}

/// While the pointer is in use, stops boards and lists from scrolling to keep a margin around the
/// selection. Otherwise a click near an edge would scroll them, and the next click would miss.
pub(super) fn steady_scrolls(mut scrolls: Query<&mut Scroll>, pointing: Res<Pointing>) {
    for mut scroll in &mut scrolls {
        // This is written in every frame, and must not count as scrolling.
        let scroll = scroll.bypass_change_detection();
        scroll.across.is_steady = pointing.is_in_use;
        scroll.down.is_steady = pointing.is_in_use;
    }
}

/// Whether a finger's action is only the first of the two taps that it takes, and so is dropped.
/// That is so for a game's first hint, and for a tile with a preview.
fn is_first_of_two_taps(world: &mut World, action: &Action) -> bool {
    hint_guard::take(world, action) || tile_touches::shows_preview_first(world, action)
}

/// Ends a finger's hold with the tile's second command, once it is a long press.
pub(super) fn end_long_press(In(cell): In<Option<Cell>>, world: &mut World) {
    if let Some(cell) = cell {
        world.resource_mut::<Pointer>().hold = None;
        act(world, Action::ChooseCellOtherwise(cell));
    }
}
