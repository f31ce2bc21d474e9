//! The help that the player has had with each deal.
