"""A replay viewer's pause, speed and position, whatever the game."""

from collections.abc import Callable

from tetrarium.views.frames import KeyEvent
from tetrarium.views.strokes import Stroke

_SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)
_JUMP = 5000  # ms at the usual speed
_LONGEST_FRAME = 1000


class ReplayClock:
    """Positions run from `start` to `end`, at `rate` a millisecond. `step` gives the one before or after."""

    def __init__(self, start: int, end: int, rate: float, step: Callable[[int], int]) -> None:
        self._start, self._end, self._rate, self._step = start, max(start, end), rate, step
        self._position = float(start)
        self._speed = _SPEEDS.index(1)
        self._last_frame: int | None = None
        self.paused = False
        self.held = False  # by the mouse

    @property
    def running(self) -> bool:
        return not (self.paused or self.held) and self._position < self._end

    @property
    def label(self) -> str:
        return (
            f"×{_SPEEDS[self._speed]:g}" if self.running else "Paused" if self.paused or self.held else "End"
        )

    @property
    def hints(self) -> tuple[tuple[str, str], ...]:
        return ("Space", "play" if self.paused else "pause"), ("←→", "seek"), ("↑↓", "speed"), (",.", "step")

    def key(self, event: KeyEvent) -> str:
        """Returns the key's name, for the viewer's own keys."""
        name = "" if event.stroke is Stroke.RELEASE else event.key.removeprefix("pad_")
        if name in ("space", "enter"):
            self.paused = not self.paused
        elif name in ("left", "right"):
            self._position += self._rate * (_JUMP if name == "right" else -_JUMP)
        elif name in ("up", "down"):
            self._speed = max(0, min(len(_SPEEDS) - 1, self._speed + (1 if name == "up" else -1)))
        elif name in ("comma", "period"):
            self.paused, self._position = True, self._step(1 if name == "period" else -1)
        elif name.isdecimal():
            self._position = self._start + (self._end - self._start) * int(name) / 10
        return name

    def go_to(self, position: int) -> None:
        self._position = position

    def position_at(self, now: int | None = None) -> int:
        if now is not None and self._last_frame is not None and self.running:
            self._position += min(now - self._last_frame, _LONGEST_FRAME) * _SPEEDS[self._speed] * self._rate
        self._position = min(self._end, max(self._start, self._position))
        if now is not None:
            self._last_frame = now if self.running else None
        return int(self._position)
