//! The daily games: a month of results, and a card for each game of the selected day.

mod games;
mod month;

use bevy::prelude::*;
use jiff::{ToSpan, civil::Date};

use crate::{
    arcade::{
        clock::Clock,
        grid::Side,
        registry::{Action, Change},
        screen::Screen,
        session::{Answered, Mode, queue_line, time_to_next_day},
    },
    frontend::window::{
        state::{
            keymap::Keymap,
            sets::{Reading, Showing},
            style::Style,
            view::{self, View},
        },
        widgets::{
            page::{footer::Footer, frame::page},
            words::Words,
        },
    },
};

/// The line that says how long it is to the next day's games.
#[derive(Component)]
struct Countdown;

/// On the screen's root: the day that was today when it was spawned.
#[derive(Component)]
struct SpawnedOn(Date);

pub(super) fn plugin(app: &mut App) {
    let is_open = || in_state(View::Calendar);
    let after_midnight = view::enter_again.run_if(is_past_midnight);
    app.add_systems(OnEnter(View::Calendar), games::deal_previews.pipe(spawn_calendar))
        .add_observer(follow_answer.run_if(is_open()))
        .add_observer(take_action.run_if(is_open()))
        .add_systems(PreUpdate, after_midnight.run_if(is_open()).in_set(Reading::Outcome))
        .add_systems(
            PostUpdate,
            (count_down, fill_footer).run_if(is_open()).in_set(Showing::Screens),
        );
}

/// Spawns the countdown, the month and the day's games. The games are below the month in a tall
/// window, and beside it in a wide one.
fn spawn_calendar(
    In(previews): In<Vec<Option<Screen>>>,
    mode: Res<Mode>,
    style: Res<Style>,
    mut commands: Commands,
) {
    let Mode::Menu(menu) = &*mode else { return };
    let Some(calendar) = &menu.calendar else { return };
    let halves = Node {
        flex_direction: if style.is_tall { FlexDirection::Column } else { FlexDirection::Row },
        width: percent(if style.is_for_fingers() { 100 } else { 94 }),
        max_width: px(120.0 * style.advance()),
        max_height: if style.is_tall { auto() } else { px(30.0 * style.line()) },
        flex_grow: 1.0,
        flex_basis: px(0),
        min_height: px(0),
        row_gap: px(style.margin()),
        column_gap: px(3.0 * style.margin()),
        ..default()
    };
    let root = (page("Daily"), SpawnedOn(calendar.today), DespawnOnExit(View::Calendar));
    commands.spawn(root).with_children(|page| {
        if !is_cramped(&style) {
            page.spawn((Countdown, Words::new("")));
        }
        page.spawn(halves).with_children(|halves| {
            month::spawn_month(halves, calendar, is_cramped(&style), &style);
            games::spawn_games(halves, menu, previews, &style);
        });
    });
}

/// Whether the window has room for the month and the games, but for no lines around them.
fn is_cramped(style: &Style) -> bool {
    style.size.y < if style.is_tall { 700.0 } else { 480.0 }
}

/// Whether the date has changed since the screen was spawned.
fn is_past_midnight(spawned: Query<&SpawnedOn>, clock: Res<Clock>) -> bool {
    spawned.iter().any(|SpawnedOn(day)| *day != clock.today())
}

/// Selecting another day makes a new menu, so the screen is spawned again.
fn follow_answer(answered: On<Answered>, mut commands: Commands) {
    if answered.change() == Change::Screen {
        commands.queue(view::enter_again);
    }
}

/// Turns an action into the line that the calendar's menu takes: a date selects that day, `earlier`
/// and `later` turn the month, and a number, counted from 1, plays that game.
fn take_action(action: On<Action>, mode: Res<Mode>, mut commands: Commands) {
    let Mode::Menu(menu) = &*mode else { return };
    let Some(calendar) = &menu.calendar else { return };
    let date_after = |days: i32| calendar.selected.saturating_add(days.days()).to_string();
    let line = match *action {
        Action::Move(Side::Left) => date_after(-1),
        Action::Move(Side::Right) => date_after(1),
        Action::Move(Side::Up) => date_after(-7),
        Action::Move(Side::Down) => date_after(7),
        Action::Leap(Side::Up) => "earlier".to_owned(),
        Action::Leap(_) => "later".to_owned(),
        Action::Choose => (menu.suggested + 1).to_string(),
        Action::ChooseItem(game) => (game + 1).to_string(),
        Action::Digit(number) => number.to_string(),
        Action::New => format!("new {}", menu.suggested + 1),
        Action::Share => "share".to_owned(),
        Action::Cancel => "menu".to_owned(),
        Action::Send(ref line) => line.to_string(),
        _ => return,
    };
    queue_line(&mut commands, &line);
}

fn count_down(mut words: Single<&mut Words, With<Countdown>>, clock: Res<Clock>) {
    words.set_if_neq(Words::dim(time_to_next_day(&clock)));
}

/// Offers what can be done with the selected day's games.
fn fill_footer(
    mut footer: Single<&mut Footer>,
    keymap: Keymap,
    mode: Res<Mode>,
    clock: Res<Clock>,
    style: Res<Style>,
) {
    let Mode::Menu(menu) = &*mode else { return };
    let Some(calendar) = &menu.calendar else { return };
    **footer = Footer::default();
    footer.name_keys(keymap.arrows(), "move");
    if menu.items[menu.suggested].in_progress.is_some() {
        footer.offer(Action::Choose, "continue").offer(Action::New, "start again");
    } else {
        footer.offer(Action::Choose, "play");
    }
    if calendar.games.iter().any(|game| game.result.is_some()) {
        footer.offer(Action::Share, "copy").offer(Action::send("watch"), "replay");
    }
    footer.mention(Action::Help, "help").mention(Action::Cancel, "back");
    // The page has no room for the streak and the countdown, so they go here.
    if is_cramped(&style) {
        let (streak, best) = (calendar.streak, calendar.best_streak);
        let next = time_to_next_day(&clock);
        footer.idle = Some(format!("Streak {streak}, best {best}; {next}").into());
    }
}
