"""How a game went for one seat: its height, pace and attack over time, and its highlights. It takes no search."""

from bisect import bisect_right
from collections.abc import Iterator
from enum import Enum, auto
from operator import attrgetter
from typing import NamedTuple

from msgspec import Struct

from ..rules.events import ComboEnd, Exit, Garbage, Lock, Win
from ..rules.stats import live_bpm
from ..sim.match import Match
from .tape import Step, Tape

_NOTABLE_COMBO = 4
_time = attrgetter("t")


class Point(Struct, frozen=True):
    """A seat just after a lock, or after garbage has risen."""

    t: int
    height: int  # of the stack, in rows
    bpm: int  # over the last ten pieces
    attack: int  # lines that this lock sent or blocked
    lines: int  # that it cleared


class Kind(Enum):
    CLEAR = auto()
    COMBO = auto()
    OUT = auto()
    WON = auto()


class Highlight(NamedTuple):
    t: int
    kind: Kind
    words: str


class Course:
    """It grows as the tape is followed, and ends when the seat does."""

    def __init__(self, tape: Tape, seat: int) -> None:
        self.seat, self.start, self.end = seat, tape.start, max(tape.start + 1, tape.end)
        self.points: list[Point] = []
        self.highlights: list[Highlight] = []
        self._tape = tape

    def following(self) -> Iterator[tuple[Match, Step]]:
        """Plays the tape and notes each step, which it gives with the match as that left it."""
        match = self._tape.first.copy()
        for step in self._tape.steps(match, self.seat):
            if step.events:
                self._note(match, step)
            yield match, step

    def _note(self, match: Match, step: Step) -> None:
        seat = match.seats[self.seat]
        for event in step.events:
            if isinstance(event, Exit):
                if event.seat == self.seat:
                    self.end = max(self.start + 1, event.t)
                words = f"{match.seats[event.seat].setup.name}: {event.reason}"
                self.highlights.append(
                    Highlight(event.t, Kind.WON if isinstance(event, Win) else Kind.OUT, words)
                )
            elif event.seat != self.seat:
                continue
            elif isinstance(event, ComboEnd) and event.combo >= _NOTABLE_COMBO:
                self.highlights.append(Highlight(event.t, Kind.COMBO, f"A combo of {event.combo} ends"))
            elif isinstance(event, Lock | Garbage):
                attack, lines = (event.attack, event.lines) if isinstance(event, Lock) else (0, 0)
                self.points.append(
                    Point(event.t, seat.field.top, live_bpm(seat.recent, event.t), attack, lines)
                )
                if isinstance(event, Lock) and (event.hard or event.perfect):
                    name = "All clear" if event.perfect else event.spin or "A clear"
                    self.highlights.append(Highlight(event.t, Kind.CLEAR, f"{name} of {event.lines}"))

    def share(self, time: int) -> float:
        """How far through the game a time is, from 0 to 1."""
        return max(0.0, min(1.0, (time - self.start) / (self.end - self.start)))

    def spans(self, count: int) -> Iterator[tuple[Point | None, list[Point]]]:
        """For each of `count` equal spans of time, the last point by its end and the points within it."""
        before = 0
        for span in range(1, count + 1):
            after = bisect_right(self.points, self.start + (self.end - self.start) * span // count, key=_time)
            yield self.points[after - 1] if after else None, self.points[before:after]
            before = after


def course_of(tape: Tape, seat: int) -> Course:
    course = Course(tape, seat)
    for _ in course.following():
        pass
    return course
