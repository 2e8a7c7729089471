"""The controls of a seat, as one of its parts is handed them."""

import copy
import operator
from collections.abc import Iterable
from decimal import Decimal
from typing import Any

from ...core.specs import require_whole
from ...kernels.playfield import Field
from ...kernels.random import Random
from ..rules.control import MAX_LEVEL, SeatControl
from ..rules.events import Lock, Loss, Progress, TopOut, Win
from ..rules.ruleset import MAX_ATTACK
from ..rules.specs import MAX_DELAY
from ..rules.stats import Stats, live_bpm
from .seat_base import SeatBase


class PartControl(SeatControl):
    def __init__(self, seat: SeatBase, number: int) -> None:
        self._seat = seat
        self._number = number

    @property
    def memory(self) -> dict[str, Any]:
        return self._seat.state.parts[self._number].memory

    @property
    def random(self) -> Random:
        return self._seat.state.parts[self._number].random

    @property
    def time(self) -> int:
        return max(0, self._seat.state.now - self._seat.start)

    @property
    def field(self) -> Field:
        return self._seat.field.copy()

    @property
    def stats(self) -> Stats:
        return copy.copy(self._seat.state.stats)

    @property
    def bpm(self) -> int:
        return live_bpm(self._seat.state.stats.recent, self._seat.state.now)

    @property
    def level(self) -> int:
        return self._seat.level

    @property
    def start_level(self) -> int:
        return self._seat.rules.start_level

    @property
    def back_to_back(self) -> int:
        return self._seat.state.hard_run

    @property
    def pending(self) -> int:
        return self._seat.state.pending.lines

    @property
    def last_clear(self) -> Lock | None:
        return self._seat.state.last_clear

    @property
    def combo(self) -> int:
        return self._seat.state.combo.counter

    def set_alarm(self, time: int) -> None:
        seat = self._seat
        seat.state.parts[self._number].alarm = max(seat.start + operator.index(time), seat.state.now + 1)

    def add_garbage(self, lines: int, *, solid: bool = False, delay: int | None = None) -> None:
        require_whole("lines", lines, 0, MAX_ATTACK)
        require_whole("delay", delay or 0, 0, MAX_DELAY)
        self._seat.receive(lines, bool(solid), delay)

    def raise_row(self, holes: Iterable[int]) -> None:
        self._seat.raise_row(list(holes))

    def set_board(self, rows: Iterable[str]) -> None:
        seat = self._seat
        had_piece = seat.field.piece is not None
        seat.controller.skip_blocked_shifts(seat.state.now)
        seat.field.load(rows)
        if seat.field.piece is not None:
            seat.controller.check_ground(seat.state.now)
        elif had_piece:
            seat.leave(TopOut, "Topped out")

    def set_queue(self, pieces: str) -> None:
        seat = self._seat
        for name in pieces:
            if name not in seat.rules.pieces:
                raise ValueError(f"there is no piece {name!r} in this match")
        seat.state.piece_queue.queue = "".join(pieces)

    def set_gravity(self, interval: int | None) -> None:
        require_whole("interval", interval or 0, 0, MAX_DELAY)
        seat = self._seat
        seat.state.gravity = interval
        if seat.field.piece is not None:
            seat.controller.restart_gravity(seat.state.now)
            seat.controller.check_ground(seat.state.now)

    def set_level(self, level: int) -> None:
        require_whole("level", level, 0, MAX_LEVEL)
        self._seat.state.level = level

    def lower_spawn(self, rows: int) -> None:
        state, most = self._seat.state, self._seat.field.height
        require_whole("rows", rows, -most, most)
        state.spawn_drop = max(0, min(most, state.spawn_drop + rows))

    def report(self, progress: int) -> None:
        seat = self._seat
        require_whole("progress", progress, -(10**9), 10**9)
        seat.emit(Progress(t=max(seat.state.now, seat.start), seat=seat.index, progress=progress))

    def add_score(self, points: int | Decimal) -> None:
        if not Decimal(points).is_finite():
            raise ValueError(f"points must be finite, not {points}")
        self._seat.state.stats.add_score(points)

    def win(self, reason: str) -> None:
        self._seat.leave(Win, str(reason))

    def lose(self, reason: str) -> None:
        self._seat.leave(Loss, str(reason))
