"""Shows and sounds the seats of a round, whether it is played here, online or from a replay."""

from collections.abc import Callable, Iterable, Sequence

from tetrarium.stacker.events import Event
from tetrarium.stacker.referee import Attack
from tetrarium.stacker.seat import Seat
from tetrarium.stacker.view import SeatViewer
from tetrarium.views.arena import SeatView
from tetrarium.views.widgets import Banner, Board

from .context import Context
from .cues import cues_for
from .layout.arena import lay_out_arena
from .layout.frame import Placed, Room


def viewer_of(context: Context, seat: Seat) -> SeatViewer:
    preferences = context.preferences
    palette = preferences.recoloured(seat.rules.palette)
    return SeatViewer(seat, palette, preferences["general.ghost"], preferences["general.effects"])


class Spectacle:
    """`foremost` are the seats that are shown large and heard. `clock` gives the time to show a seat at."""

    def __init__(
        self, context: Context, seats: Sequence[Seat], foremost: Sequence[int], clock: Callable[[Seat], int]
    ) -> None:
        self.foremost = foremost
        self._context = context
        self._seats = seats
        self._clock = clock
        self._viewers = [viewer_of(context, seat) for seat in seats]

    def notice(self, events: Iterable[Event], attacks: Iterable[Attack]) -> None:
        self._context.cues.extend(cues_for(events, self.foremost))

    def lay_out(
        self,
        room: Room,
        now: int,
        banners: Sequence[Banner | None] = (),
        amend: Callable[[SeatView], SeatView] = lambda view: view,
        guests: Sequence[Board] = (),
    ) -> list[Placed]:
        """`now` is the frontend's time. `guests` are boards from outside the round, shown before the others."""
        views = [amend(self._viewers[seat].view(self._clock(self._seats[seat]))) for seat in self.foremost]
        others = [
            viewer.board(self._clock(seat))
            for seat, viewer in zip(self._seats, self._viewers, strict=True)
            if seat.index not in self.foremost
        ]
        return lay_out_arena(views, [*guests, *others], room, banners)
