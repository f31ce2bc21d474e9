//! What can be painted and set: the pieces and the keys that plugins have registered.

use bevy::prelude::*;

use super::{counts::Counts, entries::Entries, floors::Floor, reviewer::Reviewer, tracks::Tracks};
use crate::{
    arcade::{
        grid::Side,
        number::parse_number,
        refusal::Refusal,
        screen::{Look, Role, Span},
        text::quoted,
    },
    games::candy::{
        board::{Colour, Kind, Piece},
        level::{Catalogue, Holds},
    },
};

/// The editor starts with the first brush after the blank and the hole.
const STARTING_BRUSH: usize = 2;

/// What a brush or a command puts on a cell.
#[derive(Clone)]
pub(super) enum Paint {
    /// A random candy, or in a puzzle an empty cell.
    Blank,
    Hole,
    /// With no colour, each candy gets one that its neighbours do not have, so as to make no run.
    Piece(&'static Kind, Option<Colour>),
    /// A word in the drawing of a floor.
    Floor(Floor, &'static str),
    Track(Tracks),
}

impl Paint {
    /// How the paint is shown, and its name.
    pub fn describe(&self, is_puzzle: bool) -> (Span, String) {
        match self {
            Self::Blank if is_puzzle => (Span::new("_", Role::Dim), "empty".to_owned()),
            Self::Blank => (Span::new("?", Role::Dim).symbol('·'), "random candy".to_owned()),
            Self::Hole => (Span::new(".", Role::Dim).look(Look::Gap), "hole".to_owned()),
            Self::Piece(kind, None) => (Piece::colourless(kind).span(), kind.name.to_owned()),
            Self::Piece(kind, Some(colour)) => {
                let piece = Piece::new(kind, *colour);
                (piece.span(), piece.name())
            }
            Self::Floor(floor, word) => (floor.look_of(word), format!("{} {word}", floor.key)),
            Self::Track(tracks) => ((tracks.mark)(Side::Right), tracks.noun.to_owned()),
        }
    }
}

/// One entry of the palette: a set of similar paints, such as the five plain candies.
pub(super) struct Brush {
    paints: Vec<Paint>,
    /// The index of the paint that the brush uses now.
    variant: usize,
}

impl Brush {
    pub fn has_variants(&self) -> bool {
        self.paints.len() > 1
    }

    fn take_next_variant(&mut self) {
        self.variant = (self.variant + 1) % self.paints.len();
    }
}

#[derive(Resource, Default)]
pub(super) struct Palette {
    // Each key of a plugin is in one of these five lists, by the way in which it is edited.
    pub floors: Vec<Floor>,
    pub tracks: Vec<Tracks>,
    pub counts: Vec<Counts>,
    pub entries: Vec<Entries>,
    pub fields: Vec<KeyField>,

    pub brushes: Vec<Brush>,
    /// The index of the brush that is in use.
    pub chosen: usize,
    /// The colour for brushes that have none of their own. With `None`, each cell gets its own.
    colour: Option<Colour>,
}

/// A key that is set in the panel.
pub(super) struct KeyField {
    pub key: &'static str,
    /// What stepping it starts from while the file lacks it: `false`, `0`, or nothing to step.
    pub when_unset: &'static str,
}

impl Palette {
    /// Sorts the plugins' keys by how they are edited, and makes the brushes: the blank, the hole,
    /// the floors, the pieces and the tracks, in that order.
    pub fn new(catalogue: &Catalogue, reviewer: &mut Reviewer) -> Self {
        let mut palette = Self { chosen: STARTING_BRUSH, ..default() };
        for declared in catalogue.declared_keys() {
            palette.add_key(declared.name, declared.holds.clone(), reviewer);
        }

        let mut brushes = vec![vec![Paint::Blank], vec![Paint::Hole]];
        for floor in &palette.floors {
            let words = floor.marks.iter().map(|(word, _)| *word);
            brushes.push(words.map(|word| Paint::Floor(floor.clone(), word)).collect());
        }
        brushes.extend(brushes_for_pieces(catalogue));
        brushes.extend(palette.tracks.iter().map(|tracks| vec![Paint::Track(*tracks)]));
        brushes.retain(|paints| !paints.is_empty());
        palette.brushes = brushes.into_iter().map(|paints| Brush { paints, variant: 0 }).collect();
        palette
    }

    /// Adds a plugin's key to the list that suits what the key holds.
    fn add_key(&mut self, key: &'static str, holds: Holds, reviewer: &mut Reviewer) {
        match holds {
            Holds::Number => self.fields.push(KeyField { key, when_unset: "0" }),
            Holds::Entries { columns } => self.entries.push(Entries { key, columns }),
            Holds::Floor { marks } => self.floors.push(Floor::declared(key, marks)),
            Holds::Tracks { noun, shortest, mark } => {
                self.tracks.push(Tracks { key, noun, shortest, mark });
            }
            Holds::Counts { noun } => self.counts.push(Counts { key, noun }),
            Holds::Switch => self.fields.push(KeyField { key, when_unset: "false" }),
            // The plugin has not said what the key holds, so `reviewer` tests whether it is a
            // floor.
            Holds::Anything => match Floor::guessed(key, reviewer) {
                Some(floor) => self.floors.push(floor),
                None => self.fields.push(KeyField { key, when_unset: "" }),
            },
        }
    }

    /// What the brush at this index paints now. A piece with no colour gets the palette's, if any.
    pub fn paint(&self, brush: usize) -> Paint {
        let Brush { paints, variant } = &self.brushes[brush];
        match paints[*variant].clone() {
            Paint::Piece(kind, None) => Paint::Piece(kind, self.colour),
            paint => paint,
        }
    }

    /// What the chosen brush paints now.
    pub fn paint_in_hand(&self) -> Paint {
        self.paint(self.chosen)
    }

    /// Carries out the `brush` command. `which` is the word after it, such as `3` or `next`.
    pub fn choose(&mut self, which: &str) -> Result<(), Refusal> {
        let count = self.brushes.len();
        match which {
            "next" => self.chosen = (self.chosen + 1) % count,
            "back" => self.chosen = (self.chosen + count - 1) % count,
            "other" => self.brushes[self.chosen].take_next_variant(),
            "colour" => self.take_next_colour(),
            number => self.choose_by_number(number)?,
        }
        Ok(())
    }

    /// Chooses a brush, counting from 1. Choosing the current brush again takes its next variant.
    fn choose_by_number(&mut self, typed: &str) -> Result<(), Refusal> {
        let count = self.brushes.len();
        let Ok(number) = parse_number(typed, 1..=count as u64) else {
            let message = format!(
                "{} is not a brush. Give 1 to {count}, next, back, other or colour.",
                quoted(typed)
            );
            return Err(Refusal::new("unknown_command", message));
        };
        let brush = number as usize - 1;
        if brush == self.chosen {
            self.brushes[brush].take_next_variant();
        }
        self.chosen = brush;
        Ok(())
    }

    /// Steps to the next colour. A brush whose variants are colours takes its next variant. For any
    /// other, the palette's colour steps on, with `None` after the last colour.
    fn take_next_colour(&mut self) {
        let brush = &mut self.brushes[self.chosen];
        let has_own_colours = matches!(brush.paints[0], Paint::Piece(_, Some(_)));
        if has_own_colours {
            brush.take_next_variant();
        } else {
            let next = self.colour.map_or(0, |colour| colour as usize + 1);
            self.colour = Colour::ALL.get(next).copied();
        }
    }
}

/// A brush for each group of kinds, then one for the plain candies and one for all the specials.
fn brushes_for_pieces(catalogue: &Catalogue) -> Vec<Vec<Paint>> {
    let kinds = catalogue.kinds.iter().map(|(_, kind)| *kind);
    let (specials, others): (Vec<_>, Vec<_>) = kinds
        .filter(|kind| kind.has_brush && **kind != Kind::PLAIN)
        // A special is a kind that has a blast.
        .partition(|kind| kind.blast.is_some());
    let paints = |kinds: &[&'static Kind]| -> Vec<Paint> {
        kinds.iter().map(|kind| Paint::Piece(kind, None)).collect()
    };
    // Consecutive kinds of one group share a brush. A kind with no group gets a brush to itself.
    let groups = others.chunk_by(|a, b| a.group().is_some() && a.group() == b.group());
    let mut brushes: Vec<Vec<Paint>> = groups.map(paints).collect();
    brushes.push(Colour::ALL.map(|colour| Paint::Piece(&Kind::PLAIN, Some(colour))).into());
    brushes.push(paints(&specials));
    brushes
}
