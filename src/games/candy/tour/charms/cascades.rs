//! Charms for a player who sets up long cascades.

use bevy::prelude::*;
use glyphcade::{
    candy::{Charm, Pay, Sort, TourApp},
    prelude::*,
};

static ECHO: Charm =
    Charm::new("Echo", Sort::Adds, "A wave pays 30 for each candy crushed earlier in the move.")
        .glyph("☊", Role::Blue);
static LANDSLIDE: Charm =
    Charm::new("Landslide", Sort::Multiplies, "Each wave of a move pays 40% more than the last.")
        .glyph("↯", Role::Yellow);
static SNOWBALL: Charm =
    Charm::new("Snowball", Sort::Grows, "Waves pay +30%, and +8% for each move of four waves.")
        .glyph("❅", Role::Blue);
static SLOW_BURN: Charm =
    Charm::new("Slow burn", Sort::Bargain, "A move's first wave pays half, and the rest ×3.")
        .glyph("♨", Role::Orange);
static SHORT_MENU: Charm =
    Charm::new("Short menu", Sort::Bargain, "There are no oranges, but every wave pays half.")
        .glyph("✂", Role::Orange)
        .with_level_keys("colours = 'R Y G B'");
static AFTERSHOCK: Charm =
    Charm::new("Aftershock", Sort::Rule, "A move's second wave also hits the bottom row.")
        .glyph("⇊", Role::Yellow);
static DRIZZLE: Charm = Charm::new(
    "Drizzle",
    Sort::Rule,
    "The first two waves of a move each drop in a striped candy.",
)
.glyph("☂", Role::Blue);

pub fn add(app: &mut App, plugin: &impl Plugin) {
    app.add_charm(plugin, &ECHO).after(Step::Reward, echo);
    app.add_charm(plugin, &LANDSLIDE).after(Step::Reward, landslide);
    app.add_charm(plugin, &SNOWBALL).after(Step::Reward, snowball);
    app.add_charm(plugin, &SLOW_BURN).after(Step::Reward, slow_burn);
    app.add_charm(plugin, &SHORT_MENU)
        .after(Step::Start, note_short_menu)
        .after(Step::Reward, short_menu);
    app.add_charm(plugin, &AFTERSHOCK).after(Step::Match, aftershock);
    app.add_charm(plugin, &DRIZZLE).after(Step::Refill, drizzle);
}

fn echo(mut pay: Pay) {
    let crushed_earlier = pay.wave.crushed_in_move() - pay.wave.crushed().len();
    pay.add(&ECHO, 30 * crushed_earlier as i64);
}

fn landslide(mut pay: Pay) {
    pay.multiply(&LANDSLIDE, 100 + 40 * (pay.wave.number() - 1));
}

fn snowball(mut pay: Pay) {
    if pay.wave.number() == 4 {
        pay.grow(&SNOWBALL, 8);
    }
    pay.multiply(&SNOWBALL, 130 + pay.growth(&SNOWBALL));
}

fn slow_burn(mut pay: Pay) {
    pay.multiply(&SLOW_BURN, if pay.wave.number() == 1 { 50 } else { 300 });
}

/// Its level key takes the oranges out. This only counts the stop as one at which it has acted.
fn note_short_menu(mut pay: Pay) {
    pay.note(&SHORT_MENU);
}

fn short_menu(mut pay: Pay) {
    pay.multiply(&SHORT_MENU, 50);
}

fn aftershock(mut pay: Pay, board: Board) {
    // A wave with no run is the end of the move, which this must not prolong.
    if pay.wave.number() != 2 || pay.wave.runs().is_empty() {
        return;
    }
    for cell in board.cells().iter().filter(|cell| cell.row() + 1 == board.size().rows()) {
        pay.wave.add_hit(cell);
    }
    pay.note(&AFTERSHOCK);
}

fn drizzle(mut pay: Pay, mut board: BoardMut) {
    let first_new = pay.wave.refilled().iter().next();
    if pay.wave.number() <= 2
        && let Some(cell) = first_new
        && let Some(colour) = board.piece(cell).and_then(Piece::colour)
    {
        board.put(cell, Piece::new(&Kind::STRIPED_DOWN, colour));
        pay.note(&DRIZZLE);
    }
}
