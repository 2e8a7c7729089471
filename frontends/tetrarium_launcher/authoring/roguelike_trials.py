"""Puts a roguelike's mode, creature, item, level generator or bot through a short run."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from tetrarium.core.catalog import Catalog
from tetrarium.core.errors import TetrariumError
from tetrarium.core.names import bare_id
from tetrarium.core.specs import Spec
from tetrarium.roguelike.exploring import explore
from tetrarium.roguelike.proof import flaw_in
from tetrarium.roguelike.run import Run
from tetrarium.roguelike.setup import RunSetup
from tetrarium.roguelike.specs import Creature, Explorer, Item, LevelGenerator, RoguelikeMode, Trap
from tetrarium.views.frames import Frame, Room
from tetrarium_shell.games.roguelike.camera import Camera
from tetrarium_shell.preferences import Preferences

_TURNS = 120


def try_roguelike(catalog: Catalog, spec: Spec, draw: Callable[[Callable[[Room], Frame]], None]) -> str:
    mode = spec
    if not isinstance(mode, RoguelikeMode):
        catalog = catalog.copy()
        level = spec.id if isinstance(spec, LevelGenerator) else "tetraworld:pits"
        crowd = (
            [replace(spec, id="on-trial", numbers={bare_id(level): (9, 9)})]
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
    setup = RunSetup(catalog.name_for(spec, RoguelikeMode, mode.id), 1, {})
    bot = catalog.name(spec) if isinstance(spec, Explorer) else "explorer"
    first, second = Run(catalog, setup), Run(catalog, setup)
    if flaw := flaw_in(first.world.level):
        raise TetrariumError(f"a level cannot be won: {flaw}")
    explore(catalog, first, bot, _TURNS)
    for move in first.log[: len(first.log) // 2]:
        second.act(move)
    draw(partial(_map_of, second))
    second = Run(catalog, setup, second.snapshot())
    for move in first.log[len(first.log) // 2 :]:
        second.act(move)
    if first.digest() != second.digest():
        raise TetrariumError(
            "the same seed gave two different runs: take chance from the `random` that you are given"
        )
    return first.digest()


def _map_of(run: Run, room: Room) -> Frame:
    return Frame(Camera(Preferences()).lay_out(run, room, 0), animated=False, wake=None)
