"""A bot on a timeline."""

from collections.abc import Callable

from ...core.catalog import Catalog
from ...stacker.bots.driver import Driver
from ...stacker.bots.situation import SituationBuilder
from ...stacker.bots.thinking import BotTask
from ...stacker.rules.events import Event, Spawn
from .timelines import SeatTimeline


class SeatBot:
    def __init__(
        self,
        catalog: Catalog,
        timeline: SeatTimeline,
        seed: int,
        situations: SituationBuilder,
        thinker: Callable[[BotTask], None],
    ) -> None:
        self._timeline = timeline
        self._driver = Driver(catalog, timeline.seat, seed, situations, thinker)

    def look_again(self) -> None:
        """For when the seat has been changed from outside."""
        self._driver.new_piece(self._timeline.clock)

    def play(self, until: int) -> list[Event]:
        """Raises BotError if the bot fails."""
        timeline, driver, events = self._timeline, self._driver, []
        while (due := min(driver.due, timeline.seat.deadline)) <= until:
            events += self._heard(timeline.advance(due))
            if driver.due <= timeline.clock and (key := driver.act(timeline.clock)):
                events += self._heard(timeline.give(key))
        events += timeline.advance(until)
        if not timeline.seat.playing:
            self.close()
        return events

    def close(self) -> None:
        """Ends the bot's session, if it has one."""
        self._driver.close()

    def _heard(self, events: list[Event]) -> list[Event]:
        if any(isinstance(event, Spawn) for event in events):
            self.look_again()
        return events
