"""What the player sees and remembers, and the ways that this alone shows."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from ..kernels.reach import Flag, Terrain
from ..kernels.sight import field_of_view
from .level import APPEARANCE, FLAGS, GOLD, Fixture, Level, Point
from .specs import Creature, Item, Move

RADIUS = 8
SEEN = 2
_TRAP_NOTICE = 2  # steps within which a rock trap is noticed
_KEPT = int(Flag.AVOID | Flag.VISITED)


@cache
def _offsets(shape: tuple[int, ...]) -> NDArray[np.intp]:
    """How far each cell of a field of view is from its eye, as a flat index."""
    steps = np.arange(-RADIUS, RADIUS + 1)
    a, b, c, d = np.ix_(steps, steps, steps, steps)
    offsets: NDArray[np.intp] = (((a * shape[1] + b) * shape[2] + c) * shape[3] + d).ravel()
    return offsets


def distance(first: Point, second: Point) -> int:
    return sum(abs(p - q) for p, q in zip(first, second, strict=True))


class Memory:
    """`known` is the level as the player believes it to be."""

    def __init__(self, level: Level) -> None:
        self.known = Level(np.zeros_like(level.tiles), level.start)
        self.flags = np.full_like(level.tiles, Flag.UNKNOWN | Flag.UNSEEN)
        self.sight = np.zeros_like(level.tiles)  # 0 hidden, 1 glimpsed, 2 seen, just now
        self.terrain = Terrain(self.flags)
        self._in_view: NDArray[np.intp] = np.empty(0, np.intp)

    def look(self, level: Level, opaque: NDArray[np.bool_], eye: int) -> None:
        view = field_of_view(opaque, level.point(eye), RADIUS).ravel()
        shown = np.flatnonzero(view != 0)
        cells, sight, flags = _offsets(level.tiles.shape)[shown] + eye, self.sight.ravel(), self.flags.ravel()
        sight[self._in_view] = 0
        sight[cells], self._in_view = view[shown], cells
        tiles = self.known.tiles.ravel()[cells] = APPEARANCE[level.tiles.ravel()[cells]]
        flags[cells] = FLAGS[tiles] | flags[cells] & np.where(
            view[shown] == SEEN, _KEPT, _KEPT | int(Flag.UNSEEN)
        )
        flags[eye] |= int(Flag.VISITED)
        seen = set(cells[view[shown] == SEEN].tolist())
        for cell in seen & self.known.items.keys():
            del self.known.items[cell]
        self.known.items |= {cell: list(level.items[cell]) for cell in sorted(seen & level.items.keys())}
        for cell in sorted(seen & level.fixtures.keys()):
            fixture = level.fixtures[cell]
            if (
                fixture is not Fixture.ROCK_TRAP
                or distance(level.point(cell), level.point(eye)) <= _TRAP_NOTICE
            ):
                self.note(cell, fixture)

    def note(self, cell: int, fixture: Fixture) -> None:
        self.known.fixtures[cell] = fixture
        if fixture is Fixture.ROCK_TRAP:
            self.flags.ravel()[cell] |= int(Flag.AVOID)


@dataclass(frozen=True)
class Sighting:
    creature: Creature
    cell: int
    hit_points: int
    reach: frozenset[int]  # the cells that it could hit before the player's next turn


@dataclass(frozen=True)
class Knowledge:
    """All that the player knows."""

    _memory: Memory
    cell: int
    hit_points: int
    air: int
    air_capacity: int
    gold_left: int
    inventory: tuple[tuple[Item, bool], ...]  # each with whether it is equipped
    creatures: tuple[Sighting, ...]  # those in sight, nearest first

    @property
    def level(self) -> Level:
        """As remembered. It must not be changed."""
        return self._memory.known

    def targets(self) -> list[int]:
        """The known gold, unpulled levers and, once no gold is left, the portal."""
        wanted = Fixture.LEVER if self.gold_left else Fixture.PORTAL
        return [
            *self.level.holding(GOLD),
            *(cell for cell, each in self.level.fixtures.items() if each is wanted),
        ]

    def traps(self) -> set[int]:
        return {cell for cell, fixture in self.level.fixtures.items() if fixture is Fixture.ROCK_TRAP}

    def move_towards(
        self, goals: Collection[int], explore: bool = False, avoid: Iterable[int] = ()
    ) -> Move | None:
        """The first step to the nearest goal or, with `explore`, to anything new.

        It keeps off known traps, and dives only as far as it can swim back; failing that, it makes for air.
        """
        flags, terrain = self._memory.flags.ravel(), self._memory.terrain
        goals, shunned = list(goals), list(avoid)
        before = flags[goals + shunned]
        flags[goals] |= np.uint8(Flag.GOAL)
        flags[shunned] |= np.uint8(Flag.AVOID)
        direction = terrain.first_move(
            self.cell, self.air_capacity - self.air, self.air_capacity // 2, explore
        )
        flags[goals + shunned] = before
        if direction is None and not terrain.breathes(self.cell):
            direction = terrain.first_move(self.cell, 0, 254, explore=False, surface=True)
        return None if direction is None else Move(direction)
