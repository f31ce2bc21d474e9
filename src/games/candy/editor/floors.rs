//! Editing a key that draws what lies under the pieces.

use super::{level_file::LevelFile, reviewer::Reviewer};
use crate::{
    arcade::{
        grid::{Cell, CellSet, Size},
        refusal::Refusal,
        screen::{Look, Role, Span},
        text::quoted,
    },
    games::candy::{level::DEFAULT_SIZE, tools::Drawing},
};

/// What a floor's drawing may have on a bare cell.
const BLANKS: [&str; 2] = ["0", "."];

/// A word that may stand in a floor's drawing, and how the editor shows it.
type Mark = (&'static str, Span);

/// A level key that holds the drawing of a floor, such as `jelly`.
#[derive(Clone)]
pub(super) struct Floor {
    pub key: &'static str,
    /// What the editor writes on a bare cell.
    pub blank: &'static str,
    pub marks: Vec<Mark>,
}

/// Whether this word of a floor's drawing stands for a cell with no floor.
pub(super) fn is_blank(word: &str) -> bool {
    BLANKS.contains(&word)
}

/// How a word is shown when its plugin gives no look for it.
fn plain_look(text: &'static str) -> Span {
    Span::new(text, Role::Blue).look(Look::Floor(1))
}

impl Floor {
    /// A floor whose plugin has listed its marks.
    pub fn declared(key: &'static str, marks: Vec<Mark>) -> Self {
        Self { key, blank: BLANKS[0], marks }
    }

    /// Finds out by trial whether a key that declares no type is a floor. It is one if the rules
    /// accept a drawing for it: one with digits from 1 up, or else one with `x`, `X` or `#`.
    pub fn guessed(key: &'static str, reviewer: &mut Reviewer) -> Option<Self> {
        for blank in BLANKS {
            let mut try_word = |word| try_drawing(key, blank, word, reviewer);
            let digits = ["1", "2", "3", "4", "5", "6", "7", "8", "9"];
            // The marks are the digits before the first one that the rules refuse.
            let mut marks: Vec<Mark> = digits.into_iter().map_while(&mut try_word).collect();
            if marks.is_empty() {
                marks.extend(["x", "X", "#"].into_iter().find_map(try_word));
            }
            if !marks.is_empty() {
                return Some(Self { key, blank, marks });
            }
        }
        None
    }

    /// The floor's own spelling of a typed word. Refuses a word that the floor does not have.
    pub fn word(&self, typed: &str) -> Result<&'static str, Refusal> {
        if is_blank(typed) {
            return Ok(self.blank);
        }
        let words: Vec<&'static str> = self.marks.iter().map(|(word, _)| *word).collect();
        words.iter().copied().find(|word| word.eq_ignore_ascii_case(typed)).ok_or_else(|| {
            let known = format!("{}, {}", self.blank, words.join(", "));
            let message = format!("{} is no {}. Use one of: {known}.", quoted(typed), self.key);
            Refusal::new("out_of_range", message)
        })
    }

    /// How a word of this floor's drawing is shown. A word that the floor does not have is a `*`.
    pub fn look_of(&self, word: &str) -> Span {
        match self.marks.iter().find(|(known, _)| *known == word) {
            Some((_, look)) => look.clone(),
            None => plain_look("*"),
        }
    }

    /// This floor's word for each cell of the board, with a blank wherever the file has none.
    pub fn drawing_in(&self, file: &LevelFile) -> Drawing {
        file.drawing(self.key, file.size(), self.blank)
    }

    /// Writes `word` on these cells of the floor's drawing. Removes the key if no floor is left.
    pub fn paint(&self, file: &mut LevelFile, cells: CellSet, word: &str) -> Result<(), Refusal> {
        let mut drawing = self.drawing_in(file);
        for cell in cells.iter() {
            // A bare cell keeps the blank that it is written with.
            if !(is_blank(word) && is_blank(&drawing[cell])) {
                drawing[cell] = word.to_owned();
            }
        }
        self.redraw(file, &drawing)
    }

    /// Changes the floor's drawing to this one. Removes the key if no floor is left.
    pub fn redraw(&self, file: &mut LevelFile, drawing: &Drawing) -> Result<(), Refusal> {
        file.redraw(self.key, drawing, self.blank)?;
        self.unset_if_bare(file);
        Ok(())
    }

    /// Cuts or fills out the floor's drawing to `size`. Removes the key if no floor is left.
    pub fn fit_to(&self, file: &mut LevelFile, size: Size) {
        file.fit_drawing(self.key, size, self.blank);
        self.unset_if_bare(file);
    }

    /// Removes the key if every cell is blank, since the rules refuse a floor with nothing on it.
    fn unset_if_bare(&self, file: &mut LevelFile) {
        if file.words(self.key).all(is_blank) {
            file.unset(self.key);
        }
    }
}

/// Tests whether `word` is a mark of a floor under `key`, and returns it with its look if so. The
/// rules must accept a drawing with that word in it. They must also refuse the word alone, or a key
/// that takes any text would pass for a floor.
fn try_drawing(
    key: &str,
    blank: &str,
    word: &'static str,
    reviewer: &mut Reviewer,
) -> Option<Mark> {
    const MIDDLE: Cell = Cell::new(4, 4);
    // Each try deals a level that has only this key.
    let accepts_word_alone = reviewer.deal(&format!("{key:?} = {word:?}")).is_ok();
    let drawing = Drawing::new(DEFAULT_SIZE, |cell| if cell == MIDDLE { word } else { blank });
    if accepts_word_alone || reviewer.deal(&format!("{key:?} = {drawing}")).is_err() {
        return None;
    }
    // The level with the drawing was dealt last, so the screen shows how the game draws the mark.
    let shown = reviewer.screen().tile(MIDDLE).and_then(|tile| tile.floors.first().cloned());
    Some((word, shown.unwrap_or(plain_look(word))))
}
