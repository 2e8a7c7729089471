"""The forms of falling blocks: a mode's options, and the pages of settings."""

from collections.abc import Callable
from functools import partial
from typing import Any

from tetrarium.core.catalog import Catalog
from tetrarium.core.options import Option
from tetrarium.plugins.core import TETROMINOES
from tetrarium.stacker.rules.mode import spec_named_by
from tetrarium.views.menu import Entry
from tetrarium.views.screen import Play, Screen
from tetrarium.views.widgets import Pieces, Text, Tone, Widget

from ...context import Context
from ...input.bindings import SHORTCUTS
from ...screens.mode_options import ModeOptionsScreen
from ...screens.settings import KeysScreen, SectionScreen
from .help import TAP_KEYS
from .keys import BINDINGS
from .play import MatchScene
from .rounds import fresh_round
from .settings import PREFIXES, piece_colours


def with_rule(explanation: str, catalog: Catalog, option: Option, value: Any) -> str:
    """An option that names a rule is explained by that rule's description too."""
    spec = spec_named_by(catalog, option.name, value)
    return f"{explanation} {spec.description if spec else ''}".strip()


class RulesScreen(ModeOptionsScreen):
    def explain(self, option: Option, value: Any) -> str:
        return with_rule(
            super().explain(option, value), self._context.catalog.seen_by(self._mode), option, value
        )

    def below(self) -> list[Widget]:
        return [Text(TAP_KEYS, Tone.WARNING)] * self._context.taps_only


class _TrySectionScreen(SectionScreen):
    def below(self) -> list[Widget]:
        return [_tetrominoes(self._context)] if self._section in ("general", "colours") else []

    def buttons(self) -> list[Entry]:
        return [Entry("Try it", self._try, "Opens a board that sets no record.", tone=Tone.GOOD)]

    def _try(self) -> None:
        context, split = self._context, self._section.startswith(PREFIXES[2])
        request = Play("free-for-all", {"gravity": 0, "opponents": 0, "players": 1 + split})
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


def settings_pages(context: Context) -> dict[tuple[str, str], Callable[[], Screen]]:
    form = partial(_TrySectionScreen, context)
    left, right = PREFIXES[2]
    pages: list[tuple[str, str, Callable[..., Screen], tuple[object, ...]]] = [
        ("", "General", form, ("general",)),
        ("", "Handling", form, ("handling",)),
        ("", "Keys and buttons", partial(KeysScreen, context), ("keys", (*BINDINGS, *SHORTCUTS))),
        ("", "Piece colours", form, ("colours",)),
        ("", "Spawn turns", form, ("spawn_turns",)),
    ]
    for who, own, other in (("Left", left, right), ("Right", right, left)):
        keys = f"{own}keys", BINDINGS, f"{other}keys"
        pages.append(("Split screen", f"{who} player's keys", partial(KeysScreen, context), keys))
        pages.append(("Split screen", f"{who} player's handling", form, (f"{own}handling",)))
    return {(heading, title): partial(make, title, *rest) for heading, title, make, rest in pages}
