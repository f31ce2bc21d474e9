//! The boards that a tour may stop at, by how late they come.

/// A 9x9 level file from `assets/tour/`. The tour adds its name, moves and target. None draws an
/// orange candy, since a charm takes that colour away.
#[derive(Clone, Copy)]
pub(crate) struct TourBoard {
    pub name: &'static str,
    pub text: &'static str,
}

macro_rules! boards {
    ($($name:literal),*) => {
        [$(TourBoard {
            name: $name,
            text: include_str!(concat!("../../../../assets/tour/", $name, ".toml")),
        }),*]
    };
}

/// Jelly and thin icing.
pub(super) const EARLY: [TourBoard; 6] =
    boards!["Meadow", "Pond", "Beach", "Frost", "Garden", "Hilltop"];
/// These bring in locks, cherries and thick icing.
pub(super) const MIDDLE: [TourBoard; 9] = boards![
    "Latch", "Orchard", "Glacier", "Marsh", "Gate", "Islands", "Cellar", "Market", "Bridge"
];
/// These bring in chocolate, belts and fuses.
pub(super) const LATE: [TourBoard; 9] =
    boards!["Cocoa", "Belt", "Fuses", "Foundry", "Railway", "Quarry", "Gateau", "Lifts", "Summit"];
