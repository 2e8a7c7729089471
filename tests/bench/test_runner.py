import json
import random
import subprocess
import sys

import pytest

from bench import rounds
from bench.figures import Figure, verdict
from bench.parts import PARTS
from bench.samples import Terms


@pytest.fixture
def bench(project):
    def run(*arguments):
        command = [sys.executable, "-m", "bench", *map(str, arguments)]
        return subprocess.run(command, cwd=project, capture_output=True, text=True, check=False)

    return run


def noisy(chance, middle, better="lower"):
    return Figure("part", "name", "ms", better, [middle * chance.lognormvariate(0, 0.1) for _ in range(9)])


def test_noise_is_not_called_a_change_and_a_real_change_is():
    chance = random.Random(1)
    assert sum(verdict(noisy(chance, 1), noisy(chance, 1)) != "" for _ in range(2000)) <= 6
    assert verdict(noisy(chance, 1.5), noisy(chance, 1)) == "worse"
    assert verdict(noisy(chance, 1.5, "higher"), noisy(chance, 1, "higher")) == "better"
    assert verdict(noisy(chance, 1.5, ""), noisy(chance, 1, "")) == ""


def test_a_steady_but_tiny_change_is_not_marked():
    assert verdict(*(Figure("part", "name", "ms", "lower", [each] * 9) for each in (1.02, 1))) == ""


def test_every_part_is_listed(project):
    assert {path.stem for path in (project / "bench/parts").glob("[a-z]*.py")} == set(PARTS)


def test_the_json_holds_the_machine_the_versions_and_every_round(bench, tmp_path):
    done = bench("keys", "--quick", "--rounds", 2, "--json", tmp_path / "figures.json")
    assert done.returncode == 0, done.stderr
    document = json.loads((tmp_path / "figures.json").read_text("utf-8"))
    (build,) = document["builds"]
    assert document["machine"]["processor"]
    assert {"python", "tetrarium", "numpy"} <= build["versions"].keys()
    assert [(figure["name"], len(figure["values"])) for figure in build["figures"]] == [("keys", 2)]


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in is a shell script")
def test_a_wrong_answer_fails_the_run(bench, tmp_path):
    cobra = tmp_path / "cobra"
    cobra.write_text("#!/bin/sh\necho Nodes: 5\n")
    cobra.chmod(0o755)
    done = bench("perft", "--quick", "--cobra", cobra)
    assert done.returncode == 1
    assert "gave 5, not 67002200" in done.stderr


def test_an_older_checkout_runs_though_it_knows_fewer_peers(tmp_path, monkeypatch):
    (tmp_path / "bench/parts").mkdir(parents=True)
    for name in ("__init__.py", "parts/keys.py"):
        (tmp_path / "bench" / name).touch()
    (tmp_path / "bench/worker.py").write_text(
        "import json\n"
        "def measure(quick, peers=False, cobra=None): return [['keys', int(quick), 'M/s', 'higher']]\n"
        "def main(part, terms): print(json.dumps(measure(*json.loads(terms))))\n"
    )
    monkeypatch.setattr(rounds, "checkout_of", lambda _: tmp_path)
    (figures,) = rounds.run_part("keys", Terms(quick=True, pufferlib="folder"), [sys.executable], 1)
    assert figures["keys"].values == [1]


def test_bad_usage_is_named(bench):
    for arguments, cause in (
        (["sihgt"], "sihgt"),
        (["--against", sys.executable, "--rounds", 2], "7 rounds"),
    ):
        done = bench(*arguments)
        assert done.returncode == 2
        assert cause in done.stderr
