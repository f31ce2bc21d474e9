"""The Gymnasium example, against the binary that `GLYPHCADE` names. `.ci/python` runs this."""

import copy
import unittest

import gymnasium as gym
import numpy as np
from candy_agent import compare
from candy_env import KINDS, CandyEnv, read_belts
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

    def test_it_is_registered_and_renders(self) -> None:
        with gym.make("candy_env:Glyphcade/Candy-v0", level="puddle", render_mode="ansi") as env:
            _, info = env.reset(seed=1)
            self.assertIn("moves left 12", str(env.render()))
            # This is how sb3-contrib finds the mask behind wrappers.
            mask = env.get_wrapper_attr("action_masks")()
            self.assertEqual((mask.dtype, mask.tolist()), (bool, info["action_mask"].tolist()))
            check_env(env.unwrapped)
        with self.assertWarns(UserWarning):
            self.assertRaises(TypeError, gym.make, "Glyphcade/Candy-v0", render_mode="rgb_array")

    def test_a_run_of_illegal_actions_truncates(self) -> None:
        env = self.env()
        env.reset(seed=2)
        for _ in range(49):
            self.assertFalse(env.step(0)[3])
        env.step(int(env.action_masks().argmax()))
        self.assertEqual([env.step(0)[3] for _ in range(50)], [False] * 49 + [True])
        env.reset()
        self.assertFalse(env.step(0)[3])

    def test_vector_environments_play_past_the_end_by_the_mask(self) -> None:
        beside = self.env()
        for mode in ["sync", "async"]:
            envs = gym.make_vec("Glyphcade/Candy-v0", 2, mode, flags=["--moves", "3"])
            _, info = envs.reset(seed=0)
            ends = 0
            for _ in range(8):
                actions = np.array([np.flatnonzero(mask)[0] for mask in info["action_mask"]])
                *_, terminated, _, info = envs.step(actions)
                ends += int(np.sum(terminated))
            self.assertEqual(ends, 4)
            if mode == "async":
                # The workers have inherited its pipe, and are still running.
                beside.close()
                self.assertEqual(beside.game.returncode, 0)
            envs.close()

    def test_a_copy_is_the_same_game_and_goes_its_own_way(self) -> None:
        env = self.env(EVERY_MECHANIC)
        env.reset()
        env.step(int(env.action_masks().argmax()))
        twin = copy.deepcopy(env)
        self.addCleanup(twin.close)
        action, board = int(env.action_masks().argmax()), env.state["board"]
        twin.step(action)
        self.assertEqual(env.state["board"], board)
        env.step(action)
        self.assertEqual(env.state, twin.state)
        self.assertEqual(env.reset()[0]["colour"].tolist(), twin.reset()[0]["colour"].tolist())

    def test_belts_are_observed(self) -> None:
        seen = read_belts(["c1 a1", "d2 d4"], (4, 4)).tolist()
        self.assertEqual(seen, [[4, 4, 4, 0], [0, 0, 0, 3], [0, 0, 0, 3], [0, 0, 0, 3]])
        self.assertGreater(self.env("conveyor").reset()[0]["belt"].sum(), 0)

    def test_a_missing_level_is_an_error(self) -> None:
        self.assertRaisesRegex(RuntimeError, "exited with 2", CandyEnv, "no-such-level")

    def test_the_agent_beats_greedy(self) -> None:
        agent, greedy = compare("the-crown", 20)
        self.assertGreater(agent, greedy)
