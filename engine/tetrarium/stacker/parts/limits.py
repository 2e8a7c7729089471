"""Ways to lose, besides topping out."""

from dataclasses import dataclass

from ...views.arena import SeatView
from ...views.widgets import Meter, Tone, clock
from ..rules.control import RoundControl, SeatControl
from ..rules.events import Clear, Event, Exit, Lock
from ..rules.part import Part, parameter

_PACE_CHECK = 20  # ms
_WARM_UP_PIECES, _WARM_UP_TIME = 10, 10_000


@dataclass(frozen=True)
class TimeLimit(Part):
    """Lose when this much time has passed."""

    id = "time-limit"

    time: int = parameter(60_000, 1000, help="ms allowed")

    def start(self, seat: SeatControl) -> None:
        seat.set_alarm(self.time)

    def wake(self, seat: SeatControl) -> None:
        seat.lose(f"Time ran out at {clock(self.time)}")

    def show(self, seat: SeatControl, view: SeatView) -> SeatView:
        return view.with_goal(Meter.countdown("Limit", seat.time, self.time, Tone.WARNING))


@dataclass(frozen=True)
class KeepPace(Part):
    """Lose after too long in all below a pace, counted from the tenth piece or the tenth second."""

    id = "keep-pace"

    bpm: int = parameter(80, 1, 1000, help="the least pace")
    grace: int = parameter(5000, 100, help="ms that may be spent below it")

    def start(self, seat: SeatControl) -> None:
        seat.memory["slow"] = 0
        seat.set_alarm(_PACE_CHECK)

    def wake(self, seat: SeatControl) -> None:
        if (seat.stats.pieces >= _WARM_UP_PIECES or seat.time > _WARM_UP_TIME) and seat.bpm < self.bpm:
            seat.memory["slow"] += _PACE_CHECK
        if seat.memory["slow"] >= self.grace:
            seat.lose(f"Too long below {self.bpm} BPM")
        seat.set_alarm(seat.time + _PACE_CHECK)

    def show(self, seat: SeatControl, view: SeatView) -> SeatView:
        tone = Tone.BAD if seat.bpm < self.bpm else Tone.WARNING
        return view.with_goal(Meter.countdown("Grace", seat.memory["slow"], self.grace, tone))


@dataclass(frozen=True)
class OnlyQuads(Part):
    """Each clear of four lines scores a point, and any smaller one loses."""

    id = "only-quads"
    reacts_to = (Clear,)

    def react(self, seat: SeatControl, event: Event) -> None:
        if isinstance(event, Lock) and event.lines >= 4:
            seat.add_score(1)
        elif isinstance(event, Lock) and event.lines:
            seat.lose("Cleared fewer than four lines")

    def show(self, seat: SeatControl, view: SeatView) -> SeatView:
        return view.with_counter("Quads", seat.stats.score, Tone.GOOD)


@dataclass(frozen=True)
class Protect(Part):
    """The players lose if an opponent tops out."""

    id = "protect"
    judges_after = (Exit,)

    def judge(self, round: RoundControl) -> None:
        if any(entrant.opponent and entrant.lost for entrant in round.entrants):
            for entrant in round.entrants:
                round.disqualify(entrant, "The one in your care topped out")


@dataclass(frozen=True)
class EndWithPlayers(Part):
    """The round ends once only opponents are left."""

    id = "end-with-players"
    judges_after = (Exit,)

    def judge(self, round: RoundControl) -> None:
        if not any(entrant.playing and not entrant.opponent for entrant in round.entrants):
            round.finish()


@dataclass(frozen=True)
class Countback(Part):
    """After this long, a race goes to whoever has least left to do, and then to the fewest pieces."""

    id = "countback"
    judges_after = ()

    time: int = parameter(120_000, 1000, help="ms until it is decided")

    def judge(self, round: RoundControl) -> None:
        if round.alarm_rang:
            round.finish(rank_by=lambda entrant: (entrant.progress, entrant.pieces))
        elif len(round.entrants) > 1:
            round.set_alarm(self.time)
