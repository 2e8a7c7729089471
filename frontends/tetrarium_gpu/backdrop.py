"""Draws the wall of tiles behind everything, which burns with a combo and ripples at a feat."""

import math

from arcade.gl import BufferDescription, Context

from tetrarium.views.backdrop import MOST_RIPPLES, Backdrop
from tetrarium.views.widgets import RGB
from tetrarium_shell.look.theme import Scheme, mixed

from .shaders import program
from .viewport import Viewport

CALM = Backdrop()
_TILE = 1.4  # rows
_PERIOD = 3_600_000  # ms after which the flames' clock begins again, before a float grows coarse


def _shares(colour: RGB) -> tuple[float, float, float]:
    return colour[0] / 255, colour[1] / 255, colour[2] / 255


class TileWall:
    def __init__(self, ctx: Context, corners: BufferDescription) -> None:
        self._program = program(ctx, "backdrop", "backdrop")
        self._tile = ctx.geometry([corners], mode=ctx.TRIANGLE_STRIP)
        self._shown: tuple[Viewport, Scheme] | None = None
        self._backdrop: Backdrop | None = None
        self._count = 0

    def draw(self, backdrop: Backdrop, viewport: Viewport, scheme: Scheme) -> None:
        if (viewport, scheme) != self._shown:
            self._shown, self._backdrop = (viewport, scheme), None
            self._fit(viewport, scheme)
        if backdrop != self._backdrop:
            self._backdrop, self._program["mood"] = backdrop, _mood(backdrop, viewport, scheme)
        self._tile.render(self._program, vertices=4, instances=self._count)

    def _fit(self, viewport: Viewport, scheme: Scheme) -> None:
        size, side = [max(1, each) for each in viewport.size], round(_TILE * viewport.unit)
        across, down = (math.ceil(each / side) for each in size)
        upper, lower = mixed(scheme.accent, scheme.water, 0.6), mixed(scheme.water, scheme.bad, 0.55)
        self._count = across * down
        self._program["screen"], self._program["tile"], self._program["tiles"] = size, side, (across, down)
        self._program["theme"] = [
            part for colour in (scheme.background, upper, lower, scheme.bad) for part in _shares(colour)
        ]


def _mood(backdrop: Backdrop, viewport: Viewport, scheme: Scheme) -> list[float]:
    """The numbers that the vertex shader describes."""
    heat, seconds = backdrop.heat, backdrop.time % _PERIOD / 1000
    numbers = [viewport.to_pixels(backdrop.hearth, 0)[0], heat, backdrop.danger, seconds]
    numbers += *_shares(scheme.heat_colour(heat)), 0, *_shares(scheme.heat_colour(0.55 * heat)), 0
    for ripple in backdrop.ripples:
        x, y = viewport.to_pixels(ripple.x, ripple.y)
        numbers += x, viewport.size[1] - y, ripple.progress, ripple.strength, *_shares(ripple.colour), 0
    return numbers + [0] * 8 * (MOST_RIPPLES - len(backdrop.ripples))
