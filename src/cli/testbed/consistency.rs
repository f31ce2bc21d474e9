//! Finding state that a plugin forgot to register.

use serde_json::Value;

use super::Testbed;
use crate::{
    arcade::{
        factory::Factory,
        grid::Side,
        random::GameRng,
        refusal::Refusal,
        registry::{Controls, SavedParts, Setup, State, Status, differing_parts},
        screen::Medium,
        session::{self, Mode},
        text::listed,
    },
    cli::GlyphcadePlugins,
    games::candy::{CANDY, Swap, simulate_game},
};

const GAMES: u64 = 4;
const MOST_MOVES: usize = 12;
/// Each save is opened in a program of its own, which takes a while to build.
const SAVES_APART: usize = 5;

/// A position, by all that can be seen of it.
struct Seen {
    state: State,
    json: State,
    save: String,
}

impl Seen {
    fn of(game: &mut Testbed) -> Self {
        let id = game.world.resource::<Setup>().id();
        let state = SavedParts::of(&game.world, id).save(&mut game.world);
        let json = session::report_game(&mut game.world).to_string();
        let mut json: State = serde_json::from_str(&json).expect("each field was written as JSON");
        let screen = session::draw_game(&mut game.world);
        let mut lines: Vec<String> =
            screen.status.iter().chain(&screen.notes).map(ToString::to_string).collect();
        lines.extend(screen.board.iter().flat_map(|board| board.read_all()));
        json.insert("the screen".to_owned(), lines.join("\n").into());
        Self { state, json, save: game.save() }
    }

    /// Refuses unless the game stands as this does.
    fn expect(&self, game: &mut Testbed, how: &str) -> Result<(), Refusal> {
        let now = Self::of(game);
        same(&self.state, &now.state, how).and_then(|()| same(&self.json, &now.json, how))
    }
}

fn same(played: &State, other: &State, how: &str) -> Result<(), Refusal> {
    let names = differing_parts(played, other);
    if names.is_empty() {
        return Ok(());
    }
    let names = listed(names.iter().map(|name| format!("`{name}`")));
    Err(Refusal::new(
        "inconsistent",
        format!(
            "{how} differs from the game as it was played, in {names}. Is some state not registered?"
        ),
    ))
}

impl Testbed {
    /// Plays a few seeded random games with the set-up that is in play, and checks undo, saves,
    /// replays and the simulator against them. The refusal names what differs, and where.
    ///
    /// A rule that keeps anything in a resource or component that is not registered, or in a
    /// `Local`, makes all of those silently wrong. So call this in a test of every plugin.
    ///
    /// Moves come from the JSON's `legal`, or else from the game's controls, and from
    /// `extra_commands`, such as `["hammer e4"]`.
    pub fn check_consistency(&mut self, extra_commands: &[&str]) -> Result<(), Refusal> {
        let Mode::Playing(play) = self.world.resource::<Mode>() else {
            return Err(Refusal::new("bad_option", "start a game first, to give the set-up."));
        };
        if !play.setup.game.is_saved {
            return Err(Refusal::new("bad_option", "a dialogue has no undo, saves or replays."));
        }
        let setup = play.setup.clone();
        for seed in 0..GAMES {
            let setup = Setup { seed: Some(seed), ..setup.clone() };
            // The simulator plays swaps only, so every other game has nothing else.
            let extra = if seed % 2 == 0 { &[] } else { extra_commands };
            self.check_one_game(&setup, extra)
                .map_err(|refusal| refusal.at(format!("With seed {seed}")))?;
        }
        Ok(())
    }

    fn check_one_game(&mut self, setup: &Setup, extra: &[&str]) -> Result<(), Refusal> {
        self.enter(|world| Mode::start(world, setup.clone()))?;
        let (mut moves, mut seen) = (Vec::new(), vec![Seen::of(self)]);
        let mut rng = GameRng::new(setup.seed());
        while moves.len() < MOST_MOVES && *self.world.resource::<Status>() == Status::Playing {
            let Some(played) = self.play_at_random(extra, &mut rng) else { break };
            moves.push(played);
            seen.push(Seen::of(self));
        }
        let last = &seen[moves.len()];

        if setup.game.has_undo {
            for (made, before) in seen.iter().enumerate().rev().skip(1) {
                self.send("undo")?;
                before.expect(self, &format!("undo to move {made}"))?;
            }
        }
        for (made, position) in seen.iter().enumerate().rev().step_by(SAVES_APART) {
            let (mut other, how) = (self.another()?, format!("a save of move {made}"));
            other.load(&position.save).map_err(|refusal| refusal.at(&how))?;
            position.expect(&mut other, &how)?;
            if let Some(next) = moves.get(made) {
                other.send(next).map_err(|refusal| refusal.at(&how))?;
                seen[made + 1].expect(&mut other, &format!("the move after {how}"))?;
            }
        }
        let mut other = self.another()?;
        other.replay(&last.save)?;
        for (made, position) in seen.iter().enumerate().skip(1) {
            other.send("next")?;
            position.expect(&mut other, &format!("move {made} of a replay"))?;
        }
        let swaps: Result<Vec<Swap>, _> = moves.iter().map(|line| line.parse()).collect();
        match swaps {
            Ok(swaps) if setup.id() == CANDY => {
                let simulated = simulate_game(self.world.resource(), setup, &swaps)?;
                same(&last.state, &simulated, "the simulator")
            }
            _ => Ok(()),
        }
    }

    /// Sends lines in a random order until one is a move, and returns that move.
    fn play_at_random(&mut self, extra: &[&str], rng: &mut GameRng) -> Option<String> {
        let (mut usual, mut extra) = (self.possible_moves(), extra.to_vec());
        rng.shuffle(&mut usual);
        rng.shuffle(&mut extra);
        let (usual, extra) = (usual.iter().map(String::as_str), extra.into_iter());
        let lines: Vec<&str> = if rng.below(3) == 0 {
            extra.chain(usual).collect()
        } else {
            usual.chain(extra).collect()
        };
        lines.into_iter().find_map(|line| {
            self.send(line).ok()?;
            self.last_reply.as_ref().ok()?.command.clone()
        })
    }

    fn possible_moves(&mut self) -> Vec<String> {
        if let Value::Array(legal) = &self.json()["legal"] {
            return legal.iter().filter_map(Value::as_str).map(str::to_owned).collect();
        }
        let size = session::draw_game(&mut self.world).board.map(|board| board.size);
        let cells = size.unwrap_or_default().cells();
        match self.world.resource::<Setup>().game.controls {
            Some(Controls::Press(_, press)) => cells.map(press).collect(),
            Some(Controls::Push(push)) => {
                cells.flat_map(|cell| Side::ALL.map(|side| push(cell, side))).collect()
            }
            Some(Controls::Steer(steer)) => Side::ALL.map(steer).to_vec(),
            None => Vec::new(),
        }
    }

    /// The same program, as if started afresh.
    fn another(&self) -> Result<Self, Refusal> {
        let mut other =
            Self::of(&GlyphcadePlugins { factory: self.world.resource::<Factory>().clone() })?;
        other.world.insert_resource(*self.world.resource::<Medium>());
        Ok(other)
    }
}
