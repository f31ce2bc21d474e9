//! Candy's typed commands: swaps, the hint, and looking at the board in words.

use bevy::prelude::*;

use super::{
    bots,
    catalogue::Catalogue,
    rules::{self, LegalSwaps},
    view::{self, Before},
};
use crate::{
    arcade::{
        session::draw_game,
        text::{counted, listed},
    },
    prelude::*,
};

pub(super) fn obey(In(line): In<String>, world: &mut World) -> Result<Reply, Refusal> {
    match line.as_str() {
        "hint" => bots::hint(world),
        "moves" => Ok(Reply::says(legal_swaps(world))),
        "specials" => Ok(Reply::says(specials(world))),
        "goals" | "score" => Ok(Reply::says(view::goals_in_words(world))),
        _ => match line.parse::<Cell>() {
            Ok(cell) => look_at(world, cell),
            Err(refusal) if refusal.code() == "off_board" => Err(refusal),
            Err(_) => swap(world, line.parse()?),
        },
    }
}

fn swap(world: &mut World, swap: Swap) -> Result<Reply, Refusal> {
    world
        .run_system_cached_with(rules::check_swap, swap)
        .expect("Candy's resources outlive its games")?;
    let before = (*world.resource::<Medium>() == Medium::Speech).then(|| Before::capture(world));
    rules::play_move(world, swap);
    world.run_system_cached(assert_pieces_are_known).expect("Candy's resources outlive its games");
    Ok(Reply::moved(swap)
        .saying(before.map(|before| before.tell_changes(world)).unwrap_or_default()))
}

/// Stops a plugin's first test, where a forgotten `add_piece` would otherwise spoil a player's save.
fn assert_pieces_are_known(pieces: Query<&Piece>, catalogue: Res<Catalogue>) {
    for piece in &pieces {
        assert!(
            catalogue.kinds.contains(&piece.kind()),
            "`{piece}` must be registered with add_piece"
        );
    }
}

/// Asks the screen, since that is where mechanics say what they add to a cell.
fn look_at(world: &mut World, cell: Cell) -> Result<Reply, Refusal> {
    world.resource::<Level>().size().check(cell)?;
    let description = draw_game(world).board.and_then(|board| board.describe(cell));
    Ok(Reply::says(format!("{}.", description.unwrap_or_default())))
}

fn legal_swaps(world: &World) -> String {
    match &world.resource::<LegalSwaps>().list()[..] {
        [] => "The game is over, so there is no legal swap.".to_owned(),
        swaps => format!("{}: {}.", counted(swaps.len() as u64, "legal swap"), listed(swaps)),
    }
}

fn specials(world: &mut World) -> String {
    let cells = view::special_cells(world);
    let board = draw_game(world).board;
    let described: Vec<String> =
        cells.into_iter().filter_map(|(cell, _)| board.as_ref()?.describe(cell)).collect();
    match described.len() {
        0 => "There is no special on the board.".to_owned(),
        count => format!("{}. {}.", counted(count as u64, "special"), described.join(". ")),
    }
}
