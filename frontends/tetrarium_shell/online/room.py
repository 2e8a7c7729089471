"""A room between rounds: its members and their scores, and the chat."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from tetrarium.online.client.session import Client
from tetrarium.online.protocol.messages import Attendee, Readiness, Remove, Roster, Start
from tetrarium.stacker.sim.match import Match
from tetrarium.views.frames import Frame, Room
from tetrarium.views.menu import Entry, MenuScreen
from tetrarium.views.screen import Close, Command, Open, Page, Request, Screen, ScreenInput
from tetrarium.views.selection import moved_selection
from tetrarium.views.widgets import Heading, Table, Text, Tone, Widget

from ..context import Context
from ..layout.page import wrapped
from ..look.theme import team_letter
from ..scene import ScreenScene
from ..screens.pause import settings_entry
from .chat import DRAFT_HINTS, Draft
from .help import room_help
from .round import RoundScene
from .words import invitation, spoken

_WIDTH = 76


class RoomScene(ScreenScene):
    def __init__(self, context: Context, client: Client, hosted_at: Sequence[str]) -> None:
        self._room_screen = _RoomScreen(
            client, hosted_at, lambda: Open(_RoomMenu(context, client, self.last_outcome))
        )
        super().__init__(self._room_screen)
        self.last_outcome: Screen | None = None
        self._client = client

    @property
    def match(self) -> Match | None:
        """The latest round's, which tells the settings what rules are in force."""
        return self._client.round.match if self._client.round else None

    @property
    def typing(self) -> bool:
        return bool(self._room_screen.draft.text)

    def help(self) -> Screen:
        return room_help()

    def frame(self, room: Room, now: int) -> Frame:
        self._room_screen.room = room
        return super().frame(room, now)


class _RoomScreen(Screen):
    takes_text = True

    def __init__(self, client: Client, hosted_at: Sequence[str], menu: Callable[[], Request]) -> None:
        self.draft = Draft(client)
        self.room = Room(80, 24, (1,))
        self._client = client
        self._hosted_at = hosted_at
        self._menu = menu
        self._selected = 0

    def _attendees(self) -> list[Attendee]:
        """The player first, then by score."""
        roster, me = self._client.roster, self._client.me
        return sorted(
            roster.attendees if roster else (), key=lambda each: (each is not me, -each.wins, -each.points)
        )

    def view(self) -> Page:
        client, attendees = self._client, self._attendees()
        if client.room is None or client.roster is None:
            return Page((Text("Entering the room…", Tone.WARNING, centred=True),))
        self._selected = max(0, min(self._selected, len(attendees) - 1))
        teams = client.room.teams > 1
        columns = "Name", "Status", *["Team"] * teams, "Wins", "Points", "Rating"
        rows = tuple(self._row(each, client.roster, teams) for each in attendees)
        roomy = self.room.rows >= 20
        notes = client.room.rules, invitation(self._hosted_at) if self._hosted_at else ""
        width = int(min(_WIDTH, self.room.columns - 2) * self.room.letters)
        count = max(1, min(10, self.room.rows // 3 - 3))
        chat = [part for line in client.chat()[-count:] for part in wrapped(spoken(line), width)][-count:]
        widgets: tuple[Widget, ...] = (
            Heading(f"{client.room.room}: {client.room.mode}"),
            *[Text(note, Tone.QUIET, centred=True, lines=1) for note in notes if note and roomy],
            self._prospect(client.roster),
            Table(columns, rows, self._selected),
            Text("\n".join([""] * (count - len(chat)) + chat), lines=count),
            self.draft.view(width),
        )
        return Page(widgets, self._hints(teams), _WIDTH)

    def _row(self, attendee: Attendee, roster: Roster, teams: bool) -> tuple[str, ...]:
        readiness = attendee.readiness
        marks = [
            *["host"] * (attendee.name == roster.host),
            *["muted"] * (attendee.name in self._client.muted),
        ]
        states = (
            ("away", not attendee.present),
            ("ready", readiness.ready),
            ("playing", attendee.seated),
            ("watching", readiness.watching),
        )
        return (
            attendee.name + f" ({', '.join(marks)})" * bool(marks),
            next((state for state, holds in states if holds), "not ready"),
            *[team_letter(readiness.team) if readiness.team else "any"] * teams,
            *map(str, (attendee.wins, attendee.points, attendee.rating)),
        )

    def _prospect(self, roster: Roster) -> Text:
        client, me = self._client, self._client.me
        players = [each for each in roster.attendees if each.present and not each.readiness.watching]
        if client.reconnecting:
            words, tone = "The connection dropped. Trying again…", Tone.BAD
        elif roster.starts_in is not None:
            words, tone = f"The round starts in {roster.starts_in} s, with those who are ready.", Tone.WARNING
        elif client.round is not None and not client.round.over:
            words, tone = "A round is being played.", Tone.PLAIN
        elif me and not (me.readiness.ready or me.readiness.watching):
            words, tone = f"Round {roster.rounds + 1}: press Enter when you are ready.", Tone.ACCENT
        elif len(players) < roster.least:
            words, tone = f"Waiting for {roster.least - len(players)} more to join.", Tone.PLAIN
        else:
            words, tone = "Waiting for the players to be ready.", Tone.PLAIN
        return Text(words, tone, centred=True, lines=1)

    def _hints(self, teams: bool) -> tuple[tuple[str, str], ...]:
        if self.draft.text:
            return DRAFT_HINTS
        me = self._client.me
        deed = "mute or remove" if self._selected else "not ready" if me and me.readiness.ready else "ready"
        return ("Enter", deed), ("Esc", "menu"), *[("←→", "team")] * teams, ("↑↓", "choose"), ("?", "help")

    def handle(self, given: ScreenInput) -> Request | None:
        client, me, attendees = self._client, self._client.me, self._attendees()
        if self.draft.handle(given):
            return None
        if given is Command.BACK:
            return self._menu()
        self._selected = moved_selection(self._selected, given, range(len(attendees)))
        if me is None or client.room is None:
            return None
        if given is Command.ACCEPT and self._selected:
            return Open(_MemberMenu(client, attendees[self._selected].name))
        if given is Command.ACCEPT:
            client.set_readiness(Readiness(not me.readiness.ready, False, me.readiness.team))
        elif given in (Command.LEFT, Command.RIGHT) and client.room.teams > 1:
            step = 1 if given is Command.RIGHT else -1
            client.set_readiness(
                replace(me.readiness, team=(me.readiness.team + step) % (client.room.teams + 1))
            )
        return None


def _closing(deed: Callable[[], object]) -> Callable[[], Request]:
    def do() -> Request:
        deed()
        return Close()

    return do


class _RoomMenu(MenuScreen):
    width = 44

    def __init__(self, context: Context, client: Client, last_outcome: Screen | None) -> None:
        self._context = context
        self._client = client
        self._last_outcome = last_outcome

    def above(self) -> list[Widget]:
        return [Heading(self._client.room.room if self._client.room else "")]

    def entries(self) -> list[Entry]:
        client, me, round = self._client, self._client.me, self._client.round
        entries = [Entry("Back to the room", Close)]
        if round is not None and not round.over:
            scenes = self._context.scenes
            entries.append(
                Entry(
                    "Watch the round",
                    _closing(lambda: scenes.insert(-1, RoundScene(self._context, client, round))),
                )
            )
        elif client.hosts_room:
            start = _closing(partial(client.send, Start()))
            entries.append(Entry("Start now", start, "With you and those who are ready."))
        if me is not None:
            readiness = Readiness(watching=not me.readiness.watching, team=me.readiness.team)
            label = "Only watch" if readiness.watching else "Play again"
            entries.append(
                Entry(
                    label,
                    _closing(partial(client.set_readiness, readiness)),
                    "No round waits for a watcher.",
                )
            )
        if self._last_outcome is not None:
            entries.append(Entry("Last round's results", partial(Open, self._last_outcome)))
        return [
            *entries,
            settings_entry(self._context.settings_screen),
            Entry("Leave the room", client.leave),
        ]


class _MemberMenu(MenuScreen):
    width = 44

    def __init__(self, client: Client, name: str) -> None:
        self._client = client
        self._name = name

    def above(self) -> list[Widget]:
        return [Heading(self._name)]

    def entries(self) -> list[Entry]:
        client, name = self._client, self._name
        toggle = _closing(partial(client.muted.symmetric_difference_update, [name]))
        remove = _closing(partial(client.send, Remove(name)))
        return [
            Entry("Unmute" if name in client.muted else "Mute", toggle, "Whether you see what they say."),
            *[Entry("Remove from the room", remove, "They cannot come back.", tone=Tone.BAD)]
            * client.hosts_room,
            Entry("Back", Close),
        ]
