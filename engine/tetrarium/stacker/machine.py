"""The falling-block machine, as the rest of the program knows it. Play is imported only when a game starts."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, cast

from ..core.catalog import Catalog, pin_of
from ..core.errors import PluginError, TetrariumError
from ..core.game import Game, Mode, Outcome, fresh_seed
from ..core.machine import BPM, Machine, Merit, Player, Recording, Trial
from ..core.specs import Spec
from ..core.stepper import Stepper
from ..views.widgets import clock
from .rules.bot import Bot
from .rules.mode import RULE_KINDS, StackerMode
from .rules.part import PartSpec
from .rules.revisions import MACHINE_REVISION
from .rules.ruleset import resolve
from .rules.specs import PieceSet, Preset

if TYPE_CHECKING:
    from .rules.setup import Setup
    from .sim.match import Match

_UNITS = {"score": "{:,} points", "lines": "{} lines", "sent": "{} sent", "max_combo": "combo of {}"}
_TRIAL_MODE = "free-for-all"


def _match(catalog: Catalog, setup: "Setup", revision: int) -> Game:
    from .sim.match import Match

    return Match(catalog, setup, revision)


class StackerMachine(Machine):
    default_bot = "greedy"

    def check(self, catalog: Catalog, mode: Mode) -> None:
        if not isinstance(mode, StackerMode):
            raise TypeError("a mode of this machine must be a StackerMode")
        resolve(catalog, mode, mode.resolve_options(catalog, {}))

    def set_up(
        self, catalog: Catalog, mode: Mode, options: Mapping[str, object], seed: int | None, player: Player
    ) -> Any:
        from .bots.runner import bot_setup
        from .rules.setup import SeatSetup, line_up

        seed = fresh_seed() if seed is None else seed
        if player.bot:
            return bot_setup(catalog, mode.id, seed, options, player.bot, player.bpm)
        seat = SeatSetup(player.name[:100], bpm=player.bpm)
        return line_up(catalog, cast("StackerMode", mode), seed, options, lambda count: [seat] * count)

    def encode(self, game: Game) -> Mapping[str, object]:
        from .recording import encode

        return encode(game)

    def decode(self, data: bytes) -> Recording:
        from .recording import decode

        return decode(data)

    def autoplay(self, game: Game, player: Player, until: int) -> Sequence[PluginError]:
        from .bots.runner import Runner

        runner = Runner(game.catalog, cast("Match", game))
        runner.finish(until)
        return runner.bot_failures

    def steps_in(self, game: Game) -> int:
        return sum(seat.pieces for seat in cast("Match", game).result().seats)

    def merit(self, game: Game) -> Merit:
        match = cast("Match", game)
        result, setup, measure = match.result(), match.setup, match.mode.best
        seat, won = result.seats[0], result.outcome is Outcome.WON
        if measure == "fastest" and not won and any(pin.id == "core:clear-lines" for pin in match.pins):
            measure = "lines"  # it has no time, but stays listed, below every win
        if measure in _UNITS:
            value, headline = float(getattr(seat, measure)), _UNITS[measure].format(getattr(seat, measure))
        else:
            value, headline = seat.time * (-1 if measure == "fastest" else 1), clock(seat.time, 2)
        headline += f", {seat.summary}" * bool(seat.summary)
        counts = won or (measure != "fastest" and result.outcome is not Outcome.UNFINISHED)
        division = "online" + " bot" * bool(setup.seats[setup.viewpoint].bot)
        return Merit(value if counts else None, headline, seat, division * setup.online)

    def _stepper(self, game: Game, bpm: int | None) -> Stepper:
        from .bots.stepper import MatchStepper

        return MatchStepper(game, self.game, bpm or game.setup.seats[game.setup.viewpoint].bpm or BPM.default)

    def _trial(self, catalog: Catalog, spec: Spec) -> Trial | None:
        if isinstance(spec, Preset):
            catalog, mode = catalog.copy(), StackerMode("on-trial", "On trial", preset=spec.id)
            catalog.add(catalog.owner(spec), [mode])
            return Trial(catalog, catalog.name_for(spec, Mode, mode.id))
        if isinstance(spec, Bot):
            return Trial(catalog, _TRIAL_MODE, {"opponents": 1}, catalog.name(spec))
        kinds = {**RULE_KINDS, "parts": PartSpec}
        setting = next((name for name, kind in kinds.items() if isinstance(spec, kind)), None)
        if setting is None:
            return None
        # A rule or part may suit only the width or the pieces of the mode that it was written for.
        for own in catalog.all(Mode):
            is_own = isinstance(own, StackerMode) and catalog.owner(own) == catalog.owner(spec)
            if is_own and pin_of(spec) in self.start(catalog, own, {}, 1, Player("")).pins:
                return Trial(catalog, own.id)
        width = 12 if isinstance(spec, PieceSet) else 10
        return Trial(catalog, _TRIAL_MODE, {"opponents": 1, setting: catalog.full_name(spec), "width": width})

    def _classes_in(self, catalog: Catalog, spec: Spec) -> Sequence[type]:
        if not isinstance(spec, StackerMode):
            return [spec.build] if isinstance(spec, PartSpec) else []
        listed = {each.build for each in catalog.every_revision(PartSpec)}
        parts = (*spec.parts, *spec.player_parts, *spec.opponent_parts)
        return [type(part) for part in parts if type(part) not in listed]

    def _bot_names(self, catalog: Catalog) -> Mapping[str, str]:
        return {bot.id: bot.description for bot in catalog.all(Bot)}

    def _audit(self, game: Game) -> None:
        from .sim.workload import STOPPED

        seats = cast("Match", game).result().seats
        for seat in seats:
            if seat.reason.startswith(STOPPED):
                raise TetrariumError(f"it cannot be played: {seat.reason.removeprefix(STOPPED)}")
        if not seats[0].pieces:
            cause = "the round ends before a piece is placed" if game.over else "no piece can be placed"
            raise TetrariumError(
                f"it cannot be played: {cause}{f' ({seats[0].reason})' * bool(seats[0].reason)}"
            )


STACKER = StackerMachine(
    "stacker", _match, step="piece", revision=MACHINE_REVISION, description="Falling blocks, alone or versus."
)
