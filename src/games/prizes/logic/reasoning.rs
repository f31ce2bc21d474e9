//! What follows from the clues on show, worked out as a person would. The generator proves its
//! rooms with this, and hints put it into words.

use glyphcade::prelude::*;

use super::cells::Cells;

/// A room, and how much is known about it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Knowledge {
    /// Where the prizes were hidden. Reasoning sees this only through clues and [`Fact`]s.
    pub prizes: Cells,
    /// The cells that show their clues.
    pub open: Cells,
    /// The closed cells that are known to be empty. They stay closed, as opening one is a miss.
    pub ruled_out: Cells,
}

/// Something that the player can see: these undecided `cells` hold so many `prizes`.
#[derive(Debug, Clone, Copy)]
pub(super) struct Fact {
    /// The cell whose clue says so, or `None` if it is the number of prizes left.
    pub clue: Option<Cell>,
    pub cells: Cells,
    pub prizes: usize,
}

/// One step of reasoning, and the cells that it decides.
#[derive(Debug, Clone, Copy)]
pub(super) struct Deduction {
    pub fact: Fact,
    /// The fact that the first was compared with, if any. It never has more prizes than the first.
    pub other: Option<Fact>,
    pub prizes: Cells,
    pub empty: Cells,
}

impl Deduction {
    /// The one or two facts that it rests on.
    pub fn facts(&self) -> impl Iterator<Item = Fact> + use<> {
        [self.fact].into_iter().chain(self.other)
    }
}

impl Fact {
    /// What it decides alone: its cells are all empty, or all prizes.
    fn alone(self) -> Option<Deduction> {
        let nothing =
            Deduction { fact: self, other: None, prizes: Cells::NONE, empty: Cells::NONE };
        if self.prizes == 0 {
            Some(Deduction { empty: self.cells, ..nothing })
        } else if self.prizes == self.cells.len() {
            Some(Deduction { prizes: self.cells, ..nothing })
        } else {
            None
        }
    }

    /// What it decides together with a fact that shares some of its cells.
    ///
    /// The shared cells hold at most `other.prizes`. If this fact then needs every one of its own
    /// cells, those are prizes. The shared cells are full too, so the other's own cells are empty.
    fn compared_with(self, other: Self) -> Option<Deduction> {
        let (own, others_own) = (self.cells - other.cells, other.cells - self.cells);
        let needs_all_its_own = self.prizes == other.prizes + own.len();
        if !needs_all_its_own || !self.cells.overlaps(other.cells) || self.cells == other.cells {
            return None;
        }
        Some(Deduction { fact: self, other: Some(other), prizes: own, empty: others_own })
    }
}

impl Knowledge {
    pub fn new(prizes: Cells, open: Cells) -> Self {
        Self { prizes, open, ruled_out: Cells::NONE }
    }

    /// The number on an open cell: how many of the cells around it held a prize at the start.
    pub fn clue(&self, cell: Cell) -> usize {
        (Cells::around(cell) & self.prizes).len()
    }

    /// Whether every prize has been found.
    pub fn is_cleared(&self) -> bool {
        (self.prizes - self.open).is_empty()
    }

    /// A fact for each clue that touches an undecided cell. With `counts_prizes_left`, the last
    /// fact is about the whole room.
    fn facts(&self, counts_prizes_left: bool) -> Vec<Fact> {
        let undecided = Cells::ALL - self.open - self.ruled_out;
        let fact = |clue, cells: Cells| Fact { clue, cells, prizes: (cells & self.prizes).len() };
        let mut facts = Vec::new();
        for clue in self.open.iter() {
            facts.push(fact(Some(clue), Cells::around(clue) & undecided));
        }
        if counts_prizes_left {
            facts.push(fact(None, undecided));
        }
        facts.retain(|fact| !fact.cells.is_empty());
        facts
    }

    /// All that follows from one fact at a time.
    pub fn simple_steps(&self, counts_prizes_left: bool) -> Vec<Deduction> {
        self.facts(counts_prizes_left).into_iter().filter_map(Fact::alone).collect()
    }

    /// All that follows from comparing two facts.
    pub fn comparisons(&self, counts_prizes_left: bool) -> Vec<Deduction> {
        let facts = self.facts(counts_prizes_left);
        let mut comparisons = Vec::new();
        for fact in &facts {
            comparisons.extend(facts.iter().filter_map(|other| fact.compared_with(*other)));
        }
        comparisons
    }

    /// Opens the prizes that the step has found, and rules out its empty cells.
    pub fn learn(&mut self, step: &Deduction) {
        self.open = self.open | step.prizes;
        self.ruled_out = self.ruled_out | step.empty;
    }

    /// Takes simple steps until none is left.
    pub fn learn_all_that_is_simple(&mut self, counts_prizes_left: bool) {
        loop {
            let steps = self.simple_steps(counts_prizes_left);
            if steps.is_empty() {
                return;
            }
            for step in &steps {
                self.learn(step);
            }
        }
    }
}
