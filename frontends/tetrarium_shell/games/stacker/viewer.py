"""Shows and sounds the seats of a round, whether it is played here, online or from a replay."""

from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from tetrarium.stacker.rules.events import Event
from tetrarium.stacker.sim.referee import Attack
from tetrarium.stacker.sim.seat import Seat
from tetrarium.stacker.sim.view import SeatViewer
from tetrarium.views.arena import SeatView
from tetrarium.views.frames import Placed, Room
from tetrarium.views.sounds import Cue, Sound
from tetrarium.views.widgets import Banner, Board, Pieces, Standing, Widget

from ...context import Context
from ...look.cues import Tune
from .arena import lay_out_arena
from .effects import Effects
from .in_force import combos_count
from .settings import piece_colours
from .sounds import clicks_between, cues_for


def viewer_of(context: Context, seat: Seat) -> SeatViewer:
    palette = context.scheme.recoloured(seat.rules.palette, piece_colours(context.preferences))
    return SeatViewer(seat, palette, context.preferences["general.ghost"])


def without_pieces(placed: Sequence[Placed]) -> list[Placed]:
    """The same layout, with every board, queue and hold box empty."""

    def emptied(widget: Widget) -> Widget:
        if isinstance(widget, Board):
            cells = b"." * len(widget.cells)
            return replace(widget, cells=cells, piece=(), ghost=(), cleared=(), trail=None)
        return replace(widget, pieces=()) if isinstance(widget, Pieces) else widget

    return [each._replace(widget=emptied(each.widget)) for each in placed]


class RoundViewer:
    """`foremost` are the seats that are shown large and heard. `clock` gives the time to show a seat at."""

    def __init__(
        self, context: Context, seats: Sequence[Seat], foremost: Sequence[int], clock: Callable[[Seat], int]
    ) -> None:
        self.foremost = foremost
        self._context = context
        self._seats = seats
        self._clock = clock
        self._combos_count = combos_count(seats[0].rules)
        self.follow_settings()
        self._boards: list[Board] = []  # the foremost, in the frame before
        self._count = ""  # the number that the countdown shows

    def follow_settings(self) -> None:
        """Takes the colours, the ghost and the effects from the settings as they now are."""
        self._viewers = [viewer_of(self._context, seat) for seat in self._seats]
        self._effects = Effects(self._context.preferences)

    @property
    def lively(self) -> bool:
        """Whether an effect wants more frames, even if the round stands still."""
        return self._effects.running

    def notice(self, events: Iterable[Event], attacks: Iterable[Attack]) -> None:
        events, attacks = [event for event in events if event.seat in self.foremost], list(attacks)
        if events or attacks:
            self._context.cues.extend(cues_for(events, attacks, self.foremost))
            self._effects.notice(events, attacks)

    def lay_out(
        self,
        room: Room,
        now: int,
        banners: Sequence[Banner | None] = (),
        amend: Callable[[SeatView], SeatView] = lambda view: view,
        guests: Sequence[Board] = (),
    ) -> list[Placed]:
        """`now` is the frontend's time. `guests` are boards from outside the round, shown before the others."""
        effects, foremost, clock = self._effects, self.foremost, self._clock
        effects.advance(now, foremost)
        views = [
            effects.dressed(seat, amend(self._viewers[seat].view(clock(self._seats[seat]))))
            for seat in foremost
        ]
        if not self._combos_count:
            views = [replace(view, combo=replace(view.combo, label="")).with_board(combo=0) for view in views]
        others = [
            viewer.board(clock(seat))
            for seat, viewer in zip(self._seats, self._viewers, strict=True)
            if seat.index not in foremost
        ]
        placed = lay_out_arena(
            views, [*(replace(guest, seat=None) for guest in guests), *others], room, banners
        )
        self._sound(views, banners)
        return placed + effects.shots(placed, foremost, room)

    def _sound(self, views: Sequence[SeatView], banners: Sequence[Banner | None]) -> None:
        """What is heard of the views themselves, with no event to tell of it."""
        context = self._context
        context.tune = Tune.ROUND
        boards = [view.board for view in views]
        for before, after in zip(self._boards, boards, strict=False):
            if before.piece != after.piece:
                context.clicks.extend(clicks_between(before, after))
            if after.standing is Standing.IN_DANGER and before.standing is Standing.SAFE:
                context.cues.append(Cue(Sound.DANGER))
        count = next((banner.text for banner in banners if banner and banner.text.isdecimal()), "")
        if count != self._count and (count or boards[0].piece):
            context.clicks.append(Cue(Sound.COUNT if count else Sound.GO))
        self._boards, self._count = boards, count
