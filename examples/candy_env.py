"""Candy as a Gymnasium environment, over `glyphcade --json`.

`gym.make("candy_env:Glyphcade/Candy-v0", level="puddle")` makes one, and so does `CandyEnv`.

Observation: `colour` (0 for none, then R Y G B O), `kind` (an index into `KINDS`), `jelly`
and `belt` (0 for none, then up, right, down, left), each with a number for every cell;
`goals`, the share that is left of the target score and of each other goal; `moves_left`;
and `score`, in units of 10,000 points.

Action: `4 * (row * columns + column) + side`, which moves that candy up, right, down or
left. `info["action_mask"]` and `action_masks()` mark the legal ones. Any other changes
nothing and earns 0, and `patience` of them in a row truncate the episode. A finished game
marks action 0, which does nothing, since a vector environment asks it for one more.

Reward: the share of the goals that the move met. A won game's rewards add up to 1.

`copy.deepcopy` gives the same game, refills included, in a process of its own. Close it too.
"""

import json
import os
import select
import subprocess
import sys
import time
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

import gymnasium as gym
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

State = dict[str, Any]
Observation = dict[str, Any]
Action = int | np.integer

COLOURS = "RYGBO"
# A token without its colour. A plugin's pieces share the index after the last.
KINDS = ["", "-", "|", "+", "@", ".", "_", "#1", "#2", "#3", "&", "%", "C", ">", *"123456789"]
SIDES = [(-1, 0), (0, 1), (1, 0), (0, -1)]
# How many seconds to poll for a reply before blocking.
LONGEST_POLL = 0.0002


@cache
def read_token(token: str) -> bytes:
    """Its colour and its kind."""
    colour = COLOURS.find(token[0]) + 1
    mark = token[1:] if colour else token
    return bytes([colour, KINDS.index(mark) if mark in KINDS else len(KINDS)])


@lru_cache(maxsize=256)
def read_jelly_row(row: str) -> bytes:
    """A move leaves most rows of jelly as they were."""
    return bytes(map(int, row.split()))


def read_belts(belts: list[str], shape: tuple[int, int]) -> NDArray[np.uint8]:
    """Each cell's direction, from the ends of each belt, such as `a5 i5`."""
    cells = np.zeros(shape, np.uint8)
    for belt in belts:
        start, end = (np.array([int(cell[1:]) - 1, ord(cell[0]) - 97]) for cell in belt.split())
        (top, left), (bottom, right) = np.sort([start, end], axis=0)
        cells[top : bottom + 1, left : right + 1] = SIDES.index(tuple(np.sign(end - start))) + 1
    return cells


class CandyEnv(gym.Env[Observation, Action]):
    """One level, by name or file, or the default game. `flags` go to `glyphcade candy`."""

    metadata = {"render_modes": ["ansi"], "render_fps": 2}  # noqa: RUF012

    def __init__(
        self,
        level: str | None = None,
        flags: Sequence[str] = (),
        render_mode: str | None = None,
        patience: int = 50,
    ) -> None:
        # Trainers ask for `rgb_array` by default, and fall back on this error.
        if render_mode not in (None, "ansi"):
            raise TypeError(f"render_mode is 'ansi' or None, not {render_mode!r}")
        self.render_mode, self.patience = render_mode, patience
        self.command = [os.environ.get("GLYPHCADE", "glyphcade"), "candy", "--json", *flags]
        self.command += [] if level is None else [f"--level={level}"]
        self._begin_episode(self._launch())
        rows, columns = self.shape = len(self.state["board"]), len(self.state["board"][0].split())
        self.swaps = {
            4 * (row * columns + column) + side: f"{chr(97 + column)}{row + 1} "
            f"{chr(97 + column + right)}{row + down + 1}"
            for row, column in np.ndindex(self.shape)
            for side, (down, right) in enumerate(SIDES)
        }
        self.belts = read_belts(self.state.get("belts", []), self.shape)
        self.actions = {swap: action for action, swap in self.swaps.items()}
        self.action_space = spaces.Discrete(4 * rows * columns)
        self.observation_space = spaces.Dict(
            colour=spaces.Box(0, len(COLOURS), self.shape, np.uint8),
            kind=spaces.Box(0, len(KINDS), self.shape, np.uint8),
            jelly=spaces.Box(0, 2, self.shape, np.uint8),
            belt=spaces.Box(0, len(SIDES), self.shape, np.uint8),
            goals=spaces.Box(0, 1, (len(self.goals_left(self.state)),), np.float32),
            moves_left=spaces.Box(0, 10_000, (1,), np.int32),
            score=spaces.Box(0, 2**64 / 10_000, (1,), np.float32),
        )

    def reset(
        self, *, seed: int | None = None, options: State | None = None
    ) -> tuple[Observation, State]:
        super().reset(seed=seed)
        seed = int(self.np_random.integers(2**63)) if seed is None else seed
        self._begin_episode(self._send(f"new {seed}"))
        return self._observe(), self._info()

    def step(self, action: Action) -> tuple[Observation, float, bool, bool, State]:
        before, swap = self.reached, self.swaps[int(action)]
        if swap in self.state["legal"]:
            self._take(self._send(swap))
            self.played.append(swap)
        else:
            self.illegal_in_a_row += 1
        has_ended = self.state["status"] != "playing"
        is_stuck = not has_ended and self.illegal_in_a_row >= self.patience
        return self._observe(), self.reached - before, has_ended, is_stuck, self._info()

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask as sb3-contrib asks for it."""
        return self._mask().astype(np.bool_)

    def render(self) -> str | None:
        """The board, with any jelly beside it, and how the game stands."""
        if self.render_mode is None:
            return None
        state = self.state
        rows = [" ".join(f"{token:2}" for token in row.split()) for row in state["board"]]
        for at, jelly in enumerate(state.get("jelly", [])):
            rows[at] += f"   {jelly}"
        facts = [f"score {state['score']}", f"moves left {state['moves_left']}", state["status"]]
        facts += [f"target {state['target']}"] if state["target"] else []
        facts += [f"{goal['name']} left {goal['left']}" for goal in state["goals"]]
        facts += [f"belt {belt}" for belt in state.get("belts", [])]
        return "\n".join([*rows, ", ".join(facts)])

    def look_ahead(self, action: Action, times: int = 1) -> list[State]:
        """How a legal action could end, with refills that are not the game's: JSON's `tried`."""
        return list(self._send(f"try {self.swaps[int(action)]} {times}")["tried"])

    def goals_left(self, state: State) -> list[float]:
        """The share that is left of each goal, in the game or in an outcome of `look_ahead`."""
        shares = [min(1, goal["left"] / max(1, goal["total"])) for goal in state["goals"]]
        target = self.state["target"]
        return [max(0, 1 - state["score"] / target), *shares] if target else shares

    def progress(self, state: State) -> float:
        """From 0 to 1. An endless game has no goal, so there 10,000 points count as 1."""
        left = self.goals_left(state)
        return 1 - sum(left) / len(left) if left else float(state["score"]) / 10_000

    def close(self) -> None:
        if self.game.returncode is None:
            # The end of its input would not do: a forked worker may hold the pipe open too.
            self.game.communicate(b"quit\n")

    def __getstate__(self) -> State:
        """What `copy.deepcopy` and `pickle` take: everything but the process."""
        return {name: value for name, value in vars(self).items() if name != "game"}

    def __setstate__(self, attributes: State) -> None:
        """Starts a process for the copy, and plays the same moves from the same seed."""
        vars(self).update(attributes)
        self._launch()
        for line in [f"new {self.state['seed']}", *self.played]:
            state = self._send(line)
        if state["board"] != self.state["board"]:
            self.close()
            raise RuntimeError("the game cannot be copied, because its level has changed")

    def _launch(self) -> State:
        self.game = subprocess.Popen(self.command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.rests_until = 0.0
        return self._read()

    def _begin_episode(self, state: State) -> None:
        self.played: list[str] = []
        self._take(state)

    def _take(self, state: State) -> None:
        """Makes this the state of the game."""
        self.state = state
        self.reached = self.progress(state)
        self.illegal_in_a_row = 0

    def _observe(self) -> Observation:
        tokens = bytearray().join(map(read_token, " ".join(self.state["board"]).split()))
        cells = np.ndarray((*self.shape, 2), np.uint8, tokens)
        if "jelly" in self.state:
            layers = bytearray().join(map(read_jelly_row, self.state["jelly"]))
            jelly = np.ndarray(self.shape, np.uint8, layers)
        else:
            jelly = np.zeros(self.shape, np.uint8)
        return {
            "colour": cells[..., 0],
            "kind": cells[..., 1],
            "jelly": jelly,
            "belt": self.belts.copy(),
            "goals": np.array(self.goals_left(self.state), np.float32),
            "moves_left": np.array([self.state["moves_left"]], np.int32),
            "score": np.array([self.state["score"] / 10_000], np.float32),
        }

    def _mask(self) -> NDArray[np.int8]:
        legal = bytearray(len(self.swaps))
        for swap in self.state["legal"]:
            legal[self.actions[swap]] = 1
        if not self.state["legal"]:
            legal[0] = 1
        return np.frombuffer(legal, np.int8)

    def _info(self) -> State:
        state = self.state
        return {"action_mask": self._mask(), "score": state["score"], "status": state["status"]}

    def _send(self, line: str) -> State:
        assert self.game.stdin
        self.game.stdin.write(f"{line}\n".encode())
        self.game.stdin.flush()
        self._poll_for_reply()
        return self._read()

    def _poll_for_reply(self) -> None:
        """Stays awake for a moment, since a process that blocks on a pipe is slow to wake."""
        started = time.perf_counter()
        # Windows cannot poll a pipe.
        if sys.platform == "win32" or started < self.rests_until:
            return
        assert self.game.stdout
        pipe = select.poll()
        pipe.register(self.game.stdout, select.POLLIN)
        while not pipe.poll(0) and time.perf_counter() - started < LONGEST_POLL:
            os.sched_yield()
        # A long wait means a slow reply or a busy machine, so block instead for a while.
        waited = time.perf_counter() - started
        if waited >= LONGEST_POLL:
            self.rests_until = started + 20 * waited

    def _read(self) -> State:
        assert self.game.stdout
        line = self.game.stdout.readline()
        if not line:
            self.close()
            raise RuntimeError(f"glyphcade exited with {self.game.returncode}; see its message")
        state: State = json.loads(line.decode())
        if not state["ok"]:
            raise ValueError(state["error"])
        return state


gym.register("Glyphcade/Candy-v0", entry_point="candy_env:CandyEnv")
