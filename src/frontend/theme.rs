//! The palette: how each theme shows each role.

use crate::arcade::{
    player::ThemeName,
    screen::{Line, Role},
};

/// A colour in sRGB.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Ink(pub [u8; 3]);

const NIGHT: Ink = Ink([0x14, 0x16, 0x1c]);
const CHALK: Ink = Ink([0xdd, 0xdf, 0xe4]);
const PAPER: Ink = Ink([0xf5, 0xf1, 0xe6]);
const PRINT: Ink = Ink([0x10, 0x0f, 0x0d]);

impl ThemeName {
    #[cfg_attr(
        not(any(test, feature = "window")),
        expect(dead_code, reason = "only a window has one")
    )]
    pub fn background(self) -> Ink {
        if self == Self::Paper { PAPER } else { NIGHT }
    }

    fn ink(self, role: Role) -> Ink {
        match (self, role) {
            (Self::Paper, _) => PRINT,
            (Self::Plain, _) | (_, Role::Text) => CHALK,
            (_, Role::Dim) => Ink([0x8f, 0x96, 0xa3]),
            (_, Role::Strong) => Ink([0xff, 0xff, 0xff]),
            (_, Role::Red) => Ink([0xff, 0x5d, 0x73]),
            (_, Role::Yellow) => Ink([0xf7, 0xe9, 0x5b]),
            (_, Role::Green) => Ink([0x52, 0xd6, 0x81]),
            (_, Role::Blue) => Ink([0x5a, 0xa9, 0xff]),
            (_, Role::Orange) => Ink([0xff, 0x9d, 0x2e]),
            (_, Role::Violet) => Ink([0xd0, 0x94, 0xff]),
        }
    }

    /// Each character of the line as this theme writes it, with its colour.
    pub fn paint(self, line: &Line) -> impl Iterator<Item = (char, Ink)> {
        line.spans.iter().flat_map(move |span| {
            let (symbol, ink) = (span.symbol.filter(|_| self == Self::Shapes), self.ink(span.role));
            let rest = span.text.chars().skip(usize::from(symbol.is_some()));
            symbol.into_iter().chain(rest).map(move |character| (character, ink))
        })
    }

    /// The line as one text for each of its colours. The font has one width, so spaces keep the
    /// other colours' places.
    #[cfg(feature = "window")]
    pub fn layers(self, line: &Line) -> Vec<Layer> {
        let mut layers: Vec<Layer> = Vec::new();
        for (column, (character, ink)) in
            self.paint(line).enumerate().filter(|(_, (c, _))| *c != ' ')
        {
            let at = layers.iter().position(|layer| layer.ink == ink).unwrap_or_else(|| {
                layers.push(Layer { ink, text: String::new(), columns: 0 });
                layers.len() - 1
            });
            let layer = &mut layers[at];
            layer.text.extend(std::iter::repeat_n(' ', column - layer.columns).chain([character]));
            layer.columns = column + 1;
        }
        layers
    }
}

#[cfg(feature = "window")]
#[derive(PartialEq)]
pub(crate) struct Layer {
    pub ink: Ink,
    pub text: String,
    columns: usize,
}

#[cfg(test)]
mod tests {
    use super::*;
    use Role::*;

    const ROLES: [Role; 9] = [Text, Dim, Strong, Red, Yellow, Green, Blue, Orange, Violet];

    /// Relative luminance, as WCAG 2 defines it.
    fn luminance(Ink(channels): Ink) -> f64 {
        let linear = |value: f64| {
            if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }
        };
        channels
            .iter()
            .zip([0.2126, 0.7152, 0.0722])
            .map(|(value, weight)| linear(f64::from(*value) / 255.0) * weight)
            .sum()
    }

    #[test]
    fn all_text_has_a_contrast_of_four_and_a_half() {
        for ((name, theme), role) in
            ThemeName::ALL.into_iter().flat_map(|theme| ROLES.map(|role| (theme, role)))
        {
            let [a, b] = [theme.ink(role), theme.background()].map(|ink| luminance(ink) + 0.05);
            assert!(a.max(b) / a.min(b) >= 4.5, "{role:?} in {name}");
        }
    }

    #[test]
    fn plain_and_paper_have_one_colour() {
        for theme in [ThemeName::Plain, ThemeName::Paper] {
            assert!(ROLES.iter().all(|role| theme.ink(*role) == theme.ink(Text)));
        }
    }
}
