"""Shows the menu while Textual loads, which is a third of the program's start.

Until the app runs, keys wait unseen in the terminal and signals are held back, so both are then handled as at
any later time.
"""

import os
import shutil
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from tetrarium.views.frames import now
from tetrarium_shell.look.theme import scheme_of
from tetrarium_shell.menu.title import TitleScene
from tetrarium_shell.shell import Shell

from .detection import look_of_terminal
from .stage import Stage

ALTERNATE_SCREEN = "\x1b[?1049h"
_ENTER = f"{ALTERNATE_SCREEN}\x1b[?25l\x1b[?7l"  # with no cursor and no wrapping
_LEAVE = "\x1b[0m\x1b[?7h\x1b[?1049l\x1b[?25h"
_STANDARD_INPUT = 0


class EarlyMenu:
    """What has been taken from the terminal and the process, and is still to be handed on or given back."""

    def __init__(self) -> None:
        self._modes: list[Any] | None = None
        self._mask: set[Any] | None = None

    def hand_over_terminal(self) -> list[Any] | None:
        """The caller must leave the alternate screen and restore these modes. None if there is nothing to undo."""
        modes, self._modes = self._modes, None
        return modes

    def release_signals(self) -> None:
        mask, self._mask = self._mask, None
        if sys.platform != "win32" and mask is not None:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)

    if sys.platform != "win32":

        def show(self, shell: Shell) -> None:
            import termios
            import tty

            stage = Stage(*shutil.get_terminal_size(), look_of_terminal())
            frame = shell.frame(stage.room, now())
            text = stage.show(frame.placed, scheme_of(frame.theme))
            held = signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT, signal.SIGTSTP
            self._mask = signal.pthread_sigmask(signal.SIG_BLOCK, held)
            with suppress(OSError, termios.error):  # the terminal has gone, as the app will find
                self._modes, raw = termios.tcgetattr(_STANDARD_INPUT), termios.tcgetattr(_STANDARD_INPUT)
                raw[tty.LFLAG] &= ~(termios.ECHO | termios.ICANON | termios.IEXTEN | termios.ISIG)
                raw[tty.IFLAG] &= ~(termios.IXON | termios.ICRNL | termios.INLCR | termios.IGNCR)
                termios.tcsetattr(_STANDARD_INPUT, termios.TCSANOW, raw)
                print(_ENTER + text, end="", file=sys.__stderr__, flush=True)

        def close(self) -> None:
            import termios

            if (modes := self.hand_over_terminal()) is not None:
                with suppress(OSError, termios.error):
                    termios.tcsetattr(_STANDARD_INPUT, termios.TCSANOW, modes)
                    print(_LEAVE, end="", file=sys.__stderr__, flush=True)
            self.release_signals()


def in_background() -> bool:
    """Whether a shell has given the terminal to another job."""
    if sys.platform != "win32":
        with suppress(OSError):  # it is not our controlling terminal
            return os.tcgetpgrp(_STANDARD_INPUT) not in (0, os.getpgrp())
    return False


@contextmanager
def menu_shown_early(shell: Shell) -> Iterator[EarlyMenu]:
    """A game is not shown early, as its clock would start. Nor is anything on Windows, before Textual readies it."""
    early = EarlyMenu()
    if (
        sys.platform == "win32"
        or shell.done
        or not isinstance(shell.context.scenes[-1], TitleScene)
        or in_background()
    ):
        yield early
        return
    try:
        early.show(shell)
        yield early
    finally:
        early.close()
