"""The Gymnasium example, against the binary that `GLYPHCADE` names. `.ci/python` runs this."""

import unittest

import numpy as np
from candy_agent import compare
from candy_env import KINDS, CandyEnv
from gymnasium.utils.env_checker import check_env

EVERY_MECHANIC = "tests/cases/every-mechanic.toml"


class CandyEnvTest(unittest.TestCase):
    def env(self, level: str | None = None, *flags: str) -> CandyEnv:
        env = CandyEnv(level, flags)
        self.addCleanup(env.close)
        return env

    def test_gymnasium_accepts_it(self) -> None:
        for level in [None, "the-crown", "puzzles/last-word", EVERY_MECHANIC]:
            check_env(self.env(level), skip_render_check=True)
        check_env(self.env(None, "--endless", "--size", "10x26"), skip_render_check=True)

    def test_a_seed_deals_the_game_of_that_flag(self) -> None:
        env = self.env("puddle")
        env.reset(seed=7)
        self.assertEqual(env.state["board"], self.env("puddle", "--seed", "7").state["board"])

    def test_every_piece_is_observed(self) -> None:
        env = self.env(EVERY_MECHANIC)
        seen, _ = env.reset(seed=1)
        for row, tokens in enumerate(env.state["board"]):
            pairs = zip(seen["colour"][row], seen["kind"][row], strict=True)
            written = [" RYGBO"[colour].strip() + KINDS[kind] for colour, kind in pairs]
            self.assertEqual(written, tokens.split())
        self.assertGreater(seen["jelly"].sum(), 0)

    def test_the_mask_marks_the_actions_that_move(self) -> None:
        env = self.env()
        start, info = env.reset(seed=2)
        for action, is_legal in enumerate(info["action_mask"]):
            env.reset(seed=2)
            seen, reward, *_ = env.step(action)
            self.assertEqual(start["moves_left"][0] - seen["moves_left"][0], is_legal)
            self.assertEqual(reward > 0, bool(is_legal))

    def test_the_rewards_of_a_win_add_up_to_one(self) -> None:
        env = self.env("puddle", "--moves", "1000")
        (_, info), total, has_ended = env.reset(seed=3), 0.0, False
        while not has_ended:
            action = int(np.flatnonzero(info["action_mask"])[-1])
            self.assertEqual(len(env.look_ahead(action, 3)), 3)
            _, reward, has_ended, _, info = env.step(action)
            total += reward
        self.assertEqual(info["status"], "won")
        self.assertAlmostEqual(total, 1)

    def test_a_missing_level_is_an_error(self) -> None:
        self.assertRaisesRegex(RuntimeError, "exited with 2", CandyEnv, "no-such-level")

    def test_the_agent_beats_greedy(self) -> None:
        agent, greedy = compare("the-crown", 20)
        self.assertGreater(agent, greedy)
