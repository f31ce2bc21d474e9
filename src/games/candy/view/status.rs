//! The score, the goals and the moves left.

use bevy::prelude::*;

use super::{Moment, star_signs, words::capitalised};
use crate::{
    arcade::{
        registry::Status,
        screen::{Line, LineKind, Medium, Meter, Role, Screen, Span},
        text::grouped,
    },
    games::candy::{
        board::{Colour, Goal, Goals, Piece},
        level::Level,
        rules::{Moves, Score},
    },
};

/// With this many moves left or fewer, the window warns.
const FEW_MOVES: u32 = 3;

pub(super) fn draw(
    level: Res<Level>,
    score: Res<Score>,
    goals: Res<Goals>,
    moves: Res<Moves>,
    medium: Res<Medium>,
    status: Res<Status>,
    moment: Res<Moment>,
    mut screen: ResMut<Screen>,
) {
    if let Some(name) = &level.name {
        screen.title += &format!(": {name}");
    }
    if level.is_endless {
        "Candy: endless".clone_into(&mut screen.title);
        screen.status.push(fact("Score ", score.points()).as_counter(
            "Score",
            score.points(),
            false,
        ));
        screen.status.push(fact("Moves made ", moves.made().into()));
        return;
    }
    let is_playing = *status == Status::Playing || moment.is_playing();
    if *medium == Medium::Window && is_playing && !level.is_puzzle {
        // Between moves, a win takes one more at least.
        let spare = moves.left().saturating_sub(u32::from(!moment.is_playing()));
        screen.status.push(stars_in_reach(&level, spare));
    }
    screen.status.push(score_line(score.points(), level.target()));
    screen.status.extend(goals.iter().map(|goal| goal_line(goal, &level)));
    let is_low = is_playing && !level.is_puzzle && (1..=FEW_MOVES).contains(&moves.left());
    screen.status.push(fact("Moves left ", moves.left().into()).as_counter(
        "Moves",
        moves.left().into(),
        is_low,
    ));
}

fn fact(label: impl Into<Span>, number: u64) -> Line {
    Line::from(label).then(Span::new(grouped(number), Role::Strong))
}

fn stars_in_reach(level: &Level, spare: u32) -> Line {
    let stars = level.stars_for(spare);
    let needed =
        level.star_moves().into_iter().filter(|needed| (1..=spare.into()).contains(needed)).max();
    let how = needed
        .map_or(" for a win".to_owned(), |needed| format!(" win with {} left", grouped(needed)));
    Line::from(Span::new(star_signs(stars), Role::Yellow))
        .then(Span::new(how, Role::Dim))
        .with_kind(LineKind::Aside)
}

fn score_line(points: u64, target: Option<u64>) -> Line {
    let line = fact("Score ", points);
    let Some(total) = target else { return line };
    let (left, reading) =
        (total.saturating_sub(points), format!("{} / {}", grouped(points), grouped(total)));
    let reading = if left == 0 { grouped(points) } else { reading };
    let meter = Meter { label: "Score".to_owned(), reading, left, total, ..default() };
    line.then(format!(" of {}", grouped(total))).with_kind(LineKind::Meter(meter.into()))
}

fn goal_line(goal: &Goal, level: &Level) -> Line {
    let (label, left, total) = (capitalised(goal.name()), goal.left(), goal.total());
    let line = fact(format!("{label} left "), left).then(format!(" of {}", grouped(total)));
    let reading = if left == 0 { "done".to_owned() } else { format!("{} to go", grouped(left)) };
    let (icon, goal) = (icon_of(goal, level), goal.name().to_owned());
    line.with_kind(LineKind::Meter(Meter { goal, icon, label, reading, left, total }.into()))
}

/// A piece that counts towards the goal, if it is named after a colour or a group of kinds.
fn icon_of(goal: &Goal, level: &Level) -> Option<Span> {
    if let Some(colour) = Colour::ALL.into_iter().find(|colour| colour.name() == goal.name()) {
        return Some(Piece::plain(colour).span());
    }
    let kind = level
        .kinds
        .iter()
        .filter(|kind| kind.group() == Some(goal.name()))
        .min_by_key(|kind| !kind.is_listed)?;
    Some(Piece::new(kind, level.colours()[0]).span())
}
