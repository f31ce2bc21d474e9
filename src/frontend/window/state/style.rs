//! The theme and the size of text, as they follow from the settings and the window.

use std::sync::Arc;

use bevy::{prelude::*, window::PrimaryWindow};

use super::{
    font::{ADVANCE, FontStep, LINE_HEIGHT},
    inks::Inks,
    sets::Reading,
};
use crate::arcade::{player::Settings, screen::IsUpright, session::refresh_screen};

/// The smallest font size that is easy to read, in logical pixels.
const LEGIBLE: f32 = 7.0 / ADVANCE;
/// The least width and height of a touch target, in logical pixels.
pub(crate) const FINGER: f32 = 44.0;

/// The colours and sizes that all widgets use. Lengths are in logical pixels, as `Node` takes them,
/// but a [`FontStep`] is in physical pixels.
#[derive(Resource, Clone)]
pub(crate) struct Style {
    pub inks: Arc<Inks>,
    /// The font of ordinary text. The board and the headings have their own sizes.
    pub font: FontStep,
    /// Physical pixels to a logical one.
    pub scale: f32,
    /// The player's text size setting, as a factor. 1 is the default.
    pub zoom: f32,
    /// Whether to use the phone layout: parts stacked vertically, with buttons for a finger.
    pub is_tall: bool,
    /// Whether the window is wide but as low as a phone on its side.
    pub is_low: bool,
    /// The window's size. A change to this alone does not mark the resource as changed.
    pub size: Vec2,
}

impl Style {
    /// Chooses the layout and the font for a window of `size` logical pixels.
    fn new(size: Vec2, scale: f32, settings: &Settings, inks: Arc<Inks>) -> Self {
        // The font size at which this many columns and rows of text fill the window.
        let fitting = |columns: f32, rows: f32| {
            f32::min(size.x / (columns * ADVANCE), size.y / (rows * LINE_HEIGHT))
        };
        // The phone layout is for a window that is clearly higher than wide, or is just narrow.
        let is_tall = size.y > size.x * 1.05 || size.x < 480.0;
        // The size that suits the layout, and the largest that the player may zoom to.
        let (fits, most) = if is_tall {
            (fitting(39.0, 30.0), fitting(30.0, 25.0))
        } else {
            (fitting(88.0, 32.0), fitting(60.0, 20.0))
        };
        // Above this size, text grows more slowly than the window, to leave more room for the
        // board.
        let comfortable = 14.0;
        let natural = fits.min(comfortable + (fits - comfortable) * 0.6).max(LEGIBLE);
        // Each step of the text size setting makes text an eighth larger.
        let zoom = 1.125_f32.powi(settings.text_size as i32);
        let font = FontStep::at_most((natural * zoom).min(most) * scale);
        // Lower than this, buttons for a finger would leave no room for a whole board.
        let is_low = !is_tall && (360.0..480.0).contains(&size.y);
        Self { inks, font, scale, zoom, is_tall, is_low, size }
    }

    /// Whether the window has a phone's shape, upright or on its side.
    pub fn is_for_fingers(&self) -> bool {
        self.is_tall || self.is_low
    }

    /// The width of a character.
    pub fn advance(&self) -> f32 {
        self.font.advance() / self.scale
    }

    /// The height of a line.
    pub fn line(&self) -> f32 {
        self.font.line() / self.scale
    }

    /// The space around the page, and between its larger parts.
    pub fn margin(&self) -> f32 {
        (self.advance() * 0.8).round()
    }

    /// How many characters fit across the page.
    pub fn columns(&self) -> usize {
        self.font.columns((self.size.x - 2.0 * self.margin()) * self.scale)
    }

    /// The height of a button of `lines` lines of text. On a phone it is at least [`FINGER`].
    pub fn button_height(&self, lines: f32) -> f32 {
        (lines * self.line()).round().max(if self.is_for_fingers() { FINGER } else { 0.0 })
    }
}

impl FromWorld for Style {
    /// A style for a desktop window, which serves until [`follow_window`] has seen the real one.
    fn from_world(world: &mut World) -> Self {
        let settings = world.resource::<Settings>();
        Self::new(Vec2::new(1180.0, 760.0), 1.0, settings, Inks::of(settings.theme()))
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Style>()
        .add_systems(PreUpdate, follow_window.after(Reading::Input).before(refresh_screen));
}

/// Keeps the [`Style`] in line with the window's size and the settings.
fn follow_window(
    window: Single<&Window, With<PrimaryWindow>>,
    ui_scale: Res<UiScale>,
    settings: Res<Settings>,
    mut style: ResMut<Style>,
    mut is_upright: ResMut<IsUpright>,
) {
    // A window with no area, as when it is minimised, keeps the style that it had.
    if window.size().min_element() < 1.0 {
        return;
    }
    let is_same_theme = Arc::ptr_eq(&style.inks.theme, settings.theme());
    let inks = if is_same_theme { style.inks.clone() } else { Inks::of(settings.theme()) };
    let new =
        Style::new(window.size() / ui_scale.0, window.scale_factor() * ui_scale.0, &settings, inks);
    is_upright.set_if_neq(IsUpright(new.is_tall));
    let looks = |style: &Style| (style.font, style.scale, style.zoom, style.is_tall, style.is_low);
    if is_same_theme && looks(&new) == looks(&style) {
        // Marking the style as changed would respawn the open screen at every step of a resize.
        style.bypass_change_detection().size = new.size;
    } else {
        *style = new;
    }
}
