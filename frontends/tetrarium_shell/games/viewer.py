"""A viewer shows and sounds one game, and keeps whatever that needs from one frame to the next."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import Any

from tetrarium.core.game import Game
from tetrarium.core.machine import blaming, machine_of
from tetrarium.views.frames import Placed, Room
from tetrarium.views.presenter import Presenter
from tetrarium.views.screen import Page, Screen
from tetrarium.views.widgets import Meter

from ..context import Context
from ..layout.page import lay_out_page
from ..scene import Scene

_WIDTH = 40  # of all but a grid, which takes what it needs


def blaming_machine(game: Game) -> AbstractContextManager[None]:
    """For any call of a game that may be a plugin's."""
    return blaming(game.catalog, machine_of(game.catalog, game.mode))


class Viewer:
    hints: tuple[tuple[str, str], ...] = ()  # for its own keys in a replay

    @property
    def lively(self) -> bool:
        """Whether it wants more frames, even if the game stands still."""
        return False

    def notice(self, events: Sequence[Any]) -> None:
        """The game has just given these."""

    def jumped(self) -> None:
        """The game has moved too far for what it passed over to be shown."""

    def lay_out(self, room: Room, now: int, progress: Meter | None = None) -> list[Placed]:
        """Uses all but the room's last row. `progress` is a replay's."""
        raise NotImplementedError

    def key(self, name: str) -> Scene | None:
        """A key in a replay. It may give a scene to open."""
        return None

    def help(self) -> Screen | None:
        """What "?" shows in a replay, if not the replay's keys."""
        return None


class PageViewer(Viewer):
    """Shows a presenter's widgets from top to bottom."""

    def __init__(self, context: Context, presenter: Presenter, game: Game) -> None:
        self._context, self._presenter, self._game = context, presenter, game

    def notice(self, events: Sequence[Any]) -> None:
        if events:
            self._context.cues.extend(self._presenter.cues(events))

    def lay_out(self, room: Room, now: int, progress: Meter | None = None) -> list[Placed]:
        with blaming_machine(self._game):
            view = self._game.view()
        widgets = *self._presenter.widgets(view), *([progress] if progress else ())
        return lay_out_page(Page(widgets, width=_WIDTH), room)[:-1]
