//! A whole fourth game, and the template for yours. Pressing a light flips it and its neighbours;
//! turn them all off.
//!
//! `cargo run --example lights_out -- lights`

use bevy::prelude::*;
use glyphcade::prelude::*;
use serde::{Deserialize, Serialize};

fn main() -> std::process::ExitCode {
    glyphcade::run(|app| {
        app.add_plugins(LightsOutPlugin);
    })
}

const LIGHTS: GameId = GameId::new("lights");

const HELP: &str = "# Lights Out

Pressing a light flips it and the four beside it. Turn them all off, in as few presses as you can.

  c3              press that light
  count           say how many are on";

#[derive(Component, Clone, Serialize, Deserialize)]
struct Light {
    on: bool,
}

/// Adds the game, with its subcommand, menu entry, keys, saves, undo, replays and scores.
pub struct LightsOutPlugin;

impl Plugin for LightsOutPlugin {
    fn build(&self, app: &mut App) {
        let side = GameOption::number("side", "Lights along each side", 3..=9)
            .default_value(|_| Some("5".into()));
        let game = Game::new(LIGHTS, "Lights Out", "turn every light off")
            .option(side)
            .on_start(light_up)
            .on_command(obey)
            .controls(Controls::Press("press", |cell| cell.to_string()))
            .view(draw)
            .report(report)
            .with_undo();
        app.add_game(self, game)
            .save_component::<Light>(self, LIGHTS, "lights")
            .on_load(LIGHTS, check_lights)
            .add_key(self, LIGHTS, "C", "count")
            .add_help(LIGHTS, HELP);
    }
}

fn size(setup: &Setup) -> Size {
    let side = setup.number("side").unwrap_or_default() as usize;
    Size::new(side, side)
}

fn flips(pressed: Cell, light: Cell) -> bool {
    light == pressed || light.neighbours().any(|neighbour| neighbour == pressed)
}

/// Presses lights at random on a dark board, so there is always a way back.
fn light_up(
    setup: Res<Setup>,
    mut rng: ResMut<GameRng>,
    mut commands: Commands,
) -> Result<(), Refusal> {
    let size = size(&setup);
    let mut lit = CellSet::default();
    while lit.is_empty() {
        let presses: Vec<Cell> = size.cells().filter(|_| rng.below(3) == 0).collect();
        let is_on =
            |cell: &Cell| presses.iter().filter(|press| flips(**press, *cell)).count() % 2 == 1;
        lit = size.cells().filter(is_on).collect();
    }
    commands.spawn_batch(size.cells().map(move |cell| (cell, Light { on: lit.contains(cell) })));
    Ok(())
}

/// Anyone can edit a save.
fn check_lights(setup: Res<Setup>, lights: Query<&Cell, With<Light>>) -> Result<(), Refusal> {
    let is_whole = lights.iter().copied().collect::<CellSet>() == size(&setup).cells().collect();
    if is_whole { Ok(()) } else { Err(Refusal::bad_save("each cell must have one light.")) }
}

fn obey(
    In(line): In<String>,
    setup: Res<Setup>,
    mut lights: Query<(&Cell, &mut Light)>,
    mut status: ResMut<Status>,
) -> Result<Reply, Refusal> {
    if line == "count" {
        let on = lights.iter().filter(|(_, light)| light.on).count();
        return Ok(Reply::says(format!("Lights on: {on}.")));
    }
    let pressed = size(&setup).check(line.parse()?)?;
    status.require_playing()?;
    for (cell, mut light) in &mut lights {
        light.on ^= flips(pressed, *cell);
    }
    if lights.iter().all(|(_, light)| !light.on) {
        *status = Status::Won;
    }
    Ok(Reply::moved(pressed))
}

fn draw(
    setup: Res<Setup>,
    status: Res<Status>,
    lights: Query<(&Cell, &Light)>,
    mut screen: ResMut<Screen>,
) {
    let (on, off) = (Span::new("O", Role::Yellow).symbol('●'), Span::new(".", Role::Dim));
    let mut tiles = Tiles::new(size(&setup));
    for (&cell, light) in &lights {
        let (token, name) = if light.on { (&on, "on") } else { (&off, "off") };
        tiles.put(cell, token.clone(), name);
    }
    screen.board = Some(tiles);
    screen.legend = vec![Line::legend(on, "on"), Line::legend(off, "off")];
    screen.banner = (*status == Status::Won).then(|| "Lights out!".into());
}

fn report(lights: Query<(&Cell, &Light)>, mut json: ResMut<Json>) {
    let lit: CellSet = lights.iter().filter(|(_, light)| light.on).map(|(cell, _)| *cell).collect();
    json.set("lit", lit);
}
