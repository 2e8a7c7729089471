"""What pyglet leaves out or gets wrong on each window system. Every use of its internals is in this package."""

import sys
from typing import Any

import pyglet

from .common import System


def default_screen() -> tuple[tuple[float, float], float]:
    """Its size in points, and its pixels to a point."""
    if sys.platform not in ("win32", "darwin"):
        from .x11 import accept_a_fractional_dpi

        accept_a_fractional_dpi()
    screen = pyglet.display.get_display().get_default_screen()
    scale = screen.get_scale()
    per_point = 1 if sys.platform == "darwin" else scale  # only macOS measures its screens in points
    return (screen.width / per_point, screen.height / per_point), scale


def system_for(window: Any) -> System:
    if sys.platform == "win32":
        from .windows import Windows

        return Windows(window)
    if sys.platform == "darwin":
        from .macos import MacOS

        return MacOS(window)
    from .x11 import X11

    return X11(window)
