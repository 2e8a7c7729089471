"""The settings screens. Each change is saved as it is made."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from tetrarium.core.errors import TetrariumError
from tetrarium.core.options import Choice, Option
from tetrarium.plugins.core import TETROMINOES
from tetrarium.stacker.rules.inputs import Action
from tetrarium.views.form import FormScreen
from tetrarium.views.key_names import BINDABLE_KEYS
from tetrarium.views.menu import Entry, MenuScreen
from tetrarium.views.screen import Command, Open, Play, Request, ScreenInput, Typed
from tetrarium.views.theme import Theme
from tetrarium.views.widgets import Heading, Pieces, Text, Tone, Widget

from ..context import Context
from ..games.stacker.play import PlayScene
from ..games.stacker.rounds import fresh_round
from ..input.bindings import ACTION_NAMES, TYPED_BINDINGS, Shortcut
from ..input.keys import label_of
from ..preferences import SECTIONS


class SettingsScreen(MenuScreen):
    help_lines = 3

    def __init__(self, context: Context) -> None:
        self._context = context

    def above(self) -> list[Widget]:
        problems = self._context.preferences.problems
        return [Heading("Settings"), *(Text(problem, Tone.WARNING, lines=3) for problem in problems[:1])]

    def entries(self) -> list[Entry]:
        context = self._context
        where = f"Kept in {context.preferences.path}, which you may also edit."

        def form(title: str, section: str) -> Entry:
            return Entry(title, lambda: Open(_SectionScreen(context, title, section)), where)

        def keys(title: str, prefix: str) -> Entry:
            return Entry(title, lambda: Open(KeysScreen(context, title, prefix)), where)

        left, right = SECTIONS[2]
        return [
            form("General", "general"), form("Handling", "handling"), keys("Keys and buttons", ""),
            form("Piece colours", "colours"), form("Spawn turns", "spawn_turns"),
            form("Sound", "sound"), form("Tetraworld", "tetraworld"),
            Entry("Tetraworld's keys", lambda: Open(_TypedKeysScreen(context)), where),
            Entry("Split screen"),
            keys("Left player's keys", left), form("Left player's handling", f"{left}handling"),
            keys("Right player's keys", right), form("Right player's handling", f"{right}handling"),
        ]  # fmt: skip


def _saved(context: Context, name: str, value: object) -> str:
    """What went wrong, if anything."""
    try:
        context.preferences.change(name, value)
    except TetrariumError as error:
        return str(error)
    return ""


def _tetrominoes(context: Context) -> Pieces:
    """All seven, in the colours that they would have in play."""
    pieces = []
    for shape in TETROMINOES.shapes:
        rows = [row for row in reversed(shape.box.split("/")) if "#" in row]
        pieces.append(
            (
                shape.name,
                tuple((x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell == "#"),
            )
        )
    return Pieces(
        "Pieces",
        tuple(pieces),
        len(pieces),
        4,
        2,
        context.recoloured(context.scheme.tetrominoes),
        across=True,
    )


class _SectionScreen(FormScreen):
    width = 72

    def __init__(self, context: Context, title: str, section: str) -> None:
        super().__init__()
        self._context, self._title, self._section = context, title, section
        self.values = context.preferences.section(section)
        if "theme" in self.values:
            self.values["theme"] = context.scheme.theme.id

    def schema(self) -> list[Option]:
        options = self._context.preferences.schema
        schema = {key: replace(options[f"{self._section}.{key}"], name=key) for key in self.values}
        if "theme" in schema:
            schema["theme"] = Choice("theme", "classic", self._context.catalog.ids(Theme))
        return list(schema.values())

    def explain(self, option: Option, value: Any) -> str:
        if option.name == "theme":
            return self._context.catalog.get(Theme, value).description
        return super().explain(option, value)

    def below(self) -> list[Widget]:
        return [_tetrominoes(self._context)] if self._section in ("general", "colours") else []

    def above(self) -> list[Widget]:
        return [Heading(self._title)]

    def buttons(self) -> list[Entry]:
        return [Entry("Try it", self._try, "Opens a board that sets no record.", tone=Tone.GOOD)] * (
            self._section not in ("tetraworld", "sound")
        )

    def changed(self, option: Option, value: Any) -> None:
        super().changed(option, value)
        self.problem = _saved(self._context, f"{self._section}.{option.name}", value)

    def _try(self) -> None:
        split = self._section.startswith(SECTIONS[2])
        request = Play("free-for-all", {"gravity": 0, "opponents": 0, "players": 1 + split})
        self._context.scenes.append(
            PlayScene(self._context, partial(fresh_round, self._context, request, counts=False))
        )


class _TypedKeysScreen(MenuScreen):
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
            self._problem = _saved(self._context, name, given.text.strip()[0])
        return super().handle(given)


class KeysScreen(MenuScreen):
    """While `waiting`, the shell hands the next key to `bind`."""

    hints = ("↑↓", "choose"), ("Enter", "add or remove a key"), ("Backspace", "defaults"), ("Esc", "back")
    width = 76

    def __init__(self, context: Context, title: str, prefix: str) -> None:
        self._context, self._title, self._prefix = context, title, prefix
        self.waiting: Action | Shortcut | None = None
        self._actions = list(context.preferences.bindings(prefix))
        self._problem = ""

    def above(self) -> list[Widget]:
        return [Heading(self._title), Text(self._problem, Tone.BAD, centred=True, lines=2)]

    def entries(self) -> Sequence[Entry]:
        return [self._entry(action) for action in self._actions]

    def _entry(self, action: Action | Shortcut) -> Entry:
        keys = self._context.preferences.bindings(self._prefix)[action]
        wait = partial(setattr, self, "waiting", action)
        if action is self.waiting:
            advice = "Press a key to add it, or one that is there already to remove it. Esc cancels."
            return Entry(ACTION_NAMES[action], wait, advice, "press a key…", Tone.ACCENT)
        labels = dict.fromkeys(["Esc"] * (action is Shortcut.PAUSE) + [label_of(key) for key in keys])
        shown, clashes = "  ".join(labels) or "none", self._clashes(action, keys)
        return Entry(
            ACTION_NAMES[action],
            wait,
            clashes or " ",
            "! " * bool(clashes) + shown,
            Tone.BAD if clashes else Tone.PLAIN,
        )

    def _clashes(self, action: Action | Shortcut, keys: Sequence[str]) -> str:
        return " ".join(
            f"{label_of(key)} is also {'the other player’s ' * (prefix != self._prefix)}{ACTION_NAMES[other].lower()}."
            for prefix in SECTIONS[2 if self._prefix else 1]
            for other, others in self._context.preferences.bindings(prefix).items()
            for key in keys
            if key in others and (prefix, other) != (self._prefix, action)
        )

    def bind(self, key: str) -> None:
        name, self.waiting = f"{self._prefix}keys.{self.waiting}", None
        keys = self._context.preferences[name]
        if key in BINDABLE_KEYS:
            toggled = tuple(each for each in keys if each != key) if key in keys else (key, *keys)
            self._problem = _saved(self._context, name, toggled)
        elif key != "escape":
            self._problem = f"{label_of(key)} cannot be bound."

    def handle(self, given: ScreenInput) -> Request | None:
        if given is Command.ERASE:
            name = f"{self._prefix}keys.{self._actions[self.selected]}"
            self._problem = _saved(self._context, name, self._context.preferences.schema[name].default)
        return super().handle(given)
