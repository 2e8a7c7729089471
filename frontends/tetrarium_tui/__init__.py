"""The terminal frontend, on Textual, which is imported only when it starts.

This package is private, and may change in any release.
"""

import os
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, cast

from tetrarium import Frontend, FrontendUnavailableError, hookimpl

if TYPE_CHECKING:
    from tetrarium.views.frames import Frame, Room
    from tetrarium_shell.shell import Shell


def _run(shell: "Shell") -> None:
    if not (sys.stdin and sys.stdin.isatty() and sys.stderr and sys.stderr.isatty()):
        raise FrontendUnavailableError(
            "the terminal frontend needs a terminal; `tetrarium run` plays without one"
        )
    # Textual reads these on import. At its usual 60 frames a second, a repaint can wait 16 ms.
    os.environ.setdefault("TEXTUAL_FPS", "500")
    os.environ.setdefault("ESCDELAY", "25")
    from .early_menu import menu_shown_early

    with menu_shown_early(shell) as early:
        from .app import run_app

        run_app(shell, early)


def _rehearse(frame_for: "Callable[[Room], Frame]") -> None:
    from .inks import Look
    from .stage import Stage

    stage = Stage(80, 24, Look())
    stage.show(frame_for(stage.room).placed)


@hookimpl
def tetrarium_frontends() -> list[Frontend]:
    run = cast("Any", _run)  # it uses more of the shell than is public
    return [Frontend("tui", run, _rehearse, preference=0, description="In the terminal.")]
