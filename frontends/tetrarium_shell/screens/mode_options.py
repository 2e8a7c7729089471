"""A mode's options form."""

from typing import Any

from tetrarium.core.catalog import Catalog
from tetrarium.core.game import Mode
from tetrarium.core.options import Option
from tetrarium.stacker.rules.mode import StackerMode, spec_named_by
from tetrarium.views.form import FormScreen
from tetrarium.views.menu import Entry
from tetrarium.views.screen import Play
from tetrarium.views.widgets import Heading, Text, Tone, Widget

from ..context import Context
from .help import TAP_KEYS


class RulesScreen(FormScreen):
    """A form in which an option that names a rule is explained by that rule's description."""

    width = 76

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context

    def catalog_of_values(self) -> Catalog:
        """The catalog in which the options' values are names."""
        return self._context.catalog

    def explain(self, option: Option, value: Any) -> str:
        spec = spec_named_by(self.catalog_of_values(), option.name, value)
        return f"{super().explain(option, value)} {spec.description if spec else ''}".strip()


class ModeOptionsScreen(RulesScreen):
    def __init__(self, context: Context, mode: Mode) -> None:
        super().__init__(context)
        self._mode = mode

    def catalog_of_values(self) -> Catalog:
        return self._context.catalog.seen_by(self._mode)

    def schema(self) -> list[Option]:
        return self._mode.schema(self._context.catalog, self.values)

    def above(self) -> list[Widget]:
        return [Heading(self._mode.title)]

    def below(self) -> list[Widget]:
        return [Text(TAP_KEYS, Tone.WARNING)] * (
            self._context.taps_only and isinstance(self._mode, StackerMode)
        )

    def buttons(self) -> list[Entry]:
        return [Entry("Start", self._start, self._mode.description, tone=Tone.GOOD)]

    def _start(self) -> Play:
        defaults = {option.name: option.parse(option.default) for option in self.schema()}
        changed = {name: value for name, value in self.values.items() if defaults.get(name, value) != value}
        return Play(self._mode.id, changed)
