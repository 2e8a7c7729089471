"""Names keys by where they sit. pyglet has no scancodes, so each platform needs a way of its own."""

import sys

from pyglet.window import key as symbols

from tetrarium_shell.keys import key_for_character

# PC scancodes, by each row's first. X11's keycodes are these plus 8.
_ROWS = {2: "1234567890-=", 16: "qwertyuiop[]", 30: "asdfghjkl;'`", 43: "\\zxcvbnm,./"}
_CHARACTERS = {
    first + offset: character for first, row in _ROWS.items() for offset, character in enumerate(row)
}
_KEYPAD = {71: 7, 72: 8, 73: 9, 75: 4, 76: 5, 77: 6, 79: 1, 80: 2, 81: 3, 82: 0}
_X11_OFFSET = 8
_VIRTUAL_KEY_TO_SCANCODE = 0
_RENAMED = {
    "return": "enter", "num_enter": "enter", "pageup": "page_up", "pagedown": "page_down",
    "lshift": "left_shift", "rshift": "right_shift", "lctrl": "left_ctrl", "rctrl": "right_ctrl",
    "lalt": "left_alt", "ralt": "right_alt", "bracketleft": "left_bracket", "bracketright": "right_bracket",
    "equal": "equals", "quoteleft": "grave",
}  # fmt: skip


def symbol_at(scancode: int, otherwise: int) -> int:
    """The symbol that a US keyboard has at a scancode. For ASCII, pyglet's symbols are the characters' codes."""
    return ord(_CHARACTERS[scancode]) if scancode in _CHARACTERS else otherwise


def x11_symbol(keycode: int, otherwise: int) -> int:
    scancode = keycode - _X11_OFFSET
    return symbols.NUM_0 + _KEYPAD[scancode] if scancode in _KEYPAD else symbol_at(scancode, otherwise)


def name_of(symbol: int) -> str:
    """On X11 the window has made the symbol physical already, and on macOS pyglet has."""
    if sys.platform == "win32":
        symbol = _windows_symbol(symbol)
    if 32 <= symbol < 127:
        return key_for_character(chr(symbol))
    name = symbols.symbol_string(symbol).lower()
    return _RENAMED.get(name, name)


def _windows_symbol(symbol: int) -> int:
    if sys.platform == "win32" and (32 < symbol < 127 or symbol >= symbols.user_key(1)):
        import ctypes

        user32 = ctypes.windll.user32
        virtual_key = user32.VkKeyScanW(symbol) & 0xFF if symbol < 127 else symbol >> 32
        return symbol_at(user32.MapVirtualKeyW(virtual_key, _VIRTUAL_KEY_TO_SCANCODE), symbol)
    return symbol
