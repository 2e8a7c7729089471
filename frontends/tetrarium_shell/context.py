"""What the shell's screens and scenes share."""

from collections import deque
from dataclasses import dataclass, field

from tetrarium.catalog import Catalog
from tetrarium.errors import InputError, either
from tetrarium.game import Mode
from tetrarium.plugins.loader import Installation
from tetrarium.storage.archive import Archive
from tetrarium.storage.folders import data_folder

from .cues import Cue
from .preferences import Preferences
from .scene import Scene


@dataclass
class Context:
    installation: Installation
    preferences: Preferences = field(default_factory=Preferences)
    archive: Archive = field(default_factory=lambda: Archive(data_folder()))
    scenes: list[Scene] = field(default_factory=list)  # the last is on top
    warnings: list[str] = field(default_factory=list)  # about games that were left, for the main menu
    cues: deque[Cue] = field(default_factory=lambda: deque(maxlen=16))  # for a frontend with sound to take
    taps_only: bool = False  # the frontend cannot report that a key was released
    background_bots: bool = True

    @property
    def catalog(self) -> Catalog:
        return self.installation.catalog

    def lock_on(self, mode: Mode) -> str:
        """What must be done to unlock a mode; nothing if it is open."""
        titles = [self.catalog.get(Mode, each).title for each in self.archive.locks_on(mode)]
        return f"win {either(titles, 'and')} to unlock it" if titles else ""

    def require_unlocked(self, mode: Mode) -> None:
        if advice := self.lock_on(mode):
            raise InputError(f"{mode.title} is locked: {advice} ({', '.join(self.archive.locks_on(mode))})")
