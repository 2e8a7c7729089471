"""The replay viewer for a roguelike."""

from tetrarium.roguelike.run import Run
from tetrarium.storage.playback import Playback
from tetrarium.views.frames import Frame, KeyEvent, Room
from tetrarium.views.screen import Close, Request, Screen

from ...context import Context
from ...layout.frame import footer
from ...look.cues import Tune
from ...scene import Scene
from ..transport import Transport
from .camera import Camera
from .screens import help_screen

_TURN_TIME = 200


class RunWatchScene(Scene):
    def __init__(self, context: Context, playback: Playback) -> None:
        self._playback = playback
        assert isinstance(playback.game, Run)
        self._context, self._run = context, playback.game
        self._camera = Camera(context.preferences)
        self._transport = Transport(0, playback.end, 1 / _TURN_TIME, lambda way: playback.game.time + way)

    def help(self) -> Screen:
        return help_screen(self._run, self._context.preferences)

    def key(self, event: KeyEvent) -> Request | None:
        name = self._transport.key(event)
        self._playback.seek(self._transport.position_at())
        return Close() if name in ("escape", "start", "b") else None

    def pause(self, now: int) -> None:
        self._transport.paused = True

    def frame(self, room: Room, now: int) -> Frame:
        transport, self._context.tune = self._transport, Tune.DEPTHS
        self._playback.seek(transport.position_at(now))
        hints = (transport.label, f"of {self._playback.end} turns"), *transport.hints, ("Esc", "back")
        placed = self._camera.lay_out(self._run, room, now)
        return Frame([*placed, footer(room, hints)], transport.running or self._camera.lively, wake=None)
