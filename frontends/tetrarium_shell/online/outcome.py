"""How an online round came out."""

from collections.abc import Sequence

from tetrarium.online.client.round import ClientRound
from tetrarium.online.client.session import Client
from tetrarium.online.protocol.messages import Readiness
from tetrarium.views.screen import Close, Command, Request, ScreenInput
from tetrarium.views.widgets import Heading, Tone

from ..games.results import VERDICTS, ResultsScreen, warning_texts
from ..games.stacker.results import figures_of, table_of


class OutcomeScreen(ResultsScreen):
    def __init__(self, client: Client, round: ClientRound, warnings: Sequence[str]) -> None:
        result, watched = round.match.result(), round.seat is None
        verdict, tone = ("Round over", Tone.ACCENT) if watched else VERDICTS[result.outcome]
        above = (
            Heading(f"{round.match.mode.title}: {verdict}", tone),
            *(() if watched else figures_of(result, 0, round.match.rules)),
        )
        super().__init__(above, table_of(result), warning_texts(warnings))
        self._client = client

    def hints(self) -> tuple[tuple[str, str], ...]:
        me = self._client.me
        if me is None or me.readiness.watching:
            return (("Esc", "back"),)
        return ("Enter", "ready for the next"), ("Esc", "room")

    def handle(self, given: ScreenInput) -> Request | None:
        if given is not Command.ACCEPT:
            return super().handle(given)
        if (me := self._client.me) and not me.readiness.watching:
            self._client.set_readiness(Readiness(ready=True, team=me.readiness.team))
        return Close()
