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
    do: Callable[[], Request | None] | None = None  # called on Enter; may return Open, Play or Close
    help: str = ""  # shown under the menu while the row is selected
    value: str = ""  # shown beside the label
    tone: Tone = Tone.PLAIN


class MenuScreen(Screen):
    """A screen that is a list of things to do. A subclass gives `entries`.

    >>> class Drills(MenuScreen):
    ...     def entries(self):
    ...         return [Entry("Dig", lambda: Play("cheese")), Entry("Race", lambda: Play("sprint"))]
    >>> menu = Drills()
    >>> menu.handle(Command.DOWN)
    >>> menu.handle(Command.ACCEPT).mode
    'sprint'
    """

    hints: tuple[tuple[str, str], ...] = (("↑↓", "choose"), ("Enter", "select"), ("Esc", "back"))
    width = 64  # in characters, at the most
    help_lines = 2  # the room kept for an entry's help
    selected = 0  # an index into the entries

    def entries(self) -> Sequence[Entry]:
        """The rows, from top to bottom. They are asked for afresh each time, so they may change."""
        raise NotImplementedError

    def above(self) -> Sequence[Widget]:
        """Widgets to show over the menu, such as a Heading."""
        return ()

    def back(self) -> Request | None:
        """What Esc does: by default, it closes the menu."""
        return Close()

    def view(self) -> Page:
        """The menu, with the selected entry's help under it."""
        entries = self._select(None)
        items = tuple(Item(e.label, e.value, heading=e.do is None, tone=e.tone) for e in entries)
        widgets: list[Widget] = [*self.above(), Menu(items, self.selected)]
        if any(entry.help for entry in entries):
            widgets.append(Text(entries[self.selected].help, Tone.QUIET, lines=self.help_lines))
        return Page(tuple(widgets), self.hints, self.width)

    def handle(self, given: ScreenInput) -> Request | None:
        """Moves the selection, does the selected entry, or goes back."""
        entries = self._select(given)
        if given is Command.ACCEPT and entries and (do := entries[self.selected].do):
            return do()
        return self.back() if given is Command.BACK else None

    def _select(self, given: ScreenInput | None) -> Sequence[Entry]:
        entries = self.entries()
        selectable = [index for index, entry in enumerate(entries) if entry.do]
        self.selected = moved_selection(self.selected, given, selectable)
        return entries
