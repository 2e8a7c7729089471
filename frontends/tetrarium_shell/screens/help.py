"""Help in pages: the keys of the screen that asked for it, and a game's own."""

from collections.abc import Mapping, Sequence

from tetrarium.views.screen import Close, Command, Page, Request, Screen, ScreenInput, Typed
from tetrarium.views.widgets import Heading, Legend, Tabs, Text, Tone, Widget

_POINTING = "With a mouse, click a row, turn the wheel to scroll, and right-click to go back."


class HelpScreen(Screen):
    def __init__(self, title: str, pages: Mapping[str, Sequence[Widget]]) -> None:
        self._title, self._pages = title, pages
        self._page = 0

    def view(self) -> Page:
        names = tuple(self._pages)
        widgets = Heading(self._title), Tabs(names, self._page), *self._pages[names[self._page]]
        return Page(widgets, (("←→", "turn the page"), ("Esc", "back")), width=76)

    def handle(self, given: ScreenInput) -> Request | None:
        if given in (Command.LEFT, Command.UP, Command.RIGHT, Command.DOWN):
            self._page = (self._page + (1 if given in (Command.RIGHT, Command.DOWN) else -1)) % len(
                self._pages
            )
        return Close() if given in (Command.ACCEPT, Command.BACK, Typed("?")) else None


def how_to_play(pages: Mapping[str, Sequence[Widget]], hints: tuple[tuple[str, str], ...] = ()) -> HelpScreen:
    """`hints` are the keys of the screen that asked for help, which get the first page."""
    own = Legend(tuple((key, meaning.capitalize()) for key, meaning in hints if key != "?"))
    first = {"This screen": (own, Text(_POINTING, Tone.QUIET))} if hints else {}
    return HelpScreen("How to play", {**first, **pages})
