"""Steps a second in the learning environments, by random actions, through `gymnasium.make` and `make_vec`."""

import time
from collections.abc import Iterator
from typing import Any

import gymnasium
import numpy as np

from ..rigs.gymnasium_rate import random_play
from ..rigs.peers import tetris_gymnasium_play
from ..rigs.pufferlib import pufferlib_run
from ..samples import Sample, Terms, aside, rate, require, require_equal

_STACKER = "tetrarium_gym:Tetrarium/Stacker-v0"
# As near to PufferLib's game as options go: a bag, hold, two previews, and a row every four steps.
_LIKE_PUFFERLIB = {"rotation": "srs", "randomizer": "bag", "hold": True, "previews": 2, "gravity": 200}
_PUFFERLIB_KEYS = "nothing", "left", "right", "cw", "soft_drop", "hard_drop", "hold"
_BOARDS = 1024


def measure(terms: Terms) -> Iterator[Sample]:
    yield from _single(terms)
    yield from _vector(terms)


def _single(terms: Terms) -> Iterator[Sample]:
    steps = terms.size(100_000, 1000)
    seconds, episodes = random_play(gymnasium.make(_STACKER, mode="practice", actions="keys"), steps)
    require(episodes > 0, "random keys ended no episode")
    yield rate("one environment, by keys", steps / seconds / 1e3, "k steps/s")
    yield aside("  its episodes", steps / episodes, "steps")
    if terms.peers:
        theirs, episodes = tetris_gymnasium_play(their_steps := steps // 20)
        yield aside("tetris-gymnasium", their_steps / theirs / 1e3, "k steps/s")
        yield aside("  its episodes, too", their_steps / episodes, "steps")
        yield aside("against tetris-gymnasium", steps / seconds * theirs / their_steps)
    steps = terms.size(3000, 100)
    seconds, _ = random_play(gymnasium.make(_STACKER, mode="sprint", actions="placements"), steps)
    yield rate("one environment, by placements with hold and spins", steps / seconds / 1e3, "k steps/s")


def _vector(terms: Terms) -> Iterator[Sample]:
    keys = np.random.default_rng(1).integers(len(_PUFFERLIB_KEYS), size=(terms.size(1000, 150), _BOARDS))
    names = gymnasium.make(_STACKER, actions="keys", options=_LIKE_PUFFERLIB).get_wrapper_attr("key_names")
    actions = np.array([names.index(name) for name in _PUFFERLIB_KEYS])[keys]
    cpu, _, episodes = _play_together(actions, threads=1)
    require(episodes > 0, "random keys ended no episode")
    yield rate(f"{_BOARDS} environments, by keys", keys.size / cpu / 1e6, "M steps/s")
    yield aside("  their episodes", keys.size / episodes, "steps")
    if terms.pufferlib:
        theirs, episodes = pufferlib_run(terms.pufferlib, keys.astype(np.uint8).tobytes(), _BOARDS)
        yield aside("PufferLib", keys.size / theirs / 1e6, "M steps/s")
        yield aside("  their episodes, too", keys.size / episodes, "steps")
        yield aside("against PufferLib", theirs / cpu)
    wide = np.tile(actions[:150], terms.size(8, 1))  # a step must be long beside the waking of a thread
    (_, alone, episodes), (_, paired, same) = (_play_together(wide, threads) for threads in (1, 2))
    require_equal("two threads' episodes", same, episodes)
    yield aside(f"{wide.shape[1]} environments: two threads against one, by the wall clock", alone / paired)


def _play_together(actions: Any, threads: int) -> tuple[float, float, int]:
    """The seconds of CPU and of the wall clock, and the episodes that ended. Observations are floats, in place."""
    envs = gymnasium.make_vec(
        _STACKER,
        actions.shape[1],
        actions="keys",
        options=_LIKE_PUFFERLIB,
        threads=threads,
        dtype=np.float32,
        copy=False,
    )
    envs.reset(seed=1)
    episodes, cpu, wall = 0, time.process_time(), time.perf_counter()
    for row in actions:
        episodes += int(np.count_nonzero(envs.step(row)[2]))
    cpu, wall = time.process_time() - cpu, time.perf_counter() - wall
    envs.close()
    return cpu, wall, episodes
