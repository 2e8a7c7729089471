"""What the player can tell of the creatures in sight."""

from collections.abc import Mapping

from .knowledge import Knowledge, Sighting
from .specs import Creature
from .world import LEDGE_TICKS, STEP_TICKS, THROW_RANGE, Actor, World

_MOST_STEPS = 3  # that a very quick creature is followed for


def sightings(world: World, kinds: Mapping[str, Creature]) -> tuple[Sighting, ...]:
    """Nearest first."""
    seen = sorted(world.in_sight(), key=lambda actor: world.level.distance(actor.cell, world.player.cell))
    return tuple(
        Sighting(
            kinds[actor.kind],
            actor.cell,
            actor.hit_points,
            _threatened(world, actor),
            actor.mood,
            actor.wait - world.player.wait,
        )
        for actor in seen
    )


def line_of_fire(known: Knowledge) -> int | None:
    """The direction of the nearest creature that a throw would reach."""
    here = known.level.point(known.cell)
    for each in known.creatures:
        offsets = [
            (axis, n - here[axis]) for axis, n in enumerate(known.level.point(each.cell)) if n != here[axis]
        ]
        if len(offsets) == 1 and abs(offsets[0][1]) <= THROW_RANGE:
            return 2 * offsets[0][0] + (offsets[0][1] > 0)
    return None


def _threatened(world: World, actor: Actor) -> frozenset[int]:
    """A ledge takes longer to reach than other cells, so a creature has longer to hit whoever climbs it."""
    terrain, here = world.terrain, world.player.cell
    cells = _in_reach(world, actor, STEP_TICKS)
    steps = ((terrain.step(here, way), terrain.neighbour(here, way)) for way in range(8))
    if ledges := {entered for entered, beside in steps if entered not in (None, beside)}:
        cells |= _in_reach(world, actor, LEDGE_TICKS) & ledges
    return frozenset(cells)


def _in_reach(world: World, actor: Actor, ticks: int) -> set[int]:
    """The cells that it can hit or fall on in a time. With several actions, it can step and then hit."""
    kind, terrain, abilities = world.kinds[actor.kind], world.terrain, world.abilities(actor)
    spare = ticks + world.player.wait - actor.wait
    if spare < 0:
        return set()
    cells = {actor.cell}
    for _ in range(min(_MOST_STEPS, spare // kind.ticks)):
        cells |= {world.rest(cell, abilities) for cell in _entered_from(cells, world, abilities)}
    drops = {
        rest
        for cell in _entered_from(cells, world, abilities)
        if (rest := world.rest(cell, abilities)) != cell
    }
    for _ in range(kind.reach):
        cells |= {
            terrain.neighbour(cell, way) for cell in cells if not world.is_solid(cell) for way in range(8)
        }
    return (cells | drops) - {actor.cell}


def _entered_from(cells: set[int], world: World, abilities: int) -> list[int]:
    steps = (world.terrain.step(cell, way, abilities) for cell in cells for way in range(8))
    return [cell for cell in steps if cell is not None]
