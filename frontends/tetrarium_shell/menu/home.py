"""The main menu."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from msgspec import structs

from tetrarium.core.errors import either
from tetrarium.core.game import Mode
from tetrarium.core.specs import guarded
from tetrarium.plugins.extensions import MenuItem
from tetrarium.views.menu import Entry, MenuScreen
from tetrarium.views.screen import Close, Open, Page, Play, Screen
from tetrarium.views.widgets import Heading, Logo, Menu, Text, Tone, Widget

from ..context import Context
from ..games.presenters import main_presenter, presenter_for
from ..screens.help import how_to_play
from .plugins import PluginsScreen
from .pyramid import PyramidScreen
from .records import RecordsScreen
from .settings import SettingsScreen

_LAST_GROUP = "More"
_TRAINING, _MORE_MODES = "Training", "More modes"
_USUAL_ENTRIES = 14  # that fit a terminal of 24 rows, over three lines of help
_MOST_LOOSE = 2  # a group with more modes than this gets a menu of its own


class _GroupScreen(MenuScreen):
    def __init__(self, title: str, entries: Callable[[], Sequence[Entry]]) -> None:
        self._title, self._listed, self._entries = title, entries, entries()

    def reopened(self) -> None:
        self._entries = self._listed()

    def above(self) -> list[Widget]:
        return [Heading(self._title)]

    def entries(self) -> Sequence[Entry]:
        return self._entries


class HomeScreen(MenuScreen):
    hints = ("↑↓", "choose"), ("Enter", "select"), ("?", "help")
    width = 34

    def __init__(self, context: Context) -> None:
        self._context = context
        self._forms: dict[str, Screen] = {}  # kept, so that each remembers what was chosen

    def above(self) -> list[Widget]:
        context = self._context
        broken = len(context.installation.warnings())
        warnings = [
            *[f"{broken} broken plugin{'s' * (broken > 1)}: see Plugins"] * bool(broken),
            *["A setting is wrong: see Settings"] * bool(context.preferences.problems),
            *["Your theme is missing: see Settings"]
            * (context.scheme.theme.id != context.preferences["general.theme"].lower()),
            *context.warnings[-1:],
        ]
        return [Logo(), *[Text("\n".join(warnings), Tone.WARNING, centred=True)] * bool(warnings)]

    def entries(self) -> list[Entry]:
        context = self._context
        screens: dict[str, list[Entry]] = {}
        for item in context.catalog.all(MenuItem):
            screens.setdefault(item.group, []).append(
                Entry(item.title, partial(self._open, item), item.description)
            )
        last = screens.pop(_LAST_GROUP, [])
        last += [
            Entry("Records", lambda: Open(RecordsScreen(context)), "Your bests, your progress, and replays."),
            Entry("Settings", lambda: Open(SettingsScreen(context)), "Keys, handling, themes and sound."),
            Entry("How to play", self._help, "The keys, and how combos work."),
            Entry("Plugins", self._plugins, "What is installed, and what each offers."),
            Entry("Quit", Close),
        ]
        return [
            *self._games(),
            *(entry for group, entries in screens.items() for entry in (Entry(group), *entries)),
            *[Entry(_LAST_GROUP)] * bool(screens),
            *(replace(entry, tone=Tone.QUIET) for entry in last),  # the games are what should catch the eye
        ]

    def _games(self) -> list[Entry]:
        """The first mode, what its presenter adds and the first solo mode; then the other groups.

        The main game's own groups share one entry, so that the menu fits the usual terminal.
        """
        catalog = self._context.catalog
        groups: dict[str, list[Mode]] = {}
        for mode in catalog.all(Mode):
            groups.setdefault(mode.group, []).append(mode)
        leading = next(iter(groups.values()), [])
        main = main_presenter(catalog)
        solo = [mode for mode in leading[1:] if main.is_solo(mode)]
        first = [
            *map(self._entry, leading[:1]),
            *main.menu_entries(self._context),
            *map(self._entry, solo[:1]),
        ]
        pyramids, games, more, added = [], [], [], []
        for group, modes in groups.items():
            if any(mode.requires for mode in modes):
                about = f"{len(modes)} of them. Wins unlock harder ones."
                pyramids.append(Entry(group, partial(self._pyramid, group, modes), about))
            elif group == _TRAINING:
                about = "A room with undo, painting and the bot's hints, and drills with records."
                first.append(Entry(group, partial(self._training, modes), about))
            elif not catalog.is_built_in(modes[0]):
                added += self._entries_for(group, modes)
            elif modes[0].machine == leading[0].machine:
                more += self._entries_for(group, modes)
            elif len(modes) == 1:
                games.append(self._entry(modes[0]))
            else:
                games.append(Entry(group, partial(self._group, group, modes), modes[0].description))
        about = f"{either([entry.label for entry in more], 'and')}." if more else ""
        folded = Entry(_MORE_MODES, lambda: Open(_GroupScreen(_MORE_MODES, lambda: more)), about)
        return [*first, *pyramids, *[folded] * bool(more), *games, *added]

    def _entries_for(self, group: str, modes: list[Mode]) -> list[Entry]:
        if len(modes) <= _MOST_LOOSE:
            return [*map(self._entry, modes)]
        about = f"{either([mode.title for mode in modes], 'and')}."
        return [Entry(group, partial(self._group, group, modes), about, f"{len(modes)} modes", Tone.QUIET)]

    def _entry(self, mode: Mode) -> Entry:
        return Entry(mode.title, partial(self._form, mode), mode.description)

    def _group(self, group: str, modes: list[Mode]) -> Open:
        return Open(_GroupScreen(group, lambda: [self._entry(mode) for mode in modes]))

    def _training(self, modes: list[Mode]) -> Open:
        """The room, and then each drill with its record."""

        def drill(mode: Mode) -> Entry:
            best = self._context.archive.best(mode.id)
            return replace(
                self._entry(mode), value=best.headline if best else "", tone=Tone.GOOD if best else Tone.PLAIN
            )

        return Open(
            _GroupScreen(_TRAINING, lambda: [self._entry(modes[0]), Entry("Drills"), *map(drill, modes[1:])])
        )

    def view(self) -> Page:
        self.help_lines = max(
            1, min(3, 3 + _USUAL_ENTRIES - len(self.entries()))
        )  # plugins' entries come first
        page = super().view()
        widgets = (
            structs.replace(each, grand=True) if isinstance(each, Menu) else each for each in page.widgets
        )
        return replace(page, widgets=tuple(widgets))

    def back(self) -> None:
        """Escape leads to Quit, and no further: one press too many must not close the program."""
        self.selected = len(self.entries()) - 1

    def _form(self, mode: Mode) -> Open | Play:
        context = self._context
        if not mode.schema(context.catalog, {}):
            return Play(mode.id)
        if mode.id not in self._forms:
            self._forms[mode.id] = presenter_for(context.catalog, mode).options_screen(context, mode)
        return Open(self._forms[mode.id])

    def _pyramid(self, group: str, modes: list[Mode]) -> Open:
        return Open(PyramidScreen(self._context, group, modes))

    def _open(self, item: MenuItem) -> Open:
        culprit = self._context.catalog.culprit(item)
        screen = guarded(culprit, item.open, "a Screen", lambda screen: isinstance(screen, Screen))()
        self._context.menu_item = item
        return Open(screen)

    def reopened(self) -> None:
        self._context.menu_item = None

    def _help(self) -> Open:
        return Open(how_to_play(main_presenter(self._context.catalog).help_pages(self._context)))

    def _plugins(self) -> Open:
        self._forms.clear()  # they may hold rules that are about to be switched off
        return Open(PluginsScreen(self._context))
