"""A mouse button, from when it goes down until it comes up."""

import math
from typing import NamedTuple

Spot = tuple[float, float]  # in units
_SLIP = 0.5  # units that a click may move


class Drag(NamedTuple):
    start: Spot
    before: Spot  # where it was when it was last reported
    at: Spot
    secondary: bool = False  # it is the right button
    moved: bool = False  # too far for a click
    ended: bool = False

    def to(self, spot: Spot, ended: bool = False) -> "Drag":
        moved = self.moved or math.dist(self.start, spot) > _SLIP
        return Drag(self.start, self.at, spot, self.secondary, moved, ended)
