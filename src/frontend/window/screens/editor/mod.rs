//! The level editor: a cursor that paints, and a panel of fields.

mod pen;

use bevy::prelude::*;

use crate::{
    arcade::{
        grid::{Cell, Side},
        registry::Action,
        screen::{Field, LineKind, Mark, Role, Screen, Span},
        session::{self, Answered, Mode, queue_line},
    },
    frontend::window::{
        state::{
            keymap::Keymap, pointing::Pointing, prompt::Prompt, sets::Showing, style::Style,
            view::View,
        },
        widgets::{
            page::{footer::Footer, frame::page},
            play_area::{PlayArea, play_area},
            rows::{Row, Rows},
        },
    },
};
use pen::{Pen, Task, use_pen};

/// The level's editable fields, beside the board.
#[derive(Resource, Default)]
struct Panel {
    fields: Vec<Field>,
    /// The index of the selected field.
    chosen: usize,
    /// Whether the keyboard controls the panel, and not the board.
    has_focus: bool,
}

pub(super) fn plugin(app: &mut App) {
    let is_editing = |mode: Res<Mode>| matches!(*mode, Mode::Editing(_));
    let queue_sync = |_: On<Answered>, mut commands: Commands| commands.queue(sync_with_level);
    let show = (mark_cells, list_fields, fill_footer).run_if(in_state(View::Editor));
    app.init_resource::<Pen>()
        .init_resource::<Panel>()
        .add_observer(queue_sync.run_if(is_editing))
        .add_observer(take_action.run_if(in_state(View::Editor)))
        .add_systems(OnEnter(View::Editor), spawn_editor)
        .add_systems(PostUpdate, show.in_set(Showing::Screens));
}

/// Spawns a page with a play area, which shows the board and the panel of fields. The title starts
/// empty, because the play area copies it from the `Screen`.
fn spawn_editor(style: Res<Style>, mut commands: Commands) {
    commands.spawn((page(""), DespawnOnExit(View::Editor), children![play_area(&style)]));
}

/// Reads the board's size and the fields again, and keeps the pen and the selection within them. It
/// runs after each answer, because the next key may come before the next frame is drawn.
fn sync_with_level(world: &mut World) {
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
        if let LineKind::Field(field) = line.kind {
            panel.fields.push(*field);
        }
    }
    panel.chosen = panel.chosen.min(panel.fields.len().saturating_sub(1));
}

/// Switches the focus, chooses a brush or sends the action's own command. Any other action goes to
/// whichever has the focus: the panel of fields, or the pen on the board.
fn take_action(
    action: On<Action>,
    mut pen: ResMut<Pen>,
    mut panel: ResMut<Panel>,
    mut prompt: ResMut<Prompt>,
    pointing: Res<Pointing>,
    mut commands: Commands,
) {
    let is_cursor_hidden = pointing.is_in_use || panel.has_focus;
    // A click moves the keyboard focus to the panel or the board, whichever was clicked.
    match *action {
        Action::ChooseItem(field) | Action::Adjust(field, _) => {
            panel.chosen = field;
            panel.has_focus = true;
        }
        Action::ChooseCell(_) | Action::Drag(_) | Action::CopyArea | Action::PasteArea => {
            panel.has_focus = false
        }
        _ => {}
    }
    let line = match &*action {
        Action::SwitchPanel => {
            panel.has_focus = !panel.has_focus;
            None
        }
        // The keys 1 to 9 choose those brushes, and 0 chooses the tenth.
        Action::Digit(digit) => Some(format!("brush {}", if *digit == 0 { 10 } else { *digit })),
        other if let Some(line) = other.line() => Some(line.to_owned()),
        other if panel.has_focus => edit_field(other, &mut panel, &mut prompt),
        other => use_pen(other, &mut pen, is_cursor_hidden),
    };
    if let Some(line) = line {
        queue_line(&mut commands, &line);
    }
}

/// Applies an action to the panel. Up and Down select a field, wrapping round, and Left and Right
/// step its value. Choosing opens the prompt if the value can be typed, and otherwise steps it up.
/// Returns the command to send, if any.
fn edit_field(action: &Action, panel: &mut Panel, prompt: &mut Prompt) -> Option<String> {
    let count = panel.fields.len();
    let Field { typed, value, steps } = panel.fields.get(panel.chosen)?.clone();
    match (action, typed) {
        (Action::Cancel, _) => panel.has_focus = false,
        (Action::Move(Side::Up), _) => panel.chosen = (panel.chosen + count - 1) % count,
        (Action::Move(Side::Down), _) => panel.chosen = (panel.chosen + 1) % count,
        (Action::Choose | Action::ChooseItem(_), Some(typed)) => prompt.begin_field(&typed, &value),
        (Action::Move(Side::Left) | Action::Adjust(_, Side::Left), _) => {
            return steps.map(|[less, _]| less);
        }
        (Action::Move(_) | Action::Adjust(..) | Action::Choose | Action::ChooseItem(_), _) => {
            return steps.map(|[_, more]| more);
        }
        _ => {}
    }
    None
}

/// Marks the area or the stroke that is about to be painted, and the cursor.
fn mark_cells(
    pen: Res<Pen>,
    panel: Res<Panel>,
    pointing: Res<Pointing>,
    mut screen: ResMut<Screen>,
) {
    let Some(board) = &mut screen.board else { return };
    if let Some(drag) = &pointing.drag {
        // A drag paints the cells that it crosses, but copies the rectangle that it spans.
        let cells = match (pen.task, drag.cells.last()) {
            (Task::Copy, Some(last)) => drag.from.rectangle_to(*last).collect(),
            _ => drag.cells.clone(),
        };
        for cell in cells {
            board.mark(cell, Mark::Pointed);
        }
    } else if !panel.has_focus {
        for cell in pen.corner.into_iter().flat_map(|corner| corner.rectangle_to(pen.cell)) {
            board.mark(cell, Mark::Pointed);
        }
        board.mark(pen.cell, Mark::Cursor);
    }
}

/// Turns the status lines into the panel's rows, with buttons on the fields that can be stepped.
fn list_fields(
    mut area: Single<&mut PlayArea>,
    panel: Res<Panel>,
    screen: Res<Screen>,
    style: Res<Style>,
) {
    let mut rows = Rows::default();
    // Not every line is a field, so the fields are counted separately.
    let mut field_index = 0;
    let first_field = screen.status.iter().position(|line| matches!(line.kind, LineKind::Field(_)));
    for (at, line) in screen.status.iter().enumerate() {
        let mut row = Row::from(line.clone());
        if let LineKind::Field(field) = &line.kind {
            let is_chosen = panel.has_focus && field_index == panel.chosen;
            if is_chosen {
                rows.focus = Some(rows.rows.len());
                row.line.spans.insert(0, "►".into());
                row.line.spans.iter_mut().for_each(|span| span.role = Role::Strong);
            }
            // Beside the board the panel is narrow, so a long line has buttons only while selected.
            let has_room_for_buttons = style.is_tall || line.width() < 18;
            if field.steps.is_some() && (has_room_for_buttons || is_chosen) {
                row.buttons = vec![
                    ("◂", Action::Adjust(field_index, Side::Left)),
                    ("▸", Action::Adjust(field_index, Side::Right)),
                ];
            }
            row.action = Some(Action::ChooseItem(field_index));
            field_index += 1;
        }
        // The blank line above the fields shows the current brush, since the palette may be hidden.
        if first_field == Some(at + 1)
            && !style.is_tall
            && let Some(brush) = screen.legend.iter().find(|entry| entry.stands_out())
        {
            row = Row { line: brush.clone(), action: Some(Action::More), ..default() };
        }
        rows.rows.push(row);
    }
    area.fields = Some(rows);
    area.shows_fields = panel.has_focus;
}

/// Lists the keys for the panel or the board, whichever has the focus, and then the editor's
/// commands. On the board, it also describes the cell under the pointer or the pen.
fn fill_footer(
    mut footer: Single<&mut Footer>,
    keymap: Keymap,
    pen: Res<Pen>,
    panel: Res<Panel>,
    pointing: Res<Pointing>,
    screen: Res<Screen>,
) {
    **footer = Footer::default();
    if pen.task != Task::Paint && !panel.has_focus {
        let question = match (pen.task, pen.corner) {
            (Task::Paste, _) => "Choose the cell for the copy's top left corner.",
            (_, None) => "Drag over the area to copy, or choose two corners.",
            (_, Some(_)) => "Choose the other corner of the area to copy.",
        };
        footer.remarks.push(Span::new(question, Role::Yellow).into());
        footer.mention(Action::Choose, "choose").offer(Action::Cancel, "cancel");
        return;
    }
    if panel.has_focus {
        footer.name_keys(keymap.arrows(), "move and change").mention(Action::Choose, "type");
        footer.offer(Action::SwitchPanel, "board");
    } else {
        footer.mention(Action::Choose, if pen.corner.is_some() { "fill" } else { "paint" });
        footer.mention(Action::More, "brush").with_keys(Some("1-0".to_owned()));
        footer.mention(Action::MarkCorner, "area").offer(Action::SwitchPanel, "fields");
        let cell = if pointing.is_in_use { pointing.cell.unwrap_or(pen.cell) } else { pen.cell };
        let words = screen.board.as_ref().and_then(|board| board.describe(cell));
        footer.idle = words.map(|words| Span::new(words, Role::Dim).into());
    }
    footer
        .offer(Action::Undo, "undo")
        .offer(Action::send("save"), "save")
        .offer(Action::send("test"), "play")
        .offer(Action::send("balance"), "balance")
        .offer(Action::CopyArea, "copy")
        .offer(Action::PasteArea, "paste")
        .mention(Action::More, "more")
        .mention(Action::Help, "help");
}
