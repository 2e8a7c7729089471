"""A board under the room's rules, to play on until the next round begins."""

from functools import partial

from msgspec.structs import replace

from tetrarium.online.client.session import Client
from tetrarium.online.protocol.messages import Entered
from tetrarium.stacker.sim.match import Match
from tetrarium.views.arena import SeatView
from tetrarium.views.frames import Frame, KeyEvent, Room
from tetrarium.views.screen import Close, Request
from tetrarium.views.strokes import Stroke
from tetrarium.views.widgets import Meter, Tone

from ..context import Context
from ..games.stacker.free_board import FreeBoard, alone
from ..games.stacker.help import board_hints
from ..games.stacker.settings import seats_of
from ..input.bindings import PAUSE_KEYS
from ..layout.frame import footer
from ..scene import Scene
from .chat import news_row


def warm_up_match(context: Context, client: Client, room: Entered) -> Match:
    seat = replace(seats_of(context.preferences, 1)[0], name="Warming up")
    return Match(client.catalog, alone(room.setup, seat))


class WarmUpScene(Scene):
    def __init__(self, context: Context, client: Client, room: Entered) -> None:
        self._context, self._client = context, client
        self._follow(room)

    def _follow(self, room: Entered) -> None:
        self._room = room
        self._board = FreeBoard(self._context, partial(warm_up_match, self._context, self._client, room))

    @property
    def game_keys(self) -> frozenset[str]:
        return self._board.keys

    def key(self, event: KeyEvent) -> Request | None:
        if self._board.key(event) or event.stroke is Stroke.RELEASE:
            return None
        if event.key == "enter":
            self._client.toggle_ready()
        return Close() if event.key in PAUSE_KEYS else None

    def release_keys(self, now: int) -> None:
        self._board.release_keys()

    def pause(self, now: int) -> None:
        self._board.pause()

    def frame(self, room: Room, now: int) -> Frame:
        client = self._client
        if client.room is not None and client.room.setup != self._room.setup:
            self._follow(client.room)
        self._board.run_to(now)
        placed = self._board.viewer.lay_out(room, now, amend=self._with_readiness)
        last_row = news_row(client, room, now) or footer(room, self._hints())
        return Frame([*placed, last_row], animated=True, wake=self._board.wake)

    def _with_readiness(self, view: SeatView) -> SeatView:
        roster, me = self._client.roster, self._client.me
        if roster is None or me is None:
            return view
        ready = sum(each.readiness.ready for each in roster.players)
        tone = Tone.GOOD if me.readiness.ready else Tone.WARNING
        wanted = max(roster.least, len(roster.players))
        view = view.with_goal(replace(Meter.counting("Ready", ready, wanted), tone=tone))
        if roster.starts_in is not None:
            return replace(view, note=f"Round in {roster.starts_in} s")
        return (
            view if me.readiness.ready or me.readiness.watching else replace(view, note="You are not ready")
        )

    def _hints(self) -> tuple[tuple[str, str], ...]:
        me, board = self._client.me, self._board
        own = ("Enter", "not ready" if me and me.readiness.ready else "ready"), ("Esc", "room")
        return *own, *board_hints(board.bindings, board.match.rules, self._context.taps_only)
