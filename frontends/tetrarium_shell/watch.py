"""The replay viewer."""

from functools import partial
from pathlib import Path

from tetrarium.runner.playback import Playback
from tetrarium.stacker.inputs import Stroke
from tetrarium.storage.replays import open_replay
from tetrarium.views.screen import Close, Request
from tetrarium.views.widgets import Meter, Tone, clock

from .context import Context
from .keys import KeyEvent
from .layout.arena import lay_out_arena
from .layout.frame import Frame, Room, footer
from .play import PlayScene
from .rounds import taken_over
from .scene import Scene

_SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)
_JUMP = 5000
_LONGEST_FRAME = 1000


class WatchScene(Scene):
    def __init__(self, context: Context, path: Path) -> None:
        replay, self._catalog, match = open_replay(path, context.catalog)
        self._context = context
        self._playback = Playback(match, replay.entries(), replay.end)
        self._viewers = context.viewers(match)
        self._start = match.setup.start
        self._position = float(self._start)
        self._speed = _SPEEDS.index(1)
        self._seat = 0
        self._paused = False
        self._last_frame: int | None = None

    def key(self, event: KeyEvent) -> Request | None:
        playback = self._playback
        match "" if event.stroke is Stroke.RELEASE else event.key.removeprefix("pad_"):
            case "escape" | "start":
                return Close()
            case "space" | "enter":
                self._paused = not self._paused
            case "left" | "right" as way:
                self._position += _JUMP if way == "right" else -_JUMP
            case "up" | "down" as way:
                self._speed = max(0, min(len(_SPEEDS) - 1, self._speed + (1 if way == "up" else -1)))
            case "period":
                self._paused, self._position = True, playback.next_input
            case "comma":
                earlier = (
                    entry.time for entry in reversed(playback.match.log) if entry.time < int(self._position)
                )
                self._paused, self._position = True, next(earlier, self._start)
            case "tab":
                self._seat = (self._seat + 1) % len(self._viewers)
            case "t" if playback.match.seats[self._seat].playing:
                self._paused = True
                new_round = partial(taken_over, self._catalog, playback.match, self._seat)
                self._context.scenes.append(PlayScene(self._context, new_round))
            case digit if digit.isdecimal():
                self._position = self._start + (playback.end - self._start) * int(digit) / 10
        self._move_to(self._position)
        return None

    def pause(self, now: int) -> None:
        self._paused = True

    def _move_to(self, position: float) -> None:
        self._position = min(self._playback.end, max(self._start, position))
        self._playback.seek(int(self._position))

    def frame(self, room: Room, now: int) -> Frame:
        playback, speed = self._playback, _SPEEDS[self._speed]
        elapsed = (
            0 if self._paused or self._last_frame is None else min(now - self._last_frame, _LONGEST_FRAME)
        )
        self._move_to(self._position + elapsed * speed)
        running = not self._paused and self._position < playback.end
        self._last_frame = now if running else None
        time, length = playback.match.time, playback.end - self._start
        label = f"×{speed:g}" if running else "Paused" if self._paused else "End"
        progress = Meter(
            label, clock(max(0, length)), (time - self._start) // 100, length // 100, Tone.ACCENT
        )
        view = self._viewers[self._seat].view(time).with_goal(progress)
        others = [viewer.board(time) for seat, viewer in enumerate(self._viewers) if seat != self._seat]
        hints = (
            ("Space", "play" if self._paused else "pause"), ("←→", "seek"), ("↑↓", "speed"), (",.", "step"),
            *[("Tab", "seat")] * bool(others), ("T", "take over"), ("Esc", "back"), ("0-9", "jump"),
        )  # fmt: skip
        return Frame([*lay_out_arena([view], others, room), footer(room, hints)], running, wake=None)
