//! Cherries fall, are not harmed by hits, and leave the board at the foot of their column.

use bevy::{ecs::system::SystemParam, prelude::*};
use glyphcade::{
    Layers, Look,
    candy::LevelKey,
    candy::{LegalSwaps, Veto},
    prelude::*,
};

const GOAL: &str = "cherries";

pub static CHERRY: Kind = Kind::blocker("%", "cherry")
    .falling()
    .swappable()
    .look(Role::Red, '♣')
    .drawn(Look::Drawn(draw_cherries))
    .in_group(GOAL)
    // The weight falls with each row, down to the tenth, so bots gain by lowering a cherry.
    .worrying("brings a cherry down", |cell| 0.3 - 0.03 * cell.row().min(9) as f64);

const HELP: &str = "# Cherries

Bring each cherry down to the lowest cell of its column, where it is collected. Blasts pass over it,
and it can be swapped only where that makes a run.

    %
    G G G    crush what is under it";

pub struct CherriesPlugin;

impl Plugin for CherriesPlugin {
    fn build(&self, app: &mut App) {
        // A system set that runs only in levels that use cherries.
        let cherries = app.add_mechanic(self, HELP);
        app.add_piece(self, &CHERRY)
            .check_board(self, count_drawn)
            .add_level_key(self, LevelKey::new(GOAL).number(), read_goal)
            // The cells that bots should aim at are worked out again when a game is loaded.
            .on_load(CANDY, cherries.is_on().pipe(point_the_way_on_load))
            .add_systems(Step::Match, wait_for_cherries.after(Core).in_set(cherries))
            // It touches only cherries, so its order among the other mechanics makes no difference.
            .add_systems(
                Step::Crush,
                collect_cherries.after(Core).ambiguous_with_all().in_set(cherries),
            )
            // Once the board has settled, bots are told which cells lie under the cherries.
            .add_systems(Step::Shuffle, point_the_way.after(Core).in_set(cherries))
            .add_systems(Veto, keep_from_bombs.in_set(cherries))
            .add_systems(Draw(CANDY), explain_cherries.after(Core).in_set(cherries));
    }
}

/// Those of `cells` that lie under `cell` in its column. No board has more than 26 rows.
fn below(cells: CellSet, cell: Cell) -> impl Iterator<Item = Cell> {
    (cell.row() + 1..26)
        .map(move |row| Cell::new(row, cell.column()))
        .filter(move |lower| cells.contains(*lower))
}

/// Whether the cell is the lowest of the board's `cells` in its column, where cherries are
/// collected.
fn is_exit(cells: CellSet, cell: Cell) -> bool {
    below(cells, cell).next().is_none()
}

/// Where the cherries are.
#[derive(SystemParam)]
struct Cherries<'w, 's>(Query<'w, 's, (&'static Cell, &'static Piece)>);

impl Cherries<'_, '_> {
    fn cells(&self) -> CellSet {
        self.0.iter().filter(|(_, piece)| piece.is(&CHERRY)).map(|(cell, _)| *cell).collect()
    }
}

/// Makes a goal of the cherries that the level draws, and refuses one that starts on its exit.
fn count_drawn(
    In(drawing): In<LevelValue>,
    board: Board,
    cherries: Cherries,
    mut goals: ResMut<Goals>,
) -> Result<(), Refusal> {
    let drawn = cherries.cells();
    for (cell, token) in drawing.grid(board.size())? {
        if drawn.contains(cell) && is_exit(board.cells(), cell) {
            return Err(token
                .refuse(format!("the cherry at {cell} is on its exit already. Draw it higher.")));
        }
    }
    if !drawn.is_empty() {
        goals.add(GOAL, drawn.len() as u64);
    }
    Ok(())
}

/// Reads the level key `cherries`: how many must be collected. This replaces the goal that
/// `count_drawn` made. Refuses a number that the level has too few cherries to reach.
fn read_goal(
    In(value): In<LevelValue>,
    level: Res<Level>,
    mut goals: ResMut<Goals>,
) -> Result<(), Refusal> {
    let wanted = value.number(1..=10_000)?;
    // The stock is how many the board starts with, or `None` if more are supplied during play.
    if let Some(drawn) = level.stock(GOAL).filter(|drawn| *drawn < wanted) {
        return Err(value.refuse(format!(
            "it asks for {wanted} cherries, but draws {drawn}. Draw more, or supply them."
        )));
    }
    goals.add(GOAL, wanted);
    Ok(())
}

/// Keeps the waves going while a cherry is on its exit, even if nothing has matched.
fn wait_for_cherries(board: Board, cherries: Cherries, mut wave: ResMut<Wave>) {
    if wave.hit().is_empty() && cherries.cells().iter().any(|cell| is_exit(board.cells(), cell)) {
        wave.keep_going();
    }
}

/// Takes each cherry that is on its exit off the board, and counts it towards the goal.
fn collect_cherries(mut board: BoardMut, mut goals: ResMut<Goals>) {
    for cell in board.find(|piece| piece.is(&CHERRY)).iter() {
        if is_exit(board.cells(), cell) {
            board.remove(cell);
            goals.advance(GOAL, 1);
        }
    }
}

/// Tells bots that hits under a cherry help.
fn point_the_way(board: Board, cherries: Cherries, mut goals: ResMut<Goals>) {
    let under = cherries.cells().iter().flat_map(|cell| below(board.cells(), cell));
    goals.set_wanted(GOAL, under.collect());
}

/// Tells bots again where hits help, since a save does not hold that. `is_on` says whether the
/// loaded level uses cherries.
fn point_the_way_on_load(
    In(is_on): In<bool>,
    board: Board,
    cherries: Cherries,
    goals: ResMut<Goals>,
) -> Result<(), Refusal> {
    if is_on {
        point_the_way(board, cherries, goals);
    }
    Ok(())
}

/// Forbids swapping a cherry with a colour bomb. A bomb hits the colour of the piece that it is
/// swapped with, and a cherry has none.
fn keep_from_bombs(board: Board, cherries: Cherries, mut legal: ResMut<LegalSwaps>) {
    for from in cherries.cells().iter() {
        for to in from.neighbours() {
            if board.piece(to).is_some_and(|piece| piece.is(&Kind::BOMB)) {
                legal.veto(Swap { from, to }, "A cherry cannot be swapped with a bomb.");
            }
        }
    }
}

/// Marks each column's exit, and adds the cherry and the exit to the legend.
fn explain_cherries(
    board: Board,
    cherries: Cherries,
    medium: Res<Medium>,
    mut screen: ResMut<Screen>,
) {
    let cells = board.cells();
    for cell in cells.iter().filter(|cell| is_exit(cells, *cell)) {
        if let Some(tile) = screen.tile(cell) {
            tile.name += ", exit";
            tile.add_layer(
                Layer::sign_on_edge(Side::Down, "▾", Role::Red).scaled(1.3).at(0.5, 1.08),
            );
        }
    }
    if !cherries.cells().is_empty() {
        screen.legend.push(Line::legend(Piece::colourless(&CHERRY).span(), "cherry"));
    }
    // Only the window draws the sign on an exit.
    if *medium == Medium::Window {
        screen.legend.push(Line::legend(Span::new("▾", Role::Red), "cherries' exit"));
    }
}

/// Draws two berries on a stalk. A theme that shows letters gets the cherry's token, `%`, instead.
fn draw_cherries(layers: &mut Layers) {
    if !layers.shows_symbols() {
        let token = layers.first();
        return layers.add(Layer::glyph(token, layers.role()));
    }
    layers.add(Layer::glyph("Λ", Role::Green).scaled(0.52).at(0.5, 0.33));
    for across in [0.3, 0.7] {
        layers.add(Layer::glyph("●", layers.role()).scaled(0.55).at(across, 0.66));
    }
}
