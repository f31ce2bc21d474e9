//! Finding state that a plugin forgot to register.

use serde_json::Value;

use super::Testbed;
use crate::{
    arcade::{
        factory::Factory,
        grid::Side,
        random::GameRng,
        refusal::Refusal,
        registry::{Controls, SavedParts, SavedState, Setup, Status, differing_parts},
        screen::Medium,
        session::{self, Mode, Play},
        text::listed,
    },
    cli::GlyphcadePlugins,
    games::candy::{CANDY, simulate_game},
};

/// How many games are checked, each with another seed.
const GAMES: u64 = 4;
/// A checked game stops after this many moves.
const MOST_MOVES: usize = 12;
/// Only one save in this many is checked, since each needs a new testbed, which is slow to build.
const SAVES_APART: usize = 5;

/// Everything that can be observed of a game at one position.
struct Seen {
    /// The registered state.
    state: SavedState,
    /// The fields that `--json` prints, and the screen's text as one more field.
    json: SavedState,
    save: String,
    /// The moves that led here. An observer may answer one line with moves of its own.
    moves: Vec<String>,
}

impl Seen {
    /// Records the position that the testbed's game is at now.
    fn of(game: &mut Testbed) -> Self {
        let id = game.world.resource::<Setup>().rules();
        let state = SavedParts::of(&game.world, id).save(&mut game.world);
        let json = session::report_game(&mut game.world).to_string();
        let mut json: SavedState =
            serde_json::from_str(&json).expect("each field was written as JSON");
        let screen = session::draw_game(&mut game.world);
        let mut lines: Vec<String> =
            screen.status.iter().chain(&screen.notes).map(ToString::to_string).collect();
        lines.extend(screen.board.iter().flat_map(|board| board.read_all()));
        json.insert("the screen".to_owned(), lines.join("\n").into());
        let moves = game.play().map(|play| play.played().to_vec()).unwrap_or_default();
        Self { state, json, save: game.save(), moves }
    }

    /// Refuses unless the game is now at this position. `how` says how the game got there, such as
    /// "undo to move 3", for the message.
    fn expect(&self, game: &mut Testbed, how: &str) -> Result<(), Refusal> {
        let now = Self::of(game);
        require_same(&self.state, &now.state, how)?;
        require_same(&self.json, &now.json, how)
    }
}

/// Refuses if the two states differ. `how` says where `other` came from, for the message.
fn require_same(played: &SavedState, other: &SavedState, how: &str) -> Result<(), Refusal> {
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
    /// `extra_commands`, such as `["hammer e4"]`. An observer may answer them with lines of its
    /// own. If an observer opens another game, the first game is checked up to the move before
    /// that.
    pub fn check_consistency(&mut self, extra_commands: &[&str]) -> Result<(), Refusal> {
        let Some(play) = self.play() else {
            return Err(Refusal::new("bad_option", "start a game first, to give the set-up."));
        };
        if !play.setup.game.is_saved {
            return Err(Refusal::new("bad_option", "a dialogue has no undo, saves or replays."));
        }
        let setup = play.setup.clone();
        for seed in 0..GAMES {
            let setup = Setup { seed: Some(seed), ..setup.clone() };
            // Half of the games use no extra commands, since those could hide a fault in the usual
            // moves.
            let extra = if seed % 2 == 0 { &[] } else { extra_commands };
            self.check_one_game(&setup, extra)
                .map_err(|refusal| refusal.at(format!("With seed {seed}")))?;
        }
        Ok(())
    }

    /// Plays one random game, and then checks that undo, saves, a replay and the simulator all
    /// reach the same positions.
    fn check_one_game(&mut self, setup: &Setup, extra: &[&str]) -> Result<(), Refusal> {
        self.enter(|world| Mode::start(world, setup.clone()))?;
        let (lines, seen) = self.play_a_few_moves(setup, extra)?;
        // `seen[n]` is the position before `lines[n]`, and one more position follows the last line.
        let last = &seen[lines.len()];

        // Undo must pass back through every position. One line may have led to several moves.
        if setup.game.has_undo {
            for pair in seen.windows(2).rev() {
                let (before, after) = (&pair[0], &pair[1]);
                for _ in before.moves.len()..after.moves.len() {
                    self.send("undo")?;
                }
                before.expect(self, &format!("undo to move {}", before.moves.len()))?;
            }
        }
        // A save must open at the same position, and the next move must have the same result.
        for (index, position) in seen.iter().enumerate().rev().step_by(SAVES_APART) {
            let mut other = self.another()?;
            let how = format!("a save of move {}", position.moves.len());
            other.load(&position.save).map_err(|refusal| refusal.at(&how))?;
            position.expect(&mut other, &how)?;
            if let Some(next) = lines.get(index) {
                other.send(next).map_err(|refusal| refusal.at(&how))?;
                seen[index + 1].expect(&mut other, &format!("the move after {how}"))?;
            }
        }
        // A replay must pass through every position.
        let mut other = self.another()?;
        other.replay(&last.save)?;
        for pair in seen.windows(2) {
            let (before, after) = (&pair[0], &pair[1]);
            for _ in before.moves.len()..after.moves.len() {
                other.send("next")?;
            }
            after.expect(&mut other, &format!("move {} of a replay", after.moves.len()))?;
        }
        // Only Candy has a simulator. It plays swaps and plugins' commands, but not `end`.
        if setup.rules() == CANDY && !last.moves.iter().any(|line| line == "end") {
            let simulated = simulate_game(self.world.resource(), setup, &last.moves)?;
            require_same(&last.state, &simulated, "the simulator")?;
        }
        Ok(())
    }

    /// The game that is being played, if there is one.
    fn play(&self) -> Option<&Play> {
        match self.world.resource::<Mode>() {
            Mode::Playing(play) => Some(play),
            _ => None,
        }
    }

    /// Plays random moves until the game ends, none is found, or `MOST_MOVES` are made. Returns the
    /// lines that were sent, and the positions before, between and after them.
    fn play_a_few_moves(
        &mut self,
        setup: &Setup,
        extra: &[&str],
    ) -> Result<(Vec<String>, Vec<Seen>), Refusal> {
        let id = self.play().map(|play| play.id.clone());
        let (mut lines, mut seen) = (Vec::new(), vec![Seen::of(self)]);
        let mut rng = GameRng::new(setup.seed());
        while lines.len() < MOST_MOVES && *self.world.resource::<Status>() == Status::Playing {
            let Some(line) = self.play_at_random(extra, &mut rng) else { break };
            if self.play().map(|play| &play.id) != id.as_ref() {
                // An observer has opened something else, so go back to the game that is checked.
                self.load(&seen[lines.len()].save)?;
                break;
            }
            lines.push(line);
            seen.push(Seen::of(self));
        }
        Ok((lines, seen))
    }

    /// Sends the game's possible moves and the `extra` commands in a random order until one makes a
    /// move, and returns that line. `None` if none of them does.
    fn play_at_random(&mut self, extra: &[&str], rng: &mut GameRng) -> Option<String> {
        let (mut usual, mut extra) = (self.possible_moves(), extra.to_vec());
        rng.shuffle(&mut usual);
        rng.shuffle(&mut extra);
        let (usual, extra) = (usual.iter().map(String::as_str), extra.into_iter());
        // One time in three, the extra commands are tried first.
        let lines: Vec<&str> = if rng.below(3) == 0 {
            extra.chain(usual).collect()
        } else {
            usual.chain(extra).collect()
        };
        // A move changes either the length of the log, or which game is open.
        let progress = |game: &Self| game.play().map(|play| (play.id.clone(), play.played().len()));
        let before = progress(self);
        for line in lines {
            // The last reply may be to an observer's line, so only the log tells what was a move.
            let _ = self.send(line);
            if progress(self) != before {
                return Some(line.to_owned());
            }
        }
        None
    }

    /// The moves that the JSON lists as `legal`, or else every command that the controls can send.
    fn possible_moves(&mut self) -> Vec<String> {
        if let Value::Array(legal) = &self.json()["legal"] {
            return legal.iter().filter_map(Value::as_str).map(str::to_owned).collect();
        }
        let board = session::draw_game(&mut self.world).board;
        let size = board.as_ref().map(|board| board.size);
        let cells = size.unwrap_or_default().cells();
        match self.world.resource::<Setup>().game.controls {
            Some(Controls::Press(_, press)) => cells.map(press).collect(),
            Some(Controls::Push(push)) => {
                cells.flat_map(|cell| Side::ALL.map(|side| push(cell, side))).collect()
            }
            Some(Controls::Steer(steer)) => Side::ALL.map(steer).to_vec(),
            Some(Controls::Tiles(_)) => {
                let tiles = board.iter().flat_map(|board| board.iter()).map(|(_, tile)| tile);
                tiles
                    .flat_map(|tile| [&tile.command, &tile.second_command])
                    .flatten()
                    .cloned()
                    .collect()
            }
            None => Vec::new(),
        }
    }

    /// A new testbed with the same plugins and medium, as if the program were started afresh.
    fn another(&self) -> Result<Self, Refusal> {
        let mut other =
            Self::of(&GlyphcadePlugins { factory: self.world.resource::<Factory>().clone() })?;
        other.world.insert_resource(*self.world.resource::<Medium>());
        Ok(other)
    }
}
