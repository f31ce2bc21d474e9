//! The keys of a level that hold lists: `colours`, `drops` and `stars`.

use super::{LevelValue, MOVES_RANGE};
use crate::{arcade::refusal::Refusal, games::candy::board::Colour};

/// The cause to give when a level uses a colour that is not among its `colours`.
pub(super) fn outside_colours(colour: Colour) -> String {
    format!(
        "{} is not among this level's `colours`. Add it there, or use another.",
        colour.letter()
    )
}

/// Reads the colours in play: four or five different ones. They are sorted, so the order in which
/// they are written changes no deal.
pub(super) fn read_colours(value: &LevelValue) -> Result<Vec<Colour>, Refusal> {
    let mut colours: Vec<Colour> = Vec::new();
    for word in value.words()? {
        colours.push(word.read(str::parse::<Colour>)?);
    }
    let given = colours.len();
    colours.sort();
    colours.dedup();
    let has_repeats = colours.len() < given;
    if given < 4 || has_repeats {
        return Err(value
            .refuse("`colours` must name four or five different colours, such as \"R Y G B\"."));
    }
    Ok(colours)
}

/// Reads the colours of the first refills. Each must be one of the level's `colours`.
pub(super) fn read_drops(value: &LevelValue, colours: &[Colour]) -> Result<Vec<Colour>, Refusal> {
    let mut drops = Vec::new();
    for row in value.rows()? {
        for word in row.each_word()? {
            match word.parse() {
                Ok(colour) if colours.contains(&colour) => drops.push(colour),
                Ok(colour) => return Err(row.refuse(outside_colours(colour))),
                Err(why) => return Err(row.refuse(format!("`drops`: {why}"))),
            }
        }
    }
    Ok(drops)
}

/// Reads how many moves a win must have left to earn two stars, and three.
pub(super) fn read_stars(value: &LevelValue) -> Result<[u64; 2], Refusal> {
    let mut numbers = Vec::new();
    for word in value.words()? {
        numbers.push(word.number(0..=*MOVES_RANGE.end())?);
    }
    match numbers[..] {
        [two, three] if two <= three => Ok([two, three]),
        _ => Err(value.refuse(
            "`stars` must be the moves left for two and then for three stars, such as [4, 8].",
        )),
    }
}
