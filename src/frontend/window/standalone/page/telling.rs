//! What the game tells the page around it: its title, its prompt, its news and what is shared.

use bevy::prelude::*;

use super::bridge;
use crate::{
    arcade::{
        player::Storage,
        screen::{Line, Screen},
        session::{Answered, BACKUP_LIMIT, Mode},
    },
    frontend::window::{
        standalone::running::main_facts,
        state::{news::News, playback::Playback, prompt::Prompt},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(hand_over)
        .add_systems(Last, (show_title, note_unsaved, show_prompt, announce));
}

/// Passes a reply's shared text, download or request for a file to the page's script. A browser
/// allows these only from a script, in response to a tap.
fn hand_over(answered: On<Answered>) {
    let Ok(reply) = &answered.outcome else { return };
    if let Some(text) = &reply.share {
        bridge::share(text);
    }
    if let Some(file) = &reply.download {
        bridge::offer_file(&file.name, &file.text);
    }
    if reply.asks_for_file {
        bridge::ask_for_file(BACKUP_LIMIT as u32);
    }
}

fn show_title(window: Single<&Window, Changed<Window>>) {
    bridge::show_title(&window.title);
}

/// Tells the page whether saving is failing, so that it can warn a player who is about to leave.
fn note_unsaved(storage: Res<Storage>) {
    bridge::note_unsaved(storage.warning().is_some());
}

/// Tells the page the prompt's question and text, or that it is closed. On a phone, the page shows
/// them in a text field, which brings up the keyboard.
fn show_prompt(prompt: Res<Prompt>, mode: Res<Mode>) {
    match &**prompt {
        Some(typed) => {
            let question = mode.question().unwrap_or_else(|| "Command:".to_owned());
            bridge::show_prompt(Some(&question), typed);
        }
        None => bridge::show_prompt(None, ""),
    }
}

/// Tells screen readers what has just happened, once the move's animation is over.
fn announce(
    screen: Res<Screen>,
    news: Res<News>,
    playback: Res<Playback>,
    mut last: Local<String>,
) {
    if !playback.is_still() {
        return;
    }
    let lines = screen.banner.iter().chain(&screen.notes).chain(main_facts(&screen));
    let mut parts = vec![news.0.clone()];
    parts.extend(lines.map(Line::to_string));
    parts.push(screen.title.clone());
    // Leave out lines that are blank or only symbols, which cannot be read out.
    parts.retain(|part| part.contains(char::is_alphanumeric));
    let words = parts.join("\n");
    if words != *last {
        bridge::announce(&words);
        *last = words;
    }
}
