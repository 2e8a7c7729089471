"""What the window asks of its system."""

from collections.abc import Callable
from typing import Any

from pyglet.window import key as symbols

from tetrarium.views.frames import KeyEvent, now
from tetrarium.views.key_names import key_for_character
from tetrarium.views.strokes import Stroke

from ..keyboard import name_of

_MODIFIERS = {
    "shift": symbols.MOD_SHIFT,
    "ctrl": symbols.MOD_CTRL,
    "alt": symbols.MOD_ALT,
    "super": symbols.MOD_COMMAND | symbols.MOD_WINDOWS,
}


class System:
    """As it stands, one that is taken at pyglet's word."""

    text_first = False  # a key's text is reported before its press
    paste_chord = "ctrl+v"

    def __init__(self, window: Any) -> None:
        self._window = window

    def key_event(self, symbol: int | None, stroke: Stroke, modifiers: int) -> KeyEvent | None:
        """The key event that pyglet is reporting now. None if it is to be ignored."""
        name = self._place() or _name(symbol)
        if not name:
            return None
        held = frozenset(kind for kind, bits in _MODIFIERS.items() if modifiers & bits)
        letter = self._letter(symbol) if held - {"shift"} else ""
        return KeyEvent(name, stroke, self._time(), modifiers=held, latin=letter)

    def forget_keys(self) -> None:
        """No release will come for the keys that are down."""

    def drops_releases(self, event: KeyEvent) -> bool:
        """Whether releases may have been lost by the time of this event."""
        return False

    def allow_input_method(self, allowed: bool) -> None:
        """An input method takes the letter keys for itself, so it should be on only where text is typed."""

    def prepare_loop(self, clean_up: Callable[[], None]) -> None:
        """Called before the event loop runs. `clean_up` must be called if the loop is never to return."""

    def wake(self) -> None:
        """Something has just been scheduled."""

    def _place(self) -> str:
        """The name of the key in hand by where it sits, if the system knows better than pyglet's symbol."""
        return ""

    def _letter(self, symbol: int | None) -> str:
        """The Latin letter that the layout has on the key in hand, if any."""
        return chr(symbol) if symbol and symbols.A <= symbol <= symbols.Z else ""

    def _time(self) -> int:
        """When the key in hand moved."""
        return now()


def _name(symbol: int | None) -> str:
    """Nothing for a key that pyglet does not know: macOS gives None, and the others a `user_key`."""
    if not symbol or symbol >= symbols.user_key(1):
        return ""
    return key_for_character(chr(symbol)) if 32 <= symbol < 127 else name_of(symbols.symbol_string(symbol))
