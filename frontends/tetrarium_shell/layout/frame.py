"""Measures that every layout shares."""

import math

from tetrarium.views.frames import Placed, Rect, Room
from tetrarium.views.text import width_of
from tetrarium.views.widgets import Hints


class TooSmallError(Exception):
    def __init__(self, columns: int, rows: int) -> None:
        super().__init__(f"needs {columns}×{rows}")
        self.columns, self.rows = columns, rows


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
