//! Themes side by side, each on a corner of a board.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Canvas, Foot, Layout, board::Grid, canvas::Depth};
use crate::arcade::{
    player::Theme,
    screen::{Line, Role, Span, Tile, Tiles},
};

/// How many rows and columns of the board each theme shows.
const SAMPLE: usize = 4;
/// How many themes are in sight at once.
const ABREAST: usize = 5;

impl Layout {
    /// The first visit: nothing but the choice of a theme.
    pub fn welcome(
        &self,
        themes: &[Arc<Theme>],
        chosen: usize,
        board: Option<&Tiles>,
        foot: &Foot,
    ) -> Canvas {
        let (mut canvas, bottom) = (self.canvas(), self.above_keys(foot));
        let below = self.logo(&mut canvas, bottom * 0.12);
        canvas.write_centred(
            self.centre(below + self.text.line()),
            self.enlarged(1.3, 30),
            &"Choose a look".into(),
        );
        let area = Rect::new(
            self.margin(),
            below + 3.0 * self.text.line(),
            self.viewport.width - self.margin(),
            bottom * 0.86,
        );
        self.themes(&mut canvas, themes, chosen, board, area);
        let remark = Span::new("You can change it at any time, under Settings.", Role::Dim).into();
        self.stack(
            &mut canvas,
            &self.wrap(&[vec![remark], foot.news.clone()].concat()),
            bottom * 0.88,
        );
        self.keys(&mut canvas, foot);
        canvas
    }

    /// The program's name on a row of tiles. Returns where it ends.
    pub(super) fn logo(&self, canvas: &mut Canvas, top: f32) -> f32 {
        let side = (self.text.line() * 3.2).min(self.inner_width() / 10.0).floor();
        let roles = [Role::Red, Role::Yellow, Role::Green, Role::Blue, Role::Orange];
        for (at, letter) in "GLYPHCADE".chars().enumerate() {
            let min = self.centre(top) + Vec2::X * (at as f32 - 4.5) * side;
            let tile = Rect { min, max: min + (side * 0.94).round() };
            canvas.tile(
                tile,
                &Tile {
                    token: Span::new(letter.to_string(), roles[at % roles.len()]),
                    ..default()
                },
            );
        }
        canvas.note(&"G L Y P H C A D E".into());
        top + side
    }

    pub(super) fn themes(
        &self,
        canvas: &mut Canvas,
        themes: &[Arc<Theme>],
        chosen: usize,
        board: Option<&Tiles>,
        area: Rect,
    ) {
        let (line, first) = (self.text.line(), (chosen + 1).saturating_sub(ABREAST));
        let pitch = (area.width() / ABREAST as f32).min(area.height() - 2.0 * line).floor();
        for (at, theme) in themes.iter().enumerate().skip(first).take(ABREAST) {
            let across = (at - first) as f32 - (ABREAST - 1) as f32 / 2.0;
            let frame = Rect::from_center_size(
                area.center() + Vec2::X * across * pitch,
                Vec2::new(pitch * 0.92, pitch * 0.92 + 1.5 * line),
            );
            let mut own = Canvas::new(theme.clone());
            own.fill(frame, theme.background, Depth::Backdrop);
            let name = Line::from(Span::new(theme.name.clone(), Role::Strong))
                .cut(self.text.columns(frame.width()));
            own.note(
                &Line::from(if at == chosen { "► " } else { "  " })
                    .then(format!("{}: {}", theme.name, theme.about)),
            );
            own.write_unnoted(
                Vec2::new(
                    frame.center().x - name.width() as f32 * self.text.advance() / 2.0,
                    frame.max.y - 1.6 * line,
                ),
                self.text,
                &name,
            );
            if let Some(board) = board {
                let square =
                    Rect { max: frame.min + frame.width(), ..frame }.inflate(-pitch * 0.07);
                let grid = Grid::filling(square, 0..SAMPLE, 0..SAMPLE);
                for (cell, tile) in board.iter().filter(|(cell, _)| grid.shows(*cell)) {
                    own.tile(grid.tile(cell), tile);
                }
            }
            canvas.append(own);
            if at == chosen {
                canvas.outline(
                    frame.inflate((pitch * 0.03).round()),
                    pitch * 0.018,
                    canvas.ink(Role::Strong),
                    Depth::Mark,
                );
            }
        }
    }
}
