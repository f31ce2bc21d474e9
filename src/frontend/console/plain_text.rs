//! Screens as the console prints them, for the eye or for the ear.

use std::ops::Range;

use bevy::prelude::*;
use unicode_width::UnicodeWidthStr;

use super::terminal::Room;
use crate::arcade::{
    refusal::Refusal,
    registry::{Change, Reply},
    screen::{Line, Medium, Screen, Tiles},
    session::{self, Mode},
};

const WIDTH: usize = 79;

pub(super) fn prompt(world: &mut World) -> String {
    let asked = match world.resource::<Mode>() {
        // Drawing the screen only for its prompt would list a million doors again.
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
    /// Whether it can be read a page at a time, which a board cannot.
    pub is_prose: bool,
}

/// With a terminal's `room`, it is arranged to fit that.
pub(super) fn answer(
    world: &mut World,
    outcome: Result<Reply, Refusal>,
    room: Option<Room>,
) -> Printed {
    let reply = outcome.unwrap_or_else(|refusal| Reply::says(refusal.to_string()));
    // A screen reader pauses at every line end.
    let width = if *world.resource::<Medium>() == Medium::Speech { usize::MAX } else { WIDTH };
    let mut said: Vec<Line> = reply.text.lines().map(|line| line.to_owned().into()).collect();
    said.extend(
        reply
            .page
            .iter()
            .flat_map(|line| line.wrap(room.map_or(width, |room| width.min(room.columns)))),
    );
    let screen = (reply.change != Change::Nothing).then(|| session::screen(world));
    let is_prose = screen.as_ref().is_none_or(|screen| screen.board.is_none());
    let mut lines = match (screen, room) {
        (None, _) => said,
        (Some(screen), None) => [said, arranged(world, screen, reply.change)].concat(),
        (Some(screen), Some(room)) => fitted(world, said, screen, reply.change, room),
    };
    if let Some(room) = room {
        lines = lines.iter().flat_map(|line| Line::from(text(line)).wrap(room.columns)).collect();
    }
    Printed { lines: lines.iter().map(text).collect(), is_prose }
}

fn text(line: &Line) -> String {
    line.to_string().trim_end().to_owned()
}

/// The whole screen, as `board` prints it.
pub(crate) fn screen(world: &mut World) -> Vec<String> {
    let screen = session::screen(world);
    arranged(world, screen, Change::Requested).iter().map(text).collect()
}

/// As much of the screen as the change calls for.
fn arranged(world: &World, screen: Screen, change: Change) -> Vec<Line> {
    let mode = world.resource::<Mode>();
    let is_dialogue = matches!(mode, Mode::Asking(_))
        || mode.game().is_some_and(|game| game.closing_question.is_some());
    let mut lines = match world.resource::<Medium>() {
        // A dialogue is its exact words and no more.
        _ if is_dialogue => Vec::new(),
        Medium::Speech => spoken(&screen, change),
        _ => {
            let board = screen.board.iter().flat_map(|board| {
                [
                    vec![Line::default()],
                    drawn(board, 0..board.size.columns()),
                    vec![Line::default()],
                ]
                .concat()
            });
            heading(&screen, WIDTH)
                .into_iter()
                .chain(board)
                .chain(Line::flow(&screen.legend, WIDTH))
                .collect()
        }
    };
    lines.extend(screen.banner.into_iter().chain(screen.notes));
    lines
}

fn heading(screen: &Screen, width: usize) -> Vec<Line> {
    [vec![Line::default(), screen.title.clone().into()], Line::flow(&screen.status, width)].concat()
}

/// These columns of a board, under their labels.
fn drawn(board: &Tiles, columns: Range<usize>) -> Vec<Line> {
    let inline = board.has_floors();
    let labels =
        board.caption(columns.clone()).into_iter().chain([board.heading(columns.clone(), inline)]);
    labels
        .chain((0..board.size.rows()).map(|row| board.row(row, columns.clone(), inline)))
        .collect()
}

/// The same for a terminal. Where it does not all fit, what matters most comes last.
fn fitted(world: &World, said: Vec<Line>, screen: Screen, change: Change, room: Room) -> Vec<Line> {
    let usual = [said.clone(), arranged(world, screen.clone(), change)].concat();
    let height: usize = usual.iter().map(|line| line.width().div_ceil(room.columns).max(1)).sum();
    let is_too_tall = height >= room.rows;
    if let (Mode::Menu(menu), true) = (world.resource::<Mode>(), is_too_tall)
        && menu.shelf.is_none()
    {
        let heads =
            menu.lines(0..menu.items.len(), Medium::Console).into_iter().map(|(head, _)| head);
        return [
            said,
            heading(&screen, room.columns),
            in_columns(&heads.collect::<Vec<_>>(), room),
        ]
        .concat();
    }
    let Some(board) = &screen.board else { return usual };
    let all = board.size.columns();
    let fits = |columns: usize| {
        drawn(board, all - columns..all).iter().all(|line| text(line).width() <= room.columns)
    };
    if !is_too_tall && fits(all) {
        return usual;
    }
    // A board that is too wide comes in parts of equal width, one under the other.
    let width = (1..=all).map(|parts| all.div_ceil(parts)).find(|width| fits(*width)).unwrap_or(1);
    let mut lines = Line::flow(&screen.legend, room.columns);
    for first in (0..all).step_by(width) {
        let columns = first..all.min(first + width);
        lines.push(Line::default());
        lines.extend(drawn(board, columns.clone()));
        lines.extend(
            (board.size.rows() + 6 > room.rows).then(|| board.heading(columns, board.has_floors())),
        );
    }
    lines.extend(heading(&screen, room.columns).into_iter().skip(1));
    lines.extend(said.into_iter().chain(screen.banner).chain(screen.notes));
    lines
}

/// Items of one width, down as many columns as fit.
fn in_columns(items: &[String], room: Room) -> Vec<Line> {
    let width = items.iter().map(|item| item.width()).max().unwrap_or(1);
    let rows = items.len().div_ceil(((room.columns + 2) / width).max(1));
    (0..rows)
        .map(|row| items.iter().skip(row).step_by(rows).cloned().collect::<String>().into())
        .collect()
}

fn spoken(screen: &Screen, change: Change) -> Vec<Line> {
    let status = screen.status.iter().map(|fact| format!("{fact}."));
    let (mut sentences, mut rows) = (Vec::new(), Vec::new());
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
