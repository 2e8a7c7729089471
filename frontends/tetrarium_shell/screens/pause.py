"""The menu over a paused game."""

from collections.abc import Callable

from tetrarium.views.menu import Entry, MenuScreen
from tetrarium.views.screen import Close
from tetrarium.views.widgets import Heading


class PauseScreen(MenuScreen):
    width = 26
    hints = ("↑↓", "choose"), ("Enter", "select"), ("Esc", "resume"), ("?", "help")

    def __init__(self, resume: Callable[[], None], restart: Callable[[], None]) -> None:
        self._resume = resume
        self._restart = restart

    def above(self) -> list[Heading]:
        return [Heading("Paused")]

    def entries(self) -> list[Entry]:
        return [Entry("Resume", self._resume), Entry("Restart", self._restart), Entry("Leave", Close)]

    def back(self) -> None:
        self._resume()
