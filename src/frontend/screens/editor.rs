//! The level editor: a cursor that paints, and a panel of fields.

use bevy::prelude::*;

use super::{
    Compose, Composing, HandleKey, KeyGoesTo, in_window,
    input::Pressed,
    keymap::{Keymap, key_list},
    prompt::Prompt,
};
use crate::{
    arcade::{
        grid::{Cell, Side, Size},
        registry::{Action, CURSOR_CELL, Key},
        screen::{Field, Form, Mark, Role, Screen, Span},
        session::{self, Answered, Mode, ScreenState, queue_line},
    },
    frontend::layout::{Canvas, Foot, Layout, Scroll, View},
};

/// It stays where it is through a test game.
#[derive(Resource, Default)]
struct Pen {
    cell: Cell,
    /// The other corner of the area, once one is marked.
    corner: Option<Cell>,
    board: Size,
    scroll: Scroll,
}

impl Pen {
    /// The cell or the area as a command takes it. That uses the marked corner up.
    fn take_area(&mut self) -> String {
        self.corner.take().map_or(self.cell.to_string(), |corner| format!("{corner} {}", self.cell))
    }
}

#[derive(Resource, Default)]
struct Panel {
    fields: Vec<Field>,
    chosen: usize,
    has_keys: bool,
}

pub(super) fn plugin(app: &mut App) {
    let is_open = in_state(ScreenState::Editor);
    let is_editing = |mode: Res<Mode>| matches!(*mode, Mode::Editing(_));
    let measure_soon = |_: On<Answered>, mut commands: Commands| commands.queue(measure);
    let (keys, show) = ((edit_fields, paint).chain(), (list_keys, mark, lay_out).chain());
    app.init_resource::<Pen>()
        .init_resource::<Panel>()
        .add_observer(measure_soon.run_if(in_window.and_then(is_editing)))
        .add_systems(HandleKey, keys.run_if(is_open.clone()).in_set(KeyGoesTo::Screen))
        .add_systems(Compose, show.run_if(is_open).in_set(Composing::Screen));
}

/// The next key may come before the next frame is drawn, and must know what is there.
fn measure(world: &mut World) {
    let screen = session::screen(world);
    let Some(board) = screen.board else { return };
    let mut pen = world.resource_mut::<Pen>();
    pen.board = board.size;
    pen.cell = Cell::new(
        pen.cell.row().min(board.size.rows() - 1),
        pen.cell.column().min(board.size.columns() - 1),
    );
    pen.corner.take_if(|corner| !board.size.contains(*corner));

    let mut panel = world.resource_mut::<Panel>();
    panel.fields.clear();
    for line in screen.status {
        if let Form::Field(field) = line.form {
            panel.fields.push(*field);
        }
    }
    panel.chosen = panel.chosen.min(panel.fields.len().saturating_sub(1));
}

fn edit_fields(
    mut pressed: ResMut<Pressed>,
    mut panel: ResMut<Panel>,
    mut prompt: ResMut<Prompt>,
    mut commands: Commands,
) {
    let count = panel.fields.len();
    let Some(Field { typed, steps }) = panel.fields.get(panel.chosen).cloned() else { return };
    match (pressed.action, typed, steps) {
        (Some(Action::SwitchPanel), ..) => panel.has_keys = !panel.has_keys,
        _ if !panel.has_keys => return,
        (Some(Action::Cancel), ..) => panel.has_keys = false,
        (Some(Action::Move(Side::Up)), ..) => panel.chosen = (panel.chosen + count - 1) % count,
        (Some(Action::Move(Side::Down)), ..) => panel.chosen = (panel.chosen + 1) % count,
        (Some(Action::Choose), Some(typed), _) => prompt.begin_with(&typed),
        (Some(Action::Move(Side::Left)), _, Some([less, _])) => queue_line(&mut commands, &less),
        (Some(Action::Move(_) | Action::Choose), _, Some([_, more])) => {
            queue_line(&mut commands, &more)
        }
        // The cursor is out of sight, so nothing is done to its cell.
        (Some(Action::Send(command)), ..) if command.contains(CURSOR_CELL) => {}
        (Some(Action::Move(_) | Action::Choose | Action::MarkCorner), ..) => {}
        _ => return,
    }
    pressed.take();
}

fn paint(mut pressed: ResMut<Pressed>, mut pen: ResMut<Pen>, mut commands: Commands) {
    let Some(press) = &pressed.press else { return };
    match (pressed.action, press.key.and_then(Key::digit)) {
        (Some(Action::Move(side)), _) => {
            let from = pen.cell;
            pen.cell = from.beside(side).filter(|cell| pen.board.contains(*cell)).unwrap_or(from);
            if press.shift {
                queue_line(&mut commands, &format!("paint {from} {}", pen.cell));
            }
        }
        (Some(Action::Choose), _) => {
            queue_line(&mut commands, &format!("paint {}", pen.take_area()))
        }
        (Some(Action::Send(command)), _) if command.contains(CURSOR_CELL) => {
            queue_line(&mut commands, &command.replace(CURSOR_CELL, &pen.take_area()));
        }
        (Some(Action::MarkCorner | Action::Cancel), _) if pen.corner.is_some() => pen.corner = None,
        (Some(Action::MarkCorner), _) => pen.corner = Some(pen.cell),
        // 0 comes after 9, as it does on the keyboard.
        (None, Some(digit)) => {
            queue_line(&mut commands, &format!("brush {}", (digit + 9) % 10 + 1))
        }
        _ => return,
    }
    pressed.take();
}

fn list_keys(keymap: Keymap, pen: Res<Pen>, panel: Res<Panel>, mut foot: ResMut<Foot>) {
    let mut keys = if panel.has_keys {
        vec![
            (keymap.arrows(), "move and change"),
            keymap.hint(Action::Choose, "type"),
            keymap.hint(Action::SwitchPanel, "board"),
        ]
    } else {
        vec![
            keymap.hint(Action::Choose, if pen.corner.is_some() { "fill" } else { "paint" }),
            (Some("1-0".to_owned()), "brush"),
            keymap.hint(Action::MarkCorner, "area"),
            keymap.hint(Action::Send("mirror"), "mirror"),
            keymap.hint(Action::SwitchPanel, "goals"),
        ]
    };
    keys.extend([
        keymap.hint(Action::Send("balance"), "balance"),
        keymap.hint(Action::Send("test"), "play"),
        keymap.hint(Action::Send("save"), "save"),
        keymap.hint(Action::Send("undo"), "undo"),
        keymap.hint(Action::Help, "help"),
    ]);
    foot.offer_keys(key_list(keys));
}

/// Points at the chosen field, or else marks the area and the cursor.
fn mark(pen: Res<Pen>, panel: Res<Panel>, mut screen: ResMut<Screen>, mut foot: ResMut<Foot>) {
    if panel.has_keys {
        let mut fields =
            screen.status.iter_mut().filter(|line| matches!(line.form, Form::Field(_)));
        if let Some(line) = fields.nth(panel.chosen) {
            line.spans.insert(0, "►".into());
            line.spans.iter_mut().for_each(|span| span.role = Role::Strong);
        }
    } else if let Some(board) = &mut screen.board {
        for cell in pen.corner.into_iter().flat_map(|corner| corner.rectangle_to(pen.cell)) {
            board.mark(cell, Mark::Pointed);
        }
        board.mark(pen.cell, Mark::Cursor);
        if foot.news.is_empty() {
            foot.news
                .extend(board.describe(pen.cell).map(|words| Span::new(words, Role::Dim).into()));
        }
    }
}

fn lay_out(
    (screen, layout, foot): (Res<Screen>, Res<Layout>, Res<Foot>),
    mut pen: ResMut<Pen>,
    mut canvas: ResMut<Canvas>,
) {
    let view = View { focus: pen.cell, scroll: &mut pen.scroll, progress: 1.0, card: None };
    *canvas = layout.game(&screen, &foot, view);
}
