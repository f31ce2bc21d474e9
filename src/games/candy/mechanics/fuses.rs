//! A fuse is a candy with a number, which each move takes one from. At 0 the game is lost.

use bevy::prelude::*;
use glyphcade::{Layers, Look, Paint, candy::LevelWarnings, prelude::*};

/// The player is warned of a fuse with this number or less.
const SHORT: usize = 3;
const SHORT_LOOK: Look = Look::Drawn(draw_short);

/// The kind of a fuse whose number is `mark`. `weight` says how much bots want to be rid of it.
const fn fuse(mark: &'static str, name: &'static str, weight: fn(Cell) -> f64) -> Kind {
    Kind::candy(mark, name).in_group("fuses").worrying("puts out a fuse", weight)
}

/// One kind for each number, so the count needs no state of its own.
pub static FUSES: [Kind; 10] = [
    fuse("0", "fuse 0", |_| 9.0).drawn(SHORT_LOOK).unlisted().without_brush(),
    fuse("1", "fuse 1", |_| 2.0).drawn(SHORT_LOOK).unlisted(),
    fuse("2", "fuse 2", |_| 0.6).drawn(SHORT_LOOK).unlisted(),
    fuse("3", "fuse 3", |_| 0.25).drawn(SHORT_LOOK).unlisted(),
    fuse("4", "fuse 4", |_| 0.12).unlisted(),
    fuse("5", "fuse 5", |_| 0.06),
    fuse("6", "fuse 6", |_| 0.04).unlisted(),
    fuse("7", "fuse 7", |_| 0.03).unlisted(),
    fuse("8", "fuse 8", |_| 0.02).unlisted(),
    fuse("9", "fuse 9", |_| 0.01).unlisted(),
];

const HELP: &str = "# Fuses

A fuse is a candy with a number, which goes down by one with each move. Crush it before it reaches
nought, or the game is lost.

    R3  ->  R2  ->  R1";

pub struct FusesPlugin;

impl Plugin for FusesPlugin {
    fn build(&self, app: &mut App) {
        // The editor's brush starts with the longest.
        for kind in FUSES.iter().rev() {
            app.add_piece(self, kind);
        }
        let fuses = app.add_mechanic(self, HELP);
        app.check_board(self, refuse_burnt)
            .check_board(self, warn_of_long_fuses)
            .add_systems(Step::Judge, (burn.before(Core), go_off.after(Core)).in_set(fuses))
            .add_systems(Draw(CANDY), warn.after(Core).in_set(fuses));
    }
}

/// The number on a fuse, or `None` for any other piece.
fn number(piece: Piece) -> Option<usize> {
    // Most pieces are plain, and this rules them out quickly.
    piece.kind().group()?;
    FUSES.iter().position(|kind| piece.is(kind))
}

/// Refuses a level that draws a fuse at 0.
fn refuse_burnt(In(drawing): In<LevelValue>, board: Board) -> Result<(), Refusal> {
    for (cell, token) in drawing.grid(board.size())? {
        if board.piece(cell).and_then(number) == Some(0) {
            return Err(
                token.refuse(format!("the fuse at {cell} has burnt down already. Give it 1 to 9."))
            );
        }
    }
    Ok(())
}

/// Tells the editor of each drawn fuse that cannot lose the game before the moves run out.
fn warn_of_long_fuses(
    _: In<LevelValue>,
    level: Res<Level>,
    pieces: Query<(&Cell, &Piece)>,
    warnings: Option<ResMut<LevelWarnings>>,
) -> Result<(), Refusal> {
    let Some(mut warnings) = warnings else { return Ok(()) };
    let moves = level.moves() as usize;
    let is_long = |piece: Piece| number(piece).is_some_and(|left| left >= moves);
    let long: Vec<Cell> =
        pieces.iter().filter(|(_, piece)| is_long(**piece)).map(|(cell, _)| *cell).collect();
    if !long.is_empty() {
        let sentence = format!("A fuse of {moves} or more outlasts the moves, so it is no threat.");
        warnings.add(sentence, long);
    }
    Ok(())
}

/// Takes one from each fuse after a move, except from those that the move brought in.
fn burn(wave: Res<Wave>, mut pieces: Query<(Entity, &mut Piece)>) {
    // This step also runs after a command that spent no move, which burns nothing.
    if !wave.has_ended() {
        return;
    }
    for (entity, mut piece) in &mut pieces {
        if let (Some(left @ 1..), Some(colour)) = (number(*piece), piece.colour())
            && !wave.is_new(entity)
        {
            *piece = Piece::new(&FUSES[left - 1], colour);
        }
    }
}

/// Loses the game if a fuse has reached 0, unless the same move has won it. The reason names the
/// first such fuse in reading order.
fn go_off(pieces: Query<(&Cell, &Piece)>, mut verdict: Verdict) {
    let burnt = pieces.iter().filter(|(_, piece)| piece.is(&FUSES[0])).map(|(cell, _)| cell).min();
    if let Some(cell) = burnt
        && verdict.status() != Status::Won
    {
        verdict.lose(format!("The fuse at {cell} burnt down."));
    }
}

/// Adds a warning under the board if the shortest fuse has `SHORT` moves or fewer left.
fn warn(pieces: Query<(&Cell, &Piece)>, status: Res<Status>, mut screen: ResMut<Screen>) {
    let fuses = pieces.iter().filter_map(|(cell, piece)| Some((number(*piece)?, *cell)));
    let Some((left @ 1..=SHORT, cell)) = fuses.min() else { return };
    if *status == Status::Playing {
        let when = if left == 1 { "with this move".to_owned() } else { format!("in {left} moves") };
        screen.notes.push(Span::new(format!("Crush the fuse at {cell} {when}!"), Role::Red).into());
    }
}

/// Draws a fuse that has nearly burnt down: the candy on the left, and on the right a bright flag
/// with its number and a warning sign.
fn draw_short(layers: &mut Layers) {
    layers.add(Layer::block(Role::Strong).within(0.5, 0.0, 1.0, 1.0));
    layers.add(Layer::glyph(layers.first(), layers.role()).scaled(0.66).at(0.25, 0.5));
    layers.add(Layer::glyph(layers.rest(), Paint::Background).scaled(0.66).at(0.75, 0.28));
    layers.add(Layer::glyph("!", Paint::Background).scaled(0.55).at(0.75, 0.76));
}
