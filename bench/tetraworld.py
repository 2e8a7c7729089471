"""How fast 4D sight, level generation and a turn with its view are."""

import statistics
import time
from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray

from tetrarium import LevelGenerator, Random, field_of_view, lines_of_sight
from tetrarium.plugins.loader import load_plugins
from tetrarium.roguelike.run import Run
from tetrarium.roguelike.setup import RunSetup
from tetrarium.roguelike.view import slices_of
from tetrarium_tetraworld.explorer import choose

RADIUS, SIDE = 8, 21


def median_ms(work: Callable[[], object], repeats: int) -> float:
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return 1000 * statistics.median(times)


def sight(name: str, opaque: NDArray[np.bool_]) -> None:
    eye = (SIDE // 2,) * 4
    offsets = np.indices((2 * RADIUS + 1,) * 4).reshape(4, -1).T - RADIUS
    in_ball = (offsets**2).sum(axis=1) <= RADIUS**2 + RADIUS
    cells = np.ascontiguousarray(offsets[in_ball] + eye, np.longlong)
    graph, rays = partial(field_of_view, opaque, eye, RADIUS), partial(lines_of_sight, opaque, eye, cells)
    if ((graph().ravel()[in_ball] == 2) != rays()).any():
        raise SystemExit(f"the two ways of seeing disagree in {name}")
    quick, slow = median_ms(graph, 300), median_ms(rays, 30)
    print(
        f"sight, {name}: {1000 * quick:.0f} µs, against {1000 * slow:.0f} µs for one C ray a cell: {slow / quick:.0f}×"
    )


def main() -> None:
    on_a_wall = np.indices((SIDE,) * 4) % 6 == 1
    sight("hall", np.zeros((SIDE,) * 4, bool))
    sight("rooms", on_a_wall.any(axis=0))
    sight("15 % clutter", np.random.default_rng(1).random((SIDE,) * 4) < 0.15)

    catalog = load_plugins(third_party=False).catalog
    generate, seeds = catalog.get(LevelGenerator, "gauntlet").generate, iter(range(100))
    print(
        f"the last level, generated and proved: {median_ms(lambda: generate(Random(next(seeds))), 15):.0f} ms"
    )

    run = Run(catalog, RunSetup("tetraworld", 1, {"level": "5"}))
    turns: list[float] = []
    while len(turns) < 1500 and not run.over:
        run.world.player.hit_points = 5  # so that it lasts, with the creatures about
        move = choose(run.knowledge())
        began = time.perf_counter()
        run.act(move)
        known = run.knowledge()
        slices_of(run, known, known.level.point(known.cell), (3, 5, 5, 11), True, None, "imhlonjk")
        turns.append(1000 * (time.perf_counter() - began))
    print(f"a turn there, with its view: {statistics.median(turns):.2f} ms, at worst {max(turns):.1f}")
    print(f"the snapshot for an autosave: {median_ms(run.snapshot, 50):.2f} ms")


if __name__ == "__main__":
    main()
