"""What is shown when a game has ended."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from tetrarium.core.game import Outcome
from tetrarium.files.database import DatabaseError
from tetrarium.storage.archive import Archive
from tetrarium.storage.records import Record
from tetrarium.views.screen import Close, Command, Page, Request, Screen, ScreenInput, Typed
from tetrarium.views.selection import moved_selection
from tetrarium.views.widgets import Counter, Figures, Headline, Table, Text, Tone, Widget

LINGER = 1200  # ms between the end and the results, in which stray keys do no harm
VERDICTS = {
    Outcome.WON: ("You win", Tone.GOOD),
    Outcome.LOST: ("Game over", Tone.BAD),
    Outcome.DRAW: ("Draw", Tone.WARNING),
    Outcome.UNFINISHED: ("Unfinished", Tone.QUIET),
}


class Offer(NamedTuple):
    """Something to do with a game that has ended."""

    key: str  # a capital letter
    label: str
    do: Callable[[], None]


def news_of(archive: Archive, played: Record, gap: Callable[[Record], str] = lambda other: "") -> list[Text]:
    """How a game stands against the player's best. `gap` says how it differs from another, such as "3 lines more".

    A merit of nothing is not worth a word.
    """
    ranked: list[Record] = []
    with suppress(DatabaseError):
        ranked = archive.records.top(played.mode, played.variant, 2)
    if not ranked or not ranked[0].merit:
        return []
    if ranked[0] != played:
        words = f"Your best: {ranked[0].headline}" + f". This was {gap(ranked[0])}" * bool(gap(ranked[0]))
        return [Text(words, Tone.QUIET, centred=True)]
    words = f"A new best: {played.headline}"
    for before in ranked[1:]:
        words += f", {gap(before) or 'better'} than {before.headline}"
    return [Text(words, Tone.GOOD, centred=True)]


def headline_from(words: str, tone: Tone) -> Widget:
    """A merit in words, with its figure large if it begins with one."""
    if found := re.fullmatch(r"([0-9][0-9:.,]*[0-9]|[0-9])(?:,? (.{1,40}))?", words):
        return Headline(found[1], found[2] or "", tone)
    return Figures((Counter("Result", words),))


def warning_texts(warnings: Iterable[str]) -> list[Text]:
    return [Text(warning, Tone.WARNING, centred=True) for warning in warnings]


class ResultsScreen(Screen):
    """A table, if there is one, between other widgets. Enter or R calls `again`."""

    def __init__(
        self,
        above: Sequence[Widget],
        table: Table | None,
        below: Sequence[Widget],
        again: Callable[[], None] = lambda: None,
        offer: str = "play again",
        others: Sequence[Offer] = (),
    ) -> None:
        self._above, self._table, self._below, self._again, self._offer = above, table, below, again, offer
        self._others = others

    def hints(self) -> tuple[tuple[str, str], ...]:
        return ("Enter", self._offer), *self._other_hints(), ("Esc", "menu")

    def _other_hints(self) -> list[tuple[str, str]]:
        return [(key, label) for key, label, _ in self._others]

    def view(self) -> Page:
        return Page((*self._above, *([self._table] if self._table else ()), *self._below), self.hints(), 80)

    def handle(self, given: ScreenInput) -> Request | None:
        if given in (Command.ACCEPT, Typed("r"), Typed("R")):
            self._again()
        elif isinstance(given, Typed):
            for other in self._others:
                if given.text.upper() == other.key:
                    other.do()
        elif table := self._table:
            selected = moved_selection(table.selected or 0, given, range(len(table.rows)))
            self._table = replace(table, selected=selected)
        return Close() if given is Command.BACK else None
