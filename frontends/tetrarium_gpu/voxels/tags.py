"""Names the marks round a focus, and says how to get to the slice of each that is in another."""

from tetrarium.views.voxels import WAYS, Model, Voxel, key_of
from tetrarium_shell.layout.perspective import Lens
from tetrarium_shell.look.theme import WHITE, mixed

from ..brush import Box, Brush, square
from ..glyphs import Face
from ..lists import draw_keys, keys_width
from .compass import TEXT

CREATURES = Model.CONE, Model.FISH, Model.CRAB
_MOST_TAGS = 24
_HEIGHT = 0.84  # rows
# Where a tag tries to stand: by its own height upwards, and by its own width to the right.
_SHIFTS = (0, 0), (0, -0.5), (0, 0.5), (1, 0), (1, -0.6), (1, 0.6), (2, 0), (-2, 0), (3, 0), (-3, 0)


def draw_tags(brush: Brush, box: Box, pane_box: Box, lens: Lens) -> None:
    """Each stands over its mark, or as near as the pane's edges and the other tags allow. The last marks come first."""
    voxels, unit, pane, area = lens.voxels, brush.unit, lens.panes[0], pane_box.grown(-0.2 * brush.unit)
    taken, tags = (
        [square(box.x + pane.x, box.y + pane.y, 0.9 * pane.scale)],
        [],
    )  # nothing may cover the focus
    marks = [mark for mark in reversed(voxels.marks) if mark.label][:_MOST_TAGS]
    for mark in marks:
        if mark.voxel.model in CREATURES:  # nor a creature
            x, y = lens.project(pane, lens.place_of(mark.cell)[0])
            taken.append(square(box.x + x, box.y + y, 0.4 * pane.scale))
    for mark in marks:
        (x, y, z), aside = lens.place_of(mark.cell)
        words, keys = mark.label, ""
        if aside:
            way = 2 * lens.hidden + (aside > 0)
            words, keys = f"{words} · {abs(aside)} {WAYS[way]}", key_of(voxels, way)
        stamp, (x, y) = brush.stamp(_tag, mark.voxel, words, keys), lens.project(pane, (x, y + 0.55, z))
        x, y = max(area.x, min(area.right, box.x + x)), max(area.y, min(area.bottom, box.y + y))
        if tag := _free_place(
            Box(x - stamp.width / 2, y - 1.05 * unit, stamp.width, _HEIGHT * unit), area, taken
        ):
            taken.append(tag)
            tags.append((stamp, tag.x, tag.y))
            brush.line(
                (tag.middle_x, tag.middle_y), (x, y), brush.scheme.voxel_colour(mark.voxel), 1.5 * brush.hair
            )
    for each in tags:
        brush.put(*each)


def _free_place(wanted: Box, area: Box, taken: list[Box]) -> Box | None:
    (left, top, width, height), rightmost, lowest = (
        wanted,
        area.right - wanted.width,
        area.bottom - wanted.height,
    )
    top = max(area.y, top)
    for up, aside in _SHIFTS:
        x, y = (
            max(area.x, min(rightmost, left + aside * width)),
            max(area.y, min(lowest, top - up * 1.1 * height)),
        )
        if not any(
            x < a + wide and a < x + width and y < b + high and b < y + height for a, b, wide, high in taken
        ):
            return Box(x, y, width, height)
    return None


def _tag(brush: Brush, voxel: Voxel, words: str, keys: str) -> float:
    unit, colour = brush.unit, brush.scheme.voxel_colour(voxel)
    end = 0.25 * unit + brush.measure(words, TEXT, Face.BOLD)
    tag = Box(0, 0, round(end + keys_width(brush, keys) + 0.25 * unit), round(_HEIGHT * unit))
    brush.panel(tag, mixed(brush.scheme.well, colour, 0.16), 0.22 * unit, 0.9)
    brush.panel(tag, colour, 0.22 * unit, 0.9, brush.hair)
    brush.text(words, tag._replace(x=0.25 * unit), mixed(colour, WHITE, 0.45), TEXT, face=Face.BOLD)
    draw_keys(brush, end + 0.2 * unit, tag.middle_y, keys)
    return tag.width
