//! The handicaps. Each makes the player look for other moves than usual.

use bevy::prelude::*;
use glyphcade::{
    candy::{Charm, LegalSwaps, Pay, Sort},
    prelude::*,
};

use super::add_handicap;

static NO_REDS: Charm =
    Charm::new("No reds", Sort::Rule, "Reds pay nothing of their own.").glyph("▲", Role::Red);
static SIDEWAYS: Charm =
    Charm::new("Sideways", Sort::Rule, "Candies can be swapped only along a row.")
        .glyph("▲", Role::Red);
static UPRIGHT: Charm =
    Charm::new("Upright", Sort::Rule, "Candies can be swapped only along a column.")
        .glyph("▲", Role::Red);
static HIGH_GROUND: Charm =
    Charm::new("High ground", Sort::Rule, "Nothing in the lowest three rows can be swapped.")
        .glyph("▲", Role::Red);
static HANDS_OFF: Charm =
    Charm::new("Hands off", Sort::Rule, "No special can be swapped, not even a bomb.")
        .glyph("▲", Role::Red);
static DAMP: Charm = Charm::new("Damp", Sort::Rule, "No blast reaches further than three cells.")
    .glyph("▲", Role::Red);
static SMALL_FRY: Charm =
    Charm::new("Small fry", Sort::Rule, "A wave of fewer than five candies pays nothing.")
        .glyph("▲", Role::Red);
static SHORT_STORY: Charm =
    Charm::new("Short story", Sort::Rule, "Only a move's first three waves pay.")
        .glyph("▲", Role::Red);

pub fn add(app: &mut App, plugin: &impl Plugin) {
    add_handicap(app, plugin, &NO_REDS).after(Step::Reward, no_reds);
    add_handicap(app, plugin, &SIDEWAYS).vetoing(sideways);
    add_handicap(app, plugin, &UPRIGHT).vetoing(upright);
    add_handicap(app, plugin, &HIGH_GROUND).vetoing(high_ground).drawing(draw_high_ground);
    add_handicap(app, plugin, &HANDS_OFF).vetoing(hands_off);
    add_handicap(app, plugin, &DAMP).before(Step::Match, damp);
    add_handicap(app, plugin, &SMALL_FRY).after(Step::Reward, small_fry);
    add_handicap(app, plugin, &SHORT_STORY).after(Step::Reward, short_story);
}

fn no_reds(mut pay: Pay) {
    pay.add(&NO_REDS, -(Colour::Red.points() as i64) * pay.crushed(Colour::Red));
}

/// Takes away each legal swap that `is_barred`. A player who tries one is told the `reason`.
fn veto_where(legal: &mut LegalSwaps, reason: &str, is_barred: impl Fn(Swap) -> bool) {
    for swap in legal.list().into_iter().filter(|swap| is_barred(*swap)) {
        legal.veto(swap, reason);
    }
}

fn sideways(mut legal: ResMut<LegalSwaps>) {
    veto_where(&mut legal, "Here you can swap only along a row.", |swap| {
        swap.from.row() != swap.to.row()
    });
}

fn upright(mut legal: ResMut<LegalSwaps>) {
    veto_where(&mut legal, "Here you can swap only along a column.", |swap| {
        swap.from.column() != swap.to.column()
    });
}

/// The topmost of the three rows in which High ground allows no swap.
fn first_low_row(board: &Board) -> usize {
    board.size().rows() - 3
}

fn high_ground(mut legal: ResMut<LegalSwaps>, board: Board) {
    veto_where(&mut legal, "Here you cannot swap in the lowest three rows.", |swap| {
        swap.from.row().max(swap.to.row()) >= first_low_row(&board)
    });
}

/// Draws a red line above the rows in which no swap is allowed.
fn draw_high_ground(board: Board, mut screen: ResMut<Screen>) {
    for column in 0..board.size().columns() {
        if let Some(tile) = screen.tile(Cell::new(first_low_row(&board), column)) {
            tile.add_layer(Layer::edge(Side::Up, Role::Red));
        }
    }
}

fn hands_off(mut legal: ResMut<LegalSwaps>, board: Board) {
    let is_special = |cell| board.piece(cell).is_some_and(Piece::is_special);
    veto_where(&mut legal, "Here you cannot swap a special.", |swap| {
        is_special(swap.from) || is_special(swap.to)
    });
}

fn damp(mut wave: ResMut<Wave>) {
    wave.change_blasts(|blast| {
        let centre = blast.centre();
        blast.spare_where(|cell| {
            cell.row().abs_diff(centre.row()) > 3 || cell.column().abs_diff(centre.column()) > 3
        });
    });
}

fn small_fry(mut pay: Pay) {
    if pay.wave.crushed().len() < 5 {
        pay.multiply(&SMALL_FRY, 0);
    }
}

fn short_story(mut pay: Pay) {
    if pay.wave.number() > 3 {
        pay.multiply(&SHORT_STORY, 0);
    }
}
