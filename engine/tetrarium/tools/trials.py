"""Puts a plugin's spec through a short game, and checks that the game is a function of its inputs."""

from collections.abc import Callable
from dataclasses import is_dataclass
from typing import Any

from msgspec import Struct, to_builtins

from ..core.basic_game import BasicGame
from ..core.catalog import Catalog
from ..core.errors import TetrariumError, quoted
from ..core.game import Game, Mode
from ..core.machine import Machine, Player, Recording, Trial, machine_of, play_through
from ..core.specs import Spec
from ..core.timers import NEVER
from ..plugins.places import place_of_code
from ..storage.playback import Playback
from ..storage.replays import decode_replay, encode_replay, game_of

_SEED = 1
_BPM = 240
_MILLISECONDS, _TURNS = 40_000, 120
_LONG_GAME = 15  # times as long, shared among its seats
_LOOKS = 24  # at which a game is drawn and snapshotted


def try_in_a_game(catalog: Catalog, spec: Spec, draw: Callable[[Game], None]) -> str | None:
    """Raises what is wrong. Returns the hash of the game that was played; None if the spec takes no part in games."""
    if isinstance(spec, Mode):
        trial: Trial | None = Trial(catalog, catalog.name(spec))
    else:
        trial = next(filter(None, (machine._trial(catalog, spec) for machine in catalog.all(Machine))), None)
    if trial is None:
        return None
    game, twin = played(trial), played(trial)
    machine, expected = machine_of(game.catalog, game.mode), game.digest()
    if isinstance(spec, Mode) or not game.real_time:  # a mode may hold something back for later
        seats = len({entry.seat for entry in game.log}) or 1
        machine._audit(played(trial, max(1, _LONG_GAME // seats)) if isinstance(spec, Mode) else game)
    replay = decode_replay(encode_replay(game, expected), game.catalog)
    playback, snapshots = Playback(game_of(replay), replay.recording), []
    for time in (*range(game.start - 1, game.time, max(1, game.time // _LOOKS)), game.time):
        playback.seek(time)
        _refuse_floats(playback.game)
        draw(playback.game)
        snapshots.append(_snapshot(playback.game))
    if not expected == twin.digest() == playback.game.digest():
        raise TetrariumError(
            "the same seed and inputs gave two different games: keep state where you are told to, take chance from "
            "the `random` that you are given, and change nothing while the game is shown"
        )
    for snapshot in snapshots[-2::-7]:
        twin = game_of(replay)
        twin.restore(snapshot)
        play_through(twin, Recording(game.setup, game.log[len(twin.log) :], game.time))
        if twin.digest() != expected:
            raise TetrariumError(
                "a game restored from a snapshot went on differently: keep all state in a part's `memory`, "
                "a creature's `notes` or a game's `state`"
            )
    return expected


def played(trial: Trial, lengths: int = 1) -> Game:
    mode = trial.catalog.get(Mode, trial.mode)
    machine = machine_of(trial.catalog, mode)
    player = Player("Trial", trial.bot or machine.default_bot, _BPM)
    game = machine.start(trial.catalog, mode, trial.options, _SEED, player)
    watch_inputs(game)
    for failure in machine.autoplay(game, player, lengths * (_MILLISECONDS if game.real_time else _TURNS)):
        raise failure
    _refuse_floats(game)
    if isinstance(game, BasicGame) and not game.real_time and game.deadline != NEVER:
        raise TetrariumError("it sets an alarm, which never rings unless the game has `real_time = True`")
    return game


def watch_inputs(game: Game) -> None:
    """Makes a BasicGame raise at an input that would spoil its replay."""
    if not isinstance(game, BasicGame):
        return
    play, usual = game.play, type(machine_of(game.catalog, game.mode)).decode is Machine.decode

    def watched(given: Any) -> Any:
        before, events = game.digest(), play(given)
        _refuse_floats(game)
        if events is None and game.digest() != before:
            fault = (
                "changed the game but returned None, which refuses an input: return [] if there are no events"
            )
        elif events is not None and not isinstance(events, list | tuple):
            fault = f"must return a list of events or None, not {quoted(events)}"
        elif events is not None and usual and (isinstance(given, bool) or not isinstance(given, str | int)):
            fault = "took an input that no replay or save can hold: use a text or a whole number"
        else:
            return events
        raise TetrariumError(f"play({quoted(given)}) {fault}{place_of_code(type(game).play)}")

    vars(game)["play"] = watched


def _refuse_floats(game: Game) -> None:
    """Arithmetic on floats may come out differently on another computer, and so would the replay."""
    if isinstance(game, BasicGame):
        for name, value in (("state", game.state), ("score", game.score), ("deadline", game.deadline)):
            if found := _float_in(value):
                raise TetrariumError(
                    f"`{name}{found[0]}` is the float {found[1]}, which may differ between computers: "
                    "keep whole numbers, and divide with //"
                )


def _float_in(value: object) -> tuple[str, float] | None:
    """The first, with the subscripts that lead to it."""
    if isinstance(value, float):
        return "", value
    if isinstance(value, Struct) or is_dataclass(value):
        value = to_builtins(value)
    if isinstance(value, dict | list | tuple | set | frozenset):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            if not isinstance(each, int | str) and (found := _float_in(each)):
                return f"[{quoted(key)}]{found[0]}", found[1]
    return None


def _snapshot(game: Game) -> object:
    try:
        return game.snapshot()
    except (TypeError, ValueError) as error:
        raise TetrariumError(f"the game cannot be snapshotted: {error}") from error
