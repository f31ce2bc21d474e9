//! What a move did and how the game ended, in sentences.

use bevy::prelude::*;

use super::{Moment, stars};
use crate::{
    arcade::{
        grid::Cell,
        registry::Status,
        screen::{Medium, Role, Screen, Span},
        text::{counted, grouped, listed},
    },
    games::candy::{
        board::{Board, Goals, Picture},
        level::Level,
        rules::{LastMove, Moves, Score},
    },
};

const SHUFFLED: &str = "The board was not ready for a move, so it was shuffled.";

pub(super) fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

fn points_and_waves(last_move: &LastMove) -> String {
    let waves =
        if last_move.waves > 1 { format!(" in {} waves", last_move.waves) } else { String::new() };
    format!("{}{waves}", counted(last_move.gained, "point"))
}

/// The last move, or the level's tip before the first; then the ending.
pub(super) fn draw_news(
    (level, score, goals, moves): (Res<Level>, Res<Score>, Res<Goals>, Res<Moves>),
    (last_move, status, moment, medium): (Res<LastMove>, Res<Status>, Res<Moment>, Res<Medium>),
    mut screen: ResMut<Screen>,
) {
    if moment.is_playing() {
        return;
    }
    let mut news: Vec<String> = match last_move.swap.map(String::from).or(last_move.command.clone())
    {
        None => level.tip.iter().cloned().collect(),
        // By ear, the reply to the move has said it.
        Some(_) if *medium == Medium::Speech => Vec::new(),
        Some(played) => vec![format!("{played} made {}.", points_and_waves(&last_move))],
    };
    if last_move.shuffled {
        news.push(SHUFFLED.to_owned());
    }
    screen.notes.extend((!news.is_empty()).then(|| news.join(" ").into()));

    let (banner, how) = match (*status, last_move.why_lost(*status, &moves)) {
        (Status::Playing, _) => return,
        (Status::Won, _) => win(&level, &moves, *medium),
        (_, Some(reason)) => ("You lost.".to_owned(), reason.to_owned()),
        _ => {
            let points = level.score_goal(score.points()).filter(|goal| goal.left() > 0);
            let others = goals
                .iter()
                .filter(|goal| goal.left() > 0)
                .map(|goal| format!("{} {}", grouped(goal.left()), goal.name()));
            let missing =
                listed(points.map(|goal| counted(goal.left(), "point")).into_iter().chain(others));
            let cause = if moves.left() == 0 { "Out of moves" } else { "The game ended" };
            ("You lost.".to_owned(), format!("{cause}, with {missing} to go."))
        }
    };
    screen.banner = Some(Span::new(banner, Role::Strong).into());
    screen.notes.push(how.into());
}

fn win(level: &Level, moves: &Moves, medium: Medium) -> (String, String) {
    let stars = usize::from(stars(level, moves));
    let rating = match medium {
        Medium::Window => format!("{}{}", "★".repeat(stars), "☆".repeat(3 - stars)),
        _ => format!("{} of 3 stars.", stars),
    };
    let next_star = level
        .star_moves()
        .get(stars - 1)
        .map(|needed| format!(" The next star takes {needed} to spare."));
    let made = counted(moves.made().into(), "move");
    (
        format!("You won! {rating}"),
        format!("It took {made}, with {} to spare.{}", moves.left(), next_star.unwrap_or_default()),
    )
}

/// The answer to `goals`.
pub(crate) fn goals_in_words(
    level: Res<Level>,
    score: Res<Score>,
    goals: Res<Goals>,
    moves: Res<Moves>,
) -> String {
    let mut facts = vec![format!("Score {}", grouped(score.points()))];
    if let Some(target) = level.target() {
        facts[0] += &format!(" of {}", grouped(target));
    }
    facts.extend(goals.iter().map(|goal| format!("{} {} left", grouped(goal.left()), goal.name())));
    facts.push(format!("{} left", counted(moves.left().into(), "move")));
    format!("{}.", facts.join(", "))
}

/// The board before a move, to tell a listener what changed.
pub(crate) struct Before {
    board: Picture,
    specials: Vec<Entity>,
}

impl Before {
    pub fn note(board: Board) -> Self {
        let specials = board.pieces().filter(|(_, piece)| piece.is_special());
        let specials = specials.filter_map(|(cell, _)| board.entity(cell)).collect();
        Self { board: Picture::of(&board), specials }
    }

    /// Takes the goals in words too.
    pub fn tell_changes(
        In((before, goals)): In<(Self, String)>,
        board: Board,
        last_move: Res<LastMove>,
    ) -> String {
        let after = Picture::of(&board);
        let mut told = format!("{}. {goals}", points_and_waves(&last_move));
        let is_new =
            |cell| board.entity(cell).is_some_and(|entity| !before.specials.contains(&entity));
        let new = board.pieces().filter(|(cell, piece)| piece.is_special() && is_new(*cell));
        let new: Vec<String> =
            new.map(|(cell, piece)| format!("{} at {cell}", piece.name())).collect();
        if !new.is_empty() {
            told += &format!(" New: {}.", new.join("; "));
        }
        let size = after.size();
        let changed = |column: &usize| {
            (0..size.rows())
                .map(|row| Cell::new(row, *column))
                .any(|cell| before.board.piece(cell) != after.piece(cell))
        };
        let columns: Vec<char> = (0..size.columns())
            .filter(changed)
            .map(|column| Cell::new(0, column).letter())
            .collect();
        told + &match columns.len() {
            0 => " No column changed.".to_owned(),
            1 => format!(" Column {} changed.", columns[0]),
            all if all == size.columns() => " Every column changed.".to_owned(),
            _ => format!(" Columns {} changed.", listed(columns)),
        }
    }
}
