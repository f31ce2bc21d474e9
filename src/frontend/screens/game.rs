//! A game being played: the cursor, and the keys that make moves with it.

use std::time::Duration;

use bevy::prelude::*;

use super::{
    Compose, Composing, HandleKey, KeyGoesTo, Playback,
    autoplay::Autoplay,
    ending::{self, Ending, next_step},
    in_window,
    input::Pressed,
    keymap::{KeyHint, Keymap, key_list},
    prompt::Prompt,
};
use crate::{
    arcade::{
        grid::{Cell, Side, Size},
        player::Settings,
        registry::{Action, CURSOR_CELL, Change, Controls, Scope, Status},
        screen::{Line, Look, Mark, Motion, Role, Screen, Span},
        session::{Answered, Mode, ScreenState, draw_game, queue_line},
    },
    frontend::layout::{Canvas, Foot, Layout, Scroll, View},
};

/// How many rows Page Up and Page Down move the cursor.
const LEAP: usize = 8;
/// How long a swap that is refused takes to go there and back.
const NUDGE: Duration = Duration::from_millis(220);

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

/// The offer of other themes stands until the first move.
#[derive(Resource, Default)]
struct HasMoved(bool);

pub(super) fn plugin(app: &mut App) {
    let is_open = in_state(ScreenState::Game);
    let keys = (ending::guard, move_cursor, choose).chain();
    let show = (list_keys, mark_cells, add_remarks, ending::add_standing, lay_out).chain();
    app.init_resource::<Cursor>()
        .init_resource::<HasMoved>()
        .add_observer(follow_answer.run_if(in_window))
        .add_systems(HandleKey, keys.run_if(is_open.clone()).in_set(KeyGoesTo::Screen))
        .add_systems(Compose, show.run_if(is_open).in_set(Composing::Screen));
}

fn follow_answer(
    answered: On<Answered>,
    mut cursor: ResMut<Cursor>,
    mut has_moved: ResMut<HasMoved>,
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
    let hinted = reply.pointed.first().copied().filter(|_| reply.is_hint);
    cursor.cell = follows_to.or(hinted).unwrap_or(cursor.cell);
    has_moved.0 |= reply.change == Change::Move;
    let is_new = reply.change == Change::Screen;
    if is_new {
        *cursor = Cursor::default();
    }
    if reply.change != Change::Nothing || reply.is_hint || !reply.pointed.is_empty() {
        cursor.pointed.clone_from(&reply.pointed);
        cursor.is_picked = false;
    }
    commands.queue(move |world: &mut World| measure_board(world, is_new));
}

/// The next key may come before the next frame is drawn, and must know where the board ends.
fn measure_board(world: &mut World, is_new: bool) {
    if matches!(world.resource::<Mode>(), Mode::Playing(_))
        && let Some(board) = draw_game(world).board
    {
        let mut cursor = world.resource_mut::<Cursor>();
        cursor.board = board.size;
        let first_tile =
            board.iter().find(|(_, tile)| tile.token.look != Look::Gap && tile.token.text != " ");
        if let Some((cell, _)) = first_tile.filter(|_| is_new) {
            cursor.cell = cell;
        }
    }
}

fn nudge(world: &mut World, from: Cell, to: Cell) {
    let hold = NUDGE.mul_f64(world.resource::<Settings>().animation.pace());
    let mut screen = draw_game(world);
    if let Some(board) = screen.board.as_mut().filter(|_| from != to && !hold.is_zero()) {
        for (cell, other) in [(from, to), (to, from)] {
            if board.get(cell).is_some_and(|tile| tile.token.look != Look::Solid) {
                board.set_motion(cell, Motion::Nudge(cell.way_to(other)));
            }
        }
        world.resource_mut::<Playback>().show(screen, hold);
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

fn list_keys(
    keymap: Keymap,
    (mode, status): (Res<Mode>, Res<Status>),
    (cursor, ending): (Res<Cursor>, Res<Ending>),
    (playback, autoplay): (Res<Playback>, Res<Autoplay>),
    mut foot: ResMut<Foot>,
) {
    let Some(game) = keymap.game() else { return };
    let mut keys = if game.has_steps {
        vec![
            (keymap.arrows(), "move"),
            keymap.hint(Action::Send("back"), "back"),
            keymap.hint(Action::Send("next"), "forward"),
            (game.autoplay.and(keymap.key_for(Action::Choose)), autoplay.label()),
            (keymap.key_for(Action::Send("last")).filter(|_| *autoplay != Autoplay::Off), "skip"),
        ]
    } else if keymap.is_at_ending() && playback.is_still() {
        let (command, label) = next_step(&mode, *status);
        vec![
            keymap.hint(Action::Choose, label),
            (keymap.key_for(Action::Send("new")).filter(|_| command != "new"), "new game"),
            keymap.hint(Action::Send("undo"), "undo"),
            (keymap.arrows().filter(|_| !ending.is_put_aside), "see the board"),
        ]
    } else {
        keys_for_moves(&keymap, game.controls, cursor.is_picked)
    };
    keys.push(keymap.hint(Action::Help, "help"));
    keys.push((
        keymap.key_for(Action::Cancel).filter(|_| !cursor.is_picked),
        if keymap.is_test() { "edit" } else { "back" },
    ));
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
    (cursor, ending): (Res<Cursor>, Res<Ending>),
    keymap: Keymap,
    playback: Res<Playback>,
    mut screen: ResMut<Screen>,
    mut foot: ResMut<Foot>,
) {
    let steers = matches!(keymap.game().and_then(|game| game.controls), Some(Controls::Steer(_)));
    let shows_cursor = !steers && (screen.banner.is_none() || ending.is_put_aside);
    let Some(board) = screen.board.as_mut().filter(|_| shows_cursor) else { return };
    for &cell in &cursor.pointed {
        board.mark(cell, Mark::Pointed);
    }
    board.mark(cursor.cell, if cursor.is_picked { Mark::Picked } else { Mark::Cursor });
    if foot.news.is_empty() && playback.is_still() {
        let words = board.describe(cursor.cell);
        foot.news.extend(words.map(|words| Span::new(words, Role::Dim).into()));
    }
}

/// A dialogue's closing question, and the offer of other themes.
fn add_remarks(
    keymap: Keymap,
    (settings, prompt, has_moved): (Res<Settings>, Res<Prompt>, Res<HasMoved>),
    mut foot: ResMut<Foot>,
) {
    let question = keymap.game().and_then(|game| game.closing_question);
    if let Some(question) = question.filter(|_| prompt.is_none()) {
        foot.news.push(Span::new(question, Role::Strong).into());
    }
    let is_offered =
        settings.chosen_theme.is_none() && !has_moved.0 && question.is_none() && prompt.is_none();
    if let Some(key) = keymap.key_for(Action::Theme).filter(|_| is_offered) {
        let offer = Span::new(format!("{key} changes the look."), Role::Dim).into();
        foot.news = Line::flow(&[std::mem::take(&mut foot.news), vec![offer]].concat(), 60);
    }
}

pub(super) fn lay_out(
    (screen, layout, foot): (Res<Screen>, Res<Layout>, Res<Foot>),
    (playback, ending, keymap): (Res<Playback>, Res<Ending>, Keymap),
    mut cursor: ResMut<Cursor>,
    mut canvas: ResMut<Canvas>,
) {
    let marked = screen.board.as_ref().and_then(|board| board.find(Mark::Cursor));
    let has_card = keymap.game().is_some() && playback.is_still() && !ending.is_put_aside;
    let view = View {
        focus: marked.unwrap_or(cursor.cell),
        scroll: &mut cursor.scroll,
        progress: playback.progress(),
        card: has_card.then(|| playback.stars_counted()),
    };
    *canvas = layout.game(&screen, &foot, view);
}
