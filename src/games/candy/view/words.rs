//! What a move did and how the game ended, in sentences.

use bevy::prelude::*;

use super::{Moment, stars};
use crate::{
    Stored,
    arcade::text::{counted, listed},
    games::candy::{board::Picture, rules::LastMove},
    prelude::*,
};

pub(super) const STUCK: &str = "No legal swap is left, and no shuffle could make one.";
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
    let mut news: Vec<String> = match last_move.swap {
        None => level.tip.iter().cloned().collect(),
        // By ear, the reply to the move has said it.
        Some(_) if *medium == Medium::Speech => Vec::new(),
        Some(swap) => vec![format!("{swap} made {}.", points_and_waves(&last_move))],
    };
    if last_move.shuffled {
        news.push(SHUFFLED.to_owned());
    }
    screen.notes.extend((!news.is_empty()).then(|| news.join(" ").into()));

    let (banner, how) = match *status {
        Status::Playing => return,
        Status::Won => win(&level, &moves, *medium),
        _ if last_move.stuck => ("You lost.".to_owned(), STUCK.to_owned()),
        _ => {
            let points = Goal::of_score(&level, &score).filter(|goal| goal.left() > 0);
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
pub(crate) fn goals_in_words(world: &World) -> String {
    let (points, level) = (grouped(world.resource::<Score>().points()), world.resource::<Level>());
    let score = level.target().map_or(format!("Score {points}"), |target| {
        format!("Score {points} of {}", grouped(target))
    });
    let goals = world
        .resource::<Goals>()
        .iter()
        .map(|goal| format!("{} {} left", grouped(goal.left()), goal.name()));
    let moves = format!("{} left", counted(world.resource::<Moves>().left().into(), "move"));
    format!("{}.", [score].into_iter().chain(goals).chain([moves]).collect::<Vec<_>>().join(", "))
}

/// Where the specials are, in reading order.
pub(crate) fn special_cells(world: &mut World) -> Vec<(Cell, Entity)> {
    let mut pieces = world.query::<(Entity, &Cell, &Piece)>();
    let specials = pieces.iter(world).filter(|(.., piece)| piece.is_special());
    let mut cells: Vec<_> = specials.map(|(entity, cell, _)| (*cell, entity)).collect();
    cells.sort();
    cells
}

/// The board before a move, to tell a listener what changed.
pub(crate) struct Before {
    board: Picture,
    specials: Vec<Entity>,
}

impl Before {
    pub fn capture(world: &mut World) -> Self {
        Self {
            board: Picture::capture(world),
            specials: special_cells(world).into_iter().map(|(_, entity)| entity).collect(),
        }
    }

    pub fn tell_changes(&self, world: &mut World) -> String {
        let after = Picture::capture(world);
        let mut told = format!(
            "{}. {}",
            points_and_waves(world.resource::<LastMove>()),
            goals_in_words(world)
        );
        let new =
            special_cells(world).into_iter().filter(|(_, entity)| !self.specials.contains(entity));
        let new: Vec<String> = new
            .filter_map(|(cell, _)| Some(format!("{} at {cell}", after.piece(cell)?.name())))
            .collect();
        if !new.is_empty() {
            told += &format!(" New: {}.", new.join("; "));
        }
        let size = after.size();
        let changed = |column: &usize| {
            (0..size.rows())
                .map(|row| Cell::new(row, *column))
                .any(|cell| self.board.piece(cell) != after.piece(cell))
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
