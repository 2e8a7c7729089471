from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tetrarium import field_of_view, lines_of_sight
from tetrarium.kernels.reach import Terrain

SHAPE = 5, 6, 4, 7
seeds = st.integers(0, 10**6)
clutters = st.sampled_from([0.05, 0.2, 0.5])
cells = st.tuples(*(st.integers(0, n - 1) for n in SHAPE))


def scene(seed, clutter):
    return np.random.default_rng(seed).random(SHAPE) < clutter


def sight(opaque, eye, cell, radius=10):
    return field_of_view(opaque, eye, radius)[tuple(radius + c - e for c, e in zip(cell, eye, strict=True))]


def plainly_seen(opaque, eye, target):
    """A staircase of clear cells, each of which the straight line touches."""

    def touched(cell):
        axes = [
            (Fraction(c - e, t - e), Fraction(1, 2 * abs(t - e)))
            for c, e, t in zip(cell, eye, target, strict=True)
            if t != e
        ]
        return max(middle - half for middle, half in axes) <= min(middle + half for middle, half in axes)

    def goes_on(cell):
        steps = (
            (*cell[:a], cell[a] + (1 if target[a] > cell[a] else -1), *cell[a + 1 :])
            for a in range(4)
            if cell[a] != target[a]
        )
        return cell == target or any(
            touched(step) and (step == target or not opaque[step]) and goes_on(step) for step in steps
        )

    return goes_on(eye)


@given(seeds, clutters, cells, cells)
def test_seen_is_as_defined_and_the_same_both_ways(seed, clutter, one, other):
    opaque = scene(seed, clutter)
    expected = plainly_seen(opaque, one, other)
    assert (sight(opaque, one, other) == 2) == (sight(opaque, other, one) == 2) == expected


@given(seeds, clutters, cells)
def test_the_field_agrees_with_single_rays_and_glimpses_are_beside_seen_cells(seed, clutter, eye):
    opaque, everywhere = scene(seed, clutter), list(product(*map(range, SHAPE)))
    view = field_of_view(opaque, eye, 10)[
        tuple(slice(10 - e, 10 - e + n) for e, n in zip(eye, SHAPE, strict=True))
    ]
    assert ((view == 2).ravel() == lines_of_sight(opaque, eye, everywhere)).all()
    lit = [*np.argwhere((view == 2) & ~opaque).tolist(), eye]
    assert all(np.abs(cell - lit).max(axis=1).min() == 1 for cell in np.argwhere(view == 1)[::7])


@given(st.integers(1, 7))
def test_nothing_leaks_through_a_wall_of_diagonal_joints(distance):
    steps = np.abs(np.indices((17,) * 4, np.int8) - 8).sum(axis=0)
    assert not (field_of_view(steps == distance, (8,) * 4, 8)[steps > distance]).any()


def test_a_box_room_shows_all_its_walls():
    opaque = np.ones((6,) * 4, bool)
    opaque[1:5, 1:5, 1:5, 1:5] = False
    assert np.count_nonzero(field_of_view(opaque, (1, 1, 2, 4), 8)) == 6**4


@pytest.mark.parametrize(
    "arguments",
    [
        (np.zeros((3, 3)), (0, 0), 1),
        (np.zeros(SHAPE), (0, 0, 0, 7), 1),
        (np.zeros(SHAPE), (0,) * 4, 11),
        (np.zeros(SHAPE), (0,) * 4, -1),
        (np.zeros((0,) * 4), (0,) * 4, 1),
        (None, None, 1),
    ],
)
def test_nonsense_is_refused(arguments):
    with pytest.raises(ValueError, match=r"map|radius"):
        field_of_view(*arguments)


@given(seeds, st.integers(-2, 900), st.integers(-300, 300))
def test_no_flags_or_cell_take_a_search_outside_the_level(seed, cell, number):
    terrain = Terrain(
        np.random.default_rng(seed).choice(np.array([0, 0, 0, 1, 2, 4, 16, 255], np.uint8), SHAPE)
    )
    if not 0 <= cell < 840:
        with pytest.raises(ValueError, match="not a cell"):
            terrain.survey(cell)
        return
    reached = np.flatnonzero(terrain.survey(cell)[0] < 255)
    assert set(terrain.route(cell, number, number, number) or ()) <= set(range(840))
    assert set(terrain.way(cell, int(reached[-1]), number, number) or ()) <= set(range(840))
    assert terrain.step(cell, number, number) in (None, *range(840))


@given(seeds, st.integers(0, 839))
def test_a_survey_agrees_with_single_steps(seed, start):
    chance = np.random.default_rng(seed)
    flags = chance.choice(np.array([0, 0, 1, 1, *chance.choice([1, 2, 4, 8], 3)], np.uint8), SHAPE)
    terrain, flat = Terrain(flags), flags.ravel()

    def steps(cell):
        for direction in range(8):
            target = terrain.step(cell, direction)
            if target is None or (target != terrain.neighbour(cell, direction) and flat[target] & 2):
                continue
            if not flat[terrain.fall(target)] & 8:
                yield terrain.fall(target)

    def spread(cells, onward):
        found, depth = dict.fromkeys(cells, 0), 0
        while cells := {other for cell in cells for other in onward(cell)} - found.keys():
            depth += 1
            found |= dict.fromkeys(cells, depth)
        return found

    dry = spread({start}, lambda cell: filter(terrain.breathes, steps(cell))).keys()
    dives, ways = spread(dry, steps), {cell: set(steps(cell)) for cell in dry}
    returning = spread({start}, lambda cell: (other for other in dry if cell in ways[other])).keys()
    depths, way_back = terrain.survey(start)
    assert depths.tolist() == [dives.get(cell, 255) for cell in range(840)]
    assert way_back == (returning == dry and not any(map(terrain.breathes, dives.keys() - dry)))
