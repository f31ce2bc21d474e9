//! Icing fills a cell, and loses a layer to each wave that hits it or matches beside it.

use bevy::prelude::*;
use glyphcade::prelude::*;

/// One kind for each thickness, so the layers need no state of their own.
pub static LAYERS: [Kind; 3] = [
    Kind::blocker("#1", "icing, 1 layer").look(Role::Text, '❄').in_group("icing"),
    Kind::blocker("#2", "icing, 2 layers").look(Role::Text, '❄').in_group("icing"),
    Kind::blocker("#3", "icing, 3 layers").look(Role::Text, '❄').in_group("icing"),
];

const HELP: &str = "# Icing

Icing stays where it is, and has one, two or three layers. It loses one when a run is made beside it
or a blast covers it.

    #1 #2 #3";

pub struct IcingPlugin;

impl Plugin for IcingPlugin {
    fn build(&self, app: &mut App) {
        for kind in &LAYERS {
            app.add_piece(self, kind);
        }
        let icing = app.add_mechanic(self, HELP);
        app.add_systems(Step::Crush, crack_icing.after(Core).in_set(icing))
            .add_systems(Draw(CANDY), explain_icing.after(Core).in_set(icing));
    }
}

/// How many layers a piece has, if it is icing.
pub fn layers(piece: Piece) -> Option<usize> {
    LAYERS.iter().position(|kind| piece.is(kind)).map(|at| at + 1)
}

/// Takes a layer off the icing that the wave has hit, or that lies beside one of its runs.
fn crack_icing(wave: Res<Wave>, mut board: BoardMut) {
    for cell in wave.touched_blockers().iter() {
        match board.piece(cell).and_then(layers) {
            Some(1) => board.remove(cell),
            // `LAYERS[n - 1]` has `n` layers, so this is one layer thinner.
            Some(thick) => board.put(cell, Piece::colourless(&LAYERS[thick - 2])),
            None => {}
        }
    }
}

/// Adds each thickness of icing that is on the board to the legend.
fn explain_icing(pieces: Query<&Piece>, mut screen: ResMut<Screen>) {
    for kind in LAYERS.iter().filter(|kind| pieces.iter().any(|piece| piece.is(kind))) {
        let icing = Piece::colourless(kind);
        screen.legend.push(Line::legend(icing.span(), icing.name()));
    }
}
