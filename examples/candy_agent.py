"""An agent that looks ahead: `python examples/candy_agent.py [LEVEL] [GAMES]`."""

import json
import os
import subprocess
import sys
from statistics import fmean

import numpy as np
from candy_env import CandyEnv, State

# A special on the board is progress to come, and so is a layer of icing that has gone.
WORTH = {"-": 0.015, "|": 0.015, "+": 0.015, "@": 0.06, "#": -0.004}


def value(env: CandyEnv, outcome: State) -> float:
    if outcome["status"] != "playing":
        return 2 if outcome["status"] == "won" else env.progress(outcome) - 1
    board = "".join(outcome["board"])
    return env.progress(outcome) + sum(board.count(mark) * worth for mark, worth in WORTH.items())


def wins(env: CandyEnv, seed: int) -> bool:
    _, info = env.reset(seed=seed)
    while info["status"] == "playing":
        legal = np.flatnonzero(info["action_mask"]).tolist()
        means = [fmean(value(env, end) for end in env.look_ahead(action, 8)) for action in legal]
        *_, info = env.step(legal[means.index(max(means))])
    return bool(info["status"] == "won")


def compare(level: str, games: int) -> tuple[int, int]:
    """How many of the same games this agent and the built-in `greedy` win."""
    with CandyEnv(level) as env:
        assert isinstance(env, CandyEnv)
        won = sum(wins(env, seed) for seed in range(games))
    sim = [os.environ.get("GLYPHCADE", "glyphcade"), "sim", f"--level={level}", f"--games={games}"]
    return won, json.loads(subprocess.check_output([*sim, "--json"]))["wins"]


if __name__ == "__main__":
    level = sys.argv[1] if len(sys.argv) > 1 else "the-crown"
    games = int(sys.argv[2]) if len(sys.argv) > 2 else 100
    agent, greedy = compare(level, games)
    print(f"{level}: of {games} games, this agent wins {agent} and greedy {greedy}")
