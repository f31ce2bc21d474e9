//! The player's own levels and packs: their names, their order and their stars.
