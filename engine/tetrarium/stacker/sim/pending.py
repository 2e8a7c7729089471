"""Garbage that has arrived and not yet risen."""

from msgspec import Struct

from ...core.timers import NEVER
from ...kernels.random import Random
from ..rules.specs import GarbageRule


class Batch(Struct):
    ready_at: int
    lines: int
    solid: bool = False
    hole: int | None = None  # of its last line to rise


class Pending(Struct):
    holes: Random
    batches: list[Batch] = []
    last_rise: int = -NEVER

    @property
    def lines(self) -> int:
        return sum(batch.lines for batch in self.batches)

    def next_rise(self, rule: GarbageRule) -> int:
        return max(self.batches[0].ready_at, self.last_rise + rule.interval) if self.batches else NEVER

    def cancel(self, lines: int) -> int:
        """Blocks up to this many lines, newest first, and returns how many it did."""
        left = lines
        while left and self.batches:
            newest = self.batches[-1]
            taken = min(left, newest.lines)
            newest.lines -= taken
            left -= taken
            if not newest.lines:
                self.batches.pop()
        return lines - left

    def take_line(self, rule: GarbageRule, now: int, width: int) -> int | None:
        """Takes the oldest line, and returns its hole."""
        oldest = self.batches[0]
        oldest.hole = None if oldest.solid else rule.hole(self.holes, width, oldest.hole)
        oldest.lines -= 1
        if not oldest.lines:
            del self.batches[0]
        self.last_rise = now
        return oldest.hole
