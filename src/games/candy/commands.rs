//! Candy's typed commands: swaps, the hint, and looking at the board in words.

use std::str::FromStr;

use bevy::prelude::*;

use super::{
    board::{Board, Goals, LegalSwaps, Picture, Piece, Swap},
    bots,
    level::{Catalogue, Level},
    mechanics::is_lesson,
    records, rules,
    view::{BoardBefore, changes_in_words, goals_in_words},
};
use crate::arcade::{
    grid::Cell,
    refusal::Refusal,
    registry::{Reply, Status},
    screen::Medium,
    session::draw_game,
    text::{counted, listed, quoted},
};

/// Why running one of Candy's systems cannot fail.
const HAS_RESOURCES: &str = "Candy's resources outlive its games";

enum CandyCommand {
    Swap(Swap),
    End,
    Hint,
    Try(bots::Try),
    LegalSwaps,
    Specials,
    Goals,
    /// A cell's name alone, which asks what is there.
    Look(Cell),
    /// `where`, with the words to search the cells for.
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
        let incomplete = |question: &str| Refusal::new("incomplete_command", question);
        match line {
            "try" => Err(incomplete("Try which swap? Type `try e4 e5`.")),
            "where" => Err(incomplete("Where is what? Try `where jelly`.")),
            "hint" => Ok(Self::Hint),
            "end" => Ok(Self::End),
            "moves" => Ok(Self::LegalSwaps),
            "specials" => Ok(Self::Specials),
            "goals" | "score" => Ok(Self::Goals),
            // Any other line is a swap, or else a cell alone, which asks what is there.
            _ => line.parse().map(Self::Swap).or_else(|not_a_swap| match line.parse::<Cell>() {
                Ok(cell) => Ok(Self::Look(cell)),
                Err(refusal) if refusal.code() == "off_board" => Err(refusal),
                Err(_) => Err(not_a_swap),
            }),
        }
    }
}

/// Parses a line that the player sent, and carries it out.
pub(super) fn carry_out(In(line): In<String>, world: &mut World) -> Result<Reply, Refusal> {
    match line.parse()? {
        CandyCommand::Swap(swap) => {
            let reply = play(world, swap)?;
            // During the move, a plugin may have asked for another level to be dealt.
            Ok(rules::go_on_if_asked(world, reply))
        }
        CandyCommand::End => end(world),
        CandyCommand::Hint => bots::hint(world),
        CandyCommand::Try(wanted) => bots::try_out(world, wanted),
        CandyCommand::Where(what) => Ok(find(world, &what)),
        CandyCommand::LegalSwaps => {
            world.resource::<rules::LastMove>().require_unpaused()?;
            Ok(Reply::says(legal_swaps(world.resource::<LegalSwaps>())))
        }
        CandyCommand::Specials => Ok(Reply::says(specials(world))),
        CandyCommand::Goals => {
            let goals = world.run_system_cached(goals_in_words).expect(HAS_RESOURCES);
            Ok(Reply::says(goals))
        }
        CandyCommand::Look(cell) => Ok(Reply::says(look_at(world, cell)?)),
    }
}

/// Plays a swap, or refuses it if it is not legal.
fn play(world: &mut World, swap: Swap) -> Result<Reply, Refusal> {
    world.run_system_cached_with(rules::check_swap, swap).expect(HAS_RESOURCES)?;
    let swapped = world.run_system_cached_with(pieces_of, swap).expect(HAS_RESOURCES);
    // A listener cannot see the board, so the reply to one also tells what changed.
    let mut before = None;
    if *world.resource::<Medium>() == Medium::Speech {
        before = Some(world.run_system_cached(BoardBefore::note).expect(HAS_RESOURCES));
    }
    let mut news = play_legal(world, swap);
    if let Some(before) = before {
        let changes = world.run_system_cached_with(changes_in_words, before);
        news.insert(0, changes.expect(HAS_RESOURCES));
    }
    let mut reply = Reply::moved(swap).saying(news.join(" "));
    reply.feats = world.run_system_cached_with(feats_done, swapped).expect(HAS_RESOURCES);
    Ok(reply)
}

/// The two pieces of a swap that has been checked.
fn pieces_of(In(swap): In<Swap>, board: Board) -> [Piece; 2] {
    [swap.from, swap.to].map(|cell| board.piece(cell).expect("a legal swap has two pieces"))
}

/// The names of the feats (achievements) earned by the move that has just swapped these two pieces.
fn feats_done(
    In(swapped): In<[Piece; 2]>,
    last_move: Res<rules::LastMove>,
    moves: Res<rules::Moves>,
    status: Res<Status>,
    level: Res<Level>,
    goals: Res<Goals>,
) -> Vec<&'static str> {
    // A lesson's moves are set up for the player, so they earn nothing.
    if is_lesson(&goals) {
        return Vec::new();
    }
    // Every puzzle is won with its last move, so that is no feat.
    let won_with_last_move = *status == Status::Won && moves.left() == 0 && !level.is_puzzle;
    records::feats_of_move(swapped, &last_move, won_with_last_move)
}

/// Plays a swap that is known to be legal, and returns the sentences that mechanics tell of it. If
/// it wins a puzzle, this also works out the stars.
fn play_legal(world: &mut World, swap: Swap) -> Vec<String> {
    // Mechanics tell of what they do only while this resource exists.
    world.insert_resource(rules::MoveNews::default());
    rules::play_move(world, swap);
    let news = world.remove_resource::<rules::MoveNews>().unwrap_or_default();
    world.run_system_cached(assert_pieces_are_known).expect(HAS_RESOURCES);
    if world.resource::<Level>().is_puzzle && *world.resource::<Status>() == Status::Won {
        bots::settle_stars(world);
    }
    news.0
}

/// Answers `end`, which finishes an endless game.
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

/// Panics if the board has a piece that was not registered with `add_piece`. A save with that piece
/// could not be loaded, so its plugin's author should find out before a player does.
fn assert_pieces_are_known(pieces: Query<&Piece>, catalogue: Res<Catalogue>) {
    for piece in &pieces {
        assert!(
            catalogue.owner_of(piece.kind()).is_some(),
            "`{piece}` must be registered with add_piece"
        );
    }
}

/// Describes a cell in words. It draws the screen, since that is where mechanics say what they add
/// to a cell.
fn look_at(world: &mut World, cell: Cell) -> Result<String, Refusal> {
    world.resource::<Level>().size().check(cell)?;
    let description = draw_game(world).board.and_then(|board| board.describe(cell));
    Ok(format!("{}.", description.unwrap_or_default()))
}

/// Answers `where`: lists the cells whose descriptions have all these words, singular or plural.
fn find(world: &mut World, what: &str) -> Reply {
    // The player may have typed a whole question, such as `where is the jelly`.
    let what = what.trim_start_matches("is ").trim_start_matches("are ").trim_start_matches("the ");
    // A description names the kind, such as "striped", and never says "special".
    if what.starts_with("special") {
        return Reply::says(specials(world));
    }
    let stems: Vec<&str> = what.split([' ', ',']).map(without_plural).collect();
    let mut cells = Vec::new();
    if let Some(board) = draw_game(world).board {
        for (cell, tile) in board.iter() {
            if has_every_stem(&tile.name.to_lowercase(), &stems) {
                cells.push(cell);
            }
        }
    }
    let answer = match cells.len() {
        0 => format!("No cell has {}.", quoted(what)),
        count => format!("{}: {}.", counted(count as u64, "cell"), listed(&cells)),
    };
    let mut reply = Reply::says(answer);
    reply.pointed = cells;
    reply
}

/// What the singular and the plural both start with, such as `cherr` of `cherries`.
fn without_plural(word: &str) -> &str {
    let stem = ["ies", "es", "s"].iter().find_map(|ending| word.strip_suffix(ending));
    match stem {
        // A stem of one or two letters would be the start of too many words.
        Some(stem) if stem.len() > 2 => stem,
        _ => word,
    }
}

/// Whether each stem is the start of some word in `name`.
fn has_every_stem(name: &str, stems: &[&str]) -> bool {
    stems.iter().all(|stem| name.split(' ').any(|word| word.starts_with(stem)))
}

/// Answers `moves`: lists the legal swaps.
fn legal_swaps(legal: &LegalSwaps) -> String {
    match &legal.list()[..] {
        [] => "The game is over, so there is no legal swap.".to_owned(),
        swaps => format!("{}: {}.", counted(swaps.len() as u64, "legal swap"), listed(swaps)),
    }
}

/// Answers `specials`: describes each special on the board.
fn specials(world: &mut World) -> String {
    let picture = Picture::of_world(world);
    let mut described = Vec::new();
    if let Some(board) = draw_game(world).board {
        for (cell, piece) in picture.pieces() {
            if piece.is_special() {
                described.extend(board.describe(cell));
            }
        }
    }
    match described.len() {
        0 => "There is no special on the board.".to_owned(),
        count => format!("{}. {}.", counted(count as u64, "special"), described.join(". ")),
    }
}
