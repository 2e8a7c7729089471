"""Draws a frame in one instanced call. A widget that has not changed costs one comparison."""

from array import array
from importlib.resources import files

from arcade.gl import BufferDescription, Context

from tetrarium.views.widgets import Board, Palette
from tetrarium_shell import theme
from tetrarium_shell.layout.frame import Placed

from .brush import INSTANCE, Brush
from .glyphs import AtlasFullError, Glyphs
from .painters import paint
from .viewport import Viewport

_BOARD_SLOTS, _BOARD_CELLS = 256, 32 * 40


class Renderer:
    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx
        shaders = files(__package__)
        self._program = ctx.program(
            vertex_shader=(shaders / "quads.vert.glsl").read_text(),
            fragment_shader=(shaders / "quads.frag.glsl").read_text(),
        )
        self._glyphs = Glyphs(ctx)
        nearest = ctx.NEAREST, ctx.NEAREST
        self._cells = ctx.texture((_BOARD_CELLS, _BOARD_SLOTS), components=1, dtype="u1", filter=nearest)
        self._colours = ctx.texture((128, 1), components=3, filter=nearest)
        self._textures = {"glyphs": self._glyphs.texture, "cells": self._cells, "palette": self._colours}
        for number, name in enumerate(self._textures):
            self._program[name] = number
        self._instances = ctx.buffer(reserve=INSTANCE.size, usage="stream")
        corners = ctx.buffer(data=array("f", [0, 0, 0, 1, 1, 0, 1, 1]))
        self._quad = ctx.geometry(
            [
                BufferDescription(corners, "2f", ["corner"]),
                BufferDescription(
                    self._instances, "4f 4f1 4f 4f", ["rect", "colour", "style", "extra"], instanced=True
                ),
            ],
            mode=ctx.TRIANGLE_STRIP,
        )
        self._palette: Palette | None = None
        self.viewport = Viewport(0, 0)
        self._forget()

    def resize(self, width: int, height: int) -> None:
        if (width, height) != self.viewport.size:
            self.viewport = Viewport(width, height)
            self._program["screen"] = max(1, width), max(1, height)
            self._forget()

    def _forget(self) -> None:
        self._glyphs.clear()
        self._drawn: list[tuple[Placed, bytearray]] = []

    def draw(self, frame: list[Placed]) -> None:
        try:
            self._update(frame)
        except AtlasFullError:
            self._forget()
            self._update(frame)
        data = b"".join([instances for _, instances in self._drawn])
        ctx = self._ctx
        ctx.screen.viewport = (0, 0, *self.viewport.size)
        ctx.screen.clear(color=(*theme.BACKGROUND, 255))
        if data:
            self._instances.orphan(len(data))
            self._instances.write(data)
            for number, texture in enumerate(self._textures.values()):
                texture.use(number)
            ctx.enable_only(ctx.BLEND)
            ctx.blend_func = ctx.SRC_ALPHA, ctx.ONE_MINUS_SRC_ALPHA, ctx.ONE, ctx.ONE_MINUS_SRC_ALPHA
            self._quad.render(self._program, vertices=4, instances=len(data) // INSTANCE.size)

    def _update(self, frame: list[Placed]) -> None:
        before = {placed.rect: (placed, instances) for placed, instances in self._drawn}
        slots = [placed for placed, _ in self._drawn if isinstance(placed.widget, Board)]
        self._drawn, slot = [], 0
        for placed in frame:
            known = before.get(placed.rect)
            if isinstance(placed.widget, Board):
                if slot >= len(slots) or slots[slot] != placed:
                    self._upload(placed.widget, slot % _BOARD_SLOTS)
                    known = None
                slot += 1
            if known is None or known[0] != placed:
                brush = Brush(self._glyphs.get, self.viewport.unit)
                paint(brush, self.viewport.box_of(placed.rect), placed, (slot - 1) % _BOARD_SLOTS)
                known = placed, brush.data
            self._drawn.append(known)

    def _upload(self, board: Board, slot: int) -> None:
        self._cells.write(board.composed(), viewport=(0, slot, len(board.cells), 1))
        if board.palette != self._palette:
            self._palette = board.palette
            self._colours.write(
                bytes(channel & 255 for colour in theme.kind_colours(board.palette) for channel in colour)
            )
