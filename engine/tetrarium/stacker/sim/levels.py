"""A seat's level, as its level rule has it."""

from msgspec import Struct

from ..rules.ruleset import RuleSet
from ..rules.steps import entry


class Progression(Struct):
    level: int
    lines: int = 0  # towards the next

    def count_lines(self, rules: RuleSet, lines: int) -> None:
        rule = rules.progression
        self.lines += lines
        while self.level != rule.last:
            first = rule.first_lines if self.level == rules.start_level else None
            needed = entry(rule.lines if first is None else first, self.level)
            if not needed:
                self.lines = 0
            if not 0 < needed <= self.lines:
                break
            self.level, self.lines = self.level + 1, self.lines - needed

    def count_piece(self, rules: RuleSet) -> None:
        rule = rules.progression
        self.level += rule.per_piece and self.level != rule.last and self.level not in rule.stops
