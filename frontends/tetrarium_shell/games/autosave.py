"""Keeps a game of turns saved while it is played, and when it is left."""

from tetrarium.core.game import Game, Mode
from tetrarium.storage.saves import SaveSlot, slot_name
from tetrarium.views.menu import Entry
from tetrarium.views.screen import Close, Request
from tetrarium.views.widgets import Tone

from ..context import Context
from ..scene import Scene
from ..screens.pause import ListScreen

_EVERY = 3  # turns


class Autosave(SaveSlot):
    """`found` is the game that was saved before, if there is one."""

    def __init__(self, context: Context, mode: Mode, suffix: str = "") -> None:
        folder = context.archive.saves
        super().__init__(folder, slot_name(folder, context.catalog, mode) + suffix)
        self._warnings, self._discarded = context.warnings, False
        try:
            self.found = self.load(context.catalog)
        except Exception:
            self.close()
            raise

    def after_turn(self, game: Game) -> None:
        if game.time % _EVERY == 1:
            self.save(game)

    def save_and_leave(self, game: Game, scene: Scene) -> Request | None:
        """If the game cannot be saved, the scene asks what to do."""
        if game.log:
            self.save(game)
            self.wait()
        if not (game.log and self.problem):
            return Close()
        rows = [
            Entry("Try again", lambda: self.save_and_leave(game, scene)),
            Entry("Play on", scene.resume),
            Entry("Leave without saving", self._discard, tone=Tone.BAD),
        ]
        scene.screen = ListScreen("Your game was not saved", rows, scene.resume, self.problem)
        return None

    def _discard(self) -> Request:
        self._discarded = True
        return Close()

    def save_and_close(self, game: Game) -> None:
        """For when the scene has gone, and can ask nothing."""
        try:
            if game.log and not (game.over or self._discarded):
                self.save(game)
        finally:
            self.close()
        self._warnings += [self.problem] * bool(self.problem and not self._discarded)
