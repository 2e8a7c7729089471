"""Screens: each takes commands, and gives a page to draw and requests for the shell."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from .widgets import Hints, Widget, is_well_formed


class Command(Enum):
    """What a key or a gamepad's button means outside play. Enter is ACCEPT, Esc is BACK and Backspace is ERASE."""

    UP = auto()
    DOWN = auto()
    LEFT = auto()
    RIGHT = auto()
    PAGE_UP = auto()
    PAGE_DOWN = auto()
    ACCEPT = auto()
    BACK = auto()
    ERASE = auto()


@dataclass(frozen=True)
class Typed:
    """Text that the player has typed or pasted."""

    text: str


@dataclass(frozen=True)
class Point:
    """The mouse is over this row of the page's menu or table."""

    index: int


ScreenInput = Command | Typed | Point


@dataclass(frozen=True)
class Page:
    """What a screen shows: widgets from top to bottom. Menus and tables give up rows when room is short."""

    widgets: tuple[Widget, ...]
    hints: tuple[tuple[str, str], ...] = ()  # keys and what they do, such as ("Esc", "back")
    width: int = 64  # in characters, at the most


@dataclass(frozen=True)
class Open:
    """A request to show another screen over this one, until that closes."""

    screen: "Screen"


@dataclass(frozen=True)
class Close:
    """A request to go back to the screen before, or to quit from the first."""


@dataclass(frozen=True)
class Play:
    """A request to start a game of the mode with this id."""

    mode: str
    options: Mapping[str, object] = field(default_factory=dict)  # as `-o` names them
    seed: int | None = None  # None for a fresh one


Request = Open | Close | Play


class Screen(ABC):
    """A page of the interface, which every frontend can draw. A MenuItem puts one in the main menu.

    A subclass gives `view`, and perhaps `handle`. For a list or a form, start from MenuScreen or FormScreen,
    which do the selecting and editing.

    >>> class Tip(Screen):
    ...     def view(self):
    ...         return Page((Heading("Tip"), Text("Keep the stack low.")))
    >>> Tip().handle(Command.BACK)
    Close()
    """

    @abstractmethod
    def view(self) -> Page:
        """The page as it should look now. It is called often, so keep it quick."""

    def handle(self, given: ScreenInput) -> Request | None:
        """Takes a Command, Typed text or a mouse Point, and may return a request: Open, Play or Close.

        By default Esc closes the screen, and nothing else does anything.
        """
        return Close() if given is Command.BACK else None

    def reopened(self) -> None:  # noqa: B027 - most screens need nothing here
        """Called when a screen or game that was opened over this one has closed."""


def is_drawable(page: object) -> bool:
    return (
        isinstance(page, Page)
        and isinstance(page.width, int)
        and all(isinstance(widget, Widget) and is_well_formed(widget) for widget in page.widgets)
        and is_well_formed(Hints(page.hints))
    )
