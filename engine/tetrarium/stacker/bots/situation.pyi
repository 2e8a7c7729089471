from typing import Any, final

from ...kernels.random import Random
from ..rules.bot import Situation
from ..sim.match import Match
from ..sim.seat import Seat
from .rulebook import MatchRulebook

@final
class SituationBuilder:
    def __init__(self, match: Match, rules: MatchRulebook | None = None) -> None: ...
    @property
    def rules(self) -> MatchRulebook: ...
    def situation(
        self,
        seat: Seat,
        random: Random,
        now: int,
        *,
        memory: dict[str, Any] | None = None,
        time_left: int = 0,
        real_time: bool = False,
    ) -> Situation: ...
