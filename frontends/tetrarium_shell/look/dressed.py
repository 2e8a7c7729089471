"""A board with the effects that our own frontends paint, beyond those of the public `Board`."""

from msgspec import Struct

from tetrarium.views.widgets import RGB, Board, Cells


class Title(Struct, frozen=True):
    """A feat, named in large type inside the well and behind the blocks."""

    lines: tuple[str, ...]
    note: str  # in small type below them
    colour: RGB
    left: float = 1  # of its time, from 1 down
    still: bool = False  # it fades, but does not move


class DressedBoard(Board, frozen=True):
    """Each strength falls from 1 to 0."""

    locked: Cells = ()  # what is left of the piece that has just locked
    glint: float = 0  # how brightly those cells show
    sway: float = 0  # in cells, to the right
    twist: float = 0  # in radians, clockwise
    struck: float = 0  # an attack has just arrived
    dust: float = 0  # thrown up by the hard drop that left the trail
    title: Title | None = None
    fall: float | None = None  # of a beaten board, from 0 up to 1, where it stays
    confetti: float = 0  # what is left of it, after a win or an all clear

    def __post_init__(self) -> None:
        """It is made for every frame, of a board that has been checked."""
