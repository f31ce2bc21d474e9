"""Random steps a second of the Gymnasium example, against `tile-match-gym` 1.0.6.

docs/performance.md has the command. Both play 9x9 with five colours, resets included.
"""

import random
import statistics
import time
from collections.abc import Callable, Sequence
from typing import Any

import gymnasium as gym
import numpy as np
from candy_env import CandyEnv
from tile_match_gym.tile_match_env import TileMatchEnv

MOVES = 20
Legal = Callable[[dict[str, Any]], Sequence[int]]


def steps_a_second(env: gym.Env[Any, Any], legal: Legal) -> float:
    steps, started = 0, time.perf_counter()
    while time.perf_counter() - started < 2:
        _, info = env.reset()
        for _ in range(MOVES):
            *_, info = env.step(random.choice(legal(info)))
        steps += MOVES
    return steps / (time.perf_counter() - started)


def main() -> None:
    ours = CandyEnv(flags=["--target", "1000000000", "--moves", str(MOVES)])
    specials = ["vertical_laser", "horizontal_laser", "bomb"]
    theirs = TileMatchEnv(9, 9, 5, MOVES, ["cookie"], specials, seed=1)
    pairs = [
        (
            steps_a_second(ours, lambda info: np.flatnonzero(info["action_mask"]).tolist()),
            steps_a_second(theirs, lambda info: info["effective_actions"]),
        )
        for _ in range(6)
    ][1:]  # The first pair waits for the other's compiler.
    ratio = statistics.median(a / b for a, b in pairs)
    a, b = (statistics.median(side) for side in zip(*pairs, strict=True))
    print(f"steps a second, against tile-match-gym: {ratio:.1f} ({a:.0f} against {b:.0f})")
    ours.close()


if __name__ == "__main__":
    main()
