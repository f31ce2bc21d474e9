//! The steps of undo and redo. Each holds only the part of the text that changed.

use std::collections::VecDeque;

use crate::arcade::{player::UndoStep, refusal::Refusal};

/// The oldest steps are dropped while all the steps together take more than this many bytes.
const LIMIT: usize = 64 << 20;
/// The limits on how much of undo, and of redo, is stored in `drafts/`. They are low because every
/// edit writes the whole file again.
const STEPS_KEPT: usize = 1000;
const BYTES_KEPT: usize = 1 << 20;

/// How many bytes two texts have in common before they first differ.
fn shared_length(one: impl Iterator<Item = char>, other: impl Iterator<Item = char>) -> usize {
    one.zip(other).take_while(|(a, b)| a == b).map(|(letter, _)| letter.len_utf8()).sum()
}

impl UndoStep {
    /// The step from `old` to `new`, without the text that they share at the start and at the end.
    fn between(old: &str, new: &str) -> Self {
        let at = shared_length(old.chars(), new.chars());
        let (old, new) = (&old[at..], &new[at..]);
        let tail = shared_length(old.chars().rev(), new.chars().rev());
        Self {
            at,
            old: old[..old.len() - tail].to_owned(),
            new: new[..new.len() - tail].to_owned(),
        }
    }

    /// Roughly how many bytes of memory the step takes.
    fn size(&self) -> usize {
        size_of::<Self>() + self.old.len() + self.new.len()
    }

    /// What `text` was before this step. Refuses if `text` does not have what the step wrote.
    fn taken_back(&self, text: &str) -> Result<String, Refusal> {
        let damaged = || Refusal::bad_save("That step of this draft is damaged.");
        let (head, from_change) = text.split_at_checked(self.at).ok_or_else(damaged)?;
        let tail = from_change.strip_prefix(&self.new).ok_or_else(damaged)?;
        Ok(format!("{head}{}{tail}", self.old))
    }
}

/// A stack of steps that can be taken back, with the newest last. Redo uses one too: its steps are
/// the changes that undo made.
#[derive(Default)]
pub(super) struct History {
    steps: VecDeque<UndoStep>,
    /// The total size of the steps, in bytes.
    size: usize,
}

impl History {
    pub fn of(steps: Vec<UndoStep>) -> Self {
        Self { size: steps.iter().map(UndoStep::size).sum(), steps: steps.into() }
    }

    /// Adds the step from the `old` text to the `new`. Drops the oldest steps if over [`LIMIT`].
    pub fn push(&mut self, old: &str, new: &str) {
        let step = UndoStep::between(old, new);
        self.size += step.size();
        self.steps.push_back(step);
        while self.size > LIMIT
            && let Some(oldest) = self.steps.pop_front()
        {
            self.size -= oldest.size();
        }
    }

    /// What `text` would be with the newest step taken back, or `None` if there are no steps.
    pub fn text_before(&self, text: &str) -> Result<Option<String>, Refusal> {
        self.steps.back().map(|step| step.taken_back(text)).transpose()
    }

    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    /// Drops the newest step, if there is one. It changes no text.
    pub fn pop(&mut self) {
        if let Some(newest) = self.steps.pop_back() {
            self.size -= newest.size();
        }
    }

    /// The newest steps, as many as may be stored, oldest first. The step that takes the total over
    /// [`BYTES_KEPT`] is included, so the newest step is always kept, however large it is.
    pub fn to_keep(&self) -> Vec<UndoStep> {
        let (mut kept, mut size) = (Vec::new(), 0);
        for step in self.steps.iter().rev().take(STEPS_KEPT) {
            if size > BYTES_KEPT {
                break;
            }
            size += step.size();
            kept.push(step.clone());
        }
        kept.reverse();
        kept
    }
}
