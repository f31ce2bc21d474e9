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
    /// The large first card, with the game to continue or start.
    Lead,
    /// The card for the top menu's item with this index.
    Card(usize),
    Group(&'static str),
}

#[derive(Resource, Default)]
pub(super) struct Home {
    pub lead: Option<Lead>,
    /// Everything that can be chosen. `Action::ChooseItem` holds an index into this list.
    pub choices: Vec<Choice>,
    /// Indices into `choices`, laid out as on the screen. A card that spans several rows or columns
    /// appears once in each.
    rows: Vec<Vec<usize>>,
    /// The selection's position in `rows`.
    row: usize,
    column: usize,
    /// The date of the menu that this was built from. The screen is rebuilt when the date changes.
    day: Option<Date>,
}

impl Home {
    /// The index in `choices` of the selected one.
    pub fn selected(&self) -> usize {
        self.rows.get(self.row).and_then(|row| row.get(self.column)).copied().unwrap_or_default()
    }

    /// Moves the selection towards `side` until it is on another choice. Up and down wrap round.
    fn step(&mut self, side: Side) {
        let before = self.selected();
        // A card can fill several positions, so one step may not leave it. The limit is enough to
        // cross any row or column, and ends the loop at an edge.
        for _ in 0..self.rows.len() + 3 {
            let (row_count, length) = (self.rows.len(), self.rows[self.row].len());
            match side {
                Side::Left => self.column = self.column.saturating_sub(1),
                Side::Right => self.column = (self.column + 1).min(length - 1),
                Side::Up | Side::Down => {
                    let rows_down = if side == Side::Up { row_count - 1 } else { 1 };
                    self.row = (self.row + rows_down) % row_count;
                    let new_length = self.rows[self.row].len();
                    // Rows differ in length, so take the column in line with the old one's middle.
                    // This is `(column + 0.5) / length * new_length`, in whole numbers.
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
    let is_stale = |mode: Res<Mode>, home: Res<Home>| match &*mode {
        Mode::Menu(menu) => menu.is_top && menu.day != home.day,
        _ => false,
    };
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

/// Rebuilds [`Home`] from the menu. The selection is kept if the layout has not changed.
pub(super) fn gather(world: &mut World) {
    let is_tall = world.resource::<Style>().is_tall;
    let mut home = Mode::scope(world, |mode, world| match mode {
        Mode::Menu(menu) => Home { lead: menu.lead(world), ..with_choices_of(menu) },
        _ => Home::default(),
    });
    let places_where = |is_wanted: fn(&Choice) -> bool| -> Vec<usize> {
        (0..home.choices.len()).filter(|at| is_wanted(&home.choices[*at])).collect()
    };
    let mut cards = places_where(|choice| matches!(choice, Choice::Card(_)));
    let groups = places_where(|choice| matches!(choice, Choice::Group(_)));
    // With an odd number of cards, the first is twice as wide, so it is listed twice.
    if cards.len() % 2 == 1 {
        cards.insert(0, cards[0]);
    }
    let lead = if home.lead.is_some() { vec![0] } else { Vec::new() };
    // The lead card is above the other cards in a tall window, and to their left in a wide one.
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

/// A [`Home`] with the menu's choices and date, but no lead game or layout yet. `Choice::Lead` is
/// always at index 0, even if no such card is shown.
fn with_choices_of(menu: &Menu) -> Home {
    let mut choices = vec![Choice::Lead];
    choices.extend(menu.cards().into_iter().map(Choice::Card));
    choices.extend(menu.groups().into_iter().map(Choice::Group));
    Home { choices, day: menu.day, ..default() }
}

/// Rebuilds the home screen if its menu has changed. Opening a game moves the selection to the lead
/// card, so that it is on "continue" when the player comes back.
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

/// Moves the selection, or opens what is chosen: the lead card's game, a menu item or a group.
/// `Action::New` starts the selected card's unfinished game again.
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
        // A digit chooses the top menu's item of that number, as in the console. 0 stands for 10.
        Action::Digit(digit) => {
            let number = if digit == 0 { 10 } else { digit };
            return queue_line(&mut commands, &number.to_string());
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
                // If the game fails to open, `enter` shows why, and the screen is rebuilt.
                if enter(world, |world| lead.open(world)).is_err() {
                    view::enter_again(world);
                }
            }
        }),
        Some(&Choice::Card(item)) => {
            let Mode::Menu(menu) = &*mode else { return };
            // The menu opens an item when its number is typed, counting from 1.
            let number = menu.opened_by_card(item) + 1;
            queue_line(&mut commands, &number.to_string());
        }
        Some(&Choice::Group(group)) => {
            go_to(&mut commands, move |world| Menu::open_group(world, group))
        }
        None => {}
    }
}
