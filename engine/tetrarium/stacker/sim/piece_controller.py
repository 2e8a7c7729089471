"""Moves the falling piece: keys, auto-shift, soft drop, gravity and the lock delay."""

from collections.abc import Callable

from msgspec import Struct

from ...core.timers import NEVER
from ...kernels.playfield import Field
from ...views.strokes import Stroke
from ..rules.handling import Handling
from ..rules.inputs import Action
from ..rules.ruleset import RuleSet

_DIRECTIONS = {Action.LEFT: -1, Action.RIGHT: 1}
_WALLS = {Action.WALL_LEFT: -1, Action.WALL_RIGHT: 1}
_QUARTERS = {Action.CW: 1, Action.HALF: 2, Action.CCW: 3}


class Motion(Struct):
    """A controller's state. A repeat that is instant keeps its time in the past, and so is always due."""

    held: list[tuple[int, int]] = []
    shift_at: int = NEVER
    cut_until: int = -NEVER  # when the pause after the last spawn or turn ends
    soft_at: int = NEVER
    fall_at: int = NEVER
    lock_at: int = NEVER
    lowest: int = 0
    resets: int = 0
    last_move: str = "spawn"
    kick: tuple[int, int] | None = None
    soft_dropped: int = 0


class PieceController:
    def __init__(self, field: Field, handling: Handling, rules: RuleSet, gravity: Callable[[], int]) -> None:
        self.motion = Motion()
        self._field = field
        self._handling = handling
        self._locking = rules.locking
        self._revision = rules.revision
        self._gravity = gravity

    def deadline(self) -> int:
        """When the piece next moves or locks by itself. A key held against an obstacle sets none."""
        motion, field = self.motion, self._field
        if field.piece is None:
            return NEVER
        due = min(motion.fall_at, motion.lock_at if field.grounded else motion.soft_at)
        if motion.shift_at < due and field.can_shift(motion.held[-1][0]):
            return motion.shift_at
        return due

    def step(self, now: int) -> bool:
        """Does the first thing that is due. True if that is to lock the piece."""
        motion, field, handling = self.motion, self._field, self._handling
        self.skip_blocked_shifts(now)
        grounded = field.grounded
        soft_due = motion.soft_at <= now and not grounded
        # An instant soft drop comes before each cell of a shift, so that the piece falls into a well.
        if soft_due and handling.soft_drop == 0:
            self._soft_drop(now, instant=True)
        elif motion.shift_at <= now and self._shift(now, motion.held[-1][0]):
            if handling.arr:
                motion.shift_at = now + handling.arr
        elif soft_due:
            self._soft_drop(now, instant=False)
            motion.soft_at = now + handling.soft_drop
        elif grounded and motion.lock_at <= now:
            return True
        else:
            self.restart_gravity(now)
            if field.fall():
                self._moved(now, "fall")
        return False

    def skip_blocked_shifts(self, now: int) -> None:
        """Lets the repeats that met an obstacle pass, so that the next keeps to their rhythm."""
        motion, arr, field = self.motion, self._handling.arr, self._field
        if (
            arr
            and motion.shift_at <= now
            and field.piece is not None
            and not field.can_shift(motion.held[-1][0])
        ):
            motion.shift_at += ((now - motion.shift_at) // arr + 1) * arr

    def spawned(self, now: int) -> None:
        motion = self.motion
        motion.lock_at, motion.lowest, motion.soft_dropped = NEVER, NEVER, 0
        self._pause_shifts(now)
        self.restart_gravity(now)
        self._moved(now, "spawn")

    def lifted(self) -> None:
        """The piece has risen a row with the stack, which is no new ground."""
        self.motion.lowest += 1

    def restart_gravity(self, now: int) -> None:
        interval = self._gravity()
        self.motion.fall_at = now + interval if interval else NEVER
        if not interval:
            self.motion.lock_at = NEVER

    def check_ground(self, now: int) -> None:
        """Starts the lock delay if the piece has come to rest."""
        motion = self.motion
        if motion.lock_at == NEVER and motion.fall_at != NEVER and self._field.grounded:
            motion.lock_at = now + self._locking.delay

    def key(self, now: int, action: Action, stroke: Stroke) -> None:
        """Held keys are tracked with no piece too: charge builds during the countdown."""
        if stroke is not Stroke.TAP:
            if action in _DIRECTIONS:
                self._hold_direction(now, _DIRECTIONS[action], stroke is Stroke.PRESS)
            elif action is Action.SOFT_DROP:
                self.motion.soft_at = now + self._handling.soft_drop if stroke is Stroke.PRESS else NEVER
        if stroke is Stroke.RELEASE or self._field.piece is None:
            return
        if action in _DIRECTIONS:
            self._shift(now, _DIRECTIONS[action])
        elif action in _QUARTERS:
            if (kick := self._field.turn(_QUARTERS[action])) is not None:
                self._pause_shifts(now)
                self._moved(now, "turn", kick)
        elif action is Action.SOFT_DROP:
            self._soft_drop(now, instant=False)
        elif action in _WALLS:
            while self._shift(now, _WALLS[action]):
                if self.motion.soft_at <= now and self._handling.soft_drop == 0:
                    self._soft_drop(now, instant=True)

    def hard_drop(self) -> int:
        rows = self._field.drop()
        if rows:
            self.motion.last_move, self.motion.kick = "fall", None
        return rows

    def _hold_direction(self, now: int, direction: int, pressed: bool) -> None:
        motion, handling = self.motion, self._handling
        was_leading = bool(motion.held) and motion.held[-1][0] == direction
        motion.held = [entry for entry in motion.held if entry[0] != direction]
        if pressed:
            motion.held.append((direction, now))
            motion.shift_at = now + handling.das
        elif not motion.held:
            motion.shift_at = NEVER
        elif was_leading:
            charged_from = now if handling.recharge else motion.held[-1][1]
            motion.shift_at = max(now, charged_from + handling.das)
            if self._revision.cut_holds_resumed_shift:
                motion.shift_at = max(motion.shift_at, motion.cut_until)

    def _pause_shifts(self, now: int) -> None:
        motion = self.motion
        motion.cut_until = now + self._handling.dcd
        motion.shift_at = max(motion.shift_at, motion.cut_until)

    def _shift(self, now: int, direction: int) -> bool:
        if not self._field.shift(direction):
            return False
        self._moved(now, "shift")
        return True

    def _soft_drop(self, now: int, instant: bool) -> None:
        if rows := self._field.drop() if instant else self._field.fall():
            self.motion.soft_dropped += rows
            self.restart_gravity(now)
            self._moved(now, "fall")

    def _moved(self, now: int, move: str, kick: tuple[int, int] | None = None) -> None:
        motion = self.motion
        motion.last_move, motion.kick = move, kick
        row = self._field.position[2]
        if row < motion.lowest:
            motion.lowest, motion.resets, motion.lock_at = row, 0, NEVER
        elif move != "fall" and motion.lock_at != NEVER and motion.resets < self._locking.resets:
            motion.resets += 1
            motion.lock_at = NEVER
        self.check_ground(now)
