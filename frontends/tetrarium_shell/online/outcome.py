"""How an online round came out."""

from collections.abc import Sequence

from tetrarium.online.client import Client
from tetrarium.online.messages import Stance
from tetrarium.online.mirror import Mirror
from tetrarium.views.screen import Close, Command, Request, ScreenInput
from tetrarium.views.widgets import Heading, Text, Tone

from ..results import VERDICTS, StandingsScreen


class OutcomeScreen(StandingsScreen):
    def __init__(self, client: Client, round: Mirror, warnings: Sequence[str]) -> None:
        result, watched = round.match.result(), round.seat is None
        verdict, tone = ("Round over", Tone.ACCENT) if watched else VERDICTS[result.outcome]
        notes = [Text(warning, Tone.WARNING, centred=True) for warning in warnings]
        super().__init__(
            Heading(f"{round.match.mode.title}: {verdict}", tone), result, None if watched else 0, notes
        )
        self._client = client

    def hints(self) -> tuple[tuple[str, str], ...]:
        me = self._client.me
        if me is None or me.stance.watching:
            return (("Esc", "back"),)
        return ("Enter", "ready for the next"), ("Esc", "room")

    def handle(self, given: ScreenInput) -> Request | None:
        if given is not Command.ACCEPT:
            return super().handle(given)
        if (me := self._client.me) and not me.stance.watching:
            self._client.take_stance(Stance(ready=True, team=me.stance.team))
        return Close()
