"""The screen that shows a replay of any game."""

from tetrarium.storage.playback import Playback
from tetrarium.views.frames import Frame, KeyEvent, Room
from tetrarium.views.screen import Close, Request, Screen
from tetrarium.views.widgets import Meter, Tone, clock

from ..context import Context
from ..layout.frame import footer
from ..scene import Scene
from .replay_clock import ReplayClock
from .viewer import Viewer, blaming_machine

_TURN_TIME = 200  # ms
_LONGEST_HEARD = 400  # ms of the game in one frame; what a longer jump passes over is not shown


class WatchScene(Scene):
    def __init__(self, context: Context, playback: Playback, viewer: Viewer) -> None:
        self._context, self._playback, self._viewer, self.game = context, playback, viewer, playback.game
        self.help_mode = self.game.mode
        self._rate = 1 if self.game.real_time else 1 / _TURN_TIME
        self._clock = ReplayClock(self.game.start, playback.end, self._rate, self._step)

    def _step(self, way: int) -> int:
        return self._playback.next_input if way > 0 else self._playback.previous_input

    def _seek(self, time: int) -> None:
        before = self.game.time
        with blaming_machine(self.game):
            events = self._playback.seek(time)
        if 0 <= self.game.time - before <= _LONGEST_HEARD * self._rate:
            self._viewer.notice(events)
        else:
            self._viewer.jumped()

    def help(self) -> Screen | None:
        return self._viewer.help()

    def key(self, event: KeyEvent) -> Request | None:
        name = self._clock.key(event)
        self._seek(self._clock.position_at())
        if scene := self._viewer.key(name):
            self._clock.paused = True
            self._context.scenes.append(scene)
        return Close() if name in ("escape", "start", "b") else None

    def pause(self, now: int) -> None:
        self._clock.paused = True

    def frame(self, room: Room, now: int) -> Frame:
        self._seek(self._clock.position_at(now))
        game, label, hints = self.game, self._clock.label, self._clock.hints
        done, length = game.time - game.start, max(0, self._playback.end - game.start)
        if game.real_time:
            progress = Meter(label, clock(length), done // 100, length // 100, Tone.ACCENT)
        else:
            progress = Meter(label, f"{done}/{length}", done, length, Tone.ACCENT)
            hints = (label, f"of {length} turns"), *hints
        placed = self._viewer.lay_out(room, now, progress)
        placed.append(footer(room, (*hints, *self._viewer.hints, ("Esc", "back"))))
        return Frame(placed, self._clock.running or self._viewer.lively, self._viewer.wake)
