"""Puts each of a plugin's specs through a short game."""

from collections.abc import Callable
from functools import partial

from tetrarium.core.catalog import Catalog, pin_of
from tetrarium.core.errors import TetrariumError
from tetrarium.core.game import Mode
from tetrarium.core.specs import Spec
from tetrarium.plugins.extensions import Frontend, MenuItem
from tetrarium.roguelike.specs import Explorer, LevelGenerator, RoguelikeMode, Thing
from tetrarium.stacker.bots.runner import bot_match
from tetrarium.stacker.rules.bot import Bot
from tetrarium.stacker.rules.mode import RULE_KINDS, StackerMode
from tetrarium.stacker.rules.part import PartSpec
from tetrarium.stacker.rules.specs import PieceSet, Preset
from tetrarium.stacker.sim.match import Match
from tetrarium.stacker.sim.view import SeatViewer
from tetrarium.stacker.sim.workload import STOPPED
from tetrarium.views.frames import Frame, Room
from tetrarium.views.screen import Command
from tetrarium_shell.layout.arena import lay_out_arena
from tetrarium_shell.layout.frame import TooSmallError
from tetrarium_shell.scene import ScreenScene

_SEED = 1
_BPM = 240
_BOT = "greedy"
_USUAL_MODE = "free-for-all"
_LENGTH = 40_000
_LONG_GAME = 600_000  # shared among its seats
_STEP = 1700  # ms between the moments at which a game is drawn and snapshotted


def try_spec(catalog: Catalog, spec: Spec) -> str | None:
    """Raises what is wrong. Returns the hash of the game that was played, if the spec takes part in games."""
    if catalog.get(type(spec), catalog.name(spec)).revision != spec.revision:
        catalog = catalog.pinned(catalog.recorded([pin_of(spec)]))
    if isinstance(spec, MenuItem):
        scene = ScreenScene(spec.open())
        for command in Command:
            _draw(catalog, partial(scene.frame, now=0))
            scene.command(command)
        return ""
    if isinstance(spec, RoguelikeMode | Thing | LevelGenerator | Explorer):
        from .roguelike_trials import try_roguelike

        return try_roguelike(catalog, spec, partial(_draw, catalog))
    if isinstance(spec, StackerMode):
        return _try_mode(catalog, catalog.name(spec))
    if isinstance(spec, Preset):
        catalog, trial = catalog.copy(), StackerMode("on-trial", "On trial", preset=spec.id)
        catalog.add(catalog.owner(spec), [trial])
        return _try_mode(catalog, catalog.name_for(spec, StackerMode, trial.id))
    if isinstance(spec, Bot):
        return _try_game(catalog, _USUAL_MODE, {"opponents": "1"}, catalog.name(spec))
    kinds = {**RULE_KINDS, "parts": PartSpec}
    setting = next((name for name, kind in kinds.items() if isinstance(spec, kind)), None)
    if setting is None:
        return None
    # A rule or part may suit only the width or the pieces of the mode that it was written for.
    for mode in catalog.all(Mode):
        is_own = isinstance(mode, StackerMode) and catalog.owner(mode) == catalog.owner(spec)
        if is_own and pin_of(spec) in bot_match(catalog, mode.id, _SEED, {}, _BOT, _BPM).match.rules.pins:
            return _try_game(catalog, mode.id, {}, _BOT)
    width = "12" if isinstance(spec, PieceSet) else "10"
    return _try_game(
        catalog, _USUAL_MODE, {"opponents": "1", setting: catalog.full_name(spec), "width": width}, _BOT
    )


def _try_mode(catalog: Catalog, mode: str) -> str:
    """A mode is also played for long enough to reach what it holds back for later."""
    runner = bot_match(catalog, mode, _SEED, {}, _BOT, _BPM)
    runner.finish(max(_LENGTH, _LONG_GAME // len(runner.match.seats)))
    seats = runner.match.result().seats
    for seat in seats:
        if seat.reason.startswith(STOPPED):
            raise TetrariumError(f"it cannot be played: {seat.reason.removeprefix(STOPPED)}")
    if not seats[0].pieces:
        cause = "the round ends before a piece is placed" if runner.match.over else "no piece can be placed"
        raise TetrariumError(f"it cannot be played: {cause}{f' ({seats[0].reason})' * bool(seats[0].reason)}")
    return _try_game(catalog, mode, {}, _BOT)


def _try_game(catalog: Catalog, mode: str, options: dict[str, str], bot: str) -> str:
    unwatched = bot_match(catalog, mode, _SEED, options, bot, _BPM)
    unwatched.finish(_LENGTH)
    for failure in unwatched.bot_failures:
        raise failure
    expected = unwatched.match.digest()

    runner = bot_match(catalog, mode, _SEED, options, bot, _BPM)
    match, snapshots = runner.match, []
    viewers = [SeatViewer(seat) for seat in match.seats]
    for time in range(-1, _LENGTH, _STEP):
        runner.advance(time)
        _draw(catalog, partial(_arena, viewers, match.time))
        snapshots.append((len(match.log), _snapshot(match)))
    runner.finish(_LENGTH)
    if match.digest() != expected:
        raise TetrariumError(
            "the same seed and keys gave two different games: keep state in `memory`, take chance from "
            "the `random` that you are given, and change nothing in `show`"
        )
    for done, snapshot in snapshots[1::7]:
        twin = Match(catalog, match.setup)
        twin.restore(snapshot)
        twin.play(match.log[done:], match.time)
        if twin.digest() != expected:
            raise TetrariumError(
                "a game restored from a snapshot went on differently: keep all state in `memory`"
            )
    return expected


def _snapshot(match: Match) -> object:
    try:
        return match.snapshot()
    except (TypeError, ValueError) as error:
        raise TetrariumError(f"the game cannot be snapshotted: {error}") from error


def _arena(viewers: list[SeatViewer], now: int, room: Room) -> Frame:
    others = [viewer.board(now) for viewer in viewers[1:]]
    return Frame(lay_out_arena([viewers[0].view(now)], others, room), animated=True, wake=None)


def _draw(catalog: Catalog, frame_for: Callable[[Room], Frame]) -> None:
    for frontend in catalog.all(Frontend):
        try:
            frontend.rehearse(frame_for)
        except TooSmallError as error:
            raise TetrariumError(
                f"it does not fit the {frontend.id} frontend's usual size: it {error}"
            ) from None
