"""What passes between the shell and a frontend.

A unit is as wide and as high as a terminal's character, so at scale 1 a board's cell is two units by one.
"""

import math
from collections.abc import Iterable
from typing import NamedTuple

from tetrarium.views.text import width_of
from tetrarium.views.widgets import Hints, Widget

from ..look.theme import CLASSIC, Scheme


class Room(NamedTuple):
    """How much a frontend can show."""

    columns: int
    rows: int
    scales: tuple[float, ...]  # at which it can draw boards, largest first
    letters: float = 1  # that fit one unit
    tile: tuple[float, float] = (1, 1)  # the units that a map's cell takes
    skew: float = 1  # of an isometric map, in cells a line
    smooth: bool = False  # it can show movement finer than a unit, and one thing faintly behind another


class Rect(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    def contains(self, x: float, y: float) -> bool:
        return self.x <= x < self.x + self.width and self.y <= y < self.y + self.height

    def overlaps_any(self, others: Iterable["Rect"]) -> bool:
        left, top, right, bottom = self.x, self.y, self.x + self.width, self.y + self.height
        for x, y, width, height in others:  # noqa: SIM110 - a generator takes twice as long, for each board and frame
            if x < right and left < x + width and y < bottom and top < y + height:
                return True
        return False

    def centre(self, width: int, height: int) -> "Rect":
        return Rect(self.x + (self.width - width) // 2, self.y + (self.height - height) // 2, width, height)


class Placed(NamedTuple):
    """Later ones are drawn over earlier ones. Text comes wrapped, with a newline between its lines."""

    rect: Rect
    widget: Widget
    scale: float = 1
    first_row: int = 0  # of a menu or table that has been scrolled


class Frame(NamedTuple):
    placed: list[Placed]
    animated: bool  # wants drawing again at the frontend's frame rate
    wake: int | None  # and at this time in any case
    scheme: Scheme = CLASSIC


class TooSmallError(Exception):
    def __init__(self, columns: int, rows: int) -> None:
        super().__init__(f"needs {columns}×{rows}")


def cells_wide(count: int, scale: float) -> int:
    return math.ceil(2 * count * scale)


def cells_high(count: int, scale: float) -> int:
    return math.ceil(count * scale)


def footer(room: Room, hints: tuple[tuple[str, str], ...]) -> Placed:
    """As many of the hints as fit the last row."""
    count = len(hints)
    while sum(width_of(key + meaning) + 3 for key, meaning in hints[:count]) - 2 > room.columns:
        count -= 1
    return Placed(Rect(0, room.rows - 1, room.columns, 1), Hints(hints[:count], hints[count:]))
