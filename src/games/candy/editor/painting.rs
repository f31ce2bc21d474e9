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
        file.size().check(area.0).and(file.size().check(area.1))?;
        let images = mirror.images(area, file.size());
        let cells = images.iter().fold(CellSet::default(), |all, image| all | image.cells());
        Ok(Self { file, palette, images, cells })
    }

    /// Exactly what was asked for, whatever is wrong with it.
    pub fn put(&mut self, paint: &Paint) -> Result<(), Refusal> {
        let (blank, colours) = (self.file.blank_token(), self.file.colours());
        match paint {
            Paint::Blank => self.put_tokens(|_, _| blank.to_owned()),
            Paint::Hole => self.put_tokens(|_, _| ".".to_owned()),
            Paint::Piece(kind, colour) => self.put_tokens(|board, cell| {
                Piece::new(kind, colour.unwrap_or_else(|| unlike_neighbours(board, cell, &colours)))
                    .to_string()
            }),
            Paint::Floor(key, word) => {
                self.palette.floor(key).into_iter().for_each(|floor| self.put_floor(floor, word))
            }
            Paint::Belt => return self.put_belts(),
        }
        Ok(())
    }

    /// The same as a brush does it: a floor goes round holes, and a hole takes the floor away.
    pub fn brush(&mut self, paint: &Paint) -> Result<(), Refusal> {
        match paint {
            Paint::Hole => self.clear_floors(),
            Paint::Floor(..) => {
                let board = self.file.board();
                self.cells = self.cells.iter().filter(|cell| board[*cell] != ".").collect();
            }
            _ => {}
        }
        self.put(paint)
    }

    pub fn erase(&mut self) -> Result<(), Refusal> {
        self.clear_floors();
        self.put(&Paint::Blank)
    }

    fn put_tokens(&mut self, token: impl Fn(&Drawing, Cell) -> String) {
        let mut board = self.file.board();
        for cell in self.cells.iter() {
            board[cell] = token(&board, cell);
        }
        if board != self.file.board() {
            self.file.set_drawing(BOARD, &board);
        }
    }

    fn put_floor(&mut self, floor: &Floor, word: &str) {
        let before = self.file.drawing(floor.key, self.file.size(), floor.blank);
        let mut after = before.clone();
        self.cells.iter().for_each(|cell| word.clone_into(&mut after[cell]));
        if after.iter().all(|(_, word)| floor.is_blank(word)) {
            self.file.unset(floor.key);
        } else if after != before {
            self.file.set_drawing(floor.key, &after);
        }
    }

    fn clear_floors(&mut self) {
        self.palette.floors.iter().for_each(|floor| self.put_floor(floor, floor.blank));
        if !self.file.belts().is_empty() {
            self.replace_belts(&[]);
        }
    }

    fn put_belts(&mut self) -> Result<(), Refusal> {
        let Area(from, to) = self.images[0];
        if (from.row() != to.row() && from.column() != to.column())
            || self.images[0].cells().len() < 3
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
        self.replace_belts(&belts);
        Ok(())
    }

    fn replace_belts(&mut self, new: &[Swap]) {
        let cells = self.cells;
        self.file.change_belts(|old| !(Area::of_belt(old).cells() & cells).is_empty(), new);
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

/// Cuts every drawing to a size, or fills it out.
pub(super) fn resize(file: &mut LevelFile, palette: &Palette, size: Size) {
    let floors = palette.floors.iter().map(|floor| (floor.key, floor.blank));
    for (key, blank) in floors.chain([(BOARD, file.blank_token())]) {
        if file.get(key).is_some() {
            file.set_drawing(key, &file.drawing(key, size, blank));
        }
    }
    if file.get("size").is_some() || file.get(BOARD).is_none() {
        file.set("size", size.to_string());
    }
}

/// Makes a puzzle of a level or the reverse, with its blank cells to suit.
pub(super) fn switch_puzzle(file: &mut LevelFile) {
    let (before, old_blank) = (file.board(), file.blank_token());
    if file.is_puzzle() {
        file.unset("refill")
    } else {
        file.set("refill", false)
    }
    let token = |cell| if before[cell] == old_blank { file.blank_token() } else { &before[cell] };
    let after = Drawing::new(before.size(), token);
    file.set_drawing(BOARD, &after);
}
