"""Twists that any mode can add."""

from dataclasses import dataclass

from ...views.arena import SeatView
from ..control import SeatControl
from ..events import Event, Lock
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


@dataclass(frozen=True)
class Levels(Part):
    """The level, which gravity and scoring may follow, rises with the lines cleared."""

    id = "levels"

    first: int = parameter(0, 0, 1000, help="the level to start on, from 0")
    every: int = parameter(10, 1, 1000, help="lines a level")

    def start(self, seat: SeatControl) -> None:
        seat.set_level(self.first)

    def react(self, seat: SeatControl, event: Event) -> None:
        if isinstance(event, Lock):
            seat.set_level(min(1000, self.first + seat.stats.lines // self.every))

    def show(self, seat: SeatControl, view: SeatView) -> SeatView:
        return view.with_counter("Level", seat.level + 1)
