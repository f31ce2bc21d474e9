//! Chocolate breaks as thin icing does, and spreads after a move that broke none.

use bevy::prelude::*;
use glyphcade::{
    Layers, Look, Paint,
    candy::{Gravity, MoveNews},
    prelude::*,
};

pub static CHOCOLATE: Kind = Kind::blocker("C", "chocolate")
    .spreading()
    .not_in_puzzles("it spreads by chance")
    .look(Role::Orange, '▦')
    .drawn(Look::Drawn(draw_bar))
    .in_group("chocolate")
    .worrying("breaks chocolate", |_| 0.025);

const HELP: &str = "# Chocolate

Chocolate breaks when a run is made beside it or a blast covers it. After a move that broke none, it
takes over one plain candy next to it.

    C G  ->  C C";

pub struct ChocolatePlugin;

impl Plugin for ChocolatePlugin {
    fn build(&self, app: &mut App) {
        // Systems in this set run only in levels that use chocolate.
        let mechanic = app.add_mechanic(self, HELP);
        app.add_piece(self, &CHOCOLATE)
            .add_systems(
                Step::Crush,
                // It removes only chocolate, so it needs no order among other mechanics.
                break_chocolate.after(Core).ambiguous_with_all().in_set(mechanic),
            )
            // Spreading may take away the last legal swap, so it comes just before the core
            // system that shuffles such a board.
            .add_systems(Step::Shuffle, spread.before(Core).in_set(mechanic))
            .add_systems(Draw(CANDY), explain_chocolate.after(Core).in_set(mechanic));
    }
}

/// Removes the chocolate that the wave has hit, or that lies beside one of its runs.
fn break_chocolate(wave: Res<Wave>, mut board: BoardMut) {
    for cell in wave.touched_blockers().iter() {
        if board.piece(cell).is_some_and(|piece| piece.is(&CHOCOLATE)) {
            board.remove(cell);
        }
    }
}

/// After a move that broke no chocolate, turns one plain candy beside the chocolate into more of
/// it. The candy is picked at random.
fn spread(
    wave: Res<Wave>,
    status: Res<Status>,
    gravity: Res<Gravity>,
    mut board: BoardMut,
    mut rng: ResMut<GameRng>,
    news: Option<ResMut<MoveNews>>,
) {
    // This step also runs after the deal, and after a command that spent no move. `has_ended` is
    // false then.
    if !wave.has_ended() || wave.has_touched(&CHOCOLATE) || *status != Status::Playing {
        return;
    }
    let chocolate = board.find(|piece| piece.is(&CHOCOLATE));
    let beside: CellSet = chocolate.iter().flat_map(Cell::neighbours).collect();
    // A cell is kept loose if another mechanic moves its pieces, as a belt does.
    let is_prey = |cell: &Cell| {
        board.piece(*cell).is_some_and(|piece| piece.is(&Kind::PLAIN))
            && !gravity.is_kept_loose(*cell)
    };
    if let Some(cell) = rng.pick(&beside.iter().filter(is_prey).collect::<Vec<_>>()) {
        board.put(cell, Piece::colourless(&CHOCOLATE));
        if let Some(mut news) = news {
            news.tell(format!("Chocolate spread to {cell}."));
        }
    }
}

/// Adds chocolate to the legend while the board has any.
fn explain_chocolate(pieces: Query<&Piece>, mut screen: ResMut<Screen>) {
    if pieces.iter().any(|piece| piece.is(&CHOCOLATE)) {
        screen.legend.push(Line::legend(Piece::colourless(&CHOCOLATE).span(), "chocolate"));
    }
}

/// A dark bar of nine squares, so that it is unlike both icing and an orange candy.
fn draw_bar(layers: &mut Layers) {
    layers.add(Layer::block(Paint::Faded(layers.role(), 0.84)));
    let square = Layer::block(Paint::Faded(layers.role(), 0.58)).scaled(0.25);
    for down in [0.19, 0.5, 0.81] {
        for across in [0.19, 0.5, 0.81] {
            layers.add(square.clone().at(across, down));
        }
    }
}
