"""A seat's running totals."""

from collections.abc import Sequence
from decimal import Context, Decimal

from msgspec import Struct

MINUTE = 60_000
_LIVE_PIECES = 10
# Scores add up exactly, whatever decimal context a plugin or a caller has set.
EXACT = Context(prec=1000)


class Stats(Struct):
    """A seat's totals so far. `SeatControl.stats` gives a copy, so changing one changes nothing."""

    pieces: int = 0  # placed
    lines: int = 0  # cleared
    sent: int = 0  # lines of attack, without those that were spent on blocking
    blocked: int = 0  # lines of garbage that were cancelled before they rose
    received: int = 0  # lines of garbage that have arrived, blocked or not
    max_combo: int = 0  # the highest that the counter has been
    score: Decimal = Decimal(0)  # exact
    recent: tuple[int, ...] = ()  # the times of the last locks; at first also of the start

    def count_piece(self, now: int) -> None:
        """Counts a piece that was placed at this time."""
        self.pieces += 1
        self.recent = with_lock(self.recent, now)

    def add_score(self, points: int | Decimal) -> None:
        """Adds points with no rounding. A part wants `SeatControl.add_score`."""
        self.score = EXACT.add(self.score, points)


def with_lock(recent: Sequence[int], now: int) -> tuple[int, ...]:
    return (*recent[-_LIVE_PIECES:], now)


def live_bpm(recent: Sequence[int], now: int) -> int:
    """The pace of the last ten pieces. It falls once the next is overdue."""
    if len(recent) < 2:
        return 0
    span = max(recent[-1] - recent[0], now - recent[1], 1)
    return ((len(recent) - 1) * MINUTE + span // 2) // span


def per_minute(count: int, duration: int) -> float:
    return round(count * MINUTE / duration, 1) if duration > 0 else 0.0


def plain_number(number: Decimal) -> Decimal:
    """The same number with no exponent and no trailing zeros."""
    return Decimal(format(number.normalize(EXACT), "f"))
