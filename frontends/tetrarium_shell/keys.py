"""Keys as frontends report them, and the clock that they are stamped on."""

import time
from typing import NamedTuple

from tetrarium.stacker.inputs import Stroke

# Keys are named for where they sit, by what a US keyboard has there: "z", "7", "comma", "left", "space".
PUNCTUATION = {
    " ": "space",
    ",": "comma",
    ".": "period",
    "/": "slash",
    ";": "semicolon",
    "'": "apostrophe",
    "[": "left_bracket",
    "]": "right_bracket",
    "\\": "backslash",
    "-": "minus",
    "=": "equals",
    "`": "grave",
}
_LABELS = {name: mark for mark, name in PUNCTUATION.items()} | {
    "space": "Space",
    "left": "←",
    "right": "→",
    "up": "↑",
    "down": "↓",
    "escape": "Esc",
}
_BUTTONS = {"leftshoulder": "LB", "rightshoulder": "RB", "leftstick": "LS", "rightstick": "RS"}


class KeyEvent(NamedTuple):
    """A tap is a press whose release will not be reported. `key` is empty for text that comes by itself."""

    key: str
    stroke: Stroke
    time: int
    text: str = ""  # what it typed


def now() -> int:
    return time.perf_counter_ns() // 1_000_000


def key_for_character(character: str) -> str:
    return PUNCTUATION.get(character, character.lower())


def label_of(key: str) -> str:
    if key.startswith("pad"):
        pad, _, button = key.partition("_")
        return f"{pad.capitalize()} {_BUTTONS.get(button) or label_of(button)}"
    return _LABELS.get(key) or key.replace("_", " ").capitalize()
