//! The player's best result beside a game, and the card that the game ends on.

use bevy::prelude::*;

use crate::{
    arcade::{
        registry::{Change, Status},
        screen::{Line, LineKind, Role, Screen, Span},
        session::{Answered, Mode, Standing},
    },
    frontend::window::{
        state::{keymap::Keymap, playback::Playback},
        widgets::{card::Card, play_area::PlayArea},
    },
};

#[derive(Resource, Default)]
pub(super) struct Ending {
    /// Whether the ending has been drawn. Until then, no key or click can dismiss it.
    pub is_seen: bool,
    /// Whether the player has moved the cursor since the ending was drawn, to inspect the board.
    pub is_looking: bool,
    /// How this game compares with the player's best, and its text for sharing.
    standing: Standing,
}

/// Marks the ending as unseen when the position changes. Works out the standing again when a game
/// opens or ends.
pub(super) fn follow_answer(
    answered: On<Answered>,
    status: Res<Status>,
    mut ending: ResMut<Ending>,
    mut commands: Commands,
) {
    let change = answered.change();
    if matches!(change, Change::Screen | Change::Move | Change::Position) {
        ending.is_seen = false;
        ending.is_looking = false;
    }
    if change == Change::Screen || (change != Change::Nothing && *status != Status::Playing) {
        commands.queue(|world: &mut World| {
            let standing = Mode::scope(world, |mode, world| match mode {
                Mode::Playing(play) => play.standing(world),
                _ => Standing::default(),
            });
            world.resource_mut::<Ending>().standing = standing;
        });
    }
}

/// What Enter does when a game has ended: the command that it sends, and its button's label.
pub(super) struct NextStep {
    pub line: &'static str,
    pub label: &'static str,
}

/// Picks the most natural thing to do after this game. The first arm that matches wins.
pub(super) fn next_step(mode: &Mode, status: Status) -> NextStep {
    let (line, label) = match mode {
        // The game asks whether to play again, and Enter answers no.
        Mode::Playing(play) if play.setup.game.closing_question.is_some() => ("n", "leave"),
        Mode::Playing(play) if play.is_test => ("edit", "edit"),
        Mode::Playing(play) if play.name_of_next(status).is_some() => ("next", "next"),
        Mode::Playing(play) if status == Status::Won && play.is_last_in_series() => {
            ("menu", "home")
        }
        Mode::Playing(play) if status == Status::Won && play.day().is_some() => {
            ("calendar", "calendar")
        }
        // Where a loss is scored too, it is a normal ending and not a failure to try again.
        Mode::Playing(play) if play.setup.game.offers_another => ("new", "another"),
        _ if status == Status::Lost => ("retry", "same deal"),
        _ => ("new", "new deal"),
    };
    NextStep { line, label }
}

/// Adds the best result to the status. Once an ended game's animation is over, fills in its card.
pub(super) fn show_ending(
    mut area: Single<&mut PlayArea>,
    keymap: Keymap,
    mode: Res<Mode>,
    status: Res<Status>,
    playback: Res<Playback>,
    mut ending: ResMut<Ending>,
    mut screen: ResMut<Screen>,
) {
    ending.is_seen |= playback.is_still() && keymap.is_at_ending();
    let Standing { best, is_new_best, marked, to_share, milestone, place, has_lesson_next } =
        &ending.standing;
    let best_so_far = best.as_ref().map(|best| format!("Best: {best}"));
    for aside in [place.clone(), best_so_far].into_iter().flatten() {
        screen.status.push(Line::from(Span::new(aside, Role::Dim)).with_kind(LineKind::Aside));
    }
    area.card = None;
    if !playback.is_still() {
        return;
    }
    // The banner says how the game ended, so a game in progress has none, and no card.
    let Some(banner) = &screen.banner else { return };
    let mut notes = screen.notes.clone();
    let mut note = |words: String, role| notes.push(Span::new(words, role).into());
    if *is_new_best && let Some(best) = best {
        note(format!("A new best! Before, it was {best}."), Role::Green);
    }
    if let Some(why_marked_as_helped) = marked {
        note(why_marked_as_helped.clone(), Role::Dim);
    }
    for line in to_share.iter().flat_map(|result| result.lines()) {
        note(line.to_owned(), Role::Blue);
    }
    let mut banner = banner.to_string();
    if let Some(milestone) = milestone {
        // This win completes something, such as a chapter. The heading that says so replaces the
        // banner's words, and the level's stars stay.
        let stars: String = banner.matches(['★', '☆']).collect();
        banner = format!("{} {stars}", milestone.heading);
        note(milestone.tally.clone(), Role::Yellow);
        note(milestone.advice.clone(), Role::Text);
    }
    if let Mode::Playing(play) = &*mode
        && let Some(next) = play.name_of_next(*status)
    {
        let lesson = if *has_lesson_next { "a lesson, then " } else { "" };
        note(format!("Next: {lesson}{next}"), Role::Strong);
    }
    area.card = Some(Card { banner, notes, next_step: next_step(&mode, *status).label });
}
