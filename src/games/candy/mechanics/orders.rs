//! An order is a goal to crush so many candies of one colour.

use bevy::prelude::*;
use glyphcade::prelude::*;

const HELP: &str = "# Orders

An order asks for so many candies of one colour. Every one that is crushed counts, special or not.";

/// Each order is a goal named after its colour, so it needs no state of its own.
pub struct OrdersPlugin;

impl Plugin for OrdersPlugin {
    fn build(&self, app: &mut App) {
        let orders = app.add_mechanic(self, HELP);
        app.add_level_key(self, "orders", read_orders)
            .on_load(CANDY, check_orders)
            .add_systems(Step::Crush, fill_orders.after(Core).in_set(orders))
            .add_systems(Report(CANDY), report_orders.after(Core).in_set(orders));
    }
}

fn orders(goals: &Goals) -> impl Iterator<Item = (Colour, &Goal)> {
    Colour::ALL.into_iter().filter_map(|colour| Some((colour, goals.get(colour.name())?)))
}

fn read_orders(
    In(table): In<LevelValue>,
    level: Res<Level>,
    mut goals: ResMut<Goals>,
) -> Result<(), Refusal> {
    if table.entries()?.is_empty() {
        return Err(
            table.refuse("the orders are empty. Add a line such as R = 20, or leave [orders] out.")
        );
    }
    for order in table.entries()? {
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
        goals.add(colour.name(), order.number(1..=1_000_000_000)?);
    }
    Ok(())
}

fn check_orders(goals: Res<Goals>) -> Result<(), Refusal> {
    match orders(&goals).find(|(_, order)| order.left() > order.total()) {
        Some((colour, _)) => {
            Err(Refusal::bad_save(format!("more {} is needed than was ordered.", colour.name())))
        }
        None => Ok(()),
    }
}

fn fill_orders(wave: Res<Wave>, mut goals: ResMut<Goals>) {
    for colour in wave.crushed().iter().filter_map(|(_, candy)| candy.colour()) {
        goals.advance(colour.name(), 1);
    }
}

fn report_orders(goals: Res<Goals>, mut json: ResMut<Json>) {
    let needed: serde_json::Map<_, _> = orders(&goals)
        .map(|(colour, order)| (colour.letter().into(), order.left().into()))
        .collect();
    if !needed.is_empty() {
        json.set("orders", needed);
    }
}
