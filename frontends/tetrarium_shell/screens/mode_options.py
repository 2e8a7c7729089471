"""A mode's options form."""

from tetrarium.core.game import Mode
from tetrarium.core.options import Option
from tetrarium.views.form import FormScreen
from tetrarium.views.menu import Entry
from tetrarium.views.screen import Play
from tetrarium.views.widgets import Heading, Tone, Widget

from ..context import Context


class ModeOptionsScreen(FormScreen):
    width = 76

    def __init__(self, context: Context, mode: Mode) -> None:
        super().__init__()
        self._context, self._mode, self.help_mode = context, mode, mode

    def schema(self) -> list[Option]:
        return self._mode.schema(self._context.catalog, self.values)

    def above(self) -> list[Widget]:
        return [Heading(self._mode.title)]

    def buttons(self) -> list[Entry]:
        return [Entry("Start", self._start, self._mode.description, tone=Tone.GOOD)]

    def _start(self) -> Play:
        defaults = {option.name: option.parse(option.default) for option in self.schema()}
        changed = {name: value for name, value in self.values.items() if defaults.get(name, value) != value}
        return Play(self._mode.id, changed)
