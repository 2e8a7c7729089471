"""A round's results, in words and as a table."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from tetrarium.game import Outcome
from tetrarium.stacker.match import Result
from tetrarium.views.screen import Close, Command, Page, Request, Screen, ScreenInput, Typed
from tetrarium.views.selection import moved_selection
from tetrarium.views.widgets import Heading, Table, Text, Tone, Widget, clock

from .theme import team_letter

_VERDICTS = {
    Outcome.WON: ("You win", Tone.GOOD),
    Outcome.LOST: ("Game over", Tone.BAD),
    Outcome.DRAW: ("Draw", Tone.WARNING),
    Outcome.UNFINISHED: ("Unfinished", Tone.QUIET),
}


def summary(result: Result) -> str:
    own = result.seats[0]
    place = f", place {own.place} of {len(result.seats)}" if len(result.seats) > 1 else ""
    reason = f" {own.reason}." if own.reason else ""
    return f"{result.outcome.capitalize()}{place}, after {clock(own.time, 2)}.{reason}"


def table_of(result: Result) -> Table:
    """The seats by place, with the first seat's row selected."""
    order = sorted(range(len(result.seats)), key=lambda index: result.seats[index].place)
    rows = tuple(
        (
            str(seat.place),
            seat.name if seat.team is None else f"{team_letter(seat.team)}·{seat.name}",
            f"{seat.score:,}",
            clock(seat.time),
            f"{seat.bpm:.0f}",
            str(seat.max_combo),
            str(seat.lines),
            str(seat.sent),
            f"{seat.sent_per_minute:.0f}",
            str(seat.blocked),
            str(seat.received),
            str(seat.pieces),
        )
        for seat in (result.seats[index] for index in order)
    )
    columns = "#", "Name", "Score", "Time", "BPM", "Combo", "Lines", "Sent", "/min", "Block", "Got", "Pieces"
    return Table(columns, rows, selected=order.index(0), wide=1)


class ResultsScreen(Screen):
    def __init__(self, title: str, result: Result, notes: Sequence[str], rematch: Callable[[], None]) -> None:
        self._title = title
        self._result = result
        self._notes = notes
        self._rematch = rematch
        self._table = table_of(result)

    def view(self) -> Page:
        verdict, tone = _VERDICTS[self._result.outcome]
        widgets: tuple[Widget, ...] = (
            Heading(f"{self._title}: {verdict}", tone),
            Text(summary(self._result), centred=True),
            self._table,
            *(Text(note, Tone.WARNING, centred=True) for note in self._notes[:2]),
            Text(f"Seed {self._result.seed}", Tone.QUIET, centred=True),
        )
        again = "rematch" if len(self._result.seats) > 1 else "play again"
        return Page(widgets, (("Enter", again), ("Esc", "menu")), width=80)

    def handle(self, given: ScreenInput) -> Request | None:
        if given is Command.ACCEPT or given in (Typed("r"), Typed("R")):
            self._rematch()
        selected = moved_selection(self._table.selected or 0, given, range(len(self._table.rows)))
        self._table = replace(self._table, selected=selected)
        return Close() if given is Command.BACK else None
