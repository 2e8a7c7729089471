"""Turns the characters that a terminal sends into the app's messages, on any system."""

from collections.abc import Callable, Iterable
from threading import Event

from textual import events
from textual._xterm_parser import XTermParser
from textual.message import Message

from tetrarium.views.frames import now

from .keyboard import FAREWELL, KeyDecoder, Negotiated, tap_for
from .messages import Keyboard

_ESCAPE_WAIT = 0.02  # seconds, as are the others
_IDLE_WAIT = 0.1
_FAREWELL_WAIT = 1


class Reader:
    """An input thread waits for up to `patience` seconds, and then calls `feed` or, if nothing came, `idle`."""

    def __init__(self, send: Callable[[Message], None]) -> None:
        self._send = send
        self._parser, self._decoder = XTermParser(), KeyDecoder()
        self._releases_off = Event()
        self._releases_off.set()

    @property
    def patience(self) -> float:
        return _ESCAPE_WAIT if self._decoder.waiting else _IDLE_WAIT

    def feed(self, text: str) -> None:
        time = now()
        self._pass_on(self._parser.tick(), time)
        for item in self._decoder.feed(text, time):
            if isinstance(item, Negotiated):
                (self._releases_off.clear if item.releases else self._releases_off.set)()
            self._pass_on(self._parser.feed(item) if isinstance(item, str) else [Keyboard(item)], time)

    def idle(self) -> None:
        self._pass_on(self._parser.tick(), now())
        if self._decoder.waiting:
            self._pass_on(map(Keyboard, self._decoder.flush(now())), now())

    def end_releases(self, write: Callable[[str], None]) -> None:
        """Turns releases off, and waits for those on their way: over SSH they would be typed at the prompt.

        It is called on another thread, while the input thread still reads.
        """
        if not self._releases_off.is_set():
            write(FAREWELL)
            self._releases_off.wait(_FAREWELL_WAIT)
            self._releases_off.set()

    def hang_up(self) -> None:
        """The terminal has gone, and will answer nothing."""
        self._releases_off.set()

    def _pass_on(self, messages: Iterable[Message], time: int) -> None:
        for message in messages:
            if isinstance(message, events.Key):
                self._send(Keyboard(tap_for(message.key, message.character, time)))
            else:
                self._send(message)
