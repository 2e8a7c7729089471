"""A round's results, in words and as a table."""

from collections.abc import Sequence

from tetrarium.stacker.sim.result import MatchResult
from tetrarium.views.widgets import Table, clock

from ...look.theme import team_letter


def summary(result: MatchResult, seat: int = 0) -> str:
    own = result.seats[seat]
    place = f", place {own.place} of {len(result.seats)}" if len(result.seats) > 1 else ""
    reason = own.reason if seat else result.reason
    sentences = f"Played for {clock(own.time, 2)}{place}", reason, own.summary[:1].upper() + own.summary[1:]
    return " ".join(f"{words}." for words in sentences if words)


def table_of(result: MatchResult, own: int = 0, wins: Sequence[int] = ()) -> Table:
    """The seats by place, with one seat's row selected. `wins` are each one's in a match."""
    order = sorted(range(len(result.seats)), key=lambda index: result.seats[index].place)
    rows = tuple(
        (
            str(seat.place),
            seat.name if seat.team is None else f"{team_letter(seat.team)}·{seat.name}",
            *map(str, wins[index : index + 1]),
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
        for index, seat in ((index, result.seats[index]) for index in order)
    )
    figures = "Score", "Time", "BPM", "Combo", "Lines", "Sent", "/min", "Block", "Got", "Pieces"
    return Table(("#", "Name", *["Wins"] * bool(wins), *figures), rows, selected=order.index(own), wide=1)
