"""What every game has, whichever machine runs it."""

import hashlib
import os
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from enum import StrEnum
from typing import Any, Protocol

import msgspec

from .catalog import Catalog
from .options import Option, Whole, parse_options
from .specs import Spec, require_text

SEED = Whole("seed", 0, 0, 2**64 - 1)


class Outcome(StrEnum):
    WON = "won"
    LOST = "lost"
    DRAW = "draw"
    UNFINISHED = "unfinished"


@dataclass(frozen=True)
class Mode(Spec, ABC):
    """A way to play. `group` is its heading in the menu; `requires` lists the modes that unlock it."""

    kind = "mode"

    title: str
    _: KW_ONLY
    group: str = "Plugins"
    requires: tuple[str, ...] = ()

    def validate(self) -> None:
        super().validate()
        require_text("title", self.title)
        require_text("group", self.group)

    @abstractmethod
    def schema(self, catalog: Catalog, chosen: Mapping[str, object]) -> list[Option]:
        """The options that a player may set. Choosing a rule may bring in options of its own."""

    def resolve_options(self, catalog: Catalog, given: Mapping[str, object]) -> dict[str, str]:
        """Every option, checked and written in its one standard way."""
        given = {name.lower(): value for name, value in given.items()}
        schema = self.schema(catalog, given)
        values = parse_options(schema, given, self.id)
        return {option.name: option.text(values[option.name]) for option in schema}


class Game(Protocol):
    """A function of rules, seed and inputs."""

    @property
    def over(self) -> bool: ...

    def result(self) -> Any:
        """How the game stands, as a struct whose fields are what `--json` prints."""

    def digest(self) -> str:
        """A hash that two games share only if they stand the same."""

    def snapshot(self) -> Any:
        """All the state, as plain data."""

    def restore(self, snapshot: Any) -> None: ...


def fresh_seed() -> int:
    return int.from_bytes(os.urandom(8))


def digest_of(facts: object) -> str:
    return hashlib.blake2b(msgspec.json.encode(facts, order="sorted"), digest_size=16).hexdigest()
