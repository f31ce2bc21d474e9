//! Changing a blast: liquorice, `L`, falls and swaps like a candy, and stops a striped candy's beam.
//!
//! `cargo run --example liquorice -- candy --level bootlace`

use bevy::prelude::*;
use glyphcade::prelude::*;

fn main() -> std::process::ExitCode {
    glyphcade::run(|app| {
        app.add_plugins(LiquoricePlugin);
    })
}

static LIQUORICE: Kind =
    Kind::blocker("L", "liquorice").falling().swappable().look(Role::Violet, '§');

const HELP: &str = "# Liquorice

A run beside it or a blast clears it, but a striped candy's beam goes no further.";

/// On in the levels that draw an `L`.
pub struct LiquoricePlugin;

impl Plugin for LiquoricePlugin {
    fn build(&self, app: &mut App) {
        let liquorice = app.add_mechanic(self, HELP);
        app.add_piece(self, &LIQUORICE)
            .add_levels(self, "Liquorice levels", &[("bootlace", include_str!("liquorice.toml"))])
            .add_systems(Step::Match, guard.before(Core).in_set(liquorice))
            .add_systems(Step::Crush, clear.after(Core).in_set(liquorice))
            .add_systems(Draw(CANDY), explain.after(Core).in_set(liquorice));
    }
}

fn guard(mut wave: ResMut<Wave>) {
    wave.change_blasts(|blast| {
        let has = |group| blast.specials().iter().any(|piece| piece.kind().group() == Some(group));
        if has("striped") && !has("bomb") {
            // Swapped with a wrapped candy, a striped one also fires from the cells beside it.
            for start in blast.centre().neighbours().chain([blast.centre()]) {
                Side::ALL.into_iter().for_each(|side| stop_beam(blast, start, side));
            }
        }
    });
}

/// Spares the cells that lie behind the first liquorice in this direction.
fn stop_beam(blast: &mut Blast, start: Cell, side: Side) {
    let mut is_stopped = false;
    for cell in std::iter::successors(start.beside(side), |cell| cell.beside(side)) {
        if is_stopped {
            blast.spare(cell);
        }
        is_stopped |= blast.piece(cell).is_some_and(|piece| piece.is(&LIQUORICE));
    }
}

fn clear(wave: Res<Wave>, mut board: BoardMut) {
    for cell in (wave.touched_blockers() & board.find(|piece| piece.is(&LIQUORICE))).iter() {
        board.remove(cell);
    }
}

fn explain(mut screen: ResMut<Screen>) {
    screen.legend.push(Line::legend(Piece::colourless(&LIQUORICE).span(), "liquorice"));
}
