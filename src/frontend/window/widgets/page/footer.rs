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

/// One entry of the footer: an action or some keys, with a label.
#[derive(Clone, PartialEq)]
pub(crate) struct Offer {
    pub action: Option<Action>,
    pub label: Cow<'static, str>,
    /// The name to show for its keys. If `None`, the key bound to the action is shown.
    pub keys: Option<String>,
    /// Whether a tall window shows it as a button. If not, it appears only in a wide window.
    pub is_button: bool,
}

/// An entry that a plugin adds to the footer, before the screen's own.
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
    /// The text to show while there is no news.
    pub(crate) idle: Option<Line>,
    /// Lines to show after the news or the idle text.
    pub(crate) remarks: Vec<Line>,
}

impl Footer {
    /// Adds an action: shown with its key in a wide window, and as a button in a tall one.
    pub fn offer(&mut self, action: Action, label: impl Into<Cow<'static, str>>) -> &mut Self {
        self.offers.push(Offer {
            action: Some(action),
            label: label.into(),
            keys: None,
            is_button: true,
        });
        self
    }

    /// Adds a reminder of an action's key. Unlike [`Self::offer`], it is left out when the footer
    /// is laid out for touch, so use it for what needs no button there, such as choosing by a tap.
    pub(crate) fn mention(&mut self, action: Action, label: &'static str) -> &mut Self {
        self.offers.push(Offer {
            action: Some(action),
            label: label.into(),
            keys: None,
            is_button: false,
        });
        self
    }

    /// Adds a label for keys that have no single action, such as the arrows.
    pub(crate) fn name_keys(&mut self, keys: Option<String>, label: &'static str) -> &mut Self {
        self.offers.push(Offer { action: None, label: label.into(), keys, is_button: false });
        self
    }

    /// Sets the name shown for the keys of the entry that was added last.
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
    /// The node for the news. It keeps a line or two free even when empty, so that news shifts
    /// nothing.
    pub(super) fn bundle(style: &Style) -> impl Bundle {
        // A tall window is narrow, so its news is more likely to wrap.
        let lines = if style.is_tall { 2.0 } else { 1.0 };
        let node = Node {
            // The extra 0.3 of a line leaves a gap between the news and the offers below it.
            min_height: px((lines + 0.3) * style.line()),
            justify_content: JustifyContent::Center,
            ..default()
        };
        (node, children![(Self, Words::new(""))])
    }
}

/// Writes the footer's text: the news, then the prompt or the screen's remarks, then any warning
/// that saving has failed.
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
        // An overlay hides the prompt, and the Questions screen shows the prompt itself.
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
    // Twelve lines at most are shown, so that the footer cannot crowd out the page.
    words.set_if_neq(Words::of_lines(clamp(&lines, style.columns(), 12)).centred());
}
