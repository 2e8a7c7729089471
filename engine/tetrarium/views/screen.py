"""Screens: each takes commands, and gives a page to draw and requests for the shell."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from .widgets import Hints, Widget, is_well_formed


class Command(Enum):
    """What a key means outside play."""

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
    text: str


@dataclass(frozen=True)
class Point:
    """The mouse is over this row of the page's menu or table."""

    index: int


ScreenInput = Command | Typed | Point


@dataclass(frozen=True)
class Page:
    """Widgets from top to bottom. Menus and tables give up rows when room is short."""

    widgets: tuple[Widget, ...]
    hints: tuple[tuple[str, str], ...] = ()
    width: int = 64  # in characters, at the most


@dataclass(frozen=True)
class Open:
    screen: "Screen"


@dataclass(frozen=True)
class Close:
    """Goes back to the screen before, or quits from the first."""


@dataclass(frozen=True)
class Play:
    mode: str
    options: Mapping[str, object] = field(default_factory=dict)
    seed: int | None = None


Request = Open | Close | Play


class Screen(ABC):
    """Subclass this, or MenuScreen or FormScreen, which do the selecting and editing."""

    @abstractmethod
    def view(self) -> Page: ...

    def handle(self, given: ScreenInput) -> Request | None:
        return Close() if given is Command.BACK else None

    def reopened(self) -> None:  # noqa: B027 - most screens need nothing here
        """What was opened over this screen has closed."""


def is_drawable(page: object) -> bool:
    return (
        isinstance(page, Page)
        and isinstance(page.width, int)
        and all(isinstance(widget, Widget) and is_well_formed(widget) for widget in page.widgets)
        and is_well_formed(Hints(page.hints))
    )
