//! What a move did and how the game ended, in sentences.

use bevy::prelude::*;

use super::{Moment, star_signs};
use crate::{
    arcade::{
        grid::{Cell, cells_named_in},
        registry::Status,
        screen::{Line, Mark, Medium, Role, Screen, Span},
        text::{counted, grouped, listed},
    },
    games::candy::{
        board::{Board, Goals, Picture, Swap},
        level::Level,
        rules::{LastMove, Moves, Score},
    },
};

const SHUFFLED: &str = "The board was not ready for a move, so it was shuffled.";

pub(crate) fn capitalised(word: &str) -> String {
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
    level: Res<Level>,
    score: Res<Score>,
    goals: Res<Goals>,
    moves: Res<Moves>,
    last_move: Res<LastMove>,
    status: Res<Status>,
    moment: Res<Moment>,
    medium: Res<Medium>,
    mut screen: ResMut<Screen>,
) {
    if moment.is_playing() {
        return;
    }
    let mut news: Vec<String> = match last_move.swap.map(String::from).or(last_move.command.clone())
    {
        None if level.is_endless => vec![
            "There is no target. The command `end` ends the game, and keeps its score.".to_owned(),
        ],
        None => level.tip.iter().map(|tip| give_tip(tip, *medium, &mut screen)).collect(),
        // The card has more to say than that.
        Some(_) if *medium == Medium::Window && *status != Status::Playing => Vec::new(),
        // By ear, the reply to the move has said it.
        Some(_) if *medium == Medium::Speech => Vec::new(),
        Some(played) => vec![format!("{played} made {}.", points_and_waves(&last_move))],
    };
    if last_move.shuffled {
        news.push(SHUFFLED.to_owned());
    }
    screen.notes.extend((!news.is_empty()).then(|| news.join(" ").into()));

    if let Some(prompt) = &last_move.pause {
        screen.notes.push(Span::new(prompt.clone(), Role::Strong).into());
    }

    let (banner, how): (String, Vec<Line>) = match (*status, last_move.why_lost(*status, &moves)) {
        (Status::Playing, _) => return,
        (Status::Won, _) => win(&level, &moves, score.points(), *medium),
        (Status::Over, _) if level.is_endless => (
            counted(score.points(), "point"),
            vec![format!("It took {}.", counted(moves.made().into(), "move")).into()],
        ),
        (_, Some(reason)) => ("You lost.".to_owned(), vec![reason.to_owned().into()]),
        _ => {
            let points = level.score_goal(score.points()).filter(|goal| goal.left() > 0);
            let others = goals
                .iter()
                .filter(|goal| goal.left() > 0)
                .map(|goal| format!("{} {}", grouped(goal.left()), goal.name()));
            let missing =
                listed(points.map(|goal| counted(goal.left(), "point")).into_iter().chain(others));
            let cause = if moves.left() == 0 { "Out of moves" } else { "The game ended" };
            ("You lost.".to_owned(), vec![format!("{cause}, with {missing} to go.").into()])
        }
    };
    screen.banner = Some(Span::new(banner, Role::Strong).into());
    screen.notes.extend(how);
}

/// The window marks the cells that a tip names, and a listener is spared the signs of the board.
fn give_tip(tip: &str, medium: Medium, screen: &mut Screen) -> String {
    if let (Medium::Window, Some(board)) = (medium, &mut screen.board) {
        let words: Vec<&str> = tip.split(|c: char| !c.is_alphanumeric()).collect();

        let swaps = words.windows(2).flat_map(|pair| pair.join(" ").parse::<Swap>());
        cells_named_in(tip)
            .chain(swaps.map(|swap| swap.to))
            .for_each(|cell| board.mark(cell, Mark::Pointed));
    }
    match medium {
        Medium::Speech => tip.replace(", marked ~,", "").replace("Jelly marked =", "Double jelly"),
        _ => tip.to_owned(),
    }
}

fn win(level: &Level, moves: &Moves, points: u64, medium: Medium) -> (String, Vec<Line>) {
    let (earned, made) = (level.stars_for(moves.left()), counted(moves.made().into(), "move"));
    let allowed = u64::from(moves.made() + moves.left());
    // No game is won without a move.
    let reachable = level.star_moves().into_iter().filter(|spare| *spare < allowed);
    let next_star = reachable.filter(|spare| *spare > moves.left().into()).min();
    if medium != Medium::Window {
        let next_star = next_star.map(|spare| format!(" The next star takes {spare} to spare."));
        let how = format!(
            "It took {made}, with {} to spare.{}",
            moves.left(),
            next_star.unwrap_or_default()
        );
        return (format!("You won! {earned} of 3 stars."), vec![how.into()]);
    }
    let mut lines =
        vec![Span::new(format!("{made}   {}", counted(points, "point")), Role::Strong).into()];
    if let Some(spare) = next_star {
        let stars = if level.stars_for(spare as u32) == 2 { "Two" } else { "Three" };
        let most = match allowed - spare {
            1 => "a single move".to_owned(),
            most => format!("{} moves or fewer", grouped(most)),
        };
        lines.push(Span::new(format!("{stars} stars take {most}."), Role::Dim).into());
    }
    (format!("You won! {}", star_signs(earned)), lines)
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
    facts.extend(
        (!level.is_endless).then(|| format!("{} left", counted(moves.left().into(), "move"))),
    );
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
