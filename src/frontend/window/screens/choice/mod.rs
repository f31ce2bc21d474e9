//! A choice among cards in the middle of a game, such as a tour's charms.

mod cards;

use bevy::prelude::*;

use crate::{
    arcade::{
        grid::Side,
        registry::{Action, Change},
        screen::{Choice, Role, Screen, Span},
        session::{Answered, Mode, queue_line, refresh_screen},
    },
    frontend::window::{
        input::actions::go_to,
        state::{
            keymap::Keymap,
            sets::Showing,
            style::Style,
            view::{self, View},
        },
        widgets::{button::Selected, page::footer::Footer},
    },
};
use cards::Place;

#[derive(Resource, Default)]
struct Choosing {
    /// It starts as `None`, so that a key which was meant for the board takes no card.
    selected: Option<usize>,
    /// The card on offer that has been chosen, while the player picks a held one to drop for it.
    taking: Option<usize>,
}

/// Something that can be selected.
#[derive(Clone, Copy, PartialEq)]
enum Item {
    Offered(usize),
    Command(usize),
    Held(usize),
}

/// Every item, in the order in which the arrows go through them.
fn items(choice: &Choice) -> Vec<Item> {
    let offered = (0..choice.offer.len()).map(Item::Offered);
    let commands = (0..choice.other_commands.len()).map(Item::Command);
    offered.chain(commands).chain((0..choice.held.len()).map(Item::Held)).collect()
}

pub(super) fn plugin(app: &mut App) {
    let is_open = in_state(View::Choice);
    app.init_resource::<Choosing>()
        .add_systems(OnEnter(View::Choice), cards::spawn_choice)
        .add_systems(PostUpdate, show_selection.run_if(is_open.clone()).in_set(Showing::Screens))
        .add_observer(take_action.run_if(is_open))
        .add_observer(follow_answer);
}

/// Any change to the game starts the choice afresh, since its cards may be others now.
fn follow_answer(
    answered: On<Answered>,
    view: Res<State<View>>,
    mut choosing: ResMut<Choosing>,
    mut commands: Commands,
) {
    if answered.change() == Change::Nothing {
        return;
    }
    *choosing = Choosing::default();
    if **view == View::Choice {
        commands.queue(refresh_screen);
        commands.queue(view::enter_again);
    }
}

/// Moves the selection or chooses an item. While the player is picking a held card to drop, digits
/// count the held cards, and Cancel goes back to the card that was to be taken.
fn take_action(
    action: On<Action>,
    screen: Res<Screen>,
    style: Res<Style>,
    mut choosing: ResMut<Choosing>,
    mut commands: Commands,
) {
    let Some(choice) = &screen.choice else { return };
    let count = items(choice).len();
    let first_held = count - choice.held.len();
    match *action {
        Action::Move(side) => {
            // With nothing selected yet, any arrow selects the first card that is to be picked
            // from.
            let first = if choosing.taking.is_some() { first_held } else { 0 };
            let next = choosing.selected.map(|place| beside(place, side, choice, &style));
            choosing.selected = Some(next.unwrap_or(first));
        }
        Action::Choose => {
            if let Some(place) = choosing.selected {
                choose(place, choice, &mut choosing, &mut commands);
            }
        }
        Action::ChooseItem(place) => choose(place, choice, &mut choosing, &mut commands),
        Action::Digit(digit @ 1..) => {
            let index = usize::from(digit) - 1;
            if choosing.taking.is_some() {
                choose(first_held + index, choice, &mut choosing, &mut commands);
            } else if index < choice.offer.len() {
                choose(index, choice, &mut choosing, &mut commands);
            }
        }
        Action::Cancel if choosing.taking.is_some() => choosing.selected = choosing.taking.take(),
        Action::Cancel => go_to(&mut commands, Mode::menu),
        _ => {
            if let Some(line) = action.line() {
                queue_line(&mut commands, line);
            }
        }
    }
}

/// The index in [`items`] that an arrow leads to from `place`. Left and Right go through all items
/// in order. Up and Down go to the next row, and stay about as far along it.
fn beside(place: usize, side: Side, choice: &Choice, style: &Style) -> usize {
    let last = items(choice).len() - 1;
    // A tall window has a row for each card on offer, and a wide one has one row for them all.
    let mut row_lengths =
        if style.is_tall { vec![1; choice.offer.len()] } else { vec![choice.offer.len()] };
    row_lengths.extend([choice.other_commands.len(), choice.held.len()]);
    let start_of = |row: usize| row_lengths[..row].iter().sum::<usize>();
    let row = (0..row_lengths.len()).rfind(|row| start_of(*row) <= place).unwrap_or_default();
    let new_row = match side {
        Side::Left => return place.saturating_sub(1),
        Side::Right => return last.min(place + 1),
        Side::Up => row.saturating_sub(1),
        Side::Down => (row + 1).min(row_lengths.len() - 1),
    };
    if row_lengths[new_row] == 0 {
        return place;
    }
    let column = place - start_of(row);
    let new_column = column * row_lengths[new_row] / row_lengths[row].max(1);
    start_of(new_row) + new_column
}

/// Selects the item at index `place` of [`items`], and sends its command. If the player has no room
/// for another card, choosing one only notes it, and the held card chosen next is dropped for it.
fn choose(place: usize, choice: &Choice, choosing: &mut Choosing, commands: &mut Commands) {
    let items = items(choice);
    let Some(&item) = items.get(place) else { return };
    choosing.selected = Some(place);
    match (item, choosing.taking) {
        (Item::Offered(card), _) if choice.held.len() == choice.most_held => {
            choosing.taking = Some(card);
            choosing.selected = None;
        }
        (Item::Offered(card), _) => queue_line(commands, &choice.offer[card].command),
        (Item::Command(at), _) => queue_line(commands, choice.other_commands[at].1),
        (Item::Held(held), Some(card)) => {
            let line = format!("{} {}", choice.offer[card].command, choice.held[held].command);
            queue_line(commands, &line);
        }
        // The held card is only selected, so that the footer says what it does.
        (Item::Held(_), None) => {}
    }
}

/// Marks the selected button and any card that waits to be taken. Fills the footer with what a
/// selected held card does, any question of which to drop, and the keys.
fn show_selection(
    mut buttons: Query<(&Place, &mut Selected)>,
    mut footer: Single<&mut Footer>,
    choosing: Res<Choosing>,
    screen: Res<Screen>,
    keymap: Keymap,
) {
    let Some(choice) = &screen.choice else { return };
    for (&Place(place), mut selected) in &mut buttons {
        let is_marked = [choosing.selected, choosing.taking].contains(&Some(place));
        selected.set_if_neq(Selected(is_marked));
    }
    **footer = Footer::default();
    let selected = choosing.selected.and_then(|place| items(choice).get(place).copied());
    if let Some(Item::Held(at)) = selected {
        let card = &choice.held[at];
        footer.idle = Some(format!("{} ({}): {}", card.name, card.remark, card.about).into());
    }
    footer.name_keys(keymap.arrows(), "move");
    if let Some(card) = choosing.taking {
        let question = format!("Drop which of your charms for {}?", choice.offer[card].name);
        footer.remarks.push(Span::new(question, Role::Yellow).into());
        footer.mention(Action::Choose, "drop").mention(Action::Cancel, "cancel");
    } else {
        footer.mention(Action::Choose, "take").mention(Action::Help, "help");
        footer.mention(Action::Cancel, "back");
    }
}
