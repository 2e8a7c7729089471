"""X11: keycodes, event times, and an input method's phrases."""

import re
from ctypes import byref, c_int, create_string_buffer
from typing import Any

from pyglet.display.xlib import XlibScreen
from pyglet.libs.x11 import xlib
from pyglet.window import key as symbols

from tetrarium.views.frames import KeyEvent, now
from tetrarium.views.strokes import Stroke

from ..keyboard import KEY_AT_SCANCODE, EventClock
from .common import System

_KEYCODE_OFFSET = 8  # from a PC scancode
# With Shift down, the Alt keys are Meta; and on most layouts the right one is AltGr.
_ALT_KEYS = {64: "left_alt", 108: "right_alt"}
_USUAL_DPI = 96
_LONGEST_PHRASE = 40_000  # bytes


def accept_a_fractional_dpi() -> None:
    """pyglet reads Xft.dpi as a whole number, and raises on "144.0"."""

    def get_dpi(screen: Any) -> int:
        resources = xlib.XResourceManagerString(screen.display._display) or b""
        found = re.search(rb"^Xft\.dpi:\s*([1-9][0-9]{1,2}(\.[0-9]*)?)\s*$", resources, re.MULTILINE)
        return round(float(found[1])) if found else _USUAL_DPI

    XlibScreen.get_dpi = get_dpi  # type: ignore[assignment, method-assign]


class X11(System):
    def __init__(self, window: Any) -> None:
        super().__init__(window)
        self._clock = EventClock()
        self._keycode = self._symbol = self._stamp = 0
        self._pressed_as: dict[int, int] = {}  # symbols by keycode: a release must have its press's name
        self._look_up, window._event_text_symbol = window._event_text_symbol, self._text_and_symbol

    def key_event(self, symbol: int | None, stroke: Stroke, modifiers: int) -> KeyEvent | None:
        if stroke is Stroke.PRESS:
            self._pressed_as[self._keycode] = self._symbol
        return super().key_event(self._pressed_as.get(self._keycode, self._symbol), stroke, modifiers)

    def forget_keys(self) -> None:
        self._window.pressed_keys.clear()  # or pyglet would drop the next press of each

    def _text_and_symbol(self, event: Any) -> tuple[str | None, int]:
        """pyglet pairs releases with presses by symbol, which follows Shift and the layout, so it gets the keycode."""
        self._keycode, self._stamp = event.xkey.keycode, event.xkey.time
        # Under the mouse, keys come to pyglet's inner window, where nothing composes dead keys.
        event.xany.window = self._window._window
        if not self._keycode:
            return self._phrase(event), 0
        text, self._symbol = self._look_up(event)
        return text, symbols.user_key(self._keycode)

    def _phrase(self, event: Any) -> str | None:
        """What an input method or a dead key has composed. pyglet raises if it is more than one character."""
        if (
            xlib.XFilterEvent(event, event.xany.window)
            or event.type != xlib.KeyPress
            or not self._window._x_ic
        ):
            return None
        buffer, symbol, status = create_string_buffer(_LONGEST_PHRASE), xlib.KeySym(), c_int()
        xlib.Xutf8LookupString(
            self._window._x_ic, event.xkey, buffer, len(buffer) - 1, byref(symbol), byref(status)
        )
        return buffer.value.decode(errors="replace")

    def _place(self) -> str:
        place = KEY_AT_SCANCODE.get(self._keycode - _KEYCODE_OFFSET, "")
        if place == "caps_lock":  # many have made it Escape or Ctrl
            return ""
        return place or _ALT_KEYS.get(self._keycode, "")

    def _time(self) -> int:
        return self._clock.time_of(self._stamp, now())
