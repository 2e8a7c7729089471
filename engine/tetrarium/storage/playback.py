"""Plays a game's log forwards, and jumps about in it."""

from bisect import bisect_right
from operator import itemgetter
from typing import Any

from ..core.game import Game
from ..core.machine import Recording

# Snapshots are this far apart, or further in a game so long that there would be too many.
_MILLISECONDS, _TURNS, _MOST_SNAPSHOTS = 10_000, 250, 200


class Playback:
    def __init__(self, game: Game, recording: Recording) -> None:
        self.game, self.end, self.log = game, recording.end, recording.log
        self._position, self._done = game.time, 0  # a time, and the inputs that have been applied by then
        self._snapshots: list[tuple[int, int, Any]] = [(game.time, 0, game.snapshot())]
        self._spacing = max(
            _MILLISECONDS if game.real_time else _TURNS, (self.end - game.time) // _MOST_SNAPSHOTS
        )

    @property
    def next_input(self) -> int:
        """The time of the next input, or the end."""
        return min(self.end, self.log[self._done].time) if self._done < len(self.log) else self.end

    @property
    def previous_input(self) -> int:
        """The time of the last input before the present, or the start."""
        times = (self.log[index].time for index in reversed(range(self._done)))
        return next((time for time in times if time < self._position), self.game.start)

    def seek(self, time: int) -> list[Any]:
        """Returns what happened on the way, or on the last stretch of a long one."""
        time = max(self._snapshots[0][0], min(time, self.end))
        saved_at, done, snapshot = self._snapshots[bisect_right(self._snapshots, time, key=itemgetter(0)) - 1]
        if not saved_at <= self._position <= time:
            self.game.restore(snapshot)
            self._done = done
        while (due := self._snapshots[-1][0] + self._spacing) < time:
            self._run_to(due)
            self._snapshots.append((due, self._done, self.game.snapshot()))
        events = self._run_to(time)
        return [*events, *self.game.close()] if time == self.end else events

    def _run_to(self, time: int) -> list[Any]:
        game, events, self._position = self.game, [], time
        while self._done < len(self.log) and (entry := self.log[self._done]).time <= time:
            events += [*game.advance(entry.time), *game.apply(entry.seat, entry.input)]
            self._done += 1
        return [*events, *game.advance(time)]
