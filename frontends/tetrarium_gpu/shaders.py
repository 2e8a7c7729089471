"""Loads the shaders that lie beside it."""

import re
from importlib.resources import files

from arcade.gl import Context, Program


def is_software(ctx: Context) -> bool:
    """Whether the processor does the GPU's work."""
    return bool(re.search("llvmpipe|softpipe|software|swiftshader|basic render", ctx.info.RENDERER, re.I))


def program(ctx: Context, vertex: str, fragment: str, **defines: str) -> Program:
    folder = files(__package__)
    return ctx.program(
        vertex_shader=(folder / f"{vertex}.vert.glsl").read_text(),
        fragment_shader=(folder / f"{fragment}.frag.glsl").read_text(),
        defines=defines,
    )
