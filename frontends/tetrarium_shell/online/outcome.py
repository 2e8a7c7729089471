"""How an online round came out."""

from collections.abc import Sequence

from tetrarium.online.client.round import ClientRound
from tetrarium.online.client.session import Client
from tetrarium.online.protocol.messages import Readiness
from tetrarium.stacker.review.tape import Tape
from tetrarium.views.screen import Close, Command, Request, ScreenInput
from tetrarium.views.widgets import Heading, Text, Tone, Widget

from ..context import Context
from ..games.results import VERDICTS, ResultsScreen, warning_texts
from ..games.stacker.results import summary, table_of
from ..games.stacker.story import figures_of, graph_of, headline_of, offers_for


class OutcomeScreen(ResultsScreen):
    def __init__(self, context: Context, client: Client, round: ClientRound, warnings: Sequence[str]) -> None:
        match, result, watched = round.match, round.match.result(), round.seat is None
        verdict, tone = ("Round over", Tone.ACCENT) if watched else VERDICTS[result.outcome]
        tape, seat = Tape.of(match), match.setup.viewpoint
        above: list[Widget] = [Heading(f"{match.mode.title}: {verdict}", tone)]
        below = warning_texts(warnings)
        if not watched:
            above += (
                headline_of(match, result, 0, tone),
                *figures_of(result, 0, match.rules),
                *graph_of(tape, seat),
            )
            below.insert(0, Text(summary(result), Tone.QUIET, centred=True))
        super().__init__(above, table_of(result), below, others=offers_for(context, tape, seat))
        self._client = client

    def hints(self) -> tuple[tuple[str, str], ...]:
        me = self._client.me
        if me is None or me.readiness.watching:
            return *self._other_hints(), ("Esc", "back")
        return ("Enter", "ready for the next"), *self._other_hints(), ("Esc", "room")

    def handle(self, given: ScreenInput) -> Request | None:
        if given is not Command.ACCEPT:
            return super().handle(given)
        if (me := self._client.me) and not me.readiness.watching:
            self._client.set_readiness(Readiness(ready=True, team=me.readiness.team))
        return Close()
