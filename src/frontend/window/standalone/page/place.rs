//! Remembers which screen this tab is on, as a string called its place. The place is kept in the
//! tab's history, so it survives a reload and no other tab sees it.

use bevy::prelude::*;

use super::bridge;
use crate::{
    arcade::{
        player::{Notices, Save, Storage},
        refusal::Refusal,
        registry::{Change, EditorPlace, Status, ToEdit},
        session::{Answered, Launch, Mode, Play, enter, execute, link::read_link},
    },
    frontend::window::state::view::View,
};

// A place starts with one of these three, or else it is a `Play::place`.
/// The prefix for the editor. The text of `EditorPlace` follows.
const EDITOR: &str = "editor";
/// The prefix for a list. Its title follows.
const LIST: &str = "list\n";
/// The prefix for a game that has no save file to resume from. Its whole save follows.
const WHOLE_GAME: &str = "game\n";

/// What the tab's history was last told.
#[derive(Resource, Default)]
struct Noted {
    is_home: bool,
    /// Whether a line has been answered since, so that the place may have changed.
    is_stale: bool,
    /// Whether start-up is over. Until then, the link in the address must not be cleared.
    has_begun: bool,
    /// The id of the game that was opened at start-up, by a link or after a reload.
    linked_game: Option<String>,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Noted>()
        .add_observer(follow_answer)
        .add_systems(Startup, open)
        .add_systems(Last, note_place);
}

/// Returns to where this tab was before a reload, or else opens what its link asks for.
fn open(world: &mut World) {
    match bridge::stored_place().filter(|place| !place.is_empty()) {
        Some(place) => {
            if let Err(refusal) = go_back_to(world, &place) {
                // Tells the player why the game or level cannot be reopened.
                Notices::left_alone(world, &refusal);
            }
        }
        None => open_link(world),
    }
    // Any link in the address is taken to lead to the game that is now open, even after a reload.
    // `follow_answer` leaves the link there for as long as that game is on the screen.
    let game = id_of_game(world.resource::<Mode>());
    let mut noted = world.resource_mut::<Noted>();
    noted.linked_game = game;
    noted.has_begun = true;
}

/// Reopens the screen that [`place_of`] described as `place`. If the list or the save that it names
/// is gone, nothing opens and that is no error.
fn go_back_to(world: &mut World, place: &str) -> Result<(), Refusal> {
    if let Some(in_editor) = place.strip_prefix(EDITOR) {
        Launch::Edit(ToEdit::Place(in_editor.to_owned())).enter(world)
    } else if let Some(save) = place.strip_prefix(WHOLE_GAME) {
        enter(world, |world| Play::resume(world, &Save::parse(save)?))
    } else if let Some(title) = place.strip_prefix(LIST) {
        // Only a list on the top menu can be reopened. For a nested one, the tab stays on the top
        // menu.
        let is_on_menu = match world.resource::<Mode>() {
            Mode::Menu(menu) => menu.items.iter().any(|item| item.label == title),
            _ => false,
        };
        if is_on_menu { execute(world, title).map(drop) } else { Ok(()) }
    } else if let Some(save) = Play::save_at(world, place) {
        enter(world, |world| Play::resume_file(world, &save))
    } else {
        Ok(())
    }
}

/// Opens what the query or fragment of the page's address asks for, or tells the player why not.
fn open_link(world: &mut World) {
    let location = web_sys::window().expect("the program runs in a page").location();
    let [query, fragment] = [location.search(), location.hash()].map(Result::unwrap_or_default);
    match read_link(world, [&query, &fragment]).and_then(|launch| launch.open(world)) {
        Ok(mode) => {
            let _ = enter(world, |_| Ok(mode));
        }
        Err(refusal) => {
            world.resource_mut::<Notices>().tell(format!("This link cannot be opened: {refusal}"))
        }
    }
}

fn id_of_game(mode: &Mode) -> Option<String> {
    if let Mode::Playing(play) = mode { Some(play.id.clone()) } else { None }
}

/// Marks the place as stale, and updates the link in the address: it shows a link that the editor
/// has made, and clears one that no longer leads to what is on the screen.
fn follow_answer(answered: On<Answered>, mode: Res<Mode>, mut noted: ResMut<Noted>) {
    noted.is_stale = true;
    let Ok(reply) = &answered.outcome else { return };
    match (&*mode, &reply.link) {
        (Mode::Editing(_), Some(link)) => bridge::show_link(link),
        // The link stays if nothing has changed, during start-up, and while its game is open.
        _ if reply.change == Change::Nothing || !noted.has_begun => {}
        _ if noted.linked_game.is_some() && noted.linked_game == id_of_game(&mode) => {}
        _ => bridge::show_link(""),
    }
}

/// Writes the current place to the tab's history, if it may have changed.
fn note_place(world: &mut World) {
    let is_home = matches!(world.resource::<State<View>>().get(), View::Home | View::Welcome);
    let noted = world.resource::<Noted>();
    if !noted.is_stale && is_home == noted.is_home {
        return;
    }
    let place = Mode::scope(world, |mode, world| place_of(mode, world));
    bridge::note_place(&place, is_home);
    let mut noted = world.resource_mut::<Noted>();
    noted.is_home = is_home;
    noted.is_stale = false;
}

/// The place from which [`go_back_to`] reopens this screen. It is empty for a screen that is not
/// returned to, such as the top menu.
fn place_of(mode: &Mode, world: &mut World) -> String {
    match mode {
        Mode::Playing(play) if !play.is_test => {
            let storage = world.resource::<Storage>();
            // A game can be resumed from its file only between its first move and its end, so at
            // other times the place holds the whole save. But if storage warns that saving fails,
            // point to the file even after the end, so that a reload returns to the last saved
            // state.
            let is_unfinished = *world.resource::<Status>() == Status::Playing;
            if storage.file_of(&play.id).is_some() && (is_unfinished || storage.warning().is_some())
            {
                play.place(storage)
            } else {
                format!("{WHOLE_GAME}{}", play.save(world).to_text())
            }
        }
        // A game that tests the editor's level goes back to the editor.
        Mode::Playing(_) | Mode::Editing(_) => {
            format!("{EDITOR}{}", world.resource::<EditorPlace>().0)
        }
        Mode::Menu(menu) if !menu.is_top => format!("{LIST}{}", menu.title),
        _ => String::new(),
    }
}
