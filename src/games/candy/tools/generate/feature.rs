//! What `--with` can ask for.

use crate::arcade::{
    random::GameRng,
    refusal::Refusal,
    text::{quoted, suggestion},
};

/// What a generated level can have, in the order in which each is placed on the board.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Feature {
    Holes,
    Belts,
    Cherries,
    Icing,
    Chocolate,
    Locks,
    Fuses,
    Jelly,
    Fish,
    Orders,
}

const NAMED: [(&str, Feature); 10] = [
    ("holes", Feature::Holes),
    ("icing", Feature::Icing),
    ("jelly", Feature::Jelly),
    ("orders", Feature::Orders),
    ("locks", Feature::Locks),
    ("cherries", Feature::Cherries),
    ("fuses", Feature::Fuses),
    ("chocolate", Feature::Chocolate),
    ("belts", Feature::Belts),
    ("fish", Feature::Fish),
];

impl Feature {
    /// Reads a list such as `jelly,locks`. Returns each feature once, in the order of placing.
    pub fn parse_all(text: &str) -> Result<Vec<Self>, Refusal> {
        let mut features = Vec::new();
        for word in text.split([',', ' ']).filter(|word| !word.is_empty()) {
            let Some((_, feature)) = NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(word))
            else {
                let fix = suggestion(word, NAMED.map(|(name, _)| name));
                return Err(Refusal::new(
                    "bad_option",
                    format!("{} is not a mechanic. {fix}", quoted(word)),
                ));
            };
            features.push(*feature);
        }
        features.sort();
        features.dedup();
        Ok(features)
    }

    /// Holes, which give the board an outline, and two other features at random.
    pub fn choose_some(rng: &mut GameRng) -> Vec<Self> {
        let mut features = NAMED.map(|(_, feature)| feature);
        // Holes are first in `NAMED`. They are left out of the shuffle, so they are always chosen.
        rng.shuffle(&mut features[1..]);
        // Sorting puts them in the order in which they must be placed on the board.
        features[..3].sort();
        features[..3].to_vec()
    }

    pub fn name(self) -> &'static str {
        NAMED.iter().find(|(_, feature)| *feature == self).map_or("", |(name, _)| name)
    }

    /// An adjective for the name of a level with this feature, and a tip for that level.
    pub fn flavour(self) -> (&'static str, &'static str) {
        match self {
            Self::Holes => ("Sugar", "Candies fall straight through the holes."),
            Self::Belts => ("Rolling", "The belts move after every move, so look one step ahead."),
            Self::Cherries => ("Cherry", "Clear the way under each cherry."),
            Self::Icing => ("Frosted", "Match beside the icing to make room early."),
            Self::Chocolate => {
                ("Cocoa", "Break some chocolate with each move, and it cannot spread.")
            }
            Self::Locks => ("Caged", "A locked candy counts in a run, which opens it."),
            Self::Fuses => ("Fizzing", "See to the shortest fuse first."),
            Self::Jelly => ("Wobbly", "Save your specials for the jelly that is hard to reach."),
            Self::Fish => ("Fishy", "Four in a square make a fish."),
            Self::Orders => ("Mixed", "Only some colours count, and cascades count too."),
        }
    }
}
