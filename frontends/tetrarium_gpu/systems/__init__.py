"""What pyglet leaves out or gets wrong on each window system. Every use of its internals is in this package."""

import sys
from typing import Any

from .common import System


def system_for(window: Any) -> System:
    if sys.platform == "win32":
        from .windows import Windows

        return Windows(window)
    if sys.platform == "darwin":
        from .macos import MacOS

        return MacOS(window)
    from .x11 import X11

    return X11(window)
