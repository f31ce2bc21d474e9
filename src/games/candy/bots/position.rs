//! What a bot may see of a game.

use std::any::TypeId;

use bevy::prelude::*;

use crate::{
    arcade::{
        grid::{Cell, CellSet},
        random::GameRng,
        registry::{Setup, Status},
    },
    games::candy::{
        board::{Goal, Goals, Grid, LegalSwaps, Piece},
        level::Level,
        rules::{LastMove, Moves, Score, Wave},
    },
};

/// A game as a player would see it: the real one, or one that a [`Turn`](super::Turn) has tried.
#[derive(Clone, Copy)]
pub struct Position<'a>(pub(super) &'a World);

impl<'a> Position<'a> {
    /// The points so far.
    pub fn score(self) -> u64 {
        self.0.resource::<Score>().points()
    }

    /// Every goal, led by the target score if there is one, under the name "score".
    pub fn goals(self) -> impl Iterator<Item = Goal> + 'a {
        let score = self.0.resource::<Level>().score_goal(self.score());
        score.into_iter().chain(self.0.resource::<Goals>().iter().cloned())
    }

    /// How many moves are left.
    pub fn moves_left(self) -> u32 {
        self.0.resource::<Moves>().left()
    }

    /// Whether the game goes on. [`Turn::first_wave`](super::Turn::first_wave) stops before the
    /// move is judged, so after it even a winning swap leaves the game in play.
    pub fn status(self) -> Status {
        *self.0.resource::<Status>()
    }

    /// Whether every goal is met, but a plugin has paused the game instead of ending it, as the
    /// tour does between stops.
    pub(super) fn is_paused_at_a_win(self) -> bool {
        self.0.resource::<LastMove>().pause.is_some() && self.goals().all(|goal| goal.left() == 0)
    }

    /// The piece at a cell.
    pub fn piece(self, cell: Cell) -> Option<Piece> {
        let entity = self.0.resource::<Grid>().entity(cell)?;
        self.0.get::<Piece>(entity).copied()
    }

    /// Every piece, in reading order.
    pub fn pieces(self) -> impl Iterator<Item = (Cell, Piece)> + 'a {
        self.pieces_at(self.0.resource::<Grid>().cells)
    }

    /// The specials and the blockers. This is quicker than looking through all the pieces, but it
    /// is only right while the board waits for a move.
    pub(super) fn specials_and_blockers(self) -> impl Iterator<Item = (Cell, Piece)> + 'a {
        self.pieces_at(self.0.resource::<LegalSwaps>().notable)
    }

    /// The pieces on these cells, in reading order. Empty cells are left out.
    fn pieces_at(self, cells: CellSet) -> impl Iterator<Item = (Cell, Piece)> + 'a {
        let grid = self.0.resource::<Grid>();
        cells.iter().filter_map(move |cell| {
            let piece = self.0.get::<Piece>(grid.entity(cell)?)?;
            Some((cell, *piece))
        })
    }

    /// The total weight of the pieces on the board that [worry](crate::candy::Kind::worrying) bots.
    /// The higher it is, the more a bot gains by removing them.
    pub fn worry(self) -> f64 {
        self.worries().map(|(_, weight)| weight).sum()
    }

    /// For each piece that bots want gone: a phrase for removing it, and its weight.
    pub(super) fn worries(self) -> impl Iterator<Item = (&'static str, f64)> + 'a {
        let has_any = self.0.resource::<Level>().kinds.iter().any(|kind| kind.worry.is_some());
        // Most levels have none, and then no cell is looked at.
        let pieces = if has_any { Some(self.pieces()) } else { None };
        pieces.into_iter().flatten().filter_map(|(cell, piece)| {
            let worry = piece.kind.worry?;
            Some((worry.relief, (worry.weight)(cell)))
        })
    }

    /// A resource, such as your own mechanic's. It is `None` for `GameRng` and `Setup`, from which
    /// a bot could predict the refills.
    pub fn resource<R: Resource>(self) -> Option<&'a R> {
        let withheld = [TypeId::of::<GameRng>(), TypeId::of::<Setup>()];
        if withheld.contains(&TypeId::of::<R>()) { None } else { self.0.get_resource::<R>() }
    }

    /// After [`Turn::first_wave`](super::Turn::first_wave), what that wave did.
    pub fn wave(self) -> &'a Wave {
        self.0.resource::<Wave>()
    }

    pub(crate) fn of(world: &'a World) -> Self {
        Self(world)
    }
}
