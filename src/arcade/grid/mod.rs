//! Places on a board.

mod cell;
mod cell_set;

pub(crate) use cell::MAX_SIDE;
pub(crate) use cell::cells_named_in;
pub use cell::{Cell, OnFloor, Side, Size};
pub use cell_set::CellSet;
pub(crate) use cell_set::ones;
