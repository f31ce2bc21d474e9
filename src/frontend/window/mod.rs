//! The window: screens that are trees of Bevy's UI nodes, in which all that is painted is text.
//!
//! A plugin adds a screen as the built-in ones do. It spawns a tree of [`widget`]s when its
//! [`View`] is entered, and any [`Action::Open`](crate::Action::Open) leads there:
//!
//! ```
//! use bevy::prelude::*;
//! use glyphcade::{
//!     Action,
//!     window::{View, widget},
//! };
//!
//! const CREDITS: View = View::Own("credits");
//!
//! fn plugin(app: &mut App) {
//!     app.add_systems(OnEnter(CREDITS), spawn_credits);
//! }
//!
//! fn spawn_credits(mut commands: Commands) {
//!     commands.spawn((
//!         widget::page("Credits"),
//!         DespawnOnExit(CREDITS),
//!         children![widget::text("Made with Bevy."), widget::button("Close", Action::Cancel)],
//!     ));
//! }
//! ```

mod devices;
pub(crate) mod headless;
mod input;
mod screens;
pub(crate) mod standalone;
mod state;
mod widgets;

use bevy::prelude::*;

pub(crate) use input::actions::act;
pub use state::{pointing::Pointing, view::View};
pub use widgets::{board::tiles::ShownTile, words::Words};

use crate::arcade::{
    registry::{Change, Reply},
    screen::Medium,
    session::Answered,
};

/// The parts that screens are made of. They follow the theme and the window's size by themselves.
pub mod widget {
    pub use super::widgets::{
        button::button,
        icon::icon,
        page::{footer::offer, frame::page},
        play_area::panel,
        rows::paragraphs,
        words::{heading, text},
    };
}

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((screens_plugin, devices::plugin));
}

/// The parts of the window that work without a display.
pub(crate) fn screens_plugin(app: &mut App) {
    app.add_plugins((state::plugin, widgets::plugin, input::plugin, screens::plugin));
}

/// Shows in the window a game that was started before the window was added.
pub(crate) fn open(world: &mut World) {
    world.insert_resource(Medium::Window);
    // The window learns of a game from `Answered`, so send the one that opening a game sends.
    world.trigger(Answered { outcome: Ok(Reply::changed(Change::Screen)), frames: Vec::new() });
    world.flush();
}
