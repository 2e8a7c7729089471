"""The terminal frontend on a real pty, with an emulator reading its output."""

import os
import re
import select
import signal
import struct
import subprocess
import sys

import pyte
import pytest

from support.display import wait_for

LEFT, RIGHT, UP, DOWN, ENTER, ESCAPE = "\x1b[D", "\x1b[C", "\x1b[A", "\x1b[B", "\r", "\x1b"
# The emulator would print the tails of these.
_UNKNOWN_TO_PYTE = re.compile(rb"\x1b\[[<=>?][\d;]*(u|\$p)")


class Terminal:
    """With `releases`, it answers as one that speaks kitty's keyboard protocol."""

    def __init__(self, *arguments, releases=False, size=(80, 24), env=(), python=sys.executable, prelude=""):
        self._termios = pytest.importorskip("termios", reason="this platform has no ptys")
        self._master, self._slave = os.openpty()
        self._releases = releases
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self.output = b""
        self.in_flight = (
            ""  # sent just before it hears that releases are no longer wanted, as over a slow link
        )
        self._set_size(*size)
        self._modes_before = self._termios.tcgetattr(self._slave)
        unwanted = ("DISPLAY", "NO_COLOR", "COLUMNS", "LINES", "LC_ALL", "LC_CTYPE")
        environment = {name: value for name, value in os.environ.items() if name not in unwanted}
        environment |= {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LANG": "C.UTF-8"} | dict(env)
        program = f"{prelude}\nfrom tetrarium_launcher.main import main; main()"
        self.process = subprocess.Popen(
            [python, "-c", program, *map(str, arguments)],
            stdin=self._slave, stdout=self._slave, stderr=self._slave, env=environment, start_new_session=True,
        )  # fmt: skip

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        self.process.kill()
        self.process.wait()
        os.close(self._master)
        os.close(self._slave)
        assert b"Traceback" not in self.output, self.output[-3000:]

    def _set_size(self, columns, rows):
        import fcntl

        fcntl.ioctl(self._slave, self._termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def resize(self, columns, rows):
        self._set_size(columns, rows)
        self.screen.resize(rows, columns)
        self.process.send_signal(signal.SIGWINCH)

    def hang_up(self):
        """As when its window is closed, with the signals that the system then sends."""
        self.process.send_signal(signal.SIGSTOP)
        with open(os.devnull, "rb") as nothing:  # noqa: PTH123
            os.dup2(nothing.fileno(), self._master)
        self.process.send_signal(signal.SIGHUP)
        self.process.send_signal(signal.SIGCONT)

    def send(self, text):
        os.write(self._master, text.encode())

    @property
    def text(self):
        while select.select([self._master], [], [], 0)[0]:
            data = os.read(self._master, 65536)
            self.output += data
            if b"\x1b[?u" in data:
                flags = "\x1b[?0u" if b"\x1b[=0;1u" in data else "\x1b[?31u"
                self.send(self.in_flight * (b"\x1b[=0;1u" in data) + flags * self._releases + "\x1b[?62c")
            self._stream.feed(_UNKNOWN_TO_PYTE.sub(b"", data))
        return "\n".join(self.screen.display)

    def expect(self, pattern):
        return wait_for(lambda: re.search(pattern, self.text), lambda: f"for {pattern!r} in\n{self.text}")

    @property
    def unread(self):
        """What a shell would now find typed at its prompt."""
        import tty

        tty.setraw(self._slave, self._termios.TCSANOW)
        return os.read(self._slave, 4096) if select.select([self._slave], [], [], 0.1)[0] else b""

    def exit_status(self):
        wait_for(lambda: self.text and self.process.poll() is not None, lambda: self.text)
        return self.process.returncode

    @property
    def restored(self):
        assert self.text
        ending = self.output[self.output.rindex(b"\x1b[?1049h") :]
        undone = all(code in ending for code in (b"\x1b[?1049l", b"\x1b[?25h", b"\x1b[<u", b"\x1b[?1003l"))
        return undone and self._termios.tcgetattr(self._slave) == self._modes_before
