"""Offers the user's engines as bots. Only a catalog knows an engine's command: games and files have its name."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, cast

from ...core.catalog import Catalog
from ...core.errors import InputError, either, os_reason, quoted
from ...stacker.rules.bot import Bot, Rulebook
from ...stacker.rules.deals import BagDeal

if TYPE_CHECKING:
    from ...stacker.bots.rulebook import MatchRulebook
    from .host import EnginePlayer

OWNER = "engines"  # stands for their plugin


@dataclass(frozen=True)
class Engine:
    name: str
    command: tuple[str, ...]
    time: float  # ms that it thinks for each piece, where there is no screen

    def add_to(self, catalog: Catalog) -> None:
        """Raises InputError if a bot has its name. A built-in one that came after the first release yields it."""
        other = catalog.find(Bot, self.name)
        if other is not None and not catalog.is_later_built_in(other):
            raise InputError(
                f"engine {self.name} has the name of the {catalog.culprit(other)}; give it another"
            )
        bot = Bot(
            self.name,
            lambda situation: situation.session.choose(situation),
            session=partial(self._seated, catalog),
            description="An outside engine.",
        )
        catalog.add(OWNER, [bot])

    def player(self, is_bag: bool) -> EnginePlayer:
        from .host import EnginePlayer

        return EnginePlayer(self.command, self.time / 1000, is_bag)

    def _seated(self, catalog: Catalog, rules: Rulebook) -> EnginePlayer:
        from .fitness import inexpressible

        rule_set = cast("MatchRulebook", rules).rule_set
        if faults := list(inexpressible(catalog, rule_set)):
            raise InputError(
                f"engine {self.name} cannot play these rules, as the Tetris Bot Protocol cannot express "
                f"{either(faults)}; choose a mode such as guideline-versus or sprint"
            )
        try:
            return self.player(rule_set.randomizer.deal == BagDeal())
        except OSError as error:
            hint = "; put quotes round a path that has spaces" * any(
                "\\" in w or "/" in w for w in self.command[1:2]
            )
            raise InputError(
                f"engine {self.name}: cannot start {quoted(self.command[0], 200)}: {os_reason(error)}{hint}"
            ) from None
