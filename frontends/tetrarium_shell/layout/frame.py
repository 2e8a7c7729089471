"""Measures that every layout shares."""

import math
from functools import lru_cache

from tetrarium.views.frames import Placed, Rect, Room
from tetrarium.views.text import width_of
from tetrarium.views.widgets import Hints

_width_of = lru_cache(maxsize=64)(width_of)  # a round asks for the same footer in every frame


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
    while _width_of("".join(map("".join, hints[:count]))) + 3 * count - 2 > room.columns:
        count -= 1
    return Placed(Rect(0, room.rows - 1, room.columns, 1), Hints(hints[:count], hints[count:]))
