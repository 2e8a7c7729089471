"""Prints how fast the placement generator and whole games run. Each measure checks its own answer."""

import statistics
import time
from collections.abc import Callable
from functools import partial

import tetrarium
from tetrarium.catalog import Catalog
from tetrarium.plugins.loader import load_plugins
from tetrarium.runner.runner import bot_match
from tetrarium.stacker.ruleset import compile_pieces

REPEATS = 5
CAVES = "...##...../#...#..##./#.......#./###..#..../#....##..#/#.##...#.#/#..#.#...#"


def perft(catalog: Catalog, rotation: str, board: str, queue: str, expected: int) -> int:
    shapes = catalog.get(tetrarium.PieceSet, "tetrominoes")
    pieces = compile_pieces(shapes, catalog.get(tetrarium.RotationSystem, rotation), 10)
    field = tetrarium.Field()
    field.load(board.split("/") if board else [])
    nodes = tetrarium.perft(field, [pieces[name] for name in queue])
    if nodes != expected:
        raise SystemExit(f"perft {queue} with {rotation} gave {nodes}, not {expected}")
    return nodes


def pieces_played(catalog: Catalog, mode: str) -> int:
    runner = bot_match(catalog, mode, 1, {}, "greedy", 300 if mode == "practice" else 100)
    runner.finish(300_000)
    seats = runner.match.result().seats
    if min(seat.lines / seat.pieces for seat in seats) < 0.35:
        raise SystemExit(f"the bots in {mode} cleared too little to have been playing")
    return sum(seat.pieces for seat in seats)


def report(name: str, unit: str, work: Callable[[], int]) -> None:
    rates = []
    for _ in range(REPEATS):
        began = time.process_time()
        rates.append(work() / (time.process_time() - began))
    spread = (max(rates) - min(rates)) / statistics.median(rates)
    print(f"{name:34}{statistics.median(rates):>14,.0f} {unit}/s   spread {spread:.0%}")


def main() -> None:
    catalog = load_plugins(third_party=False).catalog
    for rotation, empty, caves in (("cultris", 67_575_369, 30_887_907), ("srs", 67_002_200, 22_736_616)):
        report(
            f"perft IOLJSZ, {rotation}, empty",
            "nodes",
            partial(perft, catalog, rotation, "", "IOLJSZ", empty),
        )
        report(
            f"perft TSZIL, {rotation}, caves",
            "nodes",
            partial(perft, catalog, rotation, CAVES, "TSZIL", caves),
        )
    for mode in ("practice", "free-for-all"):
        report(f"{mode}, greedy bots", "pieces", partial(pieces_played, catalog, mode))


if __name__ == "__main__":
    main()
