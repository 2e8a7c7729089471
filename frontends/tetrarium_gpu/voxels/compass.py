"""Says which key goes which way."""

import math

from tetrarium.views.voxels import WAYS, key_of
from tetrarium.views.widgets import RGB
from tetrarium_shell.layout.perspective import Lens
from tetrarium_shell.look.theme import WHITE, Scheme, mixed

from ..brush import Box, Brush, Point, square
from ..glyphs import Face
from ..lists import draw_keys, keys_width

TEXT = 0.46  # the size of all words in a view


def axis_colour(scheme: Scheme, axis: int) -> RGB:
    """An axis keeps its colour through a turn."""
    colours = WHITE, mixed(scheme.water, scheme.bad, 0.55), scheme.good, scheme.accent
    return mixed(colours[axis], WHITE, 0.25 if scheme.dark else 0.5)


def draw_way(brush: Brush, way: int, keys: str, x: float, y: float, before: str = "") -> None:
    """A way's name after its keys, round a point."""
    stamp = brush.stamp(_in_a_row, way, keys, before)
    brush.put(stamp, x - stamp.width / 2, y)


def _in_a_row(brush: Brush, way: int, keys: str, before: str) -> float:
    left, colour = draw_keys(brush, 0, 0, keys), axis_colour(brush.scheme, way // 2)
    return left + brush.text(
        before + WAYS[way], Box(left, 0, 20 * brush.unit, 0), colour, TEXT, face=Face.BOLD
    )


def _stacked(brush: Brush, way: int, keys: str) -> float:
    unit, width = brush.unit, keys_width(brush, keys)
    draw_keys(brush, -width / 2, -0.25 * unit, keys)
    words = Box(-2 * unit, 0.42 * unit * bool(keys), 4 * unit, 0)
    return max(width, brush.text(WAYS[way], words, axis_colour(brush.scheme, way // 2), 0.42, 0.5, Face.BOLD))


def draw_compass(brush: Brush, lens: Lens, middle: Point, reach: float) -> None:
    """The level axes as they lie on the screen. In a turn, one shrinks into the hidden axis as the other comes out."""
    voxels, unit, angle = lens.voxels, brush.unit, lens.voxels.turn * math.pi / 2
    yaw, tilt = voxels.orbit.yaw, max(0.7, math.sin(voxels.orbit.pitch))
    arms = {
        2: (-math.sin(yaw), math.cos(yaw) * tilt, 1.0),
        3: (math.cos(yaw), math.sin(yaw) * tilt, math.cos(angle)),
        1: (math.cos(yaw), math.sin(yaw) * tilt, math.sin(angle)),
    }
    for axis, (right, down, length) in arms.items():
        if length < 0.05 or (voxels.focus is None and lens.size[axis] == 1):
            continue
        colour, norm = axis_colour(brush.scheme, axis), math.hypot(right, down)
        for way, x, y in ((2 * axis, -right, -down), (2 * axis + 1, right, down)):
            tip = middle[0] + x * reach * length, middle[1] + y * reach * length
            brush.line(middle, tip, colour, 2.5 * brush.hair)
            brush.triangle(square(*tip, 0.38 * unit), colour, angle=math.atan2(x, -y) or 1e-6)
            if length > 0.72:
                label = brush.stamp(_stacked, way, key_of(voxels, way))
                brush.put(label, tip[0] + x / norm * 1.15 * unit, tip[1] + y / norm * 0.95 * unit)
    brush.panel(square(*middle, 0.3 * unit), WHITE, unit)
