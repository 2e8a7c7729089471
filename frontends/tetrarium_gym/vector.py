"""Many seats of falling blocks, stepped together."""

from functools import partial
from typing import Any

from gymnasium.vector import SyncVectorEnv, VectorEnv
from gymnasium.wrappers import TimeLimit

from .stacker import StackerEnv


def vector_env(
    num_envs: int = 1, max_episode_steps: int | None = None, **settings: Any
) -> VectorEnv[Any, Any, Any]:
    def single() -> Any:
        env = StackerEnv(**settings)
        return env if max_episode_steps is None else TimeLimit(env, max_episode_steps)

    return SyncVectorEnv([partial(single)] * num_envs)
