"""An endless duel between two bots, to be looked at."""

from msgspec.structs import replace

from tetrarium.stacker.bots.runner import bot_match
from tetrarium.views.widgets import Board

from ...context import Context
from .effects import Effects
from .viewer import viewer_of

_BOT, _BPM = "skilled", 110
_OPTIONS = {"opponents": 1, "opponent_bot": "greedy", "opponent_bpm": _BPM + 10}
_HEAD_START = 9000  # ms, so that the first frame has something to show


class DemoMatch:
    def __init__(self, context: Context, time: int) -> None:
        self._context = context
        self._begin(time)

    def _begin(self, time: int) -> None:
        self._runner = bot_match(self._context.catalog, "free-for-all", 1 + time, _OPTIONS, _BOT, _BPM)
        self._runner.advance(_HEAD_START)
        self._began = time - _HEAD_START
        self._viewers = [viewer_of(self._context, seat) for seat in self._runner.match.seats]
        self._effects = Effects(self._context.preferences)

    def boards(self, time: int, dressed: bool) -> list[Board]:
        if self._runner.match.over:
            self._begin(time)
        self._effects.notice(self._runner.advance(time - self._began), ())
        self._effects.advance(time, ())
        views = [viewer.view(self._runner.match.time) for viewer in self._viewers]
        if dressed:
            views = [self._effects.dressed(seat, view) for seat, view in enumerate(views)]
        return [replace(view.board, name="", ghost=()) for view in views]
