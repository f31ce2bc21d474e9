//! A mechanic with its own token, level key, goal and saved state: snails, `S`, which crawl about
//! until a run or a blast catches them.
//!
//! `cargo run --example snails -- candy --level examples/snails.toml`

use bevy::prelude::*;
use glyphcade::prelude::*;
use serde::{Deserialize, Serialize};

fn main() -> std::process::ExitCode {
    glyphcade::run(|app| {
        app.add_plugins(SnailsPlugin);
    })
}

static SNAIL: Kind =
    Kind::blocker("S", "snail").look(Role::Green, '@').worrying("catches a snail", |_| 0.05);

const GOAL: &str = "snails";
const HELP: &str =
    "# Snails\n\nSnails crawl about. Catch each with a run beside it, or with a blast.";

#[derive(Resource, Clone, Default, PartialEq, Serialize, Deserialize)]
struct Pace {
    /// How many moves they sit out between two steps: the level's `rest` key.
    rest: u64,
    rested: u64,
}

/// Adds snails. One line registers their state, and that is all that undo, saves, replays and the
/// bots need.
pub struct SnailsPlugin;

impl Plugin for SnailsPlugin {
    fn build(&self, app: &mut App) {
        let snails = app.add_mechanic(self, HELP);
        app.add_piece(self, &SNAIL)
            .add_level_key(self, "rest", read_rest)
            .save_resource::<Pace>(self, CANDY, "snails")
            .add_systems(Step::Start, count.in_set(snails))
            .add_systems(Step::Crush, catch.after(Core).in_set(snails))
            .add_systems(Step::End, crawl.in_set(snails))
            .add_systems(Draw(CANDY), explain.after(Core).in_set(snails));
    }
}

fn read_rest(In(value): In<LevelValue>, mut pace: ResMut<Pace>) -> Result<(), Refusal> {
    pace.rest = value.number(0..=9)?;
    Ok(())
}

fn count(pieces: Query<&Piece>, mut goals: ResMut<Goals>) {
    goals.add(GOAL, pieces.iter().filter(|piece| piece.is(&SNAIL)).count() as u64);
}

fn catch(wave: Res<Wave>, mut board: BoardMut, mut goals: ResMut<Goals>) {
    for cell in wave.touched_blockers().iter() {
        if board.piece(cell).is_some_and(|piece| piece.is(&SNAIL)) {
            board.remove(cell);
            goals.advance(GOAL, 1);
        }
    }
}

/// Each snail changes places with a plain candy beside it.
fn crawl(
    mut pace: ResMut<Pace>,
    mut board: BoardMut,
    mut wave: ResMut<Wave>,
    mut rng: ResMut<GameRng>,
) {
    if pace.rested < pace.rest {
        pace.rested += 1;
        return;
    }
    pace.rested = 0;
    let snails: Vec<Cell> =
        board.pieces().filter(|(_, piece)| piece.is(&SNAIL)).map(|(cell, _)| cell).collect();
    for snail in snails {
        let is_plain = |cell: &Cell| board.piece(*cell).is_some_and(|piece| piece.is(&Kind::PLAIN));
        if let Some(next) = rng.pick(&snail.neighbours().filter(is_plain).collect::<Vec<_>>()) {
            board.exchange(snail, next);
        }
    }
    // The candies that they pushed aside may have made a run.
    wave.settle();
}

fn explain(mut screen: ResMut<Screen>) {
    screen.legend.push(Line::legend(Piece::colourless(&SNAIL).span(), "snail"));
}
