"""Draws one cell of a four-dimensional map, and what stands in it."""

import math

from tetrarium.views.slices import Figure, Ground, Mark, Token
from tetrarium.views.widgets import RGB
from tetrarium_shell.look.shading import ground_colour, highlight, token_colour
from tetrarium_shell.look.theme import BLACK, WHITE, mixed

from .brush import Box, Brush
from .glyphs import Face

_RISE = 0.3  # of a wall, in cells
_FLOORED = Ground.FLOOR, Ground.DOORWAY, Ground.OPEN_DOOR, Ground.SPARSE_PLANT, Ground.DENSE_PLANT
_LADDER = (
    (0.2, 0, 0.12, 1),
    (0.68, 0, 0.12, 1),
    (0.2, 0.14, 0.6, 0.1),
    (0.2, 0.46, 0.6, 0.1),
    (0.2, 0.78, 0.6, 0.1),
)
_BLADES = (0.18, 0.42, 0.22, 0.4), (0.38, 0.2, 0.26, 0.62), (0.62, 0.38, 0.22, 0.44)
_LEAVES = (0, 0.2, 0.66, 0.66), (0.36, 0.24, 0.66, 0.66), (0.16, -0.14, 0.7, 0.7)


def draw_ground(brush: Brush, tile: Box, ground: int, marks: int, stands: bool) -> None:
    scheme, side = brush.scheme, tile.width
    colour = ground_colour(scheme, ground, marks)
    if ground == Ground.WALL and not stands:
        brush.panel(tile.grown(-0.5), mixed(colour, scheme.well, 0.68))
    elif ground in (Ground.WALL, Ground.LOCKED_DOOR, Ground.STEP_BLOCK):
        _block(brush, tile, colour)
        if ground == Ground.LOCKED_DOOR:
            for bar in ((0.42, -0.14, 0.16, 0.68), (0.16, 0.12, 0.68, 0.16)):
                brush.panel(tile.part(*bar), scheme.well)
    elif ground in _FLOORED:
        floor = mixed(ground_colour(scheme, Ground.FLOOR, marks), scheme.well, 0.3)
        brush.gradient(tile.grown(-0.6), floor, mixed(floor, BLACK, 0.16), 0.08 * side)
    elif ground:
        brush.panel(tile.grown(0.3), scheme.well)
    if ground > Ground.WALL:
        _feature(brush, tile, ground, colour)
    if mark := highlight(scheme, marks):
        brush.panel(tile.grown(-0.5), mark, 0.1 * side, 0.42)
        brush.panel(tile.grown(-0.5), mixed(mark, WHITE, 0.2), 0.1 * side, outline=max(1.5, side / 12))
    elif marks & Mark.AXIS and not stands:
        brush.panel(tile.grown(-0.5), scheme.accent, 0.1 * side, 0.1 if ground == Ground.WALL else 0.24)


def _block(brush: Brush, tile: Box, colour: RGB) -> None:
    """Its face is upright, however the floor is sheared."""
    side, shear, brush.shear = tile.width, brush.shear, 0
    face = tile.part(-shear / 2, 1 - _RISE, 1, _RISE).inset(0.4)
    brush.gradient(face, mixed(colour, BLACK, 0.45), mixed(colour, BLACK, 0.7))
    brush.shear = shear
    top = tile.part(0, -_RISE, 1, 1).grown(-0.3)
    brush.gradient(top, mixed(colour, BLACK, 0.16), mixed(colour, WHITE, 0.06), 0.06 * side)


def _feature(brush: Brush, tile: Box, ground: int, colour: RGB) -> None:
    side, dark = tile.width, mixed(colour, BLACK, 0.45)
    match ground:
        case Ground.WATER:
            brush.gradient(tile.grown(0.3), mixed(colour, BLACK, 0.32), dark)
            for ripple in ((0.12, 0.26, 0.4, 0.09), (0.46, 0.64, 0.4, 0.09)):
                brush.panel(tile.part(*ripple), mixed(colour, WHITE, 0.3), side, 0.8)
        case Ground.LADDER | Ground.LADDER_TOP:
            for piece in _LADDER:
                brush.panel(tile.part(*piece), colour)
        case Ground.DOORWAY | Ground.OPEN_DOOR:
            brush.panel(tile.grown(-1), colour, 0.14 * side, outline=max(1.5, side / 10))
        case Ground.STEP:
            for step in range(3):
                brush.gradient(tile.part(0.05, 0.05 + 0.31 * step, 0.9, 0.28), colour, dark)
        case Ground.SPRUNG_TRAPDOOR:
            brush.panel(tile.grown(-1), colour, 0.1 * side, outline=max(1.5, side / 10))
            brush.triangle(tile.part(0.3, 0.34, 0.4, 0.34), colour, angle=math.pi)
        case Ground.SPARSE_PLANT:
            for blade in _BLADES:
                brush.triangle(tile.part(*blade), colour, mixed(colour, BLACK, 0.6))
        case Ground.DENSE_PLANT:
            for leaf in _LEAVES:
                brush.gradient(tile.part(*leaf), colour, dark, side)


def draw_token(brush: Brush, tile: Box, token: Token, marks: int) -> None:
    """Most keep their glyph, by which advice and the list of threats name them."""
    side, colour = tile.width, token_colour(brush.scheme, token, marks)
    light, dark, ink = mixed(colour, WHITE, 0.45), mixed(colour, BLACK, 0.3), mixed(colour, BLACK, 0.85)
    body = tile.part(0, -0.14, 1, 1)

    def glyph(shade: RGB, size: float) -> None:
        brush.text(token.glyph, body.grown(side), shade, size * side / brush.unit, 0.5, Face.BOLD)

    if mark := highlight(brush.scheme, marks):
        brush.panel(tile.grown(0.16 * side), mark, 0.2 * side, outline=max(1.5, side / 10))
    brush.shadow(tile.part(0.1, 0.6, 0.8, 0.34), 0.2 * side, 0.9)
    match token.figure:
        case Figure.PLAYER:
            brush.glow(body, brush.scheme.floor, 2.2 * side, 0.9, side)
            brush.panel(body.grown(0.14 * side), brush.scheme.accent, side)
            brush.gradient(body.grown(0.04 * side), WHITE, mixed(WHITE, brush.scheme.accent, 0.3), side)
            glyph(ink, 0.85)
        case Figure.CREATURE:
            brush.glow(body, colour, 1.2 * side, 0.9, side)
            brush.panel(body.grown(0.06 * side), ink, 0.2 * side, angle=math.pi / 4)
            brush.gradient(body.grown(-0.02 * side), light, colour, 0.16 * side, angle=math.pi / 4)
            glyph(ink, 0.8)
        case Figure.GOLD:
            brush.glow(body, colour, 0.6 * side, 0.6, side)
            brush.panel(body.grown(-0.06 * side), mixed(colour, BLACK, 0.55), side)
            brush.gradient(body.grown(-0.12 * side), light, dark, side)
            glyph(ink, 0.62)
        case Figure.PORTAL:
            brush.glow(body, colour, 1.4 * side, 1, side)
            brush.panel(body.grown(0.08 * side), ink, side)
            brush.ring(body.grown(0.2 * side), colour, 0.16 * side, ticks=8, tip=light)
            glyph(light, 0.75)
        case Figure.LEVER | Figure.PULLED_LEVER:
            knob = tile.part(0.02 if token.figure is Figure.LEVER else 0.32, -0.16, 0.36, 0.36)
            brush.line(
                (tile.middle_x, tile.y + 0.7 * side), (knob.middle_x, knob.middle_y), WHITE, 0.13 * side
            )
            brush.panel(tile.part(0.16, 0.62, 0.68, 0.28), ink, 0.1 * side)
            brush.glow(knob, colour, 0.4 * side, 0.9)
            brush.gradient(knob, light, dark, side)
        case Figure.TRAP:
            brush.triangle(body.part(0.04, 0.1, 0.92, 0.84), light, dark)
            brush.text("!", body.part(0, 0.16, 1, 1), ink, 0.55 * side / brush.unit, 0.5, Face.BOLD)
        case Figure.ITEM if token.glyph == "*":
            brush.gradient(tile.part(0.2, 0.28, 0.6, 0.5), light, dark, 0.18 * side, angle=0.35)
        case Figure.ITEM:
            brush.glow(body, colour, 0.5 * side, 0.6)
            brush.panel(body.grown(-0.08 * side), ink, 0.2 * side)
            brush.panel(body.grown(-0.08 * side), colour, 0.2 * side, outline=brush.hair)
            glyph(light, 0.62)
