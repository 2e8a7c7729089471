"""An endless duel between two bots, to be looked at."""

from collections.abc import Sequence

from msgspec.structs import replace

from tetrarium.stacker.bots.runner import bot_match
from tetrarium.views.frames import Placed, Rect, Room
from tetrarium.views.widgets import Board, Hints

from ...context import Context
from .arena import board_size
from .effects import Effects
from .viewer import viewer_of

_SMALLEST_SCALE = 0.5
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
        self._effects = Effects(self._context)

    def lay_out(self, time: int, dressed: bool, page: Sequence[Placed], room: Room) -> list[Placed]:
        if self._runner.match.over:
            self._begin(time)
        self._effects.notice(self._runner.advance(time - self._began), ())
        self._effects.advance(time, (), room)
        views = [viewer.view(self._runner.match.time) for viewer in self._viewers]
        if dressed:
            views = [self._effects.dressed(seat, view) for seat, view in enumerate(views)]
        return _flanking([replace(view.board, name="", ghost=()) for view in views], page, room)


def _flanking(boards: list[Board], page: Sequence[Placed], room: Room) -> list[Placed]:
    """As large as they can be without touching the page; none if there is no room."""
    taken = [placed.rect for placed in page if not isinstance(placed.widget, Hints)]
    menu = taken[-1]
    for scale in (scale for scale in room.scales if scale >= _SMALLEST_SCALE):
        width, height = board_size(boards[0].width, boards[0].height, scale)
        x = max(0, (menu.x - width) // 2)
        for y in range(max(0, (room.rows - height) // 2), room.rows - height):
            rects = Rect(x, y, width, height), Rect(room.columns - x - width, y, width, height)
            if not any(rect.overlaps_any(taken) for rect in rects):
                return [Placed(rect, board, scale) for rect, board in zip(rects, boards, strict=True)]
    return []
