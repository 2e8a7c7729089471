"""Lists the plugins, and switches them on and off."""

from functools import partial

from tetrarium.core.errors import os_reason
from tetrarium.files.folders import plugins_folder
from tetrarium.plugins.loader import Plugin, Status, load_plugins
from tetrarium.plugins.switches import Switches
from tetrarium.views.menu import Entry, MenuScreen
from tetrarium.views.widgets import Heading, Text, Tone, Widget

from ..context import Context
from ..games.presenters import settings_of

_TONES = {Status.OK: Tone.GOOD, Status.BROKEN: Tone.BAD, Status.DISABLED: Tone.QUIET}


class PluginsScreen(MenuScreen):
    hints = ("↑↓", "choose"), ("Enter", "switch on or off"), ("Esc", "back")
    width = 76
    help_lines = 4

    def __init__(self, context: Context) -> None:
        self._context = context
        self._problem = ""

    def above(self) -> list[Widget]:
        if self._context.installation.safe_mode:
            note = "Safe mode: only the built-in plugins are loaded."
        else:
            note = "Add one with: tetrarium plugins install FILE, FOLDER, URL or NAME"
        return [
            Heading("Plugins"),
            Text(self._problem or note, Tone.BAD if self._problem else Tone.QUIET, centred=True),
        ]

    def entries(self) -> list[Entry]:
        plugins = sorted(self._context.installation.plugins, key=lambda plugin: plugin.source.built_in)
        return [
            Entry(
                f"{plugin.source.name} {plugin.source.version}",
                partial(self._switch, plugin),
                plugin.error or plugin.summary() or "It offers nothing just now.",
                "built in" if plugin.source.built_in else plugin.status,
                Tone.PLAIN if plugin.source.built_in else _TONES[plugin.status],
            )
            for plugin in plugins
        ]

    def _switch(self, plugin: Plugin) -> None:
        self._problem = ""
        if plugin.source.built_in:
            self._problem = "A built-in plugin is always on."
            return
        switches = Switches(plugins_folder())
        try:
            (switches.reset if plugin.status is Status.DISABLED else switches.disable)(plugin.source)
        except OSError as error:
            self._problem = f"Cannot write to {plugins_folder()}: {os_reason(error)}"
        self._context.installation = load_plugins()
        self._context.preferences.extend(settings_of(self._context.catalog))
