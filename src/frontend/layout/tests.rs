use super::*;
use crate::arcade::{
    grid::{Cell, Size},
    screen::{Mark, Screen, Tiles},
};

fn viewports() -> impl Iterator<Item = Viewport> {
    let sizes = [(640, 480), (800, 600), (600, 1000), (1180, 760), (1920, 1080), (2560, 1080)];
    let scaled =
        sizes.into_iter().flat_map(|size| [1.0, 1.25, 1.5, 2.0].map(|scale| (size, scale)));
    scaled.map(|((width, height), scale): ((u16, u16), f32)| Viewport {
        width: f32::from(width) * scale,
        height: f32::from(height) * scale,
        scale,
    })
}

fn lines(count: usize, width: usize) -> Vec<Line> {
    vec!["word ".repeat(width / 5).trim().to_owned().into(); count]
}

fn foot() -> Foot {
    Foot { keys: lines(7, 15), news: lines(2, 50), warning: None }
}

fn game(layout: &Layout, size: Size, cursor: Cell) -> Vec<Row> {
    let mut board = Tiles::new(size);
    size.cells().for_each(|cell| board.put(cell, "R", ""));
    board.mark(cursor, Mark::Cursor);
    let screen = Screen {
        title: "Candy".to_owned(),
        status: lines(6, 20),
        legend: lines(13, 20),
        notes: lines(1, 80),
        board: Some(board),
        ..Screen::default()
    };
    layout.game(&screen, cursor, &foot(), &mut Scroll::default())
}

/// The box around a row's characters: left, top, right, bottom.
fn bounds(row: &Row) -> [f32; 4] {
    let text = row.line.to_string();
    let across = |text: &str| row.x + text.chars().count() as f32 * row.font.advance();
    let indent = &text[..text.len() - text.trim_start().len()];
    [across(indent), row.y, across(text.trim_end()), row.y + row.font.0 * LINE_HEIGHT]
}

#[track_caller]
fn assert_tidy(rows: &[Row], viewport: Viewport) {
    for (at, row) in rows.iter().enumerate() {
        let [left, top, right, bottom] = bounds(row);
        let inside =
            left >= 0.0 && top >= 0.0 && right <= viewport.width && bottom <= viewport.height;
        assert!(inside, "{} is cut off in {viewport:?}", row.line);
        assert!(
            [row.x, row.y, row.font.0 * ADVANCE]
                .iter()
                .all(|length| (length - length.round()).abs() < 1e-3)
        );
        for other in &rows[..at] {
            let [l, t, r, b] = bounds(other);
            let apart = right <= l || r <= left || bottom <= t + 1.0 || b <= top + 1.0;
            assert!(apart, "{} overlaps {} in {viewport:?}", row.line, other.line);
        }
    }
}

#[test]
fn nothing_is_cut_off_or_overlaps_and_the_cursor_is_in_sight() {
    let sizes = [Size::new(6, 6), Size::new(9, 9), Size::new(9, 26), Size::new(26, 26)];
    for (viewport, text_size) in
        viewports().flat_map(|viewport| [-4, 0, 3, 8].map(|size| (viewport, size)))
    {
        let layout = Layout::new(viewport, text_size);
        for size in sizes {
            for cursor in [Cell::new(0, 0), Cell::new(size.rows() - 1, size.columns() - 1)] {
                let rows = game(&layout, size, cursor);
                assert_tidy(&rows, viewport);
                assert!(rows.iter().any(|row| row.line.to_string().contains("[R]")));
            }
        }
        for (count, focus) in [(8, Some(7)), (40, Some(39)), (90, None)] {
            let page = TextPage {
                title: "Title".to_owned(),
                lines: lines(count, 100),
                focus,
                ..TextPage::default()
            };
            assert_tidy(&layout.page(&page, &foot(), &mut Scroll::default()), viewport);
        }
    }
}

#[test]
fn the_board_is_centred_square_and_legible_and_nine_by_nine_never_scrolls() {
    for (viewport, side) in viewports().flat_map(|viewport| [(viewport, 9), (viewport, 26)]) {
        let rows = game(&Layout::new(viewport, 0), Size::new(side, side), Cell::new(0, 0));
        let board: Vec<&Row> =
            rows.iter().filter(|row| row.line.to_string().contains('R')).collect();
        let (second, text) = (board[1], board[1].line.to_string());
        let middle = (text.find('R').unwrap() + text.rfind('R').unwrap() + 1) as f32 / 2.0;
        assert!((second.x + middle * second.font.advance() - viewport.width / 2.0).abs() <= 1.0);
        assert!((second.y - board[0].y - 3.0 * second.font.advance()).abs() <= 1.0);
        assert!(second.font.0 >= 11.0 * viewport.scale, "{viewport:?}");
        assert!(side > 9 || (board.len(), text.matches('R').count()) == (9, 9), "{viewport:?}");
    }
}

#[test]
fn the_board_grows_with_the_window() {
    let height_of_board = |width, height| {
        let layout = Layout::new(Viewport { width, height, scale: 1.0 }, 0);
        let rows = game(&layout, Size::new(9, 9), Cell::new(0, 0));
        let board = rows.iter().find(|row| row.line.to_string().contains("[R]")).unwrap();
        10.0 * 3.0 * board.font.advance() / height
    };
    for (width, height) in [(640.0, 480.0), (1920.0, 1080.0), (3840.0, 2160.0)] {
        assert!(height_of_board(width, height) > 0.5, "{width}x{height}");
    }
}
