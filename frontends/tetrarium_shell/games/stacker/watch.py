"""The replay viewer."""

from functools import partial

from tetrarium.stacker.sim.match import Match
from tetrarium.storage.playback import Playback
from tetrarium.views.frames import Frame, KeyEvent, Room
from tetrarium.views.screen import Close, Request
from tetrarium.views.widgets import Meter, Tone, clock

from ...context import Context
from ...layout.frame import footer
from ...scene import Scene
from ..transport import Transport
from .play import PlayScene
from .rounds import taken_over
from .viewer import RoundViewer

_LONGEST_HEARD = 400  # ms of the game in one frame; what a longer jump passes over is not shown


class WatchScene(Scene):
    def __init__(self, context: Context, playback: Playback) -> None:
        match = playback.game
        assert isinstance(match, Match)
        self._match, self._catalog = match, match.catalog
        self._context = context
        self._playback = playback
        self._start = match.setup.start
        self._transport = Transport(self._start, playback.end, 1, self._next_input)
        self._seat = match.setup.viewpoint
        self._viewer = RoundViewer(context, match.seats, [self._seat], lambda _: match.time)

    def _next_input(self, way: int) -> int:
        match = self._match
        earlier = (entry.time for entry in reversed(match.log) if entry.time < match.time)
        return self._playback.next_input if way > 0 else next(earlier, self._start)

    def _seek(self, time: int) -> None:
        match = self._match
        before, events, attacks = match.time, self._playback.seek(time), match.referee.take_attacks()
        if 0 <= match.time - before <= _LONGEST_HEARD:
            self._viewer.notice(events, attacks)

    def key(self, event: KeyEvent) -> Request | None:
        name, match = self._transport.key(event), self._match
        self._seek(self._transport.position_at())
        if name == "tab":
            self._seat = (self._seat + 1) % len(match.seats)
            self._viewer.foremost = [self._seat]
        elif name == "t" and match.seats[self._seat].playing:
            self._transport.paused = True
            self._context.scenes.append(
                PlayScene(self._context, partial(taken_over, self._catalog, match, self._seat))
            )
        return Close() if name in ("escape", "start", "b") else None

    def pause(self, now: int) -> None:
        self._transport.paused = True

    def frame(self, room: Room, now: int) -> Frame:
        playback, transport = self._playback, self._transport
        self._seek(transport.position_at(now))
        time, length = self._match.time, max(0, playback.end - self._start)
        progress = Meter(
            transport.label, clock(length), (time - self._start) // 100, length // 100, Tone.ACCENT
        )
        placed = self._viewer.lay_out(room, now, amend=lambda view: view.with_goal(progress))
        others = len(self._match.seats) - 1
        hints = *transport.hints, *[("Tab", "seat")] * bool(others), ("T", "take over"), ("Esc", "back")
        return Frame([*placed, footer(room, hints)], transport.running or self._viewer.lively, wake=None)
