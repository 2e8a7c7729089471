"""What flashes, shakes and flies in a round. Effects only dress views: nothing waits for them."""

import math
from collections import deque
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from tetrarium.stacker.rules.events import Event, Garbage, Lock
from tetrarium.stacker.sim.referee import Attack
from tetrarium.views.arena import SeatView
from tetrarium.views.frames import Placed, Rect, Room
from tetrarium.views.widgets import Board, Shot, Standing, Tone, Trail

from ...preferences import Preferences

# In milliseconds.
_FLASH, _SPARKS, _TRAIL, _JOLT, _PULSE, _FLARE, _FLIGHT, _THROB = 200, 520, 220, 170, 260, 320, 420, 900
_BURST = 1.5  # the progress at which a shot has gone
_MOST_SHOTS = 24
_MOST_SHOTS_AMONG_OTHERS = 6


class Effects:
    """An effect begins at the first frame after its cause, and runs on the frontend's clock."""

    def __init__(self, preferences: Preferences) -> None:
        self._flashes, self._motion = preferences["general.effects"], preferences["general.motion"]
        self._fresh: deque[Event | Attack] = deque(maxlen=128)
        self._now = 0
        self._busy_until = 0
        # By seat, each with the time at which it began.
        self._drops: dict[int, tuple[int, Lock]] = {}
        self._clears: dict[int, tuple[int, Lock]] = {}
        self._rises: dict[int, int] = {}
        self._shots: list[tuple[int, Attack]] = []

    @property
    def running(self) -> bool:
        return self._now < self._busy_until

    def notice(self, events: Iterable[Event], attacks: Iterable[Attack]) -> None:
        self._fresh.extend(event for event in events if isinstance(event, Lock | Garbage))
        self._fresh.extend(attacks if self._motion else ())

    def advance(self, now: int, foremost: Collection[int]) -> None:
        self._now = now
        self._shots = [shot for shot in self._shots if now - shot[0] < _FLIGHT * _BURST]
        while self._fresh:
            cause, self._busy_until = self._fresh.popleft(), now + round(_FLIGHT * _BURST)
            if isinstance(cause, Attack):
                own = cause.sender in foremost or cause.target in foremost
                if len(self._shots) < (_MOST_SHOTS if own else _MOST_SHOTS_AMONG_OTHERS):
                    self._shots.append((now, cause))
            elif not isinstance(cause, Lock):
                self._rises[cause.seat] = now
            else:
                if cause.hard_dropped:
                    self._drops[cause.seat] = now, cause
                if cause.lines:
                    self._clears[cause.seat] = now, cause

    def _left(self, began: int, duration: int) -> float:
        return max(0.0, 1 - (self._now - began) / duration)

    def dressed(self, seat: int, view: SeatView) -> SeatView:
        board, timer = view.board, view.combo
        changes: dict[str, Any] = {}
        jolt = alarm = 0.0
        if seat in self._drops:
            began, lock = self._drops[seat]
            jolt += 0.16 * self._left(began, _JOLT) ** 2
            if self._flashes and (left := self._left(began, _TRAIL)):
                gone = () if view.delay == "clear" else lock.rows
                cells = tuple((x, y - sum(row <= y for row in gone)) for x, y in lock.cells)
                changes["trail"] = Trail(lock.piece, cells, lock.hard_dropped, left)
        if seat in self._clears and self._flashes:
            began, lock = self._clears[seat]
            timer = replace(timer, pulse=self._left(began, _PULSE))
            if left := self._left(began, _SPARKS if self._motion else _FLASH):
                changes |= {
                    "cleared": lock.rows,
                    "flash": self._left(began, _FLASH),
                    "sparks": left * self._motion,
                }
        if seat in self._rises:
            jolt -= 0.2 * self._left(self._rises[seat], _JOLT) ** 2
            alarm = self._left(self._rises[seat], _FLARE)
        callout = view.callout
        if board.standing is Standing.IN_DANGER:
            alarm = 0.5 + 0.5 * math.sin(math.tau * self._now / _THROB)
            callout = (("Danger", Tone.BAD), *callout)
        running = timer if timer.count and timer.left and board.standing is not Standing.OUT else None
        board = replace(
            board, timer=running, jolt=jolt * self._motion, alarm=alarm * self._flashes, **changes
        )
        return replace(view, board=board, combo=timer, callout=callout)

    def shots(self, placed: Sequence[Placed], foremost: Collection[int], room: Room) -> list[Placed]:
        """They fly between the boards that are shown, and never over a player's own."""
        if not self._shots:
            return []
        rects = {each.widget.seat: each.rect for each in placed if isinstance(each.widget, Board)}
        kept_clear = [rects[seat] for seat in foremost if seat in rects]
        flying = []
        for began, (sender, target, lines) in self._shots:
            if sender not in rects or target not in rects:
                continue
            start = _muzzle(rects[sender], rects[target], sender in foremost)
            end = _muzzle(rects[target], rects[sender], target in foremost)
            tone = Tone.BAD if target in foremost else Tone.ACCENT if sender in foremost else Tone.WARNING
            shot = Shot(start, end, (self._now - began) / _FLIGHT, lines, tone)
            x, y = map(math.floor, shot.point_at(shot.progress))
            head = Rect(x - 1, y, 2, 1)
            if not head.overlaps_any(kept_clear) and 0 <= y < room.rows - 1:
                start, end = (start[0] - head.x, start[1] - y), (end[0] - head.x, end[1] - y)
                flying.append(Placed(head, replace(shot, start=start, end=end)))
        return flying


def _muzzle(board: Rect, towards: Rect, outside: bool) -> tuple[float, float]:
    """Where shots leave a board, and strike it: low in its middle, or just outside the wall that faces the other."""
    x = board.x + board.width / 2
    if outside:
        x += (board.width / 2 + 1) * (1 if towards.x > board.x else -1)
    return x, board.y + 0.78 * board.height
