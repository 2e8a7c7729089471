import threading

import pytest

from support.display import wait_for
from support.scenarios import built_in_catalog
from tetrarium import Bot, Field, Lock, Outlook, Weights, best_placement, placements
from tetrarium.stacker.bots.runner import bot_match
from tetrarium.stacker.bots.thinking import BackgroundThinker
from tetrarium.stacker.rules.inputs import Action, Key
from tetrarium.tools.tournament import wilson


def standings(cli, *arguments):
    return cli("tournament", *arguments, "--seed", 1, "--json").json["standings"]


def test_the_named_strengths_are_in_order(cli):
    rows = standings(cli, "rookie", "greedy", "combo", "--games", 6, "--jobs", 1)
    assert [(row["bot"], row["games"]) for row in rows] == [("combo", 12), ("greedy", 12), ("rookie", 12)]


def test_one_worker_many_and_a_cluster_give_the_same_table(process):
    from distributed import LocalCluster

    duels = "greedy@150", "casual", "--games", 5
    with LocalCluster(
        n_workers=1, processes=False, protocol="tcp", host="127.0.0.1", dashboard_address=None
    ) as cluster:
        clustered = standings(process, *duels, "--scheduler", cluster.scheduler_address)
    assert standings(process, *duels, "--jobs", 1) == standings(process, *duels, "--jobs", 2) == clustered


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [("combo", "2 to 32"), ("combo cmbo", "did you mean combo"), ("combo greedy@5", "10 to 600")],
)
def test_a_bad_tournament_is_refused(cli, arguments, cause):
    assert cause in cli("tournament", *arguments.split()).refusal


def test_wilsons_interval():
    assert wilson(90, 100) == (0.9, 0.8256, 0.9448)


def test_the_search_keeps_near_its_budget_and_refuses_nonsense():
    runner = bot_match(built_in_catalog(), "practice", 1, {}, "idle", 100)
    runner.advance(0)
    field, pieces = runner.match.seats[0].field, tuple(runner.match.rules.pieces.values())
    nodes = [
        best_placement(field, Weights(holes=-1), Outlook(pieces[:1], pieces), budget).nodes
        for budget in (0, 4000)
    ]
    assert nodes[0] == len(placements(field))
    assert 2000 < nodes[1] <= 4000
    for nonsense in (
        Outlook(queue=[None]),
        Outlook(attacks=[[10**7]]),
        Outlook(pieces="I"),
        Outlook(shaft=999),
    ):
        with pytest.raises((ValueError, TypeError)):
            best_placement(field, Weights(), nonsense, 500)
    with pytest.raises(ValueError, match="no piece"):
        best_placement(Field(), Weights())


@pytest.mark.parametrize(
    "options", [{"rotation": "srs", "combo": "streak", "attack": "guideline"}, {"width": 6}, {"previews": 0}]
)
def test_combo_obeys_the_rules_in_force(options):
    runner = bot_match(built_in_catalog(), "practice", 1, options, "combo", 200)
    runner.finish(45_000)
    (seat,) = runner.match.result().seats
    assert (seat.reason, runner.bot_failures) == ("", [])
    assert seat.pieces == pytest.approx(150, rel=0.03)


def test_a_slow_bot_waits_and_the_player_does_not():
    may_answer, catalog = threading.Event(), built_in_catalog().copy()
    catalog.add(
        "tests", [Bot("slow", lambda situation: may_answer.wait() and placements(situation.field)[0])]
    )
    runner = bot_match(
        catalog, "free-for-all", 1, {"opponents": 1, "opponent_bot": "slow", "gravity": 0}, "idle", 100
    )
    runner.thinker = thinker = BackgroundThinker()
    runner.send(5000, 0, Key(Action.HARD_DROP))
    assert [seat.pieces for seat in runner.match.result().seats] == [1, 0]
    may_answer.set()
    wait_for(lambda: runner.advance(runner.match.time + 100) and runner.match.result().seats[1].pieces)
    thinker.close()


@pytest.mark.parametrize("bot", ["casual", "greedy", "skilled", "combo"])
def test_seats_with_one_bot_build_stacks_of_their_own_and_a_seed_repeats_them(bot):
    def stacks():
        options = {"opponents": 3, "opponent_bot": bot, "opponent_bpm": 300, "attack": "none"}
        events = bot_match(built_in_catalog(), "free-for-all", 1, options, bot, 300).advance(3000)
        locks = [event for event in events if isinstance(event, Lock)]
        return [tuple(lock.cells for lock in locks if lock.seat == seat)[:12] for seat in range(4)]

    assert len(set(stacks())) == 4
    assert stacks() == stacks()
