"""What can be read off a seat, as plain values."""

from decimal import Decimal
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from ...core.timers import NEVER
from ..rules.handling import Handling
from ..rules.ruleset import RuleSet
from ..rules.stats import EXACT, plain_number
from ..rules.steps import DECIMALS

if TYPE_CHECKING:
    from .seat import Seat

_UNIT = 10**DECIMALS


class PieceQueue(Struct, frozen=True):
    queue: str  # the coming pieces that are shown
    held: str
    may_hold: bool
    random: int  # the state of the stream that deals them


class Combo(Struct, frozen=True):
    counter: int
    ends: int  # NEVER under a rule with no timer
    longest: int  # the most time that this combo has had left: a full meter

    def time_left(self, now: int) -> int:
        return 0 if self.ends == NEVER else max(0, self.ends - now)


class Clearing(Struct, frozen=True):
    """A clear delay, with the field as it was just before the lock."""

    since: int
    until: int
    rows: list[str]
    piece: tuple[str, int, int, int]


def handling_in_force(rules: RuleSet, own: Handling) -> Handling:
    rule = rules.handling
    if rule.das is not None and rule.arr is not None:
        own = Handling(rule.das, rule.arr, own.soft_drop)
    return own if rule.soft_drop is None else replace(own, soft_drop=rule.soft_drop)


def exact_score(units: int, other: Decimal | None) -> Decimal:
    """A seat counts points in ten-thousandths, and keeps any that do not fit those as a Decimal."""
    score = EXACT.divide(units, _UNIT)
    return score if other is None else EXACT.add(score, other)


def facts_of(seat: "Seat") -> list[object]:
    """What the state hash covers. Stored replays depend on this list staying as it is."""
    field, queue, combo, stats = seat.field, seat.piece_queue, seat.combo, seat.stats
    return [
        field.rows(),
        field.piece and [field.piece.name, *field.position],
        [queue.queue, queue.held, queue.random],
        [combo.counter, combo.ends, seat.pending, seat.ended_at],
        [stats.pieces, stats.lines, stats.sent, stats.blocked, stats.received, stats.max_combo],
        str(plain_number(stats.score)),
    ]
