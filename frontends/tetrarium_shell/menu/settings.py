"""The Settings menu: the general pages, and each game's."""

from collections.abc import Callable
from functools import partial

from tetrarium.views.menu import Entry, MenuScreen
from tetrarium.views.screen import Open, Screen
from tetrarium.views.widgets import Heading, Text, Tone, Widget

from ..context import Context
from ..games.presenters import all_presenters
from ..scene import Scene
from ..screens.settings import SectionScreen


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
        pages: dict[tuple[str, str], Callable[[], Screen | Scene]] = {
            ("", "General"): partial(SectionScreen, context, "General", "general")
        }
        for presenter in all_presenters(context.catalog):
            pages |= presenter.settings_pages(context)
            pages.setdefault(("", "Sound"), partial(SectionScreen, context, "Sound", "sound"))
        groups: dict[str, list[Entry]] = {"": []}
        for (heading, title), make in pages.items():
            groups.setdefault(heading, [Entry(heading)]).append(
                Entry(title, partial(self._open, make), where)
            )
        return [entry for group in groups.values() for entry in group]

    def _open(self, make: Callable[[], Screen | Scene]) -> Open | None:
        if isinstance(page := make(), Screen):
            return Open(page)
        self._context.scenes.append(page)
        return None
