//! Charms for a player who digs into jelly, icing and the rest.

use bevy::prelude::*;
use glyphcade::{
    candy::{Charm, Pay, Sort, TourApp},
    prelude::*,
};

static PICKAXE: Charm =
    Charm::new("Pickaxe", Sort::Adds, "A wave's first obstacle pays 400, the next 800, and so on.")
        .glyph("⚒", Role::Yellow);
static LOW_TIDE: Charm =
    Charm::new("Low tide", Sort::Adds, "Candies in the lowest three rows pay 120 more.")
        .glyph("⇓", Role::Blue);
static WRECKING_BALL: Charm =
    Charm::new("Wrecking ball", Sort::Multiplies, "A wave that clears an obstacle pays ×2.5.")
        .glyph("☋", Role::Orange);
static MAGPIE: Charm =
    Charm::new("Magpie", Sort::Grows, "Waves pay +7% for each obstacle cleared at this stop.")
        .glyph("⚜", Role::Yellow);
static TREMOR: Charm =
    Charm::new("Tremor", Sort::Rule, "A swap also hits the four cells round the moved candy.")
        .glyph("❖", Role::Yellow);

pub fn add(app: &mut App, plugin: &impl Plugin) {
    app.add_charm(plugin, &PICKAXE).after(Step::Reward, pickaxe);
    app.add_charm(plugin, &LOW_TIDE).after(Step::Reward, low_tide);
    app.add_charm(plugin, &WRECKING_BALL).after(Step::Reward, wrecking_ball);
    app.add_charm(plugin, &MAGPIE).after(Step::Start, empty_the_hoard).after(Step::Reward, magpie);
    app.add_charm(plugin, &TREMOR).after(Step::Match, tremor);
}

fn pickaxe(mut pay: Pay) {
    let points: u32 = (1..=pay.obstacles_cleared()).map(|nth| 400 * nth).sum();
    pay.add(&PICKAXE, points.into());
}

fn low_tide(mut pay: Pay, board: Board) {
    let is_low = |cell: &Cell| cell.row() + 3 >= board.size().rows();
    let candies = pay.wave.crushed().iter().filter(|(cell, _)| is_low(cell)).count();
    pay.add(&LOW_TIDE, 120 * candies as i64);
}

fn wrecking_ball(mut pay: Pay) {
    if pay.obstacles_cleared() > 0 {
        pay.multiply(&WRECKING_BALL, 250);
    }
}

fn empty_the_hoard(mut pay: Pay) {
    pay.forget_growth(&MAGPIE);
}

fn magpie(mut pay: Pay) {
    pay.grow(&MAGPIE, 7 * pay.obstacles_cleared());
    pay.multiply(&MAGPIE, 100 + pay.growth(&MAGPIE));
}

fn tremor(mut pay: Pay, board: Board) {
    if pay.wave.number() > 1 {
        return;
    }
    for cell in pay.wave.swap().to.neighbours().filter(|cell| board.cells().contains(*cell)) {
        pay.wave.add_hit(cell);
    }
    pay.note(&TREMOR);
}
