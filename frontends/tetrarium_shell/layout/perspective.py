"""Where voxels fall on the screen when they are drawn in depth. The window draws by it, and the mouse points by it.

Space has x to the right, y up and z towards the back, with a cell as its unit and the cell in focus at its origin.
"""

import math
from typing import NamedTuple

from msgspec.structs import asdict

from tetrarium.views.frames import Rect
from tetrarium.views.voxels import Marker, Voxels, in_four, level_axes

Vector = tuple[float, float, float]
Cell = tuple[int, int, int, int]

_FOCUS_DISTANCE = 20  # cells from the eye
_CELLS_SHOWN, _CELLS_IN_AN_INSET = 8.6, 7.5  # from top to bottom
_INSET_SHARE = 0.205  # of the width
_MARGIN_SHARE = 0.19
_GAP = 0.008
_NEAR_A_MARK = 0.45  # cells


class Orbit(NamedTuple):
    """Where the eye is. Angles are in radians: to the right of straight on, and above the level."""

    yaw: float
    pitch: float
    zoom: float = 1


CLOSE_UP, OVERVIEW = Orbit(math.radians(20), math.radians(50)), Orbit(math.radians(24), math.radians(31))


class SeenVoxels(Voxels, frozen=True):
    """Voxels with what the shell keeps between frames, for a frontend that has perspective."""

    orbit: Orbit = OVERVIEW
    turn: float = 0  # through the fourth dimension: 0, or 1 when `swapped`, or on the way
    glide: Vector = (0, 0, 0)  # where the eye looks, while it catches up with the focus
    glide_time: int = 120  # ms
    origin: Cell = (0, 0, 0, 0)  # of these cells, in a larger world
    hurt: float = 0  # from 1 down, after the player was wounded

    def __post_init__(self) -> None:
        """It is made for every frame, of voxels that have been checked."""


def seen(voxels: Voxels) -> SeenVoxels:
    if isinstance(voxels, SeenVoxels):
        return voxels
    return SeenVoxels(
        **asdict(voxels),
        orbit=OVERVIEW if voxels.focus is None else CLOSE_UP,
        turn=level_axes(voxels)[0] == 1,
    )


class Pane(NamedTuple):
    """The part of a view that shows one slice. It is measured from the view's top left, as the view's size is."""

    x: float  # of its middle
    y: float
    width: float
    height: float
    scale: float  # the size of a cell at the origin
    slice: int  # along the hidden axis: from the focus if there is one, and else from the first


class Lens:
    """A view of some voxels, of this size in any square unit. With a focus, its first pane is the main one."""

    def __init__(self, voxels: SeenVoxels, width: float, height: float) -> None:
        self.voxels, (self.across, self.hidden) = voxels, level_axes(voxels)
        self.size = in_four(voxels.size, 1)
        yaw, pitch, _ = voxels.orbit
        self.right: Vector = math.cos(yaw), 0, -math.sin(yaw)
        self.up: Vector = -math.sin(pitch) * math.sin(yaw), math.cos(pitch), -math.sin(pitch) * math.cos(yaw)
        self.near: Vector = math.cos(pitch) * math.sin(yaw), math.sin(pitch), math.cos(pitch) * math.cos(yaw)
        if voxels.focus is None:
            self.middle = tuple((side - 1) / 2 for side in self.size)
            self.distance = 3 * math.hypot(self.size[0], self.size[2], self.size[self.across])
            self.panes = self._side_by_side(width, height)
        else:
            self.middle, self.distance = in_four(voxels.focus), _FOCUS_DISTANCE
            self.panes = self._with_insets(width, height)

    def _side_by_side(self, width: float, height: float) -> list[Pane]:
        """In as many rows as makes them largest. Their size does not change with the yaw."""
        count, (_, pitch, zoom) = self.size[self.hidden], self.voxels.orbit
        margin = min(
            _MARGIN_SHARE * width, 0.28 * height
        )  # for a compass on the left, and labels on the right
        before, after = (
            margin * bool(self.voxels.keys),
            0.7 * margin * any(mark.label for mark in self.voxels.marks),
        )
        width -= before + after
        girth = math.hypot(self.size[2], self.size[self.across])
        tall = 1.1 * (self.size[0] * math.cos(pitch) + girth * abs(math.sin(pitch))) + 0.6
        wide = 1.15 * girth + 0.6
        scale, columns = max(
            (min(width / each / wide, 0.92 * height / math.ceil(count / each) / tall), each)
            for each in range(1, count + 1)
        )
        across, down = min(width / columns, 1.5 * wide * scale * zoom), height / math.ceil(count / columns)
        left = before + (width - across * (columns - 1)) / 2
        return [
            Pane(left + n % columns * across, (n // columns + 0.5) * down, across, down, scale * zoom, n)
            for n in range(count)
        ]

    def _with_insets(self, width: float, height: float) -> list[Pane]:
        zoom, gap = self.voxels.orbit.zoom, _GAP * width
        height -= gap / 2
        if self.size[self.hidden] == 1 or width < 1.4 * height:
            return [Pane(width / 2, height / 2, width, height, zoom * min(width, height) / _CELLS_SHOWN, 0)]
        side = _INSET_SHARE * width
        tall = min(side, (height - gap) / 2)
        scale = zoom * tall / _CELLS_IN_AN_INSET
        return [
            Pane(width / 2, height / 2, width - 2 * (side + gap), height, zoom * height / _CELLS_SHOWN, 0),
            Pane(side / 2, tall / 2, side, tall, scale, -1),
            Pane(width - side / 2, tall / 2, side, tall, scale, 1),
        ]

    def place_of(self, cell: tuple[int, ...]) -> tuple[Vector, int]:
        """The middle of a cell, and its slice as a pane counts it."""
        cell, middle = in_four(cell), self.middle
        place = cell[self.across] - middle[self.across], middle[0] - cell[0], cell[2] - middle[2]
        return place, cell[self.hidden] - (0 if self.voxels.focus is None else int(middle[self.hidden]))

    def project(self, pane: Pane, place: Vector) -> tuple[float, float]:
        glide = self.voxels.glide
        place = place[0] - glide[0], place[1] - glide[1], place[2] - glide[2]
        scale = pane.scale * self.distance / max(1, self.distance - _dot(place, self.near))
        return pane.x + scale * _dot(place, self.right), pane.y - scale * _dot(place, self.up)

    def cell_at(self, x: float, y: float) -> Cell | None:
        """In a view with a focus: the cell of the labelled mark at a point, or the one on the focus's layer."""
        pane = next(
            (p for p in self.panes if abs(x - p.x) < p.width / 2 and abs(y - p.y) < p.height / 2), None
        )
        if pane is None:
            return None

        def distance(mark: Marker) -> float:
            place, own = self.place_of(mark.cell)
            shown = own == pane.slice or not pane.slice
            return math.dist((x, y), self.project(pane, place)) / pane.scale if shown else math.inf

        nearest = min((mark for mark in self.voxels.marks if mark.label), key=distance, default=None)
        if nearest is not None and distance(nearest) < _NEAR_A_MARK:
            return in_four(nearest.cell)
        eye = [self.distance * part for part in self.near]
        way = [
            ((x - pane.x) * right + (pane.y - y) * up) / pane.scale - start
            for right, up, start in zip(self.right, self.up, eye, strict=True)
        ]
        if way[1] >= 0:
            return None
        reach, cell = (-0.5 - eye[1]) / way[1], [int(part) for part in self.middle]
        cell[self.across] += round(eye[0] + reach * way[0])
        cell[2] += round(eye[2] + reach * way[2])
        cell[self.hidden] += pane.slice
        return in_four(cell) if all(0 <= n < side for n, side in zip(cell, self.size, strict=True)) else None


def spare_corner(voxels: SeenVoxels, rect: Rect) -> Rect | None:
    """The whole units that a view with a focus leaves free below its right inset, if it has one."""
    *others, inset = Lens(voxels, rect.width / 2, rect.height).panes
    width, top = int(2 * inset.width) - 1, math.ceil(inset.height + 0.45)
    return (
        Rect(rect.x + rect.width - width - 1, rect.y + top, width, rect.height - top - 1) if others else None
    )


def _dot(one: Vector, other: Vector) -> float:
    return one[0] * other[0] + one[1] * other[1] + one[2] * other[2]
