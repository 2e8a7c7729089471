import pstats
import re
import sys

import pytest

from tetrarium.tools import timing

PLUGIN = """
import dataclasses, itertools, tetrarium

def lowest(situation):
    return min(tetrarium.placements(situation.field), key=lambda placement: placement.y)

calls = itertools.count()

@dataclasses.dataclass(frozen=True)
class Fickle(tetrarium.Part):
    def start(self, seat):
        seat.set_board(["#........."] * (next(calls) % 2))

@tetrarium.hookimpl
def tetrarium_bots():
    return [tetrarium.Bot("lowest", lowest), tetrarium.Bot("faulty", lambda situation: 1 / 0)]

@tetrarium.hookimpl
def tetrarium_modes():
    return [tetrarium.StackerMode("fickle", "Fickle", parts=[Fickle()])]
"""


@pytest.fixture(autouse=True)
def briefly(monkeypatch, drop_in):
    monkeypatch.setattr(timing, "_SECONDS", 0)
    drop_in("mine.py", PLUGIN)


def test_a_plugins_bot_is_timed_on_the_game_that_run_plays_and_named_in_the_profile(cli):
    game = "practice", "--bot", "lowest", "--seed", 3, "-o", "width=6"
    pieces = cli("run", *game, "--limit", 120, "--json").json["seats"][0]["pieces"]
    done = cli("bench", *game, "--profile", "mine.prof")
    assert f"3 games of {pieces} pieces" in done.out
    assert re.search(r"the rules and the engine +\d", done.out)
    assert "lowest" in pstats.Stats("mine.prof").get_stats_profile().func_profiles


def test_a_roguelike_is_timed_by_the_turn(cli):
    assert re.search(r"a turn +\d", cli("bench", "tetraworld", "--seed", 1, "--bot", "explorer").out)


@pytest.mark.skipif(
    sys.platform != "linux", reason="py-spy names native functions without root only on Linux"
)
def test_a_flame_graph_names_python_and_cython_functions(cli, tmp_path):
    done = cli("bench", "practice", "--bot", "combo", "--seed", 1, "--profile", "graph.svg")
    assert done.status == 0, done.err
    graph = (tmp_path / "graph.svg").read_text("utf-8")
    assert "choose (" in graph
    assert re.search(r"<title>[^<]*best_placement \(", graph)


def test_failures_are_named(cli):
    assert "practice" in cli("bench", "practise").refusal
    assert "cannot write" in cli("bench", "practice", "--profile", "missing/file").refusal
    for arguments, cause in (
        (["fickle"], "different game"),
        (["practice", "--bot", "faulty"], "ZeroDivision"),
    ):
        done = cli("bench", *arguments)
        assert done.status == 1
        assert cause in done.err
