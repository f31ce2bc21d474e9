//! The colours that follow from a theme.

use std::sync::Arc;

use bevy::prelude::*;

use crate::arcade::{
    player::{Ink, LEAST_CONTRAST, Theme},
    screen::{Paint, Role},
};

/// A theme with each role's deepest tint cached, since a board needs the same few many times.
pub(crate) struct Inks {
    pub theme: Arc<Theme>,
    deepest_tints: [Ink; Role::ALL.len()],
}

impl Inks {
    pub fn of(theme: &Arc<Theme>) -> Arc<Self> {
        Arc::new(Self {
            theme: theme.clone(),
            deepest_tints: Role::ALL.map(|role| theme.tint(role, 1.0)),
        })
    }

    /// The colour of a paint that lies on this ground.
    pub fn paint(&self, paint: Paint, ground: Ink) -> Ink {
        match paint {
            Paint::Role(role) => self.theme.ink(role),
            Paint::Tint(role, depth) => {
                self.theme.tile().mix(self.deepest_tints[role as usize], depth)
            }
            Paint::Faded(role, share) => self.theme.ink(role).mix(ground, share),
            Paint::Ground => ground,
            Paint::Background => self.theme.background,
        }
    }

    /// `ground` highlighted for hover or selection, by mixing in a blend of the theme's blue and
    /// its text colour. `share` is the strength, from 0 to 1.
    pub fn lifted(&self, ground: Ink, share: f32) -> Ink {
        ground.mix(self.theme.ink(Role::Blue).mix(self.theme.ink(Role::Text), 0.6), share)
    }
}

impl From<Ink> for Color {
    fn from(ink: Ink) -> Self {
        ink.srgba().into()
    }
}

impl Theme {
    /// A tile's ground with a role's hue in it. At a `depth` of 1 it is as deep as it can be, with
    /// every piece on it still legible.
    pub fn tint(&self, role: Role, depth: f32) -> Ink {
        // Cubing each channel saturates a pale colour, so that even a little of it shows.
        let Ink(channels) = self.ink(role);
        let hue = Ink(channels.map(|channel| ((f32::from(channel) / 255.0).powi(3) * 255.0) as u8));
        let on_tiles = Role::ALL.into_iter().filter(|role| *role != Role::Dim);
        let is_legible = |share: &f32| {
            let ground = self.tile().mix(hue, *share);
            on_tiles.clone().all(|role| self.ink(role).contrast(ground) >= LEAST_CONTRAST)
        };
        // The largest share of the hue, up to 40%, that keeps every piece legible.
        let most = (1..=16).map(|step| step as f32 * 0.025).take_while(is_legible).last();
        self.tile().mix(hue, most.unwrap_or(0.0) * depth)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arcade::player::Themes;

    #[test]
    fn pieces_are_legible_on_every_tint_and_each_tint_shows() {
        for theme in Themes::default().iter() {
            for (tint, piece) in
                Role::ALL.into_iter().flat_map(|tint| Role::ALL.map(|piece| (tint, piece)))
            {
                let ground = theme.tint(tint, 1.0);
                assert!(
                    piece == Role::Dim || theme.ink(piece).contrast(ground) >= 4.5,
                    "{}",
                    theme.name
                );
                assert_ne!(ground, theme.tile(), "{tint:?} in {}", theme.name);
            }
        }
    }

    #[test]
    fn three_themes_have_one_colour() {
        let themes = Themes::default();
        let plain = themes
            .iter()
            .filter(|theme| Role::ALL.iter().all(|role| theme.ink(*role) == theme.ink(Role::Text)));
        assert_eq!(
            plain.map(|theme| &*theme.name).collect::<Vec<_>>(),
            ["plain", "paper", "symbols"]
        );
    }
}
