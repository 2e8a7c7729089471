"""Plays one mode of a plugin that is being written, and starts it afresh each time that the plugin is saved."""

import tempfile
from pathlib import Path

from tetrarium.core.errors import InputError, PluginError
from tetrarium.plugins.places import place_of_error
from tetrarium.plugins.watching import WatchedPlugin
from tetrarium.storage.archive import Archive
from tetrarium.tools.tbp.engines import OWNER as ENGINES
from tetrarium.views.menu import Entry, MenuScreen
from tetrarium.views.screen import Close, Play
from tetrarium.views.widgets import Heading, Text, Tone, Widget

from ..context import Context
from ..scene import ScreenScene
from .presenters import settings_of
from .starting import scene_to_play

_LOOK_EVERY = 150  # ms
_LONGEST_ERROR = 700


class WorkshopScene(ScreenScene):
    """It lies under the game, and shows only when that has been left or cannot start.

    Rules that change at every save can set no record, so games are kept in a scratch folder.
    """

    def __init__(self, context: Context, plugin: WatchedPlugin, request: Play) -> None:
        self._status = _StatusScreen(plugin.path.name, request)
        super().__init__(self._status)
        self._context, self._plugin, self._request = context, plugin, request
        self._scratch = tempfile.TemporaryDirectory(prefix="tetrarium-", ignore_cleanup_errors=True)
        self._next_look = 0
        context.all_unlocked = True

    def start(self, loading_problem: str | None) -> None:
        """Puts a new game over this scene, unless the plugin is broken.

        Raises InputError if there is no such mode, or it refuses the options.
        """
        context, self._status.problem = self._context, loading_problem or ""
        context.archive = Archive(Path(tempfile.mkdtemp(dir=self._scratch.name)), context.catalog)
        if loading_problem is None:
            try:
                context.scenes.append(scene_to_play(context, self._request))
            except PluginError as error:
                self._status.problem = f"{error}{place_of_error(error)}"

    def tick(self, now: int) -> int | None:
        if now >= self._next_look:
            self._next_look = now + _LOOK_EVERY
            if self._plugin.has_changed():
                self._reload()
        return self._next_look

    def _reload(self) -> None:
        context = self._context
        while context.scenes[-1] is not self:
            context.scenes.pop().abandon()
        engines = context.catalog.offered_by(ENGINES)
        context.installation, problem = self._plugin.load()
        context.catalog.add(ENGINES, engines)
        context.preferences.extend(settings_of(context.catalog))
        try:
            self.start(problem)
        except InputError as error:
            self._status.problem = str(error)

    def close(self) -> None:
        self._scratch.cleanup()

    abandon = close


class _StatusScreen(MenuScreen):
    width = 76
    hints = ("↑↓", "choose"), ("Enter", "select"), ("Esc", "quit")

    def __init__(self, name: str, request: Play) -> None:
        self._name, self._request = name, request
        self.problem = ""

    def above(self) -> list[Widget]:
        if not self.problem:
            note = "The game starts afresh each time that you save it."
            return [Heading(f"Watching {self._name}"), Text(note, Tone.QUIET, centred=True)]
        return [
            Heading(f"{self._name} is broken", Tone.BAD),
            Text(self.problem[:_LONGEST_ERROR], centred=True),
            Text("Mend it and save, and the game starts.", Tone.QUIET, centred=True),
        ]

    def entries(self) -> list[Entry]:
        return [*[Entry("Play again", lambda: self._request)] * (not self.problem), Entry("Quit", Close)]
