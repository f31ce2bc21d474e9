//! Reading a stored game. State that no game can reach is refused.

use bevy::prelude::*;
use serde_json::Value;

use super::{DropsUsed, LastMove, MAX_WAVES, Moves, Score, judging::standing};
use crate::{
    arcade::{
        grid::Cell,
        refusal::Refusal,
        registry::{Status, Stored},
        text::printable,
    },
    games::candy::{
        board::{Board, BoardMasks, Colour, Goal, Goals, LegalSwaps, Picture, Piece, Slot, Swap},
        level::{Catalogue, Level},
    },
};

impl Stored for Picture {
    fn capture(world: &mut World) -> Self {
        Self::of_world(world)
    }

    fn restore(&self, world: &mut World) {
        self.put_on_board(world);
    }

    fn to_json(&self) -> Value {
        self.rows().into()
    }

    fn from_json(json: &Value, world: &mut World) -> Result<Self, Refusal> {
        let (level, catalogue) = (world.resource::<Level>(), world.resource::<Catalogue>());
        let (mut picture, size) = (level.board().clone(), level.size());
        let misfit = || Refusal::bad_save(format!("it must be {size}, as the set-up says."));
        let rows = json.as_array().filter(|rows| rows.len() == size.rows()).ok_or_else(misfit)?;
        for (row, text) in rows.iter().enumerate() {
            let tokens: Vec<&str> = text.as_str().unwrap_or_default().split_whitespace().collect();
            if tokens.len() != size.columns() {
                return Err(misfit());
            }
            for (column, token) in tokens.into_iter().enumerate() {
                let cell = Cell::new(row, column);
                let slot = catalogue
                    .slot(token, level.colours(), level.is_puzzle)
                    .map_err(Refusal::bad_save)?;
                let is_hole = !picture.cells().contains(cell);
                // Only a mod or a puzzle can leave a cell empty.
                if (slot == Slot::Open && !level.is_modded && !level.is_puzzle)
                    || (slot == Slot::Hole) != is_hole
                {
                    return Err(Refusal::bad_save(format!(
                        "{cell} cannot be `{token}` in this level."
                    )));
                }
                picture.set(cell, slot);
            }
        }
        Ok(picture)
    }
}

/// Checks what holds whatever plugins do, and lists the legal swaps.
pub(super) fn check_any_game(
    level: Res<Level>,
    goals: Res<Goals>,
    moves: Res<Moves>,
    status: Res<Status>,
    last_move: Res<LastMove>,
    drops: Res<DropsUsed>,
    board: Board,
    mut legal: ResMut<LegalSwaps>,
) -> Result<(), Refusal> {
    let ready = BoardMasks::new(board.size(), &level.shapes, board.pieces()).if_ready();
    let playing = *status == Status::Playing && last_move.pause.is_none();
    let is_kept = |goal: &Goal| goals.get(goal.name()).is_some();
    let on_board =
        |swap: Swap| board.cells().contains(swap.from) && board.cells().contains(swap.to);
    let last_fits = match last_move.swap {
        Some(swap) => moves.made() > 0 && on_board(swap),
        None => moves.made() == 0 || last_move.command.is_some(),
    };
    let mut words = last_move.command.iter().chain(&last_move.reason).chain(&last_move.pause);
    let last_fits = last_fits && words.all(|words| printable(words) == *words);
    require([
        (moves.add_up_to(level.moves()), "the moves made and left do not add up to the level's."),
        (level.goals().iter().all(is_kept), "the goals are not the level's."),
        (drops.0 <= level.drops().len(), "more drops have fallen than the level has."),
        (last_fits && last_move.waves <= MAX_WAVES, "the last move does not fit the game."),
        (!playing || moves.left() > 0, "the game goes on with no move left."),
        (!playing || ready.is_some(), "the board has a run, or no legal swap."),
    ])?;
    *legal = if playing { ready.unwrap_or_default() } else { default() };
    Ok(())
}

/// Checks what holds only while no plugin from another crate can grant moves, score or end a game.
pub(super) fn check_unmodded_game(
    level: Res<Level>,
    score: Res<Score>,
    goals: Res<Goals>,
    moves: Res<Moves>,
    status: Res<Status>,
    last_move: Res<LastMove>,
    board: Board,
) -> Result<(), Refusal> {
    if level.is_modded {
        return Ok(());
    }
    let judged = match standing(&level, &score, &goals, &moves) {
        Status::Playing if last_move.stuck || last_move.reason.is_some() => Status::Lost,
        Status::Playing if level.is_endless && *status == Status::Over => Status::Over,
        standing => standing,
    };
    let most_a_move = u64::from(MAX_WAVES) * board.cells().len() as u64 * Colour::Orange.points();
    let scores = last_move.gained..=most_a_move * u64::from(moves.made());
    let was_drawn = |cell| level.board().piece(cell).is_some_and(|piece| !piece.is_candy());
    let may_be_at = |cell, piece: Piece| {
        piece.is_candy() || piece.falls() || piece.kind.spreads || was_drawn(cell)
    };
    let blockers_fit = board.pieces().all(|(cell, piece)| may_be_at(cell, piece));
    let kinds_fit = board.pieces().all(|(_, piece)| level.kinds.contains(&piece.kind));
    let goals_fit = goals.iter().map(Goal::total).eq(level.goals().iter().map(Goal::total));
    require([
        (moves.made() + moves.left() == level.moves(), "it has more moves than the level gives."),
        (goals_fit, "the goals are not the level's."),
        (scores.contains(&score.points()), "its moves cannot have made that score."),
        (
            *status == judged && last_move.pause.is_none(),
            "its status does not follow from its goals and moves.",
        ),
        (blockers_fit, "it has a blocker where the level has none."),
        (kinds_fit, "it has a piece that the level does not use."),
    ])
}

fn require<const N: usize>(checks: [(bool, &str); N]) -> Result<(), Refusal> {
    checks
        .into_iter()
        .find(|(holds, _)| !holds)
        .map_or(Ok(()), |(_, cause)| Err(Refusal::bad_save(cause)))
}
