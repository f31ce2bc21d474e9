//! A lesson marks each move to make, says why, and then says what happened.

use bevy::prelude::*;
use glyphcade::{
    InGame,
    candy::LevelKey,
    candy::{LegalSwaps, Veto},
    prelude::*,
};

const GOAL: &str = "steps";

const HELP: &str = "# Lessons

A lesson marks the swap to make, and takes no other. You can skip it, and play it again from Lessons.

  skip            leave the lesson, and go on";

/// The steps of the level's lesson, one for each move. Nothing of it is saved, since the number of
/// moves made tells which step is next, also after an undo.
#[derive(Component)]
struct Lesson(Vec<LessonStep>);

struct LessonStep {
    swap: Swap,
    /// The direction from the swap's first cell to its second.
    side: Side,
    /// What is shown before the move.
    say: String,
    /// What is shown after it.
    then: Option<String>,
}

impl Lesson {
    /// The step to play now. There is none if its swap is not legal, as after a refill that the
    /// level left to chance. Any swap is then allowed, so that the player is never stuck.
    fn step_to_play(&self, moves: &Moves, legal: &LegalSwaps) -> Option<&LessonStep> {
        let step = self.0.get(moves.made() as usize)?;
        legal.list().into_iter().any(|swap| step.is(swap)).then_some(step)
    }
}

impl LessonStep {
    /// Whether a swap is this step's, either way round.
    fn is(&self, swap: Swap) -> bool {
        swap == self.swap || swap == Swap { from: self.swap.to, to: self.swap.from }
    }
}

/// Whether the level with these goals is a lesson.
pub fn is_lesson(goals: &Goals) -> bool {
    goals.get(GOAL).is_some()
}

pub struct LessonsPlugin;

impl Plugin for LessonsPlugin {
    fn build(&self, app: &mut App) {
        let lessons = app.add_mechanic(self, HELP);
        let columns: &[(&str, &[&str])] =
            &[("swap", &["a1 b1"]), ("say", &["Swap these."]), ("then", &[])];
        app.add_level_key(self, LevelKey::new("lesson").entries(columns), read_lesson)
            .add_key(self, CANDY, "Tab", "skip")
            .add_systems(Step::Swap, count_step.after(Core).in_set(lessons))
            .add_systems(Veto, allow_only_the_step.ambiguous_with_all().in_set(lessons))
            .add_systems(Draw(CANDY), show_step.after(Core).in_set(lessons));
    }
}

/// Reads the level's `[[lesson]]` tables, one for each step. It spawns the lesson, and makes a goal
/// of playing all its steps.
fn read_lesson(
    In(list): In<LevelValue>,
    level: Res<Level>,
    board: Board,
    mut goals: ResMut<Goals>,
    mut commands: Commands,
) -> Result<(), Refusal> {
    let mut steps = Vec::new();
    for table in list.items() {
        let step = read_step(table)?;
        for cell in [step.swap.from, step.swap.to] {
            if !board.cells().contains(cell) {
                return Err(table.refuse(format!("{cell} is a hole, or off the board.")));
            }
        }
        steps.push(step);
    }
    if steps.is_empty() {
        return Err(list.refuse("write each step as [[lesson]], with `swap`, `say` and `then`."));
    }
    if steps.len() > level.moves() as usize {
        return Err(list.refuse("the lesson has more steps than the level has moves."));
    }
    goals.add(GOAL, steps.len() as u64);
    commands.spawn((Lesson(steps), InGame));
    Ok(())
}

/// Reads one `[[lesson]]` table: a `swap` of two neighbours, what to `say` before it, and perhaps
/// what to say `then`.
fn read_step(table: &LevelValue) -> Result<LessonStep, Refusal> {
    let mut swap: Option<Swap> = None;
    let mut say = None;
    let mut then = None;
    for value in table.entries()? {
        match value.key().to_lowercase().as_str() {
            "swap" => swap = Some(value.read(str::parse)?),
            "say" => say = Some(value.sentence()?),
            "then" => then = Some(value.sentence()?),
            _ => {
                return Err(value.refuse(
                    "a step has only `swap`, `say` and `then`. Other keys belong above [[lesson]].",
                ));
            }
        }
    }
    let (Some(swap), Some(say)) = (swap, say) else {
        return Err(table.refuse("a step needs a `swap`, such as \"e4 e5\", and what to `say`."));
    };
    let Some(side) = Side::ALL.into_iter().find(|side| swap.from.beside(*side) == Some(swap.to))
    else {
        return Err(table.refuse(format!("{} and {} do not share a side.", swap.from, swap.to)));
    };
    Ok(LessonStep { swap, side, say, then })
}

/// Counts each swap as one of the lesson's steps.
fn count_step(mut goals: ResMut<Goals>) {
    goals.advance(GOAL, 1);
}

/// Vetoes every legal swap but the one that the lesson asks for next.
fn allow_only_the_step(lesson: Single<&Lesson>, moves: Res<Moves>, mut legal: ResMut<LegalSwaps>) {
    let Some(step) = lesson.step_to_play(&moves, &legal) else { return };
    let Swap { from, to } = step.swap;
    for other in legal.list().into_iter().filter(|swap| !step.is(*swap)) {
        legal.veto(other, format!("That would match, but this lesson swaps {from} and {to}."));
    }
}

/// Makes the screen that of a lesson. It tells what the last step did and what to do next, and
/// marks the swap to make.
fn show_step(
    lesson: Single<&Lesson>,
    moves: Res<Moves>,
    legal: Res<LegalSwaps>,
    mut screen: ResMut<Screen>,
) {
    screen.title = screen.title.replacen("Candy", "Lesson", 1);
    screen.hides_seed = true;
    screen.can_be_skipped = true;
    let last_step = (moves.made() as usize).checked_sub(1).and_then(|at| lesson.0.get(at));
    if let Some(then) = last_step.and_then(|step| step.then.clone()) {
        screen.notes.push(then.into());
    }
    if let Some(step) = lesson.step_to_play(&moves, &legal) {
        screen.notes.push(Span::new(step.say.clone(), Role::Strong).into());
        screen.guide(step.swap.from, step.side);
    }
}
