"""A server's rooms, and its leaderboard."""

from dataclasses import replace
from functools import partial

from tetrarium.core.options import Option
from tetrarium.online.client.session import Client
from tetrarium.online.protocol.messages import Listing
from tetrarium.online.protocol.names import PASSWORD
from tetrarium.online.server.hosting import Host
from tetrarium.views.form import FormScreen
from tetrarium.views.menu import Entry, MenuScreen
from tetrarium.views.screen import Close, Command, Open, Page, Request, Screen, ScreenInput
from tetrarium.views.selection import moved_selection
from tetrarium.views.widgets import Heading, Table, Tabs, Text, Tone, Widget

from ..context import Context
from ..screens.pause import ListScreen
from .room_form import NewRoomScreen
from .words import invitation


class LobbyScreen(MenuScreen):
    width = 72
    hints = ("↑↓", "choose"), ("Enter", "select"), ("Esc", "disconnect")

    def __init__(self, context: Context, client: Client, host: Host | None) -> None:
        self._context = context
        self._client = client
        self._host = host
        self._form: NewRoomScreen | None = None  # kept, so that a refusal loses nothing that was chosen

    def above(self) -> list[Widget]:
        client = self._client
        if client.modes is None or client.reconnecting:
            state = Text(f"Connecting to {client.address.url}…", Tone.WARNING, centred=True)
        elif client.entering:
            state = Text("Entering the room…", Tone.WARNING, centred=True)
        elif self._host:
            state = Text(invitation(self._host.urls), Tone.GOOD, centred=True)
        else:
            state = Text(f"{client.name} at {client.address.url}", Tone.QUIET, centred=True)
        return [Heading("Online"), state]

    def entries(self) -> list[Entry]:
        client = self._client
        if client.modes is None:
            return [Entry("Cancel", Close)]
        rooms = client.lobby.rooms if client.lobby else []
        return [
            Entry("Make a room", self._make, "Choose a mode, and who may come in.", tone=Tone.GOOD),
            Entry("Leaderboard", lambda: Open(_LeadersScreen(client)), "This server's highest ratings."),
            Entry("Rooms" if rooms else "No rooms yet"),
            *map(self._entry, rooms),
        ]

    def back(self) -> Request:
        if not (guests := self._host.guests if self._host else 0):
            return Close()
        rows = [Entry("No, keep hosting", Close), Entry("Yes, end it for all", self._stop, tone=Tone.BAD)]
        others = "1 other player is" if guests == 1 else f"{guests} other players are"
        note = f"{others} on your server. It stops when you leave, and so do its rooms and rounds."
        return Open(ListScreen("Stop hosting?", rows, Close, note))

    def _stop(self) -> Close:
        """Closes the question, and then the lobby."""
        self._context.scenes.pop().close()
        return Close()

    def _entry(self, room: Listing) -> Entry:
        facts = [room.mode, f"{room.members} in", *["playing"] * room.playing, *["password"] * room.locked]
        advice = "A round is on: you can watch it, and play the next." if room.playing else "Go in."
        return Entry(room.name, partial(self._enter, room), advice, " · ".join(facts))

    def _enter(self, room: Listing) -> Request | None:
        if room.locked:
            return Open(_PasswordScreen(self._client, room.name))
        if not self._client.entering:
            self._client.enter(room.name)
        return None

    def _make(self) -> Open:
        self._form = self._form or NewRoomScreen(self._context, self._client)
        return Open(self._form)


class _PasswordScreen(FormScreen):
    width = 50

    def __init__(self, client: Client, room: str) -> None:
        super().__init__()
        self._client = client
        self._room = room

    def schema(self) -> list[Option]:
        return [PASSWORD]

    def above(self) -> list[Widget]:
        return [Heading(self._room)]

    def view(self) -> Page:
        return replace(super().view(), hints=(("Enter", "go in"), ("Esc", "back")))

    def explain(self, option: Option, value: object) -> str:
        return "Type the room's password, then press Enter."

    def handle(self, given: ScreenInput) -> Request | None:
        request = super().handle(given)
        if given is Command.ACCEPT and not self.problem:
            self._client.enter(self._room, self.value_of(PASSWORD))
        return request


class _LeadersScreen(Screen):
    def __init__(self, client: Client) -> None:
        self._client = client
        self._selected = 0
        self._bots = False

    def _rows(self) -> tuple[tuple[str, ...], ...]:
        lobby = self._client.lobby
        leaders = [] if lobby is None else lobby.bot_leaders if self._bots else lobby.leaders
        return tuple(
            (str(place), each.name, str(each.rating), str(each.wins), str(each.rounds))
            for place, each in enumerate(leaders, 1)
        )

    def view(self) -> Page:
        rows, who = self._rows(), "guest bots" if self._bots else "people"
        table = Table(("#", "Name", "Rating", "Wins", "Rounds"), rows, self._selected, wide=1)
        nobody = Text(f"No ratings yet. A round between two or more {who} gives one.", centred=True)
        widgets = Heading("Leaderboard"), Tabs(("People", "Bots"), self._bots), table if rows else nobody
        return Page(widgets, (("←→", "people or bots"), ("Esc", "back")), width=56)

    def handle(self, given: ScreenInput) -> Request | None:
        if given in (Command.LEFT, Command.RIGHT):
            self._bots, self._selected = not self._bots, 0
        self._selected = moved_selection(self._selected, given, range(len(self._rows())))
        return super().handle(given)
