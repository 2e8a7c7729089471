"""Twists that any mode can add."""

from dataclasses import dataclass

from ..control import SeatControl
from ..part import Part, parameter


@dataclass(frozen=True)
class TimedGarbage(Part):
    """Garbage arrives at a steady rate, and can be blocked."""

    id = "timed-garbage"

    lines: int = parameter(1, 1, 40, help="lines each time")
    every: int = parameter(6000, 100, help="ms between arrivals")

    def start(self, seat: SeatControl) -> None:
        seat.set_alarm(self.every)

    def wake(self, seat: SeatControl) -> None:
        seat.add_garbage(self.lines)
        seat.set_alarm(seat.time + self.every)
