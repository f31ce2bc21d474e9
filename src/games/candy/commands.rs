//! Candy's typed commands: swaps, the hint, and looking at the board in words.

use std::str::FromStr;

use bevy::prelude::*;

use super::{
    board::{LegalSwaps, Picture, Piece, Swap},
    bots,
    level::{Catalogue, Level},
    rules,
    view::{Before, goals_in_words},
};
use crate::arcade::{
    grid::Cell,
    refusal::Refusal,
    registry::{Reply, Status},
    screen::{Medium, Tiles},
    session::draw_game,
    text::{counted, listed, quoted},
};

const HAS_RESOURCES: &str = "Candy's resources outlive its games";

enum CandyCommand {
    Swap(Swap),
    End,
    Hint,
    Try(bots::Try),
    LegalSwaps,
    Specials,
    Goals,
    Look(Cell),
    Where(String),
}

impl FromStr for CandyCommand {
    type Err = Refusal;

    fn from_str(line: &str) -> Result<Self, Refusal> {
        if let Some(what) = line.strip_prefix("where ") {
            return Ok(Self::Where(what.to_owned()));
        }
        if let Some(what) = line.strip_prefix("try ") {
            return Ok(Self::Try(what.parse()?));
        }
        Ok(match line {
            "try" => {
                return Err(Refusal::new(
                    "incomplete_command",
                    "Try which swap? Type `try e4 e5`.",
                ));
            }
            "where" => {
                return Err(Refusal::new(
                    "incomplete_command",
                    "Where is what? Try `where jelly`.",
                ));
            }
            "hint" => Self::Hint,
            "end" => Self::End,
            "moves" => Self::LegalSwaps,
            "specials" => Self::Specials,
            "goals" | "score" => Self::Goals,
            _ => match line.parse() {
                Ok(cell) => Self::Look(cell),
                Err(refusal) if refusal.code() == "off_board" => return Err(refusal),
                Err(_) => Self::Swap(line.parse()?),
            },
        })
    }
}

pub(super) fn carry_out(In(line): In<String>, world: &mut World) -> Result<Reply, Refusal> {
    let answer = match line.parse()? {
        CandyCommand::Swap(swap) => {
            let reply = play(world, swap)?;
            return Ok(rules::go_on_if_asked(world, reply));
        }
        CandyCommand::End => return end(world),
        CandyCommand::Hint => return bots::hint(world),
        CandyCommand::Try(wanted) => return bots::try_out(world, wanted),
        CandyCommand::Where(what) => return Ok(find(world, &what)),
        CandyCommand::LegalSwaps => {
            world.resource::<rules::LastMove>().require_unpaused()?;
            legal_swaps(world.resource())
        }
        CandyCommand::Specials => specials(world),
        CandyCommand::Goals => world.run_system_cached(goals_in_words).expect(HAS_RESOURCES),
        CandyCommand::Look(cell) => look_at(world, cell)?,
    };
    Ok(Reply::says(answer))
}

fn play(world: &mut World, swap: Swap) -> Result<Reply, Refusal> {
    world.run_system_cached_with(rules::check_swap, swap).expect(HAS_RESOURCES)?;
    let by_ear = *world.resource::<Medium>() == Medium::Speech;
    let before = by_ear.then(|| world.run_system_cached(Before::note).expect(HAS_RESOURCES));
    rules::play_move(world, swap);
    world.run_system_cached(assert_pieces_are_known).expect(HAS_RESOURCES);
    if world.resource::<Level>().is_puzzle && *world.resource::<Status>() == Status::Won {
        bots::settle_stars(world);
    }
    let Some(before) = before else { return Ok(Reply::moved(swap)) };
    let goals = world.run_system_cached(goals_in_words).expect(HAS_RESOURCES);
    let changes = world.run_system_cached_with(Before::tell_changes, (before, goals));
    Ok(Reply::moved(swap).saying(changes.expect(HAS_RESOURCES)))
}

fn end(world: &mut World) -> Result<Reply, Refusal> {
    if !world.resource::<Level>().is_endless {
        return Err(Refusal::new(
            "unknown_command",
            "`end` is for endless games. To leave this one, type `menu`.",
        ));
    }
    world.resource::<Status>().require_playing()?;
    world.insert_resource(Status::Over);
    world.insert_resource(LegalSwaps::default());
    Ok(Reply::moved("end"))
}

/// Stops a plugin's first test, where a forgotten `add_piece` would otherwise spoil a player's save.
fn assert_pieces_are_known(pieces: Query<&Piece>, catalogue: Res<Catalogue>) {
    for piece in &pieces {
        assert!(
            catalogue.owner_of(piece.kind()).is_some(),
            "`{piece}` must be registered with add_piece"
        );
    }
}

/// Asks the screen, since that is where mechanics say what they add to a cell.
fn look_at(world: &mut World, cell: Cell) -> Result<String, Refusal> {
    world.resource::<Level>().size().check(cell)?;
    let description = draw_game(world).board.and_then(|board| board.describe(cell));
    Ok(format!("{}.", description.unwrap_or_default()))
}

/// The cells that are named with all these words, in the singular or the plural.
fn find(world: &mut World, what: &str) -> Reply {
    let what = what.trim_start_matches("is ").trim_start_matches("are ").trim_start_matches("the ");
    if what.starts_with("special") {
        return Reply::says(specials(world));
    }
    let stem = |word: &str| {
        let stem = ["ies", "es", "s"].iter().find_map(|end| word.strip_suffix(end));
        stem.filter(|stem| stem.len() > 2).unwrap_or(word).to_owned()
    };
    let stems: Vec<String> = what.split([' ', ',']).map(stem).collect();
    let is_it =
        |name: &str| stems.iter().all(|stem| name.split(' ').any(|word| word.starts_with(stem)));
    let board = draw_game(world).board;
    let tiles = board.iter().flat_map(Tiles::iter);
    let cells: Vec<Cell> =
        tiles.filter(|(_, tile)| is_it(&tile.name.to_lowercase())).map(|(cell, _)| cell).collect();
    let answer = match cells.len() {
        0 => format!("No cell has {}.", quoted(what)),
        count => format!("{}: {}.", counted(count as u64, "cell"), listed(&cells)),
    };
    let mut reply = Reply::says(answer);
    reply.pointed = cells;
    reply
}

fn legal_swaps(legal: &LegalSwaps) -> String {
    match &legal.list()[..] {
        [] => "The game is over, so there is no legal swap.".to_owned(),
        swaps => format!("{}: {}.", counted(swaps.len() as u64, "legal swap"), listed(swaps)),
    }
}

fn specials(world: &mut World) -> String {
    let (picture, tiles) = (Picture::of_world(world), draw_game(world).board);
    let specials = picture.pieces().filter(|(_, piece)| piece.is_special());
    let described: Vec<String> =
        specials.filter_map(|(cell, _)| tiles.as_ref()?.describe(cell)).collect();
    match described.len() {
        0 => "There is no special on the board.".to_owned(),
        count => format!("{}. {}.", counted(count as u64, "special"), described.join(". ")),
    }
}
