"""Garbage that has arrived and not yet risen."""

from msgspec import Struct

from ...core.timers import NEVER
from ...kernels.random import Random
from ..rules.specs import GarbageRule
from ..rules.tables import HoleTable


class Batch(Struct):
    ready_at: int
    lines: int
    solid: bool = False
    hole: int | None = None  # of its last line to rise


class Pending(Struct):
    holes: Random
    batches: list[Batch] = []
    rests_until: int = -NEVER  # the rule's interval after the last rise
    last_hole: int | None = None

    @property
    def lines(self) -> int:
        return sum(batch.lines for batch in self.batches)

    def next_rise(self) -> int:
        return max(self.batches[0].ready_at, self.rests_until) if self.batches else NEVER

    def cancel(self, rule: GarbageRule, lines: int) -> int:
        """Blocks up to this many lines, and returns how many it did."""
        left, end = lines, 0 if rule.cancel == "oldest" else -1
        while left and self.batches and rule.cancel != "none":
            batch = self.batches[end]
            taken = min(left, batch.lines)
            batch.lines -= taken
            left -= taken
            if not batch.lines:
                del self.batches[end]
        return lines - left

    def take_line(self, rule: GarbageRule, width: int) -> int | None:
        """Takes the oldest line, and returns its hole."""
        oldest = self.batches[0]
        if oldest.solid:
            oldest.hole = None
        elif oldest.hole is None and isinstance(rule.hole, HoleTable):
            oldest.hole = rule.hole.first(self.holes, width, self.last_hole)
        else:
            oldest.hole = rule.hole(self.holes, width, oldest.hole)
        oldest.lines -= 1
        if not oldest.lines:
            del self.batches[0]
        self.last_hole = oldest.hole
        return oldest.hole
