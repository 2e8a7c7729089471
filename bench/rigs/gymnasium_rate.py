"""Steps a Gymnasium environment by uniformly random actions, with its resets.

Run as a script, `gymnasium_rate.py STEPS`, it does so for tetris-gymnasium in its own Python.
"""

import json
import sys
import time
from typing import Any

import gymnasium
import numpy as np


def random_play(env: Any, steps: int) -> tuple[float, int]:
    """The CPU seconds that the steps took, and the episodes that they ended."""
    actions, episodes = np.random.default_rng(1).integers(env.action_space.n, size=steps).tolist(), 0
    env.reset(seed=1)
    env.step(0)  # Gymnasium checks the first step
    began = time.process_time()
    for action in actions:
        if env.step(action)[2]:
            env.reset()
            episodes += 1
    return time.process_time() - began, episodes


if __name__ == "__main__":
    peer = gymnasium.make("tetris_gymnasium.envs:tetris_gymnasium/Tetris")
    print(json.dumps(random_play(peer, int(sys.argv[1]))))
