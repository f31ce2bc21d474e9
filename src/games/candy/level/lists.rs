//! The keys of a level that hold lists: `colours`, `drops` and `stars`.

use super::{LevelValue, MOVES_RANGE};
use crate::{arcade::refusal::Refusal, games::candy::board::Colour};

pub(super) fn outside_colours(colour: Colour) -> String {
    format!(
        "{} is not among this level's `colours`. Add it there, or use another.",
        colour.letter()
    )
}

pub(super) fn read_colours(value: &LevelValue) -> Result<Vec<Colour>, Refusal> {
    let mut colours = value
        .words()?
        .iter()
        .map(|word| word.read(str::parse))
        .collect::<Result<Vec<Colour>, _>>()?;
    let given = colours.len();
    colours.sort();
    colours.dedup();
    if given < 4 || colours.len() < given {
        return Err(value
            .refuse("`colours` must name four or five different colours, such as \"R Y G B\"."));
    }
    Ok(colours)
}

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

pub(super) fn read_stars(value: &LevelValue) -> Result<[u64; 2], Refusal> {
    let numbers = value
        .words()?
        .iter()
        .map(|word| word.number(0..=*MOVES_RANGE.end()))
        .collect::<Result<Vec<_>, _>>()?;
    match numbers[..] {
        [two, three] if two <= three => Ok([two, three]),
        _ => Err(value.refuse(
            "`stars` must be the moves left for two and then for three stars, such as [4, 8].",
        )),
    }
}
