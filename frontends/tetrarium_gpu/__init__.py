"""The window frontend, on Arcade, which is imported only when it starts.

This package is private, and may change in any release.
"""

import os
import re
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, cast

from tetrarium import Frontend, FrontendUnavailableError, hookimpl
from tetrarium.core.specs import describe

if TYPE_CHECKING:
    from tetrarium.views.frames import Frame, Room
    from tetrarium_shell.shell import Shell


def _unavailable(cause: str) -> FrontendUnavailableError:
    return FrontendUnavailableError(f"cannot open a window: {cause}; `--frontend tui` plays in the terminal")


def _cause_of(error: Exception) -> str:
    """Errors are told by their names, as importing their classes may be the very thing that failed."""
    said = f"{type(error).__module__}.{type(error).__name__} {error}"
    if "NoSuchDisplay" in said:
        return f"the display cannot be reached ({describe(error)})"
    if re.search(r'pyglet\.gl\.|NoSuchConfig|OpenGL|Library "E?GLU?"', said):
        return f"it needs a display with OpenGL 3.3 ({describe(error)})"
    return describe(error)


def _run(shell: "Shell") -> None:
    if sys.platform not in ("win32", "darwin") and not os.environ.get("DISPLAY"):
        raise _unavailable("there is no display")
    try:
        import pyglet

        pyglet.options.debug_gl = False  # it checks for errors after every call
        from .window import GameWindow

        window = GameWindow(shell)
    except Exception as error:
        raise _unavailable(_cause_of(error)) from error
    window.play()


def _rehearse(frame_for: "Callable[[Room], Frame]") -> None:
    from tetrarium_shell.look.theme import scheme_of

    from .brush import Brush
    from .glyphs import Glyphs
    from .painters import paint
    from .viewport import Viewport

    viewport = Viewport(1280, 720)
    frame = frame_for(viewport.room)
    brush = Brush(Glyphs(lambda pixels, place: None), viewport.unit, scheme_of(frame.theme))
    for placed in frame.placed:
        paint(brush, viewport.box_of(placed.rect), placed, slot=0)


@hookimpl
def tetrarium_frontends() -> list[Frontend]:
    run = cast("Any", _run)  # it uses more of the shell than is public
    return [Frontend("gpu", run, _rehearse, preference=10, description="In a window, drawn by the GPU.")]
