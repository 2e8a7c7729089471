"""A four-dimensional map, as a grid of flat slices."""

import math
from collections.abc import Iterator
from enum import Enum, IntEnum, IntFlag, auto

from msgspec import Struct

RGB = tuple[int, int, int]


class Ground(IntEnum):
    """What a cell is. A floor is shown in the cell above it."""

    UNKNOWN = 0
    OPEN = 1
    FLOOR = 2
    WALL = 3
    WATER = 4
    LADDER = 5
    LADDER_TOP = 6
    DOORWAY = 7
    LOCKED_DOOR = 8
    OPEN_DOOR = 9
    STEP = 10  # where one stands on it
    STEP_BLOCK = 11
    SPRUNG_TRAPDOOR = 12
    SPARSE_PLANT = 13
    DENSE_PLANT = 14


class Mark(IntFlag):
    IN_VIEW = 1
    AXIS = 2
    LEDGE = 4
    THREATENED = 8
    CURSOR = 16


# The bits above the marks say how far a cell is from the player's light, in whole cells.
GLOOM_SHIFT, DEEPEST_GLOOM = 5, 7


class Figure(Enum):
    PLAYER = auto()
    CREATURE = auto()
    ITEM = auto()
    GOLD = auto()
    LEVER = auto()
    PULLED_LEVER = auto()
    PORTAL = auto()
    TRAP = auto()


class Token(Struct, frozen=True):
    """Something that stands or lies in a cell."""

    glyph: str
    colour: RGB
    figure: Figure


class Specimen(Struct, frozen=True):
    meaning: str
    ground: Ground | None = Ground.FLOOR  # none for a line that goes on from the one above
    token: Token | None = None
    marks: int = Mark.IN_VIEW


class Specimens(Struct, frozen=True):
    """A map's legend: cells as the map shows them, each with its meaning."""

    cells: tuple[Specimen, ...]
    isometric: bool


class Slices(Struct, frozen=True):
    """`ground` and `marks` have a byte for each cell of a view of `size`; axis 0 is the row of slices."""

    size: tuple[int, int, int, int]
    ground: bytes
    marks: bytes
    tokens: tuple[tuple[int, Token], ...]  # by index
    isometric: bool
    column_labels: tuple[str, ...]
    row_labels: tuple[str, ...]
    skew: float = 1  # the cells by which each line of an isometric slice is set off from the next
    scroll: tuple[float, float] = (0, 0)  # in slices, right and down, while a step is being animated
    hurt: float = 0  # from 1 down, after the player was wounded
    first_slice: int = 0  # the place in the level, along axis 1, of the first column of slices

    @property
    def pitch(self) -> tuple[int, int]:
        """From one slice to the next, in cells."""
        return self.size[3] + slant_of(self.size[2], self.skew), self.size[2] + 1

    @property
    def extent(self) -> tuple[int, int]:
        return self.size[1] * self.pitch[0], self.size[0] * self.pitch[1] - 1

    def lines(self) -> Iterator[tuple[int, float, int]]:
        """For each line of each slice: the index of its first cell, and that cell's column and row."""
        (rows, columns, depth, width), (across, down) = self.size, self.pitch
        for index in range(rows * columns * depth):
            (a, b), c = divmod(index // depth, columns), index % depth
            offset = self.skew * (depth - 1 - c if self.isometric else depth // 2)
            yield index * width, b * across + offset, a * down + c

    def index_at(self, column: float, row: float) -> int | None:
        hits = (
            i + int(column - x)
            for i, x, y in self.lines()
            if 0 <= row - y < 1 and 0 <= column - x < self.size[3]
        )
        return next(hits, None)


def slant_of(depth: int, skew: float) -> int:
    """The cells that a slice needs beyond its width: for its skew, and a gap."""
    return math.ceil((depth - 1) * skew) + 1
