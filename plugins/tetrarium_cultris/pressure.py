"""Garbage that comes from the clock, and not from attacks."""

from dataclasses import dataclass

from tetrarium import Part, RoundControl, SeatControl, parameter

_SHORTEST_WAIT = 200


@dataclass(frozen=True)
class RisingTide(Part):
    """A line arrives after 4.5 s, and each next one sooner."""

    id = "rising-tide"

    def start(self, seat: SeatControl) -> None:
        # 2 + 125 / (4s + 50) − s / 240 seconds, at second s.
        time = seat.time
        seat.set_alarm(time + max(_SHORTEST_WAIT, 2000 + 125_000_000 // (4 * time + 50_000) - time // 240))

    def wake(self, seat: SeatControl) -> None:
        seat.add_garbage(1)
        self.start(seat)


@dataclass(frozen=True)
class SlowestLink(Part):
    """The seat with the lowest pace gets a line, again and again."""

    id = "slowest-link"
    judges_after = ()

    every: int = parameter(2250, _SHORTEST_WAIT, help="ms between lines at first")
    quickens: bool = parameter(True, help="whether that shrinks by a second every 80")

    def judge(self, round: RoundControl) -> None:
        if round.alarm_rang:
            paces = [(entrant, entrant.bpm_at(round.time)) for entrant in round.entrants if entrant.playing]
            slowest = min((pace for _, pace in paces), default=0)
            for entrant, pace in paces:
                if pace == slowest:
                    round.send_garbage(entrant, 1)
        if round.alarm_rang or not round.memory:
            round.memory["started"] = True
            round.set_alarm(round.time + max(_SHORTEST_WAIT, self.every - self.quickens * round.time // 80))
