//! Handing an action to the open screen, and the actions that mean the same on all of them.

use bevy::prelude::*;

use crate::{
    arcade::{
        player::{Setting, Settings},
        registry::Action,
        session::{Mode, enter},
    },
    frontend::window::state::{
        autoplay,
        news::News,
        playback::Playback,
        prompt::{self, Prompt},
        view::{self, View},
    },
};

/// Whether the player wants the window to fill the screen.
#[derive(Resource, Default)]
pub(crate) struct FullScreen(pub bool);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<FullScreen>().add_observer(act_anywhere);
}

/// Offers an action to the prompt, then to autoplay, then to the open screen. Any change of screen
/// is applied before this returns, so that the next action reaches the new screen.
pub(crate) fn act(world: &mut World, action: Action) {
    // There is nothing to act on if the world has no window, or the player has quit.
    if !world.contains_resource::<Playback>() || matches!(world.resource::<Mode>(), Mode::Ended) {
        return;
    }
    view::catch_up(world);
    // An action skips the rest of the animation, and is then carried out as usual.
    world.resource_mut::<Playback>().finish();
    let is_used_up = prompt::take(world, &action) || autoplay::steer(world, &action);
    if !is_used_up {
        // The footer's message was about the previous action.
        world.resource_mut::<News>().0.clear();
        world.trigger(action);
    }
    world.flush();
    view::catch_up(world);
}

/// Whether [`act_anywhere`] handles this action.
pub(crate) fn is_for_anywhere(action: &Action) -> bool {
    use Action::*;
    matches!(
        action,
        Help | More
            | Open(_)
            | Prompt(_)
            | Theme
            | PickTheme(_)
            | Larger
            | Smaller
            | FullScreen
            | Quit
    )
}

/// Handles the actions that mean the same on every screen.
fn act_anywhere(
    action: On<Action>,
    view: Res<State<View>>,
    settings: Res<Settings>,
    mut prompt: ResMut<Prompt>,
    mut full_screen: ResMut<FullScreen>,
    mut commands: Commands,
) {
    let mut toggle = |overlay: View| {
        if **view == overlay {
            commands.queue(view::close_overlay)
        } else {
            commands.set_state(overlay)
        }
    };
    match &*action {
        Action::Help => toggle(View::Help),
        Action::More => toggle(View::More),
        Action::Open(name) => toggle(View::Own(name)),
        Action::Prompt(typed) => {
            prompt.begin_with(typed);
            commands.queue(view::close_overlay);
        }
        Action::Theme => step_setting(&mut commands, Setting::Theme, 1),
        Action::PickTheme(wanted) => {
            // A setting changes only by steps, so count those from the current theme.
            let current =
                settings.themes.iter().position(|theme| theme.name == settings.theme().name);
            let steps = *wanted as isize - current.unwrap_or_default() as isize;
            step_setting(&mut commands, Setting::Theme, steps);
        }
        Action::Larger | Action::Smaller => {
            let steps = if *action == Action::Larger { 1 } else { -1 };
            // At the largest or smallest size, a step of 0 reports the size without wrapping round.
            let is_at_end = Setting::TextSize.is_at_end(&settings, steps);
            step_setting(&mut commands, Setting::TextSize, if is_at_end { 0 } else { steps });
        }
        Action::FullScreen => full_screen.0 = !full_screen.0,
        Action::Quit => go_to(&mut commands, |_| Mode::Ended),
        _ => {}
    }
}

/// Queues a change to the `Mode` that `mode` returns, with the events that a typed line would
/// cause.
pub(crate) fn go_to(
    commands: &mut Commands,
    mode: impl FnOnce(&mut World) -> Mode + Send + 'static,
) {
    commands.queue(|world: &mut World| {
        let _ = enter(world, |world| Ok(mode(world)));
    });
}

/// Moves a setting `steps` places through its values, and shows the new value in the footer.
pub(crate) fn step_setting(commands: &mut Commands, setting: Setting, steps: isize) {
    commands.queue(move |world: &mut World| {
        setting.step(world, steps);
        let settings = world.resource::<Settings>().clone();
        world.resource_mut::<News>().0 =
            format!("{}: {}", setting.label(), setting.value(&settings));
        // If the list of settings is open, it must show the new value too.
        if let Mode::Menu(menu) = &mut *world.resource_mut::<Mode>() {
            menu.show_settings(&settings);
        }
    });
}
