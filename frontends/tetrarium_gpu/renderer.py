"""Draws a frame in one instanced call, over a backdrop. A widget that has not changed costs one comparison.

Voxels are drawn beforehand, into a picture that the call reads.
"""

from array import array
from functools import cached_property
from typing import TYPE_CHECKING

from arcade.gl import BufferDescription, Context, Program

from tetrarium.views.backdrop import Backdrop
from tetrarium.views.frames import Placed, Rect
from tetrarium.views.voxels import Voxels
from tetrarium.views.widgets import Board, Palette
from tetrarium_shell.layout.perspective import seen
from tetrarium_shell.look.theme import CLASSIC, Scheme

from .backdrop import CALM, TileWall
from .brush import INSTANCE, Brush, runs_of
from .glyphs import ATLAS_SIDE, AtlasFullError, Glyphs
from .painters import paint
from .shaders import is_software, program
from .viewport import Viewport

if TYPE_CHECKING:
    from .voxels.picture import Picture

_BOARD_SLOTS, _BOARD_CELLS = 256, 32 * 40


class Renderer:
    def __init__(self, ctx: Context, thrifty: bool | None = None) -> None:
        """A `thrifty` one spares a slow rasteriser, and is the default where OpenGL is done in software.

        Its voxels have rough edges and a plain backdrop. And as such a rasteriser runs every branch of a shader for
        every pixel, it draws large shapes in calls of their own, with only the branch that they need.
        """
        self._ctx, self.thrifty = ctx, is_software(ctx) if thrifty is None else thrifty
        self._programs: dict[
            int | None, Program
        ] = {}  # by the one kind of shape that each draws, if only one
        nearest = ctx.NEAREST, ctx.NEAREST
        atlas = ctx.texture((ATLAS_SIDE, ATLAS_SIDE), components=1)
        self._glyphs = Glyphs(lambda pixels, place: atlas.write(pixels, viewport=place))
        self._cells = ctx.texture((_BOARD_CELLS, _BOARD_SLOTS), components=1, dtype="u1", filter=nearest)
        self._colours = ctx.texture((128, 1), components=4, filter=nearest)
        self._textures = {
            "glyphs": atlas,
            "cells": self._cells,
            "palette": self._colours,
            "picture": self._colours,
        }
        self._instances = ctx.buffer(reserve=INSTANCE.size, usage="stream")
        corners = BufferDescription(ctx.buffer(data=array("f", [0, 0, 0, 1, 1, 0, 1, 1])), "2f", ["corner"])
        attributes = ["rect", "colour", "second", "style", "extra"]
        instances = BufferDescription(self._instances, "4f 4f1 4f1 4f 4f", attributes, instanced=True)
        self._quad = ctx.geometry([corners, instances], mode=ctx.TRIANGLE_STRIP)
        self._wall = TileWall(ctx, corners)
        self._uploaded: dict[int, bytes] = {}  # the cells in each slot
        self.viewport = Viewport(0, 0)
        self._restyle(CLASSIC)

    @cached_property
    def _picture(self) -> "Picture":
        from .voxels.picture import Picture

        return Picture(self._ctx, smooth=not self.thrifty)

    def _program(self, kind: int | None) -> Program:
        if kind not in self._programs:
            made = self._programs[kind] = program(
                self._ctx, "quads", "quads", ONLY_KIND=str(-1 if kind is None else kind)
            )
            made["screen"] = tuple(max(1, side) for side in self.viewport.size)
            for number, name in enumerate(self._textures):
                made.set_uniform_safe(name, number)
        return self._programs[kind]

    def resize(self, width: int, height: int, scale: float = 1) -> None:
        """The size is in pixels, and `scale` of them make a point."""
        if ((width, height), scale) != (self.viewport.size, self.viewport.scale):
            self.viewport = Viewport(width, height, scale)
            for each in self._programs.values():
                each["screen"] = max(1, width), max(1, height)
            self._forget()

    def _restyle(self, scheme: Scheme) -> None:
        self._scheme = scheme
        self._forget()

    def _forget(self) -> None:
        self._glyphs.clear()
        self._palette: Palette | None = None
        self._drawn: dict[tuple[Rect, type, int], tuple[Placed, bytearray]] = {}

    def draw(self, frame: list[Placed], scheme: Scheme | None = None) -> None:
        if scheme is not None and scheme is not self._scheme:
            self._restyle(scheme)
        try:
            data = self._instances_of(frame)
        except AtlasFullError:
            self._forget()
            data = self._instances_of(frame)
        ctx, viewport = self._ctx, self.viewport
        views = [(viewport.box_of(rect), seen(each)) for rect, each, *_ in frame if isinstance(each, Voxels)]
        if views and min(viewport.size) > 0:
            self._textures["picture"] = self._picture.of(views, viewport.size, self._scheme)
        ctx.screen.viewport = (0, 0, *self.viewport.size)
        ctx.enable_only()
        if views and self.thrifty:
            ctx.screen.clear(color=(*self._scheme.background, 255))
        else:
            stirred = frame[0].widget if frame else None
            self._wall.draw(stirred if isinstance(stirred, Backdrop) else CALM, viewport, self._scheme)
        if data:
            for number, texture in enumerate(self._textures.values()):
                texture.use(number)
            ctx.enable_only(ctx.BLEND)
            ctx.blend_func = ctx.ONE, ctx.ONE_MINUS_SRC_ALPHA
            for kind, run in runs_of(data) if self.thrifty else [(None, data)]:
                self._instances.orphan(len(run))
                self._instances.write(run)
                self._quad.render(self._program(kind), vertices=4, instances=len(run) // INSTANCE.size)

    def _instances_of(self, frame: list[Placed]) -> bytes:
        before, self._drawn, slot = self._drawn, {}, 0
        for placed in frame:
            widget = placed.widget
            own_slot = 0
            if isinstance(widget, Board):
                own_slot, slot = slot % _BOARD_SLOTS, slot + 1
            key = placed.rect, type(widget), own_slot
            known = before.get(key)
            if known is None or known[0] != placed:
                if isinstance(widget, Board):
                    self._upload(widget, own_slot)
                brush = Brush(self._glyphs, self.viewport.unit, self._scheme)
                paint(brush, self.viewport.box_of(placed.rect), placed, own_slot)
                known = placed, brush.data
            self._drawn[key] = known
        return b"".join([instances for _, instances in self._drawn.values()])

    def _upload(self, board: Board, slot: int) -> None:
        if (cells := board.composed()) != self._uploaded.get(slot):
            self._uploaded[slot] = cells
            self._cells.write(cells, viewport=(0, slot, len(cells), 1))
        if board.palette != self._palette:
            self._palette, pieces = board.palette, dict(board.palette)
            colours = enumerate(self._scheme.kind_colours(board.palette))
            self._colours.write(
                bytes(part for code, colour in colours for part in (*colour, 255 * (chr(code) in pieces)))
            )
