"""The forms that make a room, and change one."""

from dataclasses import replace
from typing import Any

from tetrarium.core.catalog import Catalog
from tetrarium.core.errors import InputError
from tetrarium.core.game import Mode
from tetrarium.core.options import Choice, Option, Whole, Words
from tetrarium.online.client.session import Client
from tetrarium.online.protocol.limits import FASTEST_BOT, LONGEST_NAME
from tetrarium.online.protocol.messages import Entered, RoomForm
from tetrarium.online.protocol.names import PASSWORD
from tetrarium.online.server.rules import BPM_LIMIT, FILL, ROOM_OPTIONS, RoomRules, with_packs
from tetrarium.stacker.rules.mode import StackerMode
from tetrarium.views.form import FormScreen
from tetrarium.views.menu import Entry
from tetrarium.views.screen import Close
from tetrarium.views.widgets import Heading, Tone, Widget

from ..context import Context
from ..games.stacker.forms import with_rule
from ..games.stacker.series import FIRST_TO, OFF
from ..screens.mode_options import drop_unfit


class _RulesForm(FormScreen):
    """What a room plays."""

    width = 76

    def __init__(self, catalog: Catalog, client: Client, present: Mode | None = None) -> None:
        super().__init__()
        self._catalog = catalog
        self._client = client
        self._modes = self._playable_modes()
        if isinstance(present, StackerMode):
            self._modes[present.id] = present
        if not self._modes:
            raise InputError("you and this server have no mode in common")
        self._mode = Choice("mode", present.id if present else next(iter(self._modes)), tuple(self._modes))

    def _playable_modes(self) -> dict[str, StackerMode]:
        """Those that the server has too, or that a rule pack can bring it. The ones made for several come first."""
        catalog = self._catalog
        tiered = {mode.group for mode in catalog.all(Mode) if mode.requires}
        modes = [
            mode
            for mode in catalog.all(Mode)
            if isinstance(mode, StackerMode)
            and mode.group not in tiered
            and (
                catalog.full_name(mode) in (self._client.modes or ())
                or catalog.owner(mode) in catalog.pack_texts
            )
        ]
        return {mode.id: mode for mode in sorted(modes, key=lambda mode: "opponents" not in mode.settings)}

    def _offered(self) -> list[Option]:
        options = self._modes[self.value_of(self._mode)].schema(self._catalog, self.values)
        drop_unfit(self.values, options)
        return options

    def _mode_options(self) -> list[Option]:
        return [
            replace(option, high=FASTEST_BOT)
            if isinstance(option, Whole) and option.name == "opponent_bpm"
            else option
            for option in self._offered()
            if option.name not in ROOM_OPTIONS
        ]

    def schema(self) -> list[Option]:
        names = {option.name for option in self._offered()}
        limit, fill = [BPM_LIMIT] * ("parts" in names), [FILL] * ("opponents" in names)
        return [self._mode, FIRST_TO, *limit, *fill, *self._mode_options()]

    def explain(self, option: Option, value: Any) -> str:
        if option is self._mode:
            return self._modes[value].description
        return with_rule(super().explain(option, value), self._catalog, option, value)

    def _room_form(self, least: int = 0) -> RoomForm:
        """Raises InputError if it cannot be played."""
        chosen = {option.name: self.value_of(option) for option in self.schema()}
        options = {
            option.name: option.text(chosen[option.name])
            for option in self._mode_options()
            if chosen[option.name] != option.parse(option.default)
        }
        room_form = RoomForm(
            self._catalog.full_name(self._modes[chosen["mode"]]),
            options,
            bpm_limit=chosen.get(BPM_LIMIT.name, 0),
            fill=chosen.get(FILL.name, 0),
            least=least,
            first_to=0 if chosen[FIRST_TO.name] == OFF else chosen[FIRST_TO.name],
        )
        return RoomRules(self._catalog, room_form).carried(room_form)


class NewRoomScreen(_RulesForm):
    def __init__(self, context: Context, client: Client) -> None:
        super().__init__(context.catalog, client)
        self._room = Words("room", client.name, LONGEST_NAME, help="its name in the list")

    def schema(self) -> list[Option]:
        mode, first_to, *rest = super().schema()
        return [self._room, mode, first_to, PASSWORD, *rest]

    def above(self) -> list[Widget]:
        return [Heading("Make a room")]

    def buttons(self) -> list[Entry]:
        return [
            Entry(
                "Open the room",
                self._open,
                "A rule pack that it uses is sent to those who join.",
                tone=Tone.GOOD,
            )
        ]

    def _open(self) -> None:
        try:
            self._client.enter(
                self.value_of(self._room), self.value_of(PASSWORD), self._room_form(), fresh=True
            )
        except InputError as error:
            self.problem = str(error)


class ChangeRoomScreen(_RulesForm):
    """It opens on the room's present rules, whose packs the host may not have installed."""

    def __init__(self, context: Context, client: Client, room: Entered) -> None:
        catalog, present = with_packs(context.catalog, room.packs), room.room_form
        super().__init__(catalog, client, catalog.get(Mode, present.mode))
        self._least = present.least
        self.values = {name.lower(): value for name, value in present.options.items()} | {
            FIRST_TO.name: present.first_to or OFF,
            BPM_LIMIT.name: present.bpm_limit,
            FILL.name: present.fill,
        }

    def above(self) -> list[Widget]:
        return [Heading("Change the room")]

    def buttons(self) -> list[Entry]:
        about = "Everyone must be ready again. A new First to starts a new match."
        return [Entry("Apply", self._apply, about, tone=Tone.GOOD)]

    def _apply(self) -> Close | None:
        try:
            room_form = self._room_form(self._least)
        except InputError as error:
            self.problem = str(error)
            return None
        self._client.change_room(room_form)
        return Close()
