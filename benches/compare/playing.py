"""Positions, players and the vector environment, on one thread."""

import json
import sys
from statistics import median

import gymnasium
import numpy as np
import workloads
from datasets import BASELINES
from timing import duration, figure, rate, rates, row, run, seconds_of, typical

import fleetgen.gym

POSITIONS = 3_000_000
LOOP_POSITIONS = 30_000
ENVIRONMENTS = 1024


def make_positions(count: int) -> str:
    return f"fleetgen positions -q --seed 1 --threads 1 --force -n {count} -o p.parquet"


def positions() -> None:
    loop = f"{sys.executable} {BASELINES}/positions.py {LOOP_POSITIONS} theirs.parquet"
    ours, theirs = typical(make_positions(POSITIONS), loop)
    name = "`positions` into Parquet, against a Python loop"
    rates(name, POSITIONS / ours.seconds, LOOP_POSITIONS / theirs.seconds)
    more = run(make_positions(10 * POSITIONS)).megabytes
    result = f"{more:.0f} MB against {ours.megabytes:.0f} MB"
    row("Its memory for 30M, against 3M", result)
    for player in ["hunt", "density"]:
        (labelled,) = typical(workloads.label(player))
        row(f"`positions --odds` with `{player}`", rate(workloads.LABELLED / labelled.seconds))


def players() -> None:
    seconds = {}
    known = {"random": f"exactly {17 * 101 / 18:.3f}", "odds": "published as 44.60 ± 0.03"}
    for player in ["random", "hunt", "parity", "density", "odds", "best"]:
        done = run(workloads.play(player))
        seconds[player] = done.seconds
        (score,) = json.loads(done.output)["players"]
        mean = score["mean"]
        each = duration(done.seconds / workloads.GAMES)
        result = f"{mean:.3f} ± {score['error']:.3f} shots, {each} a game, {done.megabytes:.0f} MB"
        name = f"`{player}`, which is {known[player]}" if player in known else f"`{player}`"
        row(name, result)
    (gain,) = workloads.reply(workloads.play("odds --player best"))["differences"]
    slower = seconds["best"] / seconds["odds"]
    result = f"{gain['mean']:.3f} ± {gain['error']:.3f} shots, in {figure(slower)}x the time"
    row("`best` against `odds`", result)


def environments() -> None:
    """Both take shots that were drawn beforehand, with no repeat in a game."""
    from popgym.envs.battleship import Battleship

    random = np.random.default_rng(1)
    orders = random.permuted(np.tile(np.arange(100), (ENVIRONMENTS, 1)), axis=1)
    steps = np.tile(orders.T, (20, 1))
    ours = gymnasium.make_vec(fleetgen.gym.ID, ENVIRONMENTS)
    theirs = Battleship(board_size=10, ship_sizes=[5, 4, 3, 3, 2])
    pairs = np.stack(np.divmod(orders, 10), axis=-1)
    their_steps = 0

    def step_ours() -> None:
        ours.reset(seed=1)
        for actions in steps:
            ours.step(actions)

    def step_theirs() -> None:
        nonlocal their_steps
        for game in pairs:
            theirs.reset()
            for action in game:
                their_steps += 1
                _, _, terminated, truncated, _ = theirs.step(action)
                if terminated or truncated:
                    break

    rounds = [(seconds_of(step_ours), seconds_of(step_theirs)) for _ in range(3)]
    our_seconds, their_seconds = (median(own) for own in zip(*rounds, strict=True))
    name = "Steps of 1,024 games, against POPGym's Battleship"
    rates(name, steps.size / our_seconds, their_steps / len(rounds) / their_seconds)


def playing() -> None:
    positions()
    players()
    environments()
