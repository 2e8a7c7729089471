"""A screen that edits typed options: left and right step a value, and typing replaces it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ..core.errors import InputError
from ..core.options import Choice, Choices, Option, Toggle
from .menu import Entry
from .screen import Close, Command, Page, Request, Screen, ScreenInput, Typed
from .selection import moved_selection
from .text import without_last
from .widgets import Item, Menu, Text, Tone, Widget

_LONGEST_TYPING = 400


class _Field(NamedTuple):
    option: Option
    choice: str = ""  # an option of several choices has a row for each


Row = Entry | _Field


class FormScreen(Screen):
    """A screen that edits options: left and right step a value, and typing replaces it.

    A subclass gives `schema`, and perhaps buttons and widgets to go round the fields. `values` holds what the player
    has changed, by name; `value_of` falls back on the default.

    >>> lives = Whole("lives", 3, 1, 9)
    >>> class Setup(FormScreen):
    ...     def schema(self):
    ...         return [lives]
    >>> form = Setup()
    >>> form.handle(Command.RIGHT)
    >>> form.value_of(lives)
    4
    """

    width = 64  # in characters, at the most

    def __init__(self) -> None:
        self.values: dict[str, Any] = {}
        self.selected = 0
        self.problem = ""
        self._typing: str | None = None

    @property
    def _on_a_typed_field(self) -> bool:
        rows = self._rows()[self.selected :]
        return bool(rows) and isinstance(rows[0], _Field) and _is_typed(rows[0].option)

    def schema(self) -> Sequence[Option]:
        """The options to edit, from top to bottom. It is asked afresh, so one value may bring in another option."""
        raise NotImplementedError

    def buttons(self) -> Sequence[Entry]:
        """Rows that stand above the fields. Enter on a field that is not being typed in does the first."""
        return ()

    def above(self) -> Sequence[Widget]:
        """Widgets to show over the form, such as a Heading."""
        return ()

    def below(self) -> Sequence[Widget]:
        """Widgets to show under the form, such as what its values come to."""
        return ()

    def explain(self, option: Option, value: Any) -> str:
        """The remark shown while an option is selected: by default its `help`, as a sentence."""
        return option.help[:1].upper() + option.help[1:] + "." * bool(option.help)

    def changed(self, option: Option, value: Any) -> None:
        """Stores a valid value that the player has chosen. Extend it to act on each change."""
        self.values[option.name] = value

    def value_of(self, option: Option) -> Any:
        """The option's value as it stands: the player's, or else its default."""
        return option.parse(self.values.get(option.name, option.default))

    def view(self) -> Page:
        """The form, with the selected row's remark, or why what was typed was refused."""
        rows = self._rows()
        self.selected = moved_selection(self.selected, None, _selectable(rows))
        row = rows[self.selected]
        note = (
            row.help
            if isinstance(row, Entry)
            else self.explain(row.option, row.choice or self.value_of(row.option))
        )
        items = tuple(self._item(row, index == self.selected) for index, row in enumerate(rows))
        remark = Text(self.problem or note, Tone.BAD if self.problem else Tone.QUIET, lines=2)
        return Page(
            (*self.above(), Menu(items, self.selected), remark, *self.below()), self._hints(row), self.width
        )

    def handle(self, given: ScreenInput) -> Request | None:
        """Moves the selection, edits the selected value, presses a button, or closes the form."""
        rows = self._rows()
        row = rows[self.selected]
        self.problem = ""
        if isinstance(row, _Field):
            if _is_typed(row.option) and (isinstance(given, Typed) or given is Command.ERASE):
                self._type(row.option, given)
                return None
            if self._typing is not None and not self._finish_typing(row.option, given):
                return None
            if given in (Command.LEFT, Command.RIGHT):
                self._step(row, 1 if given is Command.RIGHT else -1)
                return None
        if given is Command.ACCEPT:
            button = row if isinstance(row, Entry) else self._first_button()
            return button.do() if button and button.do else None
        self.selected = moved_selection(self.selected, given, _selectable(rows))
        return Close() if given is Command.BACK else None

    def _select(self, option: Option) -> None:
        rows = enumerate(self._rows())
        own = (index for index, row in rows if isinstance(row, _Field) and row.option.name == option.name)
        self.selected = next(own, self.selected)

    def _first_button(self) -> Entry | None:
        return next(iter(self.buttons()), None)

    def _deed(self, button: Entry) -> str:
        """What the footer says that Enter does."""
        return button.label.lower()

    def _rows(self) -> list[Row]:
        rows: list[Row] = [*self.buttons()]
        for option in self.schema():
            if isinstance(option, Choices):
                rows += [Entry(label_of(option.name)), *(_Field(option, choice) for choice in option.choices)]
            else:
                rows.append(_Field(option))
        return rows

    def _item(self, row: Row, selected: bool) -> Item:
        if isinstance(row, Entry):
            return Item(row.label, row.value, heading=row.do is None, tone=row.tone)
        option, value = row.option, self.value_of(row.option)
        if row.choice:
            on = row.choice in value
            return Item(label_of(row.choice), "on" if on else "off", adjustable=True, tone=_tone(on))
        if selected and self._typing is not None:
            return Item(label_of(option.name), self._typing, editing=True, typed=True)
        steps = option.stepped(value, 1) != option.stepped(value, -1) or not _is_typed(option)
        tone = _tone(value != option.parse(option.default))
        return Item(
            label_of(option.name), option.text(value), adjustable=steps, tone=tone, typed=_is_typed(option)
        )

    def _hints(self, row: Row) -> tuple[tuple[str, str], ...]:
        if self._typing is not None:
            return ("Enter", "done"), ("Esc", "cancel")
        hints = [("↑↓", "choose")]
        if isinstance(row, _Field):
            hints.append(("←→ or type", "change") if _is_typed(row.option) else ("←→", "change"))
        if button := row if isinstance(row, Entry) else self._first_button():
            hints.append(("Enter", self._deed(button)))
        return (*hints, ("Esc", "back"))

    def _type(self, option: Option, given: ScreenInput) -> None:
        if isinstance(given, Typed):
            self._typing = ((self._typing or "") + given.text)[:_LONGEST_TYPING]
        else:
            self._typing = option.text(self.value_of(option)) if self._typing is None else self._typing
            self._typing = without_last(self._typing)

    def _finish_typing(self, option: Option, given: ScreenInput) -> bool:
        """True if the input is left over, to move the selection."""
        if not isinstance(given, Command):
            return False
        if given is not Command.BACK:
            try:
                self.changed(option, option.parse(self._typing))
            except InputError as error:
                self.problem = str(error)
                return False
        self._typing = None
        return given not in (Command.BACK, Command.ACCEPT)

    def _step(self, row: _Field, direction: int) -> None:
        option, value = row.option, self.value_of(row.option)
        if not row.choice:
            self.changed(option, option.stepped(value, direction))
        elif row.choice in value:
            self.changed(option, tuple(choice for choice in value if choice != row.choice))
        else:
            self.changed(option, (*value, row.choice))


def _is_typed(option: Option) -> bool:
    return not isinstance(option, Choice | Choices | Toggle)


def _selectable(rows: Sequence[Row]) -> list[int]:
    return [index for index, row in enumerate(rows) if isinstance(row, _Field) or row.do]


def _tone(changed: bool) -> Tone:
    return Tone.WARNING if changed else Tone.PLAIN


def label_of(name: str) -> str:
    words = name.replace("_", " ").replace("-", " ").replace(".", ": ").split(" ")
    label = " ".join(word.upper() if word in ("bpm", "das", "arr", "dcd") else word for word in words)
    return label[:1].upper() + label[1:]
