"""Loads the shaders that lie beside it."""

from importlib.resources import files

from arcade.gl import Context, Program


def program(ctx: Context, vertex: str, fragment: str) -> Program:
    folder = files(__package__)
    return ctx.program(
        vertex_shader=(folder / f"{vertex}.vert.glsl").read_text(),
        fragment_shader=(folder / f"{fragment}.frag.glsl").read_text(),
    )
