"""A machine is one kind of game: it starts games, writes them down, lets bots play them and ranks them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import KW_ONLY, dataclass, field
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import Meta, Struct

from .catalog import Catalog
from .errors import InputError, PluginError, TetrariumError, quoted, unknown
from .game import Game, GameSetup, LogEntry, Mode, Outcome, fresh_seed
from .options import Whole
from .specs import Spec, describe, require_function
from .stepper import Stepper

BPM = Whole("bpm", 100, 10, 600, step=10, help="pieces a minute")
_SLICE = 10_000  # ms
_RANDOM_BOT = "random"


class Player(NamedTuple):
    """Who takes the player's seat: a person, or a bot that makes `bpm` moves a minute in a real-time game."""

    name: str
    bot: str = ""
    bpm: int = BPM.default


class Recording(NamedTuple):
    """A game as a file holds it: its setup, its log, and the time at which it stops."""

    setup: Any
    log: Sequence[LogEntry]
    end: int


class Merit(NamedTuple):
    """What the records keep of a game."""

    value: float | None  # higher is better, and a win beats any loss; None if it cannot be a best
    headline: str  # the value in words, such as "42 moves"
    stats: object = None  # more figures, as a struct or a dict; the game's result if None
    division: str = ""  # games are ranked only against those with the same options, and the same word here


class Trial(NamedTuple):
    """A game for `plugins check` to play."""

    catalog: Catalog
    mode: str
    options: Mapping[str, object] = {}
    bot: str = ""


class _Written(Struct):
    setup: GameSetup
    log: list[tuple[int, Annotated[int, Meta(ge=0, le=255)], str | int]]
    end: int


@dataclass(frozen=True)
class Machine(Spec):
    """A kind of game. Modes name it by its id.

    `game(catalog, setup, revision)` makes a Game; a subclass of BasicGame will do. `bots` are functions from a
    game's view to its next input, by name. The first is the default, and "random" picks among the game's `moves`.
    Raise `revision` when play changes, and have the game follow the revision that it is given.

    The methods suit a game for one player whose inputs are strings or whole numbers. Override any that do not.
    """

    kind = "machine"

    game: Callable[[Catalog, Any, int], Game]
    _: KW_ONLY
    bots: Mapping[str, Callable[[Any], Any]] = field(default_factory=dict)
    step: str = "move"  # what `tetrarium bench` gives the time for

    def validate(self) -> None:
        super().validate()
        require_function("game", self.game)
        for name, choose in self.bots.items():
            require_function(f"bot {quoted(name)}", choose)

    def check(self, catalog: Catalog, mode: Mode) -> None:
        """Raises if a mode cannot start. It is called whenever plugins are loaded, so it must be quick."""
        mode.resolve_options(catalog, {})

    def set_up(
        self, catalog: Catalog, mode: Mode, options: Mapping[str, object], seed: int | None, player: Player
    ) -> Any:
        """Settles all that a game starts from, with a fresh seed if none is given. Raises InputError."""
        resolved = mode.resolve_options(catalog, options)
        return GameSetup(mode.id, fresh_seed() if seed is None else seed, resolved, player.name[:100])

    def start(
        self, catalog: Catalog, mode: Mode, options: Mapping[str, object], seed: int | None, player: Player
    ) -> Game:
        """A new game, under the newest revision."""
        return self.game(catalog, self.set_up(catalog, mode, options, seed, player), self.revision)

    def encode(self, game: Game) -> Mapping[str, object]:
        """A game's setup and log, as plain data or structs, for a replay."""
        return {"setup": game.setup, "log": list(game.log), "end": game.time}

    def decode(self, data: bytes) -> Recording:
        """Reads what `encode` gave, from MessagePack with other keys beside its own. Raises ValueError."""
        written = msgspec.msgpack.decode(data, type=_Written)
        return Recording(written.setup, [LogEntry(*entry) for entry in written.log], written.end)

    def shortcut(self, game: Game) -> bytes:
        """What a save holds beside the log, so that `resume` need not play all of that again."""
        return b""

    def resume(self, catalog: Catalog, recording: Recording, revision: int, shortcut: bytes) -> Game:
        """A game as it stood when it was saved."""
        game = self.game(catalog, recording.setup, revision)
        play_through(game, recording)
        return game

    @property
    def default_bot(self) -> str:
        """Who plays when `run` or `bench` is given no bot."""
        return next(iter(self.bots), _RANDOM_BOT)

    def autoplay(self, game: Game, player: Player, until: int) -> Sequence[PluginError]:
        """Lets the player's bot play to the end, or to a time. Returns the failures that did not stop the game."""
        name = player.bot.lower()
        if name not in (*self.bots, _RANDOM_BOT):
            raise unknown("bot", name, [*self.bots, _RANDOM_BOT])
        while not game.over and game.time < until:
            given = self.bots[name](game.view()) if name in self.bots else _any_move(game)
            before = game.time
            if given is not None:
                game.apply(0, given)
            game.advance(min(until, before + 60_000 // player.bpm))
            if game.time == before and not game.over:
                cause = f"the game refused {quoted(given)}, as `play` does by returning None"
                if given is None:
                    cause = "it chose no input" if name in self.bots else "the game's `moves` lists none"
                raise PluginError(f"bot {name} of machine {self.id} cannot move on: {cause}")
        game.close()
        return ()

    def steps_in(self, game: Game) -> int:
        """How many of `step` a game has had."""
        return len(game.log)

    def merit(self, game: Game) -> Merit:
        """A game whose result has a `score` is ranked by that once it is over, and any other by how soon it was won."""
        result, time = game.result(), game.time - game.start
        if (score := getattr(result, "score", None)) is not None:
            return Merit(float(score) if game.over else None, f"{score:,} points")
        headline = f"{time / 1000:.2f} s" if game.real_time else f"{time} {self.step}{'s' * (time != 1)}"
        return Merit(-time if result.outcome is Outcome.WON else None, headline)

    def _stepper(self, game: Game, bpm: int | None) -> Stepper:
        """For `start` and `load`."""
        return Stepper(game, self.game, bpm or BPM.default)

    def _trial(self, catalog: Catalog, spec: Spec) -> Trial | None:
        """For `plugins check`: a game that puts a spec to use, if it is of a kind that only this machine knows."""
        return None

    def _classes_in(self, catalog: Catalog, spec: Spec) -> Sequence[type]:
        """For `plugins check`: the subclasses of this machine's own classes that a spec brings."""
        return ()

    def _bot_names(self, catalog: Catalog) -> Mapping[str, str]:
        """For completion, each with its description."""
        return dict.fromkeys([*self.bots, _RANDOM_BOT], "")

    def _audit(self, game: Game) -> None:
        """For `plugins check`: raises TetrariumError if a bot's game shows that its mode cannot be played."""
        if not game.log:
            at_once = game.over and game.time <= game.start
            cause = "it is over before the first move" if at_once else "its bot gives no input that it takes"
            raise TetrariumError(f"it cannot be played: {cause}")


def _any_move(game: Game) -> Any:
    moves = game.moves()
    return moves[int(game.digest()[:8], 16) % len(moves)] if moves else None


def machine_of(catalog: Catalog, mode: Mode) -> Machine:
    if not mode.machine:
        raise InputError(f"mode {mode.id} names no machine, so it cannot be played")
    return catalog.seen_by(mode).get(Machine, mode.machine)


def play_through(game: Game, recording: Recording) -> None:
    """Applies each logged input at its time, and stops at the recording's end. No events are kept."""
    if own_way := getattr(game, "_play_through", None):  # a built-in game's, in compiled code
        own_way(recording)
    else:
        play_up_to(game, recording)
        game.close()


def play_up_to(game: Game, recording: Recording) -> None:
    """Like `play_through`, but the last moment stays open for inputs."""
    advance, apply, end, now = game.advance, game.apply, recording.end, game.time
    for time, seat, given in recording.log:
        if time <= end:
            if time > now + _SLICE:
                _approach(game, time)
            advance(now := time)
            apply(seat, given)
    _approach(game, end)
    advance(end)


def _approach(game: Game, time: int) -> None:
    """Goes most of the way in slices, so that a long wait needs no more memory than a short one."""
    for stop in range(game.time + _SLICE, time, _SLICE) if game.real_time else ():
        game.advance(stop)


@contextmanager
def blaming(catalog: Catalog, spec: Spec) -> Iterator[None]:
    """Turns whatever a plugin's machine or presenter raises into an error that names it."""
    try:
        yield
    except Exception as error:
        if isinstance(error, TetrariumError) or catalog.is_built_in(spec):
            raise
        raise PluginError(f"{catalog.culprit(spec)} failed: {describe(error)}") from error
