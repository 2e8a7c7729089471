"""A level: its tiles, and what lies on them. Cells are flat indices into the tiles."""

from dataclasses import dataclass, field
from enum import IntEnum, StrEnum

import numpy as np
from numpy.typing import NDArray

from ..kernels.reach import Flag

Grid = NDArray[np.uint8]
Point = tuple[int, int, int, int]
GOLD = "gold"


class Tile(IntEnum):
    """What a cell of a level is made of. Saves hold these numbers.

    A STEP is a solid block of a stair, and a TRAPDOOR a piece of floor that gives way. Dense plants block sight.
    """

    UNKNOWN = 0
    AIR = 1
    WALL = 2
    WATER = 3
    LADDER = 4
    DOORWAY = 5
    LOCKED_DOOR = 6
    OPEN_DOOR = 7
    STEP = 8
    TRAPDOOR = 9
    OPEN_TRAPDOOR = 10
    SPARSE_PLANT = 11
    DENSE_PLANT = 12


class Fixture(StrEnum):
    """Something that is fixed in a cell, and that the player stands on to use or spring."""

    LEVER = "lever"
    PULLED_LEVER = "pulled lever"
    PORTAL = "portal"
    ROCK_TRAP = "rock trap"


def _table(values: dict[Tile, int]) -> Grid:
    return np.array([values.get(tile, 0) for tile in Tile], np.uint8)


_SOLID = Tile.WALL, Tile.LOCKED_DOOR, Tile.STEP, Tile.TRAPDOOR
FLAGS = _table({**dict.fromkeys(_SOLID, Flag.SOLID), Tile.WATER: Flag.WATER, Tile.LADDER: Flag.LADDER})
OPAQUE = _table(dict.fromkeys((Tile.WALL, Tile.LOCKED_DOOR, Tile.TRAPDOOR, Tile.DENSE_PLANT), 1)).view(bool)
APPEARANCE = _table({**{tile: tile for tile in Tile}, Tile.TRAPDOOR: Tile.WALL})


@dataclass
class Level:
    """A level: a four-dimensional array of Tiles, and what lies on them.

    Axis 0 points down, and the outermost cells must be walls. A cell is a flat index into `tiles`.

    >>> level = Level(np.full((3, 3, 3, 4), Tile.WALL, np.uint8), start=0)
    >>> level.point(level.cell((1, 1, 1, 2)))
    (1, 1, 1, 2)
    """

    tiles: Grid
    start: int
    items: dict[int, list[str]] = field(default_factory=dict)  # by id, or "gold"
    fixtures: dict[int, Fixture] = field(default_factory=dict)
    lairs: list[int] = field(default_factory=list)  # where creatures may start, wet or dry
    advice: dict[int, str] = field(default_factory=dict)  # for a tutorial, shown on reaching each cell
    creatures: dict[int, str] = field(default_factory=dict)  # placed by id, besides those dealt to the lairs
    traps: dict[int, str] = field(
        default_factory=dict
    )  # the Trap, by id, that a ROCK_TRAP fixture stands for

    def cell(self, point: Point) -> int:
        """The cell at four coordinates. Raises ValueError if they are outside the level."""
        return int(np.ravel_multi_index(point, self.tiles.shape))

    def point(self, cell: int) -> Point:
        """The four coordinates of a cell."""
        _, b_size, c_size, d_size = self.tiles.shape
        rest, d = divmod(cell, d_size)
        rest, c = divmod(rest, c_size)
        return rest // b_size, rest % b_size, c, d

    def distance(self, cell: int, other: int) -> int:
        """The steps between two cells, if nothing were in the way."""
        (a, b, c, d), (e, f, g, h) = self.point(cell), self.point(other)
        return abs(a - e) + abs(b - f) + abs(c - g) + abs(d - h)

    def holding(self, item: str) -> list[int]:
        """The cells where an item lies, by its id or "gold"."""
        return [cell for cell, items in self.items.items() if item in items]

    def is_well_formed(self) -> bool:
        """Whether it has walls all round and nothing inside a wall, as a generator's level must."""
        tiles = self.tiles
        if not (isinstance(tiles, np.ndarray) and tiles.ndim == 4 and tiles.dtype == np.uint8 and tiles.size):
            return False
        walled = all((tiles.take(side, axis) == Tile.WALL).all() for axis in range(4) for side in (0, -1))
        cells = self.start, *self.items, *self.fixtures, *self.lairs, *self.creatures
        return (
            walled
            and tiles.flags.c_contiguous
            and self.start not in self.creatures
            and all(self.fixtures.get(cell) is Fixture.ROCK_TRAP for cell in self.traps)
            and 0 < tiles.min() <= tiles.max() < len(Tile)
            and all(type(cell) is int and 0 <= cell < tiles.size for cell in cells)
            and not (FLAGS[tiles.flat[list(cells)]] & Flag.SOLID).any()
        )
