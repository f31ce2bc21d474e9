//! `portals = ["b9 h1"]`: what leaves the bottom of b9 enters h1 from above.

use bevy::prelude::*;
use glyphcade::{InGame, candy::Gravity, prelude::*};

#[derive(Component)]
struct Portal(Cell, Cell);

pub struct PortalsPlugin;

impl Plugin for PortalsPlugin {
    fn build(&self, app: &mut App) {
        let on =
            app.add_mechanic(self, "# Portals\n\nWhat falls out of one comes in at the other.");
        app.add_level_key(self, "portals", read)
            .add_systems(Draw(CANDY), draw.after(Core).in_set(on));
    }
}

fn read(
    In(list): In<LevelValue>,
    mut gravity: ResMut<Gravity>,
    mut commands: Commands,
) -> Result<(), Refusal> {
    for item in list.items() {
        let Swap { from, to } = item.read(str::parse)?;
        gravity.feed(from, to).map_err(|why| item.refuse(why.to_string()))?;
        commands.spawn((Portal(from, to), InGame));
    }
    Ok(())
}

fn draw(portals: Query<&Portal>, mut screen: ResMut<Screen>) {
    for &Portal(from, to) in &portals {
        for (cell, other, side) in [(from, to, Side::Down), (to, from, Side::Up)] {
            if let Some(tile) = screen.tile(cell) {
                tile.name += &format!(", portal with {other}");
                tile.add_layer(Layer::edge(side, Role::Blue));
            }
        }
    }
}
