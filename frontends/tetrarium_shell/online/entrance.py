"""The way in: a name, and a server to join or to host."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from tetrarium.core.errors import InputError, TetrariumError
from tetrarium.core.options import Option, Words
from tetrarium.files.folders import server_database
from tetrarium.online.protocol.address import Address, parse_address
from tetrarium.online.protocol.limits import LONGEST_NAME
from tetrarium.online.protocol.messages import RoomForm
from tetrarium.online.protocol.names import checked_name, passing_name
from tetrarium.online.server.hosting import EVERY_ADDRESS, LOOPBACK, Host
from tetrarium.views.form import FormScreen
from tetrarium.views.menu import Entry
from tetrarium.views.widgets import Heading, Tone, Widget

from ..context import Context
from .server_scene import ServerScene


def _usual_name(context: Context) -> str:
    own, online = context.preferences["general.name"], context.preferences["online.name"]
    return str(online or (own if own not in ("", "You") else passing_name("Player")))


@dataclass(frozen=True)
class Invitation:
    """Where a command line asks to go."""

    address: Address
    name: str | None
    room: str | None
    password: str
    room_form: RoomForm

    def accept(self, context: Context) -> None:
        visit = ServerScene(context, self.address, self.name or _usual_name(context))
        if self.room is not None:
            visit.client.enter(self.room, self.password, self.room_form)
        context.scenes.append(visit)


class EntranceScreen(FormScreen):
    width = 64

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._name = Words(
            "name", _usual_name(context), LONGEST_NAME, help="type the name that others will see"
        )
        self._server = Words(
            "server", context.preferences["online.server"], help="type the address that the host gave you"
        )

    def schema(self) -> list[Option]:
        return [self._server, self._name]

    def above(self) -> list[Widget]:
        return [Heading("Online")]

    def buttons(self) -> list[Entry]:
        return [
            Entry("Join", partial(self._go, None), "Connect to the server below.", tone=Tone.GOOD),
            Entry(
                "Host on my network", partial(self._go, EVERY_ADDRESS), "Anyone on your network can join you."
            ),
            Entry(
                "Host on this machine",
                partial(self._go, LOOPBACK),
                "Only programs on this machine can join you.",
            ),
        ]

    def changed(self, option: Option, value: Any) -> None:
        checked_name(value) if option is self._name else parse_address(value)
        super().changed(option, value)

    def _go(self, listen_on: str | None) -> None:
        context, host = self._context, None
        try:
            name, server = checked_name(self.value_of(self._name)), self.value_of(self._server)
            if listen_on is not None:
                host = Host(context.catalog, server_database(), listen_on)
            elif not server:
                self.selected = len(self.buttons())
                raise InputError("Type the server's address, or host a game yourself.")
            context.scenes.append(
                ServerScene(context, parse_address(host.own_url if host else server), name, host)
            )
        except TetrariumError as error:
            self.problem = str(error)
            if host is not None:
                host.close()
