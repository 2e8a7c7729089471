"""How an online round came out."""

from collections.abc import Sequence

from msgspec.structs import replace

from tetrarium.errors import either
from tetrarium.online.client import Client
from tetrarium.online.messages import Stance
from tetrarium.online.mirror import Mirror
from tetrarium.views.screen import Close, Command, Page, Request, Screen, ScreenInput
from tetrarium.views.selection import moved_selection
from tetrarium.views.widgets import Heading, Text, Tone, Widget

from ..results import VERDICTS, summary, table_of


class OutcomeScreen(Screen):
    def __init__(self, client: Client, round: Mirror, warnings: Sequence[str]) -> None:
        result = round.match.result()
        if round.seat is None:
            firsts = [seat.name for seat in result.seats if seat.place == 1]
            verdict, tone = "Round over", Tone.ACCENT
            words = (
                f"First place: {either(firsts[:4], 'and') if len(firsts) <= 4 else f'{len(firsts)} seats'}."
            )
        else:
            (verdict, tone), words = VERDICTS[result.outcome], summary(result)
        self._client = client
        self._above = Heading(f"{round.match.mode.title}: {verdict}", tone), Text(words, centred=True)
        self._table = table_of(result)
        self._below = [Text(warning, Tone.WARNING, centred=True) for warning in warnings]

    def view(self) -> Page:
        widgets: tuple[Widget, ...] = *self._above, self._table, *self._below
        return Page(
            widgets, (*[("Enter", "ready for the next")] * self._may_ready, ("Esc", "room")), width=80
        )

    @property
    def _may_ready(self) -> bool:
        return self._client.me is not None and not self._client.me.stance.watching

    def handle(self, given: ScreenInput) -> Request | None:
        if given is Command.ACCEPT and self._may_ready and (me := self._client.me):
            self._client.take_stance(Stance(ready=True, team=me.stance.team))
        selected = moved_selection(self._table.selected or 0, given, range(len(self._table.rows)))
        self._table = replace(self._table, selected=selected)
        return Close() if given in (Command.ACCEPT, Command.BACK) else None
