//! Requests from the page's own controls: the Back button, the prompt's field and the file chooser.

use std::cell::RefCell;

use bevy::{
    prelude::*,
    winit::{EventLoopProxyWrapper, WinitUserEvent},
};
use wasm_bindgen::closure::Closure;

use super::bridge;
use crate::{
    arcade::{registry::Action, session::restore_text},
    frontend::window::{
        input::actions::act,
        state::{prompt::Prompt, sets::Reading},
    },
};

thread_local! {
    /// Each request's kind and text. They come between frames, when the world cannot be reached.
    static WAITING: RefCell<Vec<(String, String)>> = const { RefCell::new(Vec::new()) };
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, listen).add_systems(PreUpdate, carry_out.in_set(Reading::Input));
}

/// Has the page's script queue each request and wake the app.
fn listen(event_loop: Res<EventLoopProxyWrapper>) {
    let event_loop = (**event_loop).clone();
    let listener = Closure::<dyn Fn(String, String)>::new(move |kind, text| {
        WAITING.with_borrow_mut(|waiting| waiting.push((kind, text)));
        // This fails only once the app has ended.
        let _ = event_loop.send_event(WinitUserEvent::WakeUp);
    });
    bridge::listen(&listener.into_js_value());
}

/// Carries out the requests that have come since the last frame. Those from the prompt's field are
/// dropped if the prompt has closed.
fn carry_out(world: &mut World) {
    for (kind, text) in WAITING.take() {
        let is_typing = world.resource::<Prompt>().is_some();
        match kind.as_str() {
            "back" => act(world, Action::Cancel),
            "restore" => restore_text(world, &text),
            "paste" if is_typing => act(world, Action::Type(text)),
            "accept" if is_typing => act(world, Action::Choose),
            // A phone's keyboard corrects whole words, so the field sends all that it holds.
            "typed" if is_typing => {
                let mut prompt = world.resource_mut::<Prompt>();
                prompt.clear();
                prompt.add(&text);
            }
            _ => {}
        }
    }
}
