//! A plugin with the token `C`, to which the built-in chocolate must give way.

use bevy::prelude::*;
use glyphcade::prelude::*;
use serde::{Deserialize, Serialize};

static CHOCOLATE: Kind = Kind::blocker("C", "chocolate").look(Role::Orange, '▦');

#[derive(Resource, Clone, Default, PartialEq, Serialize, Deserialize)]
struct Chocolate {
    /// How many more times it can spread: the level's `chocolate` key.
    supply: u64,
    broken_this_move: bool,
}

/// Adds chocolate. One line registers its state, and that is all that undo, saves, replays and
/// the bots need.
pub struct ChocolatePlugin;

impl Plugin for ChocolatePlugin {
    fn build(&self, app: &mut App) {
        app.add_piece(self, &CHOCOLATE)
            .add_level_key(self, "chocolate", read_supply)
            .save_resource::<Chocolate>(self, CANDY, "chocolate")
            .add_systems(Step::Crush, break_chocolate.after(Core))
            .add_systems(Step::End, spread)
            .add_systems(Draw(CANDY), show.after(Core))
            .add_systems(Report(CANDY), report.after(Core));
    }
}

fn read_supply(In(value): In<LevelValue>, mut chocolate: ResMut<Chocolate>) -> Result<(), Refusal> {
    chocolate.supply = value.number(0..=1000)?;
    Ok(())
}

fn break_chocolate(wave: Res<Wave>, mut board: BoardMut, mut chocolate: ResMut<Chocolate>) {
    for cell in wave.touched_blockers().iter() {
        if board.piece(cell).is_some_and(|piece| piece.is(&CHOCOLATE)) {
            board.remove(cell);
            chocolate.broken_this_move = true;
        }
    }
}

fn spread(mut board: BoardMut, mut chocolate: ResMut<Chocolate>, mut rng: ResMut<GameRng>) {
    if std::mem::take(&mut chocolate.broken_this_move) || chocolate.supply == 0 {
        return;
    }
    let holds = |cell, kind| board.piece(cell).is_some_and(|piece| piece.is(kind));
    let is_prey = |cell: &Cell| {
        holds(*cell, &Kind::PLAIN) && cell.neighbours().any(|next| holds(next, &CHOCOLATE))
    };
    if let Some(cell) = rng.pick(&board.cells().iter().filter(is_prey).collect::<Vec<_>>()) {
        board.put(cell, Piece::colourless(&CHOCOLATE));
        chocolate.supply -= 1;
    }
}

fn show(chocolate: Res<Chocolate>, mut screen: ResMut<Screen>) {
    screen.legend.push(Line::legend(Piece::colourless(&CHOCOLATE).span(), "chocolate"));
    screen.status.push(format!("Chocolate to come {}", chocolate.supply).into());
}

fn report(chocolate: Res<Chocolate>, mut json: ResMut<Json>) {
    json.set("chocolate", chocolate.supply);
}
