"""What passes between the shell and a frontend: keys go in, and frames of placed widgets come out.

Places are in units. A unit is as wide and as high as a terminal's character, so at scale 1 a board's cell is
two units by one.
"""

import time
from collections.abc import Iterable
from typing import NamedTuple, Protocol

from .key_names import PUNCTUATION, key_for_character
from .strokes import Stroke
from .theme import BUILT_IN_THEMES, Theme
from .widgets import Panel, Widget


def now() -> int:
    """The time that a frontend gives the shell: milliseconds on a steady clock, from no particular moment."""
    return time.perf_counter_ns() // 1_000_000


class KeyEvent(NamedTuple):
    """A key that went down, came up or was tapped.

    Keys are named as in the settings, for where they sit, by what a US keyboard has there: "z", "7", "comma",
    "left", "space", "enter", "escape", "pad_a".
    """

    key: str  # its name; empty for text that comes by itself
    stroke: Stroke  # a tap is a press whose release will not be reported
    time: int  # when it happened, by `now()`
    text: str = ""  # what it typed
    modifiers: frozenset[str] = frozenset()  # that were down, of "shift", "ctrl", "alt" and "super"
    latin: str = ""  # the Latin character that it stands for, where `text` is another script's or is missing

    @classmethod
    def tap(cls, key: str, time: int) -> "KeyEvent":
        """A tap of the key that has this name, or that types this one character.

        >>> KeyEvent.tap("enter", 0).key, KeyEvent.tap(",", 0).key, KeyEvent.tap("space", 0).text
        ('enter', 'comma', ' ')
        """
        text = key if len(key) == 1 else next((mark for mark, name in PUNCTUATION.items() if name == key), "")
        return cls(key_for_character(key), Stroke.TAP, time, text)


class Room(NamedTuple):
    """How much a frontend can show. Every built-in game fits `Room(80, 24)` with its usual options."""

    columns: int  # its width, in units
    rows: int  # its height, in units
    scales: tuple[float, ...] = (1,)  # at which it can draw boards, largest first
    letters: float = 1  # how many fit one unit
    tile: tuple[float, float] = (1, 1)  # the width and height of one cell of a map, in units
    skew: float = 1  # how far each line of an isometric map is shifted, in cells
    smooth: bool = False  # it can show movement finer than a unit, and one thing faintly behind another
    perspective: bool = False  # it draws Voxels in depth, and not as flat slices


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
    """A widget, and where to draw it."""

    rect: Rect  # the space that it has
    widget: Widget  # its text comes wrapped, with a newline between its lines
    scale: float = 1  # of a board or a box of pieces: one of the room's `scales`
    first_row: int = 0  # of a menu or table that has been scrolled: how many rows are out of sight above


class Frame(NamedTuple):
    """Everything that is to be seen at one moment."""

    placed: list[Placed]  # later ones are drawn over earlier ones
    animated: bool  # something is moving, so frames are wanted at the frontend's own rate
    wake: int | None  # the time at which the next is wanted in any case; None if it can wait for a key
    theme: Theme = BUILT_IN_THEMES[0]  # that the player has chosen

    def foreground(self) -> list[Placed]:
        """What is left if all that waits behind a dialogue, such as the pause menu, is left out."""
        panels = (i for i, (_, each, *_) in enumerate(self.placed) if isinstance(each, Panel) and each.modal)
        return self.placed[max(panels, default=0) :]


class Shell(Protocol):
    """The whole program, as a frontend is handed it: menus, games, replays and online play.

    It has no thread and no loop of its own. Time passes only in `frame`, so ask for one after each key and
    whenever the last frame says. Call it from one thread. Its own failures become screens, not exceptions.
    """

    @property
    def done(self) -> bool:
        """Whether the player has left the last screen, so that the frontend should return."""

    @property
    def takes_text(self) -> bool:
        """Whether text could be typed now, as in a form's field or a chat line."""

    def frame(self, room: Room, now: int) -> Frame:
        """Runs the game on to the time `now`, and lays it out in the room.

        A game that is not online loses at most a second between two frames, however far apart they are.
        """

    def key(self, event: KeyEvent) -> str:
        """Takes a key, or its repeat. Returns "", or the name of a chord that is left to the frontend: "ctrl+c"."""

    def paste(self, text: str, now: int) -> None:
        """Types the text as one line, if text is wanted."""

    def point(self, x: float, y: float, click: bool = False) -> bool:
        """The mouse has moved to a point, in units, or clicked there. Returns whether it met anything."""

    def release_keys(self, now: int) -> None:
        """Lets go of every key that is down, for when their releases will not come, as on losing the focus."""

    def quit(self) -> None:
        """Leaves every screen, saving what can be saved. It is also done for you when your frontend returns."""
