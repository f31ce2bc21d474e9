//! Once a move, after its waves, each belt carries its pieces one cell on.

use bevy::prelude::*;
use glyphcade::{
    InGame, Layers, Look, Paint,
    candy::{Gravity, LevelKey, MoveNews},
    prelude::*,
};

/// The fewest cells that a belt has.
const SHORTEST: usize = 3;

const HELP: &str = "# Belts

After each move, every piece on a belt goes one cell along it, and the last comes round to the start.
Any run that this makes is crushed.

    R G B Y  ->  Y R G B";

#[derive(Component)]
struct Belt {
    /// From its start to its end.
    cells: Vec<Cell>,
    heading: Side,
}

impl Belt {
    /// The belt that runs from one cell to the other. It is `None` unless the two are in one row or
    /// column, and the belt would have at least `SHORTEST` cells.
    fn between(from: Cell, to: Cell) -> Option<Self> {
        for heading in Side::ALL {
            let line = std::iter::successors(Some(from), |cell| cell.beside(heading));
            // No board has a side of more than 26 cells.
            let mut cells: Vec<Cell> = line.take(26).collect();
            if let Some(end) = cells.iter().position(|cell| *cell == to) {
                cells.truncate(end + 1);
                return (cells.len() >= SHORTEST).then_some(Self { cells, heading });
            }
        }
        None
    }

    /// Its first and last cells, as a level writes them: `a5 i5`.
    fn ends(&self) -> String {
        format!("{} {}", self.cells[0], self.cells[self.cells.len() - 1])
    }
}

/// Lets belts be drawn over other floors.
#[derive(SystemSet, Debug, Clone, PartialEq, Eq, Hash)]
pub struct DrawBelts;

pub struct BeltsPlugin;

impl Plugin for BeltsPlugin {
    fn build(&self, app: &mut App) {
        let belts = app.add_mechanic(self, HELP);
        let key = LevelKey::new("belts").tracks("belt", SHORTEST, mark).not_in_puzzles();
        app.add_level_key(self, key, read_belts)
            .add_systems(Step::End, turn_belts.in_set(belts))
            .add_systems(Draw(CANDY), draw_belts.after(Core).in_set(DrawBelts).in_set(belts))
            .add_systems(Report(CANDY), report_belts.after(Core).in_set(belts));
    }
}

/// Spawns a belt for each item of a level's `belts`, or refuses the level.
fn read_belts(
    In(list): In<LevelValue>,
    board: Board,
    mut gravity: ResMut<Gravity>,
    mut commands: Commands,
) -> Result<(), Refusal> {
    if list.items().is_empty() {
        return Err(
            list.refuse("`belts` must be a list of the two ends of each, such as [\"a5 i5\"].")
        );
    }
    for value in list.items() {
        // A belt's two ends are written as a swap is.
        let Swap { from, to } = value.read(str::parse)?;
        let Some(belt) = Belt::between(from, to) else {
            let cause = format!(
                "the belt from {from} to {to} must be three or more cells of one row or column."
            );
            return Err(value.refuse(cause).with_cells([from, to]));
        };
        for &cell in &belt.cells {
            if let Some(fault) = fault_at(cell, &board, &gravity) {
                let cause = format!("the belt from {from} to {to} crosses {cell}, which {fault}.");
                let to_mark = if board.size().contains(cell) { cell } else { from };
                return Err(value.refuse(cause).with_cells([to_mark]));
            }
            // Asks other mechanics, such as chocolate, to put no fixed piece here. It is also how
            // `fault_at` knows that a later belt crosses this one.
            gravity.keep_loose(cell);
        }
        commands.spawn((belt, InGame));
    }
    Ok(())
}

/// Why no belt can cross this cell, if none can.
fn fault_at(cell: Cell, board: &Board, gravity: &Gravity) -> Option<&'static str> {
    match board.piece(cell) {
        None => Some("is off the board or a hole"),
        Some(piece) if !piece.falls() => Some("has a fixed piece"),
        Some(_) if gravity.is_kept_loose(cell) => Some("is on another belt"),
        Some(_) => None,
    }
}

/// Moves the pieces on every belt one cell on, and tells the player so.
fn turn_belts(
    belts: Query<&Belt>,
    mut board: BoardMut,
    mut wave: ResMut<Wave>,
    news: Option<ResMut<MoveNews>>,
) {
    // The move has reached its limit of waves, so a run that a belt made could not be crushed.
    if wave.has_run_out() {
        return;
    }
    for belt in &belts {
        // Exchanging neighbours from the end backwards brings the last piece to the start, and
        // moves every other piece one cell on.
        for pair in belt.cells.windows(2).rev() {
            board.exchange(pair[0], pair[1]);
        }
    }
    if let Some(mut news) = news {
        match belts.iter().count() {
            0 => {}
            1 => news.tell("The belt moved on a cell."),
            _ => news.tell("The belts moved on a cell."),
        }
    }
    // This asks for further waves, to crush any run that the belts have made.
    wave.settle();
}

/// The belts, by the row and then the column of their first cell. A query promises no order, and
/// the legend and the JSON should always list them the same way.
fn in_order<'a>(belts: &'a Query<&Belt>) -> Vec<&'a Belt> {
    let mut belts: Vec<&Belt> = belts.iter().collect();
    belts.sort_by_key(|belt| belt.cells[0]);
    belts
}

/// How a cell of a belt looks: an arrow towards `heading`, between two rails in the window.
fn mark(heading: Side) -> Span {
    let (sign, arrow) = match heading {
        Side::Up => ("^", '▴'),
        Side::Left => ("<", '◂'),
        Side::Right => (">", '▸'),
        Side::Down => ("v", '▾'),
    };
    let draw = if matches!(heading, Side::Up | Side::Down) { draw_upright } else { draw_level };
    Span::new(sign, Role::Blue).symbol(arrow).look(Look::Drawn(draw))
}

/// Draws a cell of a horizontal belt: rails above and below, and an arrow. The rails reach past the
/// tile, to meet those of the next. A belt tints nothing, so any jelly under it still shows.
fn draw_level(layers: &mut Layers) {
    let rail = Layer::block(Paint::Faded(layers.role(), 0.35));
    layers.add(rail.clone().within(-0.06, 0.0, 1.06, 0.07));
    layers.add(rail.within(-0.06, 0.93, 1.06, 1.0));
    layers.add(Layer::corner(layers.first(), Role::Strong));
}

/// Draws a cell of a vertical belt: rails to the left and right, and an arrow. The rails reach past
/// the tile, to meet those of the next.
fn draw_upright(layers: &mut Layers) {
    let rail = Layer::block(Paint::Faded(layers.role(), 0.35));
    layers.add(rail.clone().within(0.0, -0.06, 0.07, 1.06));
    layers.add(rail.within(0.93, -0.06, 1.0, 1.06));
    layers.add(Layer::corner(layers.first(), Role::Strong));
}

/// Marks each belt's cells on the screen, and lists the belt in the legend.
fn draw_belts(belts: Query<&Belt>, mut screen: ResMut<Screen>) {
    for belt in in_order(&belts) {
        let mark = mark(belt.heading);
        for &cell in &belt.cells {
            let Some(tile) = screen.tile(cell) else { continue };
            tile.name += &format!(", on a belt going {}", belt.heading.name());
            tile.add_floor(mark.clone());
        }
        screen
            .legend
            .push(Line::legend(mark, format!("belt {}", belt.ends().replace(' ', " to "))));
    }
}

fn report_belts(belts: Query<&Belt>, mut json: ResMut<Json>) {
    json.set("belts", in_order(&belts).into_iter().map(Belt::ends).collect::<Vec<_>>());
}
