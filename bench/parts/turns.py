"""Turns on Tetraworld's last level, among its creatures."""

import statistics
from collections.abc import Iterator
from functools import partial

from tetrarium import GameSetup
from tetrarium.roguelike.run import Run
from tetrarium.roguelike.view import slices_of
from tetrarium.roguelike.world import HIT_POINTS
from tetrarium_tetraworld.explorers import explore

from ..rigs.clock import seconds_for, timed
from ..rigs.scenes import catalog
from ..samples import Sample, Terms, cost, require


def _view(run: Run) -> object:
    known = run.view()
    return slices_of(run, known, known.level.point(known.cell), (3, 5, 5, 11), True, None, "imhlonjk")


def measure(terms: Terms) -> Iterator[Sample]:
    run = Run(catalog(), GameSetup("tetraworld", 1, {"level": "5"}))
    choices, turns, views, visited = [], [], [], set()
    for _ in range(terms.size(200, 50)):
        run.world.player.hit_points = HIT_POINTS  # so that it lasts
        choosing, move = timed(lambda: explore(run.view()))
        acting, took_a_turn = timed(partial(run.act, move))
        require(took_a_turn, "the explorer's move was refused")
        choices.append(choosing)
        turns.append(acting)
        views.append(timed(partial(_view, run))[0])
        visited.add(run.world.player.cell)
    require(len(visited) > len(turns) / 5, "the explorer hardly moved")
    yield cost("a turn", 1e6 * statistics.median(turns), "µs")
    yield cost("a turn, p99", 1e6 * statistics.quantiles(turns, n=100, method="inclusive")[-1], "µs")
    yield cost("its view", 1e6 * statistics.median(views), "µs")
    yield cost("the explorer's choice", 1e6 * statistics.median(choices), "µs")
    yield cost("the snapshot for an autosave", 1e6 * seconds_for("run.pack()", {"run": run}, 0.01), "µs")
