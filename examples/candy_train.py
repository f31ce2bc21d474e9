"""Trains MaskablePPO on one level: `python examples/candy_train.py [LEVEL] [STEPS]`.

It needs `pip install sb3-contrib`. The policy then plays 200 seeds that it has not seen.
"""

import json
import os
import subprocess
import sys

from candy_env import CandyEnv

# The trainers take gigabytes, so CI checks this file without them.
from sb3_contrib import MaskablePPO  # type: ignore[import-not-found]
from stable_baselines3.common.env_util import make_vec_env  # type: ignore[import-not-found]

# Training starts from seeds 0 to 7, and goes on with random ones of 63 bits.
TEST_SEEDS = range(1000, 1200)


def wins(model: MaskablePPO, env: CandyEnv, seed: int) -> bool:
    observation, info = env.reset(seed=seed)
    while info["status"] == "playing":
        action, _ = model.predict(observation, action_masks=env.action_masks(), deterministic=True)
        observation, *_, info = env.step(int(action))
    return bool(info["status"] == "won")


def main(level: str, steps: int) -> None:
    envs = make_vec_env(lambda: CandyEnv(level), n_envs=8, seed=0)
    model = MaskablePPO(
        "MultiInputPolicy", envs, n_steps=256, batch_size=256, n_epochs=4, gamma=0.8, seed=0
    )
    model.learn(steps)
    envs.close()

    env = CandyEnv(level)
    won = sum(wins(model, env, seed) for seed in TEST_SEEDS)
    env.close()
    sim = [os.environ.get("GLYPHCADE", "glyphcade"), "sim", f"--level={level}", "--bot=random"]
    sim += [f"--seed={TEST_SEEDS.start}", f"--games={len(TEST_SEEDS)}", "--json"]
    by_chance = json.loads(subprocess.check_output(sim))["wins"]
    print(f"{level}: of {len(TEST_SEEDS)} games, the policy wins {won} and random {by_chance}")


if __name__ == "__main__":
    level = sys.argv[1] if len(sys.argv) > 1 else "puddle"
    main(level, int(sys.argv[2]) if len(sys.argv) > 2 else 150_000)
