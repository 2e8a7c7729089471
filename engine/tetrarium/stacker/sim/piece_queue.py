"""The queue of coming pieces, and the held one."""

from typing import Any

from msgspec import Struct

from ...kernels.playfield import Field
from ...kernels.random import Random
from ..rules.deals import Draw
from ..rules.ruleset import RuleSet


class PieceQueue(Struct):
    random: Random
    queue: str = ""
    memory: dict[str, Any] = {}
    held: str = ""
    may_hold: bool = True

    def fill(self, rules: RuleSet, field: Field, count: int) -> None:
        while len(self.queue) < count:
            self.queue += rules.randomizer.deal(Draw(rules.pieces, self.random, self.memory, field.copy()))

    def take(self, rules: RuleSet, field: Field) -> str:
        self.fill(rules, field, rules.previews + 1)
        name, self.queue = self.queue[0], self.queue[1:]
        return name
