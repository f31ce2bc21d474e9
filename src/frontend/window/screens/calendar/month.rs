//! The month: a tile for each day with its results, and the streak.

use bevy::prelude::*;

use crate::{
    arcade::{
        grid::Side,
        registry::Action,
        screen::{Line, Role, Span},
        session::{Calendar, Day, DayWin, Manner},
    },
    frontend::window::{
        state::style::{FINGER, Style},
        widgets::{
            button::{Pressable, Selected, centred},
            words::Words,
        },
    },
};

const WEEKDAYS: [&str; 7] = ["Mo", "Tu", "We", "Th", "Fr", "Sa", "Su"];
const LEGEND: &str = "★ level  ◆ puzzle  ✦◇ helped  •◦ late";

/// Spawns the month's name between buttons that turn the month, and its days. Unless `is_cramped`,
/// the streak and the legend follow.
pub(super) fn spawn_month(
    parent: &mut ChildSpawnerCommands,
    calendar: &Calendar,
    is_cramped: bool,
    style: &Style,
) {
    let column = Node {
        flex_direction: FlexDirection::Column,
        flex_grow: 1.0,
        flex_basis: if style.is_tall { auto() } else { px(0) },
        min_width: px(0),
        row_gap: px(if is_cramped { 0.0 } else { style.margin() * 0.5 }),
        ..default()
    };
    parent.spawn(column).with_children(|column| {
        let turn_page = |sign: &'static str, side| {
            let button = Pressable::flat(Action::Leap(side));
            (button, centred(style.button_height(1.6)), children![Words::new(sign)])
        };
        let name = Words::strong(calendar.selected.strftime("%B %Y").to_string(), 1.15);
        let bar = Node { justify_content: JustifyContent::SpaceBetween, ..centred(0.0) };
        column.spawn((bar, children![turn_page("◂", Side::Up), name, turn_page("▸", Side::Down)]));
        spawn_days(column, calendar, style);
        if !is_cramped {
            let Calendar { streak, best_streak, won, .. } = calendar;
            let tally = Line::from(Span::new(format!("Streak {streak}"), Role::Strong))
                .then(Span::new(format!("   best {best_streak}   won {won}"), Role::Dim));
            column.spawn(Words::new(tally).sized(1.15));
            column.spawn(Words::dim(LEGEND).sized(if style.columns() > 90 { 1.0 } else { 0.85 }));
        }
    });
}

/// Spawns a grid of the month's days, with the weekdays' names in its first row.
fn spawn_days(column: &mut ChildSpawnerCommands, calendar: &Calendar, style: &Style) {
    // On the narrowest phone, seven tiles are each wide enough for a finger only with no gaps.
    let gap = px(if style.size.x < 350.0 { 0 } else { 3 });
    let least_height = if style.is_tall { FINGER } else { 0.0 };
    let grid = Node {
        display: Display::Grid,
        grid_template_columns: RepeatedGridTrack::flex(7, 1.0),
        grid_template_rows: vec![GridTrack::auto()],
        grid_auto_rows: vec![GridTrack::minmax(
            MinTrackSizingFunction::Px(least_height),
            MaxTrackSizingFunction::Fraction(1.0),
        )],
        row_gap: gap,
        column_gap: gap,
        flex_grow: 1.0,
        ..default()
    };
    column.spawn(grid).with_children(|grid| {
        for name in WEEKDAYS {
            grid.spawn((centred(0.0), children![Words::dim(name).sized(0.9)]));
        }
        // Empty nodes push the first of the month along to its weekday's column.
        for _ in 0..calendar.selected.first_of_month().weekday().to_monday_zero_offset() {
            grid.spawn(Node::default());
        }
        for day in &calendar.days {
            let node = Node { flex_direction: FlexDirection::Column, ..centred(0.0) };
            let role = if day.date > calendar.today { Role::Dim } else { Role::Strong };
            let number = Words::new(Span::new(day.date.day().to_string(), role));
            let marks =
                Words::new(marks_of(day)).sized(if style.columns() > 100 { 1.3 } else { 1.0 });
            let mut tile = grid.spawn((node, children![number, marks]));
            // A day in the future cannot be selected, so it is not a button.
            if day.date <= calendar.today {
                let select = Pressable::raised(Action::send(day.date.to_string()));
                tile.insert((select, Selected(day.date == calendar.selected)));
            }
        }
    });
}

/// The level's stars and a sign for the puzzle, as `LEGEND` explains them. The signs differ in
/// shape, so that they need no colour.
fn marks_of(day: &Day) -> Line {
    let mut marks = Line::default();
    // A day's first game is its level, and the second is its puzzle.
    if let Some(Some(DayWin { stars, manner })) = day.wins.first() {
        let (sign, role) = match manner {
            Manner::Unaided => ("★", Role::Yellow),
            Manner::Helped => ("✦", Role::Yellow),
            Manner::Late => ("•", Role::Dim),
        };
        marks = marks.then(Span::new(sign.repeat((*stars).into()), role));
    }
    if let Some(Some(DayWin { manner, .. })) = day.wins.get(1) {
        marks = marks.then(match manner {
            Manner::Unaided => Span::new("◆", Role::Blue),
            Manner::Helped => Span::new("◇", Role::Blue),
            Manner::Late => Span::new("◦", Role::Dim),
        });
    }
    // A blank keeps the day's number in line with its neighbours'.
    if marks.width() == 0 { " ".into() } else { marks }
}
