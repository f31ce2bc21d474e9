//! Jelly lies under cells, and loses a layer each time the candy on it is crushed.

use bevy::prelude::*;
use glyphcade::{Look, candy::LevelKey, prelude::*};
use serde::{Deserialize, Serialize};

const GOAL: &str = "jelly";
const MARKS: [&str; 2] = ["~", "="];

const HELP: &str = "# Jelly

Jelly lies under a candy, in one layer or two. Crush the candy on it to take a layer off, and clear
it all to win.

    ~  one layer    =  two layers";

/// Jelly is an entity [`OnFloor`] with this many layers.
#[derive(Component, Clone, Serialize, Deserialize)]
pub struct Jelly(u8);

/// Lets other floors be drawn over jelly.
#[derive(SystemSet, Debug, Clone, PartialEq, Eq, Hash)]
pub struct DrawJelly;

pub struct JellyPlugin;

impl Plugin for JellyPlugin {
    fn build(&self, app: &mut App) {
        let jelly = app.add_mechanic(self, HELP);
        let key = LevelKey::new("jelly").floor([("1", mark(1)), ("2", mark(2))]);
        app.add_level_key(self, key, read_jelly)
            .save_floor::<Jelly>(self, CANDY, "jelly")
            .on_load(CANDY, jelly.is_on().pipe(check_jelly))
            .add_systems(Step::Crush, wear_jelly.after(Core).in_set(jelly))
            .add_systems(Draw(CANDY), draw_jelly.after(Core).in_set(DrawJelly).in_set(jelly))
            .add_systems(Report(CANDY), report_jelly.after(Core).in_set(jelly));
    }
}

/// Reads the level's `jelly`, a drawing of how many layers lie under each cell. It spawns the jelly
/// and makes a goal of all its layers, or refuses jelly that could never be cleared.
fn read_jelly(
    In(value): In<LevelValue>,
    board: Board,
    level: Res<Level>,
    mut goals: ResMut<Goals>,
    mut commands: Commands,
) -> Result<(), Refusal> {
    let mut cells = CellSet::default();
    let mut total = 0;
    for (cell, word) in value.grid(board.size())? {
        let layers = if word.text()? == "." { 0 } else { word.number(0..=2)? };
        if layers == 0 {
            continue;
        }
        if !board.cells().contains(cell) {
            return Err(word.refuse(format!(
                "the jelly at {cell} is under a hole, so it can never be cleared. Make it 0."
            )));
        }
        if level.is_out_of_reach(cell) {
            return Err(word.refuse(format!(
                "no run or blast can ever reach the jelly at {cell}. Join it to other cells."
            )));
        }
        commands.spawn((OnFloor(cell), Jelly(layers as u8)));
        cells.insert(cell);
        total += layers;
    }
    if total == 0 {
        return Err(value.refuse(
            "the jelly goal is empty. Put a 1 or a 2 under some cell, or leave `jelly` out.",
        ));
    }
    goals.add(GOAL, total);
    goals.set_wanted(GOAL, cells);
    Ok(())
}

/// Refuses a loaded game whose jelly does not fit its goal, and tells the goal where the jelly is,
/// since that is not saved.
fn check_jelly(
    In(is_on): In<bool>,
    jelly: Query<(&OnFloor, &Jelly)>,
    board: Board,
    mut goals: ResMut<Goals>,
) -> Result<(), Refusal> {
    if !is_on {
        return Ok(());
    }
    let cells: CellSet = jelly.iter().map(|(on, _)| on.0).collect();
    let is_on_board = (cells - board.cells()).is_empty();
    let is_single_or_double = jelly.iter().all(|(_, jelly)| (1..=2).contains(&jelly.0));
    let layers: u64 = jelly.iter().map(|(_, jelly)| u64::from(jelly.0)).sum();
    let (left, total) = goals.get(GOAL).map_or((0, 0), |goal| (goal.left(), goal.total()));
    let fits_goal = left == layers && left <= total;
    if !(is_on_board && is_single_or_double && fits_goal) {
        return Err(Refusal::bad_save("the jelly does not fit the level."));
    }
    goals.set_wanted(GOAL, cells);
    Ok(())
}

/// Takes a layer off the jelly under each candy that the wave has crushed, and counts it towards
/// the goal. It also tells bots which cells still have jelly.
fn wear_jelly(
    wave: Res<Wave>,
    mut jelly: Query<(Entity, &OnFloor, &mut Jelly)>,
    mut goals: ResMut<Goals>,
    mut commands: Commands,
) {
    let crushed: CellSet = wave.crushed().iter().map(|(cell, _)| *cell).collect();
    let mut still_covered = CellSet::default();
    let mut worn = 0;
    for (entity, &OnFloor(cell), mut jelly) in &mut jelly {
        if crushed.contains(cell) {
            jelly.0 -= 1;
            worn += 1;
        }
        if jelly.0 == 0 {
            commands.entity(entity).despawn();
        } else {
            still_covered.insert(cell);
        }
    }
    goals.advance(GOAL, worn);
    goals.set_wanted(GOAL, still_covered);
}

/// How jelly of one or two layers looks.
fn mark(layers: u8) -> Span {
    Span::new(MARKS[usize::from(layers) - 1], Role::Violet).look(Look::Floor(layers))
}

/// Shows the jelly under its tiles, as the goal's icon and in the legend.
fn draw_jelly(jelly: Query<(&OnFloor, &Jelly)>, goals: Res<Goals>, mut screen: ResMut<Screen>) {
    for (&OnFloor(cell), &Jelly(layers)) in &jelly {
        if let Some(tile) = screen.tile(cell) {
            tile.add_floor(mark(layers));
            tile.name += if layers == 1 { ", on jelly" } else { ", on double jelly" };
        }
    }
    if goals.get(GOAL).is_some() {
        screen.set_goal_icon(GOAL, mark(1));
    }
    for (layers, name) in [(1, "jelly"), (2, "double jelly")] {
        if jelly.iter().any(|(_, jelly)| jelly.0 == layers) {
            screen.legend.push(Line::legend(mark(layers), name));
        }
    }
}

/// Adds the jelly to the JSON, as a level draws it: a string for each row, with the layers of each
/// cell.
fn report_jelly(
    jelly: Query<(&OnFloor, &Jelly)>,
    goals: Res<Goals>,
    board: Board,
    mut json: ResMut<Json>,
) {
    if goals.get(GOAL).is_some() {
        let mut rows = vec![vec!["0".to_owned(); board.size().columns()]; board.size().rows()];
        for (OnFloor(cell), Jelly(layers)) in &jelly {
            rows[cell.row()][cell.column()] = layers.to_string();
        }
        json.set("jelly", rows.iter().map(|row| row.join(" ")).collect::<Vec<_>>());
    }
}
