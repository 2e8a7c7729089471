"""The roguelike machine, as the rest of the program knows it. NumPy is imported only when a game starts."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, cast

import msgspec

from ..core.catalog import Catalog
from ..core.errors import InputError, PluginError, TetrariumError
from ..core.game import Game, GameSetup, Mode
from ..core.machine import BPM, Machine, Merit, Player, Recording, Trial
from ..core.names import bare_id
from ..core.specs import Spec, guarded
from ..core.stepper import Stepper
from .explorer import Explorer
from .setup import MACHINE_REVISION, MoveLog
from .specs import Creature, Item, LevelGenerator, RoguelikeMode, Trap

if TYPE_CHECKING:
    from .run import Run


class _Written(msgspec.Struct):
    setup: GameSetup
    moves: bytes


def _run(catalog: Catalog, setup: GameSetup, revision: int, state: bytes | None = None) -> "Run":
    from .run import Run

    return Run(catalog, setup, revision, state)


class RoguelikeMachine(Machine):
    default_bot = "explorer"

    def check(self, catalog: Catalog, mode: Mode) -> None:
        if not isinstance(mode, RoguelikeMode):
            raise TypeError("a mode of this machine must be a RoguelikeMode")
        mode.content(catalog)

    def set_up(
        self, catalog: Catalog, mode: Mode, options: Mapping[str, object], seed: int | None, player: Player
    ) -> Any:
        if (date := mode.resolve_options(catalog, options).get("daily", "off")) != "off":
            if seed not in (None, int(date)):
                raise InputError(f"a daily game's seed is its date, {date}, so leave out the seed {seed}")
            seed = int(date)
        return super().set_up(catalog, mode, options, seed, player)

    def encode(self, game: Game) -> Mapping[str, object]:
        return {"setup": game.setup, "moves": bytes(cast("Run", game).history)}

    def decode(self, data: bytes) -> Recording:
        written = msgspec.msgpack.decode(data, type=_Written)
        return Recording(written.setup, MoveLog(written.moves), len(written.moves))

    def shortcut(self, game: Game) -> bytes:
        return cast("Run", game).pack()

    def resume(self, catalog: Catalog, recording: Recording, revision: int, shortcut: bytes) -> Game:
        run = _run(catalog, recording.setup, revision, shortcut)
        run.history[:] = cast("MoveLog", recording.log).moves
        return run

    def autoplay(self, game: Game, player: Player, until: int) -> Sequence[PluginError]:
        run, bot = cast("Run", game), game.catalog.get(Explorer, player.bot)
        culprit = game.catalog.culprit(bot)
        choose = guarded(culprit, bot.choose, "a Move", lambda move: isinstance(move, int))
        while not run.over and run.time < until:
            if not run.act(choose(run.view())):
                raise PluginError(f"{culprit} asked for a move that cannot be made")
        return ()

    def merit(self, game: Game) -> Merit:
        result = cast("Run", game).result()
        return Merit(result.levels * 1e9 - result.turns, f"{result.levels} levels, {result.turns} turns")

    def _stepper(self, game: Game, bpm: int | None) -> Stepper:
        from .stepper import RunStepper

        return RunStepper(game, self.game, BPM.default)

    def _trial(self, catalog: Catalog, spec: Spec) -> Trial | None:
        if not isinstance(spec, Creature | Item | Trap | LevelGenerator | Explorer):
            return None
        catalog, level = catalog.copy(), spec.id if isinstance(spec, LevelGenerator) else "tetraworld:pits"
        crowd = (
            [replace(spec, id="on-trial", numbers={"pits": (9, 9)})]
            if isinstance(spec, Creature | Trap)
            else []
        )
        mode = RoguelikeMode(
            "on-trial",
            "On trial",
            levels=[level],
            creatures=[each.id for each in crowd if isinstance(each, Creature)],
            traps=[each.id for each in crowd if isinstance(each, Trap)],
            items=[name for name in catalog.seen_by(spec).ids(Item) if name == bare_id(name)],
        )
        catalog.add(catalog.owner(spec), [mode, *crowd])
        bot = catalog.name(spec) if isinstance(spec, Explorer) else ""
        return Trial(catalog, catalog.name_for(spec, Mode, mode.id), bot=bot)

    def _bot_names(self, catalog: Catalog) -> Mapping[str, str]:
        return {bot.id: bot.description for bot in catalog.all(Explorer)}

    def _audit(self, game: Game) -> None:
        from .proof import flaw_in

        if flaw := flaw_in(_run(game.catalog, game.setup, game.revision).world.level):
            raise TetrariumError(f"a level cannot be won: {flaw}")


ROGUELIKE = RoguelikeMachine(
    "roguelike",
    _run,
    step="turn",
    revision=MACHINE_REVISION,
    description="Levels with four dimensions of space.",
)
