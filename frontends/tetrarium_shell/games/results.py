"""What is shown when a game has ended."""

from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from tetrarium.core.game import Outcome
from tetrarium.storage.records import Record
from tetrarium.views.screen import Close, Command, Page, Request, Screen, ScreenInput, Typed
from tetrarium.views.selection import moved_selection
from tetrarium.views.widgets import Table, Text, Tone, Widget

LINGER = 1200  # ms between the end and the results, in which stray keys do no harm
VERDICTS = {
    Outcome.WON: ("You win", Tone.GOOD),
    Outcome.LOST: ("Game over", Tone.BAD),
    Outcome.DRAW: ("Draw", Tone.WARNING),
    Outcome.UNFINISHED: ("Unfinished", Tone.QUIET),
}


def news_of(best: Record | None, played: Record) -> list[Text]:
    """What to say of the player's best. A merit of nothing is not worth a word."""
    if best is None or not best.merit:
        return []
    if best == played:
        return [Text(f"A new best: {best.headline}", Tone.GOOD, centred=True)]
    return [Text(f"Your best: {best.headline}", Tone.QUIET, centred=True)]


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
    ) -> None:
        self._above, self._table, self._below, self._again, self._offer = above, table, below, again, offer

    def hints(self) -> tuple[tuple[str, str], ...]:
        return ("Enter", self._offer), ("Esc", "menu")

    def view(self) -> Page:
        return Page((*self._above, *([self._table] if self._table else ()), *self._below), self.hints(), 80)

    def handle(self, given: ScreenInput) -> Request | None:
        if given in (Command.ACCEPT, Typed("r"), Typed("R")):
            self._again()
        elif table := self._table:
            selected = moved_selection(table.selected or 0, given, range(len(table.rows)))
            self._table = replace(table, selected=selected)
        return Close() if given is Command.BACK else None
