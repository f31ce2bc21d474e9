//! Chocolate breaks as thin icing does, and spreads after a move that broke none.

use bevy::prelude::*;
use glyphcade::prelude::*;

use super::belts::Belt;

pub static CHOCOLATE: Kind = Kind::blocker("C", "chocolate")
    .look(Role::Orange, '▦')
    .in_group("chocolate")
    .worrying("breaks chocolate", |_| 0.025);

const HELP: &str = "# Chocolate

Chocolate breaks when a run is made beside it or a blast covers it. After a move that broke none, it
takes over one plain candy next to it.

    C G  ->  C C";

/// What is known only while a move is in play.
#[derive(Resource, Default)]
struct ThisMove {
    has_broken_some: bool,
    has_ended: bool,
}

pub struct ChocolatePlugin;

impl Plugin for ChocolatePlugin {
    fn build(&self, app: &mut App) {
        let chocolate = app.add_mechanic(self, HELP);
        app.add_piece(self, &CHOCOLATE)
            .init_resource::<ThisMove>()
            .add_systems(Step::Swap, begin_move.in_set(chocolate))
            .add_systems(
                Step::Crush,
                break_chocolate.after(Core).ambiguous_with_all().in_set(chocolate),
            )
            .add_systems(Step::End, note_the_end.in_set(chocolate))
            .add_systems(Step::Shuffle, spread.before(Core).in_set(chocolate))
            .add_systems(Draw(CANDY), explain_chocolate.after(Core).in_set(chocolate));
    }
}

/// A bot may have left a move half played.
fn begin_move(mut this_move: ResMut<ThisMove>) {
    *this_move = ThisMove::default();
}

fn note_the_end(mut this_move: ResMut<ThisMove>) {
    this_move.has_ended = true;
}

fn break_chocolate(wave: Res<Wave>, mut board: BoardMut, mut this_move: ResMut<ThisMove>) {
    for cell in wave.touched_blockers().iter() {
        if board.piece(cell).is_some_and(|piece| piece.is(&CHOCOLATE)) {
            board.remove(cell);
            this_move.has_broken_some = true;
        }
    }
}

fn spread(
    status: Res<Status>,
    belts: Query<&Belt>,
    mut this_move: ResMut<ThisMove>,
    mut board: BoardMut,
    mut rng: ResMut<GameRng>,
) {
    let ThisMove { has_broken_some, has_ended } = std::mem::take(&mut *this_move);
    if !has_ended || has_broken_some || *status != Status::Playing {
        return;
    }
    let chocolate = board.find(|piece| piece.is(&CHOCOLATE));
    let beside: CellSet = chocolate.iter().flat_map(Cell::neighbours).collect();
    let is_prey = |cell: &Cell| {
        board.piece(*cell).is_some_and(|piece| piece.is(&Kind::PLAIN))
            && belts.iter().all(|belt| !belt.cells.contains(cell))
    };
    if let Some(cell) = rng.pick(&beside.iter().filter(is_prey).collect::<Vec<_>>()) {
        board.put(cell, Piece::colourless(&CHOCOLATE));
    }
}

fn explain_chocolate(mut screen: ResMut<Screen>) {
    screen.legend.push(Line::legend(Piece::colourless(&CHOCOLATE).span(), "chocolate"));
}
