//! Where this tab is, which its history keeps through a reload and no other tab sees.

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
/// Then comes the editor's own place.
const EDITOR: &str = "editor";
/// Then comes the title of a list.
const LIST: &str = "list\n";
/// Then comes the whole save of a game that has no file to go on in.
const WHOLE_GAME: &str = "game\n";

/// What the tab's history was last told.
#[derive(Resource, Default)]
struct Noted {
    is_home: bool,
    /// Whether a line has been answered since, so that the place may have changed.
    is_stale: bool,
    /// Whether the tab has opened what it was asked to, and so is done with reading its link.
    has_begun: bool,
    /// The id of the game that the link in the address has opened.
    linked_game: Option<String>,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Noted>()
        .add_observer(follow_answer)
        .add_systems(Startup, open)
        .add_systems(Last, note_place);
}

/// Goes on where this tab was before a reload, or else opens what its link asks for.
fn open(world: &mut World) {
    match bridge::stored_place().filter(|place| !place.is_empty()) {
        Some(place) => {
            if let Err(refusal) = go_back_to(world, &place) {
                Notices::left_alone(world, &refusal);
            }
        }
        None => open_link(world),
    }
    let game = id_of_game(world.resource::<Mode>());
    let mut noted = world.resource_mut::<Noted>();
    noted.linked_game = game;
    noted.has_begun = true;
}

fn go_back_to(world: &mut World, place: &str) -> Result<(), Refusal> {
    if let Some(in_editor) = place.strip_prefix(EDITOR) {
        Launch::Edit(ToEdit::Place(in_editor.to_owned())).enter(world)
    } else if let Some(save) = place.strip_prefix(WHOLE_GAME) {
        enter(world, |world| Play::resume(world, &Save::parse(save)?))
    } else if let Some(title) = place.strip_prefix(LIST) {
        // A list within a list is not on the first menu, and the tab then stays there.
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

/// The address has a link only for as long as that leads to what is on the screen.
fn follow_answer(answered: On<Answered>, mode: Res<Mode>, mut noted: ResMut<Noted>) {
    noted.is_stale = true;
    let Ok(reply) = &answered.outcome else { return };
    match (&*mode, &reply.link) {
        (Mode::Editing(_), Some(link)) => bridge::show_link(link),
        _ if reply.change == Change::Nothing || !noted.has_begun => {}
        _ if noted.linked_game.is_some() && noted.linked_game == id_of_game(&mode) => {}
        _ => bridge::show_link(""),
    }
}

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

fn place_of(mode: &Mode, world: &mut World) -> String {
    match mode {
        Mode::Playing(play) if !play.is_test => {
            let storage = world.resource::<Storage>();
            // A game has a file to go on in only between its first move and its end. While that
            // cannot be written, a reload goes back to what could.
            let is_unfinished = *world.resource::<Status>() == Status::Playing;
            if storage.file_of(&play.id).is_some() && (is_unfinished || storage.warning().is_some())
            {
                play.place(storage)
            } else {
                format!("{WHOLE_GAME}{}", play.save(world).to_text())
            }
        }
        Mode::Playing(_) | Mode::Editing(_) => {
            format!("{EDITOR}{}", world.resource::<EditorPlace>().0)
        }
        Mode::Menu(menu) if !menu.is_top => format!("{LIST}{}", menu.title),
        _ => String::new(),
    }
}
