"""The rooms that the player has seen, and the ways between them. They are made out from memory alone."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache
from itertools import permutations
from operator import ne
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..kernels.reach import Flag
from .knowledge import Knowledge
from .level import Grid, Level, Point, Tile
from .memory import RADIUS
from .things import Move

Mask = NDArray[np.bool_]
Cells = NDArray[np.intp]
_DOORS = Tile.DOORWAY, Tile.OPEN_DOOR, Tile.LOCKED_DOOR
_BOUNDS = frozenset((Tile.UNKNOWN, Tile.WALL, *_DOORS))  # of a room
_CONSONANTS, _VOWELS = "bdfghklmnprstvz", "aeiou"


class Passage(StrEnum):
    DOOR = "door"
    LOCKED_DOOR = "locked door"
    LADDER = "ladder"
    DROP = "drop"
    SHAFT = "shaft"  # one swims through it


class Exit(NamedTuple):
    cell: int  # of the gap in the wall, floor or ceiling
    way: Move
    passage: Passage
    room: int | None = None  # beyond it, by its place among the rooms; None if nothing of that has been seen


@dataclass
class Room:
    name: str
    cells: Cells
    entered: bool
    flooded: bool
    exits: list[Exit] = field(default_factory=list)


def gaps_in(tiles: Grid) -> Mask:
    """Doors, and whatever else joins rooms: cells with walls on both sides along two axes, that open into a room.

    So a doorway under water is one, and the cells of a narrow corridor are not.
    """
    padded, middle = np.zeros([side + 2 for side in tiles.shape], np.uint8), (slice(1, -1),) * 4
    padded[middle] = tiles
    wall, clear = padded == Tile.WALL.value, (padded != Tile.WALL.value) & (padded != Tile.UNKNOWN.value)
    sides = [
        [(*middle[:axis], part, *middle[axis + 1 :]) for part in (slice(None, -2), slice(2, None))]
        for axis in range(4)
    ]
    walled, free = np.zeros((2, *tiles.shape), np.uint8)
    for before, after in sides:
        walled += wall[before] & wall[after]
        free += clear[before] | clear[after]
    roomy, opens = np.zeros_like(wall), np.zeros(tiles.shape, bool)
    roomy[middle] = clear[middle] & (free >= 3) & (walled < 2)
    for before, after in sides:
        opens |= roomy[before] | roomy[after]
    gaps: Mask = clear[middle] & (walled >= 2) & opens
    for door in _DOORS:
        gaps |= tiles == door.value
    return gaps


def _passage(tile: int, way: Move) -> Passage | None:
    """None for a hole in the ceiling that cannot be reached."""
    if way not in (Move.UP, Move.DOWN):
        return Passage.LOCKED_DOOR if tile == Tile.LOCKED_DOOR else Passage.DOOR
    if tile in (Tile.LADDER, Tile.WATER):
        return Passage.LADDER if tile == Tile.LADDER else Passage.SHAFT
    return Passage.DROP if way is Move.DOWN else None


class Surroundings(NamedTuple):
    low: Point  # the corners of the room that the player is in, walls aside
    high: Point
    exits: list[Exit]

    def holds(self, point: Point) -> bool:
        return all(low <= n <= high for low, n, high in zip(self.low, point, self.high, strict=True))


def surroundings(known: Knowledge) -> list[Surroundings]:
    """The player's room or, in a doorway, the rooms on both sides. It is quick enough to ask for on every turn."""
    level, own = known.level, _box_round(known.level, known.cell)
    if own is not None:
        return [own]
    beside = (known._memory.terrain.neighbour(known.cell, way) for way in range(Move.WAIT))
    boxes = (
        _box_round(level, cell) for cell in beside if level.tiles.item(cell) not in (Tile.UNKNOWN, Tile.WALL)
    )
    return [box for box in boxes if box is not None]


def _box_round(level: Level, cell: int) -> Surroundings | None:
    """A room is taken to be a box. None if the cell is a gap between rooms."""
    here = level.point(cell)
    low, high = list(here), list(here)
    for axis in range(4):
        along: tuple[int | slice, ...] = (*here[:axis], slice(None), *here[axis + 1 :])
        line = level.tiles[along].tolist()
        for ends, step in ((low, -1), (high, 1)):
            while abs(ends[axis] - here[axis]) < RADIUS and line[ends[axis] + step] not in _BOUNDS:
                ends[axis] += step
    first = [max(0, n - 2) for n in low]
    tiles = level.tiles[tuple(slice(start, end + 3) for start, end in zip(first, high, strict=True))]
    gaps = _gap_points(tiles.tobytes(), tiles.shape, tuple(first))
    for gap, _ in gaps:  # a line of sight may have run out through one
        differs = [*map(ne, gap, here)]
        if not any(differs):
            return None
        if sum(differs) == 1:
            if gap[axis := differs.index(True)] < here[axis]:
                low[axis] = max(low[axis], gap[axis] + 1)
            else:
                high[axis] = min(high[axis], gap[axis] - 1)
    return _surroundings(
        gaps, (low[0], low[1], low[2], low[3]), (high[0], high[1], high[2], high[3]), level.tiles.shape
    )


@lru_cache(maxsize=16)
def _surroundings(
    gaps: tuple[tuple[Point, int], ...], low: Point, high: Point, shape: tuple[int, ...]
) -> Surroundings:
    exits = []
    for gap, tile in gaps:
        beyond = [(axis, max(low[axis] - n, n - high[axis])) for axis, n in enumerate(gap)]
        if [by for _, by in beyond if by > 0] == [1]:
            axis = next(axis for axis, by in beyond if by > 0)
            way = Move(2 * axis + (gap[axis] > high[axis]))
            if passage := _passage(tile, way):
                exits.append(Exit(int(np.ravel_multi_index(gap, shape)), way, passage))
    return Surroundings(low, high, exits)


@lru_cache(maxsize=16)
def _gap_points(
    tiles: bytes, shape: tuple[int, ...], first: tuple[int, ...]
) -> tuple[tuple[Point, int], ...]:
    """Each with its tile, in a box with this first corner. They stay the same until the player learns more of it."""
    box = np.frombuffer(tiles, np.uint8).reshape(shape)
    gaps = np.flatnonzero(gaps_in(box))
    places = (np.transpose(np.unravel_index(gaps, shape)) + first).tolist()
    return tuple(((a, b, c, d), tiles[gap]) for (a, b, c, d), gap in zip(places, gaps.tolist(), strict=True))


def rooms_of(known: Knowledge) -> list[Room]:
    """The first is the player's or, in a doorway, one beside it. A room that was only glimpsed may be a few cells."""
    tiles, flags = known.level.tiles, known._memory.flags.ravel()
    gaps = gaps_in(tiles).ravel()
    flat, strides = tiles.ravel(), [stride // tiles.itemsize for stride in tiles.strides]
    steps = [sign * stride for stride in strides for sign in (-1, 1)]  # in the order of the moves
    inside = (flat != Tile.WALL.value) & (flat != Tile.UNKNOWN.value) & ~gaps
    beside = [cell for step in (0, *steps) if inside[cell := known.cell + step]]
    if not beside:
        beside, inside[known.cell], gaps[known.cell] = [known.cell], True, False

    def is_entered(cells: Cells) -> bool:
        return bool((flags[cells] & Flag.VISITED.value).any())

    groups = _joined(inside, strides)
    homes = [index for index, cells in enumerate(groups) if any(cell in cells for cell in beside)]
    groups.insert(
        0, groups.pop(max(homes, key=lambda index: (known.cell in groups[index], is_entered(groups[index]))))
    )
    owners, rooms = np.full(flat.size, -1, np.int32), []
    for index, cells in enumerate(groups):
        owners[cells] = index
        rooms.append(
            Room(_name(int(cells[0])), cells, is_entered(cells), bool(flat[cells[-1]] == Tile.WATER))
        )
    for gap in np.flatnonzero(gaps).tolist():
        for way, step in enumerate(steps):
            near, far = owners.item(gap - step), owners.item(gap + step)
            if near >= 0 and near != far and (passage := _passage(flat.item(gap), Move(way))):
                rooms[near].exits.append(Exit(gap, Move(way), passage, far if far >= 0 else None))
    return rooms


def _joined(inside: Mask, strides: list[int]) -> list[Cells]:
    """The cells in groups that are joined face to face. Each takes the lowest label of a neighbour until none can."""
    cells = np.flatnonzero(inside)
    labels, places = np.arange(len(cells)), inside.cumsum() - 1
    pairs = [(own := np.flatnonzero(inside[cells + step]), places[cells[own] + step]) for step in strides]
    while True:
        before = labels.copy()
        for pair in pairs:
            for one, other in permutations(pair):
                labels[one] = np.minimum(labels[one], labels[other])
        labels = labels[labels]
        if np.array_equal(labels, before):
            order = np.argsort(labels, kind="stable")
            return np.split(cells[order], np.flatnonzero(np.diff(labels[order])) + 1)


def _name(corner: int) -> str:
    """A word that can be said and remembered, and that stays the same."""
    number, letters = corner * 7919 + 4001, []
    for alphabet in (_CONSONANTS, _VOWELS, _CONSONANTS, _VOWELS, _CONSONANTS):
        number, index = divmod(number, len(alphabet))
        letters.append(alphabet[index])
    return "".join(letters).capitalize()
