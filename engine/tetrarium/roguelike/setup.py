"""How a run begins and how it came out. Reading these needs no NumPy."""

from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from ..core.errors import InputError
from ..core.game import Outcome, fresh_seed


class Revision(NamedTuple):
    """How the machine played at one time. A run keeps the revision that it began under."""

    number: int
    swaps_places: bool  # an unarmed bump gets past a creature
    throws: bool
    hunts_fairly: bool  # hunters vary their steps, search, tire and go home
    warns_first: bool  # no creature hits a player who did not have it in sight before moving
    hashes_minds: bool  # the hash covers what creatures remember, and their random streams


# One is added when the same moves would play differently, or the facts that are hashed change.
REVISIONS = {
    1: Revision(
        1, swaps_places=False, throws=False, hunts_fairly=False, warns_first=False, hashes_minds=False
    ),
    2: Revision(2, swaps_places=True, throws=True, hunts_fairly=True, warns_first=True, hashes_minds=True),
}
MACHINE_REVISION = max(REVISIONS)


class RunSetup(Struct, frozen=True, forbid_unknown_fields=True):
    mode: str
    seed: Annotated[int, Meta(ge=0)]
    options: dict[str, str]
    name: Annotated[str, Meta(max_length=100)] = ""


def setup_of(mode: str, options: dict[str, str], seed: int | None, name: str) -> RunSetup:
    """`options` are resolved. With no seed it takes a fresh one, or the date of a daily game."""
    if options["daily"] == "off":
        return RunSetup(mode, fresh_seed() if seed is None else seed, options, name)
    if seed not in (None, int(options["daily"])):
        raise InputError(f"a daily game's seed is its date, {options['daily']}, so leave out the seed {seed}")
    return RunSetup(mode, int(options["daily"]), options, name)


class RunResult(Struct, frozen=True):
    mode: str
    seed: int
    outcome: Outcome
    reason: str
    hash: str
    name: str
    turns: int
    levels: int  # cleared
