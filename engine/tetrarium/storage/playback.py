"""Plays a match's log forwards, and jumps about in it."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import Any

from ..stacker.rules.events import Event
from ..stacker.sim.match import Entry, Match

_SNAPSHOT_EVERY = 10_000


class Playback:
    def __init__(self, match: Match, entries: Sequence[Entry], end: int) -> None:
        self.match = match
        self.end = end
        self._entries = entries
        self._done = 0
        self._snapshots: list[tuple[int, int, Any]] = [(match.time, 0, match.snapshot())]

    @property
    def next_input(self) -> int:
        """The time of the next input, or the end."""
        return min(self.end, self._entries[self._done].time) if self._done < len(self._entries) else self.end

    def seek(self, time: int) -> list[Event]:
        """Returns what happened on the way, or on the last stretch of a long one."""
        match, time = self.match, max(self._snapshots[0][0], min(time, self.end))
        saved_at, done, snapshot = self._snapshots[
            bisect_right(self._snapshots, time, key=lambda s: s[0]) - 1
        ]
        if not saved_at <= match.time <= time:
            match.restore(snapshot)
            self._done = done
            match.log[:] = self._entries[:done]
        while (due := self._snapshots[-1][0] + _SNAPSHOT_EVERY) < time:
            self._run_to(due)
            self._snapshots.append((due, self._done, match.snapshot()))
        events = self._run_to(time)
        return events + match.close() if time == self.end else events

    def _run_to(self, time: int) -> list[Event]:
        events = []
        while self._done < len(self._entries) and (entry := self._entries[self._done]).time <= time:
            events += self.match.advance(entry.time) + self.match.apply(entry.seat, entry.input)
            self._done += 1
        return events + self.match.advance(time)
