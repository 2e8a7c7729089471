"""What the player sees and remembers of a level."""

from collections.abc import Iterable
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..kernels.reach import Flag, Terrain
from ..kernels.sight import field_of_view
from .level import APPEARANCE, FLAGS, Fixture, Level, Tile

RADIUS = 8
SEEN = 2
_TRAP_NOTICE = 2  # steps within which a rock trap is noticed
_UNKNOWN, _UNSEEN_FLOOR, _DENSE_PLANT = (
    int(Flag.UNKNOWN),
    int(Flag.SOLID | Flag.UNSEEN),
    int(Tile.DENSE_PLANT),
)
_KEPT = int(Flag.AVOID | Flag.VISITED)


@cache
def _offsets(shape: tuple[int, ...]) -> NDArray[np.intp]:
    """How far each cell of a field of view is from its eye, as a flat index."""
    steps = np.arange(-RADIUS, RADIUS + 1)
    a, b, c, d = np.ix_(steps, steps, steps, steps)
    offsets: NDArray[np.intp] = (((a * shape[1] + b) * shape[2] + c) * shape[3] + d).ravel()
    return offsets


class Memory:
    """`known` is the level as the player believes it to be."""

    def __init__(self, level: Level) -> None:
        self.known = Level(np.zeros_like(level.tiles), level.start)
        self.flags = np.full_like(level.tiles, Flag.UNKNOWN | Flag.UNSEEN)
        self.sight = np.zeros_like(level.tiles)  # 0 hidden, 1 glimpsed, 2 seen, just now
        self.terrain = Terrain(self.flags)
        self.notes: dict[object, Any] = {}  # a bot's, and no part of the game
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
        roots = (
            cells[tiles == _DENSE_PLANT] + level.tiles[0].size
        )  # the floor that a plant hides must be there
        flags[roots[flags[roots] & _UNKNOWN != 0]] = _UNSEEN_FLOOR
        seen = set(cells[view[shown] == SEEN].tolist())
        for cell in seen & self.known.items.keys():
            del self.known.items[cell]
        self.known.items |= {cell: list(level.items[cell]) for cell in sorted(seen & level.items.keys())}
        for cell in (seen & self.known.fixtures.keys()) - level.fixtures.keys():  # traps that were disarmed
            del self.known.fixtures[cell]
            self.known.traps.pop(cell, None)
            flags[cell] &= ~np.uint8(Flag.AVOID)
        for cell in sorted(seen & level.fixtures.keys()):
            fixture = level.fixtures[cell]
            if fixture is not Fixture.ROCK_TRAP or level.distance(cell, eye) <= _TRAP_NOTICE:
                self.note(level, cell)

    def in_sight(self, cells: Iterable[int]) -> list[int]:
        sight = self.sight.ravel().data
        return [cell for cell in cells if sight[cell] == SEEN]

    def note(self, level: Level, cell: int) -> None:
        """Learns of the fixture in a cell."""
        fixture = self.known.fixtures[cell] = level.fixtures[cell]
        if cell in level.traps:
            self.known.traps[cell] = level.traps[cell]
        if fixture is Fixture.ROCK_TRAP:
            self.flags.ravel()[cell] |= int(Flag.AVOID)
