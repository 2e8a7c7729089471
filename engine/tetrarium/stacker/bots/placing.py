"""Plays the placements that a program has chosen, while the bots in the other seats play on."""

from collections.abc import Mapping

from ...core.timers import NEVER
from ...kernels.placement import Placement
from ..rules.inputs import Key
from ..sim.seat import Seat
from .runner import Runner
from .steering import Steering

_RETRY = 50  # ms until keys that did nothing are tried again
_PATIENCE = 120_000  # ms after the beat, for a piece that parts keep from locking


def place(runner: Runner, moves: Mapping[int, Placement], beat: int) -> None:
    """Locks each seat's piece by the time `beat`, or as much sooner as gravity makes it."""
    match = runner.match
    placings = [_Placing(runner, match.seats[index], move, beat) for index, move in moves.items()]
    while not match.over and match.time < beat + _PATIENCE:
        due = min((placing.go_on() for placing in placings), default=NEVER)
        if due == NEVER:
            return
        runner.advance(due)


class _Placing:
    def __init__(self, runner: Runner, seat: Seat, move: Placement, beat: int) -> None:
        self._runner, self._seat, self._target = runner, seat, move
        self._steering = Steering(seat, runner.situations.rules)
        self._steering.begin(beat, tap_time=0)
        self._placed, self._top = seat.pieces, seat.field.top
        if move.hold:
            self._press(self._steering.hold_key())

    def go_on(self) -> int:
        """Presses the keys that are due, and returns when to look again; NEVER once the piece has locked."""
        seat, steering, now = self._seat, self._steering, self._runner.match.time
        while seat.playing and seat.pieces == self._placed and seat.has_piece:
            if (top := seat.field.top) != self._top:  # garbage has lifted the place
                self._target, self._top = self._target._replace(y=self._target.y + top - self._top), top
            if not steering.find_way(now, self._target):  # a part has changed the board under it
                self._target = seat.field.landing
            elif not self._press(steering.key(now)) or steering.due > now:
                if steering.due == NEVER:
                    steering.try_again()
                    return min(now + _RETRY, max(now + 1, seat.deadline))
                return min(steering.due, max(now + 1, seat.deadline))
        return NEVER

    def _press(self, key: Key | None) -> bool:
        if key is not None:
            self._runner.send(self._runner.match.time, self._seat.index, key)
        return key is not None


def await_pieces(runner: Runner, seats: list[Seat]) -> None:
    """Runs on through any delay, until each of these seats has a piece or has stopped playing."""
    match = runner.match
    while not match.over and (due := [s.deadline for s in seats if s.playing and not s.has_piece]):
        runner.advance(max(match.time + 1, min(due)))
