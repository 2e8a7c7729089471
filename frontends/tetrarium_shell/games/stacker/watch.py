"""What a replay of falling blocks has of its own: a choice of seat, and taking one over."""

from collections.abc import Sequence
from functools import partial

from tetrarium.stacker.rules.events import Event
from tetrarium.stacker.sim.match import Match
from tetrarium.views.frames import Placed, Room
from tetrarium.views.widgets import Meter

from ...context import Context
from ...scene import Scene
from ..viewer import Viewer
from .play import MatchScene
from .rounds import taken_over
from .viewer import RoundViewer


class MatchViewer(Viewer):
    def __init__(self, context: Context, match: Match) -> None:
        self._context, self._match = context, match
        self._round = RoundViewer(context, match.seats, [match.setup.viewpoint], lambda _: match.time)
        self.hints = *[("Tab", "seat")] * (len(match.seats) > 1), ("T", "take over")

    @property
    def lively(self) -> bool:
        return self._round.lively

    def notice(self, events: Sequence[Event]) -> None:
        self._round.notice(events, self._match.referee.take_attacks())

    def jumped(self) -> None:
        self._match.referee.take_attacks()

    def lay_out(self, room: Room, now: int, progress: Meter | None = None) -> list[Placed]:
        return self._round.lay_out(
            room, now, amend=lambda view: view.with_goal(progress) if progress else view
        )

    def key(self, name: str) -> Scene | None:
        match, seat = self._match, self._round.foremost[0]
        if name == "tab":
            self._round.foremost = [(seat + 1) % len(match.seats)]
        elif name == "t" and match.seats[seat].playing:
            return MatchScene(self._context, partial(taken_over, match.catalog, match, seat))
        return None
