"""What the shell's screens and scenes share."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

from tetrarium.core.catalog import Catalog
from tetrarium.core.errors import InputError, either
from tetrarium.core.game import Mode
from tetrarium.files.folders import data_folder
from tetrarium.plugins.extensions import MenuItem
from tetrarium.plugins.loader import Installation
from tetrarium.storage.archive import Archive
from tetrarium.storage.setups import Setups
from tetrarium.views.screen import Screen
from tetrarium.views.sounds import Cue
from tetrarium.views.theme import Theme

from .look.cues import Tune
from .look.theme import Scheme, scheme_of
from .preferences import Preferences
from .scene import Scene


@dataclass
class Context:
    installation: Installation
    preferences: Preferences
    scenes: list[Scene] = field(default_factory=list)  # the last is on top
    warnings: list[str] = field(default_factory=list)  # about games that were left, for the main menu
    # For a frontend with sound to take: what happens in a game; menus, moves and the countdown; the music.
    cues: deque[Cue] = field(default_factory=lambda: deque(maxlen=16))
    clicks: deque[Cue] = field(default_factory=lambda: deque(maxlen=16))
    tune: Tune = Tune.MENU
    copied: str = ""  # for a frontend to take, and put on the clipboard
    taps_only: bool = False  # the frontend cannot report that a key was released
    background_bots: bool = True
    best_combo: int = 0  # of this sitting, which tells whether tips are still wanted
    active_at: int | None = None  # when the player last did anything; None while the frontend has no focus
    all_unlocked: bool = False  # for an author who is trying a mode
    # The shell supplies it, as the games that offer it cannot import the menus.
    settings_screen: Callable[[], Screen] = field(init=False, repr=False)
    menu_item: MenuItem | None = None  # the plugin's entry of the main menu whose screens are open

    @property
    def catalog(self) -> Catalog:
        return self.installation.catalog

    @cached_property
    def archive(self) -> Archive:
        return Archive(data_folder(), self.catalog)

    @cached_property
    def setups(self) -> Setups:
        return Setups(data_folder() / "setups.json")

    @property
    def scheme(self) -> Scheme:
        """The chosen theme's, or the classic one while no plugin offers it."""
        chosen = self.preferences["general.theme"].lower()
        return scheme_of(self.catalog.find(Theme, chosen) or self.catalog.get(Theme, "classic"))

    def lock_on(self, mode: Mode) -> str:
        """What must be done to unlock a mode; nothing if it is open."""
        titles = [self.catalog.get(Mode, each).title for each in self.archive.locks_on(mode)]
        return f"win {either(titles, 'and')} to unlock it" if titles else ""

    def require_unlocked(self, mode: Mode) -> None:
        if not self.all_unlocked and (advice := self.lock_on(mode)):
            raise InputError(f"{mode.title} is locked: {advice} ({', '.join(self.archive.locks_on(mode))})")
