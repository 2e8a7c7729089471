"""Turns voxels into instances for the shader. They hold for any orbit, which only sets uniforms."""

from enum import IntFlag
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tetrarium.views.voxels import Model, Voxel, in_four
from tetrarium_shell.layout.perspective import Lens
from tetrarium_shell.look.theme import Scheme, mixed

from .cutaway import Cutaway, Mask, cutaway_of
from .meshes import Floats, meshes
from .section import Bytes, Section, section_of

# An instance's numbers, as the vertex shader reads them.
X, Y, Z, WIDTH, RED, GREEN, BLUE, LIGHT, BELOW, LEVEL, ABOVE, PANE, FACING_X, FACING_Z, CHUNK, TRAITS = range(
    16
)
ATTRIBUTES = "place", "paint", "around", "look"


class Trait(IntFlag):
    """As the shaders number them."""

    WALL = 1  # it may be cut down
    JOINED = 2  # a face that touches a neighbour is left out
    FACES_EYE = 4
    RIDES = 8  # it stays with the eye, which glides after it
    ELSEWHERE = 16  # it is in another slice
    GLASS = 32
    LIQUID = 64
    SLAB = 128  # of the floor under a view of the whole
    MARK = 256


_UNTURNED = (
    Model.BLOCK,
    Model.GHOST,
    Model.LIQUID,
    Model.TILE,
    Model.GRASS,
    Model.BUSH,
    Model.ROCK,
    Model.SPIKES,
)
_TRAITS = np.array(
    [0]
    + [
        {Model.GHOST: Trait.GLASS, Model.LIQUID: Trait.LIQUID | Trait.JOINED}.get(model)
        or Trait.FACES_EYE * (model not in _UNTURNED)
        for model in Model
    ]
)
_BITS = 1 << np.arange(9, dtype=np.uint16)  # one for each neighbour in a layer


class Instances(NamedTuple):
    """In the order in which they are drawn."""

    blocks: Floats
    hidden: Floats  # marks, drawn faintly where blocks cover them
    pieces: Floats  # marks that are blocks
    figures: Floats
    glass: Floats
    elsewhere: Floats  # marks from other slices, drawn over all else


def instances_of(lens: Lens, scheme: Scheme) -> Instances:
    section = section_of(lens)
    table, colours = _tables(tuple(lens.voxels.kinds), scheme)
    grid = np.frombuffer(section.kinds.tobytes().translate(table), np.uint8).reshape(section.kinds.shape)
    cutaway = None if lens.voxels.focus is None else cutaway_of(section, grid)
    kept = np.ones(grid.shape, bool) if cutaway is None else cutaway.kept
    shown = kept & (grid != 0)
    marks = _marks(lens, section, grid, kept, shown, scheme)
    parts = [_cells(section, grid, shown, cutaway, colours), marks]
    if lens.voxels.focus is None:
        parts.append(_floors(lens, section, scheme))
    rows, models = (np.concatenate(each) for each in zip(*parts, strict=True))
    traits = rows[:, TRAITS].astype(np.intp)
    elsewhere, is_mark = traits & Trait.ELSEWHERE.value != 0, traits & Trait.MARK.value != 0
    block, glass = models == Model.BLOCK.value, traits & (Trait.GLASS | Trait.LIQUID).value != 0
    here = ~elsewhere
    hidden = is_mark & here & ((models != Model.TILE.value) | (lens.voxels.focus is None))
    figures = here & ~block & ~glass
    return Instances(
        rows[block & ~is_mark],
        _chunked(rows[hidden], models[hidden]),
        rows[block & is_mark & here],
        _chunked(rows[figures], models[figures]),
        rows[glass & here][::-1].copy(),  # from the bottom up
        _chunked(rows[elsewhere], models[elsewhere]),
    )


@lru_cache(maxsize=8)
def _tables(kinds: tuple[Voxel, ...], scheme: Scheme) -> tuple[bytes, Floats]:
    """The model and the colour of each kind, by its number."""
    colours = np.array([(0, 0, 0), *map(scheme.voxel_colour, kinds)], np.float32) / np.float32(255)
    return bytes([0, *(kind.model.value for kind in kinds)]).ljust(256, b"\0"), colours


@lru_cache(maxsize=1024)
def _look_of(voxel: Voxel, scheme: Scheme) -> tuple[list[float], int, int]:
    """A mark's colour, model and traits."""
    model = voxel.model.value
    return [part / 255 for part in scheme.voxel_colour(voxel)], model, int(_TRAITS[model]) | Trait.MARK.value


def _chunked(rows: Floats, models: Bytes) -> Floats:
    """An instance for each chunk of each one's model."""
    _, first, count = meshes()
    counts = count[models]
    rows = rows.repeat(counts, axis=0)
    rows[:, CHUNK] = np.arange(len(rows)) + (first[models] - counts.cumsum() + counts).repeat(counts)
    return rows


def _cells(
    section: Section, models: Bytes, shown: Mask, cutaway: Cutaway | None, colours: Floats
) -> tuple[Floats, Bytes]:
    solid = models == Model.BLOCK.value
    full = solid & shown if cutaway is None else solid & shown & ~cutaway.walls
    _, _, depth, width = models.shape
    index = np.flatnonzero(shown & ~_buried(full))
    pane, layer, line, column = np.unravel_index(index, models.shape)
    own = models.take(index)
    rows = np.zeros((len(index), TRAITS + 1), np.float32)
    rows[:, X], rows[:, WIDTH], rows[:, PANE] = section.xs[column], section.widths[column], pane
    rows[:, Y], rows[:, Z] = section.middle[0] - layer, line - section.middle[1]
    rows[:, RED:LIGHT], rows[:, LIGHT] = (
        colours.take(section.kinds.take(index), axis=0),
        section.light.take(index) / 255,
    )
    steps = np.arange(-1, 2)
    around = index[:, None] + ((-steps[:, None, None] * depth + steps[:, None]) * width + steps).ravel()
    neighbours = (solid & shown).take(around)
    if (wet := own == Model.LIQUID.value).any():
        neighbours[wet] = (full | (models == Model.LIQUID.value) & shown).take(around[wet])
    rows[:, BELOW:PANE] = neighbours.view(np.uint8).reshape(-1, 3, 9) @ _BITS
    traits = _TRAITS[own]
    if cutaway is None:
        traits |= Trait.JOINED.value * solid.take(index)
    else:
        traits |= Trait.WALL.value * cutaway.walls.take(index)
        traits |= Trait.JOINED.value * (solid.take(index) & (layer > section.middle[0]))
        rows[:, FACING_X:CHUNK] = cutaway.facing[pane, line, column]
    rows[:, TRAITS] = traits
    return rows, own


def _buried(full: Mask) -> Mask:
    """The blocks that have others on top and on every side."""
    buried = np.zeros_like(full)
    buried[:, 1:, 1:-1, 1:-1] = (
        full[:, :-1, 1:-1, 1:-1]
        & full[:, 1:, :-2, 1:-1]
        & full[:, 1:, 2:, 1:-1]
        & full[:, 1:, 1:-1, :-2]
        & full[:, 1:, 1:-1, 2:]
    )
    return buried & full


def _marks(
    lens: Lens, section: Section, grid: Bytes, kept: Mask, shown: Mask, scheme: Scheme
) -> tuple[Floats, Bytes]:
    """A mark that has the model of its cell takes its place: the cell is struck from `shown`."""
    voxels, middle = lens.voxels, lens.middle
    rows, models = [], []
    xs, widths, turning = section.xs.tolist(), section.widths.tolist(), 0 < voxels.turn < 1
    for mark in voxels.marks:
        (colour, model, traits), (layer, kata, line, right) = _look_of(mark.voxel, scheme), in_four(mark.cell)
        person = mark.voxel.model is Model.PERSON
        y, z = middle[0] - layer, line - middle[2]
        pane, column = section.columns.get((kata, right), (None, 0))
        place = pane or 0, round(section.middle[0] - y), round(section.middle[1] + z), column
        inside = pane is not None and 0 < place[1] < grid.shape[1] and 0 < place[2] < grid.shape[2]
        if inside and grid.item(place) == model:
            shown[place] = False
        if inside and (kept.item(place) or mark.label or person):
            rides = Trait.RIDES.value if person and mark.cell == voxels.focus else 0
            rows.append(
                (xs[column], y, z, widths[column], *colour, 1, 0, 0, 0, place[0], 0, 0, 0, traits | rides)
            )
            models.append(model)
        if pane != 0 and mark.label and voxels.focus is not None and not turning:
            (x, _, _), own = lens.place_of(mark.cell)
            traits |= Trait.ELSEWHERE.value
            if own:
                # One that is in line with the focus stands a little aside, so as not to hide what is there.
                x, size = (x, 1.0) if x or z else (0.6 if own > 0 else -0.6, 0.8)
                rows.append((x, y, z, size, *colour, 1, 0, 0, 0, 0, 0, 0, 0, traits))
                models.append(model)
    return np.array(rows, np.float32).reshape(-1, TRAITS + 1), np.array(models, np.uint8)


def _floors(lens: Lens, section: Section, scheme: Scheme) -> tuple[Floats, Bytes]:
    pane, line, column = np.indices((len(lens.panes), lens.size[2], lens.size[lens.across])).reshape(3, -1)
    rows = np.zeros((len(pane), TRAITS + 1), np.float32)
    rows[:, X], rows[:, Y], rows[:, Z] = section.xs[column + 1], -lens.middle[0] - 1, line - lens.middle[2]
    rows[:, RED:LIGHT] = np.array(mixed(scheme.on_well(scheme.edge), scheme.well, 0.1)) / 255
    rows[:, WIDTH], rows[:, LIGHT], rows[:, PANE], rows[:, TRAITS] = 1, 1, pane, Trait.SLAB.value
    return rows, np.full(len(pane), Model.BLOCK.value, np.uint8)
