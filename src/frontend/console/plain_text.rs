//! Screens as plain text, for the console or for a screen reader.

use std::ops::Range;

use bevy::prelude::*;
use unicode_width::UnicodeWidthStr;

use super::terminal::TerminalSize;
use crate::arcade::{
    refusal::Refusal,
    registry::{Change, Reply},
    screen::{Line, Medium, Screen, Tiles},
    session::{self, Mode},
};

/// The number of columns at which text is wrapped.
const WIDTH: usize = 79;
/// The rows to allow for a board's column labels, and the title, status, reply and prompt below it.
const ROWS_AROUND_BOARD: usize = 6;

/// What to print before the player types: the open question, or else the screen's prompt, or else
/// `>`.
pub(super) fn prompt(world: &mut World) -> String {
    let asked = match world.resource::<Mode>() {
        // A dialogue's screen can be huge, such as a million doors, so it is not drawn just for its
        // prompt.
        Mode::Playing(play) if play.setup.game.closing_question.is_some() => {
            play.setup.game.closing_question.map(str::to_owned)
        }
        mode => mode.question(),
    };
    asked.or_else(|| session::screen(world).prompt).unwrap_or_else(|| ">".to_owned())
}

/// All that is printed after a line.
pub(super) struct Printed {
    pub lines: Vec<String>,
    /// Whether the lines have no board in them, and so may be shown a page at a time.
    pub is_prose: bool,
}

/// The lines to print for an outcome: the reply or refusal, and the screen if that has changed. If
/// a terminal's `size` is given, they are arranged to fit it.
pub(super) fn answer(
    world: &mut World,
    outcome: Result<Reply, Refusal>,
    size: Option<TerminalSize>,
) -> Printed {
    let reply = outcome.unwrap_or_else(|refusal| Reply::says(refusal.to_string()));
    // A reply's page is its longer text, such as the help. It is wrapped at `WIDTH`, except for a
    // screen reader, which pauses at every line end. A narrower terminal lowers either limit.
    let limit = if *world.resource::<Medium>() == Medium::Speech { usize::MAX } else { WIDTH };
    let mut reply_lines: Vec<Line> =
        reply.text.lines().map(|line| line.to_owned().into()).collect();
    let page_width = size.map_or(limit, |size| limit.min(size.columns));
    for line in &reply.page {
        reply_lines.extend(line.wrap(page_width));
    }
    let screen = (reply.change != Change::Nothing).then(|| session::screen(world));
    let is_prose = screen.as_ref().is_none_or(|screen| screen.board.is_none());
    let mut lines = match (screen, size) {
        (None, _) => reply_lines,
        (Some(screen), None) => [reply_lines, arranged(world, screen, reply.change)].concat(),
        (Some(screen), Some(size)) => fitted(world, reply_lines, screen, reply.change, size),
    };
    // Any line that is still too wide for the terminal is wrapped. It is trimmed first, so that
    // trailing spaces do not count towards its width.
    if let Some(size) = size {
        lines = lines
            .iter()
            .flat_map(|line| Line::from(trimmed_text(line)).wrap(size.columns))
            .collect();
    }
    Printed { lines: lines.iter().map(trimmed_text).collect(), is_prose }
}

fn trimmed_text(line: &Line) -> String {
    line.to_string().trim_end().to_owned()
}

/// The whole screen, as `board` prints it.
pub(crate) fn screen(world: &mut World) -> Vec<String> {
    let screen = session::screen(world);
    arranged(world, screen, Change::Requested).iter().map(trimmed_text).collect()
}

/// The screen in its usual layout: title, status, board, legend, banner and notes. For speech,
/// `change` decides how much of it is said.
fn arranged(world: &World, screen: Screen, change: Change) -> Vec<Line> {
    let mode = world.resource::<Mode>();
    let is_dialogue = matches!(mode, Mode::Asking(_))
        || mode.game().is_some_and(|game| game.closing_question.is_some());
    let mut lines = match world.resource::<Medium>() {
        // A dialogue prints only its banner and notes, with no title or status.
        _ if is_dialogue => Vec::new(),
        Medium::Speech => spoken(&screen, change),
        _ => {
            let mut lines = heading(&screen, WIDTH);
            if let Some(board) = &screen.board {
                lines.push(Line::default());
                lines.extend(board_lines(board, 0..board.size.columns()));
                lines.push(Line::default());
            }
            lines.extend(Line::flow(&screen.legend, WIDTH));
            lines
        }
    };
    lines.extend(screen.banner.into_iter().chain(screen.notes));
    lines
}

/// A blank line, the title and the status.
fn heading(screen: &Screen, width: usize) -> Vec<Line> {
    [vec![Line::default(), screen.title.clone().into()], Line::flow(&screen.status, width)].concat()
}

/// These columns of a board, under their labels.
fn board_lines(board: &Tiles, columns: Range<usize>) -> Vec<Line> {
    let shows_floors = board.has_floors();
    let mut lines: Vec<Line> = board.caption(columns.clone()).into_iter().collect();
    lines.push(board.heading(columns.clone(), shows_floors));
    for row in 0..board.size.rows() {
        lines.push(board.row(row, columns.clone(), shows_floors));
    }
    lines
}

/// The reply and the screen, arranged for a terminal. If the usual layout does not fit, a menu is
/// set in columns, and a board is followed by the status and the reply, so that they stay in sight.
fn fitted(
    world: &World,
    reply_lines: Vec<Line>,
    screen: Screen,
    change: Change,
    size: TerminalSize,
) -> Vec<Line> {
    let usual = [reply_lines.clone(), arranged(world, screen.clone(), change)].concat();
    let height: usize = usual.iter().map(|line| line.width().div_ceil(size.columns).max(1)).sum();
    // The prompt needs a row too, so filling the terminal exactly is too tall.
    let is_too_tall = height >= size.rows;
    // A menu that is too tall shows only its labels, in columns. A shelf, which is a list of stored
    // games, keeps its descriptions, since they are what tells the games apart.
    if is_too_tall
        && let Mode::Menu(menu) = world.resource::<Mode>()
        && menu.shelf.is_none()
    {
        let items = menu.lines(0..menu.items.len(), Medium::Console);
        let labels: Vec<String> = items.into_iter().map(|(label, _about)| label).collect();
        return [reply_lines, heading(&screen, size.columns), in_columns(&labels, size)].concat();
    }
    let Some(board) = &screen.board else { return usual };
    let column_count = board.size.columns();
    // Whether a part of the board with this many columns fits. The rightmost part is measured.
    let fits = |columns: usize| {
        let part = board_lines(board, column_count - columns..column_count);
        part.iter().all(|line| trimmed_text(line).width() <= size.columns)
    };
    if !is_too_tall && fits(column_count) {
        return usual;
    }
    // A board that is too wide comes in parts of equal width, one under the other.
    let mut widths = (1..=column_count).map(|parts| column_count.div_ceil(parts));
    let part_width = widths.find(|width| fits(*width)).unwrap_or(1);
    let mut lines = Line::flow(&screen.legend, size.columns);
    for first in (0..column_count).step_by(part_width) {
        let columns = first..column_count.min(first + part_width);
        lines.push(Line::default());
        lines.extend(board_lines(board, columns.clone()));
        // If the column labels above the board may scroll away, they are repeated below it.
        if board.size.rows() + ROWS_AROUND_BOARD > size.rows {
            lines.push(board.heading(columns, board.has_floors()));
        }
    }
    // The heading's blank first line is left out, to save a row.
    lines.extend(heading(&screen, size.columns).into_iter().skip(1));
    lines.extend(reply_lines.into_iter().chain(screen.banner).chain(screen.notes));
    lines
}

/// Sets items of equal width in as many columns as fit, to be read down each column.
fn in_columns(items: &[String], size: TerminalSize) -> Vec<Line> {
    let width = items.iter().map(|item| item.width()).max().unwrap_or(1);
    // Each item ends in two spaces, which need not fit in the last column.
    let columns = ((size.columns + 2) / width).max(1);
    let rows = items.len().div_ceil(columns);
    let mut lines = Vec::new();
    for row in 0..rows {
        // Each column holds `rows` items, so neighbours in a row are that far apart in the list.
        let text: String = items.iter().skip(row).step_by(rows).cloned().collect();
        lines.push(Line::from(text));
    }
    lines
}

/// What a screen reader says of the screen: nothing after a move, the status after undo, the title
/// too on a new screen, and every row of the board if the player asked for it.
fn spoken(screen: &Screen, change: Change) -> Vec<Line> {
    let status = screen.status.iter().map(|fact| format!("{fact}."));
    let mut sentences = Vec::new();
    let mut rows = Vec::new();
    match change {
        Change::Nothing | Change::Move => return Vec::new(),
        Change::Position => sentences.extend(status),
        Change::Screen | Change::Requested => {
            sentences.push(format!("{}.", screen.title));
            sentences.extend(status);
            if let Some(board) = &screen.board {
                sentences.push(format!(
                    "{} rows, {} columns.",
                    board.size.rows(),
                    board.size.columns()
                ));
                if change == Change::Requested {
                    rows.extend(board.read_all());
                } else {
                    sentences.push("Type help for the commands.".to_owned());
                }
            }
        }
    }
    [sentences.join(" ")].into_iter().chain(rows).map(Line::from).collect()
}
