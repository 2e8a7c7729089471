"""The menus that stand over a game."""

from collections.abc import Callable, Sequence

from tetrarium.views.menu import Entry, MenuScreen
from tetrarium.views.screen import Close, Open, Request, Screen
from tetrarium.views.text import width_of
from tetrarium.views.widgets import Heading, Text, Tone, Widget

_LEAVE = Entry("Leave", Close)


def settings_entry(settings: Callable[[], Screen]) -> Entry:
    return Entry("Settings", lambda: Open(settings()))


class PauseScreen(MenuScreen):
    width = 26
    hints = ("↑↓", "choose"), ("Enter", "select"), ("Esc", "resume"), ("?", "help")

    def __init__(
        self,
        resume: Callable[[], None],
        restart: Callable[[], None],
        leave: Entry = _LEAVE,
        settings: Callable[[], Screen] | None = None,
        reopened: Callable[[], None] = lambda: None,
    ) -> None:
        """`reopened` is called on the way back from the settings, which may have changed."""
        self._reopened = reopened
        self._resume, self._restart, self._leave = resume, restart, leave
        self._settings = [] if settings is None else [settings_entry(settings)]

    def above(self) -> list[Heading]:
        return [Heading("Paused")]

    def entries(self) -> list[Entry]:
        return [Entry("Resume", self._resume), Entry("Restart", self._restart), *self._settings, self._leave]

    def back(self) -> None:
        self._resume()

    def reopened(self) -> None:
        self._reopened()


class ListScreen(MenuScreen):
    """Rows to read or to pick from. Any way out of it calls `done`."""

    def __init__(
        self, title: str, rows: Sequence[Entry], done: Callable[[], Request | None], note: str = ""
    ) -> None:
        self._title, self._done, self._note = title, done, note
        self._rows = rows or [Entry("Nothing just now", done, tone=Tone.QUIET)]
        self.width = min(72, max(44, *(width_of(row.label) + width_of(row.value) + 10 for row in self._rows)))

    def above(self) -> list[Widget]:
        return [Heading(self._title), *[Text(self._note, centred=True)] * bool(self._note)]

    def entries(self) -> Sequence[Entry]:
        return self._rows

    def back(self) -> Request | None:
        return self._done()
