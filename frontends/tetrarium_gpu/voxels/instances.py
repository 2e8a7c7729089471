"""Turns voxels into instances for the shader. They hold for any orbit, which only sets uniforms."""

from bisect import bisect
from enum import IntFlag
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from tetrarium.kernels.section import Section, chunked
from tetrarium.views.voxels import Model, Voxel, in_four
from tetrarium_shell.layout.perspective import Lens
from tetrarium_shell.look.theme import Scheme, mixed

from .meshes import meshes
from .slicing import Slicing, slicing_of

# An instance is sixteen floats: x, y, z and width; red, green, blue and light; a bit for each block round it in the
# layers below, level and above, and its pane; the x and z that a wall faces, its chunk of the meshes, and its traits.
ATTRIBUTES = "place", "paint", "around", "look"
INSTANCE_SIZE = 64
_INSET_REACH = 6
# As the kernel numbers them.
_SORTS = {Model.BLOCK: 1, Model.ARCH: 2, Model.GATE: 2, Model.LIQUID: 4, Model.LADDER: 8, Model.GHOST: 16}
_SOMETHING = 32
_Look = tuple[float, float, float, int, int, int]  # colour, traits, first chunk and number of chunks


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
_TRAITS = {Model.GHOST: Trait.GLASS, Model.LIQUID: Trait.LIQUID | Trait.JOINED}
_MARK, _RIDES, _ELSEWHERE = int(Trait.MARK), int(Trait.RIDES), int(Trait.ELSEWHERE)


class Instances(NamedTuple):
    """In the order in which they are drawn."""

    blocks: bytearray
    hidden: bytearray  # marks, drawn faintly where blocks cover them
    pieces: bytearray  # marks that are blocks
    figures: bytearray
    glass: bytearray
    elsewhere: bytearray  # marks from other slices, drawn over all else


def instances_of(lens: Lens, scheme: Scheme) -> Instances:
    voxels, slicing = lens.voxels, slicing_of(lens)
    (layers, lines, rows, edges), (sorts, looks, alike) = slicing, _tables(tuple(voxels.kinds), scheme)
    section = Section(bytes(voxels.cells), bytes(voxels.light), sorts, lens.size, layers, lines, rows)
    layer, line = lens.middle[0] - layers.start + 1, lens.middle[2] - lines.start + 1
    if voxels.focus is not None:
        section.cut_away(int(layer), int(line), bisect(edges, 0), _INSET_REACH)
    marks = _marks(lens, slicing, section, alike, scheme)
    blocks, figures, glass = section.instances(looks, edges, layer, line)
    if voxels.focus is None:
        blocks += _floors(lens.size[0], lens.size[2], lens.size[lens.across], len(rows), scheme)
    return marks._replace(blocks=blocks, figures=figures + marks.figures, glass=marks.glass + glass)


@lru_cache(maxsize=1024)
def _look_of(voxel: Voxel, scheme: Scheme) -> _Look:
    (red, green, blue), model, (_, first, counts) = scheme.voxel_colour(voxel), voxel.model, meshes()
    traits = _TRAITS.get(model) or Trait.FACES_EYE * (model not in _UNTURNED)
    return red / 255, green / 255, blue / 255, int(traits), int(first[model.value]), int(counts[model.value])


@lru_cache(maxsize=8)
def _tables(kinds: tuple[Voxel, ...], scheme: Scheme) -> tuple[bytes, list[_Look], dict[Model, bytes]]:
    """The sort and the look of each kind, by its number; and the kinds that have each model."""
    sorts = bytes([0, *(_SORTS.get(kind.model, _SOMETHING) for kind in kinds)]).ljust(256, b"\0")
    alike = {model: bytes(n for n, kind in enumerate(kinds, 1) if kind.model is model) for model in Model}
    return sorts, [(0, 0, 0, 0, 0, 0), *(_look_of(kind, scheme) for kind in kinds)], alike


def _marks(
    lens: Lens, slicing: Slicing, section: Section, alike: dict[Model, bytes], scheme: Scheme
) -> Instances:
    voxels, middle, (layers, lines, rows, edges) = lens.voxels, lens.middle, slicing
    made = Instances(*(bytearray() for _ in Instances._fields))
    columns = {cell: (pane, column) for pane, row in enumerate(rows) for column, cell in enumerate(row, 1)}
    has_ghosts = voxels.focus is not None and not 0 < voxels.turn < 1
    for mark in voxels.marks:
        (layer, kata, line, right), model = in_four(mark.cell), mark.voxel.model
        pane, column = columns.get((kata, right), (-1, 0))
        if pane < 0 and not mark.label:
            continue
        red, green, blue, traits, first, count = _look_of(mark.voxel, scheme)
        y, z, person = middle[0] - layer, line - middle[2], model is Model.PERSON
        kept = section.admits(pane, layer - layers.start + 1, line - lines.start + 1, column, alike[model])
        if kept or (kept is not None and (mark.label or person)):
            left, end = edges[column - 1], edges[column]
            own = traits | _MARK | _RIDES * (person and mark.cell == voxels.focus)
            numbers = (left + end) / 2, y, z, end - left, red, green, blue, 1, 0, 0, 0, pane, 0, 0, 0, own
            chunks = chunked(numbers, first, count)
            if model in _TRAITS:  # it is drawn as the first chunk, which the shaders know for a cube
                made.glass.extend(chunked(numbers, 0, 1))
            else:
                (made.pieces if model is Model.BLOCK else made.figures).extend(chunks)
            if model is not Model.TILE or voxels.focus is None:
                made.hidden.extend(chunks)
        if pane and mark.label and has_ghosts:
            (x, _, _), aside = lens.place_of(mark.cell)
            if aside:
                # One that is in line with the focus stands a little aside, so as not to hide what is there.
                x, size = (x, 1.0) if x or z else (0.6 if aside > 0 else -0.6, 0.8)
                numbers = x, y, z, size, red, green, blue, 1, 0, 0, 0, 0, 0, 0, 0, traits | _MARK | _ELSEWHERE
                made.elsewhere.extend(chunked(numbers, first, count))
    return made


@lru_cache(maxsize=4)
def _floors(height: int, depth: int, width: int, panes: int, scheme: Scheme) -> bytes:
    colour = [part / 255 for part in mixed(scheme.on_well(scheme.edge), scheme.well, 0.1)]
    return b"".join(
        chunked(
            (
                x - (width - 1) / 2,
                -(height + 1) / 2,
                z - (depth - 1) / 2,
                1,
                *colour,
                1,
                0,
                0,
                0,
                pane,
                0,
                0,
                0,
                Trait.SLAB,
            ),
            0,
            1,
        )
        for pane, z, x in product(range(panes), range(depth), range(width))
    )
