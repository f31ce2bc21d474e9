//! The order of the window's systems within a frame.

use bevy::{
    camera::visibility::VisibilitySystems, input::InputSystems, prelude::*,
    text::detect_text_needs_rerender, ui::UiSystems,
};

use crate::arcade::session::refresh_screen;

/// In `PreUpdate`, around the filling of the `Screen` resource.
#[derive(SystemSet, Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Reading {
    Clock,
    Input,
    /// Whatever follows from the input, such as another screen.
    Outcome,
}

/// In `PostUpdate`, after plugins have had `Update` to change the `Screen` resource. Each step
/// spawns or changes the entities that the next one works on.
#[derive(SystemSet, Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Showing {
    News,
    /// The open screen says what its widgets should hold.
    Screens,
    /// The page's header and footer, and the area in which a game is played.
    Frames,
    /// Boards and lists.
    Contents,
    Buttons,
    /// Words, grounds and artwork.
    Parts,
    Glyphs,
}

pub(super) fn plugin(app: &mut App) {
    use Showing::*;
    let showing = (News, Screens, Frames, Contents, Buttons, Parts, Glyphs).chain();
    let input = (Reading::Clock, Reading::Input).chain();
    app.configure_sets(PreUpdate, input.after(InputSystems).before(refresh_screen))
        .configure_sets(PreUpdate, Reading::Outcome.after(refresh_screen))
        .configure_sets(
            PostUpdate,
            showing
                .before(UiSystems::Prepare)
                .before(UiSystems::Stack)
                .before(detect_text_needs_rerender)
                .before(VisibilitySystems::VisibilityPropagate),
        );
}
