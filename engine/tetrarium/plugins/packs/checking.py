"""Checks the whole of a pack, as it is installed. Loading checks only what its modes need in order to start."""

from ...core.catalog import Catalog
from ...core.errors import TetrariumError, unknown
from ...core.game import Mode
from ...core.machine import Player, machine_of
from ...core.names import bare_id
from ...stacker.rules.bot import Bot
from ...stacker.rules.mode import NAMING, RULE_KINDS, StackerMode
from ...stacker.rules.specs import Preset

NEVER_UNLOCKED = "it can never be unlocked, as `requires` leads back to it"
_TRIAL = "on-trial"


def fault_in_pack(catalog: Catalog, owner: str) -> str | None:
    """What is wrong with a plugin that has loaded, if it is a rule pack."""
    for spec in catalog.offered_by(owner) if owner in catalog.pack_texts else ():
        try:
            if isinstance(spec, Preset):
                _check_preset(catalog, spec)
            elif isinstance(spec, StackerMode):
                _check_mode(catalog, spec)
        except TetrariumError as error:
            cause = str(error).removeprefix(f"{spec.id}: ").removeprefix(f"{_TRIAL}: ")
            return f"{owner}.toml: {spec.kind}s.{spec.id}: {cause}"
    return None


def _check_preset(catalog: Catalog, preset: Preset) -> None:
    """It may leave some rules to its modes, so any stand in for those."""
    rest = {name: catalog.ids(kind)[0] for name, kind in RULE_KINDS.items() if name not in preset.settings}
    mode = StackerMode(_TRIAL, _TRIAL, preset=catalog.full_name(preset), settings=rest)
    catalog = catalog.copy()
    catalog.add(_TRIAL, [mode])
    mode.values(catalog, {})


def _check_mode(catalog: Catalog, mode: StackerMode) -> None:
    values = mode.values(catalog, {})
    known = {bare_id(name) for name in values}
    in_use = {name.partition(".")[0] for name in known if "." in name}
    specs = {bare_id(name) for kind in NAMING.values() if kind is not Bot for name in catalog.ids(kind)}
    for name in map(bare_id, mode.settings):
        # One that belongs to a rule which is not in use waits for the player to choose that rule.
        if name not in known and name.partition(".")[0] not in specs - in_use:
            raise unknown("option", name, known)
    own = catalog.get(Mode, catalog.name(mode))
    if requires_itself(catalog, own):
        raise TetrariumError(NEVER_UNLOCKED)
    game = machine_of(catalog, own).start(catalog, own, {}, 1, Player(""))
    game.advance(game.start)


def requires_itself(catalog: Catalog, mode: Mode) -> bool:
    own = catalog.get(Mode, catalog.name(mode))
    reached, ahead = set(), list(own.requires)
    while ahead:
        required = catalog.get(Mode, ahead.pop())
        if required.id not in reached:
            reached.add(required.id)
            ahead += required.requires
    return own.id in reached
