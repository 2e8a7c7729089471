"""Where the names of the marks round a focus stand. The window draws by it, and the mouse points by it."""

from typing import NamedTuple

from tetrarium.views.text import width_of
from tetrarium.views.voxels import WAYS, Marker, Model, key_of

from .perspective import Lens

CREATURES = Model.CONE, Model.FISH, Model.CRAB
_MOST_TAGS = 24
_HEIGHT, _LETTER, _PADDING, _KEY_CAP = 0.84, 0.25, 0.6, 0.55  # in rows
# Where a tag tries to stand: by its own height upwards, and by its own width to the right.
_SHIFTS = (0, 0), (0, -0.5), (0, 0.5), (1, 0), (1, -0.6), (1, 0.6), (2, 0), (-2, 0), (3, 0), (-3, 0)
_Area = tuple[float, float, float, float]  # x, y, width and height, as the lens measures them


class Tag(NamedTuple):
    mark: Marker
    words: str  # its label, and how far off its slice is
    keys: str  # that lead towards that slice
    area: _Area
    foot: tuple[float, float]  # the top of the mark, to which a line joins it


def tags_of(lens: Lens, row: float) -> list[Tag]:
    """Each stands over its mark, or as near as the pane's edges and the other tags allow. The last marks come first.

    `row` is the height of a row of text, as the lens measures it.
    """
    voxels, pane, tags = lens.voxels, lens.panes[0], []
    width, height = pane.width - 0.4 * row, pane.height - 0.4 * row
    bounds = left, top, _, _ = pane.x - width / 2, pane.y - height / 2, width, height
    marks = [(mark, *lens.place_of(mark.cell)) for mark in reversed(voxels.marks) if mark.label][:_MOST_TAGS]
    taken = [_square(pane.x, pane.y, 0.9 * pane.scale)]  # nothing may cover the focus, or a creature
    taken += [
        _square(*lens.project(pane, place), 0.4 * pane.scale)
        for mark, place, _ in marks
        if mark.voxel.model in CREATURES
    ]
    for mark, (right, up, back), aside in marks:
        words, keys = mark.label, ""
        if aside:
            way = 2 * lens.hidden + (aside > 0)
            words, keys = f"{words} · {abs(aside)} {WAYS[way]}", key_of(voxels, way)
        wide = row * (_PADDING + _LETTER * width_of(words + keys) + _KEY_CAP * len(keys.split()))
        x, y = lens.project(pane, (right, up + 0.55, back))
        x, y = max(left, min(left + width, x)), max(top, min(top + height, y))
        if area := _free_place((x - wide / 2, y - 1.05 * row, wide, _HEIGHT * row), bounds, taken):
            taken.append(area)
            tags.append(Tag(mark, words, keys, area, (x, y)))
    return tags


def tagged_at(lens: Lens, x: float, y: float) -> Marker | None:
    """The mark whose tag is at a point, through a lens that measures in rows."""
    return next((tag.mark for tag in tags_of(lens, 1) if _overlaps((x, y, 0, 0), [tag.area])), None)


def _square(x: float, y: float, side: float) -> _Area:
    return x - side / 2, y - side / 2, side, side


def _overlaps(area: _Area, others: list[_Area]) -> bool:
    x, y, width, height = area
    return any(
        x < a + wide and a < x + width and y < b + high and b < y + height for a, b, wide, high in others
    )


def _free_place(wanted: _Area, bounds: _Area, taken: list[_Area]) -> _Area | None:
    (x, y, width, height), (left, top, across, down) = wanted, bounds
    for up, aside in _SHIFTS:
        area = (
            max(left, min(left + across - width, x + aside * width)),
            max(top, min(top + down - height, max(top, y) - up * 1.1 * height)),
            width,
            height,
        )
        if not _overlaps(area, taken):
            return area
    return None
