"""Creatures, items and traps whose functions come from plugins."""

import runpy
from pathlib import Path

import pytest

from support.drawn_levels import creature, health, play, where
from tetrarium import Creature, Item, Move, Trap
from tetrarium.core.errors import PluginError

EXAMPLE = Path(__file__).parents[2] / "plugins" / "examples" / "imps.py"
_HOOKS = runpy.run_path(str(EXAMPLE))
IMPS = [spec for kind in ("creatures", "items", "traps") for spec in _HOOKS[f"tetrarium_{kind}"]()]


def acting(act, **fields):
    return [Creature("odd", "odd one", "X", act=act, **fields)]


def test_an_imp_hits_once_and_runs_and_remembers_that_in_a_snapshot():
    run = play("&X.......", "pp", plugin=IMPS)
    run.restore(run.snapshot())
    run.act(Move.WAIT)
    assert (health(run), creature(run)) == (4, (0, 3))


def test_a_gong_dazes_creatures_once():
    run = play("&x....A", "k,keppp", plugin=IMPS)
    assert (creature(run), run.progress.inventory) == ((0, 5), [])


def test_a_spring_flings_once_and_leaves_a_gong():
    runs = [play("..&v...", "k", seed=seed, plugin=IMPS) for seed in range(30)]
    assert {where(run) for run in runs} == {(0, 1), (0, 3), (0, 5)}
    assert all(not run.view().traps() and run.world.level.holding("gong") for run in runs)


def test_the_example_plays_and_replays(cli, home, tmp_path):
    cli("plugins", "install", EXAMPLE)
    played = cli(
        "run", "imps", "--bot", "explorer", "--seed", 1, "--record", tmp_path / "imps.replay", "--json"
    ).json
    assert played["levels"] == 2
    assert cli("replay", tmp_path / "imps.replay", "--verify", "--json").json == played


def test_a_creature_with_a_long_reach_marks_what_it_can_hit():
    run = play("&..X", plugin=acting(None, reach=3))
    assert run.view().cell in run.view().creatures[0].reach
    run.act(Move.WAIT)
    assert health(run) == 4


def test_a_trap_that_delays_the_player_gives_creatures_time():
    snare = Trap("snare", "snare", "^", lambda trap: trap.victim.delay(20))
    assert creature(play("&v...A", "k", plugin=[snare])) == (0, 2)


def test_traps_that_push_their_victim_to_and_fro_come_to_an_end():
    def bounce(trap):
        trap.victim.push(Move.RIGHT) or trap.victim.push(Move.LEFT)

    assert play("&vv", "k", plugin=[Trap("bumper", "bumper", "^", bounce)]).progress.turns == 1


def test_an_item_heals_no_further_than_full():
    salve = Item("salve", "salve", "!", use=lambda use: use.player.heal(3))
    assert health(play("&^x", "kk,e", plugin=[salve])) == 5


@pytest.mark.parametrize(
    ("act", "cause"),
    [
        (lambda turn: [turn.step(Move.LEFT), turn.step(Move.LEFT)], "only once"),
        (lambda turn: turn.step(8), "a direction"),
        (lambda turn: turn.way_to(-1), "a cell"),
        (lambda turn: turn.put_down(0, "rock"), "inside a wall"),
        (lambda turn: turn.put_down(turn.me.cell, "anvil"), "anvil"),
        (lambda turn: [turn.put_down(turn.me.cell, "rock") for _ in range(11)], "items put down"),
        (lambda turn: turn.player.hurt(0.5, "Burnt"), "damage"),
        (lambda turn: turn.notes.update(plan=[1]), "notes"),
        (lambda turn: setattr(turn, "mood", "sulking"), "sulking"),
        (lambda turn: 1 / 0, "ZeroDivisionError"),
    ],
)
def test_a_mistake_names_the_plugin_and_the_cause(act, cause):
    with pytest.raises(PluginError, match=f'creature "odd" of plugin tests.*{cause}'):
        play("&....X", "p", plugin=acting(act))
