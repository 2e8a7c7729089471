"""What a player or a bot is told of a game, and what it gives as a result."""

from collections.abc import Sequence
from typing import NamedTuple

import tetrarium as t

from .kernel import Well
from .pieces import EMPTY, Pose, shape_of

Cell = tuple[int, int, int, int]  # x, y, w and z


class Locked(NamedTuple):
    """The event of a piece's locking. Any other event is the name of an action, or the tutorial's "missed"."""

    dropped: bool
    layers: list[int]  # that it cleared, from 0 at the floor
    combo: int  # how many locks running have cleared
    points: int
    new_level: bool


class View(NamedTuple):
    size: tuple[int, ...]  # along x, y, w and z
    cells: str  # a piece's letter, or "." for an empty cell; x runs fastest, and z slowest
    piece: str  # the falling one's letter; empty if none is falling
    pose: Pose
    preview: str  # the letters of the next pieces
    score: int
    level: int
    layers: int  # cleared so far
    advised: bool  # the player has asked to be shown where the bot would go
    lesson: int | None = None  # of the tutorial, from 0

    @property
    def well(self) -> Well:
        return Well(self.size, self.cells)

    @property
    def falling(self) -> list[Cell]:
        return shape_of(self.piece).cells(self.pose) if self.piece else []

    @property
    def ghost(self) -> list[Cell]:
        """Where the piece would land."""
        if not self.piece:
            return []
        shape = shape_of(self.piece)
        return shape.cells(self.well.landed(shape, self.pose))


def stack_of(size: Sequence[int], cells: str) -> list[str]:
    """The cells of each layer that holds anything, from the floor up."""
    area = len(cells) // size[3]
    return [cells[at : at + area] for at in range(0, len(cells.rstrip(EMPTY)), area)]


def covered_in(stack: Sequence[str]) -> list[set[int]]:
    """For each layer, the places in it that are empty and have something above them."""
    roofed: set[int] = set()
    found = []
    for layer in reversed(stack):
        filled = {place for place, letter in enumerate(layer) if letter != EMPTY}
        found.append(roofed - filled)
        roofed |= filled
    return found[::-1]


class WellResult(t.Result, frozen=True):
    time: int  # ms
    score: int | None  # the tutorial has none, and is ranked by its time
    pieces: int  # locked
    layers: int  # cleared
    level: int  # from 0
