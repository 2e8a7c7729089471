"""Makes whole key events of what pyglet reports: named by where the key sits, with its text and its true time."""

from collections.abc import Iterator
from itertools import groupby

from tetrarium.views.frames import KeyEvent
from tetrarium.views.key_names import key_for_character
from tetrarium.views.strokes import Stroke
from tetrarium_shell.input.keys import MODIFIERS

# PC scancodes, by each row's first.
_ROWS = {2: "1234567890-=", 16: "qwertyuiop[]", 30: "asdfghjkl;'`", 43: "\\zxcvbnm,./"}
_KEYPAD = "7 8 9 subtract 4 5 6 add 1 2 3 0 decimal"
KEY_AT_SCANCODE = {
    **{first + n: key_for_character(mark) for first, row in _ROWS.items() for n, mark in enumerate(row)},
    **{71 + n: f"num_{name}" for n, name in enumerate(_KEYPAD.split())},
    55: "num_multiply",
    58: "caps_lock",
}
_RENAMED = {
    "return": "enter", "num_enter": "enter", "num_separator": "num_decimal",
    "pageup": "page_up", "pagedown": "page_down", "capslock": "caps_lock",
    "lshift": "left_shift", "rshift": "right_shift", "lctrl": "left_ctrl", "rctrl": "right_ctrl",
    "lalt": "left_alt", "ralt": "right_alt", "loption": "left_alt", "roption": "right_alt",
    "lcommand": "left_super", "rcommand": "right_super", "lwindows": "left_super", "rwindows": "right_super",
}  # fmt: skip
_CLOCK_PERIOD = 2**32  # ms; X11's and Windows' event times wrap round
_OLDEST = 5000  # ms; an event that seems older means that a clock has jumped
_DRIFT = 0.0002  # the most by which two clocks run apart


def name_of(symbol_name: str) -> str:
    """Our name for a key that pyglet names so."""
    return _RENAMED.get(symbol_name.lower(), symbol_name.lower())


class EventClock:
    """Converts the times that a system stamps on its events to ours.

    The two clocks differ by no more than the least delay yet seen between a stamp and its event's arrival. On
    Linux and macOS they are usually one clock. A stamp may be early by up to `resolution` ms.
    """

    def __init__(self, resolution: int = 0) -> None:
        self._resolution = resolution
        self._offset = 0.0
        self._last: int | None = None

    def time_of(self, stamp: int, now: int) -> int:
        if self._last is not None:
            self._offset += (now - self._last) * _DRIFT
        delay = (now - stamp) % _CLOCK_PERIOD
        if not 0 <= delay - self._offset <= _OLDEST:
            self._offset = delay
        self._last = now
        return now - max(0, round(delay - self._offset) - self._resolution)


def with_their_text(events: list[KeyEvent], text_first: bool) -> list[KeyEvent]:
    """Joins each press to the text that it typed, which pyglet reports just after it, or on macOS just before."""
    joined: list[KeyEvent] = []
    for event in _whole_characters(events):
        press, text = (event, joined and joined[-1]) if text_first else (joined and joined[-1], event)
        if press and text and _may_have_typed(press) and _is_text(text):
            joined[-1] = press._replace(text=text.text)
        else:
            joined.append(event)
    return joined


def _may_have_typed(event: KeyEvent) -> bool:
    """Text beside a modifier's or a gamepad's press is another key's repeat."""
    silent = event.key in MODIFIERS or event.key.startswith("pad")
    return event.stroke is Stroke.PRESS and not event.text and not silent


def _is_text(event: KeyEvent) -> bool:
    return not event.key and bool(event.text)


def _whole_characters(events: list[KeyEvent]) -> Iterator[KeyEvent]:
    """Windows reports an emoji as the two halves of its UTF-16."""
    for halves, group in groupby(events, lambda event: "\ud800" <= event.text <= "\udfff"):
        run = list(group)
        if halves:
            data = "".join(event.text for event in run).encode("utf-16", "surrogatepass")
            run = [run[0]._replace(text=data.decode("utf-16", "replace"))]
        yield from run
