"""What flashes and shakes on one board, after each thing that happens to it."""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

from msgspec.structs import astuple, replace

from tetrarium.stacker.rules.events import Lock
from tetrarium.views.widgets import Board, Cells, Standing, Trail

from ...look.dressed import DressedBoard, Title

# In milliseconds.
_FLASH, _SPARKS, _TRAIL, _GLINT, _DUST, _PULSE, _FLARE, _THROB = 200, 580, 220, 180, 380, 260, 320, 900
_SPRING, _TITLE, _FALL, _CONFETTI = 300, 1100, 1100, 1800
_COARSE_STEPS, _COARSE_FALL_STEPS = 3, 8
_DEEPEST_JOLT, _FINEST_JOLT = 0.6, 1 / 32  # cells; a finer one would repaint the board for less than a pixel


@dataclass
class EffectClock:
    """The frontend's time, and which kinds of effect the player and the frontend can have."""

    flashes: bool
    motion: bool
    smooth: bool = True
    now: int = 0

    def left(self, began: int | None, duration: int, steps: int = _COARSE_STEPS) -> float:
        """From 1 down to 0. A terminal repaints for every change, so there it falls in a few steps."""
        if began is None or self.now >= began + duration:
            return 0
        left = min(1, 1 - (self.now - began) / duration)
        return left if self.smooth else math.ceil(left * steps) / steps

    @property
    def throb(self) -> float:
        """It swings between 0 and 1, as a warning does."""
        throb = 0.5 + 0.5 * math.sin(math.tau * self.now / _THROB)
        return throb if self.smooth else round(throb)


class _Push(NamedTuple):
    """A blow, from which the board springs back."""

    began: int
    down: float = 0  # in cells
    right: float = 0
    twist: float = 0  # in radians
    swings: float = 0.75


class BoardEffects:
    """Is told what happens to a seat as it happens, and dresses that seat's board in each frame."""

    def __init__(self, clock: EffectClock) -> None:
        self._clock = clock
        self.busy_until = 0
        self._pushes: list[_Push] = []
        self._own = False
        # Each with the time at which it began.
        self._lock: tuple[int, Lock] | None = None
        self._clear: tuple[int, Lock] | None = None
        self._title: tuple[int, Title] | None = None
        self._risen_at: int | None = None
        self._struck_at: int | None = None
        self._beaten_at: int | None = None
        self._cheered_at: int | None = None
        self._at_rest: tuple[Board, DressedBoard] | None = None  # the last board, and how it was dressed

    def _begin(self, duration: int) -> int:
        self.busy_until, self._at_rest = max(self.busy_until, self._clock.now + duration), None
        return self._clock.now

    def _push(self, down: float = 0, right: float = 0, twist: float = 0, swings: float = 0.75) -> None:
        now = self._begin(_SPRING)
        self._pushes = [push for push in self._pushes if now - push.began < _SPRING]
        self._pushes.append(_Push(now, down, right, twist, swings))

    def lock(self, lock: Lock, own: bool) -> None:
        """Only a player's `own` piece glints and throws up dust."""
        self._lock, self._own = (self._begin(_DUST if own else _TRAIL), lock), own
        down = (0.14 + 0.006 * lock.hard_dropped if lock.hard_dropped else 0.04) + 0.08 * lock.lines
        side = 1 if lock.kick is None or lock.kick[0] >= 0 else -1
        self._push(down, twist=0.03 * side * bool(lock.spin), swings=1.25 if lock.spin else 0.75)
        if lock.lines:
            self._clear = self._begin(_SPARKS), lock
        if lock.perfect:
            self._cheered_at = self._begin(_CONFETTI)

    def rise(self) -> None:
        self._risen_at = self._begin(_FLARE)
        self._push(down=-0.2)

    def strike(self, lines: int, from_the_left: bool) -> None:
        self._struck_at = self._begin(_FLARE)
        self._push(right=min(0.3, 0.08 + 0.04 * lines) * (1 if from_the_left else -1), swings=2.25)

    def announce(self, title: Title) -> None:
        self._title = self._begin(_TITLE), title

    def beat(self) -> None:
        self._beaten_at = self._begin(_FALL)

    def win(self) -> None:
        self._cheered_at, self._title = self._begin(_CONFETTI), None

    @property
    def pulse(self) -> float:
        """Of the combo's count, after a clear."""
        return self._clock.left(self._clear and self._clear[0], _PULSE) * self._clock.flashes

    def dressed(self, board: Board, clearing: bool = False) -> DressedBoard:
        """While it is `clearing`, the full rows have not yet gone from its cells."""
        if self._at_rest and self._at_rest[0] is board:
            return self._at_rest[1]
        clock, in_danger = self._clock, board.standing is Standing.IN_DANGER
        busy = clock.now < self.busy_until
        changes = self._flashes(board, clearing) if busy and clock.flashes else {}
        if busy and clock.motion:
            changes |= self._movements()
        if in_danger and clock.flashes:
            changes["alarm"] = clock.throb
        if self._beaten_at is not None and clock.motion and board.standing is Standing.OUT:
            changes["fall"] = 1 - clock.left(self._beaten_at, _FALL, _COARSE_FALL_STEPS)
        dressed = replace(DressedBoard(*astuple(board)), **changes)
        self._at_rest = None if busy or in_danger else (board, dressed)
        return dressed

    def _flashes(self, board: Board, clearing: bool) -> dict[str, Any]:
        clock, left = self._clock, self._clock.left
        changes: dict[str, Any] = {"alarm": left(self._risen_at, _FLARE)}
        changes["struck"] = left(self._struck_at, _FLARE)
        changes["confetti"] = left(self._cheered_at, _CONFETTI) * clock.motion
        if self._lock and left(self._lock[0], _DUST if self._own else _TRAIL):
            changes |= self._landing(board, clearing, *self._lock)
        if self._clear and (sparks := left(self._clear[0], _SPARKS if clock.motion else _FLASH)):
            changes["cleared"], changes["flash"] = self._clear[1].rows, left(self._clear[0], _FLASH)
            changes["sparks"] = sparks * clock.motion
        if self._title and (shown := left(self._title[0], _TITLE)):
            changes["title"] = replace(self._title[1], left=shown, still=not clock.motion)
        return changes

    def _landing(self, board: Board, clearing: bool, began: int, lock: Lock) -> dict[str, Any]:
        gone = () if clearing else lock.rows
        kept = _fallen(tuple(cell for cell in lock.cells if cell[1] not in lock.rows), gone)
        # A mode may hide or mirror the stack, and garbage may have lifted it.
        if any(board.cells[y * board.width + x :][:1] != lock.piece.encode() for x, y in kept):
            return {}
        left, changes = self._clock.left, dict[str, Any]()
        if self._own:
            changes = {
                "locked": kept,
                "glint": left(began, _GLINT),
                "dust": left(began, _DUST) * self._clock.motion,
            }
        if lock.hard_dropped:
            changes["trail"] = Trail(
                lock.piece, _fallen(lock.cells, gone), lock.hard_dropped, left(began, _TRAIL)
            )
        return changes

    def _movements(self) -> dict[str, float]:
        down = right = twist = 0.0
        for push in self._pushes:
            if left := self._clock.left(push.began, _SPRING):
                swing = left**2 * math.cos(math.tau * push.swings * (1 - left))
                down, right = down + push.down * swing, right + push.right * swing
                twist += push.twist * swing
        down = round(max(-_DEEPEST_JOLT, min(_DEEPEST_JOLT, down)) / _FINEST_JOLT) * _FINEST_JOLT
        return {"jolt": down, "sway": right, "twist": twist}


def _fallen(cells: Cells, gone: tuple[int, ...]) -> Cells:
    """Where the cells are once those rows have gone."""
    return tuple((x, y - sum(row <= y for row in gone)) for x, y in cells) if gone else cells
