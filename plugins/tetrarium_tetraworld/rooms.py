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
    """Where two rooms meet: `first` is the lower along `axis`, and `span` bounds what both have beside it."""

    first: int
    second: int
    axis: int
    span: Box


def shuffled(random: Random, things: list[T]) -> list[T]:
    for index in range(len(things) - 1, 0, -1):
        other = random.below(index + 1)
        things[index], things[other] = things[other], things[index]
    return things


def partition(random: Random, box: Box, largest: int) -> list[Box]:
    pitches = [high - low for low, high in zip(box.low, box.high, strict=True)]
    cuts = [
        (axis, at) for axis in range(4) for at in range(_SMALLEST_PITCH, pitches[axis] - _SMALLEST_PITCH + 1)
    ]
    if not cuts or prod(pitches) <= largest:
        return [box]
    axis, at = cuts[random.below(len(cuts))]
    at += box.low[axis]
    first = Box(box.low, (*box.high[:axis], at, *box.high[axis + 1 :]))
    second = Box((*box.low[:axis], at, *box.low[axis + 1 :]), box.high)
    return partition(random, first, largest) + partition(random, second, largest)


def shared_walls(rooms: list[Box]) -> list[Wall]:
    low, high = np.array([room.low for room in rooms]).T, np.array([room.high for room in rooms]).T
    overlaps = [np.minimum.outer(high[a], high[a]) - np.maximum.outer(low[a], low[a]) > 1 for a in range(4)]
    walls = []
    for axis in range(4):
        meet = np.logical_and.reduce(
            [np.equal.outer(high[axis], low[axis]), *overlaps[:axis], *overlaps[axis + 1 :]]
        )
        for first, second in np.argwhere(meet).tolist():
            one, other = rooms[first], rooms[second]
            span = Box(tuple(map(max, one.low, other.low)), tuple(map(min, one.high, other.high)))
            walls.append(Wall(first, second, axis, span))
    return walls
