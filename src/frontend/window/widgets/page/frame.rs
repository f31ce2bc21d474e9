//! A screen's root, and its header.

use bevy::prelude::*;

use super::{
    footer::{Footer, NewsLines},
    offers::OfferBar,
};
use crate::{
    arcade::registry::Action,
    frontend::window::{
        state::{style::Style, view::View},
        widgets::{
            button::{Pressable, centred},
            themes::logo,
            words::Words,
        },
    },
};

/// The camera that draws the pages, over any that the app has.
#[derive(Component)]
pub(crate) struct PageCamera;

#[derive(Component, PartialEq)]
#[require(Node, Footer)]
pub(crate) struct Page {
    pub title: String,
}

/// The root of a screen. Its children go one below the other, between a header with this title
/// and the footer.
pub fn page(title: impl Into<String>) -> impl Bundle {
    Page { title: title.into() }
}

#[derive(Component)]
pub(crate) struct Title;

/// Gives each new page its layout, its header and its footer.
pub(super) fn add_frames(
    mut pages: Query<(Entity, &mut Node), Added<Page>>,
    camera: Single<Entity, With<PageCamera>>,
    view: Res<State<View>>,
    style: Res<Style>,
    mut commands: Commands,
) {
    for (entity, mut node) in &mut pages {
        let top_padding = if style.is_for_fingers() { 0.0 } else { style.margin() };
        *node = Node {
            width: percent(100),
            height: percent(100),
            flex_direction: FlexDirection::Column,
            align_items: AlignItems::Center,
            padding: UiRect::all(px(style.margin())).with_top(px(top_padding)),
            row_gap: px(style.margin()),
            ..default()
        };
        let header = spawn_header(&mut commands, **view, &style);
        // The automatic margins of the footer and the header centre the content between them.
        let footer = (
            Node {
                width: percent(100),
                flex_direction: FlexDirection::Column,
                flex_shrink: 0.0,
                margin: UiRect::top(auto()),
                ..default()
            },
            children![NewsLines::bundle(&style), OfferBar::default()],
        );
        commands
            .entity(entity)
            .insert(UiTargetCamera(*camera))
            .insert_child(0, header)
            .with_child(footer);
    }
}

/// Spawns a back button, the title and a help button. The home and welcome screens have a More
/// button and the logo in place of the first two. A hidden button keeps its room, so that the title
/// stays centred.
fn spawn_header(commands: &mut Commands, view: View, style: &Style) -> Entity {
    let side = style.button_height(1.6);
    let is_start_screen = matches!(view, View::Home | View::Welcome);
    let button = |sign: &'static str, action: Action, is_shown: bool| {
        let visibility = if is_shown { Visibility::Inherited } else { Visibility::Hidden };
        (
            Pressable::flat(action),
            centred(side),
            visibility,
            children![Words::new(sign).sized(1.25)],
        )
    };
    let padding = UiRect::vertical(if is_start_screen && !style.is_tall { vh(1.5) } else { px(0) });
    let mut header = commands.spawn(Node {
        width: percent(100),
        margin: UiRect::bottom(auto()),
        padding,
        ..centred(side)
    });
    header.with_children(|header| {
        header.spawn(if is_start_screen {
            button("≡", Action::More, style.is_for_fingers())
        } else {
            button("◂", Action::Cancel, true)
        });
        let mut middle = header.spawn(Node { flex_grow: 1.0, flex_basis: px(0), ..centred(0.0) });
        if is_start_screen {
            middle.with_child(logo(style));
        } else {
            middle.with_child((Title, Words::new("")));
        }
        let shows_help = !view.is_overlay() && (style.is_for_fingers() || !is_start_screen);
        header.spawn(button("?", Action::Help, shows_help));
    });
    header.id()
}

/// Shows the page's title between the header's buttons, shrunk and then cut to fit.
pub(crate) fn show_title(
    page: Single<&Page>,
    mut title: Single<&mut Words, With<Title>>,
    style: Res<Style>,
) {
    // The two buttons are square, and 1.6 lines high as in `spawn_header`. `advance` is the width
    // of a character, so this counts the characters that they leave no room for.
    let button_columns = (2.0 * style.button_height(1.6) / style.advance()).ceil() as usize;
    let room = style.columns().saturating_sub(button_columns);
    // The multiple of the usual text size at which the title would fill the room, within limits.
    let scale = (room as f32 / page.title.chars().count().max(1) as f32).clamp(1.0, 1.3);
    let mut words = Words::strong(page.title.clone(), scale);
    words.lines[0] = words.lines[0].cut(room);
    title.set_if_neq(words);
}
