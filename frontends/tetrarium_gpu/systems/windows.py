"""Windows: scancodes, event times, and input methods."""

import ctypes
from collections.abc import Callable
from functools import partial
from typing import Any

from tetrarium.views.frames import now

from ..keyboard import KEY_AT_SCANCODE, EventClock
from .common import System

_KEY_MESSAGES = 0x100, 0x101, 0x104, 0x105  # WM_KEYDOWN, WM_KEYUP, WM_SYSKEYDOWN and WM_SYSKEYUP
# of a key message's details: an arrow, say, and not the keypad's key of the same scancode
_EXTENDED = 1 << 24
_TICK = 16  # ms, of the clock that stamps messages
_NO_INPUT_METHOD, _USUAL_INPUT_METHOD = 0, 0x10  # IACE_DEFAULT


class Windows(System):
    """Keys are named by the scancode in their message, which neither a layout nor an input method changes."""

    def __init__(self, window: Any) -> None:
        super().__init__(window)
        self._libraries = getattr(ctypes, "windll")  # noqa: B009 - type checkers know of it on Windows alone
        self._clock = EventClock(_TICK)
        self._details = 0
        self._input_method = True
        handlers = window._event_handlers
        for message in _KEY_MESSAGES:
            handlers[message] = partial(self._on_key_message, handlers[message])

    def allow_input_method(self, allowed: bool) -> None:
        if allowed != self._input_method:
            self._input_method = allowed
            flags = _USUAL_INPUT_METHOD if allowed else _NO_INPUT_METHOD
            self._libraries.imm32.ImmAssociateContextEx(ctypes.c_void_p(self._window._hwnd), None, flags)

    def _on_key_message(
        self, handle: Callable[[int, int, int], object], message: int, key: int, details: int
    ) -> object:
        self._details = details
        try:
            return handle(message, key, details)
        finally:
            self._details = 0  # Shift comes in messages of another kind

    def _place(self) -> str:
        return "" if self._details & _EXTENDED else KEY_AT_SCANCODE.get(self._details >> 16 & 0xFF, "")

    def _time(self) -> int:
        return self._clock.time_of(self._libraries.user32.GetMessageTime(), now())
