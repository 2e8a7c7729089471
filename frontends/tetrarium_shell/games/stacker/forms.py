"""The forms of falling blocks: a mode's options, and the pages of settings."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, cast

from tetrarium.core.catalog import Catalog
from tetrarium.core.errors import TetrariumError
from tetrarium.core.options import Option
from tetrarium.plugins.core import TETROMINOES
from tetrarium.stacker.rules.mode import StackerMode, spec_named_by
from tetrarium.stacker.rules.timing import HandlingRule
from tetrarium.stacker.sim.match import Match
from tetrarium.views.menu import Entry
from tetrarium.views.screen import Play, Screen
from tetrarium.views.widgets import Pieces, Text, Tone, Widget

from ...context import Context
from ...input.bindings import SHORTCUTS
from ...scene import Scene
from ...screens.mode_options import Difficulty, ModeOptionsScreen
from ...screens.settings import KeysScreen, SectionScreen
from ..presenters import SettingsPages
from .difficulties import difficulties_for
from .help import TAP_KEYS
from .in_force import fixed_handling, match_in_force, working_bindings
from .keys import TRAINING_BINDINGS, TRAINING_KEYS
from .play import MatchScene
from .rounds import fresh_round
from .series import FIRST_TO, OFF, PlaySeries
from .settings import PREFIXES, piece_colours
from .tryout import TryoutScene

_LEVEL = "start_level"


def with_rule(explanation: str, catalog: Catalog, option: Option, value: Any) -> str:
    """An option that names a rule is explained by that rule's description too."""
    spec = spec_named_by(catalog, option.name, value)
    return f"{explanation} {spec.description if spec else ''}".strip()


class RulesScreen(ModeOptionsScreen):
    def difficulties(self) -> list[Difficulty]:
        options = self.all_options()
        own = {option.name: option.parse(option.default) for option in options}
        chosen = {option.name: self.value_of(option) for option in options}
        return difficulties_for(self._context.catalog.seen_by(self._mode), own, chosen)

    def extras(self) -> list[Option]:
        """A match needs two sides."""
        values = {option.name: self.value_of(option) for option in self.all_options()}
        return [FIRST_TO] * (values.get("players", 1) + values.get("opponents", 0) > 1)

    def start(self, options: Mapping[str, object] | None = None) -> Play:
        play, wins = super().start(options), self.value_of(FIRST_TO)
        return PlaySeries(play.mode, play.options, play.seed, wins) if self.extras() and wins != OFF else play

    def leading(self, options: Sequence[Option]) -> Sequence[Option]:
        """A mode that names its few options has chosen them for this."""
        chosen = super().leading(options)
        if len(chosen) == len(options) and not self.difficulties():
            return chosen
        # Every mode can be given a level to start on, but only one with levels lists that first.
        parts = cast("StackerMode", self._mode).parts
        levelled = options[0].name == _LEVEL or any(getattr(part, "id", "") == "levels" for part in parts)
        return [
            option
            for option in options
            if option.name in ("opponents", "preset") or (option.name == _LEVEL and levelled)
        ]

    def explain(self, option: Option, value: Any) -> str:
        return with_rule(
            super().explain(option, value), self._context.catalog.seen_by(self._mode), option, value
        )

    def below(self) -> list[Widget]:
        catalog, mode = self._context.catalog, cast("StackerMode", self._mode)
        rule = catalog.used_by(mode, HandlingRule, mode.values(catalog, self.changes())["handling"])
        notes = (fixed_handling(rule), Tone.QUIET), (TAP_KEYS * self._context.taps_only, Tone.WARNING)
        return [Text(note, tone) for note, tone in notes if note]

    @property
    def match(self) -> Match | None:
        """The round that would start, for the help to speak of."""
        with suppress(TetrariumError):
            return fresh_round(self._context, Play(self._mode.id, self.changes())).match
        return None


class _TrySectionScreen(SectionScreen):
    def below(self) -> list[Widget]:
        return [_tetrominoes(self._context)]

    def buttons(self) -> list[Entry]:
        return [Entry("Try it", self._try, "Opens a board that sets no record.", tone=Tone.GOOD)]

    def _try(self) -> None:
        context = self._context
        request = Play("free-for-all", {"gravity": 0, "opponents": 0})
        context.scenes.append(MatchScene(context, partial(fresh_round, context, request, counts=False)))


def _tetrominoes(context: Context) -> Pieces:
    """All seven, in the colours that they would have in play."""
    pieces = []
    for shape in TETROMINOES.shapes:
        rows = [row for row in reversed(shape.box.split("/")) if "#" in row]
        cells = tuple((x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell == "#")
        pieces.append((shape.name, cells))
    palette = context.scheme.recoloured(context.scheme.tetrominoes, piece_colours(context.preferences))
    return Pieces("Pieces", tuple(pieces), len(pieces), 4, 2, palette, across=True)


def settings_pages(context: Context) -> SettingsPages:
    """Over a game they hold only what counts under its rules."""
    match = match_in_force(context)
    bindings = working_bindings(match.rules if match else None)
    form, tryout = partial(_TrySectionScreen, context), partial(TryoutScene, context)
    left, right = PREFIXES[2]
    pages: list[tuple[str, str, Callable[..., Screen | Scene], tuple[object, ...]]] = [
        ("", "General", form, ("general",)),
        ("", "Handling", tryout, ("handling",)),
        ("", "Keys and buttons", partial(KeysScreen, context), ("keys", (*bindings, *SHORTCUTS))),
        ("", "Training keys", partial(KeysScreen, context), (TRAINING_KEYS, TRAINING_BINDINGS)),
        ("", "Piece colours", form, ("colours",)),
    ]
    if match is None or match.rules.handling.das is None:
        pages.append(("", "Spawn turns", tryout, ("spawn_turns",)))
    for who, own, other in (("Left", left, right), ("Right", right, left)):
        keys = f"{own}keys", bindings, f"{other}keys"
        pages.append(("Split screen", f"{who} player's keys", partial(KeysScreen, context), keys))
        pages.append(("Split screen", f"{who} player's handling", tryout, (f"{own}handling",)))
    return {(heading, title): partial(make, title, *rest) for heading, title, make, rest in pages}
