"""What the player sees and remembers of a level."""

from collections.abc import Iterable
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..kernels.reach import Flag, Terrain
from ..kernels.sight import field_of_view
from .level import APPEARANCE, FLAGS, Fixture, Level, Tile
from .things import Move

RADIUS = 8
SEEN = 2
_TRAP_NOTICE = 2  # steps within which a rock trap is noticed
_UNKNOWN, _UNSEEN_FLOOR, _DENSE_PLANT = (
    int(Flag.UNKNOWN),
    int(Flag.SOLID | Flag.UNSEEN),
    int(Tile.DENSE_PLANT),
)
_VISITED = int(Flag.VISITED)
# The flags that outlast a look, for a cell that is hidden, glimpsed or seen.
_KEPT = np.array([0, Flag.UNSEEN, 0], np.uint8) | np.uint8(Flag.AVOID | Flag.VISITED)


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
        cells, clearly = _offsets(level.tiles.shape).take(shown) + eye, view.take(shown)
        sight, flags = self.sight.ravel(), self.flags.ravel()
        sight[self._in_view] = 0
        sight[cells], self._in_view = clearly, cells
        tiles = self.known.tiles.ravel()[cells] = APPEARANCE.take(level.tiles.take(cells))
        flags[cells] = FLAGS.take(tiles) | flags.take(cells) & _KEPT.take(clearly)
        flags[eye] |= _VISITED
        for plant in cells[tiles == _DENSE_PLANT].tolist():  # the floor that it hides must be there
            if flags[root := self.terrain.neighbour(plant, Move.DOWN)] & _UNKNOWN:
                flags[root] = _UNSEEN_FLOOR
        self._look_at_things(level, cells[clearly == SEEN].tolist(), eye)

    def _look_at_things(self, level: Level, seen: list[int], eye: int) -> None:
        known = self.known
        for cell in known.items.keys() & seen:
            del known.items[cell]
        known.items |= {cell: list(level.items[cell]) for cell in sorted(level.items.keys() & seen)}
        for cell in known.fixtures.keys() & seen:
            if cell not in level.fixtures:  # a trap that was disarmed
                del known.fixtures[cell]
                known.traps.pop(cell, None)
                self.flags.ravel()[cell] &= ~np.uint8(Flag.AVOID)
        for cell in sorted(level.fixtures.keys() & seen):
            if level.fixtures[cell] is not Fixture.ROCK_TRAP or level.distance(cell, eye) <= _TRAP_NOTICE:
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
