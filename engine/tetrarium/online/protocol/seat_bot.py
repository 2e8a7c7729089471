"""A bot on a track."""

from collections.abc import Callable

from ...core.catalog import Catalog
from ...stacker.bots.driver import Driver
from ...stacker.bots.situation import SituationBuilder
from ...stacker.bots.thinking import BotTask
from ...stacker.rules.events import Event, Spawn
from .tracks import Track


class SeatBot:
    def __init__(
        self,
        catalog: Catalog,
        track: Track,
        seed: int,
        situations: SituationBuilder,
        thinker: Callable[[BotTask], None],
    ) -> None:
        self._track = track
        self._driver = Driver(catalog, track.seat, seed, situations, thinker)

    def look_again(self) -> None:
        """For when the seat has been changed from outside."""
        self._driver.new_piece(self._track.clock)

    def play(self, until: int) -> list[Event]:
        """Raises BotError if the bot fails."""
        track, driver, events = self._track, self._driver, []
        while (due := min(driver.due, track.seat.deadline)) <= until:
            events += self._heard(track.advance(due))
            if driver.due <= track.clock and (key := driver.act(track.clock)):
                events += self._heard(track.give(key))
        return events + track.advance(until)

    def _heard(self, events: list[Event]) -> list[Event]:
        if any(isinstance(event, Spawn) for event in events):
            self.look_again()
        return events
