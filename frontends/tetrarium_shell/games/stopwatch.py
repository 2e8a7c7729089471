"""Game time, which runs with the frontend's clock and stands still in a pause."""

from tetrarium.views.widgets import Banner

COUNT = 600  # ms for each number of a countdown
_LONGEST_STALL = 1000


def countdown(reading: int, start: int) -> Banner | None:
    return Banner(str(-((reading - start) // COUNT))) if reading < start else None


class Stopwatch:
    def __init__(self, reading: int) -> None:
        self._reading = reading
        self._since: int | None = None  # the frontend's time at that reading, while it runs

    def start(self, now: int) -> None:
        """Called at every frame. A machine that slept, or a process that was stopped, has not played on."""
        self._reading, self._since = self.read(now), now

    def stop(self, now: int) -> None:
        self._reading, self._since = self.read(now), None

    def read(self, now: int) -> int:
        return self._reading + (0 if self._since is None else min(now - self._since, _LONGEST_STALL))

    def when(self, reading: int) -> int | None:
        """The frontend's time at which the stopwatch will show a reading."""
        return None if self._since is None else self._since + reading - self._reading
