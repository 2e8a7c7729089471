"""4D sight at radius 8: the ray graph, against one ray in C for each cell."""

from collections.abc import Iterator

import numpy as np

from tetrarium import field_of_view, lines_of_sight

from ..rigs.clock import seconds_for, timed
from ..samples import Sample, Terms, aside, cost, require

_RADIUS, _SIDE = 8, 21


def measure(terms: Terms) -> Iterator[Sample]:
    shape, eye, seconds = (_SIDE,) * 4, (_SIDE // 2,) * 4, terms.size(0.1, 0.001)
    scenes = {
        "hall": np.zeros(shape, bool),
        "rooms": (np.indices(shape) % 6 == 1).any(axis=0),
        "15 % clutter": np.random.default_rng(1).random(shape) < 0.15,
    }
    offsets = np.indices((2 * _RADIUS + 1,) * 4).reshape(4, -1).T - _RADIUS
    in_ball = (offsets**2).sum(axis=1) <= _RADIUS**2 + _RADIUS
    cells = np.ascontiguousarray(offsets[in_ball] + eye, np.longlong)
    building, _ = timed(lambda: field_of_view(scenes["hall"], eye, _RADIUS))
    yield cost("the first call, which builds the graph", 1000 * building, "ms")
    for name, opaque in scenes.items():
        seen = field_of_view(opaque, eye, _RADIUS).ravel()[in_ball] == 2
        require(
            (seen == lines_of_sight(opaque, eye, cells)).all(), f"the two ways of seeing differ in {name}"
        )
        names = {"graph": field_of_view, "rays": lines_of_sight, "opaque": opaque, "eye": eye, "cells": cells}
        ours = seconds_for(f"graph(opaque, eye, {_RADIUS})", names, seconds)
        theirs = seconds_for("rays(opaque, eye, cells)", names, seconds)
        yield cost(name, 1e6 * ours, "µs")
        yield aside(f"{name}: one ray a cell", 1e6 * theirs, "µs")
        yield aside(f"{name}: against one ray a cell", theirs / ours)
    call = seconds_for("graph(opaque, eye, 0)", names, seconds)
    yield aside("Python's call, as timed at radius 0", 1e6 * call, "µs")
