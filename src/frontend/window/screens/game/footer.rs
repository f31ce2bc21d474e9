//! What a game offers and says at the foot of the screen.

use bevy::prelude::*;

use super::ending::next_step;
use crate::{
    arcade::{
        grid::{Cell, Side},
        player::Settings,
        registry::{Action, CURSOR_CELL, Change, Controls, GameInfo, Scope, Status},
        screen::{Role, Screen, Span},
        session::{Answered, Mode},
    },
    frontend::window::{
        state::{
            autoplay::Autoplay, cursor::Cursor, keymap::Keymap, playback::Playback,
            pointing::Pointing, style::Style,
        },
        widgets::page::footer::Footer,
    },
};

/// Whether the player has made a move in any game since start-up. Until then, the footer has tips
/// about themes and dragging.
#[derive(Resource, Default)]
pub(super) struct HasMoved(bool);

/// Notes that the player has made a move, which ends the footer's tips for beginners.
pub(super) fn follow_answer(answered: On<Answered>, mut has_moved: ResMut<HasMoved>) {
    has_moved.0 |= answered.change() == Change::Move;
}

/// Lists the footer's actions for one of four cases: a game that is stepped through, such as Doors;
/// a game that has ended; a question that a cell answers; or a game in progress.
pub(super) fn offer_actions(
    mut footer: Single<&mut Footer>,
    keymap: Keymap,
    mode: Res<Mode>,
    status: Res<Status>,
    cursor: Res<Cursor>,
    playback: Res<Playback>,
    autoplay: Res<Autoplay>,
    screen: Res<Screen>,
    style: Res<Style>,
) {
    let Some(game) = keymap.game() else { return };
    footer.offers.clear();
    if game.has_steps {
        footer.name_keys(keymap.arrows(), "move");
        footer.offer(Action::StepBack, "back").offer(Action::StepForward, "forward");
        if game.autoplay.is_some() {
            footer
                .offer(Action::Autoplay, autoplay.label())
                .with_keys(keymap.key_for(&Action::Choose));
        }
        if *autoplay != Autoplay::Off || screen.is_midway {
            footer.offer(Action::ToEnd, "skip");
        } else if game.closing_question.is_some() {
            // The last step is showing, and `y` answers the question of whether to play again.
            footer.offer(Action::send("y"), "again").with_keys(Some("Y".to_owned()));
        }
    } else if keymap.is_at_ending() && playback.is_still() {
        // Enter takes the next step, so that step is not offered a second time below.
        let next = next_step(&mode, *status);
        footer.offer(Action::Choose, next.label);
        if !keymap.is_test() {
            footer.offer(Action::Share, "copy");
        }
        if next.line != "retry" {
            footer.offer(Action::send("retry"), if style.is_tall { "retry" } else { "same deal" });
        }
        if game.has_undo {
            footer.offer(Action::Undo, "undo");
        }
        if next.line != "new" && !screen.hides_seed {
            footer.offer(Action::New, "new deal");
        }
    } else if mode.cell_question().is_some() {
        footer.name_keys(keymap.arrows(), "move").mention(Action::Choose, "choose");
        footer.offer(Action::Cancel, "cancel");
        return;
    } else {
        offer_moves(&mut footer, game, &keymap, &cursor);
    }
    footer.mention(Action::More, "more").mention(Action::Help, "help");
    // While a piece is picked up, Cancel puts it down and does not leave.
    if !cursor.is_picked {
        footer.mention(Action::Cancel, if keymap.is_test() { "edit" } else { "back" });
    }
}

/// Fills the footer for a game in progress: its controls, undo and redo, and its own bindings.
fn offer_moves(footer: &mut Footer, game: &GameInfo, keymap: &Keymap, cursor: &Cursor) {
    let arrows = keymap.arrows();
    match game.controls {
        Some(Controls::Push(_)) if cursor.is_picked => {
            footer.name_keys(arrows, "swap").mention(Action::Choose, "put down")
        }
        Some(Controls::Push(_)) => footer
            .name_keys(arrows, "move")
            .mention(Action::Choose, "pick up")
            .name_keys(Some("Shift".to_owned()), "swap"),
        Some(Controls::Press(verb, _) | Controls::Tiles(verb)) => {
            footer.name_keys(arrows, "move").mention(Action::Choose, verb)
        }
        Some(Controls::Steer(_)) => footer.name_keys(arrows, "move"),
        None => footer.offer(Action::Prompt("".into()), "type a command"),
    };
    let game_bindings: Vec<_> =
        keymap.in_force().filter(|binding| matches!(binding.scope, Scope::Game(_))).collect();
    if game.has_undo || game.has_own_undo {
        footer.offer(Action::Undo, "undo");
        // A tall window shows only four buttons, so Redo gives way to the game's own actions.
        if game_bindings.len() < 3 {
            footer.offer(Action::Redo, "redo");
        }
    }
    if keymap.is_endless() {
        footer.offer(Action::send("end"), "end");
    }
    for binding in game_bindings {
        let action = match &binding.action {
            // A command that needs a cell asks the player for one when its button is pressed.
            Action::Send(line) if line.contains(CURSOR_CELL) => Action::Aim(line.clone()),
            action => action.clone(),
        };
        footer.offer(action, binding.label).with_keys(keymap.key_for(&binding.action));
    }
}

/// Sets the footer's text: a tip or a description of the current cell, and then any open question
/// or the tip about themes.
pub(super) fn add_remarks(
    mut footer: Single<&mut Footer>,
    keymap: Keymap,
    mode: Res<Mode>,
    screen: Res<Screen>,
    cursor: Res<Cursor>,
    pointing: Res<Pointing>,
    playback: Res<Playback>,
    settings: Res<Settings>,
    has_moved: Res<HasMoved>,
    style: Res<Style>,
) {
    let Some(game) = keymap.game() else { return };
    let needs_touch_tip = style.is_tall && !has_moved.0;
    let idle_text = match (game.controls, &screen.board) {
        // A command is waiting for the player to choose its cell.
        _ if cursor.aimed.is_some() => Some("Choose a cell for it.".to_owned()),
        // No cell is described during an animation, or at a game's end in a tall window.
        _ if !playback.is_still() || (screen.banner.is_some() && style.is_tall) => None,
        // Nor is one if the game draws its own cursor, or has no board.
        (Some(Controls::Steer(_)), _) | (_, None) => None,
        (Some(Controls::Push(_)), _) if needs_touch_tip && !cursor.is_picked => {
            Some("Drag a piece, or choose two.".to_owned())
        }
        (_, Some(board)) => {
            let pointed = if pointing.is_in_use { pointing.cell } else { None };
            board.describe(pointed.unwrap_or(cursor.cell))
        }
    };
    footer.idle = idle_text.map(|words| Span::new(words, Role::Dim).into());
    footer.remarks.clear();
    // In a lesson, how to make the move that it asks for replaces all other text.
    if let Some((cell, side)) = screen.guided
        && playback.is_still()
    {
        let uses_pointer = pointing.is_in_use || style.is_for_fingers();
        let how = how_to_push(cell, side, uses_pointer, &cursor, &keymap);
        footer.idle = None;
        footer.remarks.push(Span::new(how, Role::Yellow).into());
        return;
    }
    let is_at_end = playback.is_still() && !screen.is_midway;
    let closing_question = if is_at_end { game.closing_question } else { None };
    if let Some(question) = mode.cell_question().or(closing_question.map(str::to_owned)) {
        footer.remarks.push(Span::new(question, Role::Strong).into());
    } else if let Some(key) = keymap.key_for(&Action::Theme)
        && settings.chosen_theme.is_none()
        && !has_moved.0
        && !style.is_for_fingers()
    {
        footer.remarks.push(Span::new(format!("{key} changes the look."), Role::Dim).into());
    }
}

/// How to make a lesson's move from where the cursor is, in the names of the player's own keys.
fn how_to_push(
    cell: Cell,
    side: Side,
    uses_pointer: bool,
    cursor: &Cursor,
    keymap: &Keymap,
) -> String {
    let keys = keymap.key_for(&Action::Choose).zip(keymap.key_for(&Action::Move(side)));
    match keys {
        Some((choose, arrow)) if !uses_pointer => match (cursor.cell == cell, cursor.is_picked) {
            (true, true) => format!("Now press {arrow} to swap it."),
            (true, false) => format!("Press {choose} to pick up {cell}, then {arrow}. Or drag it."),
            (false, true) => format!("Press {choose} to put that down, and move to {cell}."),
            (false, false) => format!("Move to {cell}, and press {choose} to pick it up."),
        },
        _ => format!("Drag the marked candy {}, along the arrow.", side.name()),
    }
}
