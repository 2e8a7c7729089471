"""The screen that binds Tetraworld's keys."""

from tetrarium.views.menu import Entry, MenuScreen
from tetrarium.views.screen import Request, ScreenInput, Typed
from tetrarium.views.widgets import Heading, Text, Tone, Widget

from ...context import Context
from ...screens.settings import saved
from .settings import TYPED_BINDINGS


class TypedKeysScreen(MenuScreen):
    hints = ("↑↓", "choose"), ("Any character", "bind it"), ("Esc", "back")
    takes_text = True

    def __init__(self, context: Context) -> None:
        self._context = context
        self._problem = ""

    def above(self) -> list[Widget]:
        return [Heading("Tetraworld's keys"), Text(self._problem, Tone.BAD, centred=True, lines=1)]

    def entries(self) -> list[Entry]:
        keys, entries = self._context.preferences.section("tetraworld_keys"), []
        for name, key in keys.items():
            clashes = [other.replace("_", " ") for other in keys if keys[other] == key and other != name]
            note = (
                f"{key} is also {', '.join(clashes)}."
                if clashes
                else "Type the character that should do this."
            )
            label, tone = name.replace("_", " ").capitalize(), Tone.BAD if clashes else Tone.PLAIN
            entries.append(Entry(label, lambda: None, note, "! " * bool(clashes) + key, tone))
        return entries

    def handle(self, given: ScreenInput) -> Request | None:
        if isinstance(given, Typed) and given.text.strip():
            name = f"tetraworld_keys.{list(TYPED_BINDINGS)[self.selected]}"
            self._problem = saved(self._context, name, given.text.strip()[0])
        return super().handle(given)
