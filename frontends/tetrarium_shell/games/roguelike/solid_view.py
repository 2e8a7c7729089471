"""The map in three dimensions: what the player knows round a point, as voxels."""

from collections.abc import Sequence
from functools import lru_cache
from operator import sub

import numpy as np
from msgspec.structs import replace

from tetrarium.kernels.reach import Flag
from tetrarium.roguelike.knowledge import Knowledge
from tetrarium.roguelike.level import GOLD, Fixture, Grid, Point, Tile
from tetrarium.roguelike.memory import RADIUS
from tetrarium.roguelike.rooms import Exit, Passage, surroundings
from tetrarium.roguelike.run import Run
from tetrarium.roguelike.specs import Creature, Item
from tetrarium.roguelike.things import Move
from tetrarium.roguelike.view import FIXTURE_TOKENS, GOLD_TOKEN, ledges_of, topmost
from tetrarium.views.voxels import Marker, Model, Voxel
from tetrarium.views.widgets import RGB, Tone

from ...layout.perspective import CLOSE_UP, SeenVoxels
from ...look.theme import WHITE, Scheme, mixed

_ABOVE, _BELOW, _AROUND = 4, 5, RADIUS  # cells
_IN_SIGHT, _REMEMBERED = 255, 96
_MOST_NAMED_GOLD, _MOST_NAMED_EXITS, _MOST_NAMED_USED_EXITS = 3, 6, 3
# Kinds of voxel besides the tiles, which keep their own numbers. A floor is chequered, so that steps can be counted.
_FLOOR, _OTHER_FLOOR = len(Tile), len(Tile) + 1
_KINDS = bytes(0 if n == Tile.AIR else Tile.WALL if n == Tile.TRAPDOOR else n for n in range(256))


def _hex(colour: RGB) -> str:
    return f"#{bytes(colour).hex()}"


YOU = Voxel("#38c8ff", Model.PERSON)
COIN = Voxel(_hex(GOLD_TOKEN.colour), Model.COIN)
NEW_EXIT, USED_EXIT = Voxel(Tone.GOOD, Model.ARCH), Voxel("#d8dcef", Model.ARCH)
IN_REACH, LEDGE, CURSOR = (
    Voxel(Tone.BAD, Model.TILE),
    Voxel("#5aa0ff", Model.TILE),
    Voxel(Tone.WARNING, Model.GHOST),
)
FIXTURES = {
    Fixture.LEVER: Voxel(Tone.GOOD, Model.LEVER),
    Fixture.PULLED_LEVER: Voxel(Tone.QUIET, Model.LEVER),
    Fixture.PORTAL: Voxel(_hex(FIXTURE_TOKENS[Fixture.PORTAL].colour), Model.RING),
    Fixture.ROCK_TRAP: Voxel(Tone.BAD, Model.SPIKES),
}


@lru_cache(maxsize=4)
def kinds_in(scheme: Scheme) -> tuple[Voxel, ...]:
    """By their numbers, from 1."""
    wood, wall = _hex(scheme.on_well(mixed(scheme.warning, scheme.bad, 0.25))), Voxel(_hex(scheme.wall))
    kinds = {
        Tile.WATER: Voxel(_hex(scheme.water), Model.LIQUID),
        Tile.LADDER: Voxel(wood, Model.LADDER),
        Tile.DOORWAY: USED_EXIT,
        Tile.OPEN_DOOR: USED_EXIT,
        Tile.LOCKED_DOOR: Voxel(wood, Model.GATE),
        Tile.STEP: Voxel(_hex(mixed(scheme.floor, WHITE, 0.45))),
        Tile.OPEN_TRAPDOOR: Voxel(Tone.BAD, Model.GHOST),
        Tile.SPARSE_PLANT: Voxel(_hex(scheme.plant), Model.GRASS),
        Tile.DENSE_PLANT: Voxel(_hex(scheme.plant), Model.BUSH),
        _FLOOR: Voxel(_hex(mixed(scheme.floor, scheme.wall, 0.2))),
        _OTHER_FLOOR: Voxel(_hex(mixed(mixed(scheme.floor, scheme.wall, 0.26), scheme.well, 0.09))),
    }
    return tuple(kinds.get(number, wall) for number in range(1, _OTHER_FLOOR + 1))


def figure_of(creature: Creature) -> Voxel:
    return Voxel(
        creature.colour, Model.CRAB if creature.armour else Model.CONE if creature.walks else Model.FISH
    )


def model_of(item: Item) -> Voxel:
    return Voxel(item.colour, Model.ROCK if item.thrown or item.armour else Model.FLASK)


@lru_cache(maxsize=64)
def _chequer(shape: tuple[int, ...], first: int) -> Grid:
    """What to add to a wall's kind to make it a floor's."""
    kinds = np.arange(first, first + sum(shape), dtype=np.uint8) % 2 + np.uint8(_FLOOR - Tile.WALL)
    squares: Grid = np.lib.stride_tricks.as_strided(kinds, shape, (1, 1, 1)).copy()
    return squares


def voxels_of(run: Run, known: Knowledge, middle: Point, cursor: Point | None, scheme: Scheme) -> SeenVoxels:
    """A middle that is outside the level counts as the nearest point inside it."""
    level = known.level
    centre = [max(0, min(side - 1, n)) for n, side in zip(middle, level.tiles.shape, strict=True)]
    a, b, c, d = (max(0, n - by) for n, by in zip(centre, (_ABOVE, *[_AROUND] * 3), strict=True))
    ends = centre[0] + _BELOW + 1, *(n + _AROUND + 1 for n in centre[1:])
    box = tuple(map(slice, (a, b, c, d), ends))
    tiles = np.ascontiguousarray(level.tiles[box])
    cells = np.frombuffer(bytearray(tiles).translate(_KINDS), np.uint8).reshape(tiles.shape)
    seen, wall = tiles != Tile.UNKNOWN.value, cells == Tile.WALL.value
    floors = wall[1:] & (seen[:-1] > wall[:-1])
    cells[1:] += floors.view(np.uint8) * _chequer(tiles.shape[1:], (b + c + d) % 2)
    light = (np.ascontiguousarray(known._memory.sight[box]) != 0).view(np.uint8) * np.uint8(_IN_SIGHT)
    light |= seen.view(np.uint8) * np.uint8(_REMEMBERED)
    layers, katas, lines, places = tiles.shape
    marks = [
        Marker((e - a, f - b, g - c, h - d), voxel, label)
        for (e, f, g, h), voxel, label in _marks(run, known, centre[0], cursor)
        if 0 <= e - a < layers and 0 <= f - b < katas and 0 <= g - c < lines and 0 <= h - d < places
    ]
    focus = centre[0] - a, centre[1] - b, centre[2] - c, centre[3] - d
    return SeenVoxels(
        tiles.shape,
        cells.tobytes(),
        kinds_in(scheme),
        marks,
        light.tobytes(),
        focus,
        orbit=CLOSE_UP,
        origin=(a, b, c, d),
    )


def _marks(
    run: Run, known: Knowledge, layer: int, cursor: Point | None
) -> Sequence[tuple[Point, Voxel, str]]:
    """What matters most comes last. Creatures are named, and so is what is worth going to in the player's room."""
    level, rooms = known.level, surroundings(known)
    here, point, size = level.point(known.cell), level.point, level.tiles[0].size
    # What is only remembered is shown on the layer in focus alone.
    near, sight = range(layer * size, (layer + 1) * size), known._memory.sight.ravel().data

    def is_near(place: Point) -> bool:
        return any(room.holds(place) for room in rooms)

    def distance(place: Point) -> int:
        return sum(map(abs, map(sub, place, here)))

    marks = [(point(cell), LEDGE, "") for cell in ledges_of(known)]
    reach = {cell for each in known.creatures for cell in each.reach}
    marks += [(point(cell), IN_REACH, "") for cell in sorted(reach) if _bears_a_tile(known, cell)]
    gold = []
    for cell in [cell for cell in level.items if sight[cell] or cell in near]:
        if GOLD in level.items[cell]:
            gold.append(point(cell))
        else:
            item = topmost(run, level.items[cell])
            label = item.name if item.slot and is_near(point(cell)) else ""
            marks.append((point(cell), model_of(item), label))
    named = sorted(filter(is_near, gold), key=distance)[:_MOST_NAMED_GOLD]
    marks += [(place, COIN, "gold" * (place in named)) for place in gold]
    for cell, fixture in level.fixtures.items():
        if sight[cell] or cell in near:
            voxel, wanted = FIXTURES[fixture], fixture in (Fixture.LEVER, Fixture.PORTAL)
            if cell in level.traps:
                voxel = replace(voxel, colour=run.content.traps[level.traps[cell]].colour)
            marks.append((point(cell), voxel, fixture.value * (wanted and is_near(point(cell)))))
    exits = [
        _exit_mark(known, each, room.high[0])
        for room in rooms
        for each in room.exits
        if each.cell != known.cell
    ]
    exits.sort(key=lambda mark: distance(mark[0]))
    needless = [mark for mark in exits if mark[1].colour == USED_EXIT.colour][_MOST_NAMED_USED_EXITS:]
    marks += reversed([mark for mark in exits if mark not in needless][:_MOST_NAMED_EXITS])
    for each in reversed(known.creatures):
        label = each.creature.name + " can hit you" * (known.cell in each.reach)
        marks.append((point(each.cell), figure_of(each.creature), label))
    return [*marks, (here, YOU, ""), *([(cursor, CURSOR, "")] if cursor else [])]


def _bears_a_tile(known: Knowledge, cell: int) -> bool:
    """Whether the player could be there. Red squares in walls and in the air would only confuse."""
    memory = known._memory
    return (
        not memory.flags.item(cell) & (Flag.SOLID | Flag.UNKNOWN)
        and (memory.terrain.fall(cell) or cell) == cell
    )


def _exit_mark(known: Knowledge, exit: Exit, floor: int) -> tuple[Point, Voxel, str]:
    """A way up or down is marked on the room's floor, where one goes to take it."""
    memory, (layer, b, c, d) = known._memory, known.level.point(exit.cell)
    beyond = memory.terrain.neighbour(exit.cell, exit.way)
    used = (memory.flags.item(exit.cell) | memory.flags.item(beyond)) & Flag.VISITED
    voxel = USED_EXIT if used else NEW_EXIT
    if exit.passage is Passage.LOCKED_DOOR:
        return (layer, b, c, d), Voxel(Tone.WARNING, Model.GATE), exit.passage.value
    if exit.passage is Passage.DOOR:
        return (layer, b, c, d), voxel, exit.passage.value
    label = exit.passage.value + f" {exit.way.name.lower()}" * (exit.passage is not Passage.DROP)
    layer = layer - 1 if exit.way is Move.DOWN else floor
    return (layer, b, c, d), replace(voxel, model=Model.TILE), label
