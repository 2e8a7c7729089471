"""The map as a grid of flat slices."""

from msgspec.structs import replace

from tetrarium.roguelike.knowledge import Knowledge
from tetrarium.roguelike.level import Point
from tetrarium.roguelike.run import Run
from tetrarium.roguelike.view import slices_of
from tetrarium.views.frames import Placed, Rect, Room
from tetrarium.views.slices import Slices, slant_of

from ...preferences import Preferences
from .settings import direction_keys


def _odd(number: int) -> int:
    return number - 1 + number % 2


def view_size(columns: int, rows: int, skew: float) -> Point:
    """The largest view that fits this many cells."""
    across = 7 if columns >= 140 else 5 if columns >= 45 else 3
    down = 5 if rows >= 39 else 3
    depth = _odd(min((rows + 1) // down - 1, 9, int(columns // across / (1 + skew))))
    return down, across, depth, _odd(min(17, columns // across - slant_of(depth, skew)))


class SliceView:
    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences
        self._centre: Point = (0, 0, 0, 0)
        self._scroll_from, self._scroll_began = (0, 0), 0
        self._map: tuple[object, Placed] | None = None
        self._tile = (1.0, 1.0)
        self.lively = False  # it wants more frames

    def point_at(self, x: float, y: float) -> Point | None:
        if self._map is None:
            return None
        rect, slices = self._map[1].rect, self._map[1].widget
        assert isinstance(slices, Slices)
        index = slices.index_at((x - rect.x) / self._tile[0], (y - rect.y - 1) / self._tile[1])
        if index is None:
            return None
        point = []
        for middle, length in reversed(list(zip(self._centre, slices.size, strict=True))):
            index, place = divmod(index, length)
            point.append(middle - length // 2 + place)
        return point[3], point[2], point[1], point[0]

    def placed(
        self,
        run: Run,
        known: Knowledge,
        centre: Point,
        cursor: Point | None,
        area: Rect,
        room: Room,
        now: int,
    ) -> Placed:
        self._tile = wide, high = room.tile
        size = view_size(int(area.width / wide), int((area.height - 1) / high), room.skew)
        if centre[:2] != self._centre[:2]:
            step = centre[1] - self._centre[1], centre[0] - self._centre[0]
            self._scroll_from, self._scroll_began = step if max(map(abs, step)) == 1 else (0, 0), now
        self._centre, isometric = centre, self._preferences["tetraworld.map_style"] == "isometric"
        key = run.world, run.progress.turns, centre, size, area, isometric, cursor
        if self._map is None or self._map[0] != key:
            slices = slices_of(run, known, centre, size, isometric, cursor, direction_keys(self._preferences))
            slices = replace(slices, skew=room.skew)
            columns, rows = slices.extent
            self._map = key, Placed(area.centre(round(columns * wide), 1 + round(rows * high)), slices, high)
        placed, duration = (
            self._map[1],
            self._preferences["tetraworld.scroll_time"] * self._preferences["general.motion"],
        )
        self.lively = any(self._scroll_from) and now - self._scroll_began < duration
        if not self.lively:
            return placed
        left = 1 - (now - self._scroll_began) / duration
        return placed._replace(
            widget=replace(placed.widget, scroll=(self._scroll_from[0] * left, self._scroll_from[1] * left))
        )
