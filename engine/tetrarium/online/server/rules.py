"""Turns a room's form into the rules of its rounds."""

from collections.abc import Sequence

from msgspec.structs import replace

from ...core.catalog import Catalog
from ...core.errors import InputError, either, plain
from ...core.options import Whole
from ...plugins.packs import parse_pack
from ...stacker.rules.bot import Bot
from ...stacker.rules.setup import SeatSetup, Setup, line_up
from ...stacker.sim.match import Match, stacker_mode
from ...stacker.sim.series import MOST_WINS
from ...storage.replays import Packs, specs_and_packs
from ...tools.tbp.engines import OWNER as ENGINES
from ..protocol import limits
from ..protocol.messages import Entered, RoomForm, line

BPM_LIMIT = Whole(
    "bpm_limit", 0, 0, 1000, step=10, help="placing pieces faster lowers your spawn; 0 is no limit"
)
FILL = Whole(
    "bots_fill_to", 0, 0, limits.MOST_ROOM_BOTS + 1, help="bots join until a round has this many seats"
)
LEAST = Whole("players", 0, 0, limits.MOST_MEMBERS)
FIRST_TO = Whole("first_to", 0, 0, MOST_WINS)
_LARGEST_PACKS = limits.LARGEST_REQUEST - 8000  # bytes together, so that the form still fits a request
# The room decides these.
ROOM_OPTIONS = ("opponents", "players", "allied")


class RoomRules:
    """Raises InputError for a room form that cannot be played."""

    def __init__(self, installed: Catalog, room_form: RoomForm) -> None:
        self.catalog = catalog = _with_pack(installed, room_form)
        self.mode = stacker_mode(catalog, room_form.mode)
        self._fill: int = FILL.parse(room_form.fill)
        self._bpm_limit: int = BPM_LIMIT.parse(room_form.bpm_limit)
        self.first_to: int = FIRST_TO.parse(room_form.first_to)
        for name in room_form.options:
            if name.lower() in ROOM_OPTIONS:
                raise InputError(f"{name} cannot be set in a room, whose members take the seats")
        self._options = self.mode.resolve_options(catalog, room_form.options)
        self._changed = {name.lower() for name in room_form.options}
        values = self.mode.values(catalog, self._options)
        # Or any guest could make the machine that hosts the room start its owner's programs.
        if catalog.owner(catalog.used_by(self.mode, Bot, opponent := values["opponent_bot"])) == ENGINES:
            raise InputError(
                f"a server runs no engine; bring {opponent} into the room with `join --bot {opponent}`"
            )
        self.teams: int = values["teams"]
        if self._bpm_limit:
            self._add_part("core:speed-limit", "a BPM limit", {"core:speed-limit.bpm": str(self._bpm_limit)})
        if self._fill and "opponents" not in self._options:
            raise InputError(f"{self.mode.title} has no seats for bots to fill")
        if self._fill and self.teams == 1 and "parts" in self._options:  # or people would wait for the bots
            self._add_part("core:end-with-players", "bots", {})
        trial = Match(catalog, self.setup([SeatSetup("")], seed=0))
        self.bots = len(trial.seats) - 1  # at the most
        if self.bots > limits.MOST_ROOM_BOTS or (self.bots and values["opponent_bpm"] > limits.FASTEST_BOT):
            raise InputError(
                f"a room may have {limits.MOST_ROOM_BOTS} bots, at up to {limits.FASTEST_BOT} BPM"
            )
        self.least: int = LEAST.parse(room_form.least) or (1 if self.bots else 2)
        self.most = limits.MOST_MEMBERS - (0 if self._fill else self.bots)
        self._specs, self._packs = specs_and_packs(catalog, trial.pins)
        self._bot_names: dict[int, list[str]] = {}
        self._trial = trial.setup
        self._form = replace(room_form, mode=catalog.full_name(self.mode), pack="", other_packs={})

    def _add_part(self, part: str, purpose: str, options: dict[str, str]) -> None:
        if "parts" not in self._options:
            raise InputError(f"{self.mode.title} cannot be played with {purpose}")
        self._options |= {"parts": f"{self._options['parts']},{part}", **options}

    def setup(self, people: Sequence[SeatSetup], seed: int) -> Setup:
        options = dict(self._options)
        if "opponents" in options:
            options["opponents"] = str(max(0, self._fill - len(people)))
        # they need someone to beat
        if len({seat.team for seat in people}) == 1 and len(people) >= self._fill:
            people = [replace(seat, team=None) for seat in people]
        return replace(line_up(self.catalog, self.mode, seed, options, lambda _: people), online=True)

    def bot_names(self, people: int) -> list[str]:
        """Of the bots that would join so many people."""
        if self.bots and people not in self._bot_names:
            seats = self.setup([SeatSetup("")] * people, seed=0).seats
            self._bot_names[people] = [line(seat.name) for seat in seats[people:]]
        return self._bot_names.get(people, [])

    def carried(self, room_form: RoomForm) -> RoomForm:
        """The room form as another machine can read it: by its mode's full name, with the packs that it draws on."""
        room_form = replace(room_form, mode=self.catalog.full_name(self.mode))
        if room_form.pack or not self._packs:
            return room_form
        owner = self.catalog.owner(self.mode)
        name = owner if owner in self._packs else next(iter(self._packs))
        if sum(len(text.encode()) for text in self._packs.values()) > _LARGEST_PACKS:
            raise InputError(
                f"a room's rule packs may take {_LARGEST_PACKS // 1000} kB, "
                f"and {either(self._packs, 'and')} take more"
            )
        others = {other: text for other, text in self._packs.items() if other != name}
        return replace(room_form, pack=self._packs[name], pack_name=name, other_packs=others)

    def told(self, room: str) -> Entered:
        words = [
            *[f"first to {self.first_to}"] * bool(self.first_to),
            *[f"limit {self._bpm_limit} BPM"] * bool(self._bpm_limit),
            *[f"bots fill {self._fill} seats"] * bool(self._fill),
            *(f"{name}={value}" for name, value in self._options.items() if name in self._changed),
        ]
        title, rules = line(self.mode.title), line(", ".join(words))
        return Entered(room, title, rules, self.teams, self._specs, self._packs, self._form, self._trial)


def _with_pack(installed: Catalog, room_form: RoomForm) -> Catalog:
    if not room_form.pack:
        return installed
    return with_packs(installed, {**room_form.other_packs, room_form.pack_name: room_form.pack})


def with_packs(installed: Catalog, packs: Packs) -> Catalog:
    """A copy that also has these rule packs."""
    catalog = installed.copy()
    for name, text in packs.items():
        catalog.carry(plain(name), text, parse_pack(text, f"the rule pack {plain(name[:60])}"))
    for name in packs:
        catalog.derive(plain(name))
    return catalog
