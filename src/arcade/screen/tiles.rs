//! A board as it is shown.

use std::ops::Range;

use super::{Effect, Layer, Line, Motion, Role, Span};
use crate::arcade::{
    grid::{Cell, Size},
    refusal::Refusal,
    text::quoted,
};

/// What singles a tile out: a frame in the window, and brackets in text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mark {
    /// `[R]`: the cursor. The window scrolls to keep it in sight.
    Cursor,
    /// `<R>`: picked up, or being moved.
    Picked,
    /// `(R)`: pointed out, by a hint or a match.
    Pointed,
}

impl Mark {
    fn brackets(self) -> [&'static str; 2] {
        match self {
            Self::Cursor => ["[", "]"],
            Self::Picked => ["<", ">"],
            Self::Pointed => ["(", ")"],
        }
    }
}

/// One cell of a shown board.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Tile {
    /// A few characters. Every tile is as wide as the widest token, and two at least.
    pub token: Span,
    /// The same in words, for screen readers and the line that describes the cursor's cell.
    pub name: String,
    /// What singles it out.
    pub mark: Option<Mark>,
    /// The line that pressing it sends, in a game with [`Controls::Tiles`](crate::Controls::Tiles).
    pub command: Option<String>,
    /// The line that a right click or a long press on it sends, in such a game.
    pub second_command: Option<String>,
    /// The layers that other tiles get while the player is on this one.
    pub(crate) preview: Vec<(Cell, Layer)>,
    pub(crate) floors: Vec<Span>,
    pub(crate) layers: Vec<Layer>,
    pub(crate) motion: Option<Motion>,
}

impl Tile {
    /// Adds one character for what lies beneath the token. The window draws every floor by its
    /// [`Look`](super::Look), and the console prints the first floor to the left of the token.
    pub fn add_floor(&mut self, floor: Span) {
        self.floors.push(floor);
    }

    /// Adds a layer that only the window shows, such as an [edge](Layer::edge). It stays put while
    /// the token moves. Say the same in the tile's `name`, for those who do not see it.
    pub fn add_layer(&mut self, layer: Layer) {
        self.layers.push(layer);
    }

    /// Adds a layer to the tile at `cell`, for as long as the cursor or the mouse is on this one. A
    /// finger's first tap on this tile then only moves the cursor, so that the layer can be seen.
    pub fn add_preview(&mut self, cell: Cell, layer: Layer) {
        self.preview.push((cell, layer));
    }
}

/// A board of [`Tile`]s with its coordinates.
#[derive(Debug, Clone, PartialEq)]
pub struct Tiles {
    pub(crate) size: Size,
    tiles: Vec<Tile>,
    pub(crate) row_labels: Vec<String>,
    pub(crate) column_labels: Vec<String>,
    /// Whether it has the usual labels, so that its cells have names such as `e4`.
    lettered: bool,
    /// Each caption, with the column at which it starts.
    pub(crate) captions: Vec<(usize, &'static str)>,
    /// Each storey's name, with its top row.
    pub(crate) storeys: Vec<(usize, &'static str)>,
    pub(crate) effects: Vec<(Cell, Effect)>,
    least_width: usize,
}

impl Tiles {
    /// A blank board with lettered columns and rows numbered from 1.
    pub fn new(size: Size) -> Self {
        Self {
            size,
            tiles: vec![Tile::default(); size.rows() * size.columns()],
            row_labels: (1..=size.rows()).map(|row| row.to_string()).collect(),
            column_labels: (0..size.columns())
                .map(|at| Cell::new(0, at).letter().to_string())
                .collect(),
            lettered: true,
            captions: Vec::new(),
            storeys: Vec::new(),
            effects: Vec::new(),
            least_width: 2,
        }
    }

    /// Replaces the usual row numbers and column letters. `row` and `column` each turn an index,
    /// counted from 0, into a label. Keep a column's label to two characters at most.
    pub fn labelled(
        mut self,
        row: impl Fn(usize) -> String,
        column: impl Fn(usize) -> String,
    ) -> Self {
        self.row_labels = (0..self.size.rows()).map(row).collect();
        self.column_labels = (0..self.size.columns()).map(column).collect();
        self.lettered = false;
        self
    }

    /// Leaves room for tokens of so many characters, from 2 to 16, so that the board does not grow
    /// when a wider token appears.
    pub fn with_width(self, characters: usize) -> Self {
        Self { least_width: characters.clamp(2, 16), ..self }
    }

    /// Sets a few words above the labels, from this column on. Add them from left to right.
    pub fn captioned(mut self, column: usize, caption: &'static str) -> Self {
        self.captions.push((column, caption));
        self
    }

    /// Adds a storey of this name, from this row down. Add storeys from the top. The window then
    /// draws the board as a building with no coordinates.
    pub fn with_storey(mut self, row: usize, name: &'static str) -> Self {
        self.storeys.push((row, name));
        self
    }

    /// Shows `token` at the cell, with its `name` in words. A cell off the board is ignored.
    pub fn put(&mut self, cell: Cell, token: impl Into<Span>, name: impl Into<String>) {
        if let Some(tile) = self.get_mut(cell) {
            tile.token = token.into();
            tile.name = name.into();
        }
    }

    /// The tile at the cell.
    pub fn get(&self, cell: Cell) -> Option<&Tile> {
        self.size.contains(cell).then(|| &self.tiles[self.size.index(cell)])
    }

    /// The tile at the cell, to change.
    pub fn get_mut(&mut self, cell: Cell) -> Option<&mut Tile> {
        self.size.contains(cell).then(|| &mut self.tiles[self.size.index(cell)])
    }

    /// Singles the cell out.
    pub fn mark(&mut self, cell: Cell, mark: Mark) {
        if let Some(tile) = self.get_mut(cell) {
            tile.mark = Some(mark);
        }
    }

    /// The cell and what is on it, in words: "e4: red, wrapped".
    pub fn describe(&self, cell: Cell) -> Option<String> {
        let name = &self.get(cell)?.name;
        let (row, column) = (&self.row_labels[cell.row()], &self.column_labels[cell.column()]);
        Some(if !self.storeys.is_empty() {
            // A building shows no coordinates.
            name.clone()
        } else if self.lettered {
            format!("{cell}: {name}")
        } else {
            format!("Row {row}, column {column}: {name}")
        })
    }

    /// Answers the command `row 4` or `column e` by naming each tile along that row or column, for
    /// a screen reader. Any `axis` other than `"row"` means a column.
    pub(crate) fn read_out(&self, axis: &str, label: &str) -> Result<String, Refusal> {
        let is_row = axis == "row";
        let (labels, labels_along_line) = if is_row {
            (&self.row_labels, &self.column_labels)
        } else {
            (&self.column_labels, &self.row_labels)
        };
        let Some(line) = labels.iter().position(|known| known == label) else {
            let first = labels.first().map_or("", String::as_str);
            let last = labels.last().map_or("", String::as_str);
            let message =
                format!("There is no {axis} {}; they run from {first} to {last}.", quoted(label));
            return Err(Refusal::new("off_board", message));
        };
        let describe_tile = |(at, tile_label)| {
            let cell = if is_row { Cell::new(line, at) } else { Cell::new(at, line) };
            let name = &self.tiles[self.size.index(cell)].name;
            if self.lettered { format!("{cell} {name}") } else { format!("{tile_label} {name}") }
        };
        let tiles: Vec<String> = labels_along_line.iter().enumerate().map(describe_tile).collect();
        let heading = if is_row { "Row" } else { "Column" };
        Ok(format!("{heading} {label}: {}.", tiles.join("; ")))
    }

    /// The whole board in words, a sentence to a row.
    pub(crate) fn read_all(&self) -> impl Iterator<Item = String> {
        self.row_labels.iter().filter_map(|label| self.read_out("row", label).ok())
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Cell, &Tile)> {
        self.size.cells().zip(&self.tiles)
    }

    /// The first cell that has this mark.
    pub(crate) fn find(&self, mark: Mark) -> Option<Cell> {
        self.iter().find(|(_, tile)| tile.mark == Some(mark)).map(|(cell, _)| cell)
    }

    /// How many characters a tile takes in text: one for a bracket or space, and the widest token.
    pub(crate) fn pitch(&self) -> usize {
        1 + self.tiles.iter().map(|tile| tile.token.width()).fold(self.least_width, usize::max)
    }

    /// The width of the widest row label, and at least 2.
    pub(crate) fn label_width(&self) -> usize {
        self.row_labels.iter().map(|label| label.chars().count()).max().unwrap_or_default().max(2)
    }

    pub(crate) fn has_floors(&self) -> bool {
        self.tiles.iter().any(|tile| !tile.floors.is_empty())
    }

    /// One line with the captions that start within these columns. `None` if the board has no
    /// captions at all.
    pub(crate) fn caption(&self, columns: Range<usize>) -> Option<Line> {
        if self.captions.is_empty() {
            return None;
        }
        let mut text = String::new();
        for (column, caption) in &self.captions {
            if columns.contains(column) {
                // The 2 is for the space after the row's label, and the first tile's bracket.
                let indent = self.label_width() + 2 + (column - columns.start) * self.pitch();
                text = format!("{text:<indent$}{caption}");
            }
        }
        Some(text.into())
    }

    /// The line of text that labels these columns, spaced to stand above the tokens of
    /// [`row`](Self::row). With `shows_floors`, each tile is a character wider.
    pub(crate) fn heading(&self, columns: Range<usize>, shows_floors: bool) -> Line {
        // Before each token there is a bracket or a space, and perhaps a floor.
        let lead = if shows_floors { "  " } else { " " };
        let width = self.pitch() - 1;
        let labels: String = self.column_labels[columns]
            .iter()
            .map(|label| format!("{lead}{label:<width$}"))
            .collect();
        // This stands above the rows' labels and the space after them.
        let indent = " ".repeat(self.label_width() + 1);
        Span::new(format!("{indent}{labels} "), Role::Dim).into()
    }

    /// One row as a line of text: its label, then the tokens of these columns, with brackets round
    /// the marked ones. With `shows_floors`, each tile's first floor stands before its token.
    pub(crate) fn row(&self, row: usize, columns: Range<usize>, shows_floors: bool) -> Line {
        let label_width = self.label_width();
        let label = format!("{:>label_width$} ", self.row_labels[row]);
        let mut line = Line::from(Span::new(label, Role::Dim));
        // A tile usually takes up to four spans.
        line.spans.reserve(4 * columns.len());
        // A token that fills its tile leaves no room for its closing bracket. That bracket is kept
        // here, and printed in place of the space before the next tile.
        let mut pending_close = None;
        // The room for a token is the tile's width, less its opening bracket.
        let width = self.pitch() - 1;
        let bracket_or_space =
            |bracket: Option<&'static str>| Span::new(bracket.unwrap_or(" "), Role::Strong);
        for column in columns {
            let tile = &self.tiles[self.size.index(Cell::new(row, column))];
            let [open, close] = match tile.mark {
                Some(mark) => mark.brackets().map(Some),
                None => [None, None],
            };
            line.spans.push(bracket_or_space(open.or(pending_close.take())));
            if shows_floors {
                line.spans.push(tile.floors.first().cloned().unwrap_or_else(|| " ".into()));
            }
            let token = if tile.token.width() == 0 { Span::from(" ") } else { tile.token.clone() };
            let token_width = token.width();
            line.spans.push(token);
            if token_width < width {
                line.spans.push(bracket_or_space(close));
                // The closing bracket has taken one character of the room.
                let padding = width - token_width - 1;
                if padding > 0 {
                    line.spans.push(" ".repeat(padding).into());
                }
            } else {
                pending_close = close;
            }
        }
        line.then(bracket_or_space(pending_close))
    }
}
