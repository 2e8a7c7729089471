"""How a round came out."""

from collections.abc import Sequence
from decimal import Decimal

from msgspec import Struct

from ...core.game import Result
from ..rules.events import Win
from ..rules.setup import Setup
from ..rules.stats import per_minute, plain_number
from .referee import Referee
from .seat import Seat


class SeatResult(Struct, frozen=True):
    name: str
    team: int | None
    place: int  # in an unfinished round, those who play on share the first
    pieces: int
    lines: int
    sent: int
    blocked: int
    received: int
    max_combo: int
    bpm: float
    sent_per_minute: float
    score: Decimal
    time: int
    reason: str  # why it stopped before the others, if it did
    level: int = 0
    summary: str = ""  # what its parts make of the game, such as a grade


class MatchResult(Result, frozen=True):
    """The outcome and the reason are the first seat's."""

    time: int
    seats: tuple[SeatResult, ...]


def result_of(setup: Setup, seats: Sequence[Seat], referee: Referee, digest: str, now: int) -> MatchResult:
    places = referee.standings()
    seats = sorted(seats, key=lambda seat: seat.index != setup.viewpoint)
    rows = tuple(_seat_result(seat, places[seat.index], now) for seat in seats)
    winner = next((row for row, seat in zip(rows, seats, strict=True) if isinstance(seat.exit, Win)), None)
    reason = rows[0].reason or (f"{winner.name} got there first" if winner else "")
    return MatchResult(setup.mode, setup.seed, referee.outcome(setup.viewpoint), reason, digest, now, rows)


def _seat_result(seat: Seat, place: int, now: int) -> SeatResult:
    stats = seat.stats
    played = max(0, (now if seat.ended_at is None else seat.ended_at) - seat.start)
    return SeatResult(
        name=seat.setup.name,
        team=seat.setup.team,
        place=place,
        pieces=stats.pieces,
        lines=stats.lines,
        sent=stats.sent,
        blocked=stats.blocked,
        received=stats.received,
        max_combo=stats.max_combo,
        bpm=per_minute(stats.pieces, played),
        sent_per_minute=per_minute(stats.sent, played),
        score=plain_number(stats.score),
        time=played,
        reason="" if seat.exit is None else seat.exit.reason,
        level=seat.level,
        summary=", ".join(filter(None, (sum_up(control) for sum_up, control in seat.part_methods("sum_up")))),
    )
