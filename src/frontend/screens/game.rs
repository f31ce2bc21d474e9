//! A game being played: the cursor, and the keys that make moves with it.

use bevy::prelude::*;

use super::{
    Compose, Composing, HandleKey, KeyGoesTo, Playback, Rows, in_window,
    input::Pressed,
    keymap::{KeyHint, Keymap, key_list},
    prompt::Prompt,
};
use crate::{
    arcade::{
        grid::{Cell, Side, Size},
        player::Settings,
        registry::{Action, CURSOR_CELL, Change, Controls, Scope, Status},
        screen::{Line, Mark, Role, Screen, Span},
        session::{Answered, Mode, ScreenState, draw_game, queue_line},
    },
    frontend::layout::{Foot, Layout, Scroll},
};

/// How many rows Page Up and Page Down move the cursor.
const LEAP: usize = 8;

#[derive(Resource, Default)]
pub(super) struct Cursor {
    cell: Cell,
    pub is_picked: bool,
    /// Where it goes if the swap that was just sent is accepted.
    follows_to: Option<Cell>,
    /// The cells of a hint.
    pointed: Vec<Cell>,
    board: Size,
    scroll: Scroll,
}

impl Cursor {
    fn beside(&self, side: Side) -> Cell {
        self.cell.beside(side).filter(|cell| self.board.contains(*cell)).unwrap_or(self.cell)
    }
}

/// What the player has been shown so far.
#[derive(Resource, Default)]
struct Seen {
    /// Until the end screen has been shown, no key dismisses it.
    ending: bool,
    /// The offer of other themes stands until the first move.
    a_move: bool,
}

pub(super) fn plugin(app: &mut App) {
    let is_open = in_state(ScreenState::Game);
    let keys = (guard_ending, move_cursor, choose).chain();
    let show = (list_keys, mark_cells, add_remarks, lay_out).chain();
    app.init_resource::<Cursor>()
        .init_resource::<Seen>()
        .add_observer(follow_answer.run_if(in_window))
        .add_systems(HandleKey, keys.run_if(is_open.clone()).in_set(KeyGoesTo::Screen))
        .add_systems(Compose, show.run_if(is_open).in_set(Composing::Screen));
}

fn follow_answer(
    answered: On<Answered>,
    mut cursor: ResMut<Cursor>,
    mut seen: ResMut<Seen>,
    mut commands: Commands,
) {
    let follows_to = cursor.follows_to.take();
    let Ok(reply) = &answered.outcome else { return };
    cursor.cell = follows_to.unwrap_or(cursor.cell);
    match reply.change {
        Change::Screen => (*cursor, seen.ending) = default(),
        Change::Move => *seen = Seen { ending: false, a_move: true },
        _ => {}
    }
    if reply.change != Change::Nothing || reply.is_hint {
        cursor.pointed.clone_from(&reply.pointed);
        cursor.is_picked = false;
    }
    commands.queue(measure_board);
}

/// The next key may come before the next frame is drawn, and must know where the board ends.
fn measure_board(world: &mut World) {
    if matches!(world.resource::<Mode>(), Mode::Playing(_)) {
        let size = draw_game(world).board.map(|board| board.size);
        world.resource_mut::<Cursor>().board = size.unwrap_or_default();
    }
}

fn guard_ending(mut pressed: ResMut<Pressed>, keymap: Keymap, seen: Res<Seen>) {
    let dismisses = matches!(
        pressed.action,
        Some(Action::Choose | Action::Cancel | Action::Send("y" | "n" | "new" | "undo"))
    );
    if dismisses && keymap.is_at_ending() && !seen.ending {
        pressed.take();
    }
}

fn move_cursor(
    pressed: Res<Pressed>,
    keymap: Keymap,
    mut cursor: ResMut<Cursor>,
    mut commands: Commands,
) {
    let shift = pressed.press.as_ref().is_some_and(|press| press.shift);
    let (side, steps, pushes) = match pressed.action {
        Some(Action::Move(side)) => (side, 1, shift || cursor.is_picked),
        Some(Action::Leap(side)) if !cursor.is_picked => (side, LEAP, false),
        _ => return,
    };
    for _ in 0..steps {
        match keymap.game().and_then(|game| game.controls) {
            Some(Controls::Steer(command)) => queue_line(&mut commands, &command(side)),
            Some(Controls::Push(command)) if pushes && !keymap.is_at_ending() => {
                (cursor.is_picked, cursor.follows_to) = (false, Some(cursor.beside(side)));
                queue_line(&mut commands, &command(cursor.cell, side));
            }
            _ => cursor.cell = cursor.beside(side),
        }
    }
}

fn choose(
    mut pressed: ResMut<Pressed>,
    keymap: Keymap,
    (mode, status): (Res<Mode>, Res<Status>),
    mut cursor: ResMut<Cursor>,
    mut commands: Commands,
) {
    match (pressed.action, keymap.game().and_then(|game| game.controls)) {
        (Some(Action::Choose), _) if keymap.is_at_ending() => {
            queue_line(&mut commands, next_step(&mode, *status).0);
        }
        (Some(Action::Choose), Some(Controls::Press(_, command))) => {
            queue_line(&mut commands, &command(cursor.cell));
        }
        (Some(Action::Choose), Some(Controls::Push(_))) => cursor.is_picked = !cursor.is_picked,
        (Some(Action::Send(command)), _) if command.contains(CURSOR_CELL) => {
            queue_line(&mut commands, &command.replace(CURSOR_CELL, &cursor.cell.to_string()));
        }
        (Some(Action::Cancel), _) if cursor.is_picked => cursor.is_picked = false,
        _ => return,
    }
    pressed.take();
}

/// The command that an end screen offers, and what to call it.
fn next_step(mode: &Mode, status: Status) -> (&'static str, &'static str) {
    match mode {
        Mode::Playing(play) if play.setup.game.closing_question.is_some() => ("n", "leave"),
        Mode::Playing(play) if play.next_in_series(status).is_some() => ("next", "next level"),
        _ if status == Status::Lost => ("retry", "try again"),
        _ => ("new", "play again"),
    }
}

fn list_keys(
    keymap: Keymap,
    (mode, status): (Res<Mode>, Res<Status>),
    cursor: Res<Cursor>,
    playback: Res<Playback>,
    mut foot: ResMut<Foot>,
) {
    let Some(game) = keymap.game() else { return };
    let mut keys = if game.has_steps {
        vec![
            (keymap.arrows(), "move"),
            keymap.hint(Action::Send("back"), "back"),
            keymap.hint(Action::Send("next"), "forward"),
        ]
    } else if keymap.is_at_ending() && playback.is_still() {
        let (command, label) = next_step(&mode, *status);
        vec![
            keymap.hint(Action::Choose, label),
            (keymap.key_for(Action::Send("new")).filter(|_| command != "new"), "new game"),
            keymap.hint(Action::Send("undo"), "undo"),
        ]
    } else {
        keys_for_moves(&keymap, game.controls, cursor.is_picked)
    };
    keys.push(keymap.hint(Action::Help, "help"));
    keys.push((keymap.key_for(Action::Cancel).filter(|_| !cursor.is_picked), "menu"));
    foot.offer_keys(key_list(keys));
}

fn keys_for_moves(keymap: &Keymap, controls: Option<Controls>, is_picked: bool) -> Vec<KeyHint> {
    let (arrows, choose) = (keymap.arrows(), keymap.key_for(Action::Choose));
    let mut keys = match controls {
        Some(Controls::Push(_)) if is_picked => vec![(arrows, "swap"), (choose, "put down")],
        Some(Controls::Push(_)) => {
            vec![(arrows, "move"), (choose, "pick up"), (Some("Shift".to_owned()), "swap")]
        }
        Some(Controls::Press(verb, _)) => vec![(arrows, "move"), (choose, verb)],
        Some(Controls::Steer(_)) => vec![(arrows, "move")],
        None => vec![keymap.hint(Action::Type, "type a command")],
    };
    for binding in keymap.in_force() {
        if matches!(binding.scope, Scope::Game(_)) || binding.name == "undo" {
            keys.push(keymap.hint(binding.action, binding.label));
        }
    }
    keys
}

/// Marks the hint and the cursor, and names the cursor's cell if there is no other news.
fn mark_cells(
    cursor: Res<Cursor>,
    keymap: Keymap,
    playback: Res<Playback>,
    mut screen: ResMut<Screen>,
    mut foot: ResMut<Foot>,
) {
    let steers = matches!(keymap.game().and_then(|game| game.controls), Some(Controls::Steer(_)));
    let shows_cursor = playback.is_still() && !steers && screen.banner.is_none();
    let Some(board) = screen.board.as_mut().filter(|_| shows_cursor) else { return };
    for &cell in &cursor.pointed {
        board.mark(cell, Mark::Pointed);
    }
    board.mark(cursor.cell, if cursor.is_picked { Mark::Picked } else { Mark::Cursor });
    if foot.news.is_empty() {
        let words = board.describe(cursor.cell);
        foot.news.extend(words.map(|words| Span::new(words, Role::Dim).into()));
    }
}

/// A dialogue's closing question, and the offer of other themes.
fn add_remarks(
    keymap: Keymap,
    (settings, prompt, playback): (Res<Settings>, Res<Prompt>, Res<Playback>),
    mut seen: ResMut<Seen>,
    mut foot: ResMut<Foot>,
) {
    let question = keymap.game().and_then(|game| game.closing_question);
    if let Some(question) = question.filter(|_| prompt.is_none()) {
        foot.news.push(Span::new(question, Role::Strong).into());
    }
    if settings.theme.is_none() && !seen.a_move && foot.news.len() < 2 {
        let offer = keymap.key_for(Action::Theme).map(|key| format!("{key} changes the look."));
        foot.news.resize_with(1, Line::default);
        foot.news.extend(offer.map(|offer| Span::new(offer, Role::Dim).into()));
    }
    seen.ending |= playback.is_still() && keymap.is_at_ending();
}

pub(super) fn lay_out(
    screen: Res<Screen>,
    layout: Res<Layout>,
    foot: Res<Foot>,
    mut cursor: ResMut<Cursor>,
    mut rows: ResMut<Rows>,
) {
    let marked = screen.board.as_ref().and_then(|board| board.find(Mark::Cursor));
    rows.0 = layout.game(&screen, marked.unwrap_or(cursor.cell), &foot, &mut cursor.scroll);
}
