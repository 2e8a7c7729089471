"""What a roguelike's turn sounds like, from what it changed."""

from typing import NamedTuple

from tetrarium.core.game import Outcome
from tetrarium.roguelike.level import Fixture, Tile
from tetrarium.roguelike.run import Run
from tetrarium.views.sounds import Cue, Sound

_GOLD_STEPS = 6  # the chime climbs this far as a level's gold is gathered


class Moment(NamedTuple):
    depth: int
    cell: int
    gold: int
    hit_points: int
    creatures: int  # in sight
    in_water: bool
    fixture: Fixture | None


def moment_of(run: Run) -> Moment:
    level, player = run.world.level, run.world.player
    return Moment(
        run.progress.depth,
        player.cell,
        run.progress.gold,
        player.hit_points,
        len(run.view().creatures),
        bool(level.tiles.flat[player.cell] == Tile.WATER),
        level.fixtures.get(player.cell),
    )


def cues_since(before: Moment, run: Run) -> list[Cue]:
    now = moment_of(run)
    if run.over:
        return [Cue(Sound.WIN if run.progress.outcome is Outcome.WON else Sound.LOSS)]
    if now.depth != before.depth:
        return [Cue(Sound.PORTAL)]
    heard = {
        Cue(Sound.GOLD, _GOLD_STEPS * now.gold // max(1, run.progress.gold_total)): now.gold > before.gold,
        Cue(Sound.WOUND): now.hit_points < before.hit_points,
        Cue(Sound.THREAT): now.creatures > before.creatures,
        Cue(Sound.SPLASH): now.in_water and not before.in_water,
        Cue(Sound.LEVER): now.cell == before.cell and now.fixture != before.fixture,
    }
    return [cue for cue, happened in heard.items() if happened] or [Cue(Sound.STEP)] * (
        now.cell != before.cell
    )
