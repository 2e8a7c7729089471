"""The timer by which a held direction repeats."""

from msgspec import Struct

from ...core.timers import NEVER
from ..rules.handling import Handling
from ..rules.ruleset import RuleSet
from .clock import Clock


class Charge(Struct):
    """A repeat that is instant keeps its time in the past, and so is always due."""

    left: int  # ticks to the next repeat, while `shift_at` does not run
    held: list[tuple[int, int]] = []  # each direction and when it was pressed; the last one leads
    shift_at: int = NEVER
    cut_until: int = -NEVER  # when the pause after the last spawn or turn ends
    paused: bool = False


class AutoShift:
    def __init__(self, rules: RuleSet, handling: Handling, start: int) -> None:
        self._rule = rules.handling
        self._handling = handling
        self._revision = rules.revision
        self._clock = Clock.of(rules, start, self._rule.frames and self._rule.das is not None)
        self.charge = Charge(handling.das)

    @property
    def direction(self) -> int:
        return self.charge.held[-1][0]

    def hold(self, now: int, direction: int, pressed: bool) -> None:
        charge, rule, das = self.charge, self._rule, self._handling.das
        was_leading = bool(charge.held) and self.direction == direction
        charge.held = [entry for entry in charge.held if entry[0] != direction]
        if pressed:
            charge.held.append((direction, now))
            if rule.right_wins:
                charge.held.sort()
            if not charge.paused:
                charge.shift_at = self._clock.after(now, das)
            elif not rule.keep_charge:
                charge.left = das
        elif not charge.held:
            self._stop(now)
        elif was_leading and not (charge.paused or rule.keep_charge):
            charged_from = now if self._handling.recharge else charge.held[-1][1]
            charge.shift_at = max(now, self._clock.after(charged_from, das))
            if self._revision.cut_holds_resumed_shift:
                charge.shift_at = max(charge.shift_at, charge.cut_until)

    def pause(self, now: int, paused: bool) -> None:
        """Makes the charge stand still, or go on from where it stood."""
        charge = self.charge
        if paused:
            self._stop(now)
        elif charge.paused and charge.held:
            charge.shift_at = self._clock.after(now, charge.left)
        charge.paused = paused

    def _stop(self, now: int) -> None:
        charge = self.charge
        if charge.shift_at != NEVER:
            charge.left = max(0, self._clock.tick(charge.shift_at) - self._clock.tick(now))
            charge.shift_at = NEVER

    def cut(self, now: int) -> None:
        charge = self.charge
        charge.cut_until = now + self._handling.dcd
        charge.shift_at = max(charge.shift_at, charge.cut_until)

    def is_due_next_tick(self, now: int) -> bool:
        return self.charge.shift_at <= self._clock.after(now, 1)

    def repeated(self, at: int) -> None:
        if self._handling.arr:
            self.charge.shift_at = self._clock.after(at, self._handling.arr)

    def press_blocked(self, now: int) -> None:
        if self._rule.wall_charge:
            self.charge.shift_at = self._clock.after(now, 1)

    def repeats_blocked(self, now: int) -> None:
        """Lets the repeats that are due pass, so that the next keeps to their rhythm."""
        clock, arr = self._clock, self._handling.arr
        if arr:
            due, tick = clock.tick(self.charge.shift_at), clock.tick(now)
            step = 1 if self._rule.wall_charge else arr
            self.charge.shift_at = clock.time(due + ((tick - due) // step + 1) * step)
