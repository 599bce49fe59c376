import copy
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import fleetgen
from fleetgen.gym import ID, BattleshipVectorEnv

SMALL = {"size": (4, 3), "fleet": [3, 2]}


@pytest.mark.parametrize("settings", [{}, {**SMALL, "announce": "hits", "render_mode": "ansi"}])
def test_gymnasiums_own_checks_pass_without_a_warning(settings):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(gymnasium.make(ID, **settings).unwrapped)


def test_episodes_are_the_games_of_the_seed():
    env = gymnasium.make(ID, split="test")
    env.action_space.seed(1)
    for episode in range(3):
        seen, info = env.reset(seed=None if episode else 9)
        game = fleetgen.Game(seed=9, split="test", start=episode)
        while not game.over:
            action = env.action_space.sample(info["action_mask"])
            seen, reward, terminated, truncated, info = env.step(action)
            game.fire(action)
            np.testing.assert_array_equal(seen, game.seen)
            assert (reward, terminated, truncated) == (-1, game.over, False)
        assert len(set(game.shots)) == len(game.shots)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


def test_the_native_vector_steps_as_gymnasiums_own_vector_does():
    ours = gymnasium.make_vec(ID, 1, max_episode_steps=25, **SMALL)
    theirs = gymnasium.make_vec(ID, 1, "sync", max_episode_steps=25, **SMALL)
    assert isinstance(ours, BattleshipVectorEnv)
    assert ours.observation_space == theirs.observation_space
    assert ours.action_space == theirs.action_space
    np.testing.assert_equal(ours.reset(seed=4), theirs.reset(seed=4))
    ours.action_space.seed(0)
    endings = np.zeros(2, int)
    for _ in range(1500):
        actions = ours.action_space.sample()
        *arrays, info = ours.step(actions)
        *expected, expected_info = theirs.step(actions)
        # Gymnasium's time limit also truncates a game that is won by its last shot.
        expected[3] &= ~expected[2]
        np.testing.assert_equal([*arrays, info], [*expected, expected_info])
        endings += np.concatenate(arrays[2:])
    assert endings.min() > 5


def test_many_games_take_the_boards_of_the_seed_in_turn():
    envs = gymnasium.make_vec(ID, 300, announce="hits")
    envs.reset(seed=5)
    struck = np.zeros((300, 100), bool)
    is_first = np.ones(300, bool)
    for cell in range(100):
        seen, _, terminated, _, info = envs.step(np.full(300, cell))
        assert seen in envs.observation_space
        np.testing.assert_array_equal(info["action_mask"], seen.reshape(300, -1) == 0)
        struck[is_first] = seen.reshape(300, -1)[is_first] == 2
        is_first &= ~terminated
    np.testing.assert_array_equal(struck, fleetgen.generate(300, seed=5).reshape(300, -1) > 0)


def test_bad_actions_are_refused_and_change_nothing():
    envs = gymnasium.make_vec(ID, 2)
    envs.reset(seed=1)
    for actions in [[0, 100], [-1, 0], [0]]:
        with pytest.raises(ValueError, match=r"off the 10x10 board|1 actions for 2 games"):
            envs.step(np.array(actions))
    with pytest.raises(TypeError):
        envs.step(np.array([0.5, 1.5]))
    assert np.count_nonzero(envs.step(np.array([5, 5]))[0]) == 2


def test_a_deep_copy_goes_its_own_way():
    env = gymnasium.make(ID)
    env.reset(seed=1)
    env.step(0)
    fork = copy.deepcopy(env)
    assert np.flatnonzero(env.step(1)[0]).tolist() == [0, 1]
    assert np.flatnonzero(fork.step(2)[0]).tolist() == [0, 2]
