//! What is wrong with the draft, as the real rules see it.

use bevy::prelude::*;

use super::{
    draft::Draft,
    level_file::{BOARD, LevelFile},
    palette::Palette,
    rater::Rater,
    reviewer::Reviewer,
};
use crate::{
    arcade::{grid::CellSet, refusal::Refusal},
    games::candy::{
        board::Goal,
        level::{Warning, rules_of},
        view::capitalised,
    },
};

const MOST_PROBLEMS: usize = 12;

pub(super) struct Problem {
    /// The refusal's message. It starts with a line number if the refusal has one.
    pub text: String,
    /// The cells at fault.
    pub cells: CellSet,
}

impl Problem {
    fn new(refusal: &Refusal, file: &LevelFile) -> Self {
        let text = refusal.to_string();
        // A refusal starts with the name of its file, which for a draft is "the level".
        let text = text.strip_prefix("the level, ").unwrap_or(&text).to_owned();
        // It may name cells that are off the board, such as a belt's ends. Those cannot be marked.
        let size = file.size();
        let cells = refusal.cells().iter().copied().filter(|cell| size.contains(*cell)).collect();
        Self { text, cells }
    }

    /// The text without its line number, for someone who sees the board and not the file.
    pub fn cause(&self) -> String {
        match self.text.split_once(": ") {
            Some((place, cause)) if place.starts_with("line ") => capitalised(cause),
            _ => capitalised(&self.text),
        }
    }
}

/// The draft's problems, or its warnings, goals and move limit if it has no problems.
#[derive(Resource, Default)]
pub(super) struct Review {
    pub problems: Vec<Problem>,
    pub warnings: Vec<Warning>,
    pub goals: Vec<Goal>,
    pub moves: u32,
    /// All of the level that bears on how it plays, in a standard form. A new name, tip or number of
    /// moves for a star leaves it as it was, and so keeps the rating.
    pub rules: Option<String>,
}

/// Brings the [`Review`] up to date with the draft.
pub(super) fn review(world: &mut World) {
    world.run_system_cached(review_draft).expect("a level is open");
}

/// Deals the draft in a trial world, and notes its goals and move limit, or else its problems.
fn review_draft(
    draft: Res<Draft>,
    palette: Res<Palette>,
    mut reviewer: ResMut<Reviewer>,
    mut review: ResMut<Review>,
) {
    *review = match reviewer.deal(draft.text()) {
        Ok(()) => Review {
            problems: Vec::new(),
            warnings: reviewer.warnings(),
            goals: reviewer.goals(),
            moves: reviewer.moves(),
            rules: Some(rules_without_stars(draft.file().clone())),
        },
        Err(refusal) => Review {
            problems: find_problems(&refusal, draft.file().clone(), &palette, &mut reviewer),
            ..default()
        },
    };
}

fn rules_without_stars(mut copy: LevelFile) -> String {
    copy.unset("stars");
    rules_of(&copy.text())
}

/// Lists the draft's problems, starting with `first`. The rules report only one at a time, so to
/// find the next, the cells at fault are blanked in `copy` and the copy is dealt again.
fn find_problems(
    first: &Refusal,
    mut copy: LevelFile,
    palette: &Palette,
    reviewer: &mut Reviewer,
) -> Vec<Problem> {
    let mut problems = vec![Problem::new(first, &copy)];
    let mut wiped = CellSet::default();
    // Wiping a puzzle's cells would only make its candies fall.
    while problems.len() < MOST_PROBLEMS && !copy.is_puzzle() {
        wiped = problems.iter().fold(wiped, |all, problem| all | problem.cells);
        if wipe(&mut copy, palette, wiped).is_err() {
            break;
        }
        let Err(refusal) = reviewer.deal(&copy.text()) else { break };
        let next = Problem::new(&refusal, &copy);
        // A problem with no cells beyond the wiped ones may have been caused by the wiping.
        if (next.cells - wiped).is_empty() {
            break;
        }
        problems.push(next);
    }
    problems
}

/// Cuts or fills every drawing to the board's size, and blanks these cells in each.
fn wipe(file: &mut LevelFile, palette: &Palette, cells: CellSet) -> Result<(), Refusal> {
    let size = file.size();
    let floors = palette.floors.iter().map(|floor| (floor.key, floor.blank));
    for (key, blank) in floors.chain([(BOARD, "?")]) {
        file.fit_drawing(key, size, blank);
        let mut drawing = file.drawing(key, size, blank);
        for cell in cells.iter() {
            blank.clone_into(&mut drawing[cell]);
        }
        file.redraw(key, &drawing, blank)?;
    }
    Ok(())
}

/// All that is idle in the draft: what its mechanics say, and what its rating has found.
pub(super) fn all_warnings(review: &Review, rater: &Rater) -> Vec<Warning> {
    review.warnings.iter().cloned().chain(rater.rating(review).warning()).collect()
}

/// The draft's problems, one on each line. With none, it says that it plays, and gives any warnings.
pub(super) fn problems_in_words(world: &World) -> String {
    let review = world.resource::<Review>();
    let mut lines: Vec<String> = review.problems.iter().map(Problem::cause).collect();
    if lines.is_empty() {
        lines.push("The level plays.".to_owned());
        let warnings = all_warnings(review, world.resource());
        lines.extend(warnings.into_iter().map(|warning| warning.text));
    }
    lines.join("\n")
}

/// Refuses if the draft has a problem that keeps it from being played.
pub(super) fn require_sound(world: &World) -> Result<(), Refusal> {
    match world.resource::<Review>().problems.first() {
        Some(problem) => {
            Err(Refusal::new("bad_level", format!("It cannot be played yet. {}", problem.cause())))
        }
        None => Ok(()),
    }
}
