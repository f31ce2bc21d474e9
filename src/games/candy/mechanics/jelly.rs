//! Jelly lies under cells, and loses a layer each time the candy on it is crushed.

use std::collections::BTreeMap;

use bevy::prelude::*;
use glyphcade::prelude::*;
use serde::{Deserialize, Serialize};

const GOAL: &str = "jelly";
const MARKS: [&str; 2] = ["~", "="];

const HELP: &str = "# Jelly

Jelly lies under a candy, drawn as ~ for one layer and = for two. Crush the candy on it to take a
layer off, and clear it all to win.";

/// The layers under each cell that has any.
#[derive(Resource, Clone, Default, PartialEq, Serialize, Deserialize)]
struct Jelly(BTreeMap<Cell, u8>);

impl Jelly {
    fn layers(&self) -> u64 {
        self.0.values().map(|layers| u64::from(*layers)).sum()
    }
}

pub struct JellyPlugin;

impl Plugin for JellyPlugin {
    fn build(&self, app: &mut App) {
        app.add_level_key(self, "jelly", read_jelly)
            .save_resource::<Jelly>(self, CANDY, "jelly")
            .on_load(CANDY, check_jelly)
            .add_help(CANDY, HELP)
            .add_systems(Step::Crush, wear_jelly.after(Core))
            .add_systems(Draw(CANDY), draw_jelly.after(Core))
            .add_systems(Report(CANDY), report_jelly.after(Core));
    }
}

fn read_jelly(
    In(value): In<LevelValue>,
    board: Board,
    mut jelly: ResMut<Jelly>,
    mut goals: ResMut<Goals>,
) -> Result<(), Refusal> {
    for (cell, word) in value.grid(board.size())? {
        let layers = if word.text()? == "." { 0 } else { word.number(0..=2)? };
        if layers > 0 && !board.cells().contains(cell) {
            return Err(word.refuse(format!(
                "the jelly at {cell} is under a hole, so it can never be cleared. Make it 0."
            )));
        }
        if layers > 0 && is_out_of_reach(cell, &board) {
            let cause = format!(
                "no run or blast can ever reach the jelly at {cell}. Join it to other cells."
            );
            return Err(word.refuse(cause));
        }
        jelly.0.extend((layers > 0).then_some((cell, layers as u8)));
    }
    if jelly.0.is_empty() {
        return Err(value.refuse(
            "the jelly goal is empty. Put a 1 or a 2 under some cell, or leave `jelly` out.",
        ));
    }
    goals.add(GOAL, jelly.layers());
    Ok(())
}

/// True only where that is certain: no other cell is near enough for a run or a blast, and no
/// colour bomb can arise.
fn is_out_of_reach(cell: Cell, board: &Board) -> bool {
    let cells = board.cells();
    let starts_five = |start: Cell| {
        let is_cell =
            |down, right| start.offset(down, right).is_some_and(|next| cells.contains(next));
        (0..5).all(|at| is_cell(0, at)) || (0..5).all(|at| is_cell(at, 0))
    };
    let is_near = |other: Cell| {
        let (rows, columns) =
            (other.row().abs_diff(cell.row()), other.column().abs_diff(cell.column()));
        other != cell && (rows.min(columns) <= 1 || rows.max(columns) <= 2)
    };
    !cells.iter().any(|other| is_near(other) || starts_five(other))
        && !board.pieces().any(|(_, piece)| piece.is_special())
}

fn check_jelly(jelly: Res<Jelly>, board: Board, goals: Res<Goals>) -> Result<(), Refusal> {
    let fits = jelly
        .0
        .iter()
        .all(|(cell, layers)| board.cells().contains(*cell) && (1..=2).contains(layers));
    let (left, total) = goals.get(GOAL).map_or((0, 0), |goal| (goal.left(), goal.total()));
    if fits && left == jelly.layers() && left <= total {
        Ok(())
    } else {
        Err(Refusal::bad_save("the jelly does not fit the level."))
    }
}

fn wear_jelly(wave: Res<Wave>, mut jelly: ResMut<Jelly>, mut goals: ResMut<Goals>) {
    if jelly.0.is_empty() {
        return;
    }
    for (cell, _) in wave.crushed() {
        if let Some(layers) = jelly.0.remove(cell) {
            jelly.0.extend((layers > 1).then_some((*cell, layers - 1)));
            goals.advance(GOAL, 1);
        }
    }
}

fn draw_jelly(jelly: Res<Jelly>, goals: Res<Goals>, mut screen: ResMut<Screen>) {
    let mark = |layers: u8| Span::new(MARKS[usize::from(layers) - 1], Role::Violet);
    for (&cell, &layers) in &jelly.0 {
        if let Some(tile) = screen.tile(cell) {
            tile.under = Some(mark(layers));
            tile.name += if layers == 1 { ", on jelly" } else { ", on double jelly" };
        }
    }
    if goals.get(GOAL).is_some() {
        screen
            .legend
            .extend([Line::legend(mark(1), "jelly"), Line::legend(mark(2), "double jelly")]);
    }
}

fn report_jelly(jelly: Res<Jelly>, goals: Res<Goals>, board: Board, mut json: ResMut<Json>) {
    if goals.get(GOAL).is_some() {
        let layers: Vec<String> =
            board.size().cells().map(|cell| jelly.0.get(&cell).unwrap_or(&0).to_string()).collect();
        json.set(
            "jelly",
            layers.chunks(board.size().columns()).map(|row| row.join(" ")).collect::<Vec<_>>(),
        );
    }
}
