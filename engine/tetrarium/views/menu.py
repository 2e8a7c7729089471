"""A screen that is a list of things to do."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from .screen import Close, Command, Page, Request, Screen, ScreenInput
from .selection import moved_selection
from .widgets import Item, Menu, Text, Tone, Widget


@dataclass(frozen=True)
class Entry:
    """A row of a menu. One with nothing to `do` is a heading."""

    label: str
    do: Callable[[], Request | None] | None = None
    help: str = ""
    value: str = ""
    tone: Tone = Tone.PLAIN


class MenuScreen(Screen):
    """Subclasses give the entries, which are asked for afresh each time, and what stands above them."""

    hints: tuple[tuple[str, str], ...] = (("↑↓", "choose"), ("Enter", "select"), ("Esc", "back"))
    width = 64
    help_lines = 2
    selected = 0

    def entries(self) -> Sequence[Entry]:
        raise NotImplementedError

    def above(self) -> Sequence[Widget]:
        return ()

    def back(self) -> Request | None:
        return Close()

    def view(self) -> Page:
        entries = self._select(None)
        items = tuple(Item(e.label, e.value, heading=e.do is None, tone=e.tone) for e in entries)
        widgets: list[Widget] = [*self.above(), Menu(items, self.selected)]
        if any(entry.help for entry in entries):
            widgets.append(Text(entries[self.selected].help, Tone.QUIET, lines=self.help_lines))
        return Page(tuple(widgets), self.hints, self.width)

    def handle(self, given: ScreenInput) -> Request | None:
        entries = self._select(given)
        if given is Command.ACCEPT and entries and (do := entries[self.selected].do):
            return do()
        return self.back() if given is Command.BACK else None

    def _select(self, given: ScreenInput | None) -> Sequence[Entry]:
        entries = self.entries()
        selectable = [index for index, entry in enumerate(entries) if entry.do]
        self.selected = moved_selection(self.selected, given, selectable)
        return entries
