"""Gives the terminal back when the program is stopped, as by Ctrl+Z, and takes it again when it continues."""

import asyncio
import os
import signal
from collections.abc import Callable

from .driver import GameDriver

_SETTLING = 0.02  # seconds in which a signal to end may come with the one to continue, as from `kill %1`


class JobControl:
    """Its handlers replace Textual's, which start a second input thread after a SIGSTOP."""

    def __init__(
        self, driver: GameDriver, stopping: Callable[[], None], continued: Callable[[], None]
    ) -> None:
        self._driver, self._stopping, self._continued = driver, stopping, continued
        self._loop = asyncio.get_running_loop()
        self._resumption: asyncio.Handle | None = None
        self._loop.add_signal_handler(signal.SIGTSTP, self._stop, os.getpid())
        self._loop.add_signal_handler(signal.SIGCONT, self._resume_soon)

    def stop_job(self) -> None:
        """As the terminal would for Ctrl+Z: with whatever started us, such as `uv run`."""
        self._stop(0)

    def close(self) -> None:
        """The program is ending."""
        self._loop.remove_signal_handler(signal.SIGTSTP)
        self._loop.remove_signal_handler(signal.SIGCONT)
        if self._resumption is not None:
            self._resumption.cancel()

    def _stop(self, whom: int) -> None:
        self._stopping()
        self._driver.suspend_application_mode()
        # The system ignores this signal where no shell could continue us. It would not ignore SIGSTOP.
        self._loop.remove_signal_handler(signal.SIGTSTP)
        os.kill(whom, signal.SIGTSTP)
        self._loop.add_signal_handler(signal.SIGTSTP, self._stop, os.getpid())
        self._resume_soon()

    def _resume_soon(self) -> None:
        if self._resumption is not None:
            self._resumption.cancel()
        self._resumption = self._loop.call_later(_SETTLING, self._resume)

    def _resume(self) -> None:
        if self._driver.in_background:  # after `bg`; a shell's `fg` signals only a job that is stopped
            os.kill(0, signal.SIGTTOU)
        else:
            self._driver.start_application_mode()  # a shell may have changed any of the terminal's modes
            self._continued()
