"""Textual's POSIX driver with key releases."""

import asyncio
import os
import select
import signal
import sys
from codecs import getincrementaldecoder
from contextlib import suppress

from textual.drivers.linux_driver import LinuxDriver

from .early_menu import ALTERNATE_SCREEN, in_background
from .keyboard import NEGOTIATION
from .reading import Reader

_STANDARD_ERROR = 2


class _Output:
    """Drops what a closed terminal cannot take. An error would kill Textual's writer, and hang the app."""

    def write(self, text: str) -> None:
        data = memoryview(text.encode(sys.__stderr__.encoding if sys.__stderr__ else "utf-8", "replace"))
        with suppress(OSError):
            while data:
                data = data[os.write(_STANDARD_ERROR, data) :]

    def flush(self) -> None:
        pass


class GameDriver(LinuxDriver):
    """It may be started or stopped twice running. Textual's own would then read on two threads, and hang."""

    _started = False
    _menu_is_showing = False

    def start_application_mode(self) -> None:
        self.suspend_application_mode()
        self._file = _Output()  # type: ignore[assignment]
        self._reader = Reader(self.process_message)
        self._started = True
        modes = self._app.early.hand_over_terminal()  # type: ignore[attr-defined]
        self._menu_is_showing = modes is not None
        super().start_application_mode()  # type: ignore[no-untyped-call]
        self.attrs_before = modes or self.attrs_before
        # As a plain handler, one resize could interrupt the report of another, and the older size come last.
        if callable(report_size := signal.getsignal(signal.SIGWINCH)):
            asyncio.get_running_loop().add_signal_handler(signal.SIGWINCH, report_size, signal.SIGWINCH, None)
        # This replaces the flags that Textual has just pushed, so its pop at exit undoes ours too.
        self.write(NEGOTIATION)

    def disable_input(self) -> None:
        if self._started:
            self._disable_mouse_support()
            self._reader.end_releases(self.write)
            super().disable_input()

    def stop_application_mode(self) -> None:
        if self._started:
            super().stop_application_mode()
            self._started = False

    def close(self) -> None:
        super().close()
        self._writer_thread = None

    def write(self, data: str) -> None:
        if self._menu_is_showing and data == ALTERNATE_SCREEN:  # entering it again would wipe it
            self._menu_is_showing = False
        elif self._writer_thread is not None:
            super().write(data)

    @property
    def in_background(self) -> bool:
        """Whether a shell has given the terminal to another job."""
        return in_background()

    @property
    def backed_up(self) -> bool:
        """Whether the terminal is behind. Textual's writer blocks the whole app once its queue is full."""
        return self._writer_thread is not None and self._writer_thread._queue.qsize() > 2

    def run_input_thread(self) -> None:
        reader, decode = self._reader, getincrementaldecoder("utf-8")("replace").decode
        while not self.exit_event.is_set():
            if not select.select([self.fileno], [], [], reader.patience)[0]:
                reader.idle()
                continue
            try:
                data = os.read(self.fileno, 4096)
            except OSError:
                data = b""
            if not data:
                reader.hang_up()
                os.kill(os.getpid(), signal.SIGHUP)
                return
            reader.feed(decode(data))
