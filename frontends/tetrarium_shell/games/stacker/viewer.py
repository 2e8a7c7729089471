"""Shows and sounds the seats of a round, whether it is played here, online or from a replay."""

from collections.abc import Callable, Iterable, Sequence
from itertools import zip_longest

from msgspec.structs import replace

from tetrarium.stacker.rules.events import Event, Exit, Win
from tetrarium.stacker.sim.referee import Attack
from tetrarium.stacker.sim.seat import Seat
from tetrarium.stacker.sim.view import SeatViewer
from tetrarium.views.arena import SeatView
from tetrarium.views.frames import Placed, Room
from tetrarium.views.sounds import Cue, Sound
from tetrarium.views.widgets import Banner, Board, Pieces, Standing, Tone, Widget

from ...context import Context
from ...look.cues import Tune
from ...look.dressed import DressedBoard
from .arena import lay_out_arena
from .effects import Effects
from .in_force import combos_count
from .settings import piece_colours
from .sounds import clicks_between, cues_for

_MOST_LIVELY_SEATS = 4  # in a larger room, and in a terminal, the others' boards show only their knock-outs


def viewer_of(context: Context, seat: Seat) -> SeatViewer:
    palette = context.scheme.recoloured(seat.rules.palette, piece_colours(context.preferences))
    return SeatViewer(seat, palette, context.preferences["general.ghost"])


def without_pieces(placed: Sequence[Placed]) -> list[Placed]:
    """The same layout, with every board, queue and hold box empty."""

    def emptied(widget: Widget) -> Widget:
        if isinstance(widget, Board):
            cells = b"." * len(widget.cells)
            widget = replace(widget, cells=cells, piece=(), ghost=(), cleared=(), trail=None)
            return replace(widget, locked=()) if isinstance(widget, DressedBoard) else widget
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
        self._all_lively = False
        self._attackers: dict[int, int] = {}  # the seat that last attacked each
        self._winners: set[int] = set()  # among the foremost

    def follow_settings(self) -> None:
        """Takes the colours, the ghost and the effects from the settings as they now are."""
        self._viewers = [viewer_of(self._context, seat) for seat in self._seats]
        self._effects = Effects(self._context)

    @property
    def lively(self) -> bool:
        """Whether an effect wants more frames, even if the round stands still."""
        return self._effects.running

    def notice(self, events: Iterable[Event], attacks: Iterable[Attack]) -> None:
        """Takes what has happened in the round since it was last called."""
        foremost, attacks = self.foremost, list(attacks)
        events = [
            each for each in events if self._all_lively or each.seat in foremost or isinstance(each, Exit)
        ]
        if not (events or attacks):
            return
        self._context.cues.extend(cues_for(events, attacks, foremost))
        self._effects.notice(events, attacks)
        self._attackers |= {attack.target: attack.sender for attack in attacks}
        for event in events:
            if isinstance(event, Win) and event.seat in foremost:
                self._winners.add(event.seat)
            elif isinstance(event, Exit) and not isinstance(event, Win) and event.seat not in foremost:
                self._knocked_out(event.seat)

    def _knocked_out(self, victim: int) -> None:
        attacker = self._attackers.get(victim)
        if attacker is not None and attacker in self.foremost and self._seats[attacker].playing:
            self._effects.credit(attacker, self._seats[victim].setup.name)
            self._context.cues.append(Cue(Sound.KNOCK_OUT))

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
        self._all_lively = room.smooth and len(self._seats) <= _MOST_LIVELY_SEATS
        effects.advance(now, foremost, room)
        shown = list(zip_longest(foremost, banners))
        views = [effects.dressed(seat, self._view_of(seat, banner, amend)) for seat, banner in shown]
        others = [
            effects.dressed_other(seat.index, viewer.board(clock(seat)))
            for seat, viewer in zip(self._seats, self._viewers, strict=True)
            if seat.index not in foremost
        ]
        banners = [effects.popped(seat, banner) for seat, banner in shown]
        placed = lay_out_arena(
            views, [*(replace(guest, seat=None) for guest in guests), *others], room, banners
        )
        self._sound(views, banners)
        return effects.around(placed, foremost, room)

    def _view_of(self, seat: int, banner: Banner | None, amend: Callable[[SeatView], SeatView]) -> SeatView:
        """No event tells a seat that it has outlasted the others: the good news comes as its banner."""
        view = amend(self._viewers[seat].view(self._clock(self._seats[seat])))
        if not self._combos_count:
            view = replace(view, combo=replace(view.combo, label="")).with_board(combo=0)
        if banner is None or banner.tone is not Tone.GOOD:
            return view
        if seat not in self._winners:
            self._winners.add(seat)
            self._effects.win(seat)
            self._context.cues.append(Cue(Sound.WIN))
        return view if view.board.standing is Standing.OUT else view.with_board(standing=Standing.WON)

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
            if not count:
                self._effects.start(self.foremost[0])
        self._boards, self._count = boards, count
