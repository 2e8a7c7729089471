"""The colours of a four-dimensional map's cells."""

from functools import cache

from tetrarium.views.slices import Ground, Mark
from tetrarium.views.widgets import RGB, rgb

from . import theme

_GROUNDS = {
    Ground.UNKNOWN: "#20263f", Ground.OPEN: "#070912", Ground.FLOOR: "#b9ae94", Ground.WALL: "#6674a8",
    Ground.WATER: "#3b8bff", Ground.LADDER: "#e0a458", Ground.LADDER_TOP: "#e0a458", Ground.DOORWAY: "#f0e0a0",
    Ground.LOCKED_DOOR: "#ff9a4d", Ground.OPEN_DOOR: "#6fe68a", Ground.STEP: "#e4e8f7", Ground.STEP_BLOCK: "#a3abc9",
    Ground.SPRUNG_TRAPDOOR: "#ff5c73", Ground.SPARSE_PLANT: "#8fd18a", Ground.DENSE_PLANT: "#2fa84f",
}  # fmt: skip
_HIGHLIGHTS = (
    (Mark.CURSOR, "#8a7a1e"),
    (Mark.THREATENED, "#7a1e2e"),
    (Mark.LEDGE, "#2247c9"),
    (Mark.AXIS, "#1d2c52"),
)


def dimmed(colour: RGB, marks: int) -> RGB:
    """What is only remembered is darker than what is in view."""
    return colour if marks & Mark.IN_VIEW else theme.mixed(colour, theme.WELL, 0.55)


@cache
def ground_colour(ground: int, marks: int) -> RGB:
    colour = rgb(_GROUNDS[Ground(ground)])
    return colour if ground == Ground.UNKNOWN else dimmed(colour, marks)


@cache
def highlight(marks: int) -> RGB | None:
    return next((rgb(colour) for mark, colour in _HIGHLIGHTS if marks & mark), None)
