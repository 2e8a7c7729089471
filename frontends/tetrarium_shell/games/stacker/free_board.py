"""A board to play on while something else is going on. It sets no record, and starts again when it ends."""

from collections.abc import Callable

from msgspec.structs import replace

from tetrarium.core.game import fresh_seed
from tetrarium.stacker.rules.setup import SeatSetup, Setup
from tetrarium.stacker.sim.match import Match
from tetrarium.views.arena import SeatView
from tetrarium.views.frames import KeyEvent
from tetrarium.views.strokes import Stroke

from ...context import Context
from ...input.bindings import RESTART_KEYS
from ..stopwatch import Stopwatch
from .settings import controls_of
from .viewer import RoundViewer, viewer_of


def alone(setup: Setup, seat: SeatSetup) -> Setup:
    """A round's rules for one seat, with other pieces."""
    return replace(setup, seed=fresh_seed(), seats=(seat,), start=0, online=False, viewpoint=0)


class FreeBoard:
    """`prefix` starts the names of its player's settings."""

    def __init__(self, context: Context, new_match: Callable[[], Match], prefix: str = "") -> None:
        self._context, self._new_match = context, new_match
        self.bindings = context.preferences.section(f"{prefix}keys")
        self._controls = controls_of(context.preferences, prefix)
        self.begin()

    def begin(self) -> None:
        self.match = match = self._new_match()
        match.advance(0)
        self._stopwatch = Stopwatch(0)
        self.viewer = RoundViewer(self._context, match.seats, [0], lambda _: match.time)
        self._plain_viewer = viewer_of(self._context, match.seats[0])
        for key in self._controls.held():
            match.apply(0, key)

    @property
    def keys(self) -> frozenset[str]:
        return self._controls.keys

    @property
    def wake(self) -> int | None:
        """When it next changes by itself."""
        return self._stopwatch.when(self.match.deadline)

    def view(self) -> SeatView:
        """Without the effects and the layout that `viewer` adds."""
        return self._plain_viewer.view(self.match.time)

    def key(self, event: KeyEvent) -> bool:
        """True if the key was the board's."""
        if event.key in self.keys:
            if key := self._controls.translate(event):
                self.run_to(event.time)
                self.viewer.notice(self.match.apply(0, key), ())
        elif event.key in RESTART_KEYS and event.stroke is not Stroke.RELEASE:
            self.begin()
        else:
            return False
        return True

    def run_to(self, now: int) -> None:
        if self.match.over:
            self.begin()
        self._stopwatch.start(now)
        self.viewer.notice(self.match.advance(max(self.match.time, self._stopwatch.read(now))), ())

    def release_keys(self) -> None:
        for key in self._controls.release_all():
            self.match.apply(0, key)

    def pause(self) -> None:
        self.release_keys()
        self._stopwatch = Stopwatch(self.match.time)
