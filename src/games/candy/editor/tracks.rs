//! Editing a key that lists straight tracks. See [`LevelKey::tracks`](crate::candy::LevelKey::tracks).

use super::{area::Area, level_file::LevelFile};
use crate::{
    arcade::{
        grid::{Cell, CellSet, Side, Size},
        refusal::Refusal,
        screen::Span,
    },
    games::candy::board::Swap,
};

/// A level key that holds a list of tracks, such as `belts`.
#[derive(Clone, Copy)]
pub(super) struct Tracks {
    pub key: &'static str,
    /// What one track is called, which is also the command that lays one.
    pub noun: &'static str,
    /// The fewest cells that a track may have.
    pub shortest: usize,
    /// How a cell of a track is shown, given the track's direction.
    pub mark: fn(Side) -> Span,
}

/// Reads a track, which is written as two cells, like a swap: `a5 i5`.
fn read(text: &str) -> Option<Area> {
    let Swap { from, to } = text.parse().ok()?;
    Some(Area { from, to })
}

/// A track as the file writes it: its first cell and its last, as in `a5 i5`.
fn written(track: Area) -> String {
    format!("{} {}", track.from, track.to)
}

impl Tracks {
    /// The tracks that the file lists under this key. An item that cannot be read is left out.
    pub fn all_in(&self, file: &LevelFile) -> Vec<Area> {
        file.items(self.key).iter().filter_map(|item| read(&item.text)).collect()
    }

    /// Lays a track and its mirror images, in place of any that they cross. An image that would
    /// cross an earlier one is left out.
    pub fn lay(&self, file: &mut LevelFile, images: &[Area]) -> Result<(), Refusal> {
        if images.iter().any(|track| !track.is_straight() || track.cells().len() < self.shortest) {
            let message = format!(
                "A {} is {} or more cells in a line. Mark its start as a corner, and paint at its end.",
                self.noun, self.shortest
            );
            return Err(Refusal::new("not_adjacent", message));
        }
        self.remove_from(file, images.iter().flat_map(|track| track.cells().iter()).collect());
        let mut taken = CellSet::default();
        for &track in images {
            if (track.cells() & taken).is_empty() {
                file.push_item(self.key, written(track).into());
                taken = taken | track.cells();
            }
        }
        Ok(())
    }

    /// Takes away each track that crosses one of these cells.
    pub fn remove_from(&self, file: &mut LevelFile, cells: CellSet) {
        self.change_each(file, |track| (track.cells() & cells).is_empty().then_some(track));
    }

    /// Cuts each track at the edge of the board, and takes away those that become too short.
    pub fn cut_to(&self, file: &mut LevelFile, size: Size) {
        let onto_board = |end: Cell| {
            Cell::new(end.row().min(size.rows() - 1), end.column().min(size.columns() - 1))
        };
        self.change_each(file, |track| {
            let on_board = track.cells().iter().filter(|cell| size.contains(*cell)).count();
            // A track that is not cut stays, even if it was too short already.
            let is_kept = on_board == track.cells().len() || on_board >= self.shortest;
            is_kept.then(|| track.with_corners(onto_board))
        });
    }

    /// Gives each track the cells that `moved` makes of its own. Refuses if those are not in one piece.
    pub fn move_all(
        &self,
        file: &mut LevelFile,
        moved: impl Fn(Cell) -> Cell,
    ) -> Result<(), Refusal> {
        let cells_after = |track: Area| track.cells().iter().map(&moved).collect::<CellSet>();
        // A track from edge to edge that is moved along itself has the same cells as before.
        let after = |track: Area| {
            if cells_after(track) == track.cells() { track } else { track.with_corners(&moved) }
        };
        let is_broken = |track: &Area| after(*track).cells() != cells_after(*track);
        if let Some(Area { from, to }) = self.all_in(file).into_iter().find(is_broken) {
            let message = format!("The {} from {from} to {to} would run off the board.", self.noun);
            return Err(Refusal::new("off_board", message));
        }
        self.change_each(file, |track| Some(after(track)));
        Ok(())
    }

    /// Replaces each track with what `change` returns for it, or removes the track on `None`.
    fn change_each(&self, file: &mut LevelFile, change: impl Fn(Area) -> Option<Area>) {
        // Last first, so that removing a track does not shift those still to be visited.
        for at in (0..file.items(self.key).len()).rev() {
            let Some(item) = file.items(self.key).get(at) else { return };
            let Some(old) = read(&item.text) else { continue };
            match change(old) {
                Some(new) if new == old => {}
                Some(new) => file.toml.apply(vec![file.toml.reword(item, &written(new))]),
                // The key goes with its last track, so that no empty list is left.
                None if file.items(self.key).len() == 1 => file.unset(self.key),
                None => file.remove_item(self.key, at),
            }
        }
    }
}
