"""The pipes to an engine. Each has a thread, so that nothing an engine does can block or swamp the game."""

import atexit
import subprocess
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO, Any

from ...core.errors import quoted
from .messages import LONGEST_LINE, decode, encode
from .process_group import ProcessGroup

_MOST_LINES, _MOST_BYTES = 10_000, 16_000_000  # from an engine, for one move
_ANSWERS = ("info", "ready", "error", "suggestion")  # the protocol has us ignore any other
_GRACE = 0.5  # seconds from `quit` until it is killed
_STDERR_KEPT = 4096


class EngineError(Exception):
    """What an engine did wrong, in words that follow "it"."""


class Link:
    def __init__(self, command: Sequence[str]) -> None:
        """Starts the program. Raises OSError if it cannot."""
        self._group = ProcessGroup(command)
        process = self._group.process
        self.pid = process.pid
        self._outgoing: SimpleQueue[bytes] = SimpleQueue()
        self._incoming: SimpleQueue[dict[str, Any] | EngineError] = SimpleQueue()
        self._lines = self._bytes = 0
        self._stderr = b""
        self._lock, self._ended = threading.Lock(), False
        atexit.register(self.end)
        self._drainer = threading.Thread(target=self._drain, args=[process.stderr], daemon=True)
        self._drainer.start()
        threading.Thread(target=self._read, args=[process.stdout], daemon=True).start()
        threading.Thread(target=self._write, args=[process.stdin], daemon=True).start()

    def send(self, kind: str, **fields: object) -> None:
        self._outgoing.put(encode(kind, **fields))

    def receive(self, kind: str, seconds: float) -> dict[str, Any]:
        """The next message of a kind. Raises EngineError if it has not come in time, or something worse has."""
        deadline = time.monotonic() + seconds
        while True:
            try:
                message = self._incoming.get(timeout=max(0, deadline - time.monotonic()))
            except Empty:
                if self._group.process.poll() is not None:  # and a child of its own keeps the pipe open
                    raise self._exit() from None
                raise EngineError(f'was late: no "{kind}" came in {seconds:g} s') from None
            if isinstance(message, EngineError):
                raise message
            if message["type"] == "error":
                raise EngineError(f"refused the game: {quoted(message.get('reason'))}")
            if message["type"] == kind:
                return message

    def new_move(self) -> None:
        """Renews the engine's allowance of output."""
        self._lines = self._bytes = 0

    def suspend(self) -> bool:
        with self._lock:
            return not self._ended and self._group.suspend()

    def resume(self) -> None:
        with self._lock:
            if not self._ended:
                self._group.resume()

    def end(self) -> None:
        """Asks the engine to quit, and soon kills what is left of it. Any thread may call this, and again."""
        with self._lock:
            if self._ended:
                return
            self._ended = True
            try:
                self._group.resume()
                self.send("quit")
                self._outgoing.put(b"")
                with suppress(subprocess.TimeoutExpired):
                    self._group.process.wait(_GRACE)
            finally:
                self._group.kill()
                atexit.unregister(self.end)

    def end_soon(self) -> None:
        """For a screen, which must not wait for an engine that ignores `quit`."""
        if not self._ended:
            with suppress(RuntimeError):  # Python is exiting, and so calls `end` itself
                threading.Thread(target=self.end, daemon=True).start()

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:  # if it has gone, the reader says so
            while line := self._outgoing.get():
                pipe.write(line)
                pipe.flush()

    def _read(self, pipe: IO[bytes]) -> None:
        with pipe:
            self._incoming.put(self._read_until_fault(pipe))

    def _read_until_fault(self, pipe: IO[bytes]) -> EngineError:
        while line := pipe.readline(LONGEST_LINE + 1):
            self._lines, self._bytes = self._lines + 1, self._bytes + len(line)
            if len(line) > LONGEST_LINE:
                return EngineError(f"flooded us: a line had over {LONGEST_LINE:,} bytes")
            if self._lines > _MOST_LINES or self._bytes > _MOST_BYTES:
                return EngineError(f"flooded us: {self._lines:,} lines, {self._bytes:,} bytes, for one move")
            if text := line.decode("utf-8-sig", "replace").strip():
                try:
                    message = decode(text)
                except ValueError:
                    return EngineError(f'answered nonsense: {quoted(text)} is no JSON object with a "type"')
                if message["type"] in _ANSWERS:
                    self._incoming.put(message)
        return self._exit()

    def _drain(self, pipe: IO[bytes]) -> None:
        with pipe:
            while piece := pipe.read1():  # type: ignore[attr-defined]
                self._stderr = (self._stderr + piece)[-_STDERR_KEPT:]

    def _exit(self) -> EngineError:
        try:
            status = self._group.process.wait(1)
        except subprocess.TimeoutExpired:
            return EngineError("closed its output")
        self._drainer.join(_GRACE)
        words = " ".join(self._stderr.decode(errors="replace").split())[-160:]
        ending = f"crashed with signal {-status}" if status < 0 else f"exited with status {status}"
        return EngineError(ending + f", after saying {quoted(words, 300)}" * bool(words))
