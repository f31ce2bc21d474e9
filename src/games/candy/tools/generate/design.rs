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

/// If the `amount` given to [`Design::new`] is below this, the level has only four colours, which
/// makes everything easier.
const FOUR_COLOURS_BELOW: f32 = 0.7;
/// With an amount above this, there are twice as many cherries.
const MORE_CHERRIES_ABOVE: f32 = 1.3;
/// How many random patterns are tried in the search for one with the right number of cells.
const PATTERN_TRIES: usize = 100;

/// The text of a level, still without its `moves` and `stars`.
pub(super) struct Design {
    heading: String,
    body: String,
}

impl Design {
    /// Draws a random level with these features. An `amount` above 1 gives the player more to do
    /// than usual, and one below 1 less. Returns `None` if the features do not fit.
    pub fn new(size: Size, features: &[Feature], amount: f32, rng: &mut GameRng) -> Option<Self> {
        let all = size.cells().collect();
        let mut colours = Colour::ALL.to_vec();
        if amount < FOUR_COLOURS_BELOW {
            colours.remove(rng.below(colours.len()));
        }
        // The more features there are, the less there is of each.
        let crowding = (features.len() as f32 / 2.0).max(1.0).sqrt();
        let mut designer = Designer {
            board: Drawing::new(size, |_| "?"),
            cells: all,
            free: all,
            amount: amount / crowding,
            noun: None,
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

    /// The level file. `limits` is the lines that set `moves` and `stars`, and goes after the tip.
    pub fn text(&self, limits: &str) -> String {
        format!("{}{limits}{}", self.heading, self.body)
    }
}

/// A design in the making, to which features are added one at a time.
struct Designer<'a> {
    board: Drawing,
    /// Every cell that is not a hole.
    cells: CellSet,
    /// The cells that no hole, belt or piece has taken yet.
    free: CellSet,
    colours: Vec<Colour>,
    /// How much there is of each feature, where 1 is the usual amount.
    amount: f32,
    /// The noun for the level's name: that of the outline, or else of the first pattern.
    noun: Option<&'static str>,
    /// The `key = value` lines that features have added to the level file.
    keys: String,
    jelly: Option<Drawing>,
    /// The lines of the level's `[orders]` table.
    orders: String,
    /// Whether a feature has given the level a goal. If none has, it gets a target score.
    has_goal: bool,
    rng: &'a mut GameRng,
}

impl Designer<'_> {
    /// Adds a feature to the level. Returns `None` if there is no room for it.
    fn add(&mut self, feature: Feature) -> Option<()> {
        self.has_goal |= !matches!(feature, Feature::Holes | Feature::Belts);
        match feature {
            Feature::Holes => self.add_holes()?,
            Feature::Belts => self.add_belts()?,
            Feature::Cherries => self.add_cherries()?,
            Feature::Icing => self.add_icing()?,
            Feature::Chocolate => {
                let cells = self.pattern(self.free, 8..=18)?;
                self.draw(cells, |_| "C".to_owned());
                self.order("chocolate", cells.len());
            }
            Feature::Locks => {
                let cells = self.pattern(self.free, 7..=16)?;
                self.draw_candies(cells, "&");
                self.order("locks", cells.len());
            }
            Feature::Fuses => {
                let cells = self.pattern(self.free, 2..=4)?;
                // Each fuse starts with nine moves to burn.
                self.draw_candies(cells, "9");
                self.order("fuses", cells.len() + self.scaled(4));
                // Refills bring more fuses, which is why the order is for more than are drawn.
                self.keys += "supply = [{ piece = \"?9\", every = 3, most = 3 }]\n";
            }
            Feature::Jelly => self.add_jelly()?,
            Feature::Fish => {
                self.keys += "fish = true\n";
                self.order("fish", self.scaled(9));
            }
            Feature::Orders => self.order_colours(),
        }
        Some(())
    }

    /// Adds the goal of clearing `count` of a colour or a group.
    fn order(&mut self, what: &str, count: usize) {
        self.orders += &format!("{what} = {count}\n");
    }

    /// Adds orders for one or two random colours.
    fn order_colours(&mut self) {
        let mut colours = self.colours.clone();
        self.rng.shuffle(&mut colours);
        let count = 1 + self.rng.below(2);
        for colour in &colours[..count] {
            // An order is for about 45 candies on nine by nine, and always a multiple of five.
            self.order(colour.letter(), 5 * self.scaled(9));
        }
    }

    /// Cuts a random outline out of the board. Returns `None` if it makes no holes at this size.
    fn add_holes(&mut self) -> Option<()> {
        let outline = &OUTLINES[self.rng.below(OUTLINES.len())];
        let holes = outline.cells(self.board.size(), self.rng);
        if holes.is_empty() {
            return None;
        }
        self.draw(holes, |_| ".".to_owned());
        // Holes are placed before any other feature, so every cell that is not a hole is free.
        self.cells = self.free;
        self.noun = Some(outline.name);
        Some(())
    }

    /// Draws a pattern of icing, and adds an order to clear it. The icing has one layer, or two, or
    /// one and two on alternate rows. Returns `None` if no pattern fits.
    fn add_icing(&mut self) -> Option<()> {
        let cells = self.pattern(self.free, 10..=22)?;
        let style = self.rng.below(3);
        self.draw(cells, |cell| {
            let layers = match style {
                0 => 1,
                1 => 2,
                _ => 1 + cell.row() % 2,
            };
            format!("#{layers}")
        });
        self.order("icing", cells.len());
        Some(())
    }

    /// Draws a pattern of jelly. Half the time, the pattern's inner cells get two layers. Returns
    /// `None` if no pattern fits.
    fn add_jelly(&mut self) -> Option<()> {
        let cells = self.pattern(self.cells, 16..=36)?;
        let is_deep = self.rng.below(2) == 0;
        self.jelly = Some(Drawing::new(self.board.size(), |cell| {
            let neighbours = cell.neighbours().filter(|next| cells.contains(*next)).count();
            if !cells.contains(cell) {
                0
            } else if is_deep && neighbours > 2 {
                2
            } else {
                1
            }
        }));
        Some(())
    }

    /// Scales a number that suits nine by nine (81 cells) to this board's area, and by `amount`.
    /// The result is at least 1.
    fn scaled(&self, number: usize) -> usize {
        let area = self.board.size().cells().count() as f32 / 81.0;
        ((number as f32 * self.amount * area).round() as usize).max(1)
    }

    /// The cell's mirror image from left to right.
    fn mirrored(&self, cell: Cell) -> Cell {
        Cell::new(cell.row(), self.board.size().columns() - 1 - cell.column())
    }

    /// How many columns a cell is from the nearer side, which is the same for its mirror image.
    fn columns_from_side(&self, cell: Cell) -> usize {
        cell.column().min(self.mirrored(cell).column())
    }

    /// The cells of a random pattern that lie in `within`. `count` is how many cells are wanted on
    /// nine by nine, and is scaled to this design.
    /// Returns `None` if no pattern of that size turns up.
    fn pattern(&mut self, within: CellSet, count: RangeInclusive<usize>) -> Option<CellSet> {
        let fewest = self.scaled(*count.start()).max(2);
        let most = self.scaled(*count.end()).max(3);
        for _ in 0..PATTERN_TRIES {
            let motif = &PATTERNS[self.rng.below(PATTERNS.len())];
            let mut cells = motif.cells(self.board.size(), self.rng) & within;
            if cells.len() > most {
                cells = self.every_other(cells);
            }
            if (fewest..=most).contains(&cells.len()) {
                self.noun.get_or_insert(motif.name);
                return Some(cells);
            }
        }
        None
    }

    /// Keeps every other cell, as on a chessboard, but symmetrically from left to right.
    fn every_other(&self, cells: CellSet) -> CellSet {
        let is_dark = |cell: &Cell| (cell.row() + self.columns_from_side(*cell)).is_multiple_of(2);
        cells.iter().filter(is_dark).collect()
    }

    /// Puts a token on each of these cells, and marks them as taken.
    fn draw(&mut self, cells: CellSet, token: impl Fn(Cell) -> String) {
        for cell in cells.iter() {
            self.board[cell] = token(cell);
        }
        self.free = self.free - cells;
    }

    /// Draws candies with `mark` after their letters. Neighbours differ in colour, so that there is
    /// no run.
    fn draw_candies(&mut self, cells: CellSet, mark: &str) {
        let first = self.rng.below(self.colours.len());
        for cell in cells.iter() {
            // The colour moves on by one for each column inwards, and by two for each row down.
            let colour_index = first + 2 * cell.row() + self.columns_from_side(cell);
            let colour = self.colours[colour_index % self.colours.len()];
            self.board[cell] = format!("{}{mark}", colour.letter());
        }
        self.free = self.free - cells;
    }

    /// Adds cherries in pairs: one on the top free cell of a column, and one on its mirror image.
    /// Returns `None` if a chosen column has no free cell.
    fn add_cherries(&mut self) -> Option<()> {
        let pairs = if self.amount > MORE_CHERRIES_ABOVE { 2 } else { 1 };
        let mut cherries = CellSet::default();
        for _ in 0..pairs {
            // Any column from the second to the middle one.
            let column = 1 + self.rng.below(self.board.size().columns() / 2);
            let top = self.free.iter().find(|cell| cell.column() == column)?;
            cherries.insert(top);
            cherries.insert(self.mirrored(top));
        }
        self.draw(cherries, |_| "%".to_owned());
        Some(())
    }

    /// Adds one belt along a row, or two along a column and its mirror image. Returns `None` if the
    /// chosen row or column has no free cell.
    fn add_belts(&mut self) -> Option<()> {
        let size = self.board.size();
        // A belt keeps off the two top rows, the two bottom rows and the middle columns.
        let row = 2 + self.rng.below(size.rows() - 4);
        let column = self.rng.below(size.columns() / 2 - 1);
        let is_across = self.rng.below(2) == 0;
        let is_on_belt =
            |cell: &Cell| if is_across { cell.row() == row } else { cell.column() == column };
        let mut line: Vec<Cell> = self.free.iter().filter(is_on_belt).collect();
        // Half the time, the belt runs the other way.
        if self.rng.below(2) == 0 {
            line.reverse();
        }
        let mut belts = vec![line.clone()];
        if !is_across {
            belts.push(line.iter().map(|cell| self.mirrored(*cell)).collect());
        }
        let mut ends = Vec::new();
        for belt in belts {
            ends.push(format!("{} {}", belt.first()?, belt.last()?));
            self.free = self.free - belt.into();
        }
        self.keys += &format!("belts = {ends:?}\n");
        Some(())
    }

    fn finish(mut self, features: &[Feature]) -> Design {
        Design { heading: self.heading(features), body: self.body() }
    }

    /// The first lines of the file: a comment that lists the features, the name and the tip. The
    /// name and the tip are about one of the features, picked at random.
    fn heading(&mut self, features: &[Feature]) -> String {
        let mechanics: Vec<Feature> =
            features.iter().copied().filter(|feature| *feature != Feature::Holes).collect();
        let (adjective, tip) = self.rng.pick(&mechanics).unwrap_or(Feature::Holes).flavour();
        let noun = self.noun.unwrap_or("square");
        let names: Vec<&str> = features.iter().map(|feature| feature.name()).collect();
        format!("# {}\nname = \"{adjective} {noun}\"\ntip = \"{tip}\"\n", names.join(", "))
    }

    /// The lines of the file that follow `moves` and `stars`. `[orders]` is last, since any key
    /// after it would belong to that table.
    fn body(&self) -> String {
        let mut body = self.keys.clone();
        if !self.has_goal {
            // The target is about 12,000 points on nine by nine, and always a multiple of 500.
            body += &format!("target = {}\n", 500 * self.scaled(24));
        }
        if self.colours.len() < Colour::ALL.len() {
            let letters: Vec<&str> = self.colours.iter().map(|colour| colour.letter()).collect();
            body += &format!("colours = \"{}\"\n", letters.join(" "));
        }
        body += &format!("board = {}\n", self.board);
        if let Some(jelly) = &self.jelly {
            body += &format!("jelly = {jelly}\n");
        }
        if !self.orders.is_empty() {
            body += &format!("\n[orders]\n{}", self.orders);
        }
        body
    }
}
