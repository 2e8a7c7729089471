"""Ways to win."""

from dataclasses import dataclass

from ...views.arena import SeatView
from ...views.widgets import Meter, clock
from ..control import SeatControl
from ..events import Event, Lock
from ..part import Part, parameter
from ..referee import RoundControl


@dataclass(frozen=True)
class LastStanding(Part):
    """The last seat or team alive wins."""

    id = "last-standing"

    def judge(self, round: RoundControl) -> None:
        entrants = round.entrants
        if len({e.team for e in entrants if e.playing}) <= 1 < len({e.team for e in entrants}):
            round.finish()


@dataclass(frozen=True)
class ClearLines(Part):
    """Clear this many lines to win."""

    id = "clear-lines"

    lines: int = parameter(40, 1, 100_000, help="lines to clear")

    def react(self, seat: SeatControl, event: Event) -> None:
        if isinstance(event, Lock) and seat.stats.lines >= self.lines:
            seat.win(f"Cleared {self.lines} lines")

    def show(self, seat: SeatControl, view: SeatView) -> SeatView:
        return view.with_goal(Meter.counting("Lines", seat.stats.lines, self.lines))


@dataclass(frozen=True)
class Survive(Part):
    """Stay alive for this long to win."""

    id = "survive"

    time: int = parameter(120_000, 1000, help="ms to last")

    def start(self, seat: SeatControl) -> None:
        seat.set_alarm(self.time)

    def wake(self, seat: SeatControl) -> None:
        seat.win(f"Lasted {clock(self.time)}")

    def show(self, seat: SeatControl, view: SeatView) -> SeatView:
        return view.with_goal(Meter.countdown("Time left", seat.time, self.time))
