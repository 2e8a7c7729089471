"""Puts each of a plugin's specs through a short game."""

import json
from collections.abc import Callable
from functools import partial

from tetrarium.catalog import Catalog
from tetrarium.errors import TetrariumError
from tetrarium.plugins.extensions import Frontend, MenuItem
from tetrarium.roguelike.specs import Creature, Explorer, Item, LevelGenerator, RoguelikeMode
from tetrarium.runner.runner import bot_match
from tetrarium.specs import Spec
from tetrarium.stacker.bot import Bot
from tetrarium.stacker.match import Match
from tetrarium.stacker.mode import RULE_KINDS, StackerMode
from tetrarium.stacker.part import PartSpec
from tetrarium.stacker.rules import PieceSet, Preset
from tetrarium.stacker.view import SeatViewer
from tetrarium.views.screen import Command
from tetrarium_shell.layout.arena import lay_out_arena
from tetrarium_shell.layout.frame import Frame, Room, TooSmallError
from tetrarium_shell.scene import ScreenScene

_SEED = 1
_BPM = 240
_LENGTH = 40_000
_STEP = 1700  # ms between the moments at which a game is drawn and snapshotted


def try_spec(catalog: Catalog, spec: Spec) -> str | None:
    """Raises what is wrong. Returns the hash of the game that was played, if the spec takes part in games."""
    if isinstance(spec, MenuItem):
        scene = ScreenScene(spec.open())
        for command in Command:
            _draw(catalog, partial(scene.frame, now=0))
            scene.command(command)
        return ""
    if isinstance(spec, RoguelikeMode | Creature | Item | LevelGenerator | Explorer):
        from .roguelike_trials import try_roguelike

        return try_roguelike(catalog, spec, partial(_draw, catalog))
    mode, bot, options = "free-for-all", "greedy", {"opponents": "1"}
    if isinstance(spec, StackerMode):
        mode, options = spec.id, {}
    elif isinstance(spec, Preset):
        catalog, mode, options = catalog.copy(), f"trial-of-{spec.id}", {}
        catalog.add(catalog.owner(spec), [StackerMode(mode, mode, preset=spec.id)])
    elif isinstance(spec, Bot):
        bot = spec.id
    elif isinstance(spec, PartSpec):
        options["parts"] = spec.id
    elif setting := next((name for name, kind in RULE_KINDS.items() if isinstance(spec, kind)), None):
        options |= {setting: spec.id, "width": "12" if isinstance(spec, PieceSet) else "10"}
    else:
        return None
    return _try_game(catalog, mode, options, bot)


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
        snapshots.append((len(match.log), _as_json(match)))
    runner.finish(_LENGTH)
    if match.digest() != expected:
        raise TetrariumError(
            "the same seed and keys gave two different games: keep state in `memory`, take chance from "
            "the `random` that you are given, and change nothing in `show`"
        )
    for done, snapshot in snapshots[1::7]:
        twin = Match(catalog, match.setup)
        twin.restore(json.loads(snapshot))
        twin.play(match.log[done:], match.time)
        if twin.digest() != expected:
            raise TetrariumError(
                "a game restored from a snapshot went on differently: keep all state in `memory`"
            )
    return expected


def _as_json(match: Match) -> str:
    try:
        return json.dumps(match.snapshot())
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
