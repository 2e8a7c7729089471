"""A page of settings with a live board beside it, on which each change can be felt at once."""

from typing import Any

from msgspec.structs import replace

from tetrarium.core.game import fresh_seed
from tetrarium.core.options import Option
from tetrarium.stacker.rules.ruleset import RuleSet
from tetrarium.stacker.rules.setup import line_up
from tetrarium.stacker.sim.match import Match, stacker_mode
from tetrarium.views.frames import Frame, KeyEvent, Placed, Rect, Room
from tetrarium.views.menu import Entry
from tetrarium.views.screen import Request
from tetrarium.views.strokes import Stroke
from tetrarium.views.widgets import Text, Tone, Widget

from ...context import Context
from ...input.bindings import PAUSE_KEYS
from ...layout.frame import TooSmallError, footer
from ...layout.page import SMALLEST, lay_out_page
from ...scene import Scene
from ...screens.settings import SectionScreen
from .arena import board_size, squeezed
from .free_board import FreeBoard, alone
from .help import TAP_KEYS, board_hints
from .in_force import fixed_handling, idle_handling, match_in_force
from .settings import PREFIXES, seats_of

_FORM_WIDTH = 54
_SMALLEST_SCALE = 0.5
_NEXT_ROUND = "Changes count from the next round."
_LEAVING_KEYS = (*PAUSE_KEYS, "enter", "tab")


class TryoutScene(Scene):
    """The keys go to the form, or to the board. That has the rules in force, or else no gravity."""

    def __init__(self, context: Context, title: str, section: str) -> None:
        self._context = context
        self._prefix = section[: section.find(".") + 1]
        self._model = match_in_force(context)
        self._form = self.screen = _Form(
            context, title, section, self, self._model.rules if self._model else None
        )
        self.board = FreeBoard(context, self._new_match, self._prefix)

    def _new_match(self) -> Match:
        """An empty board, under the settings as they now are."""
        context, model = self._context, self._model
        players = 1 if self._prefix in PREFIXES[1] else 2
        seat = seats_of(context.preferences, players)[PREFIXES[players].index(self._prefix)]
        if model is not None:
            return Match(model.catalog, alone(model.setup, seat))
        mode = stacker_mode(context.catalog, "cultris:practice")
        return Match(
            context.catalog, line_up(context.catalog, mode, fresh_seed(), {"gravity": 0}, lambda _: [seat])
        )

    @property
    def match(self) -> Match:
        return self.board.match

    @property
    def game_keys(self) -> frozenset[str]:
        return self.board.keys

    def key(self, event: KeyEvent) -> Request | None:
        if not self.board.key(event) and event.stroke is not Stroke.RELEASE and event.key in _LEAVING_KEYS:
            self.pause(event.time)
        return None

    def release_keys(self, now: int) -> None:
        self.board.release_keys()

    def pause(self, now: int) -> None:
        self.board.pause()
        self.screen = self._form

    def point(self, x: float, y: float, click: bool) -> bool:
        if click:
            self.pause(0)
        return click

    def frame(self, room: Room, now: int) -> Frame:
        trying = self.screen is None
        if trying:
            self.board.run_to(now)
        board = squeezed(replace(self.board.view().board, name=""), room)
        scale, width, height = _fitting(board.width, board.height, room)
        form_width = min(_FORM_WIDTH + 2, room.columns - width - 1)
        x = (room.columns - form_width - width) // 2
        page = self._form.view()
        *form, _ = lay_out_page(page, room._replace(columns=form_width))
        hints = (
            ("Esc", "settings"),
            *board_hints(self.board.bindings, self.match.rules, self._context.taps_only),
        )
        placed = [
            *(each._replace(rect=each.rect._replace(x=each.rect.x + x)) for each in form),
            Placed(Rect(x + form_width, (room.rows - 1 - height) // 2, width, height), board, scale),
            footer(room, hints if trying else page.hints),
        ]
        wake = self.board.wake if trying else None
        return Frame(placed, animated=trying, wake=wake)


def _fitting(columns: int, rows: int, room: Room) -> tuple[float, int, int]:
    """The largest scale at which a board leaves room for the form, with the board's size."""
    for scale in (scale for scale in room.scales if scale >= _SMALLEST_SCALE):
        width, height = board_size(columns, rows, scale)
        if height < room.rows and width + (_FORM_WIDTH + 2 if scale > 1 else SMALLEST[0]) < room.columns:
            return scale, width, height
    raise TooSmallError(max(room.columns, width + SMALLEST[0] + 1), max(room.rows, height + 1))


class _Form(SectionScreen):
    width = _FORM_WIDTH

    def __init__(
        self, context: Context, title: str, section: str, scene: TryoutScene, rules: RuleSet | None
    ) -> None:
        super().__init__(context, title, section)
        self._scene, self._rules = scene, rules

    def schema(self) -> list[Option]:
        idle = idle_handling(self._rules) if self._rules else ()
        return [option for option in super().schema() if option.name not in idle]

    def buttons(self) -> list[Entry]:
        if self._scene.screen is None:
            return [
                Entry("Trying it…", self._scene.resume, "Esc comes back to these settings.", tone=Tone.ACCENT)
            ]
        return [Entry("Try it", self._scene.resume, "Hands your keys to the board.", tone=Tone.GOOD)]

    def below(self) -> list[Widget]:
        fixed = fixed_handling(self._rules.handling) if self._rules else ""
        later = _NEXT_ROUND if self._rules and self.schema() else ""
        notes = (fixed, Tone.WARNING), (later, Tone.QUIET), (TAP_KEYS * self._context.taps_only, Tone.WARNING)
        return [Text(note, tone) for note, tone in notes if note]

    def changed(self, option: Option, value: Any) -> None:
        super().changed(option, value)
        self._scene.board.begin()
