//! The note under the board: what the last move did, or the level's tip before the first.

use bevy::prelude::*;

use super::{animation::Moment, words::points_and_waves};
use crate::{
    arcade::{
        grid::cells_named_in,
        registry::Status,
        screen::{Mark, Medium, Role, Screen, Span, Tiles},
        text::counted,
    },
    games::candy::{board::Swap, level::Level, rules::LastMove},
};

const ENDLESS: &str = "There is no target. End the game when you like, and its score is kept.";
const SHUFFLED: &str = "There was no swap to make, so the board was shuffled for free.";

/// Adds the notes under the board: a puzzle's goal, then what the last move made or how to begin,
/// and then anything that a plugin has asked the player to do.
pub(super) fn draw(
    level: Res<Level>,
    last_move: Res<LastMove>,
    status: Res<Status>,
    moment: Res<Moment>,
    medium: Res<Medium>,
    mut screen: ResMut<Screen>,
) {
    // The frames of an animation have notes of their own.
    if moment.is_playing() {
        return;
    }
    if level.is_puzzle && *status == Status::Playing {
        screen.notes.push(Span::new(goal_of_puzzle(&level), Role::Strong).into());
    }
    let mut news = Vec::new();
    if let Some(played) = last_move.swap.map(String::from).or(last_move.command.clone()) {
        // Say nothing if the window shows its card for the game's end, or if speech has just told
        // the same in the move's reply.
        let has_card = *medium == Medium::Window && *status != Status::Playing;
        if !has_card && *medium != Medium::Speech {
            news.push(format!("{played} made {}.", points_and_waves(&last_move)));
        }
    } else if level.is_endless {
        news.push(ENDLESS.to_owned());
        if *medium != Medium::Window {
            news.push("The command is `end`.".to_owned());
        }
    } else if let Some(tip) = &level.tip {
        news.push(tip_for(*medium, tip));
        if *medium == Medium::Window
            && let Some(board) = &mut screen.board
        {
            point_at_named_cells(board, tip);
        }
    }
    if last_move.shuffled {
        news.push(SHUFFLED.to_owned());
    }
    if !news.is_empty() {
        screen.notes.push(news.join(" ").into());
    }
    if let Some(prompt) = &last_move.pause {
        screen.notes.push(Span::new(prompt.clone(), Role::Strong).into());
    }
}

/// A puzzle's goal in a sentence, since its tip need not say.
fn goal_of_puzzle(level: &Level) -> String {
    let goal =
        if level.goals().get("candies").is_some() { "Leave no candy" } else { "Meet every goal" };
    format!("{goal}, in {}. Nothing new falls.", counted(level.moves().into(), "move"))
}

/// The tip as this medium gives it. Speech leaves out the built-in tips' mentions of `~` and `=`,
/// the signs for jelly, which a listener cannot see.
fn tip_for(medium: Medium, tip: &str) -> String {
    match medium {
        Medium::Speech => tip.replace(", marked ~,", "").replace("Jelly marked =", "Double jelly"),
        _ => tip.to_owned(),
    }
}

/// Marks the cells that the tip mentions.
fn point_at_named_cells(board: &mut Tiles, tip: &str) {
    for cell in cells_named_in(tip) {
        board.mark(cell, Mark::Pointed);
    }
    // A swap such as "e4 up" does not name its second cell.
    let words: Vec<&str> = tip.split(|letter: char| !letter.is_alphanumeric()).collect();
    for pair in words.windows(2) {
        if let Ok(swap) = pair.join(" ").parse::<Swap>() {
            board.mark(swap.to, Mark::Pointed);
        }
    }
}
