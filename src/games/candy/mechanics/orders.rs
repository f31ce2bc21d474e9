//! An order is a goal to crush so many candies of one colour, or to clear so many pieces of one sort.

use std::ops::RangeInclusive;

use bevy::prelude::*;
use glyphcade::{InGame, candy::LevelKey, prelude::*};

/// How many an order may ask for.
const COUNTS: RangeInclusive<u64> = 1..=1_000_000_000;

const HELP: &str = "# Orders

An order asks for so many candies of one colour. Every one that is crushed counts, special or not.
It may also ask for specials, or for cells cleared of what is in the way.";

/// An order for a [group](Kind::group) of pieces.
#[derive(Component)]
struct GroupOrder {
    group: &'static str,
    /// How many were on the board before this wave crushed any, or 0 once the order is met.
    before: usize,
}

/// Each order is a goal named after its colour or group, so it has nothing else to save.
pub struct OrdersPlugin;

impl Plugin for OrdersPlugin {
    fn build(&self, app: &mut App) {
        let orders = app.add_mechanic(self, HELP);
        app.add_level_key(self, LevelKey::new("orders").counts("order"), read_orders)
            .on_load(CANDY, orders.is_on().pipe(check_orders))
            .add_systems(Step::Crush, fill_orders.after(Core).in_set(orders))
            .add_systems(Step::Match, count_groups.after(Core).in_set(orders))
            .add_systems(Step::Reward, fill_group_orders.before(Core).in_set(orders))
            .add_systems(Report(CANDY), report_orders.after(Core).in_set(orders));
    }
}

/// Each colour that the level orders, with the goal that counts it.
fn colour_orders(goals: &Goals) -> impl Iterator<Item = (Colour, &Goal)> {
    Colour::ALL.into_iter().filter_map(|colour| Some((colour, goals.get(colour.name())?)))
}

/// Makes a goal of each entry of the level's `[orders]`. An entry's key is a group of pieces, such
/// as `striped`, or else a colour.
fn read_orders(
    In(table): In<LevelValue>,
    level: Res<Level>,
    mut goals: ResMut<Goals>,
    mut commands: Commands,
) -> Result<(), Refusal> {
    if table.entries()?.is_empty() {
        return Err(
            table.refuse("the orders are empty. Add a line such as R = 20, or leave [orders] out.")
        );
    }
    for order in table.entries()? {
        if let Some(group) = read_group(order, &level)? {
            goals.add(group, order.number(COUNTS)?);
            commands.spawn((GroupOrder { group, before: 0 }, InGame));
            continue;
        }
        // TOML puts every key below `[orders]` into that table, so this may be a misplaced key.
        let misplaced =
            |why| order.refuse(format!("{why} Other keys belong above the line [orders]."));
        let colour: Colour = order.key().parse().map_err(misplaced)?;
        if !level.colours().contains(&colour) {
            let cause = format!(
                "{} is not among this level's `colours`, so the order can never be met.",
                colour.letter()
            );
            return Err(order.refuse(cause));
        }
        if goals.get(colour.name()).is_some() {
            return Err(order.refuse(format!("{} is ordered twice. Keep one.", colour.name())));
        }
        goals.add(colour.name(), order.number(COUNTS)?);
    }
    Ok(())
}

/// The group of pieces that an order asks for, or `None` if its key names no group, as for a
/// colour. It refuses an order that the level has too few such pieces to meet.
fn read_group(order: &LevelValue, level: &Level) -> Result<Option<&'static str>, Refusal> {
    let key = order.key().to_lowercase();
    // A blocker that falls is collected, not cleared, and has a goal of its own.
    let can_be_ordered = |piece: &Piece| piece.is_candy() || !piece.falls();
    let mut pieces =
        level.kinds().iter().map(|kind| Piece::colourless(kind)).filter(can_be_ordered);
    let Some(piece) = pieces.find(|piece| piece.kind().group() == Some(&key)) else {
        return match why_missing(&key) {
            Some(cause) => Err(order.refuse(cause)),
            None => Ok(None),
        };
    };
    let wanted = order.number(COUNTS)?;
    // Specials are made in play, so a level need not draw them.
    if !piece.is_special()
        && let Some(drawn) = level.stock(&key)
        && drawn < wanted
    {
        let cause =
            format!("it orders {wanted} {key}, but draws {drawn}. Draw more, or order fewer.");
        return Err(order.refuse(cause));
    }
    Ok(piece.kind().group())
}

/// Why the order cannot be met, if it names a built-in group that the level does not use.
fn why_missing(group: &str) -> Option<String> {
    match group {
        "fish" => {
            Some("an order for fish needs `fish = true`, above the line [orders].".to_owned())
        }
        "icing" | "locks" | "chocolate" | "fuses" => {
            Some(format!("it orders {group}, but the level has none of the built-in kind."))
        }
        _ => None,
    }
}

/// Notes how many pieces of each ordered group are on the board before the wave crushes any.
fn count_groups(goals: Res<Goals>, pieces: Query<&Piece>, mut orders: Query<&mut GroupOrder>) {
    // The board is read only if some order is still to be met, and then only once.
    let mut on_board = None;
    for mut order in &mut orders {
        order.before = 0;
        if goals.get(order.group).is_some_and(|goal| goal.left() > 0) {
            order.before = count(on_board.get_or_insert_with(|| groups_of(&pieces)), order.group);
        }
    }
}

/// Counts towards each order the pieces of its group that have gone since `count_groups`.
fn fill_group_orders(pieces: Query<&Piece>, orders: Query<&GroupOrder>, mut goals: ResMut<Goals>) {
    // The board is read only if some order had pieces on it, and then only once.
    let mut on_board = None;
    for order in orders.iter().filter(|order| order.before > 0) {
        let left = count(on_board.get_or_insert_with(|| groups_of(&pieces)), order.group);
        goals.advance(order.group, order.before.saturating_sub(left) as u64);
    }
}

/// The group of each piece that has one. Most have none, so this is a short list.
fn groups_of(pieces: &Query<&Piece>) -> Vec<&'static str> {
    let mut groups = Vec::with_capacity(32);
    pieces.iter().for_each(|piece| groups.extend(piece.kind().group()));
    groups
}

/// How many times `group` is in the list.
fn count(groups: &[&str], group: &str) -> usize {
    groups.iter().filter(|other| **other == group).count()
}

/// Refuses a loaded game that needs more of a colour than was ordered. `is_on` says whether its
/// level has orders.
fn check_orders(In(is_on): In<bool>, goals: Res<Goals>) -> Result<(), Refusal> {
    if !is_on {
        return Ok(());
    }
    match colour_orders(&goals).find(|(_, order)| order.left() > order.total()) {
        Some((colour, _)) => {
            Err(Refusal::bad_save(format!("more {} is needed than was ordered.", colour.name())))
        }
        None => Ok(()),
    }
}

/// Counts the candies that the wave has crushed towards the orders for their colours.
fn fill_orders(wave: Res<Wave>, mut goals: ResMut<Goals>) {
    let mut crushed = [0; Colour::ALL.len()];
    for colour in wave.crushed().iter().filter_map(|(_, candy)| candy.colour()) {
        crushed[colour as usize] += 1;
    }
    for (colour, count) in Colour::ALL.into_iter().zip(crushed).filter(|(_, count)| *count > 0) {
        goals.advance(colour.name(), count);
    }
}

/// Adds to the JSON how much is left of each order, under its colour's letter or its group's name.
fn report_orders(goals: Res<Goals>, groups: Query<&GroupOrder>, mut json: ResMut<Json>) {
    let mut needed = serde_json::Map::new();
    for (colour, order) in colour_orders(&goals) {
        needed.insert(colour.letter().into(), order.left().into());
    }
    for goal in goals.iter().filter(|goal| groups.iter().any(|order| order.group == goal.name())) {
        needed.insert(goal.name().into(), goal.left().into());
    }
    if !needed.is_empty() {
        json.set("orders", needed);
    }
}
