"""A game of any machine, stepped from Python."""

import operator
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import msgspec

from ..core.catalog import Catalog
from ..core.errors import InputError, quoted, unknown
from ..core.game import SEED, Game, Mode
from ..core.machine import BPM, Player, blaming, machine_of, play_up_to
from ..core.options import Whole, flattened
from ..core.stepper import Stepper, illegal
from ..plugins.loader import load_plugins
from ..storage.replays import read_replay, require_recorded_end, write_replay
from ..views.plain_text import plain_text
from ..views.presenter import presenter_of
from .testing import catalog_of

_WAIT = Whole("the time to advance, in ms,", 0, 0, 6 * 60 * 60 * 1000)
# A game of turns keeps a snapshot for each of its latest moves, but before those for only one move in so many.
_SNAPSHOT_SPACING = 16


class _NothingToPopError(InputError, IndexError):
    pass


@dataclass(slots=True, eq=False, repr=False)
class _Pushed:
    """A move, and the game before it. Copies of a game share these."""

    move: Any
    before: Any  # a snapshot; None if it is to be worked out from an earlier one
    previous: "_Pushed | None"
    number: int
    follows: bool  # nothing but the previous move leads here from the snapshot before that


class SteppedGame:
    """A game that a program plays, move by move or key by key. `start` and `load` give one.

    Bots play the other seats. Time passes only in `push` and `advance`.

    >>> game = tetrarium.start("sprint", seed=1)
    >>> move = game.moves()[0]
    >>> game.push(move)
    >>> game.time, game.result()["seats"][0]["pieces"]
    (600, 1)
    >>> game.pop() == move
    True
    """

    def __init__(self, stepper: Stepper) -> None:
        self._stepper = stepper
        self._machine = machine_of(stepper.game.catalog, stepper.game.mode)
        self._last: _Pushed | None = None
        self._only_pushed = False  # since the last push

    @property
    def over(self) -> bool:
        """Whether the game has ended for the player. Other seats may still be playing."""
        return self._stepper.over

    @property
    def time(self) -> int:
        """The present millisecond or, in a game of turns, the turns taken."""
        return self._stepper.game.time

    @property
    def move_stack(self) -> list[Any]:
        """The moves that have been pushed, and not popped, from the first."""
        moves, pushed = [], self._last
        while pushed is not None:
            moves.append(pushed.move)
            pushed = pushed.previous
        return moves[::-1]

    def moves(self) -> list[Any]:
        """The legal moves; none once it is over.

        For falling blocks they are Placements, with and without hold, and for a roguelike Moves.
        """
        with self._blaming():
            return [] if self.over else self._stepper.moves()

    def view(self) -> Any:
        """What the player sees: a SeatView for falling blocks, and a Knowledge for a roguelike."""
        with self._blaming():
            return self._stepper.game.view()

    def situation(self) -> Any:
        """What a bot in the player's seat would be handed: a Situation for falling blocks, and else the `view`."""
        with self._blaming():
            return self._stepper.situation()

    def push(self, move: Any) -> None:
        """Plays a move. Raises InputError, and changes nothing, if it is not legal.

        In a real-time game it takes one beat of the `bpm`, unless gravity locks the piece sooner.
        """
        if self.over:
            raise illegal(move, "the game is over")
        with self._or_unchanged() as before:
            self._stepper.push(move)
        number = self._last.number + 1 if self._last else 0
        self._last = _Pushed(move, before, self._last, number, self._only_pushed)
        self._only_pushed = True
        if not self._stepper.game.real_time:  # whose moves can be played again with no bot's help
            self._thin_out()

    def pop(self) -> Any:
        """Takes back the last push, with any keys and time since, and returns its move.

        Raises InputError, which is also an IndexError, if nothing has been pushed.
        """
        last = self._last
        if last is None:
            raise _NothingToPopError("there is no move to take back")
        since: list[_Pushed] = [last]
        while since[-1].before is None:
            assert since[-1].previous is not None
            since.append(since[-1].previous)
        self._stepper.restore(since[-1].before)
        while len(since) > 1:
            self._stepper.push(since.pop().move)
            since[-1].before = self._stepper.snapshot()
        self._last, self._only_pushed = last.previous, last.follows
        return last.move

    def press(self, action: str) -> None:
        """Taps a key such as "left", holds it down as "+left", or lets it go as "-left". No time passes.

        Raises InputError for an unknown action, and in a game of turns for one that cannot be played.
        """
        if not isinstance(action, str):
            raise InputError(f'an action is text such as "left" or "+left", not {quoted(action)}')
        stepper, action = self._stepper, action.strip().lower()
        with self._blaming():
            inputs = stepper.inputs_of(action)
            inputs = _bound_inputs(stepper.game, action) if inputs is None else inputs
            if stepper.game.real_time:
                for given in inputs:
                    stepper.apply(given)
            elif inputs:
                with self._or_unchanged():
                    if not [given for given in inputs if stepper.apply(given)]:
                        raise illegal(action, "the game is over" if self.over else "the game refuses it now")
        self._only_pushed = False

    def advance(self, milliseconds: int) -> None:
        """Lets time pass, with the keys as they are held. It does nothing in a game of turns."""
        with self._blaming():
            self._stepper.advance(_WAIT.parse(plain_whole(milliseconds)))

    def copy(self) -> Self:
        """A game that stands the same, bots and moves to take back included, and goes its own way from here."""
        with self._blaming():
            twin = type(self)(self._stepper.copy())
        twin._last, twin._only_pushed = self._last, self._only_pushed
        return twin

    def result(self) -> dict[str, Any]:
        """How the game stands, as `tetrarium run --json` prints it."""
        with self._blaming(), _settled(self._stepper.game) as game:
            text = msgspec.json.Encoder(decimal_format="number").encode(game.result())
        plain: dict[str, Any] = msgspec.json.decode(text)
        return plain

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the game so far as a replay, for `tetrarium replay` or `load`. Raises OSError if it cannot."""
        with self._blaming(), _settled(self._stepper.game) as game:
            write_replay(Path(path), game)

    def __str__(self) -> str:
        game = self._stepper.game
        with self._blaming():
            try:
                presenter = presenter_of(game.catalog, game.mode)
            except InputError:
                return str(game.view())
            return "\n".join(filter(None, map(plain_text, presenter.widgets(game.view()))))

    def __repr__(self) -> str:
        game = self._stepper.game
        moment = f"{game.time} ms" if game.real_time else f"turn {game.time}"
        return f"<{game.mode.id}, seed {game.setup.seed}, {'over' if self.over else 'playing'} at {moment}>"

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def _blaming(self) -> Any:
        return blaming(self._stepper.game.catalog, self._machine)

    @contextmanager
    def _or_unchanged(self) -> Iterator[Any]:
        """Gives a snapshot, and goes back to it if anything is raised."""
        with self._blaming():
            before = self._stepper.snapshot()
            try:
                yield before
            except BaseException:
                self._stepper.restore(before)
                raise

    def _thin_out(self) -> None:
        pushed = self._last
        for _ in range(_SNAPSHOT_SPACING):
            pushed = pushed and pushed.previous
        if pushed is not None and pushed.follows and pushed.number % _SNAPSHOT_SPACING:
            pushed.before = None


def start(
    mode: str,
    seed: int | None = None,
    options: Mapping[str, object] | None = None,
    *,
    bpm: int = BPM.default,
    plugins: Iterable[object] | None = None,
) -> SteppedGame:
    """Starts a game of any mode, with its countdown over. Raises InputError for a wrong argument.

    `seed` is a fresh one by default, and `options` are named as for `-o`. `bpm` is the pace of `push`, in moves a
    minute. The installed plugins are loaded unless `plugins` is given: then the built-in ones are, and those
    modules or paths of rule packs, as for `simulate`.

    >>> game = tetrarium.start("free-for-all", seed=1, options={"opponents": 1})
    >>> while not game.over:
    ...     game.push(game.moves()[0])
    >>> game.result()["outcome"]
    'lost'
    """
    return SteppedGame(new_stepper(catalog_for(plugins), mode, seed, options, bpm))


def load(
    path: str | os.PathLike[str], *, bpm: int | None = None, plugins: Iterable[object] | None = None
) -> SteppedGame:
    """The game of a replay, at its end, to look at or play on. Raises InputError if the replay does not verify.

    `bpm` and `plugins` are as for `start`. Falling blocks keep the pace that they were played at, by default.
    """
    replay, game = read_replay(Path(path), catalog_for(plugins))
    with blaming(game.catalog, replay.machine):
        play_up_to(game, replay.recording)
        with _settled(game):
            require_recorded_end(Path(path), replay, game)
        return SteppedGame(
            replay.machine._stepper(game, None if bpm is None else BPM.parse(plain_whole(bpm)))
        )


def catalog_for(plugins: Iterable[object] | None) -> Catalog:
    return load_plugins().catalog if plugins is None else catalog_of(plugins)


def new_stepper(
    catalog: Catalog, mode: str, seed: int | None, options: Mapping[str, object] | None, bpm: int
) -> Stepper:
    if not isinstance(mode, str):
        raise InputError(f'a mode is an id such as "sprint", not {quoted(mode)}')
    if not isinstance(options, Mapping | None):
        raise InputError(f"options must be a dict of values by name, not {quoted(options)}")
    spec, pace = catalog.get(Mode, mode), BPM.parse(plain_whole(bpm))
    machine, seed = machine_of(catalog, spec), None if seed is None else SEED.parse(plain_whole(seed))
    with blaming(catalog, machine):
        game = machine.start(catalog, spec, flattened(options or {}), seed, Player("Player", "", pace))
        stepper = machine._stepper(game, pace)
        stepper.begin()
    return stepper


def plain_whole(value: Any) -> Any:
    """NumPy's whole numbers as Python's."""
    return value if isinstance(value, bool) or not hasattr(value, "__index__") else operator.index(value)


@contextmanager
def _settled(game: Game) -> Iterator[Game]:
    """As a replay that stopped now would leave it. Afterwards the present moment is open for inputs again."""
    before = game.snapshot() if game.real_time else None
    try:
        game.close()
        yield game
    finally:
        if before is not None:
            game.restore(before)


def _bound_inputs(game: Game, action: str) -> list[Any]:
    presenter, name = presenter_of(game.catalog, game.mode), action.lstrip("+-")
    if name not in (known := [binding.action for binding in presenter.bindings]):
        raise unknown("action", name, known)
    strokes = {"+": [True], "-": [False]}.get(action[0], [True, False])
    return [given for down in strokes if (given := presenter.input_for(name, down)) is not None]
