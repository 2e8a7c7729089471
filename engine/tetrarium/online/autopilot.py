"""A bot on a track."""

from collections.abc import Callable

from ..catalog import Catalog
from ..runner.driver import Driver
from ..runner.situation import Briefer
from ..runner.thinking import Thought
from ..stacker.events import Event, Spawn
from .tracks import Track


class Autopilot:
    def __init__(
        self, catalog: Catalog, track: Track, seed: int, briefer: Briefer, thinker: Callable[[Thought], None]
    ) -> None:
        self._track = track
        self._driver = Driver(catalog, track.seat, seed, briefer, thinker)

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
