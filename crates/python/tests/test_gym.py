import copy
import pickle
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


def test_a_long_time_limit_truncates_both_vectors_at_50_shots_a_cell():
    for mode in ["vector_entry_point", "sync"]:
        envs = gymnasium.make_vec(ID, 1, mode, max_episode_steps=1000, **SMALL)
        envs.reset(seed=1)
        truncated = [envs.step(np.array([0]))[3][0] for _ in range(700)]
        assert np.flatnonzero(truncated).tolist() == [599]


def test_it_has_what_stable_baselines_asks_for():
    env = gymnasium.make(ID, render_mode="rgb_array", **SMALL)
    env.reset(seed=1)
    before = env.render()
    env.step(np.array(5))
    assert (before.shape, before.dtype) == ((96, 128, 3), np.uint8)
    changed = (env.render() != before).any(axis=2)[16::32, 16::32]
    assert np.flatnonzero(changed).tolist() == [5]
    assert np.flatnonzero(~env.get_wrapper_attr("action_masks")()).tolist() == [5]


def test_reset_plays_a_given_board_and_refuses_other_options():
    board = [[1, 1, 1, 0], [0, 0, 0, 0], [2, 2, 0, 0]]
    env = gymnasium.make(ID, **SMALL)
    assert env.reset(options={"board": board})[1]["sunk"].tolist() == [-1, -1]
    *_, (_, _, terminated, _, info) = [env.step(cell) for cell in [8, 9, 0, 1, 2]]
    assert terminated
    assert info["sunk"].tolist() == [2, 1]
    envs = gymnasium.make_vec(ID, 2, **SMALL)
    envs.reset(options={"board": [board, board[::-1]]})
    assert envs.step(np.array([2, 2]))[0][:, 0, 2].tolist() == [2, 1]
    for options in [{"bord": board}, {"board": np.ones((3, 4))}, {"board": [1, 2]}]:
        for either in [env, envs]:
            with pytest.raises(ValueError, match="board"):
                either.reset(options=options)


def test_files_are_played_in_order_round_and_round(tmp_path):
    fleetgen.write(tmp_path / "b.parquet", 3, seed=2, **SMALL)
    boards = fleetgen.generate(3, seed=2, **SMALL)
    env = gymnasium.make(ID, files=tmp_path / "b.parquet")
    for episode in range(7):
        seen, _ = env.reset(seed=None if episode else 1)
        board = boards[(1 + episode) % 3]
        for cell in np.flatnonzero(board):
            seen, _, terminated, _, _ = env.step(cell)
        assert terminated
        np.testing.assert_array_equal(seen > 1, board > 0)


@pytest.mark.parametrize("games", [None, 3])
def test_a_pickle_and_gymnasiums_own_seed_give_the_same_episodes(games):
    env = gymnasium.make_vec(ID, games, **SMALL) if games else gymnasium.make(ID, **SMALL)

    def play(env, steps):
        results = []
        for step in steps:
            results.append(env.step(np.full(games, step % 12) if games else step % 12))
            if not games and results[-1][2]:
                env.reset()
        return results

    env.reset()
    first = play(env, range(15))
    stored = pickle.dumps(env)
    np.testing.assert_equal(play(pickle.loads(stored), range(15, 60)), play(env, range(15, 60)))
    env.reset(seed=env.np_random_seed)
    np.testing.assert_equal(play(env, range(15)), first)
