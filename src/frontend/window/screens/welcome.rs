//! The first visit to the menu, where the player chooses a theme. The first lesson follows.

use bevy::prelude::*;

use crate::{
    arcade::{
        grid::Side,
        player::{Setting, Settings},
        registry::Action,
        screen::{Role, Screen, Span},
        session::Menu,
    },
    frontend::window::{
        input::actions::{act, step_setting},
        state::{
            keymap::Keymap,
            style::Style,
            view::{self, View},
        },
        widgets::{
            page::{footer::Footer, frame::page},
            themes::theme_samples,
            words::Words,
        },
    },
};

/// The index of the selected theme.
#[derive(Resource, Default)]
struct Choice(usize);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Choice>()
        .add_systems(OnEnter(View::Welcome), Menu::sample.pipe(spawn_welcome))
        .add_observer(choose.run_if(in_state(View::Welcome)));
}

/// Spawns a sample of each theme, showing the board of `sample`, and describes the selected theme.
fn spawn_welcome(
    In(sample): In<Option<Screen>>,
    settings: Res<Settings>,
    choice: Res<Choice>,
    keymap: Keymap,
    style: Res<Style>,
    mut commands: Commands,
) {
    let remark = Span::new("You can change it at any time, under Settings.", Role::Dim);
    let mut footer = Footer { idle: Some(remark.into()), ..default() };
    footer
        .name_keys(keymap.arrows(), "move")
        .mention(Action::Choose, "choose")
        .mention(Action::Quit, "quit");
    let board = sample.and_then(|screen| screen.board);
    let theme = &settings.themes[choice.0.min(settings.themes.len() - 1)];
    commands.spawn((
        page(""),
        footer,
        DespawnOnExit(View::Welcome),
        children![
            (
                Words::new("Choose a look").sized(1.3),
                Node { margin: UiRect::vertical(vh(2)), ..default() }
            ),
            theme_samples(&settings, choice.0, board.as_ref(), &style),
            Words::new(format!("{}: {}", theme.name, theme.about)).wrapped().centred(),
        ],
    ));
}

/// Moves the selection among the themes, or picks one. A move spawns the screen again to show it.
fn choose(
    action: On<Action>,
    settings: Res<Settings>,
    mut choice: ResMut<Choice>,
    mut commands: Commands,
) {
    match *action {
        Action::Move(side) => {
            let step = if matches!(side, Side::Left | Side::Up) { -1 } else { 1 };
            choice.0 = choice.0.saturating_add_signed(step).min(settings.themes.len() - 1);
            commands.queue(view::enter_again);
        }
        Action::Choose => {
            let picked = Action::PickTheme(choice.0);
            commands.queue(move |world: &mut World| act(world, picked));
        }
        // Every screen sets the theme at this action. This one also goes on to the first lesson.
        Action::PickTheme(_) => commands.queue(Menu::start_if_newcomer),
        // A step of 0 records the current theme as chosen, so that the welcome is not shown again.
        Action::Cancel => step_setting(&mut commands, Setting::Theme, 0),
        _ => {}
    }
}
