"""What passes between the shell and a frontend: keys go in, and frames of placed widgets come out.

Places are in units. A unit is as wide and as high as a terminal's character, so at scale 1 a board's cell is
two units by one.
"""

from collections.abc import Iterable
from typing import NamedTuple

from .strokes import Stroke
from .theme import BUILT_IN_THEMES, Theme
from .widgets import Widget


class KeyEvent(NamedTuple):
    """A key that went down, came up or was tapped.

    Attributes:
        key: Its name, as in the settings: "z", "7", "comma", "left", "space", "enter", "escape", "pad_a".
            A key is named for where it sits, by what a US keyboard has there. The name is empty for text
            that comes by itself.
        stroke: A frontend that cannot tell when a key comes up reports `Stroke.TAP`.
        time: When it happened, by `Shell.now`.
        text: What it typed, if anything.
        modifiers: Those that were down, of "shift", "ctrl", "alt" and "super".
        latin: The character that it stands for where `text` is not Latin or is missing. A frontend gives it
            with a chord, which goes by the layout's letter; the shell gives it to games whose keys are
            characters.
    """

    key: str
    stroke: Stroke
    time: int
    text: str = ""
    modifiers: frozenset[str] = frozenset()
    latin: str = ""


class Room(NamedTuple):
    """How much a frontend can show. Every built-in screen fits `Room(80, 24)`.

    Attributes:
        columns: Its width in units.
        rows: Its height in units.
        scales: The scales at which it can draw boards, largest first.
        letters: How many letters fit one unit.
        tile: The width and height, in units, of one cell of a map.
        skew: How far each line of an isometric map is shifted, in cells.
        smooth: Whether it can show movement finer than a unit, and one thing faintly behind another.
    """

    columns: int
    rows: int
    scales: tuple[float, ...] = (1,)
    letters: float = 1
    tile: tuple[float, float] = (1, 1)
    skew: float = 1
    smooth: bool = False


class Rect(NamedTuple):
    """A rectangle in units, whose top left corner is `x` from the room's left and `y` from its top."""

    x: int
    y: int
    width: int
    height: int

    def contains(self, x: float, y: float) -> bool:
        """Whether a point is inside it."""
        return self.x <= x < self.x + self.width and self.y <= y < self.y + self.height

    def overlaps_any(self, others: Iterable["Rect"]) -> bool:
        """Whether it shares any of its area with one of the others."""
        left, top, right, bottom = self.x, self.y, self.x + self.width, self.y + self.height
        for x, y, width, height in others:  # noqa: SIM110 - a generator takes twice as long, for each board and frame
            if x < right and left < x + width and y < bottom and top < y + height:
                return True
        return False

    def centre(self, width: int, height: int) -> "Rect":
        """A rectangle of that size in the middle of this one.

        >>> Rect(0, 0, 80, 24).centre(20, 4)
        Rect(x=30, y=10, width=20, height=4)
        """
        return Rect(self.x + (self.width - width) // 2, self.y + (self.height - height) // 2, width, height)


class Placed(NamedTuple):
    """A widget, and where to draw it.

    Attributes:
        rect: The space that it has.
        widget: What to draw. Text comes wrapped, with a newline between its lines.
        scale: Of a board or a box of pieces: one of the room's `scales`.
        first_row: Of a menu or table that has been scrolled: the index of the first row to show.
    """

    rect: Rect
    widget: Widget
    scale: float = 1
    first_row: int = 0


class Frame(NamedTuple):
    """Everything that is to be seen at one moment.

    Attributes:
        placed: The widgets. Later ones are drawn over earlier ones.
        animated: Whether something is moving, so that frames are wanted at the frontend's own rate.
        wake: The time at which the next frame is wanted in any case; None if it can wait for a key.
        theme: The colours that the player has chosen.
    """

    placed: list[Placed]
    animated: bool
    wake: int | None
    theme: Theme = BUILT_IN_THEMES[0]
