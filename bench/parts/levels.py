"""Generating Tetraworld's levels, with the proof that each can be won."""

import statistics
from collections.abc import Callable, Iterator
from functools import partial

from tetrarium import Level, LevelGenerator, Random, flaw_in

from ..rigs.clock import timed
from ..rigs.scenes import catalog
from ..samples import Sample, Terms, cost, require, require_equal


def time_to_generate(generate: Callable[[Random], Level], seeds: int) -> float:
    """The median over some seeds, after one that pays for the imports."""
    times = []
    for seed in range(seeds + 1):
        seconds, level = timed(partial(generate, Random(seed)))
        require(level.is_well_formed() and level.holding("gold"), f"the level of seed {seed} is malformed")
        require_equal(f"the proof for seed {seed}", flaw_in(level), None)
        times.append(seconds)
    return statistics.median(times[1:])


def measure(terms: Terms) -> Iterator[Sample]:
    for name in ("maze", "cistern", "gauntlet"):
        generator = catalog().get(LevelGenerator, name)
        yield cost(
            generator.title.lower(), 1000 * time_to_generate(generator.generate, terms.size(7, 1)), "ms"
        )
