//! Themes: the colour of each role, and whether pieces are letters or symbols.

use std::{
    str::FromStr,
    sync::{Arc, LazyLock},
};

use bevy::prelude::*;
use serde::Deserialize;

use crate::arcade::{
    screen::Role,
    text::{printable, quoted, shortened, suggestion},
};

/// What WCAG 2 asks of text.
pub(crate) const LEAST_CONTRAST: f32 = 4.5;
/// The share of the text's colour in a tile, where the theme gives tiles no colour.
const TILE_TINT: f32 = 0.07;
/// The most characters that are shown of a theme's description.
const LONGEST_ABOUT: usize = 40;

/// The first is the default.
const BUILT_IN: [(&str, &str); 5] = [
    ("plain", include_str!("../../../assets/themes/plain.toml")),
    ("paper", include_str!("../../../assets/themes/paper.toml")),
    ("colour", include_str!("../../../assets/themes/colour.toml")),
    ("shapes", include_str!("../../../assets/themes/shapes.toml")),
    ("symbols", include_str!("../../../assets/themes/symbols.toml")),
];

/// One of a theme's colours, as a byte each of red, green and blue.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Ink(pub [u8; 3]);

impl Ink {
    pub fn srgba(self) -> Srgba {
        Srgba::from_u8_array_no_alpha(self.0)
    }

    /// This colour mixed with another. At a `share` of 1 it is the other.
    pub fn mix(self, other: Self, share: f32) -> Self {
        Self(self.srgba().mix(&other.srgba(), share).to_u8_array_no_alpha())
    }

    /// The WCAG contrast ratio of two colours, from 1 (the same) to 21 (black and white).
    pub fn contrast(self, other: Self) -> f32 {
        // WCAG adds this to each luminance, for the light that a screen reflects.
        const FLARE: f32 = 0.05;
        let first = self.srgba().luminance() + FLARE;
        let second = other.srgba().luminance() + FLARE;
        first.max(second) / first.min(second)
    }
}

impl TryFrom<String> for Ink {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let digits = text.trim().trim_start_matches('#');
        match Srgba::hex(digits) {
            // Bevy also reads forms with an alpha, and a leading `+`, which a theme has no use for.
            Ok(colour) if digits.len() == 6 && !digits.starts_with('+') => {
                Ok(Self(colour.to_u8_array_no_alpha()))
            }
            _ => Err(format!("{} is not a colour such as \"#14161c\"", quoted(&text))),
        }
    }
}

/// A theme file. A role with no colour of its own has that of `text`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Theme {
    #[serde(skip)]
    pub name: String,
    #[serde(default)]
    pub about: String,
    #[serde(default)]
    pub symbols: bool,
    #[serde(default)]
    pub bold: bool,
    pub background: Ink,
    tile: Option<Ink>,
    text: Ink,
    dim: Option<Ink>,
    strong: Option<Ink>,
    red: Option<Ink>,
    yellow: Option<Ink>,
    green: Option<Ink>,
    blue: Option<Ink>,
    orange: Option<Ink>,
    violet: Option<Ink>,
}

impl Theme {
    /// The colour of this role, or that of `text` if the theme gives it none.
    pub fn ink(&self, role: Role) -> Ink {
        let role_ink = match role {
            Role::Text => None,
            Role::Dim => self.dim,
            Role::Strong => self.strong,
            Role::Red => self.red,
            Role::Yellow => self.yellow,
            Role::Green => self.green,
            Role::Blue => self.blue,
            Role::Orange => self.orange,
            Role::Violet => self.violet,
        };
        role_ink.unwrap_or(self.text)
    }

    /// The colour behind a tile's glyphs. By default it is the background, tinted with the text's.
    pub fn tile(&self) -> Ink {
        self.tile.unwrap_or(self.background.mix(self.text, TILE_TINT))
    }

    /// Refuses a theme in which some text would be hard to read.
    fn check_contrast(&self) -> Result<(), String> {
        for role in Role::ALL {
            for (ground, name) in [(self.background, "background"), (self.tile(), "tile")] {
                let contrast = self.ink(role).contrast(ground);
                if contrast < LEAST_CONTRAST {
                    let key = format!("{role:?}").to_lowercase();
                    return Err(format!(
                        "`{key}` on `{name}` has a contrast of {contrast:.2}, and needs {LEAST_CONTRAST}."
                    ));
                }
            }
        }
        Ok(())
    }
}

/// Why a key does not fit a theme, from serde's account of it.
fn misfit_in_words(message: &str) -> String {
    // Serde's message has the key at fault in backticks, and then the keys that it expected.
    let mut keys = message.split('`').skip(1).step_by(2);
    let key = keys.next().unwrap_or_default();
    if message.starts_with("missing field") {
        format!("`{key}` is missing.")
    } else if message.starts_with("unknown field") {
        format!("{} is an unknown key. {}", quoted(key), suggestion(key, keys))
    } else if message.ends_with("expected a boolean") {
        "it must be true or false.".to_owned()
    } else if message.ends_with("expected a string") {
        "it must be text in quotes.".to_owned()
    } else {
        format!("{message}.")
    }
}

impl FromStr for Theme {
    type Err = String;

    /// Reads a theme's file, and checks its contrast. The name is left empty for `Themes::add` to
    /// set.
    fn from_str(text: &str) -> Result<Self, String> {
        let mut theme: Self = toml::from_str(text).map_err(|error| {
            let before_error = &text[..error.span().map_or(0, |span| span.start)];
            let line = before_error.matches('\n').count() + 1;
            // Parsing it as a plain table tells a wrong key or value from broken TOML.
            let cause = match toml::de::DeTable::parse(text) {
                Ok(_) => misfit_in_words(error.message()),
                Err(_) => {
                    "this is not TOML. Write key = value, with quotes around a colour.".to_owned()
                }
            };
            format!("line {line}: {}", printable(&cause))
        })?;
        theme.check_contrast()?;
        theme.about = shortened(&printable(&theme.about), LONGEST_ABOUT);
        Ok(theme)
    }
}

/// The built-in themes, and then the player's.
#[derive(Debug, Clone, Deref)]
pub(crate) struct Themes(Vec<Arc<Theme>>);

impl Default for Themes {
    /// The built-in themes. They are parsed once and then cloned, as each trial world needs them
    /// too.
    fn default() -> Self {
        static PARSED: LazyLock<Themes> = LazyLock::new(|| {
            let mut themes = Themes(Vec::new());
            for (name, text) in BUILT_IN {
                themes.add(name, text).expect("the built-in themes are right");
            }
            themes
        });
        PARSED.clone()
    }
}

impl Themes {
    /// Adds a theme from the text of its file, in place of any of that name.
    pub fn add(&mut self, name: &str, text: &str) -> Result<(), String> {
        let theme =
            Arc::new(Theme { name: printable(name.trim()).to_lowercase(), ..text.parse()? });
        match self.0.iter_mut().find(|known| known.name == theme.name) {
            Some(known) => *known = theme,
            None => self.0.push(theme),
        }
        Ok(())
    }
}
