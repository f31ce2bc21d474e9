//! How the game ended: a banner, and the lines under it.

use bevy::prelude::*;

use super::{animation::Moment, standing::Standing};
use crate::{
    arcade::{
        registry::Status,
        screen::{Line, Medium, Role, Screen, Span},
        text::{counted, grouped, listed, star_signs},
    },
    games::candy::rules::LastMove,
};

struct Ending {
    banner: String,
    lines: Vec<Line>,
}

/// Once the game has ended, gives the screen a banner and notes that say how.
pub(super) fn draw(
    game: Standing,
    last_move: Res<LastMove>,
    moment: Res<Moment>,
    medium: Res<Medium>,
    mut screen: ResMut<Screen>,
) {
    // The ending waits until the last move's animation is over.
    if moment.is_playing() {
        return;
    }
    let ending = match *game.status {
        Status::Playing => return,
        Status::Won if *medium == Medium::Window => win_as_card(&game),
        Status::Won => win_in_words(&game),
        Status::Over if game.level.is_endless => end_of_endless(&game),
        _ => loss(&game, &last_move),
    };
    screen.banner = Some(Span::new(ending.banner, Role::Strong).into());
    screen.notes.extend(ending.lines);
}

/// A win as sentences, for every front end but the window.
fn win_in_words(game: &Standing) -> Ending {
    let stars = game.level.stars_for(game.moves.left());
    let mut how = format!("It took {}.", moves_made(game));
    if let Some(advice) = next_star(game) {
        how += &format!(" {advice}");
    }
    Ending { banner: format!("You won! {stars} of 3 stars."), lines: vec![how.into()] }
}

/// A win as the window's card shows it: star signs, and short lines.
fn win_as_card(game: &Standing) -> Ending {
    let result = format!("{}   {}", moves_made(game), counted(game.score.points(), "point"));
    let mut lines = vec![Span::new(result, Role::Strong).into()];
    lines.extend(next_star(game).map(|advice| Span::new(advice, Role::Dim).into()));
    let stars = star_signs(game.level.stars_for(game.moves.left()));
    Ending { banner: format!("You won! {stars}"), lines }
}

/// A sentence on what one more star takes, if any win can earn one.
fn next_star(game: &Standing) -> Option<String> {
    // A win takes at least one move, so the range stops short of all the moves.
    let more_than_now = u64::from(game.moves.left()) + 1;
    let possible = more_than_now..moves_allowed(game);
    // The fewest spare moves that would earn another star.
    let spare =
        game.level.star_moves().into_iter().filter(|spare| possible.contains(spare)).min()?;
    let stars = if game.level.stars_for(spare as u32) == 2 { "two" } else { "three" };
    Some(format!("For {stars} stars, win within {}.", counted(moves_allowed(game) - spare, "move")))
}

/// The ending of an endless game, which is neither won nor lost: its score, and the moves it took.
fn end_of_endless(game: &Standing) -> Ending {
    let how = format!("It took {}.", moves_made(game));
    Ending { banner: counted(game.score.points(), "point"), lines: vec![how.into()] }
}

/// The ending of a lost game: the reason that the rules give, or else what was left to do.
fn loss(game: &Standing, last_move: &LastMove) -> Ending {
    let why = match last_move.why_lost(*game.status, &game.moves) {
        Some(reason) => reason.to_owned(),
        None => {
            let cause = if game.moves.left() == 0 { "Out of moves" } else { "The game ended" };
            format!("{cause}, with {} to go.", still_to_do(game))
        }
    };
    Ending { banner: "You lost.".to_owned(), lines: vec![why.into()] }
}

/// What is left of the target and the goals, such as "500 points and 3 jelly".
fn still_to_do(game: &Standing) -> String {
    let mut missing = Vec::new();
    if let Some(target) = game.level.score_goal(game.score.points())
        && target.left() > 0
    {
        missing.push(counted(target.left(), "point"));
    }
    for goal in game.goals.iter().filter(|goal| goal.left() > 0) {
        missing.push(format!("{} {}", grouped(goal.left()), goal.name()));
    }
    listed(missing)
}

/// The moves made so far, in words such as "12 moves".
fn moves_made(game: &Standing) -> String {
    counted(game.moves.made().into(), "move")
}

/// All the moves of the game, including any that a plugin has granted.
fn moves_allowed(game: &Standing) -> u64 {
    u64::from(game.moves.made() + game.moves.left())
}
