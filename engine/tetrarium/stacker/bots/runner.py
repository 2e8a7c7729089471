"""Runs a falling-block match with its bots."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

from ...core.catalog import Catalog
from ...core.errors import PluginError
from ...core.names import bare_id
from ..rules.bot import Bot
from ..rules.events import Event
from ..rules.inputs import Input
from ..rules.setup import SeatSetup, Setup, line_up
from ..sim.match import Match, stacker_mode
from .driver import Driver, Drivers
from .rulebook import MatchRulebook
from .situation import SituationBuilder
from .thinking import BotTask


class Runner:
    """However the time is sliced into calls, the same stamped keys give the same match."""

    def __init__(
        self, catalog: Catalog, match: Match, people: Collection[int] = (), rules: MatchRulebook | None = None
    ) -> None:
        """`people` are seats to leave undriven even if a bot played them until now."""
        self.match = match
        self.bot_failures: list[PluginError] = []
        self.situations = situations = SituationBuilder(match, rules)
        self._thinker: Callable[[BotTask], None] = BotTask.run
        self._drivers = {
            seat.index: Driver(catalog, seat, match.setup.seed, situations, BotTask.run)
            for seat in match.seats
            if seat.setup.bot and seat.index not in people
        }
        self._loop = Drivers(match, self._drivers, self.bot_failures)

    @property
    def thinker(self) -> Callable[[BotTask], None]:
        """Where the bots think."""
        return self._thinker

    @thinker.setter
    def thinker(self, thinker: Callable[[BotTask], None]) -> None:
        self._thinker = thinker
        for driver in self._drivers.values():
            driver.thinker = thinker

    def advance(self, time: int) -> list[Event]:
        """Runs on to `time`. Bots that are due just then wait for the next call: people go first."""
        events = self._loop.play(time)
        if self.match.over:
            self.close()
        return events

    def send(self, stamp: int, seat: int, given: Input) -> list[Event]:
        """Applies a person's input at its stamp, or now if that time has been simulated already."""
        events = self._loop.play(stamp, seat, given)
        if self.match.over:
            self.close()
        return events

    def finish(self, limit: int) -> None:
        """Plays to the end of the round, or to `limit`, at full speed."""
        try:
            self._loop.play(limit, quietly=True)
            self.match.close()
        finally:
            self.close()

    def close(self) -> None:
        """Ends the bots' sessions. One that is needed again opens again."""
        for driver in self._drivers.values():
            driver.close()

    def copy(self) -> "Runner":
        """With a match and bots of its own."""
        match = self.match
        people = [seat.index for seat in match.seats if seat.index not in self._drivers]
        twin = Runner(match.catalog, match.copy(), people, self.situations.rules)
        twin.restore(self.snapshot())
        return twin

    def snapshot(self) -> Any:
        """The match and its bots, none of which may be thinking on another thread."""
        drivers = [driver.snapshot() for driver in self._drivers.values()]
        return self.match.snapshot(), drivers, tuple(self.bot_failures)

    def restore(self, snapshot: Any) -> None:
        match, drivers, self.bot_failures[:] = snapshot
        self.match.restore(match)
        for driver, kept in zip(self._drivers.values(), drivers, strict=True):
            driver.restore(kept)
        self._loop.look_again()


def bot_setup(
    catalog: Catalog, mode: str, seed: int, options: Mapping[str, object], bot: str, bpm: int
) -> Setup:
    """For a match with a bot in each player's seat."""
    bot = catalog.get(Bot, bot).id
    player = SeatSetup(bare_id(bot), bot=bot, bpm=bpm)
    return line_up(catalog, stacker_mode(catalog, mode), seed, options, lambda count: [player] * count)


def bot_match(
    catalog: Catalog, mode: str, seed: int, options: Mapping[str, object], bot: str, bpm: int
) -> Runner:
    return Runner(catalog, Match(catalog, bot_setup(catalog, mode, seed, options, bot, bpm)))
