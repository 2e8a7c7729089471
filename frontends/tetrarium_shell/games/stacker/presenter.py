"""The way in to falling blocks. Each method imports what it needs, as every command loads this file."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from tetrarium.core.game import Game, Mode, Result
from tetrarium.core.options import Option
from tetrarium.stacker.rules.inputs import Action, Key
from tetrarium.stacker.rules.mode import StackerMode
from tetrarium.stacker.training.mode import TrainingMode
from tetrarium.views.arena import SeatView
from tetrarium.views.sounds import Cue
from tetrarium.views.strokes import Stroke
from tetrarium.views.widgets import Table, Widget

from ..presenters import Demo, SettingsPages, ShellPresenter
from .keys import BINDINGS

if TYPE_CHECKING:
    from tetrarium.stacker.sim.match import Match
    from tetrarium.stacker.sim.result import MatchResult
    from tetrarium.storage.playback import Playback
    from tetrarium.storage.records import Record
    from tetrarium.views.screen import Play, Screen
    from tetrarium.views.timeline import Track

    from ...context import Context
    from ...scene import Scene
    from ..viewer import Viewer


class StackerPresenter(ShellPresenter):
    bindings = BINDINGS

    def input_for(self, action: str, pressed: bool) -> Key:
        return Key(Action(action), Stroke.PRESS if pressed else Stroke.RELEASE)

    def widgets(self, view: SeatView) -> list[Widget]:
        return [
            view.board,
            view.queue,
            *([view.hold] if view.hold else ()),
            view.combo,
            *view.goals,
            *view.counters,
        ]

    def cues(self, events: Sequence[Any]) -> list[Cue]:
        from .sounds import cues_for

        return cues_for(events, (), [0])

    def help(self) -> Mapping[str, Sequence[Widget]]:
        from .help import combo_page

        return combo_page()

    def summary(self, result: Result) -> str:
        from .results import summary

        return summary(cast("MatchResult", result))

    def table(self, result: Result) -> Table:
        from .results import table_of

        return table_of(cast("MatchResult", result))

    def scores(self, records: Sequence[Record]) -> Table:
        from ..scores import score_table

        return score_table(records)

    def settings(self) -> list[Option]:
        from .settings import schema

        return schema()

    def settings_pages(self, context: Context) -> SettingsPages:
        from .forms import settings_pages

        return settings_pages(context)

    def options_screen(self, context: Context, mode: Mode) -> Screen:
        from .forms import RulesScreen

        return RulesScreen(context, mode)

    def play_scene(self, context: Context, mode: Mode, request: Play) -> Scene:
        if isinstance(mode, TrainingMode):
            from .training.scene import scene_for

            return scene_for(context, request)
        from .play import MatchScene
        from .rounds import fresh_round
        from .series import PlaySeries

        first_to = request.first_to if isinstance(request, PlaySeries) else 0
        return MatchScene(context, partial(fresh_round, context, request), first_to)

    def viewer(self, context: Context, game: Game) -> Viewer:
        from .watch import MatchViewer

        return MatchViewer(context, cast("Match", game))

    def race_scene(self, context: Context, replay: Path) -> Scene:
        from .play import MatchScene
        from .rounds import ghost_race

        return MatchScene(context, partial(ghost_race, context, replay))

    def review_scene(self, context: Context, playback: Playback, seat: int | None) -> Scene:
        from tetrarium.stacker.review.tape import Tape

        from .review.scene import ReviewScene

        tape = Tape(cast("Match", playback.game), playback.log, playback.end)
        return ReviewScene(context, tape, tape.first.setup.viewpoint if seat is None else seat)

    def is_solo(self, mode: Mode) -> bool:
        return isinstance(mode, StackerMode) and "opponents" not in mode.settings

    def demo(self, context: Context, time: int) -> Demo:
        from .demo import DemoMatch

        return DemoMatch(context, time).lay_out

    def help_pages(self, context: Context) -> Mapping[str, Sequence[Widget]]:
        from .help import help_pages

        return help_pages(context)

    def progress(self, records: Sequence[Record]) -> list[Track]:
        from .graphs import progress_of

        return progress_of(records)
