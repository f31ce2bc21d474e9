//! The message that answers the player's last key or line.

use bevy::prelude::*;

use super::{
    playback::Playback,
    sets::Showing,
    view::{self, View},
};
use crate::arcade::{
    player::{Notices, Storage},
    registry::Change,
    screen::Line,
    session::Answered,
    text::warn,
};

/// An answer of more characters than this gets a screen of its own.
const LONGEST_MESSAGE: usize = 170;

/// The short message shown in the footer.
#[derive(Resource, Default)]
pub(crate) struct News(pub String);

/// What [`View::Answer`] shows.
#[derive(Resource, Default)]
pub(crate) struct LongAnswer {
    /// If this is empty, the title of the screen beneath is used.
    pub title: &'static str,
    pub lines: Vec<Line>,
}

impl Answered {
    /// How much of the screen the answer changed. A refusal changes nothing.
    pub(crate) fn change(&self) -> Change {
        self.outcome.as_ref().map_or(Change::Nothing, |reply| reply.change)
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<News>()
        .init_resource::<LongAnswer>()
        .add_observer(tell_answer)
        .add_systems(PostUpdate, tell_notices.in_set(Showing::News));
}

/// Shows the text in the footer, or on a screen of its own if it is long.
pub(crate) fn tell(commands: &mut Commands, text: String) {
    if text.chars().count() > LONGEST_MESSAGE || text.lines().count() > 2 {
        open_page(commands, "", text.lines().map(|line| line.to_owned().into()).collect());
    } else {
        commands.insert_resource(News(text));
    }
}

/// Shows text that the player has shared, and whether it reached the clipboard.
pub(crate) fn tell_shared(commands: &mut Commands, text: &str, is_copied: bool) {
    let verdict = if is_copied {
        "Copied to the clipboard:"
    } else {
        "There is no clipboard to copy this to:"
    };
    let message = format!("{verdict}\n{text}");
    // A daily's result has three lines, which are too few for a screen of their own.
    if text.chars().count() <= LONGEST_MESSAGE && text.lines().count() <= 3 {
        commands.insert_resource(News(message));
    } else {
        tell(commands, message);
    }
}

/// Shows the lines on a screen of their own. An empty `title` keeps that of the screen beneath.
fn open_page(commands: &mut Commands, title: &'static str, lines: Vec<Line>) {
    commands.insert_resource(LongAnswer { title, lines });
    commands.set_state(View::Answer);
}

/// Replaces the last message with the reply to a command, or with its refusal. If the command
/// opened another screen, any overlay is closed so that the new screen can be seen.
fn tell_answer(answered: On<Answered>, mut news: ResMut<News>, mut commands: Commands) {
    news.0.clear();
    if answered.change() == Change::Screen {
        commands.queue(view::close_overlay);
    }
    match &answered.outcome {
        Ok(reply) if !reply.page.is_empty() => {
            open_page(&mut commands, reply.page_title, reply.page.clone())
        }
        // Whatever shares the text reports the result itself.
        Ok(reply) if reply.share.is_some() => {}
        Ok(reply) => tell(&mut commands, reply.text.clone()),
        Err(refusal) => tell(&mut commands, refusal.to_string()),
    }
}

/// Shows the waiting notices once the animation is over. Any earlier, a key pressed to skip the
/// animation would clear them unread.
fn tell_notices(
    playback: Res<Playback>,
    storage: Res<Storage>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    if !playback.is_still() {
        return;
    }
    let mut notices = notices.take();
    // Each is also written to standard error, or to a browser's console.
    notices.iter().for_each(warn);
    // The footer already shows the storage warning, so drop any notice that repeats it.
    notices.retain(|notice| storage.warning().is_none_or(|warning| !notice.starts_with(&warning)));
    if !notices.is_empty() {
        tell(&mut commands, notices.join("\n\n"));
    }
}
