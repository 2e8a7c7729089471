"""Whole fields of view, at every radius and against every edge of the map, by the plain definition."""

from itertools import product

import numpy as np
import pytest

from tetrarium import field_of_view, lines_of_sight


def plain_view(opaque, eye, radius):
    walled = np.pad(opaque, radius, constant_values=True)
    blocked = walled[tuple(slice(n, n + 2 * radius + 1) for n in eye)].copy()
    middle, offsets = (radius,) * 4, np.indices(blocked.shape) - radius
    in_ball = (offsets**2).sum(axis=0) <= radius**2 + radius
    seen = np.zeros(blocked.shape, bool)
    seen[in_ball] = lines_of_sight(blocked, middle, np.argwhere(in_ball))
    lit = seen & ~blocked
    lit[middle] = True
    nearer = np.arange(2 * radius + 1) - np.sign(np.arange(-radius, radius + 1))
    shown = seen.copy()
    for steps in product((False, True), repeat=4):
        near = lit[np.ix_(*(nearer if step else np.arange(2 * radius + 1) for step in steps))]
        shown |= near if sum(steps) == 1 else near & blocked
    return seen.astype(np.uint8) + (shown & in_ball)


@pytest.mark.parametrize("seed", range(33))
def test_a_view_is_as_defined(seed):
    chance, radius = np.random.default_rng(seed), seed % 11
    shape = chance.integers(1, [4, 9, 22][seed % 3], 4)
    opaque = chance.random(shape) < chance.choice([0, 0.03, 0.2, 0.6])
    eye = chance.integers(shape).tolist()
    # A bool array may hold any byte, if it is a view of another.
    bytes_as_bools = (opaque * chance.integers(1, 256, shape)).astype(np.uint8).view(bool)
    assert (field_of_view(bytes_as_bools, eye, radius) == plain_view(opaque, eye, radius)).all()
