//! Charms for a player who saves moves, or spends them all.

use bevy::prelude::*;
use glyphcade::{
    candy::{Charm, Pay, Sort, TourApp},
    prelude::*,
};

static THRIFT: Charm =
    Charm::new("Thrift", Sort::Multiplies, "Waves pay 10% more for each move left.")
        .glyph("⚖", Role::Green);
static NIGHT_OWL: Charm =
    Charm::new("Night owl", Sort::Multiplies, "A stop's last five moves pay ×2.5.")
        .glyph("☾", Role::Violet);
static NEST_EGG: Charm =
    Charm::new("Nest egg", Sort::Grows, "Waves pay +30%, and +4% for each move carried.")
        .glyph("◍", Role::Yellow);
static HASTE: Charm =
    Charm::new("Haste", Sort::Bargain, "Waves pay ×2.5, but each stop has four moves fewer.")
        .glyph("⚡", Role::Yellow)
        .with_moves(-4);
static SUNDIAL: Charm = Charm::new("Sundial", Sort::Rule, "Each stop has seven more moves.")
    .glyph("☼", Role::Yellow)
    .with_moves(7);
static REFUND: Charm =
    Charm::new("Refund", Sort::Rule, "Making a special gives a move back, eight times a stop.")
        .glyph("↺", Role::Green);

pub fn add(app: &mut App, plugin: &impl Plugin) {
    app.add_charm(plugin, &THRIFT).after(Step::Reward, thrift);
    app.add_charm(plugin, &NIGHT_OWL).after(Step::Reward, night_owl);
    app.add_charm(plugin, &NEST_EGG)
        .after(Step::Start, feather_the_nest)
        .after(Step::Reward, nest_egg);
    app.add_charm(plugin, &HASTE).after(Step::Reward, haste);
    app.add_charm(plugin, &SUNDIAL).after(Step::Start, sundial);
    app.add_charm(plugin, &REFUND).after(Step::Reward, refund);
}

fn thrift(mut pay: Pay, moves: Res<Moves>) {
    pay.multiply(&THRIFT, 100 + 10 * moves.left());
}

fn night_owl(mut pay: Pay, moves: Res<Moves>) {
    // The move in play has been spent already.
    if moves.left() < 5 {
        pay.multiply(&NIGHT_OWL, 250);
    }
}

fn feather_the_nest(mut pay: Pay) {
    pay.grow(&NEST_EGG, 4 * pay.moves_carried());
}

fn nest_egg(mut pay: Pay) {
    // Growing by 0 only reads the percentage that `feather_the_nest` has built up, stop by stop.
    let growth = pay.grow(&NEST_EGG, 0);
    pay.multiply(&NEST_EGG, 130 + growth);
}

fn haste(mut pay: Pay) {
    pay.multiply(&HASTE, 250);
}

fn sundial(mut pay: Pay) {
    pay.note(&SUNDIAL);
}

fn refund(mut pay: Pay, mut moves: ResMut<Moves>) {
    if !pay.wave.rewards().is_empty() && pay.times_here(&REFUND) < 8 {
        moves.grant(1);
        pay.note(&REFUND);
    }
}
