from typing import final

from ..rules.ruleset import RuleSet

@final
class RuleTables:
    def __init__(self, rules: RuleSet) -> None: ...
    @property
    def rules(self) -> RuleSet: ...
    @property
    def are_declared(self) -> bool: ...
