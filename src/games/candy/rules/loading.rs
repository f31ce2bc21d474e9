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
        board::{Board, BoardMasks, Colour, Goal, Goals, LegalSwaps, Picture, Piece, Slot},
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

    /// Reads a stored board, one string of tokens for each row, and refuses one that does not fit
    /// the level in play.
    fn from_json(json: &Value, world: &mut World) -> Result<Self, Refusal> {
        let level = world.resource::<Level>();
        let catalogue = world.resource::<Catalogue>();
        let size = level.size();
        // Start from the level's board, for its holes and its `keeps_gaps`. The piece on every cell
        // is overwritten below.
        let mut picture = level.board().clone();
        let wrong_size = || Refusal::bad_save(format!("it must be {size}, as the set-up says."));
        let rows =
            json.as_array().filter(|rows| rows.len() == size.rows()).ok_or_else(wrong_size)?;
        for (row, text) in rows.iter().enumerate() {
            let tokens: Vec<&str> = text.as_str().unwrap_or_default().split_whitespace().collect();
            if tokens.len() != size.columns() {
                return Err(wrong_size());
            }
            for (column, token) in tokens.into_iter().enumerate() {
                let cell = Cell::new(row, column);
                let slot = catalogue
                    .slot(token, level.colours(), level.is_puzzle)
                    .map_err(Refusal::bad_save)?;
                if !may_hold(level, &picture, cell, &slot) {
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

/// Whether a stored board may have `slot` at the cell. `picture` is the board being read. It began
/// as a copy of the level's, so its holes are the level's holes.
fn may_hold(level: &Level, picture: &Picture, cell: Cell, slot: &Slot) -> bool {
    // Only a mod or a puzzle can leave a cell empty.
    if *slot == Slot::Open && !level.is_modded && !level.is_puzzle {
        return false;
    }
    // The stored board must have its holes exactly where the level has them.
    let is_hole_in_level = !picture.cells().contains(cell);
    (*slot == Slot::Hole) == is_hole_in_level
}

/// Refuses a loaded game that breaks a rule which no plugin can change. It also lists the legal
/// swaps, since they are not saved.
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
    let awaits_swap = *status == Status::Playing && last_move.pause.is_none();
    let has_every_goal = level.goals().iter().all(|goal| goals.get(goal.name()).is_some());
    require(
        moves.add_up_to(level.moves()),
        "the moves made and left do not add up to the level's.",
    )?;
    require(has_every_goal, "the goals are not the level's.")?;
    require(drops.0 <= level.drops().len(), "more drops have fallen than the level has.")?;
    require(last_move_fits(&last_move, &moves, &board), "the last move does not fit the game.")?;
    if awaits_swap {
        require(moves.left() > 0, "the game goes on with no move left.")?;
        require(ready.is_some(), "the board has a run, or no legal swap.")?;
        *legal = ready.unwrap_or_default();
    } else {
        *legal = default();
    }
    Ok(())
}

/// Whether the stored last move could have been made in this game.
fn last_move_fits(last_move: &LastMove, moves: &Moves, board: &Board) -> bool {
    let cells = board.cells();
    // With no swap, either nothing has been played yet or the last move was a command.
    let was_played = match last_move.swap {
        Some(swap) => moves.made() > 0 && cells.contains(swap.from) && cells.contains(swap.to),
        None => moves.made() == 0 || last_move.command.is_some(),
    };
    // These are shown to the player, so they must have no control characters.
    let texts = [&last_move.command, &last_move.reason, &last_move.pause];
    let is_printable = texts.into_iter().flatten().all(|text| printable(text) == *text);
    was_played && is_printable && last_move.waves <= MAX_WAVES
}

/// Refuses a loaded game that the built-in rules could not have reached. A game with mods is not
/// checked, since a mod can grant moves, score points or end the game.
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
    // The status that the game should have. It can also be lost early, or ended by `end` if
    // endless.
    let judged = match standing(&level, &score, &goals, &moves) {
        Status::Playing if last_move.stuck || last_move.reason.is_some() => Status::Lost,
        Status::Playing if level.is_endless && *status == Status::Over => Status::Over,
        standing => standing,
    };
    // No move can score more than a whole board of orange, the best colour, in every wave.
    let most_per_move = u64::from(MAX_WAVES) * board.cells().len() as u64 * Colour::Orange.points();
    let possible_scores = last_move.gained..=most_per_move * u64::from(moves.made());
    let blockers_fit = board.pieces().all(|(cell, piece)| can_be_at(&level, cell, piece));
    let kinds_fit = board.pieces().all(|(_, piece)| level.kinds.contains(&piece.kind));
    let goals_fit = goals.iter().map(Goal::total).eq(level.goals().iter().map(Goal::total));
    let status_fits = *status == judged && last_move.pause.is_none();
    require(
        moves.made() + moves.left() == level.moves(),
        "it has more moves than the level gives.",
    )?;
    require(goals_fit, "the goals are not the level's.")?;
    require(possible_scores.contains(&score.points()), "its moves cannot have made that score.")?;
    require(status_fits, "its status does not follow from its goals and moves.")?;
    require(blockers_fit, "it has a blocker where the level has none.")?;
    require(kinds_fit, "it has a piece that the level does not use.")
}

/// Whether the built-in rules could have put this piece on the cell. A blocker that neither falls
/// nor spreads can only be where the level draws a blocker.
fn can_be_at(level: &Level, cell: Cell, piece: Piece) -> bool {
    if piece.is_candy() || piece.falls() || piece.kind.spreads {
        return true;
    }
    level.board().piece(cell).is_some_and(|drawn| !drawn.is_candy())
}

/// Refuses the save with this `cause`, unless the condition holds.
fn require(holds: bool, cause: &str) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(Refusal::bad_save(cause)) }
}
