"""Divides a hypercube into rooms, and finds the walls that they share."""

from math import prod
from typing import NamedTuple, TypeVar

import numpy as np

from tetrarium import Random

T = TypeVar("T")
_SMALLEST_PITCH = 3  # two cells and a wall


class Box(NamedTuple):
    """The coordinates of its walls on each axis."""

    low: tuple[int, ...]
    high: tuple[int, ...]

    @property
    def inside(self) -> tuple[slice, ...]:
        return tuple(slice(low + 1, high) for low, high in zip(self.low, self.high, strict=True))

    @property
    def floor(self) -> int:
        """The layer that one stands in."""
        return self.high[0] - 1

    def holds(self, point: tuple[int, ...]) -> bool:
        return all(low < n < high for low, n, high in zip(self.low, point, self.high, strict=True))


class Wall(NamedTuple):
    """Where two rooms meet: `first` is the lower along `axis`."""

    first: int
    second: int
    axis: int


def shuffled(random: Random, things: list[T]) -> list[T]:
    for index in range(len(things) - 1, 0, -1):
        other = random.below(index + 1)
        things[index], things[other] = things[other], things[index]
    return things


def partition(random: Random, box: Box, largest: int) -> list[Box]:
    pitches = [high - low for low, high in zip(box.low, box.high, strict=True)]
    cuts = [max(0, pitch - 2 * _SMALLEST_PITCH + 1) for pitch in pitches] if prod(pitches) > largest else []
    if not any(cuts):
        return [box]
    axis, cut = 0, random.below(sum(cuts))
    while cut >= cuts[axis]:
        axis, cut = axis + 1, cut - cuts[axis]
    at = box.low[axis] + _SMALLEST_PITCH + cut
    first = Box(box.low, (*box.high[:axis], at, *box.high[axis + 1 :]))
    second = Box((*box.low[:axis], at, *box.low[axis + 1 :]), box.high)
    return partition(random, first, largest) + partition(random, second, largest)


def shared_walls(rooms: list[Box]) -> list[Wall]:
    """In order of axis and rooms. Only rooms on either side of one plane are compared."""
    low, high = np.array(rooms, np.int16).transpose(1, 2, 0)
    walls: list[Wall] = []
    for axis in range(4):
        pairs: list[tuple[int, int]] = []
        for plane in set(high[axis].tolist()) & set(low[axis].tolist()):
            first, second = np.flatnonzero(high[axis] == plane), np.flatnonzero(low[axis] == plane)
            shared = np.minimum(high[:, first, None], high[:, None, second])
            shared -= np.maximum(low[:, first, None], low[:, None, second])
            one, other = np.nonzero((shared > 1).sum(axis=0) == 3)
            pairs += zip(first[one].tolist(), second[other].tolist(), strict=True)
        walls += (Wall(first, second, axis) for first, second in sorted(pairs))
    return walls
