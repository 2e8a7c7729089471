"""The kinds of screen that change settings. Each change is saved as it is made."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from tetrarium.core.errors import TetrariumError
from tetrarium.core.options import Choice, Option
from tetrarium.plugins.extensions import Frontend
from tetrarium.views.form import FormScreen
from tetrarium.views.key_names import BINDABLE_KEYS
from tetrarium.views.menu import Entry, MenuScreen
from tetrarium.views.presenter import Binding
from tetrarium.views.screen import Command, Request, ScreenInput
from tetrarium.views.theme import Theme
from tetrarium.views.widgets import Heading, Text, Tone, Widget

from ..context import Context
from ..input.keys import label_of


def saved(context: Context, name: str, value: object) -> str:
    """What went wrong, if anything."""
    try:
        context.preferences.change(name, value)
    except TetrariumError as error:
        return str(error)
    return ""


class SectionScreen(FormScreen):
    width = 72

    def __init__(self, context: Context, title: str, section: str) -> None:
        super().__init__()
        self._context, self._title, self._section = context, title, section
        self.values = context.preferences.section(section)
        self._frontends = "auto", *sorted(context.catalog.ids(Frontend))
        if section == "general":  # what a plugin offered may have gone
            frontend = self.values["frontend"].lower()
            self.values["frontend"] = frontend if frontend in self._frontends else "auto"
            self.values["theme"] = context.scheme.theme.id

    def schema(self) -> list[Option]:
        options = self._context.preferences.schema
        schema = {key: replace(options[f"{self._section}.{key}"], name=key) for key in self.values}
        if self._section == "general":
            schema["frontend"] = Choice("frontend", "auto", self._frontends, help=schema["frontend"].help)
            schema["theme"] = Choice("theme", "classic", self._context.catalog.ids(Theme))
        return list(schema.values())

    def explain(self, option: Option, value: Any) -> str:
        if option.name == "theme":
            return self._context.catalog.get(Theme, value).description
        return super().explain(option, value)

    def above(self) -> list[Widget]:
        return [Heading(self._title)]

    def changed(self, option: Option, value: Any) -> None:
        super().changed(option, value)
        self.problem = saved(self._context, f"{self._section}.{option.name}", value)


class KeysScreen(MenuScreen):
    """While `waiting`, the shell hands the next key to `bind`. `rival` is the other player's section."""

    hints = ("↑↓", "choose"), ("Enter", "add or remove a key"), ("Backspace", "defaults"), ("Esc", "back")
    width = 76

    def __init__(
        self, context: Context, title: str, section: str, bindings: Sequence[Binding], rival: str = ""
    ) -> None:
        self._context, self._title, self._section, self._rival = context, title, section, rival
        self._labels = {binding.action: binding.label for binding in bindings}
        self.waiting: str | None = None  # an action
        self._problem = ""

    def above(self) -> list[Widget]:
        return [Heading(self._title), Text(self._problem, Tone.BAD, centred=True, lines=2)]

    def entries(self) -> Sequence[Entry]:
        return [self._entry(action) for action in self._labels]

    def _entry(self, action: str) -> Entry:
        keys = self._context.preferences[name := f"{self._section}.{action}"]
        wait = partial(setattr, self, "waiting", action)
        if action == self.waiting:
            advice = "Press a key to add it, or one that is there already to remove it. Esc cancels."
            return Entry(self._labels[action], wait, advice, "press a key…", Tone.ACCENT)
        labels = dict.fromkeys(["Esc"] * (name == "keys.pause") + [label_of(key) for key in keys])
        shown, clashes = "  ".join(labels) or "none", self._clashes(action, keys)
        return Entry(
            self._labels[action],
            wait,
            clashes or " ",
            "! " * bool(clashes) + shown,
            Tone.BAD if clashes else Tone.PLAIN,
        )

    def _clashes(self, action: str, keys: Sequence[str]) -> str:
        return " ".join(
            f"{label_of(key)} is also {'the other player’s ' * (section == self._rival)}{self._called(other)}."
            for section in sorted(filter(None, (self._section, self._rival)))
            for other, others in self._context.preferences.section(section).items()
            for key in keys
            if key in others and (section, other) != (self._section, action)
        )

    def _called(self, action: str) -> str:
        """The rules in force may have left it off this screen."""
        return self._labels.get(action, action.replace("_", " ")).lower()

    def bind(self, key: str) -> None:
        name, self.waiting = f"{self._section}.{self.waiting}", None
        keys = self._context.preferences[name]
        if key in BINDABLE_KEYS:
            toggled = tuple(each for each in keys if each != key) if key in keys else (key, *keys)
            self._problem = saved(self._context, name, toggled)
        elif key != "escape":
            self._problem = f"{label_of(key)} cannot be bound."

    def handle(self, given: ScreenInput) -> Request | None:
        if given is Command.ERASE:
            name = f"{self._section}.{list(self._labels)[self.selected]}"
            self._problem = saved(self._context, name, self._context.preferences.schema[name].default)
        return super().handle(given)
