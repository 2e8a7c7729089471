"""What a replay of falling blocks has of its own: its moments, a choice of seat, its review, and taking it over."""

from collections.abc import Sequence
from functools import partial
from itertools import islice

from msgspec.structs import replace

from tetrarium.stacker.review.course import Course
from tetrarium.stacker.review.tape import Tape
from tetrarium.stacker.rules.events import Event
from tetrarium.stacker.sim.match import Match
from tetrarium.storage.playback import Playback
from tetrarium.views.arena import SeatView
from tetrarium.views.frames import Placed, Room

from ...context import Context
from ...scene import Scene
from ..viewer import Moment, Viewer
from .graphs import faults_of, highlights_of
from .play import MatchScene
from .review.scene import ReviewScene
from .rounds import taken_over
from .settings import seats_of
from .viewer import RoundViewer

_STEPS_A_FRAME = 2000  # of the search for highlights
_NOTE_TIME = 1500  # ms for which a moment is named


class MatchViewer(Viewer):
    def __init__(self, context: Context, match: Match) -> None:
        self._context, self._match = context, match
        self._round = RoundViewer(context, match.seats, [match.setup.viewpoint], lambda _: match.time)
        self.hints = ("V", "review"), ("T", "take over"), *[("Tab", "seat")] * (len(match.seats) > 1)
        self._faults: dict[int, Sequence[Moment]] = {}  # of each seat that has been reviewed
        self._reviewing: ReviewScene | None = None
        self._searching = False  # for the moments of a replay

    def follow(self, playback: Playback) -> None:
        self._tape = Tape(self._match.copy(), playback.log, playback.end)
        self.turn_to(self._match.setup.viewpoint)

    def turn_to(self, seat: int, moments: Sequence[Moment] = ()) -> None:
        self._round.foremost, self._course = [seat], Course(self._tape, seat)
        self._steps, self._searching = self._course.following(), True
        if moments:
            self._faults[seat] = moments

    @property
    def lively(self) -> bool:
        return self._round.lively or self._searching

    def notice(self, events: Sequence[Event]) -> None:
        self._round.notice(events, self._match.referee.take_attacks())

    def jumped(self) -> None:
        self._match.referee.take_attacks()

    def room_above_timeline(self, room: Room) -> Room:
        """Where a terminal's board would shrink, the timeline stands in for its floor."""
        fits = room.smooth or room.rows > self._match.rules.shown_rows + 2
        return super().room_above_timeline(room) if fits else room

    def lay_out(self, room: Room, now: int) -> list[Placed]:
        if self._reviewing is not None and (review := self._reviewing.review):
            self._faults[review.seat], self._reviewing, self._searching = faults_of(review), None, True
        if self._searching:
            self._searching = sum(1 for _ in islice(self._steps, _STEPS_A_FRAME)) == _STEPS_A_FRAME
            self.moments = [*highlights_of(self._course), *self._faults.get(self._course.seat, ())]
        return self._round.lay_out(room, now, amend=self._with_note)

    def _with_note(self, view: SeatView) -> SeatView:
        recent = [each for each in self.moments if 0 <= self._match.time - each.time <= _NOTE_TIME]
        return replace(view, note=recent[-1].words) if recent else view

    def key(self, name: str) -> Scene | None:
        context, match, seat = self._context, self._match, self._course.seat
        if name == "tab":
            self.turn_to((seat + 1) % len(match.seats))
        elif name in ("v", "x"):
            self._reviewing = ReviewScene(context, self._tape, seat)
            return self._reviewing
        elif name == "t" and match.seats[seat].playing:
            handling = seats_of(context.preferences, 1)[0].handling
            return MatchScene(context, partial(taken_over, match.catalog, match, seat, handling))
        return None
