"""The way in to roguelikes. Each method imports what it needs: the menu must not wait for NumPy."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, cast

from tetrarium.core.game import Game, Mode, Result
from tetrarium.core.options import Option
from tetrarium.roguelike.setup import RunResult
from tetrarium.roguelike.things import Move
from tetrarium.views.presenter import Binding
from tetrarium.views.sounds import Cue, Sound
from tetrarium.views.widgets import Table, Widget

from ..presenters import SettingsPages, ShellPresenter

if TYPE_CHECKING:
    from tetrarium.roguelike.knowledge import Knowledge
    from tetrarium.roguelike.run import Run
    from tetrarium.storage.records import Record
    from tetrarium.views.screen import Play

    from ...context import Context
    from ...scene import Scene
    from ..viewer import Viewer

_MOVE_KEYS = "i m h l o n j k p comma enter"  # in the order of the moves


class RoguelikePresenter(ShellPresenter):
    bindings = tuple(
        Binding(move.name.lower(), move.name.replace("_", " ").capitalize(), (key,))
        for move, key in zip(Move, _MOVE_KEYS.split(), strict=False)
    )

    def input_for(self, action: str, pressed: bool) -> Move | None:
        return Move[action.upper()] if pressed else None

    def widgets(self, view: Knowledge) -> list[Widget]:
        from .dashboard import own_slice, vital_signs

        return [*vital_signs(view), own_slice(view)]

    def cues(self, events: Sequence[str]) -> list[Cue]:
        """Its events are messages, which tell less than the play scene hears from the game itself."""
        return [Cue(Sound.WOUND)] * any(message.endswith("hits you.") for message in events)

    def help(self) -> Mapping[str, Sequence[Widget]]:
        from .screens import map_page

        return map_page(isometric=True)

    def summary(self, result: Result) -> str:
        from .summary import run_summary

        return run_summary(cast("RunResult", result))

    def scores(self, records: Sequence[Record]) -> Table:
        from ..scores import score_table

        return score_table(records)

    def settings(self) -> list[Option]:
        from .settings import SCHEMA

        return [*SCHEMA]

    def settings_pages(self, context: Context) -> SettingsPages:
        from ...screens.settings import SectionScreen
        from .keys_screen import TypedKeysScreen

        return {
            ("", "Tetraworld"): lambda: SectionScreen(context, "Tetraworld", "tetraworld"),
            ("", "Tetraworld's keys"): lambda: TypedKeysScreen(context),
        }

    def play_scene(self, context: Context, mode: Mode, request: Play) -> Scene:
        from .play import RunScene

        return RunScene(context, mode, request)

    def viewer(self, context: Context, game: Game) -> Viewer:
        from .watch import RunViewer

        return RunViewer(context, cast("Run", game))
