//! Reading and changing the drawings of a level file: the board and the floors. A drawing has one
//! word for each cell. It is edited a word at a time, so its rows may differ in length.

use std::ops::Range;

use toml_edit::Array;

use super::level_file::{BOARD, LevelFile};
use crate::{
    arcade::{
        grid::{Cell, Size},
        refusal::Refusal,
        text::counted,
    },
    games::candy::{
        level::{DEFAULT_SIZE, Node, Notation, SIDE_RANGE, is_between_words, parse_size},
        tools::Drawing,
    },
};

/// A word of a drawing, and the TOML string or number that it is written in.
struct Word<'a> {
    node: &'a Node,
    /// The word's bytes in the node's text.
    place: Range<usize>,
}

impl<'a> Word<'a> {
    fn text(&self) -> &'a str {
        &self.node.text[self.place.clone()]
    }
}

/// The byte range of each word in the text.
fn places_of_words(text: &str) -> Vec<Range<usize>> {
    let (mut places, mut start) = (Vec::new(), 0);
    for piece in text.split_inclusive(is_between_words) {
        let length = piece.trim_end_matches(is_between_words).len();
        if length > 0 {
            places.push(start..start + length);
        }
        start += piece.len();
    }
    places
}

/// The words in a range of bytes of a node's text.
fn words_in(node: &Node, range: Range<usize>) -> Vec<Word<'_>> {
    let mut words = Vec::new();
    for place in places_of_words(&node.text[range.clone()]) {
        words.push(Word { node, place: range.start + place.start..range.start + place.end });
    }
    words
}

/// The words of an item of a list, which may be a list itself.
fn words_of_item(item: &Node) -> Vec<Word<'_>> {
    item.singles().into_iter().flat_map(|node| words_in(node, 0..node.text.len())).collect()
}

/// Replaces the word at `place` with `new`. Later words stay in their columns, if there is room.
fn replace_word(text: &mut String, place: Range<usize>, new: &str) {
    let after = &text[place.end..];
    let spaces = after.len() - after.trim_start_matches(' ').len();
    let is_last_on_line = after[spaces..].is_empty() || after[spaces..].starts_with('\n');
    if spaces == 0 || is_last_on_line {
        text.replace_range(place, new);
        return;
    }
    // The new word may fill the old word's room and all but one of the spaces after it.
    let width = text[place.clone()].chars().count() + spaces - 1;
    text.replace_range(place.start..place.end + spaces, &format!("{new:<width$} "));
}

/// The row with exactly `columns` words: cut short, or filled out with `blank` padded to `width`.
fn fitted_row(row: &str, columns: usize, blank: &str, width: usize) -> String {
    let places = places_of_words(row);
    if places.len() == columns {
        return row.to_owned();
    }
    let Some(last_kept) = places.iter().take(columns).next_back() else {
        // There is no word to keep, so the row is all blanks.
        return vec![format!("{blank:<width$}"); columns].join(" ").trim_end().to_owned();
    };
    // The row is cut after the last kept word, which is padded so that any blanks after it line up.
    let mut fitted = format!("{}{:<width$}", &row[..last_kept.start], &row[last_kept.clone()]);
    for _ in places.len()..columns {
        fitted += &format!(" {blank:<width$}");
    }
    fitted.trim_end().to_owned()
}

/// The text of a drawing, cut or filled out with `blank` to `size`. Empty lines stay.
/// `blank` is the word for a new cell, and is padded to `width` characters so that columns line up.
fn fitted_rows(text: &str, size: Size, blank: &str, width: usize) -> String {
    let mut lines = Vec::new();
    let mut rows = 0;
    // New rows go in at this index of `lines`, before any empty lines at the end.
    let mut after_last_row = 0;
    for line in text.split('\n') {
        if line.trim().is_empty() {
            lines.push(line.to_owned());
        } else if rows < size.rows() {
            lines.push(fitted_row(line, size.columns(), blank, width));
            rows += 1;
            after_last_row = lines.len();
        }
    }
    for _ in rows..size.rows() {
        lines.insert(after_last_row, fitted_row("", size.columns(), blank, width));
    }
    lines.join("\n")
}

impl LevelFile {
    /// The words of each row of a drawing. A row is a line that is not empty, or an item of a list.
    fn rows(&self, key: &str) -> Vec<Vec<Word<'_>>> {
        // A drawing is either one string or a list of rows. A missing key gives no rows.
        let Some(node) = self.node(key).filter(|node| node.is_single()) else {
            return self.items(key).iter().map(words_of_item).collect();
        };
        let (mut rows, mut start) = (Vec::new(), 0);
        for line in node.text.split_inclusive('\n') {
            if !line.trim().is_empty() {
                rows.push(words_in(node, start..start + line.len()));
            }
            start += line.len();
        }
        rows
    }

    /// Every word of a drawing, also those that are past the edge of the board.
    pub fn words(&self, key: &str) -> impl Iterator<Item = &str> {
        self.rows(key).into_iter().flatten().map(|word| word.text())
    }

    /// The size of the drawn board, held within the limits, or else what the `size` key says.
    pub fn size(&self) -> Size {
        let rows = self.rows(BOARD);
        let side = |length: usize| length.clamp(*SIDE_RANGE.start(), *SIDE_RANGE.end());
        match rows.iter().map(Vec::len).max() {
            Some(columns) => Size::new(side(rows.len()), side(columns)),
            None => {
                self.get("size").and_then(|size| parse_size(&size).ok()).unwrap_or(DEFAULT_SIZE)
            }
        }
    }

    /// Refuses if the board's rows differ in length, or if it is too large or too small.
    pub fn require_clear_size(&self) -> Result<(), Refusal> {
        let (rows, size) = (self.rows(BOARD), self.size());
        // A board that is not drawn takes its size from the `size` key, or has the default.
        let Some(first) = rows.first() else { return Ok(()) };
        let cause = match rows.iter().position(|row| row.len() != first.len()) {
            Some(at) => {
                let tokens = counted(first.len() as u64, "token");
                format!("row 1 has {tokens}, and row {} has {}", at + 1, rows[at].len())
            }
            None if rows.len() == size.rows() && first.len() == size.columns() => return Ok(()),
            None => format!("it is drawn {}x{}", rows.len(), first.len()),
        };
        Err(self.refuse_misshapen(format!("The board has no clear size: {cause}.")))
    }

    /// A refusal that gives `cause`, and then suggests the `size` command as the fix.
    fn refuse_misshapen(&self, cause: String) -> Refusal {
        let fix = format!("`size {}` would cut or fill every row to fit.", self.size());
        Refusal::new("bad_level", format!("{cause} {fix}"))
    }

    /// Reads the drawing under `key` at the given size, with `blank` wherever the file has no word.
    pub fn drawing(&self, key: &str, size: Size, blank: &str) -> Drawing {
        let rows = self.rows(key);
        Drawing::new(size, |cell| {
            rows.get(cell.row()).and_then(|row| row.get(cell.column())).map_or(blank, Word::text)
        })
    }

    /// The token of a board cell that nothing is drawn on: `?`, which is dealt a random candy, or
    /// `_` in a puzzle, where the cell starts empty.
    pub fn blank_token(&self) -> &'static str {
        if self.is_puzzle() { "_" } else { "?" }
    }

    /// The board's token for each cell. A cell that the file does not draw has the blank token.
    pub fn board(&self) -> Drawing {
        self.drawing(BOARD, self.size(), self.blank_token())
    }

    /// Writes a whole drawing under a key, without regard to its old layout.
    pub fn set_drawing(&mut self, key: &str, drawing: &Drawing) {
        // A board's tokens, such as `R-`, need two characters.
        self.set(key, drawing.rows(if key == BOARD { 2 } else { 1 }).join("\n") + "\n");
    }

    /// Changes the drawing under `key` to `new`, and rewrites only the words that differ. A cell
    /// that the file does not draw counts as `blank`. Refuses to change such a cell, unless the
    /// drawing is missing altogether, in which case all of `new` is written.
    pub fn redraw(&mut self, key: &str, new: &Drawing, blank: &str) -> Result<(), Refusal> {
        let old = self.drawing(key, new.size(), blank);
        let changed: Vec<Cell> = new.size().cells().filter(|at| old[*at] != new[*at]).collect();
        if changed.is_empty() {
            return Ok(());
        }
        let rows = self.rows(key);
        if rows.is_empty() {
            self.require_clear_size()?;
            self.set_drawing(key, new);
            return Ok(());
        }
        let mut changes = Vec::new();
        for cell in changed {
            let row = rows.get(cell.row());
            let Some(word) = row.and_then(|row| row.get(cell.column())) else {
                let cause = match row.map(|row| counted(row.len() as u64, "token")) {
                    Some(tokens) => format!("row {} of `{key}` has only {tokens}", cell.row() + 1),
                    None => format!("`{key}` has only {}", counted(rows.len() as u64, "row")),
                };
                return Err(self.refuse_misshapen(format!("{cell} is not drawn: {cause}.")));
            };
            changes.push((word, &new[cell]));
        }
        let mut splices = Vec::new();
        // All the words in one TOML string are changed by one splice.
        for same_node in changes.chunk_by(|(a, _), (b, _)| std::ptr::eq(a.node, b.node)) {
            let node = same_node[0].0.node;
            let mut text = node.text.clone();
            // Last word first, so that the byte ranges of the earlier words stay right.
            for (word, new) in same_node.iter().rev() {
                replace_word(&mut text, word.place.clone(), new);
            }
            splices.push(self.toml.reword(node, &text));
        }
        self.toml.apply(splices);
        Ok(())
    }

    /// Replaces every `old` word in a drawing with `new`.
    pub fn replace_words(&mut self, key: &str, old: &str, new: &str) {
        let mut splices = Vec::new();
        for node in self.node(key).into_iter().flat_map(Node::singles) {
            let mut text = node.text.clone();
            // Last word first, so that the byte ranges of the earlier words stay right.
            for place in places_of_words(&node.text).into_iter().rev() {
                if node.text[place.clone()] == *old {
                    replace_word(&mut text, place, new);
                }
            }
            if text != node.text {
                splices.push(self.toml.reword(node, &text));
            }
        }
        self.toml.apply(splices);
    }

    /// Cuts the drawing under `key` to `size`, or fills it out with the word `blank`. A row that
    /// fits already is left as it is, and a missing drawing stays missing.
    pub fn fit_drawing(&mut self, key: &str, size: Size, blank: &str) {
        let Some(node) = self.node(key) else { return };
        // New cells are spaced like the first two words of the first row, up to a width of 3.
        let width = match self.rows(key).first().map(Vec::as_slice) {
            Some([first, second, ..]) if std::ptr::eq(first.node, second.node) => {
                (second.place.start - first.place.start - 1).min(3)
            }
            _ => 1,
        };
        if node.is_single() {
            let fitted = fitted_rows(&node.text, size, blank, width);
            if fitted != node.text {
                self.toml.apply(vec![self.toml.reword(node, &fitted)]);
            }
            return;
        }
        // The drawing is a list, with one item for each row. Surplus rows are removed, then the
        // others are cut or filled out, and then any missing rows are added.
        for at in (size.rows()..self.items(key).len()).rev() {
            self.remove_item(key, at);
        }
        let mut splices = Vec::new();
        for row in self.items(key) {
            let words = words_of_item(row);
            if words.len() == size.columns() {
                continue;
            }
            if row.notation == Notation::String {
                let fitted = fitted_row(&row.text, size.columns(), blank, width);
                splices.push(self.toml.reword(row, &fitted));
            } else {
                // A row that is not a string is written anew, as a list of its words.
                let word = |column| words.get(column).map_or(blank, Word::text);
                let fitted: Array = (0..size.columns()).map(word).collect();
                splices.extend(self.toml.replace(row, fitted.to_string()));
            }
        }
        self.toml.apply(splices);
        for _ in self.items(key).len()..size.rows() {
            self.push_item(key, fitted_row("", size.columns(), blank, width).into());
        }
    }
}
