"""The help of falling blocks, and the hints under a round."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache, partial

from tetrarium.stacker.rules.inputs import Action
from tetrarium.stacker.rules.ruleset import RuleSet
from tetrarium.views.widgets import Text, Timer, Tone, Widget

from ...context import Context
from ...input.bindings import SHORTCUTS, keyboard_labels, legend_of
from ...layout.page import wrapped
from .in_force import fixed_handling, match_in_force, sends_garbage, working_bindings

_Keys = Mapping[str, Sequence[str]]  # by action
_Hint = tuple[str, str]
_PAGE_WIDTH, _PAGE_ROWS = 76, 18

TAP_KEYS = (
    "Tap keys: this terminal cannot tell when a key is let go, so each press moves one cell. "
    "Held keys work in kitty, foot, Ghostty, Alacritty, iTerm2 and the window."
)
_AIM = "Fill a row to clear it. Clear rows in quick succession to bury the others in garbage."
_COMBOS = (
    "1. A clear starts the combo timer. More lines at once give more time.\n"
    "2. Each clear before it runs out raises the combo{}.\n"
    "3. A piece that clears nothing only costs {:g} s, so keep going."
)
_USUAL_PENALTY = 400
_GARBAGE = "Garbage waits in the gauge at the left of your board, and what you send cancels it first."


def combo_page(rules: RuleSet | None = None) -> dict[str, Sequence[Widget]]:
    """For rules whose combos run on a timer, as those of the first mode do."""
    if rules is not None and rules.combo.gain is None:
        return {}
    sends = rules is None or sends_garbage(rules)
    penalty = _USUAL_PENALTY if rules is None else rules.combo.penalty
    steps = _COMBOS.format(", and sends more garbage" * sends, penalty / 1000)
    cancels = sends and (rules is None or rules.garbage.cancel != "none")
    return {"Combos": (Timer("Combo", 5, 2300, 3400), Text(steps), *[Text(_GARBAGE, Tone.QUIET)] * cancels)}


def help_pages(context: Context) -> dict[str, Sequence[Widget]]:
    """They speak of the rules in force, if there are any."""
    match, keys = match_in_force(context), context.preferences.section("keys")
    rules = match.rules if match else None
    bindings = *working_bindings(rules), *SHORTCUTS
    notes = [fixed_handling(rules.handling) if rules else "", TAP_KEYS * context.taps_only]
    playing: tuple[Widget, ...] = (
        Text((match and match.mode.description) or _AIM),
        legend_of([binding._replace(keys=keys[binding.action]) for binding in bindings]),
        *(Text(note, Tone.WARNING) for note in notes if note),
    )
    return {"Playing": playing, **_rules_pages(match.mode.help if match else ""), **combo_page(rules)}


def _rules_pages(text: str) -> dict[str, Sequence[Widget]]:
    """As many pages as it takes for the paragraphs to fit the usual terminal."""
    pages: list[list[Widget]] = []
    free = 0
    for paragraph in re.split(r"\n\s*\n", text.strip()):
        lines = wrapped(" ".join(paragraph.split()), _PAGE_WIDTH) if paragraph else []
        for start in range(0, len(lines), _PAGE_ROWS - 1):
            part = lines[start : start + _PAGE_ROWS - 1]
            if len(part) + 1 > free:
                pages.append([])
                free = _PAGE_ROWS
            pages[-1].append(Text(" ".join(part)))
            free -= len(part) + 1
    return {f"Rules {number}" if number > 1 else "Rules": page for number, page in enumerate(pages, 1)}


def _hint(keys: _Keys, meaning: str, *actions: str) -> _Hint:
    return " ".join(
        label for action in actions for label in keyboard_labels(keys.get(action, ()))[:1]
    ), meaning


def board_hints(keys: _Keys, rules: RuleSet, taps_only: bool, *between: _Hint) -> tuple[_Hint, ...]:
    """The keys that steer a board, with what matters most first. `between` goes before the lesser ones."""
    bound = tuple([(action, tuple(keys[action])) for action in rules.actions])
    return _board_hints(bound, rules.handling.firm_drop, taps_only, between)


@lru_cache(maxsize=8)  # every frame asks
def _board_hints(
    bound: tuple[tuple[str, Sequence[str]], ...], firm_drop: bool, taps_only: bool, between: tuple[_Hint, ...]
) -> tuple[_Hint, ...]:
    keys = dict(bound)
    hint = partial(_hint, keys)
    drops = [hint("firm drop" if firm_drop else "drop", "hard_drop"), hint("soft", "soft_drop")]
    if Action.HARD_DROP not in keys:
        drops = [hint("drop", "soft_drop")]
    hints = [
        hint("move", "left", "right"),
        *[hint("wall", "wall_left", "wall_right")] * taps_only,
        hint("turn", "ccw", "cw"),
        drops[0],
        hint("hold", "hold"),
        *between,
        *drops[1:],
        hint("180", "half"),
    ]
    return tuple(hint for hint in hints if hint[0])


def play_hints(keys: _Keys, rules: RuleSet, taps_only: bool) -> tuple[_Hint, ...]:
    """The footer during play."""
    restart = _hint(keys, "restart", "restart")
    return *board_hints(keys, rules, taps_only, ("Esc", "pause"), ("?", "help")), *[restart] * bool(
        restart[0]
    )


def split_hints(sides: Sequence[_Keys], rules: RuleSet) -> tuple[_Hint, ...]:
    return *(hint for keys in sides for hint in board_hints(keys, rules, False)[:3]), ("Esc", "pause")
