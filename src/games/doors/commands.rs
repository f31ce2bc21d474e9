//! The typed commands, which move the cursor or go to another round.

use bevy::prelude::*;
use glyphcade::prelude::*;

use super::{School, cursor::Cursor, walk};

/// Carries out one command. The window's keys send these too, and its autoplay sends `walk`.
pub(super) fn carry_out(
    In(line): In<String>,
    mut cursor: ResMut<Cursor>,
    school: Res<School>,
    mut commands: Commands,
) -> Result<Reply, Refusal> {
    let rooms = school.rooms;
    let mut round = school.round;
    match line.split_once(' ').unwrap_or((&line, "")) {
        ("left", "") => cursor.step(Side::Left, rooms),
        ("right", "") => cursor.step(Side::Right, rooms),
        ("up", "") => cursor.step(Side::Up, rooms),
        ("down", "") => cursor.step(Side::Down, rooms),
        ("door", number) => {
            let number = parse_number(number, 1..=rooms as u64)?;
            cursor.go_to(number as usize - 1);
        }
        ("first", "") => round = 0,
        ("back", "") => round = round.saturating_sub(1),
        ("next", "") => round = school.last_round.min(round + 1),
        ("walk", "") if round == school.last_round => {
            return Err(Refusal::new("end_of_replay", "That was the last round."));
        }
        ("walk", "") => round = walk::next_stop(&school),
        ("last", "") => round = school.last_round,
        ("round", number) => round = parse_number(number, 0..=school.last_round)?,
        _ => return Err(Refusal::unknown_command(&line, "round 3")),
    }
    if round != school.round {
        commands.queue(move |world: &mut World| walk::go_to_round(world, round));
    }
    Ok(Reply::says(""))
}
