//! Copying a part of the board with its floors and tracks, pasting it, and shifting the whole.

use bevy::prelude::*;

use super::{
    area::{Area, Mirror},
    floors::is_blank,
    level_file::{BOARD, LevelFile},
    palette::Palette,
};
use crate::{
    arcade::{
        grid::{Cell, CellSet, Side, Size},
        refusal::Refusal,
    },
    games::candy::tools::Drawing,
};

/// What was copied last. It stays when another level is opened.
#[derive(Resource, Default)]
pub(super) struct Clipboard(pub Option<Clip>);

/// A rectangle of a level. Its cells count from its own top left corner.
pub(super) struct Clip {
    pieces: Drawing,
    /// A drawing for each of the palette's floors, in the palette's order.
    floors: Vec<Drawing>,
    /// The tracks of each of the palette's sorts, in the palette's order.
    tracks: Vec<Vec<Area>>,
}

impl Clip {
    /// Copies an area. Of a track that leaves the area, it takes the part inside.
    pub fn copy(file: &LevelFile, palette: &Palette, area: Area) -> Result<Self, Refusal> {
        file.size().check(area.from)?;
        file.size().check(area.to)?;
        let top = area.from.row().min(area.to.row());
        let left = area.from.column().min(area.to.column());
        let rows = area.from.row().abs_diff(area.to.row()) + 1;
        let columns = area.from.column().abs_diff(area.to.column()) + 1;
        let cut_out = |whole: Drawing| {
            let in_level = |cell: Cell| Cell::new(top + cell.row(), left + cell.column());
            Drawing::new(Size::new(rows, columns), |cell| whole[in_level(cell)].clone())
        };
        let in_clip = |cell: Cell| Cell::new(cell.row() - top, cell.column() - left);

        let mut tracks = Vec::new();
        for sort in &palette.tracks {
            let parts = sort.all_in(file).into_iter().filter_map(|it| it.part_in(area.cells()));
            tracks.push(parts.map(|part| part.with_corners(in_clip)).collect());
        }
        let floors = palette.floors.iter().map(|floor| cut_out(floor.drawing_in(file))).collect();
        Ok(Self { pieces: cut_out(file.board()), floors, tracks })
    }

    pub fn size(&self) -> Size {
        self.pieces.size()
    }

    /// Its cells that lie on the board when its top left corner is at `corner`.
    fn cells_on_board(&self, corner: Cell, board: Size) -> CellSet {
        let fits = |cell: &Cell| {
            corner.row() + cell.row() < board.rows()
                && corner.column() + cell.column() < board.columns()
        };
        self.size().cells().filter(fits).collect()
    }

    /// Whether all of its cells do.
    pub fn fits_at(&self, corner: Cell, board: Size) -> bool {
        self.cells_on_board(corner, board) == self.size().cells().collect()
    }

    /// Pastes it with its top left corner at `corner`, and then its mirror images. What would lie
    /// off the board is left out.
    pub fn paste(
        &self,
        file: &mut LevelFile,
        palette: &Palette,
        corner: Cell,
        mirror: Mirror,
    ) -> Result<(), Refusal> {
        file.require_clear_size()?;
        let size = file.size();
        size.check(corner)?;
        let in_level =
            |cell: Cell| Cell::new(corner.row() + cell.row(), corner.column() + cell.column());
        let pasted = self.cells_on_board(corner, size);
        // Each pair is a cell of the clip, and a cell of the level that gets its words.
        let mut pairs = Vec::new();
        for cell in pasted.iter() {
            for image in mirror.images(Area::of_cell(in_level(cell)), size) {
                pairs.push((cell, image.from));
            }
        }
        self.paste_drawings(file, palette, &pairs)?;

        let covered: CellSet = pairs.iter().map(|(_, cell)| *cell).collect();
        for (sort, tracks) in palette.tracks.iter().zip(&self.tracks) {
            sort.remove_from(file, covered);
            for track in tracks {
                let on_board = track.part_in(pasted).map(|part| part.with_corners(in_level));
                if let Some(part) = on_board.filter(|part| part.cells().len() >= sort.shortest) {
                    sort.lay(file, &mirror.images(part, size))?;
                }
            }
        }
        Ok(())
    }

    /// For each pair, gives the level's cell (the second) the piece and floors of the clip's.
    fn paste_drawings(
        &self,
        file: &mut LevelFile,
        palette: &Palette,
        pairs: &[(Cell, Cell)],
    ) -> Result<(), Refusal> {
        let mut board = file.board();
        for &(from, to) in pairs {
            board[to] = match self.pieces[from].as_str() {
                // A puzzle and a level write a cell with no piece differently.
                "?" | "_" => file.blank_token().to_owned(),
                token => token.to_owned(),
            };
        }
        file.redraw(BOARD, &board, file.blank_token())?;
        for (floor, copied) in palette.floors.iter().zip(&self.floors) {
            let mut drawing = floor.drawing_in(file);
            for &(from, to) in pairs {
                // A bare cell keeps the blank that it is written with.
                if !(is_blank(&copied[from]) && is_blank(&drawing[to])) {
                    drawing[to].clone_from(&copied[from]);
                }
            }
            floor.redraw(file, &drawing)?;
        }
        Ok(())
    }
}

/// Moves every piece, floor and track one cell towards `side`. What passes the edge comes back at
/// the other, so nothing is lost. It is refused if that would break a track in two.
pub(super) fn shift(file: &mut LevelFile, palette: &Palette, side: Side) -> Result<(), Refusal> {
    file.require_clear_size()?;
    let size = file.size();
    let shifted = |cell: Cell| {
        let (rows, columns) = (size.rows(), size.columns());
        match side {
            Side::Up => Cell::new((cell.row() + rows - 1) % rows, cell.column()),
            Side::Down => Cell::new((cell.row() + 1) % rows, cell.column()),
            Side::Left => Cell::new(cell.row(), (cell.column() + columns - 1) % columns),
            Side::Right => Cell::new(cell.row(), (cell.column() + 1) % columns),
        }
    };
    let whole = Area { from: Cell::new(0, 0), to: Cell::new(size.rows() - 1, size.columns() - 1) };
    let pairs: Vec<(Cell, Cell)> = size.cells().map(|cell| (cell, shifted(cell))).collect();
    Clip::copy(file, palette, whole)?.paste_drawings(file, palette, &pairs)?;
    for sort in &palette.tracks {
        sort.move_all(file, shifted)?;
    }
    Ok(())
}
