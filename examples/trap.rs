//! Joining Prize hunt's rules: one empty cell hides a trap, and searching it costs another turn.
//!
//! `cargo run --example trap -- prizes`

use bevy::prelude::*;
use glyphcade::{
    prelude::*,
    prizes::{Hunt, PRIZES, Prize, PrizeStep, Search},
};
use serde::{Deserialize, Serialize};

fn main() -> std::process::ExitCode {
    glyphcade::run(|app| {
        app.add_plugins(TrapPlugin);
    })
}

/// On the entity of the cell that has the trap.
#[derive(Component, Clone, Serialize, Deserialize)]
pub struct Trap {
    is_sprung: bool,
}

/// Sets the trap, springs it, and shows it once it is sprung.
pub struct TrapPlugin;

impl Plugin for TrapPlugin {
    fn build(&self, app: &mut App) {
        app.save_component::<Trap>(self, PRIZES, "trap")
            .add_help(PRIZES, "# The trap\n\nOne cell hides a trap, which costs you a turn.")
            .add_systems(PrizeStep::Hide, set_trap.after(Core))
            .add_systems(PrizeStep::Search, spring.after(Core))
            .add_systems(Draw(PRIZES), show.after(Core));
    }
}

fn set_trap(
    room: Query<(Entity, &Cell, &Prize)>,
    mut rng: ResMut<GameRng>,
    mut commands: Commands,
) {
    // Query order is arbitrary, and the same seed must always set the same trap.
    let empty = room.iter().sort::<&Cell>().filter(|(.., prize)| !prize.hidden);
    let empty: Vec<Entity> = empty.map(|(entity, ..)| entity).collect();
    if let Some(entity) = rng.pick(&empty) {
        commands.entity(entity).insert(Trap { is_sprung: false });
    }
}

fn spring(search: Res<Search>, mut traps: Query<(&Cell, &mut Trap)>, mut hunt: ResMut<Hunt>) {
    for (&cell, mut trap) in &mut traps {
        if cell == search.cell && !trap.is_sprung {
            trap.is_sprung = true;
            hunt.lose_turn();
        }
    }
}

fn show(traps: Query<(&Cell, &Trap)>, mut screen: ResMut<Screen>) {
    for (&cell, _) in traps.iter().filter(|(_, trap)| trap.is_sprung) {
        let trap = Span::new("!", Role::Red);
        screen.legend.push(Line::legend(trap.clone(), "trap: a turn lost"));
        if let Some(board) = &mut screen.board {
            board.put(cell, trap, "a trap");
        }
    }
}
