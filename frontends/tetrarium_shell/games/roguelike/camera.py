"""Which part of the four-dimensional map is shown, in which view, and what stands round it."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from tetrarium.core.errors import TetrariumError
from tetrarium.kernels.reach import Flag
from tetrarium.roguelike.knowledge import Knowledge
from tetrarium.roguelike.level import Point
from tetrarium.roguelike.run import Run
from tetrarium.views.frames import Placed, Rect, Room
from tetrarium.views.widgets import Legend

from ...context import Context
from ...layout.frame import TooSmallError
from ...layout.perspective import Lens, SeenVoxels, spare_corner
from ...layout.tags import tagged_at
from .dashboard import Dashboard
from .settings import direction_keys
from .slice_view import SliceView
from .solid_view import voxels_of

_SMALLEST = 80, 23  # a replay's timeline takes a row of the usual 24
_SIDE_PANEL = 34
_SIDE_PANEL_FROM = 140  # columns
_HURT_TIME = 300
_BELOW = 4  # rows for threats and messages


class Camera:
    """It follows the player, unless it has been panned or a cursor is out."""

    def __init__(self, context: Context) -> None:
        self._context, self._preferences = context, context.preferences
        self.pan: Point = (0, 0, 0, 0)
        self.cursor: Point | None = None
        self.hover: Point | None = None
        self.swapped = False  # in the solid view, ana and kata lie across it
        self.compass: Sequence[str] = tuple(direction_keys(self._preferences))  # the keys that go each way
        self.controls: tuple[tuple[str, str], ...] = ()  # the view's own keys, shown in it if there is room
        self.perspective = False  # the frontend can show the solid view
        self._slices = SliceView(self._preferences)
        self._voxels: tuple[object, SeenVoxels] | None = None
        self._dashboard: tuple[object, list[Placed]] | None = None
        self._known: tuple[object, Knowledge] | None = None
        self._area = Rect(0, 0, 0, 0)
        self._hit_points = self._hurt_until = 0
        self.lively = False  # it wants more frames

    @property
    def solid(self) -> bool:
        return self.perspective and self._preferences["tetraworld.view"] == "solid"

    def change_view(self) -> None:
        if self.perspective:
            with suppress(TetrariumError):  # it holds for now even if it cannot be saved
                self._preferences.change("tetraworld.view", "slices" if self.solid else "solid")

    def turn(self) -> None:
        self.swapped ^= self.solid

    def point_at(self, x: float, y: float, voxels: SeenVoxels | None) -> Point | None:
        """`voxels` are those of the last frame, as they were seen."""
        if not self.solid:
            return self._slices.point_at(x, y)
        if voxels is None or self._known is None:
            return None
        area, known = self._area, self._known[1]
        lens, place = Lens(voxels, area.width / 2, area.height), ((x - area.x) / 2, y - area.y)
        cell = mark.cell if (mark := tagged_at(lens, *place)) else lens.cell_at(*place)
        if cell is None:
            return None
        a, b, c, d = (n + first for n, first in zip(cell, voxels.origin, strict=True))
        level, flags = known.level, known._memory.flags
        if not level.tiles[a, b, c, d]:
            return None
        if flags[a, b, c, d] & Flag.SOLID:  # what is seen of a ledge is its top
            return (
                (a - 1, b, c, d)
                if a and not flags[a - 1, b, c, d] & (Flag.SOLID | Flag.UNKNOWN)
                else (a, b, c, d)
            )
        rest = known._memory.terrain.fall(level.cell((a, b, c, d)))
        return (a, b, c, d) if rest is None else level.point(rest)

    def lay_out(self, run: Run, room: Room, now: int, warning: str = "") -> list[Placed]:
        """Uses all but the room's last row."""
        if room.columns < _SMALLEST[0] or room.rows < _SMALLEST[1]:
            raise TooSmallError(*_SMALLEST)
        self.perspective, moment = room.perspective, (run.world, run.progress.turns, run.over)
        if self._known is None or self._known[0] != moment:
            self._known = moment, run.view()
        known, side = self._known[1], _SIDE_PANEL * (room.columns >= _SIDE_PANEL_FROM)
        self._area = area = Rect(0, 1, room.columns - side, room.rows - 2 - _BELOW)
        a, b, c, d = (n + by for n, by in zip(known.level.point(known.cell), self.pan, strict=True))
        centre, cursor = self.cursor or (a, b, c, d), self.cursor or self.hover
        if self.solid:
            self._area = area._replace(x=1, width=area.width - 2)
            view, *corner = self._solid(run, known, centre, cursor)
        else:
            view, corner = self._slices.placed(run, known, centre, cursor, area, room, now), []
        self.lively = not self.solid and self._slices.lively
        key = (
            moment,
            room,
            cursor,
            warning,
            self.solid,
            run.progress.messages[-3:],
            direction_keys(self._preferences),
        )
        if self._dashboard is None or self._dashboard[0] != key:
            dashboard = Dashboard(run, known, self._preferences, room, self.solid)
            placed = dashboard.status(area.width)
            placed += dashboard.notes(Rect(0, area.y + area.height, area.width, _BELOW), cursor, warning)
            placed += dashboard.side_panel(Rect(area.width, 1, side, room.rows - 3)) if side else ()
            self._dashboard = key, placed
        return [self._with_wound(view, known, now), *corner, *self._dashboard[1]]

    def _solid(self, run: Run, known: Knowledge, centre: Point, cursor: Point | None) -> list[Placed]:
        scheme, area = self._context.scheme, self._area
        key = run.world, run.progress.turns, centre, cursor, scheme
        if self._voxels is None or self._voxels[0] != key:
            self._voxels = key, voxels_of(run, known, centre, cursor, scheme)
        glide_time = self._preferences["tetraworld.scroll_time"]
        voxels = replace(self._voxels[1], swapped=self.swapped, keys=self.compass, glide_time=glide_time)
        corner = spare_corner(voxels, area)
        if corner is None or not self.controls:
            return [Placed(area, voxels)]
        return [Placed(area, voxels), Placed(corner, Legend(self.controls[: corner.height]))]

    def _with_wound(self, placed: Placed, known: Knowledge, now: int) -> Placed:
        if known.hit_points < self._hit_points and self._preferences["general.effects"]:
            self._hurt_until = now + _HURT_TIME
        self._hit_points = known.hit_points
        if now >= self._hurt_until:
            return placed
        self.lively = True
        return placed._replace(widget=replace(placed.widget, hurt=(self._hurt_until - now) / _HURT_TIME))
