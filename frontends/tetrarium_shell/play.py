"""A falling-block round from countdown to results."""

from tetrarium.game import Outcome, fresh_seed
from tetrarium.runner.runner import Runner
from tetrarium.stacker.inputs import Stroke
from tetrarium.stacker.match import Match, stacker_mode
from tetrarium.stacker.setup import SeatSetup, line_up
from tetrarium.stacker.view import SeatViewer
from tetrarium.storage.errorlog import logged
from tetrarium.views.screen import Play, Request
from tetrarium.views.widgets import Banner, Tone

from .bindings import DEFAULT_BINDINGS, PAUSE_KEYS, RESTART_KEYS, play_hints
from .context import Context
from .controls import Controls
from .keys import KeyEvent
from .layout.arena import lay_out_arena
from .layout.frame import Frame, Room, footer
from .layout.page import lay_out_page
from .results import ResultsScreen
from .scene import Scene
from .screens.pause import PauseScreen
from .stopwatch import Stopwatch

_COUNT = 600  # ms for each number of the countdown
_LINGER = 1200  # ms between the end and the results, in which stray keys do no harm
_SKIP_STEP = 5000  # ms of game time a frame, while skipping to the end
_LONGEST_SKIP = 20 * 60_000
_BANNERS = {
    Outcome.WON: Banner("You win", Tone.GOOD),
    Outcome.LOST: Banner("Game over", Tone.BAD),
    Outcome.DRAW: Banner("Draw", Tone.WARNING),
}


class PlayScene(Scene):
    def __init__(self, context: Context, request: Play) -> None:
        self._context = context
        self._request = request
        self._controls = Controls(DEFAULT_BINDINGS)
        self._begin(3 * _COUNT)

    def _begin(self, countdown: int) -> None:
        catalog, request = self._context.catalog, self._request
        seed = fresh_seed() if request.seed is None else request.seed
        setup = line_up(
            catalog, stacker_mode(catalog, request.mode), seed, request.options, [SeatSetup("You")]
        )
        self.match = Match(catalog, setup)
        self._runner = Runner(catalog, self.match)
        self._viewers = [SeatViewer(seat) for seat in self.match.seats]
        self._stopwatch = Stopwatch(-countdown)
        self._ended_at: int | None = None
        self._skip_until: int | None = None
        self.screen = None
        for key in self._controls.held():
            self._runner.send(-countdown, 0, key)

    def rematch(self) -> None:
        self._begin(3 * _COUNT)

    def resume(self) -> None:
        self.screen = None

    def key(self, event: KeyEvent) -> Request | None:
        pressed = event.stroke is not Stroke.RELEASE
        if pressed and event.key in RESTART_KEYS:
            self._begin(_COUNT)
        elif pressed and event.key in PAUSE_KEYS:
            self.pause(event.time)
        elif pressed and event.key == "enter" and not self.match.seats[0].playing:
            self._skip_until = self.match.time + _LONGEST_SKIP
        elif key := self._controls.translate(event):
            self._runner.send(self._stopwatch.read(event.time), 0, key)
        return None

    def release_keys(self, now: int) -> None:
        for key in self._controls.release_all():
            self._runner.send(self._stopwatch.read(now), 0, key)

    def pause(self, now: int) -> None:
        if self.screen is None:
            self.release_keys(now)
            self._stopwatch.stop(now)
            if self.match.over:
                self._show_results()
            else:
                self.screen = PauseScreen(self.resume, self.rematch)

    def frame(self, room: Room, now: int) -> Frame:
        if self.screen is None:
            self._advance(now)
        if isinstance(self.screen, ResultsScreen):
            return Frame(lay_out_page(self.screen.view(), room), animated=False, wake=None)
        match = self.match
        others = [viewer.board(match.time) for viewer in self._viewers[1:]]
        placed = lay_out_arena([self._viewers[0].view(match.time)], others, room, self._banner())
        if self.screen is not None:
            return Frame(
                placed + lay_out_page(self.screen.view(), room, boxed=True), animated=False, wake=None
            )
        # Waking at the player's own deadline shows an auto-shift when it happens, not at the next frame.
        wake = self._stopwatch.when(match.seats[0].deadline)
        return Frame([*placed, footer(room, self._hints())], animated=True, wake=wake)

    def _advance(self, now: int) -> None:
        match = self.match
        self._stopwatch.start(now)
        if self._skip_until is None:
            self._runner.advance(self._stopwatch.read(now))
        else:
            self._runner.advance(match.time + _SKIP_STEP)
        if match.over and self._ended_at is None:
            self._ended_at = now
        if (self._skip_until is not None and (match.over or match.time >= self._skip_until)) or (
            self._ended_at is not None and now >= self._ended_at + _LINGER
        ):
            self._show_results()

    def _show_results(self) -> None:
        self._controls.release_all()
        notes = [logged(failure) for failure in self._runner.bot_failures]
        self.screen = ResultsScreen(self.match.mode.title, self.match.result(), notes, self.rematch)

    def _banner(self) -> Banner | None:
        match = self.match
        if self.screen is not None:
            return None
        if match.time < 0:
            return Banner(str(-(match.time // _COUNT)))
        if match.over:
            return _BANNERS[match.referee.outcome(0)]
        return None if match.seats[0].playing else Banner("Out", Tone.BAD)

    def _hints(self) -> tuple[tuple[str, str], ...]:
        if not self.match.seats[0].playing:
            return ("Enter", "skip to the results"), ("R", "restart"), ("Esc", "pause")
        return play_hints(DEFAULT_BINDINGS, self.match.rules.hold, self._context.taps_only)
