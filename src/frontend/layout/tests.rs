use bevy::math::Rect;
use unicode_width::UnicodeWidthStr;

use super::{canvas::Depth, *};
use crate::arcade::{
    grid::{Cell, Size},
    screen::{Look, Mark, Motion, Screen, Tiles},
};

fn viewports() -> impl Iterator<Item = Viewport> {
    let sizes = [(640, 480), (800, 600), (600, 1000), (1366, 768), (1920, 1080), (2560, 1080)];
    let scaled = sizes.into_iter().flat_map(|size| [1.0, 1.5, 2.0].map(|scale| (size, scale)));
    scaled.map(|((width, height), scale): ((u16, u16), f32)| Viewport {
        width: f32::from(width) * scale,
        height: f32::from(height) * scale,
        scale,
    })
}

fn layout(viewport: Viewport, text_size: i64) -> Layout {
    let mut settings = Settings::default();
    settings.text_size = text_size;
    Layout::new(viewport, &settings)
}

fn lines(count: usize, width: usize) -> Vec<Line> {
    vec!["word ".repeat(width / 5).trim().to_owned().into(); count]
}

fn foot() -> Foot {
    Foot { keys: lines(7, 15), news: lines(2, 50), warning: None }
}

fn screen(size: Size) -> Screen {
    let mut board = Tiles::new(size);
    size.cells().for_each(|cell| board.put(cell, "R", ""));
    Screen {
        title: "Candy".to_owned(),
        status: lines(6, 20),
        legend: lines(13, 20),
        notes: lines(1, 80),
        board: Some(board),
        ..Screen::default()
    }
}

fn draw(layout: &Layout, screen: &Screen, focus: Cell, progress: f32) -> Canvas {
    layout.game(
        screen,
        &foot(),
        View { focus, scroll: &mut Scroll::default(), progress, card: None },
    )
}

/// The box around each text of this depth.
fn boxes(canvas: &Canvas, depth: Depth) -> Vec<Rect> {
    let strokes = canvas.strokes.iter().filter(|stroke| stroke.depth == depth);
    let bounds = strokes.map(|stroke| {
        let (font, columns) = (stroke.font, stroke.text.width());
        let size = match &*stroke.text {
            "■" => Vec2::splat(font.advance() * 0.99),
            _ => Vec2::new(columns as f32 * font.advance(), font.size() * 0.8),
        };
        Rect::from_center_size(
            stroke.corner + font.middle(&stroke.text, columns) * stroke.scale,
            size * stroke.scale,
        )
    });
    bounds.collect()
}

#[track_caller]
fn assert_tidy(canvas: &Canvas, tiles: &[Rect], viewport: Viewport) {
    let (texts, window) =
        (boxes(canvas, Depth::Text), Rect::new(0.0, 0.0, viewport.width, viewport.height));
    for area in texts.iter().chain(tiles) {
        assert!(
            window.contains(area.min) && window.contains(area.max),
            "{area:?} is cut off in {viewport:?}"
        );
    }
    for (at, text) in texts.iter().enumerate() {
        let overlaps = texts[..at]
            .iter()
            .chain(tiles)
            .find(|other| !text.inflate(-0.5).intersect(**other).is_empty());
        assert_eq!(overlaps, None, "{text:?} in {viewport:?}");
    }
}

#[test]
fn nothing_is_cut_off_or_overlaps_and_the_cursor_is_in_sight() {
    for (viewport, text_size) in
        viewports().flat_map(|viewport| [-4, 0, 8].map(|size| (viewport, size)))
    {
        let layout = layout(viewport, text_size);
        for size in [Size::new(6, 6), Size::new(9, 9), Size::new(9, 26), Size::new(26, 26)] {
            for cursor in [Cell::new(0, 0), Cell::new(size.rows() - 1, size.columns() - 1)] {
                let mut screen = screen(size);
                screen.tile(cursor).unwrap().mark = Some(Mark::Cursor);
                let canvas = draw(&layout, &screen, cursor, 1.0);
                assert_tidy(&canvas, &boxes(&canvas, Depth::Ground), viewport);
                assert!(!boxes(&canvas, Depth::Mark).is_empty());
            }
        }
        for (count, focus) in [(8, Some(7)), (40, Some(39)), (90, None)] {
            let page = TextPage {
                title: "Title".to_owned(),
                lines: lines(count, 100),
                focus,
                ..TextPage::default()
            };
            assert_tidy(&layout.page(&page, &foot(), &mut Scroll::default()), &[], viewport);
        }
    }
}

#[test]
fn nine_by_nine_never_scrolls_and_takes_half_of_the_window() {
    for viewport in viewports() {
        let pieces = boxes(
            &draw(&layout(viewport, 0), &screen(Size::new(9, 9)), Cell::new(0, 0), 1.0),
            Depth::Piece,
        );
        let board = pieces.iter().fold(pieces[0], |all, piece| all.union(*piece));
        assert_eq!(pieces.len(), 81);
        assert!(board.height() > viewport.height.min(viewport.width) / 2.0, "{viewport:?}");
    }
}

#[test]
fn a_gap_has_no_tile_but_a_dot_has_one() {
    let (layout, mut screen) = (layout(viewports().next().unwrap(), 0), screen(Size::new(9, 9)));
    screen.tile(Cell::new(0, 0)).unwrap().token = Span::from(".").look(Look::Gap);
    screen.tile(Cell::new(0, 1)).unwrap().token = Span::from(".");
    assert_eq!(boxes(&draw(&layout, &screen, Cell::new(0, 0), 1.0), Depth::Ground).len(), 80);
}

#[test]
fn a_token_slides_from_its_neighbours_place_to_its_own() {
    let (layout, mut screen) = (layout(viewports().next().unwrap(), 0), screen(Size::new(9, 9)));
    screen.board.as_mut().unwrap().set_motion(Cell::new(0, 0), Motion::Slide(Vec2::X));
    let [start, middle, end] = [0.0, 0.5, 1.0]
        .map(|progress| boxes(&draw(&layout, &screen, Cell::new(0, 0), progress), Depth::Piece));
    assert_eq!(start[0], end[1]);
    assert_eq!(middle[0].center(), end[0].center().midpoint(end[1].center()));
}
