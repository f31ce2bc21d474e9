//! What the home screen has to choose from, and how the arrows move among it.

use bevy::prelude::*;
use jiff::civil::Date;

use crate::{
    arcade::{
        grid::Side,
        registry::{Action, Change},
        session::{Answered, Lead, Menu, Mode, enter, queue_line},
    },
    frontend::window::{
        input::actions::go_to,
        state::{
            sets::Reading,
            style::Style,
            view::{self, View},
        },
    },
};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Choice {
    Lead,
    /// This item of the first menu.
    Card(usize),
    Group(&'static str),
}

#[derive(Resource, Default)]
pub(super) struct Home {
    pub lead: Option<Lead>,
    /// An action's item is a place in here.
    pub choices: Vec<Choice>,
    /// Those places as they stand on the screen. One that is wide or high is in several.
    rows: Vec<Vec<usize>>,
    row: usize,
    column: usize,
    day: Option<Date>,
}

impl Home {
    pub fn selected(&self) -> usize {
        self.rows.get(self.row).and_then(|row| row.get(self.column)).copied().unwrap_or_default()
    }

    /// Goes on that way until it is on something else. Up and down go round.
    fn step(&mut self, side: Side) {
        let before = self.selected();
        for _ in 0..self.rows.len() + 3 {
            let (count, length) = (self.rows.len(), self.rows[self.row].len());
            match side {
                Side::Left => self.column = self.column.saturating_sub(1),
                Side::Right => self.column = (self.column + 1).min(length - 1),
                Side::Up | Side::Down => {
                    self.row = (self.row + if side == Side::Up { count - 1 } else { 1 }) % count;
                    let new_length = self.rows[self.row].len();
                    self.column = (2 * self.column + 1) * new_length / (2 * length);
                }
            }
            if self.selected() != before {
                return;
            }
        }
    }
}

pub(super) fn plugin(app: &mut App) {
    let is_stale = |mode: Res<Mode>, home: Res<Home>| matches!(&*mode, Mode::Menu(menu) if menu.is_top && menu.day != home.day);
    app.init_resource::<Home>()
        .add_observer(follow_answer)
        .add_observer(take_action.run_if(in_state(View::Home)))
        .add_systems(
            PreUpdate,
            view::enter_again
                .run_if(in_state(View::Home).and_then(is_stale))
                .in_set(Reading::Outcome),
        );
}

pub(super) fn gather(world: &mut World) {
    let is_tall = world.resource::<Style>().is_tall;
    let mut home = Mode::scope(world, |mode, world| match mode {
        Mode::Menu(menu) => Home { lead: menu.lead(world), ..arranged(menu) },
        _ => Home::default(),
    });
    let place_of = |is_it: fn(&Choice) -> bool| -> Vec<usize> {
        (0..home.choices.len()).filter(|at| is_it(&home.choices[*at])).collect()
    };
    let mut cards = place_of(|choice| matches!(choice, Choice::Card(_)));
    let groups = place_of(|choice| matches!(choice, Choice::Group(_)));
    // With an odd number of cards, the first is twice as wide.
    if cards.len() % 2 == 1 {
        cards.insert(0, cards[0]);
    }
    let lead = if home.lead.is_some() { vec![0] } else { Vec::new() };
    if is_tall {
        home.rows = [lead]
            .into_iter()
            .chain(cards.chunks(2).chain(groups.chunks(2)).map(Vec::from))
            .collect();
    } else {
        home.rows =
            cards.chunks(2).map(|pair| [&lead[..], pair].concat()).chain([groups]).collect();
    }
    home.rows.retain(|row| !row.is_empty());
    let before = world.resource::<Home>();
    if home.rows == before.rows {
        home.row = before.row;
        home.column = before.column;
    }
    world.insert_resource(home);
}

fn arranged(menu: &Menu) -> Home {
    let mut choices = vec![Choice::Lead];
    choices.extend(menu.cards().into_iter().map(Choice::Card));
    choices.extend(menu.groups().into_iter().map(Choice::Group));
    Home { choices, day: menu.day, ..default() }
}

/// After a game, the keys are on the game to continue. After a list, they stay where they were.
fn follow_answer(
    answered: On<Answered>,
    view: Res<State<View>>,
    mode: Res<Mode>,
    mut home: ResMut<Home>,
    mut commands: Commands,
) {
    if answered.change() != Change::Screen {
        return;
    }
    match &*mode {
        Mode::Menu(menu) if menu.is_top && **view == View::Home => {
            commands.queue(view::enter_again)
        }
        Mode::Playing(_) => (home.row, home.column) = (0, 0),
        _ => {}
    }
}

fn take_action(
    action: On<Action>,
    mode: Res<Mode>,
    mut home: ResMut<Home>,
    mut commands: Commands,
) {
    let chosen = match *action {
        Action::Move(side) if !home.rows.is_empty() => return home.step(side),
        Action::Choose => home.selected(),
        Action::ChooseItem(item) => item,
        // The first menu's numbers work as in the console, and 0 comes after 9 as on the keyboard.
        Action::Digit(digit) => {
            return queue_line(&mut commands, &((digit + 9) % 10 + 1).to_string());
        }
        Action::Send(ref line) => return queue_line(&mut commands, line),
        Action::New => {
            if let (Some(Choice::Card(item)), Mode::Menu(menu)) =
                (home.choices.get(home.selected()), &*mode)
                && menu.items[*item].in_progress.is_some()
            {
                queue_line(&mut commands, &format!("new {}", item + 1));
            }
            return;
        }
        _ => return,
    };
    match home.choices.get(chosen) {
        Some(Choice::Lead) => commands.queue(|world: &mut World| {
            if let Some(lead) = world.resource_mut::<Home>().lead.take() {
                // A game that will not open says why, and the screen is made again without it.
                if enter(world, |world| lead.open(world)).is_err() {
                    view::enter_again(world);
                }
            }
        }),
        Some(Choice::Card(item)) => queue_line(&mut commands, &(item + 1).to_string()),
        Some(&Choice::Group(group)) => {
            go_to(&mut commands, move |world| Menu::open_group(world, group))
        }
        None => {}
    }
}
