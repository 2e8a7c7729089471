"""Moves the falling piece: keys, auto-shift, soft drop, gravity and the lock delay."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from ...core.timers import NEVER
from ...kernels.playfield import Field
from ...views.strokes import Stroke
from ..rules.handling import Handling
from ..rules.inputs import Action
from ..rules.ruleset import QUARTERS, RuleSet
from ..rules.steps import entry
from .auto_shift import AutoShift
from .clock import Clock

DIRECTIONS = {Action.LEFT: -1, Action.RIGHT: 1}
_WALLS = {Action.WALL_LEFT: -1, Action.WALL_RIGHT: 1}
Speed = tuple[int, int, Clock]  # so many rows in so many ticks of that clock


class Motion(Struct):
    soft_held: bool = False
    soft_at: int = NEVER  # stays in the past while the piece cannot fall, and so is always due
    fall_at: int = NEVER
    fall_rows: int = 1  # that are due then
    fall_carry: int = 0  # and the part of a row that is left over, in the speed's ticks
    instant: bool = False  # gravity keeps the piece on the stack
    hanging: bool = False  # the first piece has yet to move down
    waiting: bool = False  # a delay is holding the charge still
    lock_at: int = NEVER
    lowest: int = 0
    resets: int = 0
    last_move: str = "spawn"
    kick: tuple[int, int] | None = None
    soft_dropped: int = 0
    held_dropped: int = 0
    soft_steps: int = 0
    hard_dropped: int = 0


def handling_in_force(rules: RuleSet, own: Handling) -> Handling:
    rule = rules.handling
    if rule.das is not None and rule.arr is not None:
        own = Handling(rule.das, rule.arr, own.soft_drop)
    return own if rule.soft_drop is None else replace(own, soft_drop=rule.soft_drop)


class PieceController:
    def __init__(
        self,
        field: Field,
        handling: Handling,
        rules: RuleSet,
        start: int,
        speed: Callable[[], Speed],
        level: Callable[[], int],
    ) -> None:
        self.motion = Motion()
        self.shifts = AutoShift(rules, handling, start)
        self._field = field
        self._soft_time = handling.soft_drop
        self._keys = rules.handling
        self._locking = rules.locking
        self._instant_rows = max(2, rules.visible_rows)
        self._soft_clock = Clock.of(rules, start, self._keys.frames and self._keys.soft_drop is not None)
        self._lock_clock = Clock.of(rules, start, rules.locking.frames)
        self._speed = speed
        self._level = level

    def deadline(self) -> int:
        """When the piece next moves or locks by itself. A key held against an obstacle sets none."""
        motion, field, shift_at = self.motion, self._field, self.shifts.charge.shift_at
        if field.piece is None:
            return NEVER
        due = min(motion.fall_at, motion.lock_at if field.grounded else motion.soft_at)
        if self._locking.soft_drop_locks:
            due = min(due, motion.soft_at)
        if shift_at < due and field.can_shift(self.shifts.direction):
            return shift_at
        return due

    def step(self, now: int) -> bool:
        """Does the first thing that is due. True if that is to lock the piece."""
        motion, shifts = self.motion, self.shifts
        self.skip_blocked_shifts(now)
        grounded = self._field.grounded
        soft_due = motion.soft_at <= now and (not grounded or self._locking.soft_drop_locks)
        # An instant soft drop comes before each cell of a shift, so that the piece falls into a well.
        if soft_due and not grounded and self._soft_time == 0:
            self._soft_drop(now, self._field.height)
        elif shifts.charge.shift_at <= now and self._shift(now, shifts.direction):
            shifts.repeated(now)
        elif soft_due:
            motion.soft_at = self._soft_clock.after(now, self._soft_time)
            # It is never slower than the gravity that it takes the place of.
            return self._soft_drop(now, motion.fall_rows if motion.fall_at <= now else 1)
        elif grounded and motion.lock_at <= now:
            return True
        else:
            rows = motion.fall_rows
            self.restart_gravity(now, motion.fall_carry)
            if self._fall(self._field.height if motion.instant else rows):
                self._moved(now, "fall")
            else:
                self._start_lock_delay(now)
        return False

    def skip_blocked_shifts(self, now: int) -> None:
        shifts, field = self.shifts, self._field
        if (
            shifts.charge.shift_at <= now
            and field.piece is not None
            and not field.can_shift(shifts.direction)
        ):
            shifts.repeats_blocked(now)

    def wait(self, now: int, waiting: bool) -> None:
        """Holds the charge still through a delay, or lets it go on."""
        self.motion.waiting = waiting
        self.shifts.pause(now, waiting or (self._keys.soft_drop_alone and self.motion.soft_held))

    def spawned(self, now: int, hang_until: int) -> None:
        motion = self.motion
        motion.lock_at, motion.lowest = NEVER, NEVER
        motion.soft_dropped = motion.held_dropped = motion.soft_steps = motion.hard_dropped = 0
        if self._keys.soft_drop_repress:
            motion.soft_at = NEVER
        self.shifts.cut(now)
        self.restart_gravity(now)
        if hang_until > motion.fall_at:
            motion.fall_at, motion.hanging, motion.instant = hang_until, True, False
        self._moved(now, "spawn")
        self._sink(now)

    def lifted(self) -> None:
        """The piece has risen a row with the stack, which is no new ground."""
        self.motion.lowest += 1

    def restart_gravity(self, now: int, carry: int = 0) -> None:
        motion = self.motion
        rows, every, clock = self._speed()
        motion.hanging = False
        if not (rows and every):
            motion.fall_at, motion.lock_at, motion.instant = NEVER, NEVER, False
            return
        carry = min(carry, every - 1)
        ticks = (every - carry + rows - 1) // rows
        motion.fall_rows, motion.fall_carry = divmod(carry + ticks * rows, every)
        motion.fall_at = clock.after(now, ticks)
        motion.instant = rows // every >= self._instant_rows

    def check_ground(self, now: int) -> None:
        """Starts the lock delay if the piece has come to rest."""
        if not self._locking.after_fall and self._field.grounded:
            self._start_lock_delay(now)

    def _start_lock_delay(self, now: int) -> None:
        motion = self.motion
        if motion.lock_at == NEVER and motion.fall_at != NEVER:
            motion.lock_at = self._lock_clock.after(now, entry(self._locking.delay, self._level()))

    def key(self, now: int, action: Action, stroke: Stroke) -> bool:
        """True if it is to lock the piece. Held keys are tracked with no piece too, so that charge can build."""
        if stroke is not Stroke.TAP:
            self._hold(now, action, stroke is Stroke.PRESS)
        if stroke is Stroke.RELEASE or self._field.piece is None:
            return False
        if action in DIRECTIONS:
            self._press_direction(now, DIRECTIONS[action], stroke)
        elif action in QUARTERS:
            self._turn(now, QUARTERS[action])
        elif action is Action.SOFT_DROP:
            if self.motion.hanging:
                self.restart_gravity(now)
                self._sink(now)
            if stroke is Stroke.TAP or not (self._keys.soft_drop_waits or self.motion.soft_at == NEVER):
                return self._soft_drop(now, 1)
        elif action in _WALLS:
            while self._shift(now, _WALLS[action]):
                if self.motion.soft_at <= now and self._soft_time == 0 and not self._field.grounded:
                    self._soft_drop(now, self._field.height)
        return False

    def hard_drop(self, now: int) -> bool:
        """True if it is to lock the piece."""
        motion, rows = self.motion, self._field.drop()
        motion.hard_dropped += rows
        if rows and self._keys.firm_drop:
            self.restart_gravity(now)
            self._moved(now, "fall")
        elif rows:
            motion.last_move, motion.kick = "fall", None
        return not self._keys.firm_drop

    def _hold(self, now: int, action: Action, pressed: bool) -> None:
        motion, alone = self.motion, self._keys.soft_drop_alone
        if action in DIRECTIONS:
            self.shifts.hold(now, DIRECTIONS[action], pressed)
            if alone and pressed:
                motion.soft_at, motion.held_dropped = NEVER, 0
        elif action is Action.SOFT_DROP:
            drops = pressed and not (alone and self.shifts.charge.held)
            motion.soft_at = self._soft_clock.after(now, self._soft_time) if drops else NEVER
            motion.soft_held, motion.held_dropped = pressed, 0
            self.wait(now, motion.waiting)

    def _press_direction(self, now: int, direction: int, stroke: Stroke) -> None:
        if self.shifts.charge.paused:
            return
        if stroke is Stroke.TAP:
            self._shift(now, direction)
        elif not self._shift(now, self.shifts.direction):
            self.shifts.press_blocked(now)

    def _turn(self, now: int, quarters: int) -> None:
        shifts, kick = self.shifts, self._field.turn(quarters)
        if kick is None:
            return
        shifts.cut(now)
        self._moved(now, "turn", kick)
        # Within a frame a piece turns, then shifts, then falls: a charged shift gets in before it sinks.
        if self.motion.instant and shifts.is_due_next_tick(now) and self._shift(now, shifts.direction):
            shifts.repeated(shifts.charge.shift_at)
        self._sink(now)

    def _shift(self, now: int, direction: int) -> bool:
        if not self._field.shift(direction):
            return False
        self._moved(now, "shift")
        self._sink(now)
        return True

    def _sink(self, now: int) -> None:
        if self.motion.instant and self._field.drop():
            self._moved(now, "fall")

    def _fall(self, most: int) -> int:
        rows = 0
        while rows < most and self._field.fall():
            rows += 1
        return rows

    def _soft_drop(self, now: int, most: int) -> bool:
        """True if it is to lock the piece."""
        motion, rows = self.motion, self._fall(most)
        locks = not rows and self._locking.soft_drop_locks
        motion.soft_steps += bool(rows) or locks
        if rows:
            motion.soft_dropped += rows
            motion.held_dropped += rows * (motion.soft_at != NEVER)
            self.restart_gravity(now)
            self._moved(now, "fall")
        return locks

    def _moved(self, now: int, move: str, kick: tuple[int, int] | None = None) -> None:
        motion = self.motion
        motion.last_move, motion.kick = move, kick
        row = self._field.position[2]
        if row < motion.lowest:
            motion.lowest, motion.resets, motion.lock_at = row, 0, NEVER
        elif move == "fall":
            if self._locking.fall_resets:
                motion.lock_at = NEVER
        elif motion.lock_at != NEVER and motion.resets < self._locking.resets:
            motion.resets += 1
            motion.lock_at = NEVER
        self.check_ground(now)
