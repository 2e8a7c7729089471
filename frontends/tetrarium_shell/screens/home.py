"""The main menu."""

from functools import partial

from tetrarium.game import Mode
from tetrarium.plugins.extensions import MenuItem
from tetrarium.specs import guarded
from tetrarium.views.menu import Entry, MenuScreen
from tetrarium.views.screen import Close, Open, Screen
from tetrarium.views.widgets import Logo, Text, Tone, Widget

from ..context import Context
from .help import HelpScreen
from .mode_options import ModeOptionsScreen
from .plugins import PluginsScreen

_LAST_GROUP = "More"


class HomeScreen(MenuScreen):
    hints = ("↑↓", "choose"), ("Enter", "select"), ("?", "help")
    width = 56

    def __init__(self, context: Context) -> None:
        self._context = context
        self._forms: dict[str, ModeOptionsScreen] = {}  # kept, so that each remembers what was chosen

    def above(self) -> list[Widget]:
        broken = len(self._context.installation.warnings())
        warning = Text(f"{broken} broken plugin{'s' * (broken > 1)}: see Plugins", Tone.WARNING, centred=True)
        return [Logo(), *[warning] * bool(broken)]

    def entries(self) -> list[Entry]:
        context = self._context
        groups: dict[str, list[Entry]] = {}
        for mode in context.catalog.all(Mode):
            groups.setdefault(mode.group, []).append(
                Entry(mode.title, partial(self._form, mode), mode.description)
            )
        for item in context.catalog.all(MenuItem):
            groups.setdefault(item.group, []).append(
                Entry(item.title, partial(self._open, item), item.description)
            )
        groups[_LAST_GROUP] = [
            *groups.pop(_LAST_GROUP, []),
            Entry("How to play", lambda: Open(HelpScreen(context)), "The keys, and how combos work."),
            Entry("Plugins", self._plugins, "What is installed, and what each offers."),
            Entry("Quit", Close),
        ]
        return [entry for group, entries in groups.items() for entry in (Entry(group), *entries)]

    def back(self) -> None:
        """Escape leads to Quit, and no further: one press too many must not close the program."""
        self.selected = len(self.entries()) - 1

    def _form(self, mode: Mode) -> Open:
        return Open(self._forms.setdefault(mode.id, ModeOptionsScreen(self._context, mode)))

    def _open(self, item: MenuItem) -> Open:
        culprit = self._context.catalog.culprit(item)
        return Open(guarded(culprit, item.open, "a Screen", lambda screen: isinstance(screen, Screen))())

    def _plugins(self) -> Open:
        self._forms.clear()  # they may hold rules that are about to be switched off
        return Open(PluginsScreen(self._context))
