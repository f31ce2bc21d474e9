//! What a screen says at its foot, and which actions it offers there.

use std::borrow::Cow;

use bevy::prelude::*;

use crate::{
    arcade::{
        player::Storage,
        registry::Action,
        screen::{Line, Role, Span},
        session::Mode,
    },
    frontend::window::{
        state::{news::News, playback::Playback, prompt::Prompt, style::Style, view::View},
        widgets::words::{Words, clamp},
    },
};

#[derive(Clone, PartialEq)]
pub(crate) struct Offer {
    pub action: Option<Action>,
    pub label: Cow<'static, str>,
    /// What to call its keys, if not by the action's own.
    pub keys: Option<String>,
    /// Whether a tall window gives it a button. A finger needs none to move or to choose.
    pub is_button: bool,
}

/// An action that the footer offers on top of the screen's own.
#[derive(Component)]
pub(super) struct AddedOffer(pub Offer);

/// Has the footer offer an action, in a word or two: beside its key in a wide window, and as a
/// button in a tall one. Spawn it with no parent, for as long as it should be there.
pub fn offer(label: impl Into<Cow<'static, str>>, action: Action) -> impl Bundle {
    AddedOffer(Offer { action: Some(action), label: label.into(), keys: None, is_button: true })
}

/// What the open screen has at the foot of its page.
#[derive(Component, Clone, Default, PartialEq)]
pub(crate) struct Footer {
    pub(crate) offers: Vec<Offer>,
    /// What it says while there is no news.
    pub(crate) idle: Option<Line>,
    /// What it says after the news.
    pub(crate) remarks: Vec<Line>,
}

impl Footer {
    /// Offers one more action, in a word or two.
    pub fn offer(&mut self, action: Action, label: impl Into<Cow<'static, str>>) -> &mut Self {
        self.offers.push(Offer {
            action: Some(action),
            label: label.into(),
            keys: None,
            is_button: true,
        });
        self
    }

    /// The same for an action that a finger has a better way to.
    pub(crate) fn mention(&mut self, action: Action, label: &'static str) -> &mut Self {
        self.offers.push(Offer {
            action: Some(action),
            label: label.into(),
            keys: None,
            is_button: false,
        });
        self
    }

    /// Names keys that are no single action, such as the arrows.
    pub(crate) fn name_keys(&mut self, keys: Option<String>, label: &'static str) -> &mut Self {
        self.offers.push(Offer { action: None, label: label.into(), keys, is_button: false });
        self
    }

    /// Gives the last offer other keys than its action's.
    pub(crate) fn with_keys(&mut self, keys: Option<String>) -> &mut Self {
        if let Some(offer) = self.offers.last_mut() {
            offer.keys = keys;
        }
        self
    }
}

#[derive(Component)]
pub(crate) struct NewsLines;

impl NewsLines {
    /// It has room for a line or two even when it is empty, so that nothing moves with the news.
    pub(super) fn bundle(style: &Style) -> impl Bundle {
        let lines = if style.is_tall { 2.0 } else { 1.0 };
        let node = Node {
            min_height: px((lines + 0.3) * style.line()),
            justify_content: JustifyContent::Center,
            ..default()
        };
        (node, children![(Self, Words::new(""))])
    }
}

pub(super) fn show_news(
    footer: Single<&Footer>,
    mut words: Single<&mut Words, With<NewsLines>>,
    news: Res<News>,
    prompt: Res<Prompt>,
    playback: Res<Playback>,
    view: Res<State<View>>,
    mode: Res<Mode>,
    storage: Res<Storage>,
    style: Res<Style>,
) {
    let mut lines: Vec<Line> = Vec::new();
    // The news waits until the move has been played back.
    if playback.is_still() && !view.is_overlay() {
        lines.extend(news.0.lines().map(|line| Span::new(line.to_owned(), Role::Strong).into()));
    }
    match prompt.line(&mode) {
        _ if view.is_overlay() || **view == View::Questions => {}
        Some(typed) => lines.push(typed),
        None => {
            if lines.is_empty() {
                lines.extend(footer.idle.clone());
            }
            lines.extend(footer.remarks.iter().cloned());
            lines = Line::flow(&lines, style.columns());
        }
    }
    let warning =
        storage.warning().map(|cause| Span::new(format!("⚠ NOT SAVED. {cause}"), Role::Red));
    lines.extend(warning.map(Line::from));
    words.set_if_neq(Words::of_lines(clamp(&lines, style.columns(), 12)).centred());
}
