//! Showing on the board where the bot's lost games left something to clear.

use bevy::prelude::*;

use super::{balancing::rate, rater::Rater, rating::Rating, review::Review, view::mark_cell};
use crate::arcade::{
    refusal::Refusal,
    registry::{Change, Reply},
    screen::{Look, Role, Screen, Span},
};

/// Whether the board shows them.
#[derive(Resource, Default)]
pub(super) struct ShowsLosses(pub bool);

/// Carries out `losses`, which shows them or hides them.
pub(super) fn toggle(world: &mut World) -> Result<Reply, Refusal> {
    let shows = !world.resource::<ShowsLosses>().0;
    if shows {
        rate(world)?;
    }
    world.insert_resource(ShowsLosses(shows));
    Ok(Reply::changed(Change::Requested))
}

/// Gives each such cell a digit: in how many of ten lost games it was left.
pub(super) fn draw(
    shows: Res<ShowsLosses>,
    review: Res<Review>,
    rater: Res<Rater>,
    mut screen: ResMut<Screen>,
) {
    let (true, Rating::Games(estimate)) = (shows.0, rater.rating(&review)) else { return };
    let Some(tiles) = &mut screen.board else { return };
    let mut is_any_marked = false;
    for (cell, share) in estimate.left_by_cell {
        // The mark is one character, so ten in ten shows as 9.
        let tenths = ((share * 10.0).round() as u8).min(9);
        if tenths > 0 {
            let depth = if tenths >= 5 { 2 } else { 1 };
            let mark = Span::new(tenths.to_string(), Role::Orange).look(Look::Floor(depth));
            mark_cell(tiles, cell, mark, &format!("left in {:.0}% of lost games", share * 100.0));
            is_any_marked = true;
            // A solid piece, such as icing, would cover the tint.
            if let Some(tile) = tiles.get_mut(cell)
                && tile.token.look == Look::Solid
            {
                tile.token.look = Look::Plain;
            }
        }
    }
    let words = if is_any_marked {
        "A corner's digit says in how many of ten lost games that cell was left."
    } else {
        "No lost game has left a goal on any one cell."
    };
    screen.notes.push(Span::new(words, Role::Orange).into());
}
