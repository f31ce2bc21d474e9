//! Text that covers the screen until it is closed: the help, the scores, a long answer.

use bevy::prelude::*;

use super::{
    Compose, Composing, HandleKey, KeyGoesTo,
    input::Pressed,
    keymap::{Keymap, key_list},
};
use crate::{
    arcade::{
        registry::{Action, Registry, Switches},
        screen::{Line, Medium, Screen},
        session::{Mode, help_page},
    },
    frontend::layout::{Canvas, Foot, Layout, Scroll, TextPage},
};

#[derive(Resource, Default, Deref)]
pub(super) struct OpenPage(Option<(TextPage, Scroll)>);

impl OpenPage {
    /// With no title, it takes the screen's.
    pub fn open(&mut self, title: &str, lines: Vec<Line>) {
        self.0 = Some((TextPage { title: title.to_owned(), lines, ..default() }, default()));
    }

    pub fn close(&mut self) {
        self.0 = None;
    }
}

pub(super) fn is_open(page: Res<OpenPage>) -> bool {
    page.is_some()
}

pub(super) fn plugin(app: &mut App) {
    let asks_for_help = |pressed: Res<Pressed>| pressed.action == Some(Action::Help);
    app.init_resource::<OpenPage>()
        .add_systems(HandleKey, scroll_or_close.in_set(KeyGoesTo::Page))
        .add_systems(HandleKey, open_help.run_if(asks_for_help).in_set(KeyGoesTo::Fallback))
        .add_systems(Compose, show.in_set(Composing::Page));
}

pub(super) fn open_help(
    keymap: Keymap,
    mode: Res<Mode>,
    registry: Res<Registry>,
    switches: Res<Switches>,
    mut page: ResMut<OpenPage>,
) {
    let rules = help_page(&registry, &switches, &mode, Medium::Window);
    page.open("Help", [keymap.table(), rules].concat());
}

fn scroll_or_close(mut pressed: ResMut<Pressed>, mut page: ResMut<OpenPage>) {
    let Some((_, scroll)) = &mut page.0 else { return };
    match pressed.action {
        Some(Action::Move(side)) => scroll.shift(side, 1),
        Some(Action::Leap(side)) => scroll.shift(side, scroll.page()),
        Some(Action::Choose | Action::Cancel | Action::Help) => page.close(),
        _ => {}
    }
    pressed.take();
}

fn show(
    mut page: ResMut<OpenPage>,
    screen: Res<Screen>,
    keymap: Keymap,
    layout: Res<Layout>,
    foot: Res<Foot>,
    mut canvas: ResMut<Canvas>,
) {
    let Some((page, scroll)) = &mut page.0 else { return };
    if page.title.is_empty() {
        page.title.clone_from(&screen.title);
    }
    let keys = key_list([(keymap.arrows(), "scroll"), keymap.hint(Action::Cancel, "close")]);
    *canvas =
        layout.page(page, &Foot { keys, news: Vec::new(), warning: foot.warning.clone() }, scroll);
}
