"""Which rules the protocol can express. It takes guideline play for granted, and has no way to say otherwise."""

from collections.abc import Iterator
from dataclasses import fields
from typing import Any

import msgspec

from ...core.catalog import Catalog
from ...core.errors import either
from ...core.names import bare_id
from ...stacker.notation.tetrominoes import KINDS, WIDTH, centres
from ...stacker.rules.inputs import Action
from ...stacker.rules.ruleset import RuleSet
from ...stacker.rules.specs import RotationSystem

_NEEDED = (Action.LEFT, Action.RIGHT, Action.CW, Action.CCW, Action.SOFT_DROP, Action.HOLD)
_HALF_TURNS = ("02", "20", "RL", "LR")
_NOT_TURNING = ("id", "description", "revision", "spawn_row", "piece_spawn_rows", "spawn_shift")


def inexpressible(catalog: Catalog, rules: RuleSet) -> Iterator[str]:
    """Names each rule that an engine cannot be told of, with its setting.

    Timing, gravity, garbage, attack and scoring do not count: an engine only says where pieces go, and is shown
    the board afresh whenever that is not as it expects.
    """
    used = {pin.kind: pin.id for pin in rules.pins}
    if rules.width != WIDTH:
        yield f"a field that is not {WIDTH} wide (width={rules.width})"
    own, srs = (catalog.find(RotationSystem, name) for name in (used["rotation system"], "guideline:srs"))
    is_srs = own is not None and srs is not None and _turning(own) == _turning(srs)
    spawn_turns = [
        centres(name, piece.poses[0]) if name in KINDS else {} for name, piece in rules.pieces.items()
    ]
    # Another rotation system may be what turns a piece about at its spawn.
    if not all(0 in turns if is_srs else turns for turns in spawn_turns):
        yield f"other pieces (pieces={bare_id(used['piece set'])})"
    if not is_srs:
        yield f"kicks other than SRS (rotation={bare_id(used['rotation system'])})"
    if not rules.hold:
        yield "play with no hold (hold=off)"
    elif lacking := [action for action in _NEEDED if action not in rules.actions]:
        yield f"play with no {either(lacking)} key (handling={bare_id(rules.handling.id)})"
    if not rules.previews:
        yield "play with no preview (previews=0)"
    if rules.clearing != "rows":
        yield f"cascades (clearing={rules.clearing})"
    if rules.combo.gain is not None:
        yield f"timed combos (combo={bare_id(rules.combo.id)})"


def _turning(system: RotationSystem) -> bytes:
    """All that decides its quarter turns, so that SRS is known under any name."""
    facts = {
        each.name: getattr(system, each.name) for each in fields(system) if each.name not in _NOT_TURNING
    }
    return msgspec.json.encode(_without_half_turns(facts), order="sorted", enc_hook=repr)


def _without_half_turns(value: Any) -> Any:
    if not hasattr(value, "items"):
        return value
    return {key: _without_half_turns(inner) for key, inner in value.items() if key not in _HALF_TURNS}
