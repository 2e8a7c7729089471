"""Draws what flashes and flies on a board. Each effect is a function of how far it has got, and keeps no state.

`cells` is the box of all the board's cells, `well` that of those below the skyline, and `side` a cell's, in pixels.
"""

import math

from tetrarium.views.widgets import RGB, Board, Trail
from tetrarium_shell.look.dressed import DressedBoard, Title
from tetrarium_shell.look.theme import WHITE, heat_of, mixed

from .brush import Box, Brush, Particle, Throw
from .glyphs import Face

_LONGEST_TRAIL = 14  # rows
_MOST_ROWS_OF_SHARDS = 5


def cell_box(cells: Box, x: int, y: int, side: int) -> Box:
    return Box(cells.x + x * side, cells.bottom - (y + 1) * side, side, side)


def draw_trail(brush: Brush, cells: Box, trail: Trail, colour: RGB, side: int) -> None:
    length = min(trail.rows, _LONGEST_TRAIL) * side * (0.35 + 0.65 * trail.strength)
    light, narrowing = mixed(colour, WHITE, 0.3), 0.4 * side * (1 - trail.strength) ** 2
    for x, bottom in trail.columns().items():
        beam = Box(cells.x + x * side, cells.bottom - bottom * side - length, side, length)
        brush.gradient(beam.inset(narrowing), colour, light, alphas=(0, 0.6 * trail.strength))


def draw_dust(brush: Brush, cells: Box, trail: Trail, colour: RGB, side: int, left: float) -> None:
    """Sparks fly up from where a dropped piece has landed."""
    columns = trail.columns()
    first, last, top = min(columns), max(columns), max(columns.values())
    place = Box(cells.x + first * side, cells.bottom - (top + 1) * side, (last - first + 1) * side, side)
    throw = Throw(0.9 * side, (1 + 0.2 * trail.rows) * side, 0.3 * side, 0)
    brush.particles(
        Particle.STREAK, place, 12, (colour, colour), 0.13 * side, throw, 1 - left, first + 11 * top
    )


def draw_glint(brush: Brush, cells: Box, board: DressedBoard, side: int) -> None:
    for x, y in board.locked:
        brush.panel(cell_box(cells, x, y, side), WHITE, 0.1 * side, 0.65 * board.glint**2)


def draw_shards(brush: Brush, cells: Box, board: Board, side: int) -> None:
    """The cleared rows burst out through the walls, the harder for a bigger clear and a longer combo."""
    colours, rows = [colour for _, colour in board.palette] or [WHITE], board.cleared[:_MOST_ROWS_OF_SHARDS]
    heat, age = heat_of(board), 1 - board.sparks
    force, hot = side * (1 + 0.12 * len(rows) + 0.5 * heat), brush.scheme.heat_colour(heat)
    shards, streaks = (
        Throw(5 * force, 3 * force, force, 4 * side),
        Throw(10 * force, force, 1.5 * force, side),
    )
    for row in rows:
        place, seed = Box(cells.x, cells.bottom - (row + 1) * side, cells.width, side), row + 7 * board.combo
        for half in (seed, seed + 2):
            pair = colours[half % len(colours)], colours[(half + 1) % len(colours)]
            brush.particles(Particle.SHARD, place, 7, pair, 0.6 * side, shards, age, half + 50 * row)
        brush.particles(
            Particle.STREAK, place, 10 + int(20 * heat), (hot, hot), 0.14 * side, streaks, age, seed
        )


def draw_flash(brush: Brush, cells: Box, board: Board, side: int) -> None:
    """A cleared row's light closes to a line as it shoots out through the walls."""
    flash, colour = board.flash, brush.scheme.heat_colour(heat_of(board))
    thickness, reach = side * flash**2, side * (2 + len(board.cleared)) * (1 - flash**2)
    for row in board.cleared:
        beam = Box(cells.x, cells.bottom - (row + 0.5) * side - thickness / 2, cells.width, thickness)
        brush.glow(beam.inset(-reach), colour, 0.7 * side, 0.9 * flash)
        brush.panel(beam.inset(-reach), mixed(colour, WHITE, flash), side / 2, 0.8)


def draw_danger(brush: Brush, well: Box, throb: float, side: int) -> None:
    colour = brush.scheme.bad
    brush.gradient(
        well._replace(height=min(well.height, 6 * side)), colour, colour, alphas=(0.24 + 0.16 * throb, 0)
    )
    brush.shear = 0.7
    for stripe in range(int(well.width / side)):
        brush.panel(Box(well.x + (stripe + 0.25) * side, well.y, side / 2, side / 4), colour, alpha=0.9)
    brush.shear = 0


def draw_count(brush: Brush, well: Box, count: int, colour: RGB, pulse: float, still: bool) -> None:
    """The combo's count fills the well, and leaps as it rises."""
    place, start = well.part(0, 0.3, 1, 0.3), brush.mark()
    size, alpha = min(0.55 * well.width, 0.3 * well.height) / brush.unit, 0.22 + 0.03 * min(count, 10)
    top = mixed(colour, WHITE, 0.6)
    brush.text(str(count), place, top, size, 0.5, Face.DISPLAY, alpha + 0.55 * pulse, foot=colour)
    if pulse and not still:
        brush.move(start, place, scale=1 + 0.45 * pulse**3)


def draw_title(brush: Brush, well: Box, title: Title) -> None:
    """It slams in on a slanted band, drifts, and fades."""
    if title.left == 1:  # new letters take a moment to make, and the frame that answers the key must not wait
        return
    age, colour, start = 1 - title.left, title.colour, brush.mark()
    arrival, alpha = max(0.0, 1 - age / 0.13), min(1, 12 * age + 0.3, title.left / 0.25)
    inner, unit = well.inset(0.05 * well.width), brush.unit
    largest = min(0.27 if len(title.lines) == 1 else 0.2, 0.15 * well.height / well.width) * well.width / unit
    widest = max(brush.measure(line, largest, Face.DISPLAY) for line in title.lines)
    size = largest * min(1, 0.97 * inner.width / max(1, widest))
    pitch, note = 0.92 * size * unit, 0.075 * well.width
    height = pitch * len(title.lines) + 1.2 * note * bool(title.note)
    words = Box(inner.x, well.y + 0.19 * well.height - height / 2, inner.width, height)
    band = Box(well.x, words.y, well.width, height).grown(0.25 * pitch).inset(0.25 * pitch)
    brush.glow(band.inset(0.1 * well.width), colour, 0.9 * pitch, 0.22 * alpha + 0.7 * arrival)
    for y in (band.y, band.bottom):
        rule = Box(band.x, y, band.width, 2 * brush.hair)
        brush.gradient(rule, colour, colour, alphas=(0, alpha) if y == band.y else (alpha, 0), across=True)
    letters, top = brush.mark(), mixed(colour, WHITE, 0.9)
    for index, line in enumerate(title.lines):
        foot = mixed(colour, WHITE, 0.1 + 0.9 * arrival)
        brush.text(line, words.row(index, pitch), top, size, 0.5, Face.DISPLAY, alpha, foot=foot)
    if title.note:
        place = Box(words.x, words.bottom - note, words.width, note)
        brush.text(title.note, place, top, note / unit, 0.5, Face.DISPLAY, alpha)
    if not title.still:
        brush.move(letters, words, scale=0.96 + 0.7 * arrival**2 + 0.06 * age)
        brush.move(start, words, angle=-0.07, down=-0.03 * well.height * age**2)


def draw_confetti(brush: Brush, well: Box, board: DressedBoard, side: int) -> None:
    """It is fired from the floor, and fireworks go off in turn beside the walls."""
    colours, age = [colour for _, colour in board.palette] or [WHITE], 1 - board.confetti
    floor = Box(well.x, well.bottom, well.width, 1)
    fountain = Throw(1.5 * well.width, 1.35 * well.height, 3 * side, 0.6 * well.height)
    for index, colour in enumerate(colours[:8]):
        brush.particles(
            Particle.FLAKE, floor, 36, (colour, mixed(colour, WHITE, 0.5)), 0.6 * side, fountain, age, index
        )
        if 0 < (burst := 2.4 * age - 0.18 * index) < 1:
            x = well.middle_x + (1 if index % 2 else -1) * well.width * (0.75 + 0.3 * math.sin(5 * index))
            heart = Box(x, well.y + well.height * (0.3 + 0.25 * math.cos(2.4 * index)), 1, 1)
            brush.glow(heart.grown(side), colour, 3 * side, (1 - burst) ** 3)
            throw = Throw(0, 0, 6 * side, 2 * side)
            brush.particles(Particle.STREAK, heart, 60, (colour, colour), 0.17 * side, throw, burst, index)
