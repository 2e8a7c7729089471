"""All that the shell asks of a kind of game, and how a plugin's plain Presenter comes to answer it.

Each method imports what it needs, as every command loads this file and few of them open the shell.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from tetrarium.core.catalog import Catalog
from tetrarium.core.errors import InputError, quoted
from tetrarium.core.game import Game, Mode, Result
from tetrarium.core.machine import blaming
from tetrarium.core.options import Option
from tetrarium.views.display import Display
from tetrarium.views.presenter import Presenter, presenter_of
from tetrarium.views.sounds import HIGHEST_STEP, Cue, Sound
from tetrarium.views.widgets import Table, Widget, checked

if TYPE_CHECKING:
    from tetrarium.storage.playback import Playback
    from tetrarium.storage.records import Record
    from tetrarium.views.frames import Placed, Room
    from tetrarium.views.menu import Entry
    from tetrarium.views.screen import Page, Play, Screen
    from tetrarium.views.timeline import Track

    from ..context import Context
    from ..preferences import Preferences
    from ..scene import Scene
    from .viewer import Viewer

_Widget = TypeVar("_Widget", bound=Widget)
# From the time, whether it is moving, the page that it must keep clear of, and the room.
Demo = Callable[[int, bool, Sequence["Placed"], "Room"], list["Placed"]]
SettingsPages = dict[tuple[str, str], Callable[[], "Screen | Scene"]]  # by heading and title


class ShellPresenter(Presenter):
    """The methods here serve any game. The built-in games replace them with screens of their own."""

    def settings(self) -> list[Option]:
        """What it adds to settings.toml."""
        from ..preferences import key_options, keys_section

        return key_options(keys_section(self), self.bindings)

    def settings_pages(self, context: Context) -> SettingsPages:
        """What it adds to the Settings screen."""
        from ..preferences import keys_section
        from ..screens.settings import KeysScreen

        title, section = f"{self.id.replace('-', ' ').capitalize()} keys", keys_section(self)
        pages: SettingsPages = {
            ("Plugins", title): lambda: KeysScreen(context, title, section, self.bindings)
        }
        return pages if self.bindings else {}

    def options_screen(self, context: Context, mode: Mode) -> Screen:
        from ..screens.mode_options import ModeOptionsScreen

        return ModeOptionsScreen(context, mode)

    def play_scene(self, context: Context, mode: Mode, request: Play) -> Scene:
        from .play import game_scene

        return game_scene(context, self, mode, request)

    def viewer(self, context: Context, game: Game) -> Viewer:
        from .viewer import PageViewer

        return PageViewer(context, self, game)

    def race_scene(self, context: Context, replay: Path) -> Scene:
        """A new game against a replay's ghost."""
        raise InputError("this kind of game has no ghost to race")

    def review_scene(self, context: Context, playback: Playback, seat: int | None) -> Scene:
        """For a replay that stands at its start; by default of its player's seat."""
        raise InputError("this kind of game has no review")

    def progress(self, records: Sequence[Record]) -> list[Track]:
        """What to graph beside the results of one mode's games, which come oldest first."""
        return []

    def help_pages(self, context: Context) -> Mapping[str, Sequence[Widget]]:
        """What the menus and replays show as help."""
        return self.help()

    # The rest is asked only of the main presenter, whose games lead the menu.

    def is_solo(self, mode: Mode) -> bool:
        return False

    def menu_entries(self, context: Context) -> list[Entry]:
        """They follow the first mode."""
        return []

    def demo(self, context: Context, time: int) -> Demo | None:
        """What plays itself on the title screen."""
        return None


class _PluginPresenter(ShellPresenter):
    """A plugin's presenter. Whatever it raises, or returns that cannot be used, gives an error that names it."""

    def __init__(self, catalog: Catalog, own: Presenter) -> None:
        self._catalog, self._own = catalog, own
        vars(self).update(id=own.id, bindings=own.bindings)
        vars(self).update(repeating_actions=own.repeating_actions, view_actions=own.view_actions)

    def input_for(self, action: str, pressed: bool) -> Any:
        with blaming(self._catalog, self._own):
            return self._own.input_for(action, pressed)

    def widgets(self, view: Any) -> Sequence[Widget]:
        with blaming(self._catalog, self._own):
            return _widgets("widgets", self._own.widgets(view))

    def new_display(self, keys: Mapping[str, str], effects: bool) -> Display | None:
        with blaming(self._catalog, self._own):
            display = self._own.new_display(keys, effects)
            _require(isinstance(display, Display | None), "new_display", "a Display or None", display)
        return None if display is None else _PluginDisplay(self._catalog, self._own, display)

    def cues(self, events: Sequence[Any]) -> Iterable[Cue]:
        with blaming(self._catalog, self._own):
            cues = list(self._own.cues(events))
            for cue in cues:
                usable = isinstance(cue, Cue) and isinstance(cue.sound, Sound) and isinstance(cue.step, int)
                _require(usable, "cues", "a list of Cue", cue)
        return [cue._replace(step=max(0, min(HIGHEST_STEP, cue.step))) for cue in cues]

    def help(self) -> Mapping[str, Sequence[Widget]]:
        with blaming(self._catalog, self._own):
            pages = self._own.help()
            _require(isinstance(pages, Mapping), "help", "a dict of pages by their titles", pages)
            return {str(title): _widgets("help", page) for title, page in pages.items()}

    def summary(self, result: Result) -> str:
        with blaming(self._catalog, self._own):
            summary = self._own.summary(result)
            _require(isinstance(summary, str), "summary", "text", summary)
        return summary

    def table(self, result: Result) -> Table | None:
        with blaming(self._catalog, self._own):
            table = self._own.table(result)
            _require(isinstance(table, Table | None), "table", "a Table or None", table)
            return table and _well_formed(table)

    def scores(self, records: Sequence[Any]) -> Table:
        with blaming(self._catalog, self._own):
            table = self._own.scores(records)
            _require(isinstance(table, Table), "scores", "a Table", table)
            return _well_formed(table)


class _PluginDisplay(Display):
    """A plugin's display, guarded as its presenter is."""

    def __init__(self, catalog: Catalog, presenter: Presenter, own: Display) -> None:
        self._catalog, self._presenter, self._own = catalog, presenter, own

    def page(self, view: Any, room: Room, now: int) -> Page:
        from tetrarium.views.screen import is_drawable

        with blaming(self._catalog, self._presenter):
            page = self._own.page(view, room, now)
            if not self._catalog.is_built_in(self._presenter):  # checking costs more than drawing
                _require(is_drawable(page), "page", "a Page of well-formed widgets", page)
            self.wake = self._own.wake
            _require(isinstance(self.wake, int | None), "wake", "a whole number or None", self.wake)
        return page

    def notice(self, events: Sequence[Any]) -> None:
        with blaming(self._catalog, self._presenter):
            self._own.notice(events)

    def look(self, action: str) -> None:
        with blaming(self._catalog, self._presenter):
            self._own.look(action)


def _require(met: bool, method: str, expected: str, value: object) -> None:
    if not met:
        raise TypeError(f"`{method}` must give {expected}, not {quoted(value)}")


def _widgets(method: str, widgets: Sequence[Widget]) -> list[Widget]:
    _require(isinstance(widgets, list | tuple), method, "a list of widgets", widgets)
    for widget in widgets:
        _require(isinstance(widget, Widget), method, "widgets such as Text or Grid", widget)
    return [_well_formed(widget) for widget in widgets]


def _well_formed(widget: _Widget) -> _Widget:
    try:
        widget = checked(widget)
        if isinstance(widget, Table):
            count = len(widget.columns)
            if not 0 <= widget.wide < count or any(len(row) != count for row in widget.rows):
                raise ValueError("each row must have a text for each column, and `wide` must be one of them")
    except (TypeError, ValueError) as error:
        raise TypeError(f"its {type(widget).__name__} is ill formed: {error}") from None
    return widget


def _adapted(catalog: Catalog, presenter: Presenter) -> ShellPresenter:
    return presenter if isinstance(presenter, ShellPresenter) else _PluginPresenter(catalog, presenter)


def presenter_for(catalog: Catalog, mode: Mode) -> ShellPresenter:
    """Raises InputError if the mode's machine has none."""
    return _adapted(catalog, presenter_of(catalog, mode))


def all_presenters(catalog: Catalog) -> list[ShellPresenter]:
    """Those that have screens of their own come first."""
    ranked = sorted(catalog.all(Presenter), key=lambda each: not isinstance(each, ShellPresenter))
    return [_adapted(catalog, presenter) for presenter in ranked]


def main_presenter(catalog: Catalog) -> ShellPresenter:
    return all_presenters(catalog)[0]


def help_pages_for(context: Context) -> Mapping[str, Sequence[Widget]]:
    """Those of the game that the top screen is about, if it has a `help_mode`, and else those of the main game."""
    top, catalog = context.scenes[-1], context.catalog
    mode = getattr(top.screen or top, "help_mode", None)
    presenter = presenter_for(catalog, mode) if isinstance(mode, Mode) else main_presenter(catalog)
    return presenter.help_pages(context)


def settings_of(catalog: Catalog) -> list[Option]:
    return [option for presenter in all_presenters(catalog) for option in presenter.settings()]


def load_preferences(catalog: Catalog) -> Preferences:
    """The general settings, and those of every game."""
    from ..preferences import Preferences

    return Preferences(settings_of(catalog))
