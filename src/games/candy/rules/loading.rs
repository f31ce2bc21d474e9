//! Stored state that no game can reach is refused.

use bevy::prelude::*;

use super::{BoardMasks, DropsUsed, LastMove, LegalSwaps, MAX_WAVES, Step, judging::all_met};
use crate::{arcade::registry::Registry, games::candy::catalogue::Catalogue, prelude::*};

/// Checks what holds whatever plugins do, and lists the legal swaps.
pub(super) fn check_any_game(
    (level, goals, moves): (Res<Level>, Res<Goals>, Res<Moves>),
    (status, last_move, drops): (Res<Status>, Res<LastMove>, Res<DropsUsed>),
    board: Board,
    catalogue: Res<Catalogue>,
    mut legal: ResMut<LegalSwaps>,
) -> Result<(), Refusal> {
    let ready = BoardMasks::new(board.size(), &catalogue.shapes, board.pieces()).if_ready();
    let playing = *status == Status::Playing;
    let is_kept = |goal: &Goal| goals.get(goal.name()).is_some();
    let on_board =
        |swap: Swap| board.cells().contains(swap.from) && board.cells().contains(swap.to);
    let last_fits =
        last_move.swap.map_or(moves.made() == 0, |swap| moves.made() > 0 && on_board(swap));
    require([
        (moves.add_up_to(level.moves()), "the moves made and left do not add up to the level's."),
        (level.goals().iter().all(is_kept), "the goals are not the level's."),
        (drops.0 <= level.drops().len(), "more drops have fallen than the level has."),
        (last_fits && last_move.waves <= MAX_WAVES, "the last move does not fit the game."),
        (!playing || moves.left() > 0, "the game goes on with no move left."),
        (!playing || ready.is_some(), "the board has a run, or no legal swap."),
    ])?;
    *legal = ready.filter(|_| playing).unwrap_or_default();
    Ok(())
}

/// Checks what holds only while no plugin from another crate can grant moves, score or end a game.
pub(super) fn check_unmodified_game(
    (level, score, goals, moves): (Res<Level>, Res<Score>, Res<Goals>, Res<Moves>),
    (status, last_move, board): (Res<Status>, Res<LastMove>, Board),
    (registry, systems): (Res<Registry>, Res<SystemCount>),
) -> Result<(), Refusal> {
    if systems.all != systems.built_in || !registry.owners.plugins_of(CANDY).is_empty() {
        return Ok(());
    }
    let judged = match all_met(&level, &score, &goals) {
        true => Status::Won,
        false if moves.left() == 0 || last_move.stuck => Status::Lost,
        false => Status::Playing,
    };
    let most_a_move = u64::from(MAX_WAVES) * board.cells().len() as u64 * Colour::Orange.points();
    let scores = last_move.gained..=most_a_move * u64::from(moves.made());
    let was_drawn = |cell| level.board().piece(cell).is_some_and(|piece| !piece.is_candy());
    let blockers_fit = board.pieces().all(|(cell, piece)| piece.is_candy() || was_drawn(cell));
    let goals_fit = goals.iter().map(Goal::total).eq(level.goals().iter().map(Goal::total));
    require([
        (moves.made() + moves.left() == level.moves(), "it has more moves than the level gives."),
        (goals_fit, "the goals are not the level's."),
        (scores.contains(&score.points()), "its moves cannot have made that score."),
        (*status == judged, "its status does not follow from its goals and moves."),
        (blockers_fit, "it has a blocker where the level has none."),
    ])
}

fn require<const N: usize>(checks: [(bool, &str); N]) -> Result<(), Refusal> {
    checks
        .into_iter()
        .find(|(holds, _)| !holds)
        .map_or(Ok(()), |(_, cause)| Err(Refusal::bad_save(cause)))
}

/// How many systems the steps have, which shows a plugin that adds systems and registers nothing.
#[derive(Resource)]
pub(super) struct SystemCount {
    pub built_in: usize,
    pub all: usize,
}

pub(super) fn count_systems(app: &App) -> usize {
    Step::ALL.iter().filter_map(|step| app.get_schedule(*step)).map(Schedule::systems_len).sum()
}
