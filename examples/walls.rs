//! Walls between cells, which no swap may cross. The window draws them on the edges of the tiles,
//! and the console says in words where they are.
//!
//! `cargo run --example walls -- candy --level examples/walls.toml`

use bevy::prelude::*;
use glyphcade::{
    InGame,
    candy::{LegalSwaps, Veto},
    prelude::*,
};

fn main() -> std::process::ExitCode {
    glyphcade::run(|app| {
        app.add_plugins(WallsPlugin);
    })
}

const HELP: &str = "# Walls\n\nNo swap crosses a wall. Runs, blasts and falling candies do.";

/// Walls never change, and a save has its level, so there is no state to register.
#[derive(Component)]
struct Wall {
    /// The swap that it is in the way of.
    swap: Swap,
    /// Which side of that swap's first cell it stands on.
    side: Side,
}

/// Adds the level key `walls`, a list such as `["e4 e5", "c2 right"]`.
pub struct WallsPlugin;

impl Plugin for WallsPlugin {
    fn build(&self, app: &mut App) {
        let walls = app.add_mechanic(self, HELP);
        app.add_level_key(self, "walls", read_walls)
            .add_systems(Veto, forbid_crossing.in_set(walls))
            .add_systems(Draw(CANDY), draw_walls.after(Core).in_set(walls));
    }
}

fn read_walls(
    In(list): In<LevelValue>,
    board: Board,
    mut commands: Commands,
) -> Result<(), Refusal> {
    if list.items().is_empty() {
        return Err(list.refuse("`walls` must be a list of pairs of cells, such as [\"e4 e5\"]."));
    }
    for value in list.items() {
        let swap: Swap = value.read(str::parse)?;
        let side = Side::ALL.into_iter().find(|side| swap.from.beside(*side) == Some(swap.to));
        match side {
            Some(side) if board.size().contains(swap.from.max(swap.to)) => {
                commands.spawn((Wall { swap, side }, InGame));
            }
            _ => {
                let cause = format!("{swap} are not two neighbours on the board.");
                return Err(value.refuse(cause).with_cells([swap.from, swap.to]));
            }
        }
    }
    Ok(())
}

fn forbid_crossing(walls: Query<&Wall>, mut legal: ResMut<LegalSwaps>) {
    for wall in &walls {
        legal.veto(wall.swap, "A wall is in the way.");
    }
}

fn draw_walls(walls: Query<&Wall>, medium: Res<Medium>, mut screen: ResMut<Screen>) {
    let mut places = Vec::new();
    // A query's order is arbitrary, and the words should not change with it.
    for &Wall { swap, side } in walls.iter().sort_by_key::<&Wall, _>(|wall| wall.swap) {
        if let Some(tile) = screen.tile(swap.from) {
            tile.add_layer(Layer::edge(side, Role::Orange));
        }
        for (cell, other) in [(swap.from, swap.to), (swap.to, swap.from)] {
            if let Some(tile) = screen.tile(cell) {
                tile.name += &format!(", walled off from {other}");
            }
        }
        places.push(format!("{} and {}", swap.from, swap.to));
    }
    screen.legend.push(Line::legend(Span::new("|", Role::Orange), "wall"));
    if *medium != Medium::Window {
        screen.notes.push(format!("Walls stand between {}.", places.join("; ")).into());
    }
}
