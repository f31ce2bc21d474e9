//! A two by two square counts as a run and leaves a fish, which swims to what is most in the way.

use bevy::prelude::*;
use glyphcade::{Layers, Look, candy::LevelKey, prelude::*};

pub static FISH: Kind =
    Kind::special(">", "fish", swim).firing_last().drawn(Look::Drawn(draw_fish)).in_group("fish");
static SQUARE: Shape = Shape::new(&["XX", "XX"], &FISH);

const HELP: &str = "# Fish

Four candies of one colour in a square count as a run, and leave a fish. When a fish is crushed it
hits one more cell: the last that has icing, chocolate, a lock, a fuse or jelly.

    G G
    G G  ->  G>";

pub struct FishPlugin;

impl Plugin for FishPlugin {
    fn build(&self, app: &mut App) {
        app.add_mechanic(self, HELP);
        app.add_piece(self, &FISH).add_shape(self, &SQUARE);
        app.add_level_key(self, LevelKey::new("fish").switch(), check_switch);
    }
}

/// Only checks that the value is true or false. Giving `fish = true` is what turns the mechanic on.
fn check_switch(In(value): In<LevelValue>) -> Result<(), Refusal> {
    value.switch()?;
    Ok(())
}

/// A fish's blast. Of the cells that the wave has not touched, it hits the last in reading order
/// that has a fixed piece, a candy on jelly or a fuse, or else the last candy.
fn swim(blast: &mut Blast) {
    let jelly = blast.goals().get("jelly").map(Goal::wanted).unwrap_or_default();
    let (mut last_in_the_way, mut last_candy) = (None, None);
    for cell in blast.untouched().iter() {
        let Some(piece) = blast.piece(cell) else { continue };
        let is_on_jelly = piece.is_candy() && jelly.contains(cell);
        if !piece.falls() || is_on_jelly || piece.kind().group() == Some("fuses") {
            last_in_the_way = Some(cell);
        } else if piece.is_candy() {
            last_candy = Some(cell);
        }
    }
    if let Some(cell) = last_in_the_way.or(last_candy) {
        blast.hit(cell);
    }
}

/// Draws the candy's own letter or symbol as the body, with a triangle on its left as the tail.
fn draw_fish(layers: &mut Layers) {
    layers.add(Layer::glyph(layers.first(), layers.role()).scaled(0.85).at(0.62, 0.5));
    layers.add(Layer::glyph("▸", layers.role()).scaled(0.67).at(0.2, 0.5));
}
