//! Keyboard handling for overlays: screens that cover another, such as the help or a plugin's
//! screen. The keys work on whatever list and buttons the overlay has, so it needs no key code of
//! its own.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::actions::{act, is_for_anywhere};
use crate::{
    arcade::{grid::Side, registry::Action, session::queue_line},
    frontend::window::{
        state::{
            sets::Showing,
            view::{self, View},
        },
        widgets::{
            button::{Deed, PlainButton, Pressable, Selected},
            page::frame::Page,
            rows::Rows,
            scroll::Scroll,
        },
    },
};

/// The index of the selected button, in the order of [`Buttons::in_order`].
#[derive(Resource, Default)]
struct Focus(usize);

fn is_overlay_open(view: Res<State<View>>) -> bool {
    view.is_overlay()
}

pub(super) fn plugin(app: &mut App) {
    let forget_focus = |_: On<Add, Page>, mut focus: ResMut<Focus>| focus.0 = 0;
    app.init_resource::<Focus>()
        .add_observer(forget_focus)
        .add_observer(take_action.run_if(is_overlay_open))
        .add_systems(PostUpdate, show_focus.run_if(is_overlay_open).in_set(Showing::Screens));
}

/// The page's buttons, in the order in which they stand.
#[derive(SystemParam)]
struct Buttons<'w, 's> {
    pages: Query<'w, 's, Entity, With<Page>>,
    children: Query<'w, 's, &'static Children>,
    buttons: Query<'w, 's, &'static Pressable, With<PlainButton>>,
}

impl Buttons<'_, '_> {
    fn in_order(&self) -> Vec<Entity> {
        let all =
            self.pages.iter().flat_map(|page| self.children.iter_descendants_depth_first(page));
        all.filter(|entity| self.buttons.contains(*entity)).collect()
    }
}

/// Up and Down move through the overlay's list, if it has one. Other arrows move among its buttons.
/// Choosing presses the selected row, or else the selected button, or else closes the overlay.
fn take_action(
    action: On<Action>,
    view: Res<State<View>>,
    buttons: Buttons,
    mut lists: Query<(&mut Rows, &mut Scroll)>,
    mut focus: ResMut<Focus>,
    mut commands: Commands,
) {
    let (order, mut list) = (buttons.in_order(), lists.iter_mut().next());
    let step_of = |side: Side| if matches!(side, Side::Up | Side::Left) { -1 } else { 1 };
    match (&*action, &mut list) {
        (&Action::Move(side @ (Side::Up | Side::Down)), Some((rows, scroll))) => match rows.focus {
            Some(_) => rows.move_focus(side),
            // A list with no selected row, such as prose, scrolls instead.
            None => scroll.by(Vec2::Y * step_of(side) as f32),
        },
        (&Action::Move(side), _) => {
            focus.0 =
                focus.0.saturating_add_signed(step_of(side)).min(order.len().saturating_sub(1));
        }
        // A leap is a move by a page.
        (&Action::Leap(side), Some((_, scroll))) => {
            scroll.by_pages(IVec2::Y * step_of(side) as i32)
        }
        (Action::Choose, _) => {
            let row_action = list.and_then(|(rows, _)| rows.rows[rows.focus?].action.clone());
            let button = order.get(focus.0).and_then(|button| buttons.buttons.get(*button).ok());
            let chosen = match (row_action, button.map(|button| &button.deed)) {
                (Some(action), _) => action,
                // A button that itself sends `Choose` would come back here for ever.
                (None, Some(Deed::Act(action))) if *action != Action::Choose => action.clone(),
                _ => Action::Cancel,
            };
            commands.queue(|world: &mut World| act(world, chosen));
        }
        (Action::Cancel, _) => commands.queue(view::close_overlay),
        // Of the overlays, only a plugin's screen (`View::Own`) has its commands carried out here.
        (Action::Send(line), _) if matches!(**view, View::Own(_)) => {
            queue_line(&mut commands, line)
        }
        _ => {}
    }
}

/// Marks the overlay's focused button as selected, and the others as not.
fn show_focus(buttons: Buttons, focus: Res<Focus>, mut selected: Query<&mut Selected>) {
    for (at, button) in buttons.in_order().into_iter().enumerate() {
        if let Ok(mut selected) = selected.get_mut(button) {
            selected.set_if_neq(Selected(at == focus.0));
        }
    }
}

/// Closes the overlay and gives the action to the screen beneath. Does nothing for an action that
/// overlays handle, or that works on every screen.
pub(crate) fn pass_beneath(commands: &mut Commands, action: &Action) {
    let is_for_overlay =
        matches!(action, Action::Move(_) | Action::Leap(_) | Action::Choose | Action::Cancel);
    if !is_for_overlay && !is_for_anywhere(action) {
        let action = action.clone();
        commands.queue(view::close_overlay);
        commands.queue(|world: &mut World| act(world, action));
    }
}
