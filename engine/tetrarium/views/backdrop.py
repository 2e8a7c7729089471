"""The light behind a round."""

from typing import NamedTuple

from msgspec import Struct

MOST_RIPPLES = 4


class Ripple(NamedTuple):
    """A ring of light that spreads from a point, in units from the backdrop's corner."""

    x: float
    y: float
    progress: float  # from 0 to 1
    strength: float  # 1 crosses the whole room
    colour: tuple[int, int, int]


class Backdrop(Struct, frozen=True):
    """Decoration behind every other widget. Only a smooth room gets it, and only while something stirs it."""

    hearth: float = 0  # where the heat is greatest, in units from the left
    heat: float = 0  # from 0 to 1, as a combo grows
    danger: float = 0  # from 0 to 1
    time: int = 0  # ms, by which the flames move
    ripples: tuple[Ripple, ...] = ()
