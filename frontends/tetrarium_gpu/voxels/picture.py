"""Draws voxels into a texture of the window's size, which is kept until they or the eye move."""

import math
from array import array
from collections.abc import Sequence

from arcade.gl import BufferDescription, Context, Framebuffer, Geometry, Program, Texture2D
from pyglet import gl

from tetrarium_shell.layout.perspective import Lens, SeenVoxels
from tetrarium_shell.look.theme import Scheme

from ..brush import Box
from ..shaders import program
from .instances import ATTRIBUTES, INSTANCE_SIZE, Instances, instances_of
from .meshes import CHUNK, meshes

_MOST_PANES = 64
_FINEST = 2_600_000  # pixels, beyond which a picture is not drawn at twice the size to smooth its edges
_HIDDEN_HAZE, _ELSEWHERE_HAZE = 0.45, 0.55


class _Batch:
    """The instances of one view, on the GPU."""

    def __init__(self, ctx: Context) -> None:
        self.source: object = None  # all that they depend on
        self._buffers = [ctx.buffer(reserve=64, usage="stream") for _ in Instances._fields]
        self._counts = [0] * len(self._buffers)
        self._geometries: list[Geometry] = [
            ctx.geometry(
                [BufferDescription(each, "4f 4f 4f 4f", ATTRIBUTES, instanced=True)], mode=ctx.TRIANGLES
            )
            for each in self._buffers
        ]

    def fill(self, instances: Instances) -> None:
        self._counts = [len(rows) // INSTANCE_SIZE for rows in instances]
        for buffer, rows in zip(self._buffers, instances, strict=True):
            if rows:
                buffer.orphan(len(rows))
                buffer.write(rows)

    def draw(self, name: str, shader: Program) -> None:
        if count := self._counts[index := Instances._fields.index(name)]:
            self._geometries[index].render(shader, vertices=CHUNK, instances=count)


class Picture:
    def __init__(self, ctx: Context, smooth: bool) -> None:
        """`smooth` edges take four times the pixels."""
        self._ctx, self._smooth = ctx, smooth
        self._cubes, self._figures = program(ctx, "voxels", "cubes"), program(ctx, "voxels", "figures")
        corners, nearest = meshes().corners, (ctx.NEAREST, ctx.NEAREST)
        self._meshes = ctx.texture(
            (3 * CHUNK, len(corners)), components=4, dtype="f4", data=corners.tobytes(), filter=nearest
        )
        self._panes = ctx.texture((2, _MOST_PANES), components=4, dtype="f4", filter=nearest)
        for shader in (self._cubes, self._figures):
            shader["meshes"], shader["panes"] = 0, 1
        self._target: Framebuffer | None = None
        self._batches: list[_Batch] = []
        self._shown: object = None

    def of(self, views: Sequence[tuple[Box, SeenVoxels]], size: tuple[int, int], scheme: Scheme) -> Texture2D:
        ctx, fineness = self._ctx, 1 + (self._smooth and size[0] * size[1] <= _FINEST)
        pixels = max(1, size[0] * fineness), max(1, size[1] * fineness)
        if self._target is None or self._target.size != pixels:
            self._discard()
            self._target = ctx.framebuffer(
                color_attachments=[ctx.texture(pixels, components=4)],
                depth_attachment=ctx.depth_texture(pixels),
            )
        if (views, size, scheme) != self._shown:
            self._shown = views, size, scheme
            self._batches += [_Batch(ctx) for _ in range(len(views) - len(self._batches))]
            with self._target.activate():
                for side in range(4):
                    gl.glEnable(gl.GL_CLIP_DISTANCE0 + side)
                for (box, voxels), batch in zip(views, self._batches, strict=False):
                    corners = box.x, size[1] - box.bottom, box.width + 1, box.height + 1
                    left, bottom, width, height = (int(each * fineness) for each in corners)
                    self._target.clear(viewport=(left, bottom, width, height))
                    self._draw(box, Lens(voxels, box.width, box.height), batch, size, scheme)
                for side in range(4):
                    gl.glDisable(gl.GL_CLIP_DISTANCE0 + side)
        return self._target.color_attachments[0]

    def _discard(self) -> None:
        """Arcade frees nothing by itself unless its own loop runs."""
        if (target := self._target) is not None:
            for each in (*target.color_attachments, target.depth_attachment, target):
                assert each is not None
                each.delete()  # type: ignore[no-untyped-call]

    def _draw(self, box: Box, lens: Lens, batch: _Batch, size: tuple[int, int], scheme: Scheme) -> None:
        ctx, voxels, target = self._ctx, lens.voxels, self._target
        assert target is not None
        source = (
            *(voxels.size, voxels.cells, voxels.kinds, voxels.marks, voxels.light, voxels.focus),
            *(voxels.swapped, voxels.turn, len(lens.panes), scheme),
        )
        if source != batch.source:
            batch.source = source
            batch.fill(instances_of(lens, scheme))
        across, down, numbers = 2 / size[0], 2 / size[1], array("f")
        for pane in lens.panes:
            numbers.extend(((box.x + pane.x) * across - 1, 1 - (box.y + pane.y) * down))
            numbers.extend((pane.width / 2 * across, pane.height / 2 * down))
            numbers.extend((pane.scale * across, pane.scale * down, 0, 0))
        self._panes.write(numbers, viewport=(0, 0, 2, len(lens.panes)))
        self._meshes.use(0)
        self._panes.use(1)
        view = tuple(part for row in zip(lens.right, lens.up, lens.near, strict=True) for part in row)
        eye = math.sin(voxels.orbit.yaw), math.cos(voxels.orbit.yaw), lens.distance, voxels.focus is not None
        for shader in (self._cubes, self._figures):
            shader["view"], shader["eye"], shader["glide"] = view, eye, voxels.glide
        ctx.enable_only(ctx.DEPTH_TEST, ctx.CULL_FACE)
        batch.draw("blocks", self._cubes)
        ctx.enable(ctx.BLEND)
        ctx.blend_func = ctx.ONE, ctx.ONE_MINUS_SRC_ALPHA
        target.depth_mask, self._figures["haze"] = False, _HIDDEN_HAZE
        gl.glDepthFunc(gl.GL_GREATER)
        batch.draw("hidden", self._figures)
        gl.glDepthFunc(gl.GL_LESS)
        target.depth_mask, self._figures["haze"] = True, 0
        batch.draw("pieces", self._cubes)
        batch.draw("figures", self._figures)
        target.depth_mask, self._figures["haze"] = False, _ELSEWHERE_HAZE
        batch.draw("glass", self._cubes)
        ctx.enable_only(ctx.BLEND, ctx.CULL_FACE)
        batch.draw("elsewhere", self._figures)
        target.depth_mask = True
