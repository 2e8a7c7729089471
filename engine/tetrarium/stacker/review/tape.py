"""A game that can be played again, a step at a time."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self

from ...core.game import LogEntry
from ..rules.events import Event
from ..sim.match import Match


class Step(NamedTuple):
    entry: LogEntry | None  # the input that was applied; None if time passed
    events: list[Event]
    done: int  # inputs that have been applied by its end


class Tape(NamedTuple):
    first: Match  # as it stood before the log; it is never played on
    log: Sequence[LogEntry]
    end: int

    @classmethod
    def of(cls, match: Match, since: Match | None = None) -> Self:
        """All that has been played of a match, or what followed an earlier copy of it."""
        first = match.anew(match.setup.seed) if since is None else since
        return cls(first, list(match.log)[len(first.log) :], match.time)

    @property
    def start(self) -> int:
        return max(self.first.start, self.first.time)

    def at(self, time: int, done: int) -> Match:
        """A match of its own, as it stood after a step."""
        match = self.first.copy()
        match.play(self.log[:done], time, quietly=True)
        return match

    def steps(self, match: Match, seat: int) -> Iterator[Step]:
        """Plays it on `match`, a copy of `first`, and stops after each input and each of one seat's timers."""
        for done, entry in enumerate(self.log):
            if entry.time > match.time:
                yield from _wait(match, seat, entry.time, done)
            yield Step(entry, match.apply(entry.seat, entry.input), done + 1)
        yield from _wait(match, seat, self.end, len(self.log))
        yield Step(None, match.close(), len(self.log))


def _wait(match: Match, seat: int, until: int, done: int) -> Iterator[Step]:
    while match.time < until and not match.over:
        if events := match.advance(min(until, max(match.time + 1, match.seats[seat].deadline))):
            yield Step(None, events, done)
