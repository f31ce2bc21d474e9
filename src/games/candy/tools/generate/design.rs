//! Draws one candidate level. Whether it is any good is for the bots to say.

use std::ops::RangeInclusive;

use super::{
    Feature,
    motif::{OUTLINES, PATTERNS},
};
use crate::{
    arcade::{
        grid::{Cell, CellSet, Size},
        random::GameRng,
    },
    games::candy::{board::Colour, tools::Drawing},
};

/// A level but for its moves and stars.
pub(super) struct Design {
    heading: String,
    body: String,
}

impl Design {
    /// With an `amount` above 1 there is more to do than usual, and below it less.
    pub fn new(size: Size, features: &[Feature], amount: f32, rng: &mut GameRng) -> Option<Self> {
        let all = size.cells().collect();
        let mut colours = Colour::ALL.to_vec();
        // Four colours make everything easier.
        if amount < 0.7 {
            colours.remove(rng.below(colours.len()));
        }
        let mut designer = Designer {
            board: Drawing::new(size, |_| "?"),
            cells: all,
            free: all,
            amount: amount / (features.len() as f32 / 2.0).max(1.0).sqrt(),
            noun: "square",
            keys: String::new(),
            jelly: None,
            orders: String::new(),
            has_goal: false,
            colours,
            rng,
        };
        for &feature in features {
            designer.add(feature)?;
        }
        Some(designer.finish(features))
    }

    /// The level file, with these lines after its tip.
    pub fn text(&self, limits: &str) -> String {
        format!("{}{limits}{}", self.heading, self.body)
    }
}

struct Designer<'a> {
    board: Drawing,
    /// Every cell that is not a hole, and those of them that nothing has claimed.
    cells: CellSet,
    free: CellSet,
    colours: Vec<Colour>,
    amount: f32,
    /// What the outline, or else the first pattern, is called.
    noun: &'static str,
    keys: String,
    jelly: Option<Drawing>,
    orders: String,
    has_goal: bool,
    rng: &'a mut GameRng,
}

impl Designer<'_> {
    fn add(&mut self, feature: Feature) -> Option<()> {
        self.has_goal |= !matches!(feature, Feature::Holes | Feature::Belts);
        match feature {
            Feature::Holes => {
                let outline = &OUTLINES[self.rng.below(OUTLINES.len())];
                let holes = Some(outline.cells(self.board.size(), self.rng))
                    .filter(|holes| !holes.is_empty())?;
                self.draw(holes, |_| ".".to_owned());
                self.cells = self.free;
                self.noun = outline.0;
            }
            Feature::Belts => self.add_belts()?,
            Feature::Cherries => self.add_cherries()?,
            Feature::Icing => {
                let (cells, layers) = (self.pattern(self.free, 10..=22)?, self.rng.below(3));
                // It is one layer, or two, or thicker on every other row.
                let count =
                    self.draw(cells, |cell| format!("#{}", [1, 2, 1 + cell.row() % 2][layers]));
                self.orders += &format!("icing = {count}\n");
            }
            Feature::Chocolate => {
                let cells = self.pattern(self.free, 8..=18)?;
                let count = self.draw(cells, |_| "C".to_owned());
                self.orders += &format!("chocolate = {count}\n");
            }
            Feature::Locks => {
                let cells = self.pattern(self.free, 7..=16)?;
                let count = self.draw_candies(cells, "&");
                self.orders += &format!("locks = {count}\n");
            }
            Feature::Fuses => {
                let cells = self.pattern(self.free, 2..=4)?;
                let count = self.draw_candies(cells, "9") + self.scaled(4);
                self.orders += &format!("fuses = {count}\n");
                self.keys += "supply = [{ piece = \"?9\", every = 3, most = 3 }]\n";
            }
            Feature::Jelly => {
                let (cells, is_deep) = (self.pattern(self.cells, 16..=36)?, self.rng.below(2) == 0);
                // Where it is deep, that is in the middle of it.
                let is_inside =
                    |cell: Cell| cell.neighbours().filter(|next| cells.contains(*next)).count() > 2;
                let layers =
                    |cell| u8::from(cells.contains(cell)) << u8::from(is_deep && is_inside(cell));
                self.jelly = Some(Drawing::new(self.board.size(), layers));
            }
            Feature::Fish => {
                self.keys += "fish = true\n";
                self.orders += &format!("fish = {}\n", self.scaled(9));
            }
            Feature::Orders => {
                let mut colours = self.colours.clone();
                self.rng.shuffle(&mut colours);
                for colour in &colours[..1 + self.rng.below(2)] {
                    self.orders += &format!("{} = {}\n", colour.letter(), 5 * self.scaled(9));
                }
            }
        }
        Some(())
    }

    /// What stands for a number that suits nine by nine.
    fn scaled(&self, number: usize) -> usize {
        let area = self.board.size().cells().count() as f32 / 81.0;
        ((number as f32 * self.amount * area).round() as usize).max(1)
    }

    fn mirrored(&self, cell: Cell) -> Cell {
        Cell::new(cell.row(), self.board.size().columns() - 1 - cell.column())
    }

    /// Some pattern that has about so many of these cells.
    fn pattern(&mut self, within: CellSet, count: RangeInclusive<usize>) -> Option<CellSet> {
        let wanted = self.scaled(*count.start()).max(2)..=self.scaled(*count.end()).max(3);
        for _ in 0..100 {
            let motif = &PATTERNS[self.rng.below(PATTERNS.len())];
            let mut cells = motif.cells(self.board.size(), self.rng) & within;
            if cells.len() > *wanted.end() {
                let is_dark = |cell: &Cell| {
                    (cell.row() + cell.min(&self.mirrored(*cell)).column()).is_multiple_of(2)
                };
                cells = cells.iter().filter(is_dark).collect();
            }
            if wanted.contains(&cells.len()) {
                self.noun = if self.noun == "square" { motif.0 } else { self.noun };
                return Some(cells);
            }
        }
        None
    }

    /// Returns how many it drew.
    fn draw(&mut self, cells: CellSet, token: impl Fn(Cell) -> String) -> usize {
        cells.iter().for_each(|cell| self.board[cell] = token(cell));
        self.free = self.free - cells;
        cells.len()
    }

    /// Neighbours differ in colour, so that there is no run.
    fn draw_candies(&mut self, cells: CellSet, mark: &str) -> usize {
        let (colours, last) = (self.colours.clone(), self.board.size().columns() - 1);
        let first = self.rng.below(colours.len());
        self.draw(cells, |cell| {
            let place = first + 2 * cell.row() + cell.column().min(last - cell.column());
            format!("{}{mark}", colours[place % colours.len()].letter())
        })
    }

    /// A cherry or two on top of a column and of its mirror image.
    fn add_cherries(&mut self) -> Option<()> {
        let (size, mut cherries) = (self.board.size(), CellSet::default());
        for _ in 0..if self.amount > 1.3 { 2 } else { 1 } {
            let column = 1 + self.rng.below(size.columns() / 2);
            let top = self.free.iter().find(|cell| cell.column() == column)?;
            cherries = cherries | [top, self.mirrored(top)].into_iter().collect();
        }
        self.draw(cherries, |_| "%".to_owned());
        Some(())
    }

    /// One belt along a row, or two up or down a pair of columns.
    fn add_belts(&mut self) -> Option<()> {
        let size = self.board.size();
        let (row, column) =
            (2 + self.rng.below(size.rows() - 4), self.rng.below(size.columns() / 2 - 1));
        let is_across = self.rng.below(2) == 0;
        let is_on_it =
            |cell: &Cell| if is_across { cell.row() == row } else { cell.column() == column };
        let mut line: Vec<Cell> = self.free.iter().filter(is_on_it).collect();
        if self.rng.below(2) == 0 {
            line.reverse();
        }
        let mut belts = vec![line.clone()];
        belts.extend((!is_across).then(|| line.iter().map(|cell| self.mirrored(*cell)).collect()));
        let mut ends = Vec::new();
        for belt in belts {
            ends.push(format!("{} {}", belt.first()?, belt.last()?));
            self.free = self.free - belt.into();
        }
        self.keys += &format!("belts = {ends:?}\n");
        Some(())
    }

    fn finish(mut self, features: &[Feature]) -> Design {
        let mechanics: Vec<Feature> =
            features.iter().copied().filter(|it| *it != Feature::Holes).collect();
        let (adjective, tip) = self.rng.pick(&mechanics).unwrap_or(Feature::Holes).flavour();
        let about: Vec<&str> = features.iter().map(|feature| feature.name()).collect();
        let heading = format!(
            "# {}\nname = \"{adjective} {}\"\ntip = \"{tip}\"\n",
            about.join(", "),
            self.noun
        );
        if !self.has_goal {
            self.keys += &format!("target = {}\n", 500 * self.scaled(24));
        }
        if self.colours.len() < Colour::ALL.len() {
            let letters: Vec<&str> = self.colours.iter().map(|colour| colour.letter()).collect();
            self.keys += &format!("colours = \"{}\"\n", letters.join(" "));
        }
        let mut body = format!("{}board = {}\n", self.keys, self.board);
        body.extend(self.jelly.map(|jelly| format!("jelly = {jelly}\n")));
        body.extend((!self.orders.is_empty()).then(|| format!("\n[orders]\n{}", self.orders)));
        Design { heading, body }
    }
}
