import pytest

from tetrarium.tools import tournament

# The first worker to load it plays, and its rule raises once the other is part of the way through loading.
PLUGIN = """
import dataclasses, multiprocessing, os, time, tetrarium

if multiprocessing.parent_process():
    try:
        os.mkdir("first")
    except FileExistsError:
        os.mkdir("second")
        time.sleep(60)

@dataclasses.dataclass(frozen=True)
class Faulty(tetrarium.Part):
    id = "faulty"

    def react(self, seat, event):
        while not os.path.exists("second"):
            time.sleep(0.01)
        raise ValueError("a slip")

@tetrarium.hookimpl
def tetrarium_parts():
    return [Faulty]
"""


def test_a_rule_that_raises_in_one_worker_does_not_brand_its_plugin_as_crashed(process, drop_in):
    drop_in("mine.py", PLUGIN)
    done = process("tournament", "idle", "idle", "--games", 8, "--jobs", 2, "-o", "parts=faulty")
    assert (done.status, "a slip" in done.err) == (1, True)
    assert process("plugins", "list", "--json").json[-1]["status"] == "ok"


def test_a_scheduler_with_no_workers_is_reported(cli, monkeypatch):
    distributed = pytest.importorskip("distributed")
    monkeypatch.setattr(tournament, "_WORKER_WAIT", 0)
    with distributed.LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None) as cluster:
        done = cli("tournament", "idle", "idle", "--games", 2, "--scheduler", cluster.scheduler_address)
    assert (done.status, "has no workers" in done.err) == (1, True)
