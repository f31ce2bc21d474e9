//! A move from start to finish: one plain loop over the steps.

use bevy::prelude::*;

use super::{
    LastMove, MAX_WAVES, Moves, NextLevel, Score, Step, Wave, go_on_if_asked, shortcuts::HeldSteps,
    shuffling, steps::Stepper,
};
use crate::{
    arcade::{
        refusal::Refusal,
        registry::{Reply, Status},
        session::Reach,
    },
    games::candy::{
        board::{Grid, Swap, index_strays},
        level::Level,
    },
};

/// Plays a legal swap to its end.
pub(crate) fn play_move(world: &mut World, swap: Swap) {
    let mut turn = MoveInPlay::new(world, Some(swap));
    turn.run(Step::Swap);
    turn.play_waves();
    turn.end_move();
    turn.finish();
}

/// Plays a legal swap and its first wave, but stops before anything falls or is refilled.
pub(crate) fn play_first_wave(world: &mut World, swap: Swap) {
    let mut turn = MoveInPlay::new(world, Some(swap));
    turn.run(Step::Swap);
    if turn.begin_wave() {
        turn.clear_hits();
    }
}

/// Runs a plugin's command. If that makes a move, the rest of the move is played as after a swap.
pub(super) fn play_command(
    world: &mut World,
    command: &dyn Fn(&mut World) -> Result<Reply, Refusal>,
) -> Result<Reply, Refusal> {
    let made_before = world.resource::<Moves>().made();
    let last_move = world.resource::<LastMove>().clone();
    let mut turn = MoveInPlay::new(world, None);
    let pause = last_move.pause.clone();
    // The command starts a fresh `LastMove`, but can still see whether the game was paused.
    *turn.steps.world.resource_mut::<LastMove>() = LastMove { pause, ..default() };
    let answer = command(turn.steps.world);
    // A reply has a `command`, the line to log, only if it made a move.
    let Some(played) = answer.as_ref().ok().and_then(|reply| reply.command.clone()) else {
        // It was refused or made no move. Put the last move back, and forget any level that it
        // asked for.
        *turn.steps.world.resource_mut::<LastMove>() = last_move;
        turn.steps.world.resource_mut::<NextLevel>().take();
        return answer;
    };
    let mut this_move = turn.steps.world.resource_mut::<LastMove>();
    this_move.command = Some(played);
    this_move.pause = None;
    turn.settle_if_asked();
    // `End` follows only a command that has spent one of the player's moves.
    if turn.steps.world.resource::<Moves>().made() > made_before {
        turn.end_move();
    }
    turn.finish();
    // Only a trial world has `HeldSteps`. Such a world is built for one level, so it is left to its
    // owner to go on to the next.
    if world.contains_resource::<HeldSteps>() {
        return answer;
    }
    answer.map(|reply| go_on_if_asked(world, reply))
}

/// Runs `Start` on a dealt board, and returns whether the board could then be made ready to play.
pub(super) fn open_game(world: &mut World) -> bool {
    let mut turn = MoveInPlay::new(world, None);
    turn.run(Step::Start);
    turn.make_ready();
    *turn.steps.world.resource::<Status>() == Status::Playing
}

/// Corrects the score by what plugins have added to the wave's points, or multiplied them by.
/// `Crush` has paid only the candies' own points.
fn pay_bonus(world: &mut World) {
    let wave = world.resource::<Wave>();
    let (paid, due) = (wave.points(), wave.total_points());
    if due != paid {
        let mut score = world.resource_mut::<Score>();
        score.subtract(paid);
        score.add(due);
    }
}

/// Runs the steps of one move, and counts its waves and points.
struct MoveInPlay<'a> {
    steps: Stepper<'a>,
    waves: u32,
    score_before: u64,
    /// Whether a mod may have spawned or moved a piece without `BoardMut`, so that the index of
    /// cells needs mending. Such a piece is a stray.
    may_have_strays: bool,
}

impl<'a> MoveInPlay<'a> {
    /// Begins a move. `swap` is `None` for a plugin's command, and for the start of a game.
    fn new(world: &'a mut World, swap: Option<Swap>) -> Self {
        world.resource_mut::<Wave>().begin_move(swap);
        let score_before = world.resource::<Score>().points();
        // With no swap, a plugin's command or its readers of level keys run before the first step,
        // and they may leave strays.
        let may_have_strays = swap.is_none() && world.resource::<Level>().is_modded;
        Self { steps: Stepper::new(world), waves: 0, score_before, may_have_strays }
    }

    fn run(&mut self, step: Step) {
        self.run_and(step, |_| {});
    }

    /// Runs a step, and then `afterwards` before the step's `Watch` schedule.
    #[inline]
    fn run_and(&mut self, step: Step, afterwards: impl FnOnce(&mut World)) {
        self.steps.run(step, afterwards);
        // A mod that can reach entities in this step may have spawned or moved a piece directly.
        self.may_have_strays |= self.steps.reach(step) == Reach::Entities;
    }

    /// Starts the next wave and runs `Match`. Returns whether the wave has anything to do.
    fn begin_wave(&mut self) -> bool {
        self.steps.world.resource_mut::<Wave>().begin_wave(self.waves + 1);
        self.run(Step::Match);
        self.steps.world.resource::<Wave>().goes_on()
    }

    /// The part of a wave in which what was hit leaves the board.
    fn clear_hits(&mut self) {
        self.run(Step::Fire);
        self.run(Step::Crush);
        self.run_and(Step::Reward, pay_bonus);
    }

    /// Plays one wave after another, until one has nothing to do or the move has had `MAX_WAVES`.
    fn play_waves(&mut self) {
        while self.waves < MAX_WAVES && self.begin_wave() {
            self.clear_hits();
            self.run(Step::Fall);
            self.run(Step::Refill);
            self.waves += 1;
        }
        self.steps.world.resource_mut::<Wave>().end_waves();
    }

    /// Runs `End`, and any waves that its systems ask for.
    fn end_move(&mut self) {
        self.run(Step::End);
        self.settle_if_asked();
        self.steps.world.resource_mut::<Wave>().note_end();
    }

    /// Fills any empty cells, and plays further waves if a plugin has called `Wave::settle`.
    fn settle_if_asked(&mut self) {
        self.fill_gaps();
        if self.steps.world.resource::<Wave>().is_unsettled {
            self.play_waves();
        }
    }

    /// Fills the cells that a plugin has emptied outside a wave.
    fn fill_gaps(&mut self) {
        self.mend_index();
        if !self.steps.world.resource::<Grid>().empty.is_empty() {
            self.run(Step::Fall);
            self.run(Step::Refill);
        }
    }

    /// Mends the index of cells, if a mod may have spawned or moved a piece without `BoardMut`.
    fn mend_index(&mut self) {
        if std::mem::take(&mut self.may_have_strays) {
            self.steps.world.run_system_cached(index_strays).expect("the index is always there");
        }
    }

    /// Leaves the board full, with no run and a legal swap, shuffling it if need be.
    fn make_ready(&mut self) {
        self.fill_gaps();
        self.run(Step::Shuffle);
        // A mod may have changed the board after the core rules made it ready.
        if self.steps.reach(Step::Shuffle) != Reach::Nothing {
            self.mend_index();
            self.steps.world.run_system_cached(shuffling::make_ready).expect("a level is in play");
        }
    }

    /// Judges the game, makes the board ready for the next move, and notes the waves and points.
    fn finish(mut self) {
        self.run(Step::Judge);
        self.make_ready();
        let gained =
            self.steps.world.resource::<Score>().points().saturating_sub(self.score_before);
        let mut last_move = self.steps.world.resource_mut::<LastMove>();
        last_move.waves = self.waves;
        last_move.gained = gained;
    }
}
