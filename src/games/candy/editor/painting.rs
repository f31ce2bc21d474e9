//! Putting paint on an area, and on its mirror images.

use super::{
    area::{Area, Mirror},
    level_file::{BOARD, LevelFile},
    palette::{Paint, Palette},
};
use crate::{
    arcade::{
        grid::{Cell, CellSet, Size},
        refusal::Refusal,
    },
    games::candy::{
        board::{Colour, Piece},
        level::REFILL,
        tools::Drawing,
    },
};

/// Paints an area of a level, and the area's mirror images.
pub(super) struct Painter<'a> {
    file: &'a mut LevelFile,
    palette: &'a Palette,
    /// The area itself, and then its mirror images.
    images: Vec<Area>,
    /// The cells of all the images.
    cells: CellSet,
}

impl<'a> Painter<'a> {
    /// Makes a painter for `area` and its mirror images.
    pub fn new(
        file: &'a mut LevelFile,
        palette: &'a Palette,
        area: Area,
        mirror: Mirror,
    ) -> Result<Self, Refusal> {
        // Mirroring measures from the board's far edges, so the board's size must be beyond doubt:
        // a board with uneven rows, or one that is too large or too small, is refused.
        if mirror != Mirror::None {
            file.require_clear_size()?;
        }
        // An area off the board cannot be mirrored. It is still allowed here, because `erase` uses
        // such an area to remove a track that lies off the board.
        let is_on_board = file.size().contains(area.from) && file.size().contains(area.to);
        let images = if is_on_board { mirror.images(area, file.size()) } else { vec![area] };
        let cells = images.iter().flat_map(|image| image.cells().iter()).collect();
        Ok(Self { file, palette, images, cells })
    }

    fn require_on_board(&self) -> Result<(), Refusal> {
        // The first image is the area itself. If that is on the board, so are the others.
        let Area { from, to } = self.images[0];
        self.file.size().check(from)?;
        self.file.size().check(to)?;
        Ok(())
    }

    /// Paints exactly what was asked for, even if that makes the level unplayable.
    pub fn put(&mut self, paint: &Paint) -> Result<(), Refusal> {
        self.require_on_board()?;
        let (blank, colours) = (self.file.blank_token(), self.file.colours());
        match paint {
            Paint::Blank => self.put_tokens(|_, _| blank.to_owned()),
            Paint::Hole => self.put_tokens(|_, _| ".".to_owned()),
            Paint::Piece(kind, colour) => self.put_tokens(|board, cell| {
                let colour = colour.unwrap_or_else(|| unlike_neighbours(board, cell, &colours));
                Piece::new(kind, colour).to_string()
            }),
            Paint::Floor(floor, word) => floor.paint(self.file, self.cells, word),
            Paint::Track(tracks) => tracks.lay(self.file, &self.images),
        }
    }

    /// Paints as `put` does, except that a floor is not painted on holes, and painting a hole
    /// removes the floors and tracks there.
    pub fn brush(&mut self, paint: &Paint) -> Result<(), Refusal> {
        self.require_on_board()?;
        match paint {
            Paint::Hole => self.clear_beneath()?,
            Paint::Floor(..) => {
                let board = self.file.board();
                self.cells = self.cells.iter().filter(|cell| board[*cell] != ".").collect();
            }
            _ => {}
        }
        self.put(paint)
    }

    /// Makes the cells blank, and removes their floors and tracks.
    pub fn erase(&mut self) -> Result<(), Refusal> {
        if let Err(off_board) = self.require_on_board() {
            // Only a track can lie off the board. If none was removed, the area is refused.
            let before = self.file.text();
            self.remove_tracks();
            return if self.file.text() == before { Err(off_board) } else { Ok(()) };
        }
        self.clear_beneath()?;
        self.put(&Paint::Blank)
    }

    /// Sets each cell of the board to what `token` returns, given the board as painted so far.
    fn put_tokens(&mut self, token: impl Fn(&Drawing, Cell) -> String) -> Result<(), Refusal> {
        let mut board = self.file.board();
        for cell in self.cells.iter() {
            board[cell] = token(&board, cell);
        }
        self.file.redraw(BOARD, &board, self.file.blank_token())
    }

    /// Takes away the floors and the tracks.
    fn clear_beneath(&mut self) -> Result<(), Refusal> {
        for floor in &self.palette.floors {
            floor.paint(self.file, self.cells, floor.blank)?;
        }
        self.remove_tracks();
        Ok(())
    }

    /// Takes away the whole of every track that crosses one of the painted cells.
    fn remove_tracks(&mut self) {
        for tracks in &self.palette.tracks {
            tracks.remove_from(self.file, self.cells);
        }
    }
}

/// A colour that no neighbour of the cell has, or the first colour if there is none such.
fn unlike_neighbours(board: &Drawing, cell: Cell, colours: &[Colour]) -> Colour {
    let neighbours = || cell.neighbours().filter(|next| board.size().contains(*next));
    let is_near = |colour: &Colour| {
        // A candy's token starts with the letter of its colour.
        neighbours().any(|next| board[next].to_uppercase().starts_with(colour.letter()))
    };
    // Each cell starts its search at a different colour, so that a painted area gets a mix.
    let start = 2 * cell.row() + cell.column();
    let mut mixed = colours.iter().copied().cycle().skip(start).take(colours.len());
    mixed.find(|colour| !is_near(colour)).unwrap_or(colours[0])
}

/// Resizes the level. Drawings are cut or filled out with blanks, and tracks are cut.
pub(super) fn resize(file: &mut LevelFile, palette: &Palette, size: Size) {
    file.fit_drawing(BOARD, size, file.blank_token());
    for floor in &palette.floors {
        floor.fit_to(file, size);
    }
    for tracks in &palette.tracks {
        tracks.cut_to(file, size);
    }
    // A drawn board gives the size by itself, so then `size` is only updated, and never added.
    if file.get("size").is_some() || file.get(BOARD).is_none() {
        file.set("size", size.to_string());
    }
}

/// Turns a level into a puzzle, or a puzzle into a level. The board's blank cells change to match:
/// they are `_` in a puzzle, and `?` otherwise.
pub(super) fn switch_puzzle(file: &mut LevelFile) {
    let old_blank = file.blank_token();
    if file.is_puzzle() {
        file.unset(REFILL);
    } else {
        file.set(REFILL, false);
    }
    if file.get(BOARD).is_some() {
        file.replace_words(BOARD, old_blank, file.blank_token());
    } else {
        // The file draws no board, so it gets one that is all blanks.
        file.set_drawing(BOARD, &file.board());
    }
}
