"""The main menu."""

from functools import partial

from tetrarium.game import Mode
from tetrarium.plugins.extensions import MenuItem
from tetrarium.specs import guarded
from tetrarium.views.menu import Entry, MenuScreen
from tetrarium.views.screen import Close, Open, Screen
from tetrarium.views.widgets import Logo, Text, Tone, Widget

from ..context import Context
from ..online import menu_entries
from .help import HelpScreen
from .mode_options import ModeOptionsScreen
from .plugins import PluginsScreen
from .pyramid import PyramidScreen
from .records import RecordsScreen
from .settings import SettingsScreen

_LAST_GROUP = "More"


class HomeScreen(MenuScreen):
    hints = ("↑↓", "choose"), ("Enter", "select"), ("?", "help")
    width = 56

    def __init__(self, context: Context) -> None:
        self._context = context
        self._forms: dict[str, ModeOptionsScreen] = {}  # kept, so that each remembers what was chosen

    def above(self) -> list[Widget]:
        context = self._context
        broken = len(context.installation.warnings())
        warnings = [
            *[f"{broken} broken plugin{'s' * (broken > 1)}: see Plugins"] * bool(broken),
            *["A setting is wrong: see Settings"] * bool(context.preferences.problems),
            *context.warnings[-1:],
        ]
        return [Logo(), *[Text("\n".join(warnings), Tone.WARNING, centred=True)] * bool(warnings)]

    def entries(self) -> list[Entry]:
        context = self._context
        groups: dict[str, list[Entry]] = {}
        modes = context.catalog.all(Mode)
        tiered = {mode.group for mode in modes if mode.requires}
        for mode in modes:
            if mode.group not in tiered:
                groups.setdefault(mode.group, []).append(
                    Entry(mode.title, partial(self._form, mode), mode.description)
                )
        for group in sorted(tiered):
            members = [mode for mode in modes if mode.group == group]
            entry = Entry(
                group,
                partial(self._pyramid, group, members),
                f"{len(members)} of them. Wins unlock harder ones.",
            )
            next(iter(groups.values())).insert(1, entry)
        next(iter(groups.values()), [])[1:1] = menu_entries(context)
        for item in context.catalog.all(MenuItem):
            groups.setdefault(item.group, []).append(
                Entry(item.title, partial(self._open, item), item.description)
            )
        groups[_LAST_GROUP] = [
            *groups.pop(_LAST_GROUP, []),
            Entry("Records", lambda: Open(RecordsScreen(context)), "Your bests, your progress, and replays."),
            Entry("Settings", lambda: Open(SettingsScreen(context)), "Keys, handling and colours."),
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

    def _pyramid(self, group: str, modes: list[Mode]) -> Open:
        return Open(PyramidScreen(self._context, group, modes))

    def _open(self, item: MenuItem) -> Open:
        culprit = self._context.catalog.culprit(item)
        return Open(guarded(culprit, item.open, "a Screen", lambda screen: isinstance(screen, Screen))())

    def _plugins(self) -> Open:
        self._forms.clear()  # they may hold rules that are about to be switched off
        return Open(PluginsScreen(self._context))
