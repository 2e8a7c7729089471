"""The help of falling blocks, and the hints under a round."""

from collections.abc import Mapping, Sequence
from functools import partial

from tetrarium.views.widgets import Text, Timer, Tone, Widget

from ...context import Context
from ...input.bindings import SHORTCUTS, keyboard_labels, legend_of
from .keys import BINDINGS

_Keys = Mapping[str, Sequence[str]]  # by action

TAP_KEYS = (
    "Tap keys: this terminal cannot tell when a key is let go, so each press moves one cell. "
    "Held keys work in kitty, foot, Ghostty, Alacritty, iTerm2 and the window."
)
_AIM = "Fill a row to clear it. Clear rows in quick succession to bury the others in garbage."
_COMBOS = (
    "1. A clear starts the combo timer. More lines at once give more time.\n"
    "2. Each clear before it runs out raises the combo, and sends more garbage.\n"
    "3. A piece that clears nothing only costs 0.4 s, so keep going."
)
_GARBAGE = "Garbage waits in the gauge at the left of your board, and what you send cancels it first."
COMBO_PAGE = {"Combos": (Timer("Combo", 5, 2300, 3400), Text(_COMBOS), Text(_GARBAGE, Tone.QUIET))}


def help_pages(context: Context) -> dict[str, Sequence[Widget]]:
    keys = context.preferences.section("keys")
    legend = legend_of([binding._replace(keys=keys[binding.action]) for binding in (*BINDINGS, *SHORTCUTS)])
    return {
        "Playing": (Text(_AIM), legend, *[Text(TAP_KEYS, Tone.WARNING)] * context.taps_only),
        **COMBO_PAGE,
    }


def _hint(keys: _Keys, meaning: str, *actions: str) -> tuple[str, str]:
    return " ".join(label for action in actions for label in keyboard_labels(keys[action])[:1]), meaning


def play_hints(keys: _Keys, hold: bool, taps_only: bool) -> tuple[tuple[str, str], ...]:
    """The footer during play, with what matters most first."""
    hint = partial(_hint, keys)
    hints = [
        hint("move", "left", "right"),
        *[hint("wall", "wall_left", "wall_right")] * taps_only,
        hint("turn", "ccw", "cw"),
        hint("drop", "hard_drop"),
        *[hint("hold", "hold")] * hold,
        ("Esc", "pause"),
        ("?", "help"),
        hint("soft", "soft_drop"),
        hint("180", "half"),
        hint("restart", "restart"),
    ]
    return tuple(hint for hint in hints if hint[0])


def split_hints(sides: Sequence[_Keys]) -> tuple[tuple[str, str], ...]:
    kinds = ("move", "left", "right"), ("turn", "ccw", "cw"), ("drop", "hard_drop")
    return (*(_hint(side, *kind) for side in sides for kind in kinds), ("Esc", "pause"))
