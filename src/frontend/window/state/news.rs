//! What the last key or line said, at the foot of the screen.

use bevy::prelude::*;

use super::{
    Compose, Composing, HandleKey, KeyGoesTo, Playback, in_window, input::Pressed, page::OpenPage,
};
use crate::{
    arcade::{
        player::{Notices, Storage},
        registry::Change,
        screen::{Role, Span},
        session::Answered,
        text::warn,
    },
    frontend::layout::Foot,
};

/// Longer answers open as a page.
const LONGEST_MESSAGE: usize = 170;

#[derive(Resource, Default)]
pub(super) struct News(pub String);

impl News {
    fn tell(&mut self, text: &str, page: &mut OpenPage) {
        if text.len() > LONGEST_MESSAGE || text.lines().count() > 2 {
            page.open("", text.lines().map(|line| line.to_owned().into()).collect());
        } else {
            text.clone_into(&mut self.0);
        }
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<News>()
        .add_observer(tell_answer.run_if(in_window))
        .add_systems(HandleKey, clear.after(KeyGoesTo::Page).before(KeyGoesTo::Screen))
        .add_systems(Compose, (tell_notices, show, show_warning).chain().in_set(Composing::News));
}

fn tell_answer(answered: On<Answered>, mut news: ResMut<News>, mut page: ResMut<OpenPage>) {
    news.0.clear();
    if answered.change() == Change::Screen {
        page.close();
    }
    match &answered.outcome {
        Ok(reply) if !reply.page.is_empty() => page.open(reply.page_title, reply.page.clone()),
        Ok(reply) => news.tell(&reply.text, &mut page),
        Err(refusal) => news.tell(&refusal.to_string(), &mut page),
    }
}

/// Notices wait until the move has been played back, so that no key can clear one unseen.
fn tell_notices(
    playback: Res<Playback>,
    storage: Res<Storage>,
    mut notices: ResMut<Notices>,
    mut news: ResMut<News>,
    mut page: ResMut<OpenPage>,
) {
    if playback.is_still() {
        let mut notices = notices.take();
        notices.iter().for_each(warn);
        // The warning has a line of its own.
        notices
            .retain(|notice| storage.warning().is_none_or(|warning| !notice.starts_with(&warning)));
        if !notices.is_empty() {
            news.tell(&notices.join("\n\n"), &mut page);
        }
    }
}

fn show_warning(storage: Res<Storage>, mut foot: ResMut<Foot>) {
    foot.warning = storage.warning();
}

fn clear(pressed: Res<Pressed>, mut news: ResMut<News>) {
    if pressed.action.is_some() {
        news.0.clear();
    }
}

/// The news waits until the move has been played back.
pub(super) fn show(news: Res<News>, playback: Res<Playback>, mut foot: ResMut<Foot>) {
    if playback.is_still() {
        let strong = |line: &str| Span::new(line.to_owned(), Role::Strong).into();
        foot.news.extend(news.0.lines().map(strong));
    }
}
