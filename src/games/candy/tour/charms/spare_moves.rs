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
static SUNDIAL: Charm =
    Charm::new("Sundial", Sort::Multiplies, "A move made with 3, 6, 9 or 12 moves left pays ×4.")
        .glyph("☼", Role::Yellow);
static REFUND: Charm =
    Charm::new("Refund", Sort::Rule, "A move that makes a special is free, eight times a stop.")
        .glyph("↺", Role::Green);

pub fn add(app: &mut App, plugin: &impl Plugin) {
    app.add_charm(plugin, &THRIFT).after(Step::Reward, thrift);
    app.add_charm(plugin, &NIGHT_OWL).after(Step::Reward, night_owl);
    app.add_charm(plugin, &NEST_EGG)
        .after(Step::Start, feather_the_nest)
        .after(Step::Reward, nest_egg);
    app.add_charm(plugin, &HASTE).after(Step::Reward, haste);
    app.add_charm(plugin, &SUNDIAL).after(Step::Reward, sundial);
    app.add_charm(plugin, &REFUND).after(Step::End, refund);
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
    pay.multiply(&NEST_EGG, 130 + pay.growth(&NEST_EGG));
}

fn haste(mut pay: Pay) {
    pay.multiply(&HASTE, 250);
}

fn sundial(mut pay: Pay, moves: Res<Moves>) {
    // The move in play has been spent already.
    if [3, 6, 9, 12].contains(&(moves.left() + 1)) {
        pay.multiply(&SUNDIAL, 400);
    }
}

/// It waits for the end of the move, so that other charms see the same moves left in every wave.
fn refund(mut pay: Pay, mut moves: ResMut<Moves>) {
    if pay.wave.rewards_in_move() > 0 && pay.times_here(&REFUND) < 8 {
        moves.grant(1);
        pay.note(&REFUND);
    }
}
