"""Help in pages: the keys of the screen that asked for it, the keys of play, and how combos work."""

from collections.abc import Mapping, Sequence

from tetrarium.views.screen import Close, Command, Page, Request, Screen, ScreenInput, Typed
from tetrarium.views.widgets import Heading, Legend, Tabs, Text, Timer, Tone, Widget

from ..context import Context
from ..input.bindings import ACTION_NAMES, Shortcut, keyboard_labels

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
_POINTING = "With a mouse, click a row, turn the wheel to scroll, and right-click to go back."


class HelpScreen(Screen):
    def __init__(self, title: str, pages: Mapping[str, Sequence[Widget]]) -> None:
        self._title, self._pages = title, pages
        self._page = 0

    def view(self) -> Page:
        names = tuple(self._pages)
        widgets = Heading(self._title), Tabs(names, self._page), *self._pages[names[self._page]]
        return Page(widgets, (("←→", "turn the page"), ("Esc", "back")), width=76)

    def handle(self, given: ScreenInput) -> Request | None:
        if given in (Command.LEFT, Command.UP, Command.RIGHT, Command.DOWN):
            self._page = (self._page + (1 if given in (Command.RIGHT, Command.DOWN) else -1)) % len(
                self._pages
            )
        return Close() if given in (Command.ACCEPT, Command.BACK, Typed("?")) else None


def how_to_play(context: Context, hints: tuple[tuple[str, str], ...] = ()) -> HelpScreen:
    """`hints` are the keys of the screen that asked for help, which get the first page."""
    bindings = {**context.preferences.bindings()}
    bindings[Shortcut.PAUSE] = tuple(dict.fromkeys(("escape", *bindings[Shortcut.PAUSE])))
    keys = [(" ".join(keyboard_labels(bindings[action])), name) for action, name in ACTION_NAMES.items()]
    legend = Legend(tuple(key for key in keys if key[0]))
    own = Legend(tuple((key, meaning.capitalize()) for key, meaning in hints if key != "?"))
    pages: dict[str, Sequence[Widget]] = {"This screen": (own, Text(_POINTING, Tone.QUIET))} if hints else {}
    pages["Playing"] = Text(_AIM), legend, *[Text(TAP_KEYS, Tone.WARNING)] * context.taps_only
    pages["Combos"] = Timer("Combo", 5, 2300, 3400), Text(_COMBOS), Text(_GARBAGE, Tone.QUIET)
    return HelpScreen("How to play", pages)
