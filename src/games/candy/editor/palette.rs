//! What can be painted: every piece that is registered, and every level key that takes a drawing.

use bevy::prelude::*;

use super::{level_file::BELTS, review::Reviewer};
use crate::{
    arcade::{
        grid::{Cell, Side},
        refusal::Refusal,
        screen::{Look, Role, Span},
        text::{parse_number, quoted},
    },
    games::candy::{
        board::{Colour, Kind, Piece},
        level::DEFAULT_SIZE,
        mechanics::belt_mark,
        tools::Drawing,
    },
};

/// What a floor's drawing may have where there is none, and where there is some.
const BLANKS: [&str; 2] = ["0", "."];
const MARKS: [&str; 9] = ["1", "2", "3", "4", "5", "6", "7", "8", "9"];
const OTHER_MARKS: [&str; 3] = ["x", "X", "#"];

#[derive(Clone)]
pub(super) enum Paint {
    /// A random candy, or in a puzzle an empty cell.
    Blank,
    Hole,
    /// With no colour, a candy takes one that makes no run.
    Piece(&'static Kind, Option<Colour>),
    /// A word in the drawing of this key.
    Floor(&'static str, String),
    Belt,
}

pub(super) struct Floor {
    pub key: &'static str,
    pub blank: &'static str,
    /// Each word that it takes, and how that looks.
    marks: Vec<(&'static str, Span)>,
}

impl Floor {
    /// A key is a floor if the rules take a drawing for it, and not a lone word. So a plugin need
    /// not say that it has one.
    fn find(key: &'static str, reviewer: &mut Reviewer) -> Option<Self> {
        const MIDDLE: Cell = Cell::new(4, 4);
        let mut look_of = |blank: &str, mark: &'static str| {
            reviewer.deal(&format!("{key:?} = {mark:?}")).err()?;
            let drawing =
                Drawing::new(DEFAULT_SIZE, |cell| if cell == MIDDLE { mark } else { blank });
            reviewer.deal(&format!("{key:?} = {drawing}")).ok()?;
            let shown =
                reviewer.screen().tile(MIDDLE).and_then(|tile| tile.floors.first().cloned());
            Some((mark, shown.unwrap_or(Span::new(mark, Role::Blue).look(Look::Floor(1)))))
        };
        BLANKS.into_iter().find_map(|blank| {
            let mut marks: Vec<_> =
                MARKS.into_iter().map_while(|mark| look_of(blank, mark)).collect();
            if marks.is_empty() {
                marks.extend(OTHER_MARKS.into_iter().find_map(|mark| look_of(blank, mark)));
            }
            (!marks.is_empty()).then_some(Self { key, blank, marks })
        })
    }

    /// A word that it takes, as a drawing spells it.
    pub fn word(&self, typed: &str) -> Result<String, Refusal> {
        let known: Vec<&str> =
            [self.blank].into_iter().chain(self.marks.iter().map(|(mark, _)| *mark)).collect();
        match known.iter().find(|word| word.eq_ignore_ascii_case(typed)) {
            Some(word) => Ok((*word).to_owned()),
            None if self.is_blank(typed) => Ok(self.blank.to_owned()),
            None => Err(Refusal::new(
                "out_of_range",
                format!("{} is no {}. Use one of: {}.", quoted(typed), self.key, known.join(", ")),
            )),
        }
    }

    pub fn is_blank(&self, word: &str) -> bool {
        BLANKS.contains(&word)
    }

    pub fn span(&self, word: &str) -> Span {
        let known = self.marks.iter().find(|(mark, _)| *mark == word).map(|(_, span)| span.clone());
        known.unwrap_or(Span::new("*", Role::Blue).look(Look::Floor(1)))
    }
}

/// Some paints that are alike, of which one is chosen.
pub(super) struct Brush {
    paints: Vec<Paint>,
    variant: usize,
}

impl Brush {
    pub fn has_variants(&self) -> bool {
        self.paints.len() > 1
    }
}

#[derive(Resource)]
pub(super) struct Palette {
    pub floors: Vec<Floor>,
    pub brushes: Vec<Brush>,
    pub chosen: usize,
    colour: Option<Colour>,
}

impl Palette {
    pub fn new(reviewer: &mut Reviewer) -> Self {
        let keys: Vec<&str> =
            reviewer.catalogue().level_keys.iter().map(|(_, key, _)| *key).collect();
        let floors: Vec<Floor> = keys.iter().filter_map(|key| Floor::find(key, reviewer)).collect();
        let mut groups = vec![vec![Paint::Blank], vec![Paint::Hole]];
        for Floor { key, marks, .. } in &floors {
            groups.push(
                marks.iter().map(|(mark, _)| Paint::Floor(key, (*mark).to_owned())).collect(),
            );
        }

        let kinds = reviewer
            .catalogue()
            .kinds
            .iter()
            .map(|(_, kind)| *kind)
            .filter(|kind| **kind != Kind::PLAIN);
        let (specials, others): (Vec<_>, Vec<_>) = kinds.partition(|kind| kind.blast.is_some());
        let paints = |kinds: &[&'static Kind]| {
            kinds.iter().map(|kind| Paint::Piece(kind, None)).collect::<Vec<_>>()
        };
        for kinds in others.chunk_by(|a, b| a.group().is_some() && a.group() == b.group()) {
            groups.push(match kinds[0].group() {
                // The longest fuse comes first, and one that has burnt down cannot be drawn.
                Some("fuses") => paints(&kinds[1..]).into_iter().rev().collect(),
                _ => paints(kinds),
            });
        }
        groups.push(Colour::ALL.map(|colour| Paint::Piece(&Kind::PLAIN, Some(colour))).into());
        groups.push(paints(&specials));
        groups.extend(
            reviewer.deal(&format!("{BELTS} = [\"a5 i5\"]")).ok().map(|()| vec![Paint::Belt]),
        );
        let brushes = groups.into_iter().map(|paints| Brush { paints, variant: 0 }).collect();
        Self { floors, brushes, chosen: 2, colour: None }
    }

    pub fn floor(&self, key: &str) -> Option<&Floor> {
        self.floors.iter().find(|floor| floor.key.eq_ignore_ascii_case(key))
    }

    /// What a brush paints now.
    pub fn paint(&self, brush: usize) -> Paint {
        let Brush { paints, variant } = &self.brushes[brush];
        match paints[*variant].clone() {
            Paint::Piece(kind, None) => Paint::Piece(kind, self.colour),
            paint => paint,
        }
    }

    /// Takes the rest of `brush 3`, `brush next` and the like.
    pub fn choose(&mut self, which: &str) -> Result<(), Refusal> {
        let count = self.brushes.len();
        let has_own_colour =
            matches!(self.brushes[self.chosen].paints[0], Paint::Piece(_, Some(_)));
        let by_number = parse_number(which, 1..=count as u64).map(|number| number as usize - 1);
        match (which, by_number) {
            ("next", _) => self.chosen = (self.chosen + 1) % count,
            ("back", _) => self.chosen = (self.chosen + count - 1) % count,
            ("colour", _) if !has_own_colour => {
                let next = self.colour.map_or(0, |colour| colour as usize + 1);
                self.colour = Colour::ALL.get(next).copied();
            }
            (_, Ok(brush)) if brush != self.chosen => self.chosen = brush,
            ("other" | "colour", _) | (_, Ok(_)) => {
                let brush = &mut self.brushes[self.chosen];
                brush.variant = (brush.variant + 1) % brush.paints.len();
            }
            _ => {
                let message = format!(
                    "{} is not a brush. Give 1 to {count}, next, back, other or colour.",
                    quoted(which)
                );
                return Err(Refusal::new("unknown_command", message));
            }
        }
        Ok(())
    }

    /// How a paint looks, and what it is called.
    pub fn describe(&self, paint: &Paint, is_puzzle: bool) -> (Span, String) {
        match paint {
            Paint::Blank if is_puzzle => (Span::new("_", Role::Dim), "empty".to_owned()),
            Paint::Blank => (Span::new("?", Role::Dim).symbol('·'), "random candy".to_owned()),
            Paint::Hole => (Span::new(".", Role::Dim).look(Look::Gap), "hole".to_owned()),
            Paint::Piece(kind, None) => (Piece::colourless(kind).span(), kind.name.to_owned()),
            Paint::Piece(kind, Some(colour)) => {
                (Piece::new(kind, *colour).span(), Piece::new(kind, *colour).name())
            }
            Paint::Floor(key, word) => (
                self.floor(key).map(|floor| floor.span(word)).unwrap_or_default(),
                format!("{key} {word}"),
            ),
            Paint::Belt => (belt_mark(Side::Right), "belt".to_owned()),
        }
    }
}
