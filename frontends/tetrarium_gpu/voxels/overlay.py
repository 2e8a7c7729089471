"""What is flat in a view of voxels: its panes and their titles, the compass, and the tags of marks."""

import math
from itertools import product

from tetrarium.views.voxels import WAYS, Marker, Model, Voxels, key_of
from tetrarium.views.widgets import RGB
from tetrarium_shell.layout.perspective import Lens, Pane, Vector, seen
from tetrarium_shell.look.theme import WHITE, Scheme, mixed

from ..brush import Box, Brush, Point, square
from ..glyphs import Face
from ..lists import draw_keys, keys_width

_MOST_TAGS = 24
_SMALLEST_WITH_A_COMPASS = 9  # rows
_TEXT = 0.46
_CREATURES = Model.CONE, Model.FISH, Model.CRAB


def draw_voxels(brush: Brush, box: Box, voxels: Voxels) -> None:
    lens = Lens(seen(voxels), box.width, box.height)
    if voxels.focus is None:
        _whole(brush, box, lens)
    else:
        _close_up(brush, box, lens)
        if not 0 < lens.voxels.turn < 1:
            _tags(brush, box, lens)


def _axis_colour(scheme: Scheme, axis: int) -> RGB:
    """An axis keeps its colour through a turn."""
    colours = WHITE, mixed(scheme.water, scheme.bad, 0.55), scheme.good, scheme.accent
    return mixed(colours[axis], WHITE, 0.25 if scheme.dark else 0.5)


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
            _way(brush, voxels, 2 * lens.hidden + more, area.middle_x, area.y + 0.6 * unit)
    if voxels.keys:
        _compass(brush, lens, (box.x + 2.8 * unit, box.bottom - 2.4 * unit), 0.85 * unit)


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
            brush.text(" ".join(marks), row, colour, _TEXT, face=Face.BOLD, least=0.7)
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
    main, *insets = lens.panes
    asides = (
        lens.place_of(mark.cell)[1] for mark in voxels.marks if mark.label and mark.voxel.model in _CREATURES
    )
    threatened = {1 if aside > 0 else -1 for aside in asides if aside}
    for pane in lens.panes:
        area, colour = _box_of(box, pane), _axis_colour(scheme, lens.hidden) if pane.slice else scheme.edge
        alarm = pane.slice in threatened
        colour = scheme.on_well(scheme.bad) if alarm else colour
        sky = mixed(scheme.well, colour, 0.3 if alarm or pane is main else 0.12)
        brush.picture(area, (sky, scheme.well), 0.32 * unit)
        brush.panel(area, colour, 0.32 * unit, 0.7 + 0.3 * alarm, brush.hair * (1 + 2 * alarm))
        if alarm:
            words = Box(area.x, area.bottom - 0.95 * unit, area.width, 0.8 * unit)
            brush.panel(words.inset(0.2 * unit), colour, 0.2 * unit)
            brush.text("Danger this way", words, scheme.well, _TEXT, 0.5, Face.BOLD)
    if voxels.hurt:
        centre = square(box.x + main.x, box.y + main.y, main.scale)
        brush.glow(centre, scheme.bad, 2.5 * main.scale, voxels.hurt, main.scale)
        brush.ring(centre.grown(main.scale * (1.3 - voxels.hurt)), scheme.bad, 0.15 * unit, alpha=voxels.hurt)
    for pane in insets:
        area = _box_of(box, pane)
        brush.panel(area.row(0, 1.05 * unit).grown(-0.1 * unit), scheme.well, 0.25 * unit, 0.7)
        _way(
            brush,
            voxels,
            2 * lens.hidden + (pane.slice > 0),
            area.middle_x,
            area.y + 0.55 * unit,
            "one step ",
        )
        if not 0 < voxels.turn < 1:  # where that step ends
            _landing(brush, box, lens, pane)
    if insets:
        above = _box_of(box, insets[0])
        gap = _box_of(box, main).x - above.right
        area = Box(above.x, above.bottom + gap, above.width, _box_of(box, main).bottom - above.bottom - gap)
        brush.panel(area, scheme.well, 0.32 * unit, 0.75 if scheme.dark else 1)
        brush.panel(area, scheme.edge, 0.32 * unit, 0.7, brush.hair)
        reach = max(0.6 * unit, min(area.width / 2 - 2.6 * unit, area.height / 2 - 2.2 * unit))
        _compass(brush, lens, (area.middle_x, area.middle_y - 0.55 * unit), reach)
        for more, share in enumerate((0.27, 0.73)):
            x = area.x + share * area.width
            _way(brush, voxels, more, x, area.bottom - 1.4 * unit)
            _way(brush, voxels, 2 * lens.hidden + more, x, area.bottom - 0.55 * unit)
    elif voxels.keys and box.height >= _SMALLEST_WITH_A_COMPASS * unit:
        _compass(brush, lens, (box.x + 3.1 * unit, box.bottom - 2.5 * unit), 1.0 * unit)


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


def _way(brush: Brush, voxels: Voxels, way: int, x: float, y: float, before: str = "") -> None:
    """A way's name after its keys, round a point."""
    keys, name = key_of(voxels, way), before + WAYS[way]
    caps, words = keys_width(brush, keys), brush.measure(name, _TEXT, Face.BOLD)
    left = draw_keys(brush, x - (caps + words) / 2, y, keys)
    brush.text(name, Box(left, y, words + 2, 0), _axis_colour(brush.scheme, way // 2), _TEXT, face=Face.BOLD)


def _compass(brush: Brush, lens: Lens, middle: Point, reach: float) -> None:
    """The level axes as they lie on the screen. In a turn, one shrinks into the hidden axis as the other comes out."""
    voxels, unit, angle = lens.voxels, brush.unit, lens.voxels.turn * math.pi / 2
    yaw, tilt = voxels.orbit.yaw, max(0.7, math.sin(voxels.orbit.pitch))
    arms = {
        2: (-math.sin(yaw), math.cos(yaw) * tilt, 1.0),
        3: (math.cos(yaw), math.sin(yaw) * tilt, math.cos(angle)),
        1: (math.cos(yaw), math.sin(yaw) * tilt, math.sin(angle)),
    }
    for (axis, (right, down, length)), sign in product(arms.items(), (-1, 1)):
        if length < 0.05 or (voxels.focus is None and lens.size[axis] == 1):
            continue
        colour, way = _axis_colour(brush.scheme, axis), 2 * axis + (sign > 0)
        x, y = sign * right, sign * down
        tip = middle[0] + x * reach * length, middle[1] + y * reach * length
        brush.line(middle, tip, colour, 2.5 * brush.hair)
        brush.triangle(square(*tip, 0.38 * unit), colour, angle=math.atan2(x, -y) or 1e-6)
        if length > 0.72:
            keys, norm = key_of(voxels, way), math.hypot(x, y)
            at = tip[0] + x / norm * 1.15 * unit, tip[1] + y / norm * 0.95 * unit
            draw_keys(brush, at[0] - keys_width(brush, keys) / 2, at[1] - 0.25 * unit, keys)
            words = Box(at[0] - 2 * unit, at[1] + 0.42 * unit * bool(keys), 4 * unit, 0)
            brush.text(WAYS[way], words, colour, 0.42, 0.5, Face.BOLD)
    brush.panel(square(*middle, 0.3 * unit), WHITE, unit)


def _tags(brush: Brush, box: Box, lens: Lens) -> None:
    """Each stands over its mark, or as near as the pane's edges and the other tags allow. The last marks come first."""
    voxels, unit = lens.voxels, brush.unit
    pane, area = lens.panes[0], _box_of(box, lens.panes[0]).grown(-0.2 * unit)
    taken = [
        square(*_on_screen(box, lens, pane, voxels.glide), 0.9 * pane.scale)
    ]  # nothing may cover the focus
    tags = []
    for mark in [mark for mark in reversed(voxels.marks) if mark.label][:_MOST_TAGS]:
        (x, y, z), own = lens.place_of(mark.cell)
        way = None if own == pane.slice else 2 * lens.hidden + (own > 0)
        words = mark.label if way is None else f"{mark.label} · {abs(own)} {WAYS[way]}"
        keys = "" if way is None else key_of(voxels, way)
        width = (
            brush.measure(words, _TEXT, Face.BOLD) + keys_width(brush, keys) + (0.5 + 0.1 * bool(keys)) * unit
        )
        anchor = _on_screen(box, lens, pane, (x, y + 0.55, z))
        tag = _free_place(
            Box(anchor[0] - width / 2, anchor[1] - 1.05 * unit, width, 0.84 * unit), area, taken
        )
        if tag is not None:
            taken.append(tag)
            x, y = max(area.x, min(area.right, anchor[0])), max(area.y, min(area.bottom, anchor[1]))
            brush.line(
                (tag.middle_x, tag.middle_y), (x, y), brush.scheme.voxel_colour(mark.voxel), 1.5 * brush.hair
            )
            tags.append((tag, mark, words, keys))
    for each in tags:
        _tag(brush, *each)


def _free_place(wanted: Box, area: Box, taken: list[Box]) -> Box | None:
    for up, aside in (
        (0, 0),
        (0, -0.5),
        (0, 0.5),
        (1, 0),
        (1, -0.6),
        (1, 0.6),
        (2, 0),
        (-2, 0),
        (3, 0),
        (-3, 0),
    ):
        x = max(area.x, min(area.right - wanted.width, wanted.x + aside * wanted.width))
        y = max(area.y, min(area.bottom - wanted.height, wanted.y))
        y = max(area.y, min(area.bottom - wanted.height, y - up * 1.1 * wanted.height))
        right, bottom = x + wanted.width, y + wanted.height
        if not any(
            x < each.right and each.x < right and y < each.bottom and each.y < bottom for each in taken
        ):
            return Box(round(x), round(y), round(wanted.width), round(wanted.height))
    return None


def _tag(brush: Brush, tag: Box, mark: Marker, words: str, keys: str) -> None:
    unit, colour = brush.unit, brush.scheme.voxel_colour(mark.voxel)
    brush.panel(tag, mixed(brush.scheme.well, colour, 0.16), 0.22 * unit, 0.9)
    brush.panel(tag, colour, 0.22 * unit, 0.9, brush.hair)
    left = tag.x + 0.25 * unit
    left += brush.text(words, tag._replace(x=left), mixed(colour, WHITE, 0.45), _TEXT, face=Face.BOLD)
    draw_keys(brush, left + 0.2 * unit, tag.middle_y, keys)
