//! The program in a browser. `web/page.js` loads it, and passes on the keys that are not the browser's.

use bevy::{diagnostic::FrameCount, prelude::*};
use web_sys::{Document, wasm_bindgen::JsValue};

use super::running::{self, FRAMES_TO_OPEN};
use crate::arcade::{
    player::{Notices, Storage},
    registry::{EditorPlace, ToEdit},
    session::{Answered, Launch, Mode, Play, enter, link::read_link},
};

/// What the tab's history starts with while the editor is open. For a game it has
/// [`Play::place`].
const EDITOR: &str = "editor";

/// What the tab's history was last given.
#[derive(Resource, Default)]
struct NotedPlace(Option<String>);

/// Starts the app, which the browser then runs.
pub(crate) fn run(game: impl PluginGroup) {
    let window = Window {
        canvas: Some("#game".to_owned()),
        fit_canvas_to_parent: true,
        prevent_default_event_handling: false,
        ..default()
    };
    App::new()
        .add_plugins((running::bevy_plugins(window), game, running::plugin))
        .init_resource::<NotedPlace>()
        .add_observer(show_link)
        .add_systems(Startup, open)
        .add_systems(Last, (note_place, note_unsaved, show_title, end_loading))
        .run();
}

fn browser() -> web_sys::Window {
    web_sys::window().expect("the program runs in a page")
}

fn document() -> Document {
    browser().document().expect("a page has a document")
}

/// The tab's history keeps this through a reload, and no other tab sees it.
fn place() -> Option<String> {
    browser().history().and_then(|history| history.state()).ok()?.as_string()
}

/// `link` is what follows the page's own address. With none, the address stays as it is.
fn set_place(place: &str, link: Option<&str>) {
    let address = link.map(|link| browser().location().pathname().unwrap_or_default() + link);
    let history = browser().history();
    // A browser may refuse, and a reload then starts afresh.
    let _ = history.and_then(|history| {
        history.replace_state_with_url(&JsValue::from(place), "", address.as_deref())
    });
}

/// Goes on where this tab was before a reload, or else opens what its link asks for.
fn open(world: &mut World) {
    let place = place();
    let opened = match place.as_deref().and_then(|place| Play::save_at(world, place)) {
        Some(save) => enter(world, |world| Play::resume_file(world, &save)),
        None => match place.as_deref().and_then(|place| place.strip_prefix(EDITOR)) {
            Some(in_editor) => Launch::Edit(ToEdit::Place(in_editor.to_owned())).enter(world),
            None => return open_link(world),
        },
    };
    if let Err(refusal) = opened {
        Notices::left_alone(world, &refusal);
    }
}

fn open_link(world: &mut World) {
    let location = browser().location();
    let [query, fragment] = [location.search(), location.hash()].map(Result::unwrap_or_default);
    let opened = read_link(world, [&query, &fragment]).and_then(|launch| launch.open(world));
    match opened {
        Ok(mode) => {
            let _ = enter(world, |_| Ok(mode));
        }
        Err(refusal) => {
            world.resource_mut::<Notices>().tell(format!("This link cannot be opened: {refusal}"))
        }
    }
}

fn note_place(
    mode: Res<Mode>,
    storage: Res<Storage>,
    in_editor: Res<EditorPlace>,
    mut noted: ResMut<NotedPlace>,
) {
    let place = match &*mode {
        Mode::Playing(play) if !play.is_test => play.place(&storage),
        Mode::Playing(_) | Mode::Editing(_) => format!("{EDITOR}{}", in_editor.0),
        _ => String::new(),
    };
    if noted.0.as_ref() != Some(&place) {
        // The link stays in the address until the player leaves what it opened. A game that has
        // only got a file is still the same game.
        let has_left =
            noted.0.as_ref().is_some_and(|old| old.lines().next() != place.lines().next());
        set_place(&place, has_left.then_some(""));
        noted.0 = Some(place);
    }
}

/// `web/page.js` asks before the player leaves a page that has this attribute.
fn note_unsaved(storage: Res<Storage>, mut was_unsaved: Local<bool>) {
    let is_unsaved = storage.warning().is_some();
    if is_unsaved != *was_unsaved
        && let Some(canvas) = document().get_element_by_id("game")
    {
        // It fails only for a name that no attribute may have.
        let _ = canvas.toggle_attribute_with_force("data-unsaved", is_unsaved);
        *was_unsaved = is_unsaved;
    }
}

fn show_link(answered: On<Answered>, in_editor: Res<EditorPlace>, mut noted: ResMut<NotedPlace>) {
    if let Some(link) = answered.outcome.as_ref().ok().and_then(|reply| reply.link.as_deref()) {
        let place = format!("{EDITOR}{}", in_editor.0);
        set_place(&place, Some(link));
        // A `save` in this same frame has changed the place, which must not count as leaving it.
        noted.0 = Some(place);
    }
}

fn show_title(window: Single<&Window, Changed<Window>>) {
    document().set_title(&window.title);
}

fn end_loading(frames: Res<FrameCount>) {
    if frames.0 == FRAMES_TO_OPEN
        && let Some(loading) = document().get_element_by_id("loading")
    {
        loading.remove();
    }
}
