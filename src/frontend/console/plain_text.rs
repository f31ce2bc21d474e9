//! Screens as the console prints them, for the eye or for the ear.

use bevy::prelude::*;

use crate::arcade::{
    refusal::Refusal,
    registry::{Change, Reply},
    screen::{Line, Medium, Screen},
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
pub(super) fn answer(world: &mut World, outcome: Result<Reply, Refusal>) -> Vec<String> {
    let reply = match outcome {
        Ok(reply) => reply,
        Err(refusal) => return vec![refusal.to_string()],
    };
    let mut lines: Vec<String> = reply.text.lines().map(str::to_owned).collect();
    // A screen reader pauses at every line end.
    let width = if *world.resource::<Medium>() == Medium::Speech { usize::MAX } else { WIDTH };
    lines.extend(reply.page.iter().flat_map(|line| line.wrap(width)).map(|line| line.to_string()));
    if reply.change != Change::Nothing {
        lines.extend(screen(world, reply.change));
    }
    lines
}

/// As much of the screen as the change calls for.
pub(crate) fn screen(world: &mut World, change: Change) -> Vec<String> {
    let screen = session::screen(world);
    let mode = world.resource::<Mode>();
    let head = match world.resource::<Medium>() {
        // A dialogue is its exact words and no more.
        _ if matches!(mode, Mode::Asking(_))
            || mode.game().is_some_and(|game| game.closing_question.is_some()) =>
        {
            Vec::new()
        }
        Medium::Speech => spoken(&screen, change),
        _ => drawn(&screen),
    };
    let text = |line: &Line| {
        line.spans.iter().map(|span| &*span.text).collect::<String>().trim_end().to_owned()
    };
    head.iter().chain(&screen.banner).chain(&screen.notes).map(text).collect()
}

fn drawn(screen: &Screen) -> Vec<Line> {
    let mut lines = vec![Line::default(), screen.title.clone().into()];
    lines.extend(Line::flow(&screen.status, WIDTH));
    if let Some(board) = &screen.board {
        let (columns, inline) = (0..board.size.columns(), board.has_underlay());
        lines.push(Line::default());
        lines.extend(board.caption(columns.clone()));
        lines.push(board.heading(columns.clone(), inline));
        lines.extend((0..board.size.rows()).map(|row| board.row(row, columns.clone(), inline)));
        lines.push(Line::default());
    }
    lines.extend(Line::flow(&screen.legend, WIDTH));
    lines
}

fn spoken(screen: &Screen, change: Change) -> Vec<Line> {
    let status = screen.status.iter().map(|fact| format!("{fact}."));
    let (title, board) = (format!("{}.", screen.title), screen.board.as_ref());
    let sentences: Vec<String> = match change {
        Change::Nothing | Change::Move => return Vec::new(),
        Change::Position => status.collect(),
        Change::Screen | Change::Requested => {
            let size = board.map(|board| {
                format!("{} rows, {} columns.", board.size.rows(), board.size.columns())
            });
            let offer = board
                .filter(|_| change == Change::Screen)
                .map(|_| "Type help for the commands.".to_owned());
            [title].into_iter().chain(status).chain(size).chain(offer).collect()
        }
    };
    let rows = board
        .filter(|_| change == Change::Requested)
        .into_iter()
        .flat_map(|board| board.read_all());
    [sentences.join(" ")].into_iter().chain(rows).map(Line::from).collect()
}
