"""The parts that judge a whole round, at work. The referee calls them only at the moments that they have asked for."""

import operator
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from ...core.specs import require_whole
from ...core.timers import NEVER
from ..rules.control import Entrant, RoundControl
from ..rules.inputs import Forfeit, Incoming
from ..rules.ruleset import MAX_ATTACK, BoundPart
from .seat_parts import bits_of
from .snapshots import plain_copy

if TYPE_CHECKING:
    from .referee import Referee

Order = tuple[int, Incoming | Forfeit]  # for this seat
Kept = tuple[list[int], list[dict[str, Any]]]


class Attack(NamedTuple):
    sender: int
    target: int
    lines: int


def kinds_judged(part: BoundPart) -> int:
    return bits_of(part.judges_after)


class Judges:
    def __init__(self, parts: Sequence[BoundPart], start: int, kept: Kept | None) -> None:
        alarms, memories = kept or ([NEVER] * len(parts), [{}] * len(parts))
        self.start = start
        self.alarms, self.memories = list(alarms), [plain_copy(memory) for memory in memories]
        self._judges = [(kinds_judged(part), part.methods["judge"]) for part in parts]

    def kept(self) -> Kept:
        """Their state, as a value that later play does not change."""
        return list(self.alarms), [plain_copy(memory) for memory in self.memories]

    def first_alarm(self) -> int:
        return min(self.alarms)

    def judge(self, referee: "Referee", now: int, stirred: int) -> list[Order]:
        """`stirred` has a bit for each kind of event that there has been. With -1, every part judges."""
        orders: list[Order] = []
        for number, (kinds, judge) in enumerate(self._judges):
            rang = self.alarms[number] <= now
            if rang:
                self.alarms[number] = NEVER
            if (stirred < 0 or kinds & stirred) and not referee.over:
                judge(_RoundControl(referee, self, number, now, rang, orders))
        return orders


class _RoundControl(RoundControl):
    def __init__(
        self, referee: "Referee", judges: Judges, number: int, now: int, rang: bool, orders: list[Order]
    ) -> None:
        self._referee = referee
        self._judges = judges
        self._number = number
        self._orders = orders
        self.time = now - judges.start
        self.alarm_rang = rang

    @property
    def entrants(self) -> tuple[Entrant, ...]:
        return self._referee.entrants

    @property
    def memory(self) -> dict[str, Any]:
        return self._judges.memories[self._number]

    def set_alarm(self, time: int) -> None:
        due = max(operator.index(time), self.time + 1)
        self._judges.alarms[self._number] = min(NEVER, self._judges.start + due)

    def send_garbage(self, entrant: Entrant, lines: int) -> None:
        require_whole("lines", lines, 1, MAX_ATTACK)
        self._orders.append((self.entrants[entrant.seat].seat, Incoming(lines)))

    def disqualify(self, entrant: Entrant, reason: str) -> None:
        if (known := self.entrants[entrant.seat]).playing:
            self._orders.append((known.seat, Forfeit(str(reason))))

    def finish(self, rank_by: Callable[[Entrant], Any] = lambda entrant: 0) -> None:
        self._referee.finish(rank_by)
