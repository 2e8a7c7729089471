"""Draws a four-dimensional map as lit tiles: floors lie flat, and walls stand up from them."""

from tetrarium.views.slices import Ground, Mark, Slices
from tetrarium.views.widgets import RGB, Tone
from tetrarium_shell import theme
from tetrarium_shell.shading import dimmed, ground_colour, highlight
from tetrarium_shell.theme import TONES

from .brush import Box, Brush

_RAISED = Ground.WALL, Ground.LOCKED_DOOR, Ground.STEP_BLOCK
_ON_A_FLOOR = (
    Ground.FLOOR,
    Ground.DOORWAY,
    Ground.OPEN_DOOR,
    Ground.STEP,
    Ground.SPARSE_PLANT,
    Ground.DENSE_PLANT,
)


def draw_slices(brush: Brush, box: Box, slices: Slices, scale: float) -> None:
    unit, side, width = brush.unit, brush.unit * scale, slices.size[3]
    (across, down), depth = slices.pitch, slices.size[2]
    left, top = box.x + slices.scroll[0] * across * side, box.y + unit + slices.scroll[1] * down * side
    tokens, middle = dict(slices.tokens), len(slices.ground) // 2 // (depth * width)
    lines = [
        (first, round(left + column * side), round(top + row * side))
        for first, column, row in slices.lines()
        if box.y + 0.5 * unit <= top + row * side < box.bottom
    ]
    for first, x, y in lines:
        own = first // (depth * width) == middle
        brush.panel(Box(x, y, width * side, side).grown(3), theme.EDGE if own else theme.PANEL, 4)
    for first, x, y in lines:
        for index in range(first, first + width):
            tile = Box(round(x + (index - first) * side), y, round(side), round(side))
            _ground(brush, tile, slices.ground[index], slices.marks[index], _bounds_a_room(slices, index))
    for first, x, y in lines:
        for index in tokens.keys() & range(first, first + width):
            token, tile = tokens[index], Box(x + (index - first) * side, y - 0.1 * side, side, side)
            colour = dimmed(token.colour, slices.marks[index])
            if slices.marks[index] & Mark.LEDGE:
                brush.panel(tile.grown(3), TONES[Tone.ACCENT], 0.2 * side, outline=2)
            brush.glow(tile, colour, (1.3 if token.alive else 0.5) * side, 0.8 if token.alive else 0.5, side)
            brush.panel(tile.grown(1 if token.alive else -1), colour if token.alive else theme.WELL, side)
            brush.text(
                token.glyph, tile.grown(side), theme.WELL if token.alive else colour, 0.85 * scale, 0.5, True
            )
    for index, label in enumerate(slices.column_labels):
        brush.text(
            label,
            Box(box.x + index * across * side, box.y, across * side, 0.8 * unit),
            TONES[Tone.QUIET],
            0.5,
            0.5,
        )
    for index, label in enumerate(slices.row_labels):
        gap = index + (index < len(slices.row_labels) // 2)  # the one between this row and the player's
        arrow = "↑ " if gap > index else "↓ "
        place = Box(box.x, box.y + unit + (gap * down - 1) * side, across * side, side)
        brush.text(arrow * bool(label) + label, place, TONES[Tone.QUIET], 0.45)


def _bounds_a_room(slices: Slices, index: int) -> bool:
    """Only such walls stand up. Drawn as blocks, whole slabs of floor and ceiling drown out the rooms."""
    _, _, depth, width = slices.size
    line, place = index // width % depth, index % width
    return slices.ground[index] == Ground.WALL and any(
        slices.ground[index + down * width + across] not in (Ground.WALL, Ground.UNKNOWN)
        for down in (-1, 0, 1)
        for across in (-1, 0, 1)
        if 0 <= line + down < depth and 0 <= place + across < width
    )


def _ground(brush: Brush, tile: Box, ground: int, marks: int, stands: bool) -> None:
    side, colour = tile.width, ground_colour(ground, marks)

    def part(x: float, y: float, width: float, height: float, shade: RGB = colour, radius: float = 0) -> None:
        brush.panel(
            Box(tile.x + x * side, tile.y + y * side, width * side, height * side), shade, radius * side
        )

    if ground == Ground.WALL and not stands:
        part(0, 0, 1, 1, theme.mixed(colour, theme.PANEL, 0.75))
    elif ground in _RAISED:
        part(0, 0.5, 1, 0.5, theme.mixed(colour, theme.WELL, 0.6))
        brush.block(
            tile.x,
            tile.y - 0.22 * side,
            side,
            theme.mixed(colour, theme.WELL, 0.25 * (ground == Ground.WALL)),
        )
    else:
        part(0, 0, 1, 1, theme.WELL if ground else theme.BACKGROUND)
    if ground in _ON_A_FLOOR:
        part(0.04, 0.04, 0.92, 0.92, theme.mixed(ground_colour(Ground.FLOOR, marks), theme.WELL, 0.35), 0.1)
    if ground == Ground.WATER:
        part(0, 0, 1, 1, theme.mixed(colour, theme.WELL, 0.4))
        part(0.2, 0.42, 0.6, 0.12, radius=0.1)
    elif ground in (Ground.LADDER, Ground.LADDER_TOP):
        for x, y, width, height in (
            (0.15, 0, 0.12, 1),
            (0.73, 0, 0.12, 1),
            (0.15, 0.22, 0.7, 0.12),
            (0.15, 0.66, 0.7, 0.12),
        ):
            part(x, y, width, height)
    elif ground in (Ground.DOORWAY, Ground.OPEN_DOOR, Ground.STEP, Ground.SPRUNG_TRAPDOOR):
        brush.panel(tile.grown(-1), colour, 0.2 * side, outline=max(2, side / 8))
    elif ground in (Ground.SPARSE_PLANT, Ground.DENSE_PLANT):
        size = 0.9 if ground == Ground.DENSE_PLANT else 0.45
        part((1 - size) / 2, (0.8 - size) / 2, size, size, radius=1)
    if glow := highlight(marks):
        strong = marks & (Mark.LEDGE | Mark.THREATENED | Mark.CURSOR)
        bright = tuple(min(255, channel * (2 if strong else 4)) for channel in glow)
        brush.panel(
            tile,
            (bright[0], bright[1], bright[2]),
            0.1 * side,
            alpha=0.65 if strong else 0.22 if ground else 0.07,
        )
