//! What follows from a theme: the text that it shows, and the tints between its colours.

use crate::arcade::{
    player::{Ink, LEAST_CONTRAST, Theme},
    screen::{Line, Role, Span},
};

impl Theme {
    /// The span's characters, with its symbol if this theme shows those.
    pub fn text_of(&self, span: &Span) -> String {
        let symbol = span.symbol.filter(|_| self.symbols);
        symbol.into_iter().chain(span.text.chars().skip(usize::from(symbol.is_some()))).collect()
    }

    pub fn line_of(&self, line: &Line) -> String {
        line.spans.iter().map(|span| self.text_of(span)).collect()
    }

    /// A tile's ground with a role's hue in it. At a `depth` of 1 it is as deep as it can be, with
    /// every piece on it still legible.
    pub fn tint(&self, role: Role, depth: f32) -> Ink {
        // Cubing takes the white out of a pale colour, so that a little of it goes far.
        let Ink(channels) = self.ink(role);
        let hue = Ink(channels.map(|channel| ((f32::from(channel) / 255.0).powi(3) * 255.0) as u8));
        let on_tiles = Role::ALL.into_iter().filter(|role| *role != Role::Dim);
        let is_legible = |share: &f32| {
            let ground = self.tile().mix(hue, *share);
            on_tiles.clone().all(|role| self.ink(role).contrast(ground) >= LEAST_CONTRAST)
        };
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
            for (floor, piece) in
                Role::ALL.into_iter().flat_map(|floor| Role::ALL.map(|piece| (floor, piece)))
            {
                let ground = theme.tint(floor, 1.0);
                assert!(
                    piece == Role::Dim || theme.ink(piece).contrast(ground) >= 4.5,
                    "{}",
                    theme.name
                );
                assert_ne!(ground, theme.tile(), "{floor:?} in {}", theme.name);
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
