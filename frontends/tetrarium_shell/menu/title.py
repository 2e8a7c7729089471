"""The main menu, with a game playing itself either side of it."""

from tetrarium.views.frames import Frame, Placed, Rect, Room
from tetrarium.views.screen import Request, ScreenInput
from tetrarium.views.widgets import Emblem

from ..context import Context
from ..games.presenters import Demo, main_presenter
from ..scene import ScreenScene
from .home import HomeScreen

_PATIENCE = 20_000  # ms after the player's last sign of life at which the bots come to rest
_FINE_FRAME = 50  # ms between frames; it is only a backdrop, and a key brings a frame at once
_COARSE_FRAME = 100  # where nothing moves by less than a cell
_TURN_TIME = 9000  # ms in which the emblem turns by a radian


class TitleScene(ScreenScene):
    def __init__(self, context: Context) -> None:
        super().__init__(HomeScreen(context))
        self._context = context
        self._demo: Demo | None = None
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
        active = context.active_at
        awake = context.preferences["general.motion"] and active is not None and now - active < _PATIENCE
        if awake and self._shown_at is not None:
            self._time += min(now - self._shown_at, 4 * _COARSE_FRAME)
        self._shown_at = now
        if self._demo is None:
            self._demo = main_presenter(context.catalog).demo(context, self._time)
        boards = self._demo(self._time, awake, page, room) if self._demo else []
        emblem = Placed(Rect(0, 0, room.columns, room.rows), Emblem(0.6 + self._time / _TURN_TIME))
        period = _FINE_FRAME if room.smooth else _COARSE_FRAME
        wake = now + period if awake and (boards or room.smooth) else None
        return Frame([*[emblem] * room.smooth, *boards, *page], animated=False, wake=wake)
