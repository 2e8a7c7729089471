"""The screen that shows a replay of any game."""

from collections.abc import Sequence

from tetrarium.storage.playback import Playback
from tetrarium.views.frames import Frame, KeyEvent, Placed, Rect, Room
from tetrarium.views.screen import Close, Request, Screen
from tetrarium.views.timeline import LABEL_WIDTH, Mark, Timeline
from tetrarium.views.widgets import clock

from ..context import Context
from ..layout.dragging import Drag
from ..layout.frame import TooSmallError, footer
from ..scene import Scene
from .replay_clock import ReplayClock
from .viewer import Moment, Viewer, blaming_machine, share_under

_TURN_TIME = 200  # ms
_LONGEST_HEARD = 400  # ms of the game in one frame; what a longer jump passes over is not shown
_LEAD_IN = 1500  # ms before a moment, to which its key jumps
_LEEWAY = 500  # ms after a jump in which the key for the moment before passes over that one


class WatchScene(Scene):
    def __init__(self, context: Context, playback: Playback, viewer: Viewer) -> None:
        """The playback stands at its start."""
        self._context, self._playback, self._viewer, self.game = context, playback, viewer, playback.game
        self.help_mode = self.game.mode
        self._rate = 1 if self.game.real_time else 1 / _TURN_TIME
        self._start = max(self.game.start, self.game.time)
        self._length = max(0, playback.end - self._start)
        self._clock = ReplayClock(self._start, playback.end, self._rate, self._step)
        self._placed: list[Placed] = []
        viewer.follow(playback)

    def show(self, time: int, seat: int, moments: Sequence[Moment]) -> None:
        """Goes to a time and a seat, with more of its moments marked."""
        self._clock.go_to(time)
        self._viewer.turn_to(seat, moments)

    def _step(self, way: int) -> int:
        return self._playback.next_input if way > 0 else self._playback.previous_input

    def _seek(self, time: int) -> None:
        before = self.game.time
        with blaming_machine(self.game):
            events = self._playback.seek(time)
        if 0 <= self.game.time - before <= _LONGEST_HEARD * self._rate and not self._clock.held:
            self._viewer.notice(events)
        else:
            self._viewer.jumped()

    def help(self) -> Screen | None:
        return self._viewer.help()

    def key(self, event: KeyEvent) -> Request | None:
        name = self._clock.key(event)
        if name in ("page_up", "page_down", "leftshoulder", "rightshoulder") and self._viewer.moments:
            self._jump(forwards=name in ("page_down", "rightshoulder"))
        self._seek(self._clock.position_at())
        if scene := self._viewer.key(name):
            self._clock.paused = True
            self._context.scenes.append(scene)
        return Close() if name in ("escape", "start", "b") else None

    def _jump(self, forwards: bool) -> None:
        now, stops = self._clock.position_at(), [moment.time - _LEAD_IN for moment in self._viewer.moments]
        if forwards:
            self._clock.go_to(min((stop for stop in stops if stop > now), default=now))
        else:
            self._clock.go_to(max((stop for stop in stops if stop < now - _LEEWAY), default=self._start))

    def drag(self, drag: Drag) -> bool:
        if (share := share_under(self._placed, drag)) is None:
            self._clock.held = False
            return False
        self._clock.go_to(self._start + round(share * self._length))
        self._clock.held = not drag.ended
        return True

    def pause(self, now: int) -> None:
        self._clock.paused = True

    def frame(self, room: Room, now: int) -> Frame:
        self._seek(self._clock.position_at(now))
        viewer, hints = self._viewer, self._clock.hints
        above = viewer.room_above_timeline(room)
        try:
            placed = viewer.lay_out(above, now)
        except TooSmallError as error:
            raise TooSmallError(error.columns, error.rows + room.rows - above.rows) from None
        self._placed = [Placed(Rect(1, room.rows - 2, room.columns - 2, 1), self._timeline())]
        moments = [("PgUp PgDn", "moments")] * bool(viewer.moments)
        keys = footer(room, (*hints[:2], *viewer.hints, *hints[2:], *moments, ("Esc", "back")))
        return Frame([*placed, *self._placed, keys], self._clock.running or viewer.lively, viewer.wake)

    def _timeline(self) -> Timeline:
        done, length = max(0, self.game.time - self._start), max(1, self._length)
        in_words = clock if self.game.real_time else str
        where, whole = (
            in_words(max(0, time - self.game.start)) for time in (self.game.time, self._playback.end)
        )
        label = f"{self._clock.label} {where}"
        label += f"/{whole}" * (len(label + whole) + 1 < LABEL_WIDTH)
        marks = tuple(
            Mark(max(0, min(1, (moment.time - self._start) / length)), moment.sign, moment.tone)
            for moment in self._viewer.moments
        )
        return Timeline((), marks, min(1, done / length), label)
