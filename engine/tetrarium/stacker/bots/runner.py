"""Runs a falling-block match with its bots."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

from ...core.catalog import Catalog
from ...core.errors import PluginError
from ...core.names import bare_id
from ...core.timers import Timers
from ..rules.bot import Bot
from ..rules.events import Event, Exit, Spawn
from ..rules.inputs import Forfeit, Input
from ..rules.setup import SeatSetup, Setup, line_up
from ..sim.match import Match, stacker_mode
from .driver import Driver
from .rulebook import MatchRulebook
from .situation import SituationBuilder
from .thinking import BotError, BotTask


class Runner:
    """However the time is sliced into calls, the same stamped keys give the same match."""

    def __init__(
        self, catalog: Catalog, match: Match, people: Collection[int] = (), rules: MatchRulebook | None = None
    ) -> None:
        """`people` are seats to leave undriven even if a bot played them until now."""
        self.match = match
        self.bot_failures: list[PluginError] = []
        self.situations = situations = SituationBuilder(match, rules)
        self._timers = Timers(len(match.seats))
        self._thinker: Callable[[BotTask], None] = BotTask.run
        self._drivers: dict[int, Driver] = {}
        for seat in match.seats:
            if seat.setup.bot and seat.index not in people:
                self._drivers[seat.index] = Driver(catalog, seat, match.setup.seed, situations, BotTask.run)
                if seat.field.piece is not None:
                    self._new_piece(seat.index)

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
        match, events = self.match, []
        while not match.over and match.time < time:
            while (index := self._timers.pop(match.time)) is not None:
                events += self._drive(index)
            events += self._heard(match.advance(min(time, match.deadline, self._timers.next_time())))
        return events

    def send(self, stamp: int, seat: int, given: Input) -> list[Event]:
        """Applies a person's input at its stamp, or now if that time has been simulated already."""
        return self.advance(stamp) + self._heard(self.match.apply(seat, given))

    def finish(self, limit: int) -> None:
        """Plays to the end of the round, or to `limit`, at full speed."""
        match = self.match
        try:
            while not match.over and match.time < limit:
                self.advance(min(limit, match.time + 10_000))  # in slices, so that events do not pile up
            match.close()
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
        for (index, driver), kept in zip(self._drivers.items(), drivers, strict=True):
            driver.restore(kept)
            self._timers.set(index, driver.due)

    def _drive(self, index: int) -> list[Event]:
        driver = self._drivers[index]
        given: Input | None
        try:
            given = driver.act(self.match.time)
        except BotError as error:
            self.bot_failures.append(error)
            given = Forfeit(f"Forfeit: {error}")
        self._timers.set(index, driver.due)
        return [] if given is None else self._heard(self.match.apply(index, given))

    def _heard(self, events: list[Event]) -> list[Event]:
        for event in events:
            if isinstance(event, Spawn) and event.seat in self._drivers:
                self._new_piece(event.seat)
            elif isinstance(event, Exit) and event.seat in self._drivers:
                self._drivers[event.seat].close()
        if self.match.over:
            self.close()
        return events

    def _new_piece(self, index: int) -> None:
        self._drivers[index].new_piece(self.match.time)
        self._timers.set(index, self._drivers[index].due)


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
