"""The main menu, with two bots duelling either side of it."""

from tetrarium.views.frames import Frame, Placed, Rect, Room
from tetrarium.views.screen import Request, ScreenInput
from tetrarium.views.widgets import Board, Emblem, Hints

from .context import Context
from .games.stacker.demo import DemoMatch
from .layout.arena import board_size
from .scene import ScreenScene
from .screens.home import HomeScreen

_PATIENCE = 20_000  # ms after the player's last sign of life at which the bots come to rest
_FINE_FRAME = 16  # ms between frames
_COARSE_FRAME = 100  # where nothing moves by less than a cell
_TURN_TIME = 9000  # ms in which the emblem turns by a radian
_SMALLEST_SCALE = 0.5


class TitleScene(ScreenScene):
    def __init__(self, context: Context) -> None:
        super().__init__(HomeScreen(context))
        self._context = context
        self._demo: DemoMatch | None = None
        self._shown_at: int | None = None
        self._seen = False
        self._time = 0  # runs only while the bots do
        self._page: tuple[Room, list[Placed]] | None = None

    def command(self, given: ScreenInput) -> Request | None:
        self._page = None
        return super().command(given)

    def tick(self, now: int) -> int | None:
        if self._context.scenes[-1] is not self:
            self._page = self._demo = self._shown_at = None  # settings and plugins may be changing
        return None

    def frame(self, room: Room, now: int) -> Frame:
        if self._page is None or self._page[0] != room:
            self._page = room, super().frame(room, now).placed
        page, context = self._page[1], self._context
        if not self._seen:  # the program's first frame does not wait for the bots' head start
            self._seen = True
            return Frame(page, animated=False, wake=now)
        stirred = context.stirred_at
        awake = context.preferences["general.motion"] and stirred is not None and now - stirred < _PATIENCE
        if awake and self._shown_at is not None:
            self._time += min(now - self._shown_at, 4 * _COARSE_FRAME)
        self._shown_at = now
        if self._demo is None:
            self._demo = DemoMatch(context, self._time)
        boards = _flanking(self._demo.boards(self._time, awake), page, room)
        emblem = Placed(Rect(0, 0, room.columns, room.rows), Emblem(0.6 + self._time / _TURN_TIME))
        period = _FINE_FRAME if room.smooth else _COARSE_FRAME
        wake = now + period if awake and (boards or room.smooth) else None
        return Frame([*[emblem] * room.smooth, *boards, *page], animated=False, wake=wake)


def _flanking(boards: list[Board], page: list[Placed], room: Room) -> list[Placed]:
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
