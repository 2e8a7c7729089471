"""The menus of a room: its own, and one for each other member."""

from collections.abc import Callable
from functools import partial

from tetrarium.online.client.session import Client
from tetrarium.online.protocol.messages import Readiness, Remove, Start
from tetrarium.views.menu import Entry, MenuScreen
from tetrarium.views.screen import Close, Open, Request, Screen
from tetrarium.views.widgets import Heading, Tone, Widget

from ..context import Context
from ..scene import Scene, ScreenScene
from ..screens.pause import settings_entry
from .room_form import ChangeRoomScreen
from .round import RoundScene
from .warm_up import WarmUpScene


def _closing(deed: Callable[[], object]) -> Callable[[], Request]:
    def do() -> Request:
        deed()
        return Close()

    return do


class RoomMenu(MenuScreen):
    width = 44

    def __init__(self, context: Context, client: Client, last_outcome: Screen | None) -> None:
        self._context = context
        self._client = client
        self._last_outcome = last_outcome

    def above(self) -> list[Widget]:
        return [Heading(self._client.room.room if self._client.room else "")]

    def _showing(self, scene: Callable[[], Scene]) -> Callable[[], Request]:
        """What puts a scene in this menu's place."""
        return _closing(lambda: self._context.scenes.insert(-1, scene()))

    def entries(self) -> list[Entry]:
        context, client = self._context, self._client
        me, room, round = client.me, client.room, client.round
        entries = [Entry("Back to the room", Close)]
        if room is not None:
            warm_up = self._showing(partial(WarmUpScene, context, client, room))
            entries.append(Entry("Warm up", warm_up, "A board of your own, until your round begins."))
        if round is not None and not round.over:
            entries.append(
                Entry("Watch the round", self._showing(partial(RoundScene, context, client, round)))
            )
        elif client.hosts_room and room is not None:
            start = _closing(partial(client.send, Start()))
            change = self._showing(lambda: ScreenScene(ChangeRoomScreen(context, client, room)))
            entries += (
                Entry("Start now", start, "With you and those who are ready."),
                Entry("Change the room", change, "Its mode, options and bots, and the length of a match."),
            )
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


class MemberMenu(MenuScreen):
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
