"""Stirs the backdrop of a round: it heats up with the combo, reddens in danger and ripples at each feat."""

import math
from collections import deque
from collections.abc import Collection
from typing import NamedTuple

from tetrarium.views.backdrop import MOST_RIPPLES, Backdrop, Ripple
from tetrarium.views.frames import Placed, Rect, Room
from tetrarium.views.widgets import RGB, Board, Standing

from ...look.theme import heat_of
from .board_effects import EffectClock

_RIPPLE, _RISE, _FADE = 900, 90, 450  # ms; the last two are those in which a change is two thirds made
_FAINTEST = 0.02


class _Splash(NamedTuple):
    began: int
    seat: int
    row: float | None  # of that seat's board; None for its middle
    strength: float
    colour: RGB


class BackdropEffects:
    def __init__(self, clock: EffectClock) -> None:
        self._clock = clock
        self._time = 0  # of the frame before
        self._heat = self._danger = 0.0
        self._splashes: deque[_Splash] = deque(maxlen=MOST_RIPPLES)
        self._wanted = 0.0, 0.0  # the heat and the danger that it is on its way to

    @property
    def running(self) -> bool:
        return bool(self._splashes) or self._wanted != (self._heat, self._danger)

    def ripple(self, seat: int, row: float | None, strength: float, colour: RGB) -> None:
        if self._clock.smooth and self._clock.flashes and self._clock.motion:
            self._splashes.append(_Splash(self._clock.now, seat, row, strength, colour))

    def lay_out(self, shown: dict[int | None, Placed], foremost: Collection[int], room: Room) -> list[Placed]:
        """`shown` has each seat's board. It follows those of the `foremost` seats."""
        clock, own = self._clock, (shown[seat].widget for seat in foremost if seat in shown)
        boards = [board for board in own if isinstance(board, Board)]
        if not (boards and clock.smooth and clock.flashes):
            return []
        hottest = max(boards, key=_heat_under)
        self._wanted = _heat_under(hottest), any(board.standing is Standing.IN_DANGER for board in boards)
        elapsed, self._time = max(0, clock.now - self._time), clock.now
        self._heat = _eased(self._heat, self._wanted[0], elapsed)
        self._danger = _eased(self._danger, self._wanted[1], elapsed)
        while self._splashes and not clock.left(self._splashes[0].began, _RIPPLE):
            self._splashes.popleft()
        if not (self._heat or self._danger or self._splashes):
            return []
        ripples = []
        for began, seat, row, strength, colour in self._splashes:
            if seat in shown:
                rect = shown[seat].rect
                y = rect.y + rect.height * (0.5 if row is None else 1 - (row + 1.5) / (hottest.height + 1))
                progress = 1 - clock.left(began, _RIPPLE)
                ripples.append(Ripple(rect.x + rect.width / 2, y, progress, strength, colour))
        hearth, danger = shown[hottest.seat].rect, self._danger * (0.7 + 0.3 * clock.throb)
        time = clock.now * clock.motion
        backdrop = Backdrop(hearth.x + hearth.width / 2, self._heat, danger, time, tuple(ripples))
        return [Placed(Rect(0, 0, room.columns, room.rows), backdrop)]


def _heat_under(board: Board) -> float:
    return 1 if board.standing is Standing.WON else heat_of(board)


def _eased(value: float, wanted: float, elapsed: int) -> float:
    """It rises quickly, and fades slowly."""
    gap = (value - wanted) * math.exp(-elapsed / (_RISE if wanted > value else _FADE))
    return wanted + gap * (abs(gap) > _FAINTEST)
