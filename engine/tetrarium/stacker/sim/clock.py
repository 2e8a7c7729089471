"""Counts ms or frames on the round's clock. Frames are numbered from the first spawn, and so never drift."""

from typing import NamedTuple

from ..rules.ruleset import RuleSet

_SPAN = 10_000_000  # the ms for which a rate is given


class Clock(NamedTuple):
    start: int
    rate: int  # ticks in `_SPAN`

    @classmethod
    def of(cls, rules: RuleSet, start: int, frames: bool) -> "Clock":
        return cls(start, rules.frame_rate if frames else _SPAN)

    def tick(self, time: int) -> int:
        """The tick that a time falls in."""
        return (time - self.start) * self.rate // _SPAN

    def time(self, tick: int) -> int:
        """The first ms of a tick."""
        return self.start - (-tick * _SPAN // self.rate)

    def after(self, now: int, ticks: int) -> int:
        if self.rate == _SPAN or not ticks:
            return now + ticks
        return self.time(self.tick(now) + ticks)
