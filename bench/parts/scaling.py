"""Whether cost grows in line with the work: the cost of a unit at ten times the size, against the usual."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from tetrarium.files.folders import plugins_folder
from tetrarium.plugins.loader import Status, load_plugins
from tetrarium.stacker.bots.runner import bot_match
from tetrarium_tetraworld.content import PLANS
from tetrarium_tetraworld.generator import generate

from ..rigs.clock import timed
from ..rigs.scenes import catalog
from ..samples import Sample, Terms, aside, cost, require, require_equal
from .levels import time_to_generate
from .replays import time_to_verify

_PLUGIN = """
import tetrarium

@tetrarium.hookimpl
def tetrarium_modes():
    return [tetrarium.StackerMode("extra-{0}", "Extra {0}", parts=[tetrarium.ClearLines({0})])]
"""


def _a_piece(terms: Terms, seats: int) -> float:
    options = {"opponents": seats - 1, "opponent_bpm": 100}
    runner = bot_match(catalog(), "free-for-all", 1, options, "greedy", 100)
    seconds, _ = timed(partial(runner.finish, terms.size(40_000, 3000)))
    require(2 * sum(seat.playing for seat in runner.match.seats) > seats, "the round thinned out")
    return seconds / sum(seat.pieces for seat in runner.match.result().seats)


def _an_input(terms: Terms, minutes: int) -> float:
    runner = bot_match(catalog(), "practice", 1, {"gravity": 1000}, "greedy", 100)
    runner.finish(minutes * terms.size(60_000, 3000))
    require(not runner.match.over, "the bot topped out")
    return time_to_verify(runner.match)[0] / len(runner.match.log)


def _a_cell(terms: Terms, cells: int) -> float:
    usual = PLANS["cistern"]
    side = round(cells**0.25)
    growth = cells // usual.side**4
    counts = {
        name: getattr(usual, name) * growth for name in ("gold", "loops", "pits", "trapdoors", "rock_traps")
    }
    return time_to_generate(partial(generate, replace(usual, side=side, **counts)), terms.size(7, 1)) / cells


def _a_plugin(terms: Terms, count: int) -> float:
    plugins_folder().mkdir(parents=True, exist_ok=True)
    for path in plugins_folder().glob("extra*.py"):
        path.unlink()
    without = min(timed(load_plugins)[0] for _ in range(3))
    for number in range(1, count + 1):
        (plugins_folder() / f"extra{number}.py").write_text(_PLUGIN.format(number))
    tries = [timed(load_plugins) for _ in range(terms.size(3, 1))]
    loaded = [p for p in tries[0][1].plugins if p.status is Status.OK and p.source.name.startswith("extra")]
    require_equal("loading the plugins", len(loaded), count)
    return (min(seconds for seconds, _ in tries) - without) / count


def measure(terms: Terms) -> Iterator[Sample]:
    cases: list[tuple[str, str, Callable[[Terms, int], float], int, int]] = [
        ("a piece", "seats", _a_piece, 10, 100),
        ("a replay's input", "minutes", _an_input, 3, 30),
        ("a level's cell", "cells", _a_cell, 13**4, 24**4),
        ("loading a plugin", "plugins", _a_plugin, 10, 100),
    ]
    for unit, things, unit_cost, usual, large in cases:
        small, big = unit_cost(terms, usual), unit_cost(terms, large)
        yield cost(f"{unit}, with {usual:,} {things}", 1e6 * small, "µs")
        yield cost(f"{unit}, with {large:,} {things}", 1e6 * big, "µs")
        yield aside(f"{unit}: large against usual", big / small)
