"""What clients ask and what servers tell, as MessagePack. Decoding checks every type and bound."""

import re
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from ...core.errors import TetrariumError, plain
from ...core.options import CODE_POINTS_A_CHARACTER
from ...plugins.packs import LARGEST_PACK
from ...stacker.rules.handling import Handling
from ...stacker.rules.inputs import CODED_KEYS
from ...stacker.rules.mode import MAX_SEATS, MAX_TEAMS
from ...stacker.rules.revisions import MACHINE_REVISION
from ...stacker.rules.ruleset import MAX_ATTACK
from ...stacker.rules.setup import Setup
from ...stacker.sim.series import Series
from ...storage.replays import Packs, Specs
from . import limits

# Raised with any change below. Hello's first field and Goodbye never change, so that a mismatch can be told.
PROTOCOL = 2

_PLAIN = "\\A[^\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]*\\Z"  # nothing that steers a terminal
_LONGEST_LINE = 1000
WORKER_NAME = r"\A[a-z0-9-]{0,32}\Z"

Name = Annotated[str, Meta(max_length=limits.LONGEST_NAME * CODE_POINTS_A_CHARACTER, pattern=_PLAIN)]
Line = Annotated[str, Meta(max_length=_LONGEST_LINE, pattern=_PLAIN)]
Typed = Annotated[str, Meta(max_length=_LONGEST_LINE)]  # checked later, so that its sender is told the rule
Worker = Annotated[str, Meta(pattern=WORKER_NAME)]
Count = Annotated[int, Meta(ge=0, le=2**31)]
SeatIndex = Annotated[int, Meta(ge=0, lt=MAX_SEATS)]
Lines = Annotated[int, Meta(ge=1, le=MAX_ATTACK)]
Team = Annotated[int, Meta(ge=0, le=MAX_TEAMS)]  # 0 for any
Time = Annotated[int, Meta(ge=-limits.COUNTDOWN, le=limits.LONGEST_ROUND + 60_000)]  # on the round's clock
# A key's code, or a negative number for accepting that many lines. In a relay, text is a forfeit's reason.
Code = Annotated[int, Meta(ge=-MAX_ATTACK, lt=len(CODED_KEYS))]


class ProtocolError(TetrariumError):
    """The other side has sent something that no sound program would."""


class _Message(Struct, frozen=True, array_like=True, tag=True):
    pass


class RoomForm(Struct, frozen=True):
    """What a room's maker chooses, and its host may change."""

    mode: Typed
    options: Annotated[dict[Typed, Typed], Meta(max_length=100)] = {}
    pack: Annotated[str, Meta(max_length=LARGEST_PACK)] = ""
    pack_name: Annotated[str, Meta(min_length=1, max_length=255, pattern=_PLAIN)] = "room-pack"
    bpm_limit: Count = 0
    fill: Count = 0  # bots take seats until there are this many
    least: Count = 0  # people that a round waits for; 0 for two, or one if there are bots
    other_packs: Packs = {}  # by name: those whose rules and bases the first one draws on
    first_to: Count = 0  # wins that decide a match; 0 for rounds without end


class Hello(_Message, frozen=True):
    protocol: int
    name: Typed = ""
    token: Annotated[bytes, Meta(max_length=64)] = b""
    bot: bool = False  # it says that a program plays for it


class Pulse(_Message, frozen=True):
    sent: int


class Browse(_Message, frozen=True):
    pass


class Resume(Struct, frozen=True):
    round: Count
    known: Annotated[list[Count], Meta(max_length=MAX_SEATS)]  # how much of each seat's log has arrived


SpawnTurns = Annotated[dict[Name, Annotated[int, Meta(ge=0, le=3)]], Meta(max_length=32)]


class Enter(_Message, frozen=True):
    """With a room form, makes the room if there is none; `fresh` refuses one that there is."""

    room: Typed
    password: Typed = ""
    room_form: RoomForm | None = None
    fresh: bool = False
    handling: Handling = Handling()
    spawn_turns: SpawnTurns = {}
    resume: Resume | None = None


class Leave(_Message, frozen=True):
    pass


class Readiness(_Message, frozen=True):
    ready: bool = False
    watching: bool = False
    team: Team = 0


class Adjust(_Message, frozen=True):
    """A member's settings, from the next round on."""

    handling: Handling = Handling()
    spawn_turns: SpawnTurns = {}


class Change(_Message, frozen=True):
    """The host's, between rounds."""

    room_form: RoomForm


class Start(_Message, frozen=True):
    pass


class Resign(_Message, frozen=True):
    pass


class Remove(_Message, frozen=True):
    name: Name


class Say(_Message, frozen=True):
    text: Typed


class Moves(_Message, frozen=True):
    """A seat's inputs since its last report. None will follow that is earlier than `clock`."""

    round: Count
    epoch: Count
    clock: int
    inputs: Annotated[list[tuple[int, Code]], Meta(max_length=limits.INPUT_BURST)]
    hash: Annotated[str, Meta(max_length=32)] = ""


class Welcome(_Message, frozen=True):
    """The modes go by their full names."""

    modes: Annotated[list[Line], Meta(max_length=5000)]
    worker: Worker = ""


class Goodbye(_Message, frozen=True):
    """Why the connection is about to close. `mistake` means that it was something that the user gave."""

    reason: Line
    mistake: bool = False


class Notice(_Message, frozen=True):
    text: Line


class Outside(_Message, frozen=True):
    """Why the client is in no room: it was refused, or removed."""

    reason: Line


class Elsewhere(_Message, frozen=True):
    """Ask that worker, or with no name, any other."""

    worker: Worker


class Listing(Struct, frozen=True):
    name: Name
    mode: Line
    members: Count
    playing: bool
    locked: bool


class Leader(Struct, frozen=True):
    name: Name
    rating: int
    rounds: Count
    wins: Count


class Lobby(_Message, frozen=True):
    rooms: Annotated[list[Listing], Meta(max_length=2000)]
    leaders: Annotated[list[Leader], Meta(max_length=200)]
    bot_leaders: Annotated[list[Leader], Meta(max_length=200)]


class Entered(_Message, frozen=True):
    """The room and its rules. It comes again whenever the host changes them."""

    room: Name
    mode: Line
    rules: Line  # in words
    teams: Team
    specs: Specs
    packs: Packs
    room_form: RoomForm  # without its packs
    setup: Setup  # of a round for one nameless person and the room's bots
    resumed: bool = False  # the round that the client was following goes on


class Attendee(Struct, frozen=True, array_like=True):
    name: Name
    readiness: Readiness
    present: bool
    seated: bool  # in the round that is being played
    wins: Count
    points: Count
    rating: int  # a bot's is among bots
    bot: bool


class Roster(_Message, frozen=True):
    host: Name
    attendees: Annotated[list[Attendee], Meta(max_length=limits.MOST_MEMBERS)]
    least: Annotated[int, Meta(ge=0, le=limits.MOST_MEMBERS)]
    rounds: Count
    starts_in: Count | None
    series: Series | None  # in a room that plays matches
    bots: Annotated[list[Line], Meta(max_length=limits.MOST_ROOM_BOTS)]  # that would join the players now

    @property
    def players(self) -> list[Attendee]:
        """Those whom a round waits for."""
        return [each for each in self.attendees if each.present and not each.readiness.watching]


class Said(_Message, frozen=True):
    name: Name
    text: Line


class Begin(_Message, frozen=True):
    round: Count
    setup: Setup
    seat: SeatIndex | None
    now: Time
    steering: bool  # false for one who comes late, whose seat the server runs until a correction
    revision: Count = MACHINE_REVISION  # of the machine
    series: Series | None = None  # as the round began
    guest_bots: Annotated[list[SeatIndex], Meta(max_length=MAX_SEATS)] = []  # members that are programs

    def __post_init__(self) -> None:
        setup = self.setup
        if setup.start or not setup.online or (self.seat or 0) >= len(setup.seats):
            raise ValueError("its setup is not an online round's")
        if not all(re.match(_PLAIN, seat.name) for seat in setup.seats):
            raise ValueError("a name is not plain text")


class Relay(_Message, frozen=True):
    """Every input before `settled` has been told, so the round can be judged that far."""

    now: Time
    settled: Time
    clocks: Annotated[list[Time], Meta(max_length=MAX_SEATS)]
    inputs: list[tuple[SeatIndex, list[tuple[Time, Code | Line]]]]
    attacks: list[tuple[SeatIndex, SeatIndex, Lines]]


class Offer(_Message, frozen=True):
    lines: Lines


class Correction(_Message, frozen=True):
    """The seat stands as the relays have told, and is the client's to steer again."""

    epoch: Count
    reason: Line


class Verdict(_Message, frozen=True):
    hash: Line


class Halt(_Message, frozen=True):
    """The rules have failed, so the round ends with no result. The room goes on."""

    reason: Line


RoomRequest = Leave | Readiness | Adjust | Start | Resign | Remove | Say
Request = Hello | Pulse | Browse | Enter | Change | Moves | RoomRequest
RoundNews = Relay | Offer | Correction | Verdict
News = (
    Welcome
    | Goodbye
    | Pulse
    | Notice
    | Outside
    | Elsewhere
    | Lobby
    | Entered
    | Roster
    | Said
    | Begin
    | Halt
    | RoundNews
)

encode = msgspec.msgpack.Encoder().encode
_REQUESTS, _NEWS = msgspec.msgpack.Decoder(Request), msgspec.msgpack.Decoder(News)


def read_request(data: bytes) -> Request:
    request: Request = _read(_REQUESTS, data)
    return request


def read_news(data: bytes) -> News:
    news: News = _read(_NEWS, data)
    return news


def _read(decoder: msgspec.msgpack.Decoder[Any], data: bytes) -> Any:
    try:
        return decoder.decode(data)
    except (ValueError, RecursionError) as error:
        raise ProtocolError(f"a message could not be read ({line(str(error))[:150]})") from None


def line(text: str) -> str:
    """Any text, made fit to send as a Line."""
    return plain(text[:_LONGEST_LINE])[:_LONGEST_LINE]
