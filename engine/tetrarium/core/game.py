"""What every game has, whichever machine runs it."""

import hashlib
import os
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from enum import StrEnum
from typing import Annotated, Any, ClassVar, NamedTuple, Protocol

import msgspec
from msgspec import Meta, Struct

from .catalog import Catalog, Pin
from .options import Option, Whole, parse_options
from .specs import Spec, require_text
from .timers import NEVER

SEED = Whole("seed", 0, 0, 2**64 - 1)


class Outcome(StrEnum):
    """How a game stands for its player."""

    WON = "won"
    LOST = "lost"
    DRAW = "draw"
    UNFINISHED = "unfinished"


@dataclass(frozen=True)
class Mode(Spec):
    """A way to play, with an entry in the menu.

    `machine` is the id of the Machine that runs it, and `options` are what a player may set for it. `group` is
    its heading in the menu, and `requires` lists the modes that must be won to unlock it.
    Falling blocks and roguelikes have subclasses of their own, StackerMode and RoguelikeMode.
    """

    kind = "mode"

    title: str
    _: KW_ONLY
    group: str = "Plugins"
    requires: tuple[str, ...] = ()
    machine: str = ""

    def validate(self) -> None:
        super().validate()
        for name in ("title", "group", "machine"):
            require_text(name, getattr(self, name))

    def schema(self, catalog: Catalog, chosen: Mapping[str, object]) -> list[Option]:
        """The options that a player may set. One that is `chosen` may bring in others."""
        return list(self.options)

    def resolve_options(self, catalog: Catalog, given: Mapping[str, object]) -> dict[str, str]:
        """Every option, checked and written in its one standard way. Raises InputError for a wrong one."""
        given = {name.lower(): value for name, value in given.items()}
        schema = self.schema(catalog, given)
        values = parse_options(schema, given, self.id)
        return {option.name: option.text(values[option.name]) for option in schema}


class GameSetup(Struct, frozen=True, forbid_unknown_fields=True):
    """What a game starts from: a mode's id, a seed, every option as text, and the player's name."""

    mode: str
    seed: Annotated[int, Meta(ge=0)]
    options: dict[str, str]
    name: Annotated[str, Meta(max_length=100)] = ""


class LogEntry(NamedTuple):
    """An input that a game took. In a game of turns, `time` is the number of the turn that it made, from 1."""

    time: int
    seat: int
    input: Any


class Result(Struct, frozen=True):
    """How a game stands. A machine adds fields in a subclass, and `--json` prints them all."""

    mode: str
    seed: int
    outcome: Outcome
    reason: str  # why it ended, if it has
    hash: str


class Game(Protocol):
    """One game in progress: a function of its rules, its setup and the inputs in its log.

    No clock, float or `random` may decide play, so that the same log always gives the same `digest`.
    BasicGame implements all of this, and is the easy way to write one.
    """

    real_time: ClassVar[bool]
    """Whether `time` is in milliseconds and passes by itself. If not, it counts turns, and inputs take them."""
    catalog: Catalog
    """Where its specs came from."""
    revision: int
    """Of its machine. A game from a file has the revision that it was first played under."""

    @property
    def mode(self) -> Mode:
        """The mode that is played."""

    @property
    def setup(self) -> Any:
        """What it started from: a GameSetup, or its machine's own kind with the same first three fields."""

    @property
    def pins(self) -> Sequence[Pin]:
        """Every spec that decides play, for a replay to name."""

    @property
    def time(self) -> int:
        """The present millisecond, or the turns taken."""

    @property
    def start(self) -> int:
        """The time at which play begins."""
        return 0

    @property
    def deadline(self) -> int:
        """When something next happens with no input."""
        return NEVER

    @property
    def log(self) -> Sequence[LogEntry]:
        """The inputs so far."""

    @property
    def over(self) -> bool:
        """Whether it has ended, after which inputs and time do nothing."""

    def apply(self, seat: int, given: Any, /) -> Sequence[Any]:
        """Takes an input at the present time, and logs it unless it is refused. Returns the events it caused."""

    def advance(self, time: int, /) -> Sequence[Any]:
        """Runs a real-time game on to `time`, and returns the events on the way."""
        return ()

    def close(self) -> Sequence[Any]:
        """Settles the present moment, for a game that is to take no more inputs in it."""
        return ()

    def moves(self) -> Sequence[Any]:
        """The inputs that would be taken now, for bots. A game need not list them."""
        return ()

    def view(self) -> Any:
        """What the player may know, for the Presenter to draw."""

    def result(self) -> Result:
        """How it stands."""

    def digest(self) -> str:
        """A hash that two games share only if they stand the same."""

    def snapshot(self) -> Any:
        """All of its state and its log, as a value that later play does not change."""

    def restore(self, snapshot: Any, /) -> None:
        """Goes back, or on, to a snapshot of a game with the same setup. It may be restored again later."""


def fresh_seed() -> int:
    return int.from_bytes(os.urandom(8))


def digest_of(facts: object) -> str:
    return hashlib.blake2b(msgspec.json.encode(facts, order="sorted"), digest_size=16).hexdigest()
