"""Many seats of falling blocks, stepped together."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import pairwise
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, SyncVectorEnv, VectorEnv
from gymnasium.vector.utils import batch_space
from gymnasium.wrappers import DtypeObservation, TimeLimit
from numpy.typing import DTypeLike, NDArray

from tetrarium.core.errors import InputError, quoted
from tetrarium.core.game import SEED
from tetrarium.core.options import Whole
from tetrarium.stacker.sim.batch import Batch
from tetrarium.tools.stepping import plain_whole

from .actions import KeyActions
from .checks import ActionError, action_number
from .stacker import StackerEnv

Array = NDArray[Any]
_COUNT = Whole("num_envs", 1, 1, 1_000_000)
_THREADS = Whole("threads", 1, 1, 256)
_STEPS = Whole("max_episode_steps", 1, 1, 10**12)


def vector_env(
    num_envs: int = 1,
    *,
    max_episode_steps: int | None = None,
    threads: int = 1,
    dtype: DTypeLike = np.uint8,
    copy: bool = True,
    **settings: Any,
) -> VectorEnv[Any, Any, Any]:
    """What `gymnasium.make_vec` gives: compiled for one seat played by keys, and else Gymnasium's own loop.

    `dtype` is that of the observations, uint8 or float32. With `copy=False` each step rewrites the arrays that the
    last one gave. `threads` share the compiled work. The other settings are those of `StackerEnv`.
    """
    count, threads = _COUNT.parse(plain_whole(num_envs)), _THREADS.parse(plain_whole(threads))
    limit = 0 if max_episode_steps is None else _STEPS.parse(plain_whole(max_episode_steps))
    if np.dtype(dtype) not in (np.uint8, np.float32):
        raise InputError(f"dtype must be uint8 or float32, not {quoted(np.dtype(dtype))}")
    first = StackerEnv(**settings)
    if (
        isinstance(first.actions, KeyActions)
        and len(first.rounds.template.seats) == 1
        and not first.render_mode
    ):
        return BatchEnv(first, count, limit, min(threads, count), np.dtype(dtype), copy)

    def single() -> Any:
        env: Any = first.twin()
        env = env if np.dtype(dtype) == np.uint8 else DtypeObservation(env, dtype)
        return TimeLimit(env, limit) if limit else env

    return SyncVectorEnv([single] * count, copy=copy)


class BatchEnv(VectorEnv[Array, Array, Array]):
    """It steps as a `SyncVectorEnv` of `StackerEnv`s does, but for the seeds of later episodes.

    `info["seed"]` has each episode's. The same seed and actions in a `StackerEnv` give the game, to save.
    """

    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": []}  # noqa: RUF012

    def __init__(
        self, single: StackerEnv, count: int, limit: int, threads: int, dtype: np.dtype[Any], copy: bool
    ) -> None:
        assert isinstance(single.actions, KeyActions)
        assert isinstance(single.observation_space, spaces.Box)
        high, keys, step_time = single.observation_space.high, single.actions.keys, single.actions.step_time
        self.num_envs, self.key_names, self.board_shape = count, single.key_names, single.board_shape
        self.single_observation_space = spaces.Box(0, high.astype(dtype), dtype=dtype.type)
        self.single_action_space = single.action_space
        self.observation_space = batch_space(self.single_observation_space, count)
        self.action_space = batch_space(self.single_action_space, count)
        kinds = np.float64, np.bool_, np.bool_, np.int64, np.int64, np.uint64
        self._arrays = [np.zeros((count, len(high)), dtype), *(np.zeros(count, kind) for kind in kinds)]
        self._in_place = [array.view() for array in self._arrays]
        self._in_place[0].flags.writeable = False  # a step writes only what has changed
        self._every = np.ones(count, np.bool_)
        self._shares = [slice(a, b) for a, b in pairwise(count * n // threads for n in range(threads + 1))]
        self._batches = [
            Batch(
                single.rounds.template,
                keys,
                step_time,
                limit,
                single.rewards,
                [a[share] for a in self._arrays],
            )
            for share in self._shares
        ]
        self._pool = ThreadPoolExecutor(threads - 1, "batch") if threads > 1 else None
        self._copy, self._started = copy, False

    def reset(
        self, *, seed: int | Sequence[int] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        """Environment i gets the seed `seed + i`, or `seed[i]`."""
        if options and "reset_mask" in options:
            raise InputError(
                'reset_mask needs vectorization_mode="sync"; these environments reset themselves'
            )
        if seed is None:
            seeds: Any = self.np_random.bit_generator.random_raw(self.num_envs)
        else:
            listed: Any = seed if np.ndim(seed) else range(first := _seed(seed), first + self.num_envs)
            if len(seeds := [_seed(each) for each in listed]) != self.num_envs:
                raise InputError(f"there must be {self.num_envs} seeds, not {len(seeds)}")
            super().reset(seed=seeds[0])
        self._arrays[-1][:], self._started = seeds, False
        self._on_each(lambda batch, share: batch.reset())
        self._started = True
        observations, *_, info = self._answer()
        return observations, info

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        if not self._started:
            raise ResetNeeded("there are no games until `reset` is called")
        given = np.asarray(actions)
        if given.shape != (self.num_envs,) or given.dtype.kind not in "iu":
            raise ActionError(
                f"actions must be {self.num_envs} whole numbers, not {given.dtype} {given.shape}"
            )
        chosen = np.ascontiguousarray(given, np.int64)
        worst = chosen.view(np.uint64).argmax()  # a negative one is huge there
        action_number(given[worst], len(self.key_names))
        self._on_each(lambda batch, share: batch.step(chosen[share]))
        return self._answer()

    def close_extras(self, **unused: Any) -> None:
        if self._pool is not None:
            self._pool.shutdown()

    def _on_each(self, work: Callable[[Batch, slice], None]) -> None:
        if self._pool is None:
            work(self._batches[0], self._shares[0])
            return
        others = [
            self._pool.submit(work, *each) for each in zip(self._batches[1:], self._shares[1:], strict=True)
        ]
        try:
            work(self._batches[0], self._shares[0])
        finally:
            wait(others)
        for other in others:
            other.result()

    def _answer(self) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        arrays = [array.copy() for array in self._arrays] if self._copy else self._in_place
        observations, rewards, terminated, truncated, lines, pieces, seeds = arrays
        # Gymnasium pairs each entry with a mask of the environments that have it.
        info = {"lines": lines, "pieces": pieces, "seed": seeds}
        info |= dict.fromkeys(("_lines", "_pieces", "_seed"), self._every)
        return observations, rewards, terminated, truncated, info


def _seed(given: Any) -> int:
    seed: int = SEED.parse(plain_whole(given))
    return seed
