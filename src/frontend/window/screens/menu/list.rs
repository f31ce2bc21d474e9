//! A list to choose from. The list of settings also has samples of the themes below it.

use bevy::prelude::*;

use super::choosing::{Selection, has_more_actions};
use crate::{
    arcade::{
        grid::Side,
        player::Settings,
        registry::Action,
        screen::{Line, Medium, Role, Screen, Span},
        session::{Menu, Mode},
    },
    frontend::window::{
        state::{sets::Showing, style::Style, view::View},
        widgets::{
            page::frame::{Page, page},
            rows::{Row, Rows, Setting},
            themes::theme_samples,
        },
    },
};

/// Holds the samples of the themes, while the settings are listed.
#[derive(Component)]
struct Samples;

pub(super) fn plugin(app: &mut App) {
    let is_stale = |selection: Res<Selection>, settings: Res<Settings>| {
        selection.is_changed() || settings.is_changed()
    };
    let show = (show_items, show_samples).run_if(in_state(View::List)).run_if(is_stale);
    app.add_systems(OnEnter(View::List), spawn_list)
        .add_systems(PostUpdate, show.in_set(Showing::Screens));
}

/// Spawns an empty list. Marking the selection as changed makes [`show_items`] fill it.
fn spawn_list(mut selection: ResMut<Selection>, mut commands: Commands) {
    selection.set_changed();
    commands.spawn((
        page(""),
        DespawnOnExit(View::List),
        children![
            Rows::default(),
            (Samples, Node { max_width: percent(100), flex_shrink: 0.0, ..default() })
        ],
    ));
}

/// Fills the list with a row for each item of the menu. A setting has buttons that step it. An item
/// with more actions has a `…` button, which selects it so that the footer offers them.
fn show_items(
    mut page: Single<&mut Page>,
    mut rows: Single<&mut Rows>,
    mode: Res<Mode>,
    selection: Res<Selection>,
    style: Res<Style>,
) {
    let Mode::Menu(menu) = &*mode else { return };
    page.title.clone_from(&menu.title);
    let mut list = Rows { rows: Vec::new(), focus: Some(selection.item), setting: Setting::List };
    let lines = menu.lines(0..menu.items.len(), Medium::Window);
    for (at, (head, about)) in lines.into_iter().enumerate() {
        let (pointer, role) =
            if at == selection.item { ("► ", Role::Strong) } else { ("  ", Role::Text) };
        let mut row = Row::from(Line::from(Span::new(format!("{pointer}{head}"), role)));
        if style.is_tall {
            row.below = Some(Span::new(format!("  {about}"), Role::Dim).into());
        } else {
            row.line = row.line.then(Span::new(about, Role::Dim));
        }
        row.action = Some(Action::ChooseItem(at));
        if menu.setting(at).is_some() {
            row.buttons =
                vec![("◂", Action::Adjust(at, Side::Left)), ("▸", Action::Adjust(at, Side::Right))];
        } else if has_more_actions(menu, at) {
            row.buttons = vec![("…", Action::Select(at))];
        }
        list.rows.push(row);
    }
    **rows = list;
}

/// Fills the slot with samples of the themes while the settings are listed, or else empties it.
fn show_samples(
    slot: Single<(Entity, Has<Children>), With<Samples>>,
    mode: Res<Mode>,
    mut commands: Commands,
) {
    let (slot, has_samples) = *slot;
    // Only the list of settings starts with a setting.
    let is_settings_list = matches!(&*mode, Mode::Menu(menu) if menu.setting(0).is_some());
    if !is_settings_list {
        commands.entity(slot).despawn_children();
    } else if !has_samples {
        // `Menu::sample` previews a level, to give the samples a board to show.
        commands.run_system_cached(Menu::sample.pipe(spawn_samples));
    }
}

/// Spawns a sample of each theme, showing the board of `sample`, with the current theme selected.
fn spawn_samples(
    In(sample): In<Option<Screen>>,
    slot: Single<Entity, With<Samples>>,
    settings: Res<Settings>,
    style: Res<Style>,
    mut commands: Commands,
) {
    // On a small phone the list needs the room.
    if style.is_tall && style.size.y < 40.0 * style.line() {
        return;
    }
    let chosen = settings.themes.iter().position(|theme| theme.name == settings.theme().name);
    let board = sample.and_then(|screen| screen.board);
    commands.entity(*slot).with_child(theme_samples(
        &settings,
        chosen.unwrap_or_default(),
        board.as_ref(),
        &style,
    ));
}
