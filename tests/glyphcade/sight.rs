//! What a window with no display would paint, read from Bevy's own components.

use bevy::{ecs::query::QueryFilter, prelude::*, text::TextLayoutInfo};
use glyphcade::{prelude::*, window::ShownTile};

/// One text, with the box around its glyphs in physical pixels.
#[derive(Debug, Clone, PartialEq)]
pub struct Print {
    pub entity: Entity,
    pub text: String,
    pub place: Rect,
    pub colour: Color,
}

/// Every text in sight that passes the filter.
pub fn prints<F: QueryFilter>(game: &mut Testbed) -> Vec<Print> {
    game.draw_glyphs();
    let world = game.world();
    let texts: Vec<Entity> =
        world.query_filtered::<Entity, (With<Text>, F)>().iter(world).collect();
    texts.into_iter().filter_map(|text| print_of(world.entity(text), world)).collect()
}

fn print_of(entity: EntityRef, world: &World) -> Option<Print> {
    let (node, transform) = (entity.get::<ComputedNode>()?, entity.get::<UiGlobalTransform>()?);
    if node.is_empty() || !entity.get::<InheritedVisibility>()?.get() {
        return None;
    }
    let glyphs = entity.get::<TextLayoutInfo>()?.glyphs.iter();
    let boxes = glyphs.map(|it| Rect::from_center_size(it.position, it.atlas_info.rect.size()));
    let ink = boxes.filter(|it| !it.is_empty()).reduce(|all, it| all.union(it))?;
    let [min, max] =
        [ink.min, ink.max].map(|at| transform.transform_point2(at - node.size() / 2.0));
    let mut text = entity.get::<Text>()?.0.clone();
    for child in entity.get::<Children>().into_iter().flatten() {
        text.extend(world.get::<TextSpan>(*child).map(|span| span.as_str()));
    }
    let colour = entity.get::<TextColor>()?.0;
    Some(Print { entity: entity.id(), text, place: Rect { min, max }, colour })
}

/// Those whose middle is within this place.
pub fn prints_in(game: &mut Testbed, place: Rect) -> Vec<Print> {
    prints::<()>(game).into_iter().filter(|print| place.contains(print.place.center())).collect()
}

/// The colour of the block that fills this place, if one does.
pub fn ground_at(game: &mut Testbed, place: Rect) -> Option<Color> {
    let fills = |print: &Print| print.place.size().distance(place.size()) < 2.0;
    prints_in(game, place).into_iter().find(fills).map(|print| print.colour)
}

pub fn place_of_node(world: &World, entity: Entity) -> Rect {
    let middle = world.get::<UiGlobalTransform>(entity).unwrap().translation;
    Rect::from_center_size(middle, world.get::<ComputedNode>(entity).unwrap().size())
}

/// The places of the tiles in sight.
pub fn tiles(game: &mut Testbed) -> Vec<Rect> {
    let world = game.world();
    let mut tiles = world.query_filtered::<Entity, With<ShownTile>>();
    let places = tiles.iter(world).map(|tile| place_of_node(world, tile));
    places.filter(|place| !place.is_empty()).collect()
}

pub fn overlap(one: Rect, other: Rect) -> bool {
    !one.inflate(-1.0).intersect(other).is_empty()
}

pub fn the_window(game: &mut Testbed) -> Entity {
    let world = game.world();
    world.query_filtered::<Entity, With<Window>>().single(world).unwrap()
}

/// Lets one frame of the window pass.
pub fn run_frame(game: &mut Testbed) {
    game.press("");
}
