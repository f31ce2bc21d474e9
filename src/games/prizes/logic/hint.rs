//! Finding the steps of reasoning that lead to the next prize, and showing them.

use bevy::prelude::*;
use glyphcade::{Paint, prelude::*};

use super::{
    cells::Cells,
    reasoning::{Deduction, Knowledge},
    room::Room,
    wording::{LETTERS, Names, coordinates, steps_in_words},
};

/// The steps of the latest hint, which the window shows until the next search.
#[derive(Resource, Default)]
pub(super) struct ShownHint(Vec<Deduction>);

/// The steps from the clues on show up to a prize, which the last step finds. `None` if no prize
/// follows, as may be when a plugin has moved some.
pub(super) fn steps_to_a_prize(mut known: Knowledge) -> Option<Vec<Deduction>> {
    let mut steps = Vec::new();
    loop {
        let step = plainest_step(known)?;
        steps.push(step);
        if !step.prizes.is_empty() {
            return Some(without_detours(steps));
        }
        known.learn(&step);
    }
}

/// The step that is easiest to see. Of those of one sort, it takes the nearest to a prize.
fn plainest_step(known: Knowledge) -> Option<Deduction> {
    // The sorts of step, the plainest first. `true` allows counting the prizes that are left.
    let sorts = [
        known.simple_steps(false),
        known.simple_steps(true),
        known.comparisons(false),
        known.comparisons(true),
    ];
    let steps = sorts.into_iter().find(|steps| !steps.is_empty())?;
    let uncovers_a_prize = |step: &&Deduction| {
        let mut after = known;
        after.learn(step);
        after.simple_steps(true).iter().any(|next| !next.prizes.is_empty())
    };
    let finds_a_prize = steps.iter().find(|step| !step.prizes.is_empty());
    finds_a_prize.or_else(|| steps.iter().find(uncovers_a_prize)).or(steps.first()).copied()
}

/// Leaves out the steps that the last one does not rest on.
fn without_detours(mut steps: Vec<Deduction>) -> Vec<Deduction> {
    // Going backwards, `looked_at` gathers the cells around the clues of the steps that are kept.
    let mut looked_at = Cells::NONE;
    steps.reverse();
    steps.retain(|step| {
        let is_needed = !step.prizes.is_empty() || step.empty.overlaps(looked_at);
        if is_needed {
            // Of a fact that it is compared with, a step needs only the number.
            looked_at = looked_at | step.fact.clue.map_or(Cells::ALL, Cells::around);
        }
        is_needed
    });
    steps.reverse();
    steps
}

/// Answers `hint`.
pub(super) fn give(
    room: Room,
    medium: Res<Medium>,
    mut shown: ResMut<ShownHint>,
) -> Result<Reply, Refusal> {
    let known = room.knowledge();
    let nothing = || Refusal::new("no_hint", "No prize follows from the clues on show.");
    let mut steps = steps_to_a_prize(known).ok_or_else(nothing)?;
    let prize = steps.last().and_then(|step| step.prizes.first()).ok_or_else(nothing)?;
    // The player has made the steps whose empty cells are all noted already.
    steps.retain(|step| !step.prizes.is_empty() || !(step.empty - room.notes()).is_empty());

    let words = match *medium {
        Medium::Window => "The cursor is on a prize.".to_owned(),
        _ => {
            let reasons = steps_in_words(&steps, &Names::ByPlace(known)).join("\n");
            format!("{reasons}\nSearch {}.", coordinates(prize))
        }
    };
    shown.0 = steps;
    Ok(Reply::hint(words, [prize]).with_field("hint", coordinates(prize)))
}

/// In the window, shows the latest hint's reasoning.
pub(super) fn show(shown: Res<ShownHint>, medium: Res<Medium>, mut screen: ResMut<Screen>) {
    if *medium == Medium::Window && !shown.0.is_empty() {
        screen.notes.clear();
        draw_steps(&shown.0, &mut screen);
    }
}

/// Letters the steps' clues, marks the cells that they decide, and puts their words in the notes.
pub(super) fn draw_steps(steps: &[Deduction], screen: &mut Screen) {
    let mut clues: Vec<Cell> = Vec::new();
    for clue in steps.iter().flat_map(Deduction::facts).filter_map(|fact| fact.clue) {
        if !clues.contains(&clue) {
            clues.push(clue);
        }
    }
    let names = Names::ByLetter(&clues);
    screen.notes.push(steps_in_words(steps, &names).join(" ").into());

    let Some(board) = &mut screen.board else { return };
    for (at, &clue) in clues.iter().enumerate() {
        if let Some(tile) = board.get_mut(clue) {
            tile.add_layer(Layer::block(Paint::Tint(Role::Green, 1.0)));
            tile.add_layer(sign(&LETTERS[at..=at]).scaled(0.75).at(0.8, 0.22));
        }
    }
    for step in steps {
        // The last step may rule cells out too, but its words tell only of its prizes.
        let empty = if step.prizes.is_empty() { step.empty } else { Cells::NONE };
        for cell in empty.iter() {
            if let Some(tile) = board.get_mut(cell) {
                tile.add_layer(sign("×").scaled(1.4).at(0.5, 0.6));
            }
        }
        for cell in step.prizes.iter() {
            board.mark(cell, Mark::Pointed);
        }
    }
}

/// A small sign that lies over a tile's token, and not under it.
fn sign(text: &'static str) -> Layer {
    Layer::sign_on_edge(Side::Up, text, Role::Strong)
}
