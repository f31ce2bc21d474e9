//! The score, the goals and the moves left.

use bevy::prelude::*;

use super::{animation::Moment, standing::Standing, words::capitalised};
use crate::{
    arcade::{
        registry::Status,
        screen::{Line, LineKind, Medium, Meter, Role, Screen, Span},
        text::{counted, grouped, star_signs},
    },
    games::candy::{
        board::{Colour, Goal, Piece},
        level::Level,
    },
};

/// With this many moves left or fewer, the window warns.
const FEW_MOVES: u32 = 3;

/// Adds the level's name to the screen's title, and writes the status lines.
pub(super) fn draw(
    game: Standing,
    medium: Res<Medium>,
    moment: Res<Moment>,
    mut screen: ResMut<Screen>,
) {
    let Standing { level, score, goals, moves, status } = game;
    if let Some(name) = &level.name {
        screen.title += &format!(": {name}");
    }
    if level.is_endless {
        screen.title = "Candy: endless".to_owned();
        let points = score.points();
        let is_low = false;
        screen.status.push(fact("Score ", points).as_counter("Score", points, is_low));
        screen.status.push(fact("Moves made ", moves.made().into()));
        return;
    }
    // The game counts as going on until its last move's animation is over.
    let is_animating = moment.is_playing();
    let is_going_on = *status == Status::Playing || is_animating;
    if *medium == Medium::Window && is_going_on && !level.is_puzzle {
        // The moves that a win would leave. Between moves, winning takes at least one more.
        let spare = if is_animating { moves.left() } else { moves.left().saturating_sub(1) };
        screen.status.push(stars_in_reach(&level, spare, moves.made() + moves.left()));
    }
    screen.status.push(score_line(score.points(), level.target()));
    screen.status.extend(goals.iter().map(|goal| goal_line(goal, &level)));
    // Few moves left are no cause for alarm in a puzzle, or in a level that starts with few.
    let may_warn = !level.is_puzzle && level.moves() > FEW_MOVES;
    let is_low = is_going_on && may_warn && (1..=FEW_MOVES).contains(&moves.left());
    let left = u64::from(moves.left());
    screen.status.push(fact("Moves left ", left).as_counter("Moves", left, is_low));
    if let Some(author) = &level.author {
        let credit = Span::new(format!("By {author}"), Role::Dim);
        screen.status.push(Line::from(credit).with_kind(LineKind::Aside));
    }
}

/// A label, and a number that stands out.
fn fact(label: impl Into<Span>, number: u64) -> Line {
    Line::from(label).then(Span::new(grouped(number), Role::Strong))
}

/// A line with the stars that a win with `spare` moves left would earn, and how many of `all_moves`
/// a win may take and still earn them.
fn stars_in_reach(level: &Level, spare: u32, all_moves: u32) -> Line {
    let stars = level.stars_for(spare);
    let in_reach = 1..=u64::from(spare);
    // The spare moves that the best star still in reach needs. The first star needs none.
    let needed = level.star_moves().into_iter().filter(|needed| in_reach.contains(needed)).max();
    let how = match needed {
        Some(needed) => format!(" within {}", counted(u64::from(all_moves) - needed, "move")),
        None => " for a win".to_owned(),
    };
    Line::from(Span::new(star_signs(stars), Role::Yellow))
        .then(Span::new(how, Role::Dim))
        .with_kind(LineKind::Aside)
}

/// The score. With a target, the window shows the line as a meter.
fn score_line(points: u64, target: Option<u64>) -> Line {
    let line = fact("Score ", points);
    let Some(total) = target else { return line };
    let left = total.saturating_sub(points);
    let reading = if left == 0 {
        grouped(points)
    } else {
        format!("{} / {}", grouped(points), grouped(total))
    };
    let meter = Meter { label: "Score".to_owned(), reading, left, total, ..default() };
    line.then(format!(" of {}", grouped(total))).with_kind(LineKind::Meter(meter.into()))
}

/// How much of a goal is left. The window shows the line as a meter.
fn goal_line(goal: &Goal, level: &Level) -> Line {
    let label = capitalised(goal.name());
    let left = goal.left();
    let total = goal.total();
    let line = fact(format!("{label} left "), left).then(format!(" of {}", grouped(total)));
    let reading = if left == 0 { "done".to_owned() } else { format!("{} to go", grouped(left)) };
    let icon = icon_of(goal, level);
    let meter = Meter { goal: goal.name().to_owned(), icon, label, reading, left, total };
    line.with_kind(LineKind::Meter(meter.into()))
}

/// A piece that counts towards the goal, if it is named after a colour or a group of kinds.
fn icon_of(goal: &Goal, level: &Level) -> Option<Span> {
    if let Some(colour) = Colour::ALL.into_iter().find(|colour| colour.name() == goal.name()) {
        return Some(Piece::plain(colour).span());
    }
    let of_group = level.kinds.iter().filter(|kind| kind.group() == Some(goal.name()));
    // Take the first kind that the legend lists, or else the first of all: `false` sorts first.
    let kind = of_group.min_by_key(|kind| !kind.is_listed)?;
    Some(Piece::new(kind, level.colours()[0]).span())
}
