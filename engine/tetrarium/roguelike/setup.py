"""How a run begins and how it came out. Reading these needs no NumPy."""

from typing import Annotated

from msgspec import Meta, Struct

from ..game import Outcome

# Raised when the same moves would play differently, or the facts that are hashed change.
MACHINE_REVISION = 1


class RunSetup(Struct, frozen=True, forbid_unknown_fields=True):
    mode: str
    seed: Annotated[int, Meta(ge=0)]
    options: dict[str, str]
    name: Annotated[str, Meta(max_length=100)] = ""


class RunResult(Struct, frozen=True):
    mode: str
    seed: int
    outcome: Outcome
    reason: str
    hash: str
    name: str
    turns: int
    levels: int  # cleared
