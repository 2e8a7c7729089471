"""What each key does."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from functools import partial

from tetrarium.stacker.rules.inputs import Action
from tetrarium.views.screen import Command

from .keys import label_of


class Shortcut(StrEnum):
    """What a key can do to a round, as an Action is what it can do in one."""

    RESTART = "restart"
    PAUSE = "pause"


Bindings = Mapping[Action | Shortcut, Sequence[str]]

# As scenes hear them. These always pause, and the player's own keys are given these names on their way.
PAUSE_KEYS = ("escape", "pad_start", "pad2_start")
RESTART_KEYS = ("restart",)
DEFAULT_BINDINGS: Bindings = {
    Action.LEFT: ("left", "pad_left"),
    Action.RIGHT: ("right", "pad_right"),
    Action.SOFT_DROP: ("down", "pad_down"),
    Action.HARD_DROP: ("space", "pad_up"),
    Action.CW: ("up", "x", "pad_b"),
    Action.CCW: ("z", "pad_a"),
    Action.HALF: ("a", "pad_y"),
    Action.HOLD: ("c", "pad_leftshoulder"),
    Action.WALL_LEFT: ("comma",),
    Action.WALL_RIGHT: ("period",),
}
DEFAULT_SHORTCUTS: Bindings = {Shortcut.RESTART: ("r", "pad_back"), Shortcut.PAUSE: ()}


def _one_side(keys: str, pad: str) -> Bindings:
    """Keys in the order of the default bindings, with a gamepad's buttons as there."""
    return {
        action: (key, *(button.replace("pad", pad) for button in usual if button.startswith("pad_")))
        for (action, usual), key in zip(DEFAULT_BINDINGS.items(), keys.split(), strict=True)
    }


SPLIT_BINDINGS = (
    _one_side("a d s w g f h t q e", "pad"),
    _one_side("left right down up period comma m l j k", "pad2"),
)
ACTION_NAMES: Mapping[Action | Shortcut, str] = {
    Action.LEFT: "Move left",
    Action.RIGHT: "Move right",
    Action.SOFT_DROP: "Soft drop",
    Action.HARD_DROP: "Hard drop",
    Action.CW: "Turn clockwise",
    Action.CCW: "Turn anticlockwise",
    Action.HALF: "Half turn",
    Action.HOLD: "Hold",
    Action.WALL_LEFT: "Slide to the left wall",
    Action.WALL_RIGHT: "Slide to the right wall",
    Shortcut.RESTART: "Restart",
    Shortcut.PAUSE: "Pause",
}
# A roguelike's keys are typed characters. The first eight are in the order of its moves.
TYPED_BINDINGS = {
    "up": "i", "down": "m", "ana": "h", "kata": "l", "forward": "o", "back": "n", "left": "j", "right": "k",
    "wait": "p", "pick_up": ",", "look_here": ";", "look": "x", "explore": "e", "travel": "t", "threats": "T",
    "messages": "v", "skip_tutorial": ">", "save_and_leave": "q", "give_up": "Q", "throw": "f",
}  # fmt: skip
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


def _hint(bindings: Bindings, meaning: str, *actions: Action | Shortcut) -> tuple[str, str]:
    return " ".join(label for action in actions for label in keyboard_labels(bindings[action])[:1]), meaning


def play_hints(bindings: Bindings, hold: bool, taps_only: bool) -> tuple[tuple[str, str], ...]:
    """The footer during play, with what matters most first."""
    hint = partial(_hint, bindings)
    hints = [
        hint("move", Action.LEFT, Action.RIGHT),
        *[hint("wall", Action.WALL_LEFT, Action.WALL_RIGHT)] * taps_only,
        hint("turn", Action.CCW, Action.CW),
        hint("drop", Action.HARD_DROP),
        *[hint("hold", Action.HOLD)] * hold,
        ("Esc", "pause"),
        ("?", "help"),
        hint("soft", Action.SOFT_DROP),
        hint("180", Action.HALF),
        hint("restart", Shortcut.RESTART),
    ]
    return tuple(hint for hint in hints if hint[0])


def split_hints(sides: Sequence[Bindings]) -> tuple[tuple[str, str], ...]:
    kinds = ("move", Action.LEFT, Action.RIGHT), ("turn", Action.CCW, Action.CW), ("drop", Action.HARD_DROP)
    return (*(_hint(side, kind[0], *kind[1:]) for side in sides for kind in kinds), ("Esc", "pause"))
