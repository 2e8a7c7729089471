"""A room between rounds: its members and their scores, and the chat."""

from collections.abc import Sequence

from msgspec.structs import replace

from tetrarium.online.client.session import Client
from tetrarium.online.protocol.messages import Entered, Roster
from tetrarium.stacker.sim.match import Match
from tetrarium.views.frames import Frame, Placed, Rect, Room
from tetrarium.views.screen import Command, Open, Page, Request, Screen, ScreenInput, Typed
from tetrarium.views.selection import moved_selection
from tetrarium.views.widgets import Heading, Rule, Text, Tone, Widget

from ..context import Context
from ..games.stacker.series import news_of_winners
from ..layout.frame import footer
from ..layout.page import page_frame, size_of, wrapped
from ..scene import Scene
from .chat import DRAFT_HINTS, Draft
from .help import room_help
from .places import CARD_HEIGHT, Place, lay_out_cards, places_in, rows_of_cards, table_of_places
from .room_menus import MemberMenu, RoomMenu
from .warm_up import WarmUpScene, warm_up_match
from .words import DROPPED, invitation, spoken

_WIDTH = 76
_MOST_CHAT_LINES = 10


class RoomScene(Scene):
    screen: "_RoomScreen"

    def __init__(self, context: Context, client: Client, hosted_at: Sequence[str]) -> None:
        self._context, self._client = context, client
        self.screen = _RoomScreen(context, client, hosted_at)

    @property
    def match(self) -> Match | None:
        """It tells the settings and the help what rules are in force."""
        room = self._client.room
        return warm_up_match(self._context, self._client, room) if room else None

    @property
    def typing(self) -> bool:
        return bool(self.screen.draft.text)

    def help(self) -> Screen:
        return room_help()

    def frame(self, room: Room, now: int) -> Frame:
        self.screen.room = room
        if placed := self.screen.with_cards():
            return Frame(placed, animated=False, wake=None)
        return page_frame(self.screen.view(), room)


class _RoomScreen(Screen):
    takes_text = True

    def __init__(self, context: Context, client: Client, hosted_at: Sequence[str]) -> None:
        self.draft = Draft(client)
        self.room = Room(80, 24)
        self.last_outcome: Screen | None = None
        self._context, self._client, self._hosted_at = context, client, hosted_at
        self._selected = 0

    def with_cards(self) -> list[Placed]:
        """The screen with a card for each place. Nothing, if they do not fit."""
        entered, roster, room = self._client.room, self._client.roster, self.room
        if entered is None or roster is None or room.columns < _WIDTH // 2:
            return []
        places, above = self._places(), self._headings(entered)
        cards = CARD_HEIGHT * rows_of_cards(len(places), room.columns - 2)
        spare = room.rows - len(above) - cards - 4  # the prospect, the chat's rule, the draft and the footer
        if spare < 2:
            return []
        gap = int(spare >= _MOST_CHAT_LINES)
        lines = min(_MOST_CHAT_LINES, spare - 4 * gap)
        x, _, width, _ = Rect(0, 0, room.columns, 0).centre(min(_WIDTH, room.columns - 2), 0)
        placed, y = [], (spare - lines - 3 * gap + 1) // 2

        def add(*widgets: Widget) -> None:
            nonlocal y
            for each in (size_of(widget, room, width) for widget in widgets):
                placed.append(each._replace(rect=each.rect._replace(x=x, y=y)))
                y += each.rect.height
            y += gap

        add(*above)
        area, palette = Rect(1, y, room.columns - 2, cards), self._context.scheme.tetrominoes
        placed += lay_out_cards(places, self._selected, entered.room_form.first_to, area, palette)
        y += cards + gap
        add(self._prospect(roster))
        add(Rule("Chat"), *self._chat(lines))
        return [*placed, footer(room, self._hints(entered))]

    def view(self) -> Page:
        """The screen with a table of the places."""
        entered, roster = self._client.room, self._client.roster
        if entered is None or roster is None:
            return Page((Text("Entering the room…", Tone.WARNING, centred=True),))
        places = self._places()
        table = table_of_places(places, self._selected, entered.room_form.first_to, entered.teams > 1)
        chat = self._chat(max(1, min(_MOST_CHAT_LINES, self.room.rows // 3 - 3)))
        return Page(
            (*self._headings(entered), self._prospect(roster), table, *chat), self._hints(entered), _WIDTH
        )

    def _places(self) -> list[Place]:
        """The members' come first, and the selection stays among them."""
        roster = self._client.roster
        self._selected = moved_selection(self._selected, None, range(len(roster.attendees) if roster else 1))
        return places_in(self._client, roster) if roster else []

    def _headings(self, entered: Entered) -> list[Widget]:
        notes = entered.rules, invitation(self._hosted_at) if self._hosted_at else ""
        return [
            Heading(f"{entered.room}: {entered.mode}"),
            *[
                Text(note, Tone.QUIET, centred=True, lines=1)
                for note in notes
                if note and self.room.rows >= 20
            ],
        ]

    def _chat(self, count: int) -> tuple[Text, Text]:
        width = int(min(_WIDTH, self.room.columns - 2) * self.room.letters)
        rows = [row for line in self._client.chat()[-count:] for row in wrapped(spoken(line), width)][-count:]
        return Text("\n".join([""] * (count - len(rows)) + rows), lines=count), self.draft.view(width)

    def _prospect(self, roster: Roster) -> Text:
        client, me, series = self._client, self._client.me, roster.series
        unready = me and not (me.readiness.ready or me.readiness.watching)
        if client.reconnecting:
            words, tone = DROPPED, Tone.BAD
        elif roster.starts_in is not None:
            words, tone = f"The round starts in {roster.starts_in} s, with those who are ready.", Tone.WARNING
        elif client.round is not None and not client.round.over:
            words, tone = "A round is being played.", Tone.PLAIN
        elif unready and series and series.winners:
            words, tone = f"{news_of_winners(series)}! Press Enter for another.", Tone.GOOD
        elif unready:
            words, tone = (
                f"Round {(series or roster).rounds + 1}: press Enter when you are ready.",
                Tone.ACCENT,
            )
        elif len(roster.players) < roster.least:
            words, tone = f"Waiting for {roster.least - len(roster.players)} more to join.", Tone.PLAIN
        else:
            words, tone = "Waiting for the players to be ready.", Tone.PLAIN
        return Text(words, tone, centred=True, lines=1)

    def _hints(self, entered: Entered) -> tuple[tuple[str, str], ...]:
        if self.draft.text:
            return DRAFT_HINTS
        me, teams = self._client.me, [("←→", "team")] * (entered.teams > 1)
        deed = "mute or remove" if self._selected else "not ready" if me and me.readiness.ready else "ready"
        return ("Enter", deed), ("Space", "warm up"), ("Esc", "menu"), *teams, ("↑↓", "choose"), ("?", "help")

    def handle(self, given: ScreenInput) -> Request | None:
        context, client = self._context, self._client
        me, entered, roster = client.me, client.room, client.roster
        if given == Typed(" ") and entered and not self.draft.text:
            context.scenes.append(WarmUpScene(context, client, entered))
            return None
        if self.draft.handle(given):
            return None
        if given is Command.BACK:
            return Open(RoomMenu(context, client, self.last_outcome))
        if me is None or entered is None or roster is None:
            return None
        places = self._places()
        self._selected = moved_selection(self._selected, given, range(len(roster.attendees)))
        if given is Command.ACCEPT and self._selected:
            return Open(MemberMenu(client, places[self._selected].name))
        if given is Command.ACCEPT:
            client.toggle_ready()
        elif given in (Command.LEFT, Command.RIGHT) and entered.teams > 1:
            step = 1 if given is Command.RIGHT else -1
            client.set_readiness(replace(me.readiness, team=(me.readiness.team + step) % (entered.teams + 1)))
        elif given in (Command.LEFT, Command.RIGHT):  # the cards stand side by side
            return self.handle(Command.DOWN if given is Command.RIGHT else Command.UP)
        return None
