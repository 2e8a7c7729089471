"""Starting a game: one choice on a short screen, with the rest of the mode's options a step further."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from tetrarium.core.errors import InputError
from tetrarium.core.game import SEED, Mode
from tetrarium.core.options import Option, Whole
from tetrarium.views.form import FormScreen, Row, label_of
from tetrarium.views.menu import Entry
from tetrarium.views.screen import Open, Play
from tetrarium.views.widgets import Heading, Text, Tone, Widget

from ..context import Context

_MOST_LEADING = 4  # options that a start screen shows itself
_RANDOM = "random"


class Difficulty(NamedTuple):
    """A named choice of some of a mode's options."""

    name: str
    options: Mapping[str, object]
    value: str = ""  # a few words beside its name
    about: str = ""


@dataclass(frozen=True)
class _Seed(Whole):
    def _read(self, raw: object) -> int | str | None:
        return super()._read(raw) if raw != "" else _RANDOM


# A mode's own options are in lower case, so none has this name.
_SEED = _Seed(
    "Seed",
    _RANDOM,
    SEED.low,
    SEED.high,
    words=(_RANDOM,),
    help="type a number: one seed always gives the same game",
)


def drop_unfit(values: dict[str, Any], options: Sequence[Option]) -> None:
    """Drops each value that another choice has put out of its option's range."""
    for option in options:
        try:
            option.parse(values.get(option.name, option.default))
        except InputError:
            values.pop(option.name, None)


class ModeOptionsScreen(FormScreen):
    """A mode's start screen. It opens on the setup that was last played, but for the seed."""

    width = 76

    def __init__(self, context: Context, mode: Mode) -> None:
        super().__init__()
        self._context, self._mode, self.help_mode = context, mode, mode
        self._listed: tuple[dict[str, Any], list[Option]] | None = None  # the options, for some values
        self._name = context.catalog.full_name(mode)
        last = context.setups.last(self._name)
        for name, text in last.items():
            with suppress(InputError):  # such as a rule whose plugin has gone
                mode.resolve_options(context.catalog, self.values | {name: text})
                self.values[name] = text
        self.values |= {option.name: last[option.name] for option in self.extras() if option.name in last}
        drop_unfit(self.values, self.extras())
        self.reopened()

    def difficulties(self) -> Sequence[Difficulty]:
        """The choices that start a game at once. One of them should match the present options."""
        return ()

    def extras(self) -> Sequence[Option]:
        """Choices to show and remember that are no options of the mode. Their names start with a capital."""
        return ()

    def leading(self, options: Sequence[Option]) -> Sequence[Option]:
        """Those of the mode's options that are worth a place on this screen."""
        return options if len(options) <= _MOST_LEADING else options[: _MOST_LEADING - 1]

    def all_options(self) -> list[Option]:
        chosen = {name: value for name, value in self.values.items() if not name[:1].isupper()}
        if self._listed is None or self._listed[0] != chosen:  # a frame asks many times
            self._listed = chosen, self._mode.schema(self._context.catalog, chosen)
        drop_unfit(self.values, self._listed[1])
        return self._listed[1]

    def changes(self) -> dict[str, str]:
        """The options that differ from the mode's own, as text."""
        return self._changes_among(self.all_options())

    def _changes_among(self, options: Sequence[Option]) -> dict[str, str]:
        return {
            option.name: option.text(self.value_of(option))
            for option in options
            if self.value_of(option) != option.parse(option.default)
        }

    def start(self, options: Mapping[str, object] | None = None) -> Play:
        self.values.update(options or {})
        changes, seed = self.changes(), self.value_of(_SEED)
        if warning := self._context.setups.remember(self._name, changes | self._changes_among(self.extras())):
            self._context.warnings.append(warning)
        return Play(self._mode.id, changes, None if seed == _RANDOM else seed)

    def schema(self) -> list[Option]:
        return [*self.leading(self.all_options()), *self.extras(), _SEED]

    def above(self) -> list[Widget]:
        about = self._mode.description
        return [Heading(self._mode.title), *[Text(about, centred=True, lines=2)] * bool(about)]

    def buttons(self) -> list[Entry]:
        return [
            Entry(each.name, partial(self.start, each.options), each.about, each.value, Tone.GOOD)
            for each in self.difficulties()
        ] or [Entry("Start", self.start, tone=Tone.GOOD)]

    def changed(self, option: Option, value: Any) -> None:
        """A change may bring in difficulties, above the row that is selected."""
        super().changed(option, value)
        self._select(option)

    def reopened(self) -> None:
        self.selected = self._present_difficulty()

    def _present_difficulty(self) -> int:
        present = {option.name: self.value_of(option) for option in self.all_options()}
        matching = (
            i for i, each in enumerate(self.difficulties()) if each.options.items() <= present.items()
        )
        return next(matching, 0)

    def _first_button(self) -> Entry:
        return Entry("Start", self.start)

    def _deed(self, button: Entry) -> str:
        return "start" if button.tone is Tone.GOOD else super()._deed(button)

    def _rows(self) -> list[Row]:
        rows, shown = super()._rows(), {option.name for option in self.schema()}
        if difficulties := self.difficulties():
            rows.insert(len(difficulties), Entry("Options"))
        if all(option.name in shown for option in self.all_options()):
            return rows
        shown |= {name for each in difficulties for name in each.options}
        hidden = [f"{label_of(name)} {text}" for name, text in self.changes().items() if name not in shown]
        about = f"Changed: {', '.join(hidden)}." if hidden else "Every option of this mode."
        value, tone = (f"{len(hidden)} changed", Tone.WARNING) if hidden else ("", Tone.PLAIN)
        return [*rows, Entry("More", lambda: Open(_MoreScreen(self, self._mode)), about, value, tone)]


class _MoreScreen(FormScreen):
    """It edits the start screen's own values."""

    width = 76

    def __init__(self, first: ModeOptionsScreen, mode: Mode) -> None:
        super().__init__()
        self._first, self.help_mode, self.values = first, mode, first.values

    def schema(self) -> list[Option]:
        return self._first.all_options()

    def above(self) -> list[Widget]:
        return [Heading(f"{self.help_mode.title}: every option")]

    def buttons(self) -> list[Entry]:
        return [
            Entry(
                "Start",
                self._first.start,
                "Games with changed options have records of their own.",
                tone=Tone.GOOD,
            ),
            Entry("Reset", self.values.clear, "Puts every option back to the mode's own."),
        ]

    def changed(self, option: Option, value: Any) -> None:
        """A choice that the mode's own settings cannot go with is refused."""
        before = dict(self.values)
        super().changed(option, value)
        try:
            self._first.changes()
        except InputError as error:
            self.values.clear()
            self.values.update(before)
            self.problem = f"{label_of(option.name)} cannot be {option.text(value)} here: {error}"

    def explain(self, option: Option, value: Any) -> str:
        return self._first.explain(option, value)
