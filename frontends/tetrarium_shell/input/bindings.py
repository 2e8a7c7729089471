"""The keys that mean the same in every game, and in menus."""

from collections.abc import Sequence

from tetrarium.views.presenter import Binding
from tetrarium.views.screen import Command
from tetrarium.views.widgets import Legend

from .keys import label_of

SHORTCUTS = Binding("restart", "Restart", ("r", "pad_back")), Binding("pause", "Pause", ())
# As scenes hear them. These always pause, and the player's own keys are given these names on their way.
PAUSE_KEYS = ("escape", "pad_start", "pad2_start")
RESTART_KEYS = ("restart",)
COMMANDS = {
    "up": Command.UP,
    "down": Command.DOWN,
    "tab": Command.DOWN,
    "left": Command.LEFT,
    "right": Command.RIGHT,
    "page_up": Command.PAGE_UP,
    "page_down": Command.PAGE_DOWN,
    "enter": Command.ACCEPT,
    "escape": Command.BACK,
    "backspace": Command.ERASE,
    "pad_up": Command.UP,
    "pad_down": Command.DOWN,
    "pad_left": Command.LEFT,
    "pad_right": Command.RIGHT,
    "pad_stick_up": Command.UP,
    "pad_stick_down": Command.DOWN,
    "pad_stick_left": Command.LEFT,
    "pad_stick_right": Command.RIGHT,
    "pad_leftshoulder": Command.PAGE_UP,
    "pad_rightshoulder": Command.PAGE_DOWN,
    "pad_x": Command.ERASE,
    "pad_a": Command.ACCEPT,
    "pad_b": Command.BACK,
    "pad_start": Command.BACK,
}


def keyboard_labels(keys: Sequence[str]) -> list[str]:
    return [label_of(key) for key in keys if not key.startswith("pad")]


def legend_of(bindings: Sequence[Binding]) -> Legend:
    """The keyboard's keys for each action that has any. The last binding is that of pause, which Esc joins."""
    *others, pause = bindings
    bindings = *others, pause._replace(keys=tuple(dict.fromkeys(("escape", *pause.keys))))
    rows = ((" ".join(keyboard_labels(keys)), label) for _, label, keys in bindings)
    return Legend(tuple(row for row in rows if row[0]))
