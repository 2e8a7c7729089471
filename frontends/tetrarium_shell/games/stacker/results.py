"""A round's results, in words and as a table."""

import json
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from tetrarium.core.game import Outcome
from tetrarium.roguelike.setup import RunResult
from tetrarium.stacker.sim.match import Match
from tetrarium.stacker.sim.result import MatchResult
from tetrarium.storage.records import Record
from tetrarium.views.screen import Close, Command, Page, Request, Screen, ScreenInput, Typed
from tetrarium.views.selection import moved_selection
from tetrarium.views.widgets import Counter, Figures, Heading, Table, Text, Tone, Widget, clock

from ...look.theme import team_letter

VERDICTS = {
    Outcome.WON: ("You win", Tone.GOOD),
    Outcome.LOST: ("Game over", Tone.BAD),
    Outcome.DRAW: ("Draw", Tone.WARNING),
    Outcome.UNFINISHED: ("Unfinished", Tone.QUIET),
}


def summary(result: MatchResult, seat: int = 0) -> str:
    own = result.seats[seat]
    place = f", place {own.place} of {len(result.seats)}" if len(result.seats) > 1 else ""
    reason = own.reason if seat else result.reason
    return f"Played for {clock(own.time, 2)}{place}." + f" {reason}." * bool(reason)


def table_of(result: MatchResult, own: int = 0) -> Table:
    """The seats by place, with one seat's row selected."""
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
    return Table(columns, rows, selected=order.index(own), wide=1)


def _figures(result: MatchResult, seat: int) -> Figures:
    own = result.seats[seat]
    figures = {
        "Time": clock(own.time),
        "BPM": f"{own.bpm:.0f}",
        "Best combo": own.max_combo,
        "Lines": own.lines,
        "Sent": own.sent,
    }
    return Figures(tuple(Counter(label, str(value)) for label, value in figures.items()))


def run_summary(result: RunResult) -> str:
    return (
        f"Cleared {result.levels} level{'s' * (result.levels != 1)} in {result.turns} turns."
        + f" {result.reason}." * bool(result.reason)
    )


def score_table(records: Sequence[Record]) -> Table:
    """A roguelike's best games."""
    games = [(record, json.loads(record.stats)) for record in records]
    rows = tuple(
        tuple(
            map(
                str,
                (
                    rank,
                    game.get("name", ""),
                    record.outcome,
                    game.get("levels", ""),
                    game.get("turns", ""),
                    game["reason"],
                    record.played[:10],
                    record.seed,
                ),
            )
        )
        for rank, (record, game) in enumerate(games, 1)
    )
    return Table(("#", "Name", "Outcome", "Levels", "Turns", "Cause", "Date", "Seed"), rows, wide=1)


class StandingsScreen(Screen):
    """A round's table under a verdict, with one seat's figures unless it was only watched."""

    def __init__(
        self, heading: Heading, result: MatchResult, seat: int | None, notes: Sequence[Text]
    ) -> None:
        own = () if seat is None else (Text(summary(result, seat), centred=True), _figures(result, seat))
        self._above = heading, *own
        self._below = notes
        self._table = table_of(result, seat or 0)

    def hints(self) -> tuple[tuple[str, str], ...]:
        raise NotImplementedError

    def view(self) -> Page:
        widgets: tuple[Widget, ...] = *self._above, self._table, *self._below
        return Page(widgets, self.hints(), width=80)

    def handle(self, given: ScreenInput) -> Request | None:
        selected = moved_selection(self._table.selected or 0, given, range(len(self._table.rows)))
        self._table = replace(self._table, selected=selected)
        return Close() if given is Command.BACK else None


class ResultsScreen(StandingsScreen):
    def __init__(
        self, match: Match, players: Sequence[int], notes: Sequence[Text], rematch: Callable[[], None]
    ) -> None:
        result = match.result()
        outcomes = {seat: match.referee.outcome(seat) for seat in players}
        seat = next((seat for seat in players if outcomes[seat] is Outcome.WON), players[0])
        verdict, tone = VERDICTS[outcomes[seat]]
        if len(players) > 1 and list(outcomes.values()).count(Outcome.WON) == 1:
            verdict = f"{result.seats[seat].name} wins"
        notes = *notes, Text(f"Seed {result.seed}", Tone.QUIET, centred=True)
        super().__init__(Heading(f"{match.mode.title}: {verdict}", tone), result, seat, notes)
        self._again = "rematch" if len(result.seats) > 1 else "play again"
        self._rematch = rematch

    def hints(self) -> tuple[tuple[str, str], ...]:
        return ("Enter", self._again), ("Esc", "menu")

    def handle(self, given: ScreenInput) -> Request | None:
        if given is Command.ACCEPT or given in (Typed("r"), Typed("R")):
            self._rematch()
        return super().handle(given)
