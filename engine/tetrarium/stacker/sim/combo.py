"""A seat's combo counter and its timer."""

from msgspec import Struct

from ...core.timers import NEVER
from ..rules.specs import ComboRule


class Combo(Struct):
    counter: int = 0
    ends: int = NEVER  # stays NEVER under a rule with no timer, until a lock breaks the combo
    lines: int = 0  # cleared in it
    longest: int = 1  # the most time that this combo has had left: a full meter

    def count_lock(self, rule: ComboRule, now: int, lines: int) -> int | None:
        """Returns the end time as this lock leaves it, if a timer runs."""
        if lines:
            self.counter += 1
            self.lines += lines
        if not self.counter:
            return None
        if rule.gain is None:
            self.ends = NEVER if lines else now
            return None
        if lines:
            self.ends = (now if self.counter == 1 else self.ends) + rule.gain(self.counter, lines)
        else:
            self.ends -= rule.penalty
        self.longest = max(self.longest, self.ends - now)
        return self.ends

    def time_left(self, now: int) -> int:
        return 0 if self.ends == NEVER else max(0, self.ends - now)
