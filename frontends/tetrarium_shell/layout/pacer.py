"""When a frontend should draw next."""

import time

from tetrarium.views.frames import Frame


class Pacer:
    """Keeps a steady rate, whatever extra frames keys and deadlines bring in between."""

    def __init__(self, rate: float) -> None:
        self.frame_time = 1 / rate
        self._due = 0.0

    def delay_after(self, frame: Frame) -> float | None:
        """Seconds to wait, or None until something happens."""
        clock = time.perf_counter()
        if self._due <= clock + 0.001:
            self._due = max(self._due + self.frame_time, clock)
        times = [self._due] * frame.animated + ([] if frame.wake is None else [frame.wake / 1000])
        return max(0.0, min(times) - clock) if times else None
