"""Names the marks round a focus, and says how to get to the slice of each that is in another."""

from tetrarium.views.voxels import Voxel
from tetrarium_shell.layout.perspective import Lens
from tetrarium_shell.layout.tags import tags_of
from tetrarium_shell.look.theme import WHITE, mixed

from ..brush import Box, Brush
from ..glyphs import Face
from ..lists import draw_keys, keys_width
from .compass import TEXT


def draw_tags(brush: Brush, box: Box, lens: Lens) -> None:
    tags = tags_of(lens, brush.unit)
    for mark, _, _, (x, y, width, height), foot in tags:
        start, end = (box.x + x + width / 2, box.y + y + height / 2), (box.x + foot[0], box.y + foot[1])
        brush.line(start, end, brush.scheme.voxel_colour(mark.voxel), 1.5 * brush.hair)
    for mark, words, keys, (x, y, width, height), _ in tags:
        brush.put(
            brush.stamp(_tag, mark.voxel, words, keys, round(width), round(height)), box.x + x, box.y + y
        )


def _tag(brush: Brush, voxel: Voxel, words: str, keys: str, width: int, height: int) -> float:
    unit, colour, tag = brush.unit, brush.scheme.voxel_colour(voxel), Box(0, 0, width, height)
    brush.panel(tag, mixed(brush.scheme.well, colour, 0.16), 0.22 * unit, 0.9)
    brush.panel(tag, colour, 0.22 * unit, 0.9, brush.hair)
    end = width - keys_width(brush, keys)
    place = Box(0, 0, end, height).inset(0.1 * unit)
    brush.text(words, place, mixed(colour, WHITE, 0.45), TEXT, 0.5, Face.BOLD, least=0.6)
    draw_keys(brush, end - 0.05 * unit, tag.middle_y, keys)
    return width
