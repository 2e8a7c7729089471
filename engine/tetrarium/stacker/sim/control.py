"""The controls of a seat, as one of its parts is handed them."""

import operator
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from ...core.specs import require_whole
from ...core.timers import NEVER
from ...kernels.piece import Piece
from ...kernels.playfield import Field
from ...kernels.random import Random
from ..rules.control import MAX_LEVEL, SeatControl
from ..rules.events import Lock, Loss, Win
from ..rules.ruleset import MAX_ATTACK
from ..rules.specs import MAX_DELAY
from ..rules.stats import Stats, live_bpm
from .snapshots import plain_copy

if TYPE_CHECKING:
    from .seat_base import SeatBase

Kept = tuple[int, dict[str, Any], int]  # a part's chance, memory and alarm
_HEIGHT = Field().height


class PartControl(SeatControl):
    def __init__(self, seat: "SeatBase", seed: int, number: int, kept: Kept | None) -> None:
        chance, memory, self.alarm = kept or (Random(seed, f"part {number}").state, {}, NEVER)
        self._seat = seat
        self._random = Random(chance)
        self._memory: dict[str, Any] = plain_copy(memory)

    def kept(self) -> Kept:
        return self._random.state, plain_copy(self._memory), self.alarm

    @property
    def memory(self) -> dict[str, Any]:
        return self._memory

    @property
    def random(self) -> Random:
        return self._random

    @property
    def time(self) -> int:
        return max(0, self._seat.now - self._seat.start)

    @property
    def field(self) -> Field:
        return self._seat.field

    @property
    def pieces(self) -> Mapping[str, Piece]:
        return dict(self._seat.rules.pieces)

    @property
    def stats(self) -> Stats:
        return self._seat.stats

    @property
    def bpm(self) -> int:
        return live_bpm(self._seat.recent, self._seat.now)

    @property
    def level(self) -> int:
        return self._seat.level

    @property
    def start_level(self) -> int:
        return self._seat.rules.start_level

    @property
    def back_to_back(self) -> int:
        return self._seat.hard_run

    @property
    def pending(self) -> int:
        return self._seat.pending

    @property
    def last_clear(self) -> Lock | None:
        return self._seat.last_clear

    @property
    def combo(self) -> int:
        return self._seat.combo.counter

    def set_alarm(self, time: int) -> None:
        seat = self._seat
        self.alarm = min(NEVER, max(seat.start + operator.index(time), seat.now + 1))
        seat.note_alarms()

    def add_garbage(self, lines: int, *, solid: bool = False, delay: int | None = None) -> None:
        require_whole("lines", lines, 0, MAX_ATTACK)
        require_whole("delay", delay or 0, 0, MAX_DELAY)
        self._seat.receive(lines, bool(solid), delay)

    def raise_row(self, holes: Iterable[int]) -> None:
        self._seat.raise_row(holes)

    def set_board(self, rows: Iterable[str]) -> None:
        self._seat.set_board(rows)

    def set_queue(self, pieces: str) -> None:
        self._seat.set_queue(pieces)

    def set_hold(self, piece: str) -> None:
        self._seat.set_hold(piece)

    def set_gravity(self, interval: int | None) -> None:
        require_whole("interval", interval or 0, 0, MAX_DELAY)
        self._seat.set_gravity(interval)

    def set_level(self, level: int) -> None:
        require_whole("level", level, 0, MAX_LEVEL)
        self._seat.set_level(level)

    def lower_spawn(self, rows: int) -> None:
        require_whole("rows", rows, -_HEIGHT, _HEIGHT)
        self._seat.lower_spawn(rows)

    def report(self, progress: int) -> None:
        require_whole("progress", progress, -(10**9), 10**9)
        self._seat.report(progress)

    def add_score(self, points: int | Decimal) -> None:
        if not Decimal(points).is_finite():
            raise ValueError(f"points must be finite, not {points}")
        self._seat.add_score(points)

    def win(self, reason: str) -> None:
        self._seat.leave(Win, str(reason))

    def lose(self, reason: str) -> None:
        self._seat.leave(Loss, str(reason))
