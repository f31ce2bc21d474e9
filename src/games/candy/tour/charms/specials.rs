//! Charms for a player who makes specials and sets them off.

use bevy::prelude::*;
use glyphcade::{
    candy::{Charm, Pay, Sort, TourApp},
    prelude::*,
};

static SHOWCASE: Charm =
    Charm::new("Showcase", Sort::Adds, "A wave pays 160 for each special that waits on the board.")
        .glyph("✺", Role::Orange);
static CHAIN: Charm =
    Charm::new("Chain", Sort::Multiplies, "A wave pays 50% more for each special that it fires.")
        .glyph("☍", Role::Orange);
static SEEDLING: Charm =
    Charm::new("Seedling", Sort::Grows, "Waves pay +30%, and +3% for each special made.")
        .glyph("☘", Role::Green);
static GUNPOWDER: Charm = Charm::new(
    "Gunpowder",
    Sort::Bargain,
    "Waves that fire a special pay ×3, and all others half.",
)
.glyph("☄", Role::Orange);
static CROSSROADS: Charm =
    Charm::new("Crossroads", Sort::Rule, "Striped candies fire both ways, three cells wide.")
        .glyph("✚", Role::Blue);
static BIG_BANG: Charm = Charm::new("Big bang", Sort::Rule, "Wrapped candies hit the whole board.")
    .glyph("▣", Role::Blue);
static PRISM: Charm =
    Charm::new("Prism", Sort::Rule, "An L or a T leaves a colour bomb.").glyph("◭", Role::Violet);
static HEAD_START: Charm =
    Charm::new("Head start", Sort::Rule, "Each stop starts with three colour bombs.")
        .glyph("⚑", Role::Green);
static FISHBOWL: Charm =
    Charm::new("Fishbowl", Sort::Rule, "A square of four makes a fish, and pays 1,200 more.")
        .glyph("♓", Role::Blue)
        .with_level_keys("fish = true");

pub fn add(app: &mut App, plugin: &impl Plugin) {
    app.add_charm(plugin, &SHOWCASE).after(Step::Reward, showcase);
    app.add_charm(plugin, &CHAIN).after(Step::Reward, chain);
    app.add_charm(plugin, &SEEDLING).after(Step::Reward, seedling);
    app.add_charm(plugin, &GUNPOWDER).after(Step::Reward, gunpowder);
    app.add_charm(plugin, &CROSSROADS)
        .before(Step::Match, crossroads)
        .after(Step::Fire, note_crossroads);
    app.add_charm(plugin, &BIG_BANG).before(Step::Match, big_bang).after(Step::Fire, note_big_bang);
    app.add_charm(plugin, &PRISM).after(Step::Reward, prism);
    app.add_charm(plugin, &HEAD_START).after(Step::Start, head_start);
    app.add_charm(plugin, &FISHBOWL).after(Step::Reward, fishbowl);
}

/// Whether the list has a piece of a group, such as "striped".
fn has_any(pieces: &[(Cell, Piece)], group: &str) -> bool {
    pieces.iter().any(|(_, piece)| piece.kind().group() == Some(group))
}

/// How many specials the wave has set off. Two that are swapped go off without counting as fired,
/// so this goes by those that were crushed.
fn specials_set_off(wave: &Wave) -> u32 {
    wave.crushed().iter().filter(|(_, candy)| candy.is_special()).count() as u32
}

fn showcase(mut pay: Pay, pieces: Query<&Piece>) {
    let waiting = pieces.iter().filter(|piece| piece.is_special()).count();
    pay.add(&SHOWCASE, 160 * waiting as i64);
}

fn chain(mut pay: Pay) {
    pay.multiply(&CHAIN, 100 + 50 * specials_set_off(&pay.wave));
}

fn seedling(mut pay: Pay) {
    pay.grow(&SEEDLING, 3 * pay.wave.rewards().len() as u32);
    pay.multiply(&SEEDLING, 130 + pay.growth(&SEEDLING));
}

fn gunpowder(mut pay: Pay) {
    pay.multiply(&GUNPOWDER, if specials_set_off(&pay.wave) > 0 { 300 } else { 50 });
}

fn crossroads(mut wave: ResMut<Wave>) {
    wave.change_blasts(|blast| {
        if let [special] = blast.specials()
            && special.kind().group() == Some("striped")
        {
            blast.hit_rows(1);
            blast.hit_columns(1);
        }
    });
}

fn note_crossroads(mut pay: Pay) {
    if has_any(pay.wave.fired(), "striped") {
        pay.note(&CROSSROADS);
    }
}

fn big_bang(mut wave: ResMut<Wave>) {
    wave.change_blasts(|blast| {
        if blast.specials().iter().any(|special| special.is(&Kind::WRAPPED)) {
            blast.hit_where(|_| true);
        }
    });
}

fn note_big_bang(mut pay: Pay) {
    if has_any(pay.wave.fired(), "wrapped") {
        pay.note(&BIG_BANG);
    }
}

/// An L or a T has just left a wrapped candy, which this replaces.
fn prism(mut pay: Pay, mut board: BoardMut) {
    for (cell, special) in pay.wave.rewards().to_vec() {
        if special.is(&Kind::WRAPPED) {
            board.put(cell, Piece::colourless(&Kind::BOMB));
            pay.note(&PRISM);
        }
    }
}

/// Puts a bomb on the first plain candy below the top row, in three evenly spread columns.
fn head_start(mut pay: Pay, mut board: BoardMut) {
    for column in [1, 4, 7] {
        let mut from_the_top = (1..board.size().rows()).map(|row| Cell::new(row, column));
        let is_plain = |cell: &Cell| board.piece(*cell).is_some_and(|it| it.is(&Kind::PLAIN));
        if let Some(cell) = from_the_top.find(is_plain) {
            board.put(cell, Piece::colourless(&Kind::BOMB));
        }
    }
    pay.note(&HEAD_START);
}

fn fishbowl(mut pay: Pay) {
    let made = pay.wave.rewards().iter().filter(|(_, piece)| piece.kind().group() == Some("fish"));
    let points = 1_200 * made.count() as i64;
    pay.add(&FISHBOWL, points);
}
