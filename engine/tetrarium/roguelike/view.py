"""Describes what the player knows of a level, for the frontends."""

import numpy as np

from ..views.slices import DEEPEST_GLOOM, GLOOM_SHIFT, Figure, Ground, Mark, Slices, Token
from ..views.widgets import rgb
from .knowledge import Knowledge, Sighting
from .level import GOLD, Fixture, Grid, Point, Tile
from .run import Run
from .specs import Creature, Item, Trap
from .things import Move

PLAYER = Token("&", (255, 255, 255), Figure.PLAYER)
GOLD_TOKEN = Token("$", rgb("#ffd84d"), Figure.GOLD)
FIXTURE_TOKENS = {
    Fixture.LEVER: Token("\\", rgb("#6fe68a"), Figure.LEVER),
    Fixture.PULLED_LEVER: Token("|", rgb("#6fe68a"), Figure.PULLED_LEVER),
    Fixture.PORTAL: Token("@", rgb("#c58bff"), Figure.PORTAL),
    Fixture.ROCK_TRAP: Token("^", rgb("#ff5c73"), Figure.TRAP),
}
_PLAIN = {
    Tile.AIR: Ground.OPEN,
    Tile.TRAPDOOR: Ground.WALL,
    Tile.STEP: Ground.STEP_BLOCK,
    Tile.OPEN_TRAPDOOR: Ground.SPRUNG_TRAPDOOR,
}
_GROUNDS = np.array([_PLAIN.get(tile) or Ground[tile.name] for tile in Tile], np.uint8)
_GROUND_NAMES = {Ground.OPEN: "empty air", Ground.STEP_BLOCK: "a stair", Ground.UNKNOWN: "not seen yet"}


def _window(grid: Grid, low: tuple[int, ...], size: tuple[int, ...]) -> Grid:
    """A box of the grid, with zeros where it sticks out."""
    window = np.zeros(size, np.uint8)
    spans = [
        (max(0, start), min(limit, start + length))
        for start, length, limit in zip(low, size, grid.shape, strict=True)
    ]
    if all(first < end for first, end in spans):
        target = tuple(
            slice(first - start, end - start) for (first, end), start in zip(spans, low, strict=True)
        )
        window[target] = grid[tuple(slice(*span) for span in spans)]
    return window


def _ground_of(tiles: Grid, low: tuple[int, ...], size: tuple[int, ...]) -> Grid:
    layers = _window(tiles, (low[0] - 1, *low[1:]), (size[0] + 2, *size[1:]))
    above, here, below = layers[:-2], layers[1:-1], layers[2:]
    ground: Grid = _GROUNDS[here]
    air = here == Tile.AIR
    ground[air & ((below == Tile.WALL) | (below == Tile.LOCKED_DOOR))] = Ground.FLOOR
    ground[air & (below == Tile.STEP)] = Ground.STEP
    ground[air & (below == Tile.OPEN_TRAPDOOR)] = Ground.SPRUNG_TRAPDOOR
    ground[(here == Tile.LADDER) & (above != Tile.LADDER) & (above != Tile.UNKNOWN)] = Ground.LADDER_TOP
    return ground


def slices_of(
    run: Run, known: Knowledge, centre: Point, size: Point, isometric: bool, cursor: Point | None, keys: str
) -> Slices:
    """`keys` are the eight that move, in the order of Move."""
    level, memory = known.level, run.world.memory
    low = tuple(middle - length // 2 for middle, length in zip(centre, size, strict=True))
    here = level.point(known.cell)

    def index_of(point: Point) -> int | None:
        index = 0
        for n, start, length in zip(point, low, size, strict=True):
            if not 0 <= n - start < length:
                return None
            index = index * length + n - start
        return index

    marks = (_window(memory.sight, low, size) != 0).astype(np.uint8)
    offsets = np.ix_(*(np.arange(size[axis]) + low[axis] - here[axis] for axis in range(4)))
    marks[sum(offset == 0 for offset in offsets) >= 3] |= np.uint8(Mark.AXIS)
    gloom = np.minimum(np.sqrt(sum(offset**2 for offset in offsets)), DEEPEST_GLOOM)
    marks |= gloom.astype(np.uint8) << GLOOM_SHIFT
    marked = [(level.point(cell), Mark.LEDGE) for cell in ledges_of(known)]
    marked += [
        (level.point(cell), Mark.THREATENED)
        for each in known.creatures
        for cell in each.reach
        if level.tiles.flat[cell] != Tile.WALL
    ]
    for point, mark in [*marked, *([(cursor, Mark.CURSOR)] if cursor else [])]:
        if (index := index_of(point)) is not None:
            marks.flat[index] |= np.uint8(mark)
    tokens = {
        cell: GOLD_TOKEN if GOLD in pile else token_of(topmost(run, pile))
        for cell, pile in level.items.items()
    }
    tokens |= {cell: FIXTURE_TOKENS[fixture] for cell, fixture in level.fixtures.items()}
    tokens |= {cell: token_of(run.content.traps[trap]) for cell, trap in level.traps.items()}
    tokens |= {each.cell: token_of(each.creature) for each in known.creatures}
    tokens[known.cell] = PLAYER
    layer = level.tiles[0].size
    near = range(low[0] * layer, (low[0] + size[0]) * layer)
    placed = ((index_of(level.point(cell)), token) for cell, token in tokens.items() if cell in near)
    return Slices(
        size,
        _ground_of(level.tiles, low, size).tobytes(),
        marks.tobytes(),
        tuple((index, token) for index, token in placed if index is not None),
        isometric,
        column_labels=tuple(_steps_in_words(1, low[1] + b - here[1], keys) or "you" for b in range(size[1])),
        row_labels=tuple(_steps_in_words(0, low[0] + a - here[0], "") for a in range(size[0])),
        first_slice=low[1],
    )


def ledges_of(known: Knowledge) -> list[int]:
    """The cells that the player would climb to with one step."""
    terrain = known._memory.terrain
    steps = ((terrain.step(known.cell, way), terrain.neighbour(known.cell, way)) for way in range(8))
    return [
        cell for cell, beside in steps if cell is not None and cell != beside and known.level.tiles.flat[cell]
    ]


def topmost(run: Run, pile: list[str]) -> Item:
    """The item that stands for a pile with no gold in it."""
    return max((run.items[each] for each in pile), key=lambda each: bool(each.slot))


def token_of(thing: Creature | Item | Trap) -> Token:
    return Token(thing.glyph, rgb(thing.colour), Figure[thing.kind.upper()])


def _steps_in_words(axis: int, steps: int, keys: str) -> str:
    way = 2 * axis + (steps > 0)
    return f"{abs(steps)} {Move(way).name.lower()}" + (keys and f" ({keys[way]})") if steps else ""


def offset_in_words(start: Point, end: Point, keys: str) -> str:
    """Such as "2 kata (l), 1 left (j)"."""
    return ", ".join(filter(None, (_steps_in_words(a, end[a] - start[a], keys) for a in range(4)))) or "here"


def _in_words(seen: Sighting) -> str:
    return f"{seen.creature.name} with {seen.hit_points} HP, {seen.mood}, acts in {seen.wait} ticks"


def describe_cell(run: Run, known: Knowledge, point: Point) -> str:
    level = known.level
    ground = Ground(_ground_of(level.tiles, point, (1, 1, 1, 1)).item())
    things = [_GROUND_NAMES.get(ground, ground.name.lower().replace("_", " "))]
    if ground is not Ground.UNKNOWN:
        cell = level.cell(point)
        fixture = (
            run.content.traps[level.traps[cell]].name if cell in level.traps else level.fixtures.get(cell)
        )
        things[:0] = [
            *["you"] * (cell == known.cell),
            *(_in_words(each) for each in known.creatures if each.cell == cell),
            *filter(None, [fixture]),
            *(run.items[item].name if item != GOLD else item for item in level.items.get(cell, ())),
        ]
    return ", ".join(things)
