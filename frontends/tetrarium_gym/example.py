"""Learns to clear lines, from rewards alone: `python -m tetrarium_gym.example [FILE]`.

The agent gives each legal placement a value, a weighted sum of four features of the board that it would leave, and
takes the best. The weights start at zero, and are found by the cross-entropy method: try many, and draw the next
ones round those that earned most.
"""

import sys
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


def features(board: NDArray[np.bool_], placements: list[Any]) -> Floats:
    """For each placement: the rows that it fills, and the holes, bumpiness and height that it leaves."""
    boards = np.repeat(
        np.pad(board[::-1], ((0, 5), (0, 0)))[None], len(placements), axis=0
    )  # from the floor up
    x, y = np.array([placement.cells for placement in placements]).T
    boards[np.arange(len(placements)), y, x] = True
    covered = np.logical_or.accumulate(boards[:, ::-1], axis=1)
    heights = covered.sum(axis=1)
    holes = heights.sum(axis=1) - boards.sum(axis=(1, 2))
    return np.stack(
        [boards.all(axis=2).sum(axis=1), holes, abs(np.diff(heights)).sum(axis=1), y.mean(axis=0)], 1
    )


def play(env: Any, weights: Floats, seed: int, pieces: int) -> float:
    """The reward of one game."""
    (observation, _), total = env.reset(seed=seed), 0.0
    rows, width = env.unwrapped.board_shape
    for _ in range(pieces):
        board, legal = observation[: rows * width].reshape(rows, width) == 1, env.unwrapped.placements
        best = np.argmax(features(board, list(legal.values())) @ weights) if legal else 0
        observation, reward, terminated, _, _ = env.step([*legal, 0][best])
        total += reward
        if terminated:
            break
    return total


def learn(env: Any, generations: int = 6, tries: int = 30, pieces: int = 150) -> Floats:
    chance, mean, spread = np.random.default_rng(0), np.zeros(4), np.ones(4)
    for generation in range(generations):
        tried = chance.normal(mean, spread, (tries, 4))
        earned = np.array([play(env, weights, generation, pieces) for weights in tried])
        best = tried[np.argsort(-earned)[: tries // 5]]
        mean, spread = best.mean(axis=0), best.std(axis=0) + 0.1
        print(f"generation {generation + 1}: {earned.mean():.1f} lines a game")
    return mean


def main(replay: str = "learned.replay") -> None:
    env: Any = gymnasium.make("tetrarium_gym:Tetrarium/Stacker-v0", mode="practice", actions="placements")
    lines = play(env, learn(env), seed=100, pieces=500)
    env.unwrapped.game.save(replay)
    print(f"{lines:.0f} lines in a game that it had not seen. To watch it: tetrarium replay {replay}")


if __name__ == "__main__":
    main(*sys.argv[1:2])
