"""How an online round came out."""

from collections.abc import Sequence

from msgspec.structs import replace

from tetrarium.online.client.round import ClientRound
from tetrarium.online.client.session import Client
from tetrarium.online.protocol.messages import Readiness
from tetrarium.stacker.review.tape import Tape
from tetrarium.views.screen import Close, Command, Request, ScreenInput
from tetrarium.views.widgets import Heading, Text, Tone, Widget

from ..context import Context
from ..games.results import VERDICTS, ResultsScreen, warning_texts
from ..games.stacker.results import summary, table_of
from ..games.stacker.series import headings_of
from ..games.stacker.story import figures_of, graph_of, headline_of, offers_for


class OutcomeScreen(ResultsScreen):
    def __init__(self, context: Context, client: Client, round: ClientRound, warnings: Sequence[str]) -> None:
        match, result, watched = round.match, round.match.result(), round.seat is None
        verdict, tone = ("Round over", Tone.ACCENT) if watched else VERDICTS[result.outcome]
        tape, seat = Tape.of(match), match.setup.viewpoint
        heading, series, seats = (
            Heading(f"{match.mode.title}: {verdict}", tone),
            round.series,
            match.setup.seats,
        )
        headline = headline_of(match, result, 0, tone)
        if series is not None:
            heading, headline = headings_of(series, seats[seat], seats, heading)
        above: list[Widget] = [replace(heading, tone=tone) if watched else heading]
        below = warning_texts(warnings)
        if not watched:
            above += headline, *figures_of(result, 0, match.rules), *graph_of(tape, seat)
            below.insert(0, Text(summary(result), Tone.QUIET, centred=True))
        listed = seats[seat], *seats[:seat], *seats[seat + 1 :]  # as in a result
        wins = list(map(series.wins_of, listed)) if series else []
        super().__init__(above, table_of(result, wins=wins), below, others=offers_for(context, tape, seat))
        self._client = client
        self._next = "ready for another match" if series and series.winners else "ready for the next"

    def hints(self) -> tuple[tuple[str, str], ...]:
        me = self._client.me
        if me is None or me.readiness.watching:
            return *self._other_hints(), ("Esc", "back")
        return ("Enter", self._next), *self._other_hints(), ("Esc", "room")

    def handle(self, given: ScreenInput) -> Request | None:
        if given is not Command.ACCEPT:
            return super().handle(given)
        if (me := self._client.me) and not me.readiness.watching:
            self._client.set_readiness(Readiness(ready=True, team=me.readiness.team))
        return Close()
