"""Textual's POSIX driver with key releases. Every use of Textual's internals is in this file."""

import os
import select
import signal
import sys
from codecs import getincrementaldecoder
from collections.abc import Iterable
from contextlib import suppress

from textual import events
from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver
from textual.message import Message

from tetrarium_shell.keys import now

from .keyboard import NEGOTIATION, KeyDecoder, tap_for
from .messages import Keyboard

_ESCAPE_WAIT = 0.02
_IDLE_WAIT = 0.1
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
    def start_application_mode(self) -> None:
        self._file = _Output()  # type: ignore[assignment]
        super().start_application_mode()  # type: ignore[no-untyped-call]
        # This replaces the flags that Textual has just pushed, so its pop at exit undoes ours too.
        self.write(NEGOTIATION)

    @property
    def backed_up(self) -> bool:
        """Whether the terminal is behind. Textual's writer blocks the whole app once its queue is full."""
        return self._writer_thread is not None and self._writer_thread._queue.qsize() > 2

    def run_input_thread(self) -> None:
        parser, decoder = XTermParser(), KeyDecoder()
        decode = getincrementaldecoder("utf-8")("replace").decode
        while not self.exit_event.is_set():
            if select.select([self.fileno], [], [], _ESCAPE_WAIT if decoder.waiting else _IDLE_WAIT)[0]:
                try:
                    data = os.read(self.fileno, 4096)
                except OSError:
                    data = b""
                if not data:  # the terminal has gone
                    os.kill(os.getpid(), signal.SIGHUP)
                    return
                time = now()
                for item in decoder.feed(decode(data), time):
                    self._pass_on(parser.feed(item) if isinstance(item, str) else [Keyboard(item)], time)
            elif decoder.waiting:
                self._pass_on(map(Keyboard, decoder.flush(now())), now())
            self._pass_on(parser.tick(), now())

    def _pass_on(self, messages: Iterable[Message], time: int) -> None:
        for message in messages:
            if isinstance(message, events.Key):
                self.send_message(Keyboard(tap_for(message.key, message.character, time)))
            else:
                self.process_message(message)
