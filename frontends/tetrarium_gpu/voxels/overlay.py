"""What is flat in a view of voxels: its panes and their titles, the compass, and the tags of marks."""

import math

from tetrarium.views.voxels import Marker, Model, Voxels, key_of
from tetrarium_shell.layout.perspective import Lens, Pane, Vector, seen
from tetrarium_shell.layout.tags import CREATURES
from tetrarium_shell.look.theme import WHITE, mixed

from ..brush import Box, Brush, Point, square
from ..glyphs import Face
from .compass import TEXT, axis_colour, draw_compass, draw_way
from .tags import draw_tags

_SMALLEST_WITH_A_COMPASS = 9  # rows


def draw_voxels(brush: Brush, box: Box, voxels: Voxels) -> None:
    lens = Lens(seen(voxels), box.width, box.height)
    if voxels.focus is None:
        _whole(brush, box, lens)
    else:
        _close_up(brush, box, lens)


def _box_of(box: Box, pane: Pane) -> Box:
    left, top = box.x + pane.x - pane.width / 2, box.y + pane.y - pane.height / 2
    return Box(round(left), round(top), round(pane.width), round(pane.height))


def _on_screen(box: Box, lens: Lens, pane: Pane, place: Vector) -> Point:
    x, y = lens.project(pane, place)
    return box.x + x, box.y + y


def _whole(brush: Brush, box: Box, lens: Lens) -> None:
    scheme, unit, voxels, count = brush.scheme, brush.unit, lens.voxels, len(lens.panes)
    brush.panel(box.inset(0.2 * unit), scheme.well, 0.32 * unit, 0.75 if scheme.dark else 1)
    for pane in lens.panes:
        _cage(brush, box, lens, pane)
    brush.picture(box)
    _notes(brush, box, lens)
    if box.height < _SMALLEST_WITH_A_COMPASS * unit:
        return
    if count > 1:
        for more, pane in enumerate((lens.panes[0], lens.panes[-1])):
            area = _box_of(box, pane)
            way = 2 * lens.hidden + more
            draw_way(brush, way, key_of(voxels, way), area.middle_x, area.y + 0.6 * unit)
    if voxels.keys:
        draw_compass(brush, lens, (box.x + 2.8 * unit, box.bottom - 2.4 * unit), 0.85 * unit)


def _notes(brush: Brush, box: Box, lens: Lens) -> None:
    """Labels stand beside the last slice, level with their layers, where they hide nothing."""
    pane, unit, layers = lens.panes[-1], brush.unit, dict[int, dict[str, Marker]]()
    for mark in lens.voxels.marks:
        if mark.label:
            layers.setdefault(mark.cell[0], {})[mark.label] = mark
    depth, width = lens.size[2] / 2, lens.size[lens.across] / 2
    x, z, free = math.copysign(width, lens.right[0]), math.copysign(depth, lens.right[2]), box.y
    for layer, marks in sorted(layers.items()):
        left, y = _on_screen(box, lens, pane, (x, lens.middle[0] - layer, z))
        row = Box(left + 0.35 * unit, y, box.right - left - 0.6 * unit, 0)
        if free <= y < box.bottom and row.width > unit:
            colour = mixed(brush.scheme.voxel_colour([*marks.values()][-1].voxel), WHITE, 0.3)
            brush.text(" ".join(marks), row, colour, TEXT, face=Face.BOLD, least=0.7)
            free = y + 0.42 * unit


def _cage(brush: Brush, box: Box, lens: Lens, pane: Pane) -> None:
    """A grid on the two far sides of a slice."""
    height, depth, width = lens.size[0], lens.size[2], lens.size[lens.across]
    x, z = math.copysign(width / 2, -lens.near[0]), math.copysign(depth / 2, -lens.near[2])
    area, colour = _box_of(box, pane), brush.scheme.on_well(brush.scheme.edge)

    def line(start: Vector, end: Vector, alpha: float) -> None:
        one, other = _on_screen(box, lens, pane, start), _on_screen(box, lens, pane, end)
        if all(area.x <= x <= area.right and area.y <= y <= area.bottom for x, y in (one, other)):
            brush.line(one, other, colour, brush.hair * 1.2, (alpha, alpha))

    for layer in range(height, 0, -math.ceil(height * len(lens.panes) / 100)):
        y, alpha = layer - height / 2, 0.99 if layer == height else 0.55
        line((x, y, z), (-x, y, z), alpha)
        line((x, y, z), (x, y, -z), alpha)
    posts = {(n - width / 2, z) for n in range(width + 1)} | {(x, n - depth / 2) for n in range(depth + 1)}
    for across, back in sorted(posts):
        corner = abs(across) == width / 2 and abs(back) == depth / 2
        line((across, -height / 2, back), (across, height / 2, back), 0.99 if corner else 0.35)


def _close_up(brush: Brush, box: Box, lens: Lens) -> None:
    scheme, unit, voxels = brush.scheme, brush.unit, lens.voxels
    (main, *insets), (whole, *areas) = lens.panes, (_box_of(box, pane) for pane in lens.panes)
    asides = (
        lens.place_of(mark.cell)[1] for mark in voxels.marks if mark.label and mark.voxel.model in CREATURES
    )
    threatened = {1 if aside > 0 else -1 for aside in asides if aside}
    brush.framed_picture(whole, mixed(scheme.well, scheme.edge, 0.3), scheme.edge, brush.hair)
    if voxels.hurt:
        centre = square(box.x + main.x, box.y + main.y, main.scale)
        brush.glow(centre, scheme.bad, 2.5 * main.scale, voxels.hurt, main.scale)
        brush.ring(centre.grown(main.scale * (1.3 - voxels.hurt)), scheme.bad, 0.15 * unit, alpha=voxels.hurt)
    for pane, area in zip(insets, areas, strict=True):
        way = 2 * lens.hidden + (pane.slice > 0)
        frame = brush.stamp(
            _inset, area.width, area.height, way, key_of(voxels, way), pane.slice in threatened
        )
        brush.put(frame, area.x, area.y)
        if not 0 < voxels.turn < 1:
            _landing(brush, box, lens, pane)
    if insets:
        top = areas[0].bottom + whole.x - areas[0].right
        area = Box(areas[0].x, top, areas[0].width, whole.bottom - top)
        brush.framed_picture(area, scheme.well, scheme.edge, brush.hair)
        reach = max(0.6 * unit, min(area.width / 2 - 2.6 * unit, area.height / 2 - 2.2 * unit))
        draw_compass(brush, lens, (area.middle_x, area.middle_y - 0.55 * unit), reach)
        for more, share in enumerate((0.27, 0.73)):
            for way, rise in ((more, 1.4), (2 * lens.hidden + more, 0.55)):
                draw_way(
                    brush, way, key_of(voxels, way), area.x + share * area.width, area.bottom - rise * unit
                )
    elif voxels.keys and box.height >= _SMALLEST_WITH_A_COMPASS * unit:
        draw_compass(brush, lens, (box.x + 3.1 * unit, box.bottom - 2.5 * unit), unit)
    if not 0 < voxels.turn < 1:
        draw_tags(brush, box, lens)


def _inset(brush: Brush, width: float, height: float, way: int, keys: str, alarm: bool) -> float:
    scheme, unit, area = brush.scheme, brush.unit, Box(0, 0, width, height)
    colour = scheme.on_well(scheme.bad) if alarm else axis_colour(scheme, way // 2)
    brush.framed_picture(
        area, mixed(scheme.well, colour, 0.3 if alarm else 0.12), colour, brush.hair * (1 + 2 * alarm)
    )
    brush.panel(area.row(0, 1.05 * unit).grown(-0.12 * unit), scheme.well, 0.25 * unit, 0.7)
    draw_way(brush, way, keys, area.middle_x, 0.55 * unit, "one step ")
    if alarm:
        words = Box(0, height - 0.95 * unit, width, 0.8 * unit)
        brush.panel(words.inset(0.2 * unit), colour, 0.2 * unit)
        brush.text("Danger this way", words, scheme.well, TEXT, 0.5, Face.BOLD)
    return width


def _landing(brush: Brush, box: Box, lens: Lens, pane: Pane) -> None:
    """The cell that is one step from the focus: a square, or a cross if it is solid."""
    voxels, (x, y, z), index = lens.voxels, lens.voxels.glide, 0
    for axis, (own, side) in enumerate(zip(lens.middle, lens.size, strict=True)):
        index = index * side + max(0, min(side - 1, int(own) + pane.slice * (axis == lens.hidden)))
    solid = voxels.cells[index] and voxels.kinds[voxels.cells[index] - 1].model is Model.BLOCK
    corners = (-0.45, -0.45), (0.45, -0.45), (0.45, 0.45), (-0.45, 0.45)
    ends = [_on_screen(box, lens, pane, (x + a, y - (0.2 if solid else 0.48), z + b)) for a, b in corners]
    for start, end in ((0, 2), (1, 3)) if solid else ((0, 1), (1, 2), (2, 3), (3, 0)):
        brush.line(ends[start], ends[end], brush.scheme.quiet if solid else WHITE, 2 * brush.hair)
