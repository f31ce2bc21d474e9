"""Candy as a Gymnasium environment, over `glyphcade --json`.

Observation: `colour` (0 for none, then R Y G B O), `kind` (an index into `KINDS`) and
`jelly`, each with a number for every cell; `goals`, the share that is left of the target
score and of each other goal; and `moves_left`.

Action: `4 * (row * columns + column) + side`, which moves that candy up, right, down or
left. `info["action_mask"]` marks the legal ones. Any other changes nothing and earns 0.

Reward: the share of the goals that the move met. A won game's rewards add up to 1.
"""

import json
import os
import subprocess
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

import gymnasium as gym
import numpy as np
from gymnasium import spaces

State = dict[str, Any]
Observation = dict[str, Any]
Action = int | np.integer

COLOURS = "RYGBO"
# A token without its colour. A plugin's pieces share the index after the last.
KINDS = ["", "-", "|", "+", "@", ".", "_", "#1", "#2", "#3", "&", "%", "C", ">", *"123456789"]
SIDES = [(-1, 0), (0, 1), (1, 0), (0, -1)]


@cache
def read_token(token: str) -> bytes:
    """Its colour and its kind."""
    colour = COLOURS.find(token[0]) + 1
    mark = token[1:] if colour else token
    return bytes([colour, KINDS.index(mark) if mark in KINDS else len(KINDS)])


@lru_cache(maxsize=256)
def read_row(row: str) -> bytes:
    """A move leaves many rows as they were."""
    return b"".join(map(read_token, row.split()))


class CandyEnv(gym.Env[Observation, Action]):
    """One level, by name or file, or the default game. `flags` go to `glyphcade candy`."""

    def __init__(self, level: str | None = None, flags: Sequence[str] = ()) -> None:
        command = [os.environ.get("GLYPHCADE", "glyphcade"), "candy", "--json", *flags]
        command += [] if level is None else [f"--level={level}"]
        self.game = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.state = self._read()
        rows, columns = self.shape = len(self.state["board"]), len(self.state["board"][0].split())
        self.swaps = {
            4 * (row * columns + column) + side: f"{chr(97 + column)}{row + 1} "
            f"{chr(97 + column + right)}{row + down + 1}"
            for row, column in np.ndindex(self.shape)
            for side, (down, right) in enumerate(SIDES)
        }
        self.actions = {swap: action for action, swap in self.swaps.items()}
        self.action_space = spaces.Discrete(4 * rows * columns)
        self.observation_space = spaces.Dict(
            colour=spaces.Box(0, len(COLOURS), self.shape, np.uint8),
            kind=spaces.Box(0, len(KINDS), self.shape, np.uint8),
            jelly=spaces.Box(0, 2, self.shape, np.uint8),
            goals=spaces.Box(0, 1, (len(self.goals_left(self.state)),), np.float32),
            moves_left=spaces.Box(0, 10_000, (1,), np.int32),
        )

    def reset(
        self, *, seed: int | None = None, options: State | None = None
    ) -> tuple[Observation, State]:
        super().reset(seed=seed)
        self.state = self._send(f"new {self.np_random.integers(2**63) if seed is None else seed}")
        return self._observe(), self._info()

    def step(self, action: Action) -> tuple[Observation, float, bool, bool, State]:
        before, swap = self.progress(self.state), self.swaps[int(action)]
        if swap in self.state["legal"]:
            self.state = self._send(swap)
        reward, has_ended = self.progress(self.state) - before, self.state["status"] != "playing"
        return self._observe(), reward, has_ended, False, self._info()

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
            self.game.communicate()

    def _observe(self) -> Observation:
        tokens = bytearray().join(map(read_row, self.state["board"]))
        cells = np.frombuffer(tokens, np.uint8).reshape(*self.shape, 2)
        jelly = np.zeros(self.shape, np.uint8)
        if "jelly" in self.state:
            jelly.flat[:] = [int(layers) for layers in " ".join(self.state["jelly"]).split()]
        return {
            "colour": cells[..., 0],
            "kind": cells[..., 1],
            "jelly": jelly,
            "goals": np.array(self.goals_left(self.state), np.float32),
            "moves_left": np.array([self.state["moves_left"]], np.int32),
        }

    def _info(self) -> State:
        legal = bytearray(len(self.swaps))
        for swap in self.state["legal"]:
            legal[self.actions[swap]] = 1
        mask = np.frombuffer(legal, np.int8)
        return {"action_mask": mask, "score": self.state["score"], "status": self.state["status"]}

    def _send(self, line: str) -> State:
        assert self.game.stdin
        self.game.stdin.write(f"{line}\n".encode())
        self.game.stdin.flush()
        return self._read()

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
