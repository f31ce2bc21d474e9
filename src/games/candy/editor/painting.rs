//! Putting paint on an area, and on its mirror images.

use bevy::prelude::*;

use super::{
    level_file::{BOARD, LevelFile},
    palette::{Floor, Paint, Palette},
};
use crate::{
    arcade::{
        grid::{Cell, CellSet, Size},
        refusal::Refusal,
    },
    games::candy::{
        board::{Colour, Piece, Swap},
        tools::Drawing,
    },
};

const SHORTEST_BELT: usize = 3;

/// A cell, or the two corners of a rectangle. A belt runs from the first to the second.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Area(pub Cell, pub Cell);

impl Area {
    pub fn of_belt(belt: Swap) -> Self {
        Self(belt.from, belt.to)
    }

    pub fn cells(self) -> CellSet {
        self.0.rectangle_to(self.1).collect()
    }
}

#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub(super) enum Mirror {
    #[default]
    None,
    /// Left and right.
    Across,
    Down,
    Both,
}

impl Mirror {
    pub const ALL: [Self; 4] = [Self::None, Self::Across, Self::Down, Self::Both];

    pub fn name(self) -> &'static str {
        ["none", "across", "down", "both"][self as usize]
    }

    pub fn stepped(self, steps: usize) -> Self {
        Self::ALL[(self as usize + steps) % Self::ALL.len()]
    }

    /// The area itself, and then its images.
    fn images(self, area: Area, size: Size) -> Vec<Area> {
        let across = |cell: Cell| Cell::new(cell.row(), size.columns() - 1 - cell.column());
        let down = |cell: Cell| Cell::new(size.rows() - 1 - cell.row(), cell.column());
        let mut images = vec![area];
        if matches!(self, Self::Across | Self::Both) {
            images.push(Area(across(area.0), across(area.1)));
        }
        if matches!(self, Self::Down | Self::Both) {
            images
                .extend(images.clone().into_iter().map(|image| Area(down(image.0), down(image.1))));
        }
        images
    }
}

/// Paints an area of a level, and the area's images.
pub(super) struct Painter<'a> {
    file: &'a mut LevelFile,
    palette: &'a Palette,
    images: Vec<Area>,
    cells: CellSet,
}

impl<'a> Painter<'a> {
    pub fn new(
        file: &'a mut LevelFile,
        palette: &'a Palette,
        area: Area,
        mirror: Mirror,
    ) -> Result<Self, Refusal> {
        let is_on_board = file.size().contains(area.0) && file.size().contains(area.1);
        if mirror != Mirror::None {
            file.require_clear_size()?;
        }
        let images = if is_on_board { mirror.images(area, file.size()) } else { vec![area] };
        let cells = images.iter().fold(CellSet::default(), |all, image| all | image.cells());
        Ok(Self { file, palette, images, cells })
    }

    fn require_on_board(&self) -> Result<(), Refusal> {
        let Area(from, to) = self.images[0];
        self.file.size().check(from)?;
        self.file.size().check(to)?;
        Ok(())
    }

    /// Exactly what was asked for, whatever is wrong with it.
    pub fn put(&mut self, paint: &Paint) -> Result<(), Refusal> {
        self.require_on_board()?;
        let (blank, colours) = (self.file.blank_token(), self.file.colours());
        match paint {
            Paint::Blank => self.put_tokens(|_, _| blank.to_owned()),
            Paint::Hole => self.put_tokens(|_, _| ".".to_owned()),
            Paint::Piece(kind, colour) => self.put_tokens(|board, cell| {
                Piece::new(kind, colour.unwrap_or_else(|| unlike_neighbours(board, cell, &colours)))
                    .to_string()
            }),
            Paint::Floor(key, word) => {
                self.palette.floor(key).map_or(Ok(()), |floor| self.put_floor(floor, word))
            }
            Paint::Belt => self.put_belts(),
        }
    }

    /// The same as a brush does it: a floor goes round holes, and a hole takes the floor away.
    pub fn brush(&mut self, paint: &Paint) -> Result<(), Refusal> {
        self.require_on_board()?;
        match paint {
            Paint::Hole => self.clear_floors()?,
            Paint::Floor(..) => {
                let board = self.file.board();
                self.cells = self.cells.iter().filter(|cell| board[*cell] != ".").collect();
            }
            _ => {}
        }
        self.put(paint)
    }

    pub fn erase(&mut self) -> Result<(), Refusal> {
        if let Err(off_board) = self.require_on_board() {
            // Only a belt can be out there.
            let belts = self.file.belts();
            self.remove_belts();
            return if self.file.belts() == belts { Err(off_board) } else { Ok(()) };
        }
        self.clear_floors()?;
        self.put(&Paint::Blank)
    }

    fn put_tokens(&mut self, token: impl Fn(&Drawing, Cell) -> String) -> Result<(), Refusal> {
        let mut board = self.file.board();
        for cell in self.cells.iter() {
            board[cell] = token(&board, cell);
        }
        self.file.redraw(BOARD, &board, self.file.blank_token())
    }

    fn put_floor(&mut self, floor: &Floor, word: &str) -> Result<(), Refusal> {
        let mut drawing = self.file.drawing(floor.key, self.file.size(), floor.blank);
        for cell in self.cells.iter() {
            if !(floor.is_blank(word) && floor.is_blank(&drawing[cell])) {
                word.clone_into(&mut drawing[cell]);
            }
        }
        self.file.redraw(floor.key, &drawing, floor.blank)?;
        unset_if_blank(self.file, floor);
        Ok(())
    }

    fn clear_floors(&mut self) -> Result<(), Refusal> {
        for floor in &self.palette.floors {
            self.put_floor(floor, floor.blank)?;
        }
        self.remove_belts();
        Ok(())
    }

    fn put_belts(&mut self) -> Result<(), Refusal> {
        let Area(from, to) = self.images[0];
        if (from.row() != to.row() && from.column() != to.column())
            || self.images[0].cells().len() < SHORTEST_BELT
        {
            let message = "A belt is three or more cells in a line. Mark its start as a corner, and paint at its end.";
            return Err(Refusal::new("not_adjacent", message));
        }
        let (mut belts, mut taken) = (Vec::new(), CellSet::default());
        for image in &self.images {
            if (image.cells() & taken).is_empty() {
                belts.push(Swap { from: image.0, to: image.1 });
                taken = taken | image.cells();
            }
        }
        self.remove_belts();
        for belt in belts {
            self.file.add_belt(belt);
        }
        Ok(())
    }

    fn remove_belts(&mut self) {
        let cells = self.cells;
        self.file
            .change_belts(|old| (Area::of_belt(old).cells() & cells).is_empty().then_some(old));
    }
}

/// The rules refuse a floor with nothing on it.
fn unset_if_blank(file: &mut LevelFile, floor: &Floor) {
    if file.words(floor.key).all(|word| floor.is_blank(word)) {
        file.unset(floor.key);
    }
}

fn unlike_neighbours(board: &Drawing, cell: Cell, colours: &[Colour]) -> Colour {
    let neighbours = || cell.neighbours().filter(|next| board.size().contains(*next));
    let is_near = |colour: &Colour| {
        neighbours().any(|next| board[next].to_uppercase().starts_with(colour.letter()))
    };
    // Starting from another colour on each cell mixes them.
    let mut mixed =
        colours.iter().copied().cycle().skip(2 * cell.row() + cell.column()).take(colours.len());
    mixed.find(|colour| !is_near(colour)).unwrap_or(colours[0])
}

/// What is left of a belt on a board of this size, if that is still a belt.
fn cut_belt(belt: Swap, size: Size) -> Option<Swap> {
    let cells = Area::of_belt(belt).cells();
    let left = cells.iter().filter(|cell| size.contains(*cell)).count();
    let pulled_in =
        |end: Cell| Cell::new(end.row().min(size.rows() - 1), end.column().min(size.columns() - 1));
    let is_kept = left == cells.len() || left >= SHORTEST_BELT;
    is_kept.then(|| Swap { from: pulled_in(belt.from), to: pulled_in(belt.to) })
}

/// Cuts every drawing and belt to a size, or fills the drawings out.
pub(super) fn resize(file: &mut LevelFile, palette: &Palette, size: Size) {
    file.fit_drawing(BOARD, size, file.blank_token());
    for floor in &palette.floors {
        file.fit_drawing(floor.key, size, floor.blank);
        unset_if_blank(file, floor);
    }
    file.change_belts(|belt| cut_belt(belt, size));
    if file.get("size").is_some() || file.get(BOARD).is_none() {
        file.set("size", size.to_string());
    }
}

/// Makes a puzzle of a level or the reverse, with its blank cells to suit.
pub(super) fn switch_puzzle(file: &mut LevelFile) {
    let old_blank = file.blank_token();
    if file.is_puzzle() {
        file.unset("refill")
    } else {
        file.set("refill", false)
    }
    if file.get(BOARD).is_some() {
        file.replace_words(BOARD, old_blank, file.blank_token());
    } else {
        file.set_drawing(BOARD, &file.board());
    }
}
