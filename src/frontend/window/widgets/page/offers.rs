//! The actions at the foot of the screen: keys with their words, or buttons for a finger.

use bevy::prelude::*;

use super::{
    footer::{AddedOffer, Footer, Offer},
    keypad::{Keypad, spawn_keypad},
};
use crate::{
    arcade::{
        grid::Side,
        registry::Action,
        screen::{Line, Role, Span},
        session::Mode,
    },
    frontend::window::{
        state::{keymap::Keymap, pointing::Pointing, prompt::Prompt, style::Style, view::View},
        widgets::{
            button::{Pressable, centred},
            words::Words,
        },
    },
};

/// How many buttons a phone has at its foot, beside "More".
const MOST_BUTTONS: usize = 4;

/// The bar of actions. It remembers what it shows, so that it is respawned only when that changes.
#[derive(Component, Default, PartialEq)]
#[require(Node = Node { flex_direction: FlexDirection::Column, ..default() })]
pub(super) struct OfferBar {
    offers: Vec<Offer>,
    keypad: Option<Keypad>,
}

/// Chooses the footer's entries for the open screen, overlay or prompt, and spawns them.
pub(super) fn show_offers(
    footer: Single<&Footer>,
    added: Query<&AddedOffer>,
    bar: Single<(Entity, &mut OfferBar)>,
    keymap: Keymap,
    prompt: Res<Prompt>,
    pointing: Res<Pointing>,
    view: Res<State<View>>,
    mode: Res<Mode>,
    style: Res<Style>,
    mut commands: Commands,
) {
    let (mut footer, mut keypad) = (footer.clone(), None);
    // Entries that plugins have added come first.
    footer.offers.splice(..0, added.iter().map(|added| added.0.clone()));
    if view.is_overlay() {
        footer.name_keys(keymap.arrows(), "move").mention(Action::Cancel, "close");
    } else if prompt.is_some() {
        let is_yes_or_no = mode.question().is_some_and(|question| question.ends_with("(y/n)?"));
        footer = prompt_footer(is_yes_or_no);
        // A player who is using the pointer may have no keyboard to type with.
        if pointing.is_in_use && !is_yes_or_no {
            keypad =
                Some(if **view == View::Questions { Keypad::Numbers } else { Keypad::Letters });
        }
    } else if style.is_for_fingers() {
        // A phone has room for only a few buttons. The rest are on the More screen.
        footer.offers.retain(|offer| offer.is_button);
        footer.offers.truncate(MOST_BUTTONS);
        let has_board = matches!(**view, View::Game | View::Replay | View::Editor);
        if has_board || !footer.offers.is_empty() {
            footer.offer(Action::More, "more");
        }
    }
    let mut offers = footer.offers;
    // An entry that is not a button only names a key. Drop it on a phone, or if it has no key.
    let is_keyless = |offer: &Offer| {
        offer.keys.is_none()
            && offer.action.as_ref().is_some_and(|action| keymap.is_keyless(action))
    };
    offers.retain(|offer| offer.is_button || !(style.is_for_fingers() || is_keyless(offer)));
    // An entry that names no keys of its own shows the one that is bound to its action.
    for offer in offers.iter_mut().filter(|offer| offer.keys.is_none()) {
        offer.keys = offer.action.as_ref().and_then(|action| keymap.key_for(action));
    }

    let (entity, mut bar) = bar.into_inner();
    if !bar.set_if_neq(OfferBar { offers, keypad }) {
        return;
    }
    commands.entity(entity).despawn_children().with_children(|column| {
        if let Some(keypad) = bar.keypad {
            spawn_keypad(column, keypad, &style);
        }
        if style.is_tall {
            spawn_buttons(column, &bar.offers, &style);
        } else {
            spawn_keys(column, &bar.offers, &style);
        }
    });
}

/// The footer that replaces the screen's own while a prompt asks for a yes or no, or for text.
fn prompt_footer(is_yes_or_no: bool) -> Footer {
    // `keys` wraps the key names to show beside an entry, in place of those from the keymap.
    let (mut footer, keys) = (Footer::default(), |name: &str| Some(name.to_owned()));
    if is_yes_or_no {
        footer.offer(Action::send("y"), "yes").with_keys(keys("Y Enter"));
        footer.offer(Action::Cancel, "no").with_keys(keys("Esc"));
    } else {
        footer.offer(Action::Choose, "accept").with_keys(keys("Enter"));
        footer.offer(Action::Paste, "paste").with_keys(keys("Ctrl+V"));
        footer.offer(Action::Cancel, "cancel").with_keys(keys("Esc"));
    }
    footer.mention(Action::Help, "help").with_keys(keys("F1"));
    footer
}

/// For a wide window: each entry as its key and label, which can also be clicked.
fn spawn_keys(column: &mut ChildSpawnerCommands, offers: &[Offer], style: &Style) {
    let height = style.button_height(1.3);
    // A narrow window always reserves two lines, so that the page does not shift when the keys
    // wrap.
    let lines = if style.columns() < 100 && !style.is_low { 2.0 } else { 1.0 };
    let row = Node {
        min_height: px(lines * height),
        flex_wrap: FlexWrap::Wrap,
        justify_content: JustifyContent::Center,
        align_content: AlignContent::End,
        ..default()
    };
    column.spawn(row).with_children(|row| {
        for offer in offers {
            let keys = offer.keys.as_ref().map(|keys| format!("{keys} ")).unwrap_or_default();
            let words =
                Words::new(Line::from(keys).then(Span::new(offer.label.clone(), Role::Dim)));
            let node =
                Node { padding: UiRect::horizontal(px(style.advance() * 1.2)), ..centred(height) };
            let mut entry = row.spawn((node, children![words]));
            if let Some(action) = &offer.action {
                entry.insert(Pressable::flat(action.clone()));
            }
        }
    });
}

/// For a tall window: a row of equally wide buttons, each with a symbol above its label.
fn spawn_buttons(column: &mut ChildSpawnerCommands, offers: &[Offer], style: &Style) {
    let is_roomy = style.size.y > 38.0 * style.line();
    column.spawn(Node { column_gap: px(style.margin() * 0.7), ..default() }).with_children(|row| {
        for offer in offers {
            let Some(action) = &offer.action else { continue };
            let node = Node {
                flex_direction: FlexDirection::Column,
                flex_grow: 1.0,
                flex_basis: px(0),
                height: px(style.button_height(if is_roomy { 3.8 } else { 2.8 })),
                ..centred(style.button_height(1.0))
            };
            let mut label: Vec<char> = offer.label.chars().collect();
            if let Some(first) = label.first_mut() {
                first.make_ascii_uppercase();
            }
            // `room` is the width of a button, in ordinary characters. A longer label shrinks to
            // 80% at most, and is then cut.
            let room = style.columns() / offers.len() - 1;
            let size = (room as f32 / label.len().max(1) as f32).clamp(0.8, 1.0);
            let label = Line::from(Span::new(String::from_iter(label), Role::Dim));
            // The 0.01 keeps a rounding error from cutting a label that just fits.
            let most_characters = (room as f32 / size + 0.01) as usize;
            let label = Words::new(label.cut(most_characters)).sized(size);
            let sign = Words::new(sign_of(action, offer)).sized(if is_roomy { 1.8 } else { 1.3 });
            row.spawn((Pressable::raised(action.clone()), node, children![sign, label]));
        }
    });
}

/// The symbol on an action's button. An action with none shows its key if that is one character, or
/// else a dot.
fn sign_of(action: &Action, offer: &Offer) -> String {
    let sign = match action {
        Action::Undo => "↶",
        Action::Redo => "↷",
        Action::More => "≡",
        Action::Choose | Action::StepForward => "▸",
        Action::StepBack => "◂",
        Action::ToEnd => "»",
        Action::Autoplay => "►",
        Action::New => "↻",
        Action::Share => "↗",
        Action::Edit | Action::Rename | Action::SwitchPanel => "✎",
        Action::Delete | Action::DeleteAll | Action::Cancel => "✕",
        Action::Reorder(Side::Up) => "▴",
        Action::Reorder(_) => "▾",
        Action::Paste => "↓",
        Action::ToStart => "«",
        Action::Send(line) if line == "retry" => "↺",
        Action::Send(line) if line == "end" => "■",
        Action::Send(line) if line == "skip" => "»",
        Action::Send(line) if line == "watch" => "►",
        Action::Send(_) if offer.label == "hint" => "☼",
        Action::Send(_) if offer.label == "play" => "►",
        Action::Send(_) if ["save", "yes"].contains(&&*offer.label) => "✓",
        _ => offer.keys.as_deref().filter(|key| key.chars().count() == 1).unwrap_or("●"),
    };
    sign.to_owned()
}
