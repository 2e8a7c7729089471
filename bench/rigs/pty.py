"""A program on a real pty. Its output is only stamped while it runs, and is read by an emulator afterwards."""

import os
import re
import select
import struct
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Self

import pyte

from ..samples import BenchError, require

TETRARIUM = [sys.executable, "-P", "-m", "tetrarium_launcher"]
_UNKNOWN_TO_PYTE = re.compile(rb"\x1b\[[<=>?][\d;]*(u|\$p)")
_PATIENCE = 60


class Terminal:
    def __init__(self, command: Sequence[str | Path], columns: int = 120, rows: int = 40) -> None:
        try:
            import fcntl
            import termios
        except ImportError:
            raise BenchError("this platform has no ptys") from None
        self._size = columns, rows
        self._master, slave = os.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))
        unwanted = "DISPLAY", "NO_COLOR", "COLUMNS", "LINES", "LC_ALL", "LC_CTYPE"
        environment = {name: value for name, value in os.environ.items() if name not in unwanted}
        environment |= {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LANG": "C.UTF-8"}
        self.chunks: list[tuple[float, bytes]] = []
        self.began = time.perf_counter()
        self.process = subprocess.Popen(
            command, stdin=slave, stdout=slave, stderr=slave, env=environment, start_new_session=True
        )
        os.close(slave)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self.process.kill()
        self.process.wait()
        os.close(self._master)

    def send(self, keys: bytes) -> float:
        """Returns when they were written."""
        sent = time.perf_counter()
        os.write(self._master, keys)
        return sent

    def listen(self, seconds: float) -> None:
        end = time.perf_counter() + seconds
        while (left := end - time.perf_counter()) > 0:
            if select.select([self._master], [], [], left)[0]:
                self._read()

    def listen_until(self, condition: Callable[[], object], patience: float = _PATIENCE) -> None:
        end = time.perf_counter() + patience
        while not condition():
            require(time.perf_counter() < end, f"waited in vain; the last output was {self._tail()}")
            self.listen(0.05)

    def read_until(self, text: str) -> None:
        """Returns the moment that the text has been written."""
        end = time.perf_counter() + _PATIENCE
        while text.encode() not in b"".join(data for _, data in self.chunks):
            require(time.perf_counter() < end, f"waited in vain; the last output was {self._tail()}")
            if select.select([self._master], [], [], 0.05)[0]:
                self._read()

    def _read(self) -> None:
        try:
            data = os.read(self._master, 1 << 16)
        except OSError:
            data = b""
        if not data:
            raise BenchError(f"the program ended early, after {self._tail()}")
        self.chunks.append((time.perf_counter(), data))
        if b"\x1b[?u" in data:
            self.send(b"\x1b[?62c")  # as a terminal with no key releases answers

    def _tail(self) -> str:
        return repr(b"".join(data for _, data in self.chunks[-20:])[-1500:])

    def screens(self) -> Iterator[tuple[float, pyte.Screen]]:
        """One screen, as it stood after each read."""
        screen = pyte.Screen(*self._size)
        stream = pyte.ByteStream(screen)
        for stamp, data in self.chunks:
            stream.feed(_UNKNOWN_TO_PYTE.sub(b"", data))
            yield stamp, screen

    def time_to_show(self, text: str) -> float:
        """Waits for some text, and returns the seconds from the start until it came."""
        self.read_until(text)
        for stamp, screen in self.screens():
            if any(text in line for line in screen.display):
                return stamp - self.began
        raise BenchError(f"{text!r} was written but never on the screen")
