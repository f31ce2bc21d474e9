//! The cursor, and the actions that make moves with it.

use std::time::Duration;

use bevy::prelude::*;

use super::{
    ending::{Ending, next_step},
    tiles::press_tile,
};
use crate::{
    arcade::{
        grid::{Cell, Side},
        player::Settings,
        registry::{Action, CURSOR_CELL, Change, Controls, Status},
        screen::{Look, Mark, Motion, Screen},
        session::{Answered, Mode, draw_game, execute, queue_line, withdraw_question},
    },
    frontend::window::{
        input::actions::go_to,
        state::{cursor::Cursor, keymap::Keymap, playback::Playback, pointing::Pointing},
        widgets::play_area::PlayArea,
    },
};

/// How many rows Page Up and Page Down move the cursor.
const LEAP: usize = 8;
/// How long the pieces of a refused swap take to lean towards each other and back.
const NUDGE: Duration = Duration::from_millis(220);
/// The most steps that one click can move a cursor that the game draws itself.
const LONGEST_WALK: usize = 60;

/// Updates the cursor after an answer: it follows an accepted swap, jumps to a hint, and is reset
/// in a new game. A refused swap is shown as a nudge.
pub(super) fn follow_answer(
    answered: On<Answered>,
    mut cursor: ResMut<Cursor>,
    mut commands: Commands,
) {
    let follows_to = cursor.follows_to.take();
    let Ok(reply) = &answered.outcome else {
        if let Some(to) = follows_to {
            let from = cursor.cell;
            commands.queue(move |world: &mut World| nudge(world, from, to));
        }
        return;
    };
    let hinted = if reply.is_hint { reply.pointed.first().copied() } else { None };
    cursor.cell = follows_to.or(hinted).unwrap_or(cursor.cell);
    let is_new_game = reply.change == Change::Screen;
    if is_new_game {
        *cursor = Cursor::default();
    }
    // A hint's marks and a picked piece outlast a reply that neither changes nor points at
    // anything.
    if reply.change != Change::Nothing || reply.is_hint || !reply.pointed.is_empty() {
        cursor.pointed.clone_from(&reply.pointed);
        cursor.is_picked = false;
    }
    if reply.asks_for_cell {
        cursor.is_picked = false;
    }
    let change = reply.change;
    commands.queue(move |world: &mut World| measure_board(world, change));
}

/// Gives the cursor the board's size, and puts it on a lesson's next move, or in a new game on the
/// first tile that is not empty. It runs after each answer, because the next key may come before
/// the next frame is drawn.
fn measure_board(world: &mut World, change: Change) {
    if matches!(world.resource::<Mode>(), Mode::Playing(_))
        && let Screen { board: Some(board), guided, .. } = draw_game(world)
    {
        let mut cursor = world.resource_mut::<Cursor>();
        cursor.board = board.size;
        let first_tile =
            board.iter().find(|(_, tile)| tile.token.look != Look::Gap && tile.token.text != " ");
        // A move may have dealt another board, such as a tour's next, with a hole at the cursor.
        let is_on_gap = board.get(cursor.cell).is_none_or(|tile| tile.token.look == Look::Gap);
        if (change == Change::Screen || (change == Change::Move && is_on_gap))
            && let Some((cell, _)) = first_tile
        {
            cursor.cell = cell;
        }
        if change != Change::Nothing
            && let Some((cell, _)) = guided
        {
            cursor.cell = cell;
        }
    }
}

/// Animates a refused swap, unless animation is off or the push was off the edge of the board, in
/// which case `to` is `from`.
fn nudge(world: &mut World, from: Cell, to: Cell) {
    let hold = NUDGE.mul_f64(world.resource::<Settings>().animation.pace());
    if from != to && !hold.is_zero() {
        let mut screen = draw_game(world);
        move_towards_each_other(&mut screen, from, to, Motion::Nudge);
        world.resource_mut::<Playback>().show(screen, hold);
    }
}

/// Gives each of the two tiles a `motion` in the direction of the other. A solid tile stays still.
fn move_towards_each_other(screen: &mut Screen, from: Cell, to: Cell, motion: fn(Vec2) -> Motion) {
    for (cell, other) in [(from, to), (to, from)] {
        if let Some(tile) = screen.tile(cell).filter(|tile| tile.token.look != Look::Solid) {
            tile.motion = Some(motion(cell.way_to(other)));
        }
    }
}

/// Turns an action into a cursor move or a command. The first arm that matches wins, so an ending,
/// a question and an aimed command all come before the game's own controls.
pub(super) fn take_action(
    action: On<Action>,
    keymap: Keymap,
    mode: Res<Mode>,
    status: Res<Status>,
    mut ending: ResMut<Ending>,
    mut cursor: ResMut<Cursor>,
    mut commands: Commands,
) {
    let Mode::Playing(play) = &*mode else { return };
    let (controls, has_ended) = (play.setup.game.controls, keymap.is_at_ending());
    // Any action cancels an aimed command, except a cursor move, which puts it back below.
    let aimed = cursor.aimed.take();
    let leaves_the_ending = match &*action {
        Action::Choose | Action::Cancel | Action::New | Action::Undo => true,
        Action::Send(line) => matches!(&**line, "y" | "n" | "retry"),
        _ => false,
    };
    // A key that was meant for the game must not dismiss an ending that has not been drawn yet.
    if has_ended && !ending.is_seen && leaves_the_ending {
        return;
    }
    // Moving about on a finished board brings the cursor back, to inspect it.
    if ending.is_seen && matches!(*action, Action::Move(_) | Action::ChooseCell(_)) {
        ending.is_looking = true;
    }
    let with_cell = |line: &str, cell: Cell| line.replace(CURSOR_CELL, &cell.to_string());
    match (&*action, controls) {
        (Action::Choose, _) if has_ended => {
            queue_line(&mut commands, next_step(&mode, *status).line)
        }
        (Action::Cancel, _) if play.asks_for_cell() => commands.queue(withdraw_question),
        (Action::Choose, _) if play.asks_for_cell() => {
            queue_line(&mut commands, &cursor.cell.to_string())
        }
        (&Action::ChooseCell(cell), _) if play.asks_for_cell() => {
            cursor.cell = cell;
            queue_line(&mut commands, &cell.to_string());
        }
        (Action::Cancel, _) if aimed.is_some() || cursor.is_picked => cursor.is_picked = false,
        // In a test of the editor's level, `menu` goes back to the editor.
        (Action::Cancel, _) if play.is_test => queue_line(&mut commands, "menu"),
        (Action::Cancel, _) => {
            let setup = play.setup.clone();
            go_to(&mut commands, move |world| Mode::map_or_menu(world, &setup));
        }
        (Action::Aim(line), _) => cursor.aimed = Some(line.to_string()),
        (Action::Choose, _) if let Some(line) = &aimed => {
            queue_line(&mut commands, &with_cell(line, cursor.cell))
        }
        (&Action::ChooseCell(cell), _) if let Some(line) = &aimed => {
            cursor.cell = cell;
            queue_line(&mut commands, &with_cell(line, cell));
        }
        // `steer` and `push` carry the action out in the guard, and return false if it is not
        // theirs.
        (_, Some(Controls::Steer(command))) if steer(&action, command, &mut commands) => {}
        (_, Some(Controls::Push(command)))
            if !has_ended && push(&action, command, &mut cursor, &mut commands) => {}
        (Action::Choose | Action::ChooseCell(_), Some(Controls::Press(_, command)))
            if !has_ended =>
        {
            if let Action::ChooseCell(cell) = *action {
                cursor.cell = cell;
            }
            queue_line(&mut commands, &command(cursor.cell));
        }
        (Action::Choose | Action::ChooseCell(_), Some(Controls::Tiles(_))) if !has_ended => {
            if let Action::ChooseCell(cell) = *action {
                cursor.cell = cell;
            }
            press_tile(&mut commands, cursor.cell, |tile| tile.command.clone());
        }
        (&Action::ChooseCellOtherwise(cell), Some(Controls::Tiles(_))) if !has_ended => {
            cursor.cell = cell;
            press_tile(&mut commands, cell, |tile| tile.second_command.clone());
        }
        (&Action::ChooseCell(cell), _) => cursor.cell = cell,
        (&(Action::Move(side) | Action::Push(side)), _) => {
            cursor.cell = cursor.beside(side);
            cursor.aimed = aimed;
        }
        (&Action::Leap(side), _) if !cursor.is_picked => {
            (0..LEAP).for_each(|_| cursor.cell = cursor.beside(side))
        }
        (other, _) => {
            if let Some(line) = other.line() {
                queue_line(&mut commands, &with_cell(line, cursor.cell));
            }
        }
    }
}

/// Handles an action in a game whose pieces are picked up and pushed. Returns whether it did.
/// `command` writes the line that pushes a cell's piece towards a side.
fn push(
    action: &Action,
    command: fn(Cell, Side) -> String,
    cursor: &mut Cursor,
    commands: &mut Commands,
) -> bool {
    let side_of_neighbour =
        |cell| Side::ALL.into_iter().find(|side| cursor.cell.beside(*side) == Some(cell));
    // An action that pushes gives the side to push towards. Any other returns early.
    let side = match action {
        &Action::Push(side) => side,
        &Action::Move(side) if cursor.is_picked => side,
        &Action::ChooseCell(cell)
            if cursor.is_picked
                && let Some(side) = side_of_neighbour(cell) =>
        {
            side
        }
        Action::Drag(drag) if let Some(side) = drag.side => {
            cursor.cell = drag.from;
            side
        }
        // A click on the picked piece puts it down. Any other click picks up the clicked piece.
        &Action::ChooseCell(cell) => {
            cursor.is_picked = !(cursor.is_picked && cursor.cell == cell);
            cursor.cell = cell;
            return true;
        }
        Action::Choose => {
            cursor.is_picked = !cursor.is_picked;
            return true;
        }
        _ => return false,
    };
    cursor.is_picked = false;
    // The cursor stays for now: `follow_answer` moves it there if the game accepts the line.
    cursor.follows_to = Some(cursor.beside(side));
    queue_line(commands, &command(cursor.cell, side));
    true
}

/// Handles an action in a game that draws its own cursor. Returns whether it did. `command` writes
/// the line that moves that cursor one step towards a side.
fn steer(action: &Action, command: fn(Side) -> String, commands: &mut Commands) -> bool {
    match action {
        &(Action::Move(side) | Action::Push(side)) => queue_line(commands, &command(side)),
        &Action::Leap(side) => (0..LEAP).for_each(|_| queue_line(commands, &command(side))),
        Action::Drag(drag) => {
            drag.side.into_iter().for_each(|side| queue_line(commands, &command(side)))
        }
        &Action::ChooseCell(cell) => {
            commands.queue(move |world: &mut World| walk_to(world, cell, command))
        }
        _ => return false,
    }
    true
}

/// Steers the game's own cursor towards `goal`, first up or down and then across. It stops early if
/// a step brings the cursor no nearer.
fn walk_to(world: &mut World, goal: Cell, command: fn(Side) -> String) {
    let mut last_distance = f32::MAX;
    for _ in 0..LONGEST_WALK {
        let is_playing = matches!(world.resource::<Mode>(), Mode::Playing(_));
        let board = if is_playing { draw_game(world).board } else { None };
        let Some(here) = board.and_then(|board| board.find(Mark::Cursor)) else { return };
        let way = here.way_to(goal);
        if way == Vec2::ZERO || way.length() >= last_distance {
            return;
        }
        last_distance = way.length();
        let side = if way.y < 0.0 {
            Side::Up
        } else if way.y > 0.0 {
            Side::Down
        } else if way.x < 0.0 {
            Side::Left
        } else {
            Side::Right
        };
        let _ = execute(world, &command(side));
    }
}

/// Marks the hint's cells and the cursor, and leans a dragged piece in the drag's direction.
pub(super) fn mark_cells(
    mut area: Single<&mut PlayArea>,
    keymap: Keymap,
    cursor: Res<Cursor>,
    ending: Res<Ending>,
    pointing: Res<Pointing>,
    mut screen: ResMut<Screen>,
) {
    area.focus = Some(cursor.cell);
    let controls = keymap.game().and_then(|game| game.controls);
    let draws_own_cursor = matches!(controls, Some(Controls::Steer(_)));
    let has_ended = screen.banner.is_some();
    // A finished board has no marks until the player moves the cursor to inspect it.
    if draws_own_cursor || (has_ended && !ending.is_looking) {
        return;
    }
    let Some(board) = &mut screen.board else { return };
    for &cell in &cursor.pointed {
        board.mark(cell, Mark::Pointed);
    }
    match (&pointing.drag, controls) {
        (Some(drag), Some(Controls::Push(_))) if let Some(side) = drag.side => {
            board.mark(drag.from, Mark::Picked);
            if let Some(to) = drag.from.beside(side) {
                move_towards_each_other(&mut screen, drag.from, to, Motion::Pulled);
            }
        }
        _ => board.mark(cursor.cell, if cursor.is_picked { Mark::Picked } else { Mark::Cursor }),
    }
}
