"""The keys, and how combos work."""

from tetrarium.views.screen import Close, Command, Page, Request, Screen, ScreenInput, Typed
from tetrarium.views.selection import moved_selection
from tetrarium.views.widgets import Heading, Item, Menu, Text, Tone, Widget

from ..bindings import ACTION_NAMES, keyboard_labels
from ..context import Context

_COMBOS = (
    "A clear starts the combo timer, and each clear before it runs out raises the combo and sends more "
    "garbage. A piece that clears nothing costs 0.4 s. Garbage waits at the left of your board, and what "
    "you send cancels it first."
)
TAP_KEYS = (
    "Tap keys: this terminal cannot tell when a key is let go, so each press moves one cell. "
    "Held keys work in kitty, foot, Ghostty, Alacritty, iTerm2 and the window."
)


class HelpScreen(Screen):
    def __init__(self, context: Context) -> None:
        self._context = context
        self._selected = 0

    def _items(self) -> tuple[Item, ...]:
        keys = [
            Item(name, " or ".join(keyboard_labels(self._context.preferences.bindings()[action])))
            for action, name in ACTION_NAMES.items()
        ]
        return (*keys, Item("Restart", "R"), Item("Pause", "Esc"))

    def view(self) -> Page:
        notes = [Text(TAP_KEYS, Tone.WARNING)] * self._context.taps_only
        widgets: tuple[Widget, ...] = (
            Heading("How to play"),
            Text(_COMBOS),
            Menu(self._items(), self._selected),
            *notes,
        )
        return Page(widgets, (("Esc", "back"),), width=76)

    def handle(self, given: ScreenInput) -> Request | None:
        self._selected = moved_selection(self._selected, given, range(len(self._items())))
        return Close() if given in (Command.ACCEPT, Command.BACK, Typed("?")) else None
