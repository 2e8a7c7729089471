"""The explorer, and the keys that share its care."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.drawn_levels import health, play, where
from support.scenarios import built_in_catalog
from support.shell import Player
from tetrarium import GameSetup, Move, careful_move
from tetrarium.kernels.skirmish import Costs, Errand, Fighter, Foe
from tetrarium.kernels.tactics import Tactics
from tetrarium.roguelike.run import Run
from tetrarium.views.screen import Play


def guided(run, turns, goals=None):
    depth = run.progress.depth
    while run.progress.turns < turns and run.progress.depth == depth and not run.over:
        if (move := careful_move(run.view(), goals)) is None:
            break
        assert run.act(move)
    return run


@pytest.mark.parametrize(("level", "seed"), [(0, 1), (2, 1), (2, 2), (3, 1), (3, 2), (4, 1), (4, 3)])
def test_the_explorer_wins_a_level_with_its_creatures(cli, level, seed):
    options = "-o", f"level={level}", "-o", f"last_level={level}"
    result = cli("run", "tetraworld", "--bot", "explorer", "--seed", seed, *options, "--json").json
    assert (result["outcome"], result["levels"]) == ("won", 1)


def test_the_reckless_one_is_killed(cli):
    result = cli("run", "tetraworld", "--bot", "reckless", "--seed", 1, "--json").json
    assert (result["outcome"], result["reason"][:9]) == ("lost", "Killed by")


def test_the_last_level_cannot_come_before_the_first(cli):
    assert (
        "last_level"
        in cli("run", "tetraworld", "--bot", "explorer", "-o", "level=3", "-o", "last_level=2").refusal
    )


@pytest.mark.parametrize("seed", range(5))
def test_it_draws_a_cone_out_of_a_passage_and_circles_it_unhurt(seed):
    run = play("....###### .&....A.$@ ....######", seed=seed, from_above=True)
    wounds = []
    while not run.progress.depth and run.progress.turns < 300:
        wounds.append(health(guided(run, run.progress.turns + 1)))
    assert (run.progress.depth, min(wounds)) == (1, 5)


def test_it_wields_a_sharp_rock_kills_a_crawler_unhurt_and_wears_its_shell():
    run = play("&/.........C$", "")
    guided(run, 100)
    assert (health(run), run.progress.inventory) == (5, [("sharp-rock", True), ("shell", True)])


def test_a_traveller_fetches_and_wears_diving_gear_for_a_deep_goal():
    run = play("[&. " + "##~ " * 7, "k")
    guided(run, 50, [run.world.level.cell((8, 1, 1, 3))])
    assert (where(run), run.progress.inventory, health(run)) == ((7, 2), [("diving-gear", True)], 5)


def test_it_steps_into_a_plant_that_hides_its_floor():
    assert guided(play("&.## #%$@"), 50).progress.depth == 1


def test_with_no_way_left_it_says_so():
    assert careful_move(guided(play("&.^$"), 50).view()) is None


def explored(seed, presses, **options):
    player = Player(Play("tetraworld", options, seed))
    run = player.shell.context.scenes[-1].run
    for _ in range(presses):
        player.type("e")
        player.wait(5000)
    return player, run


def test_exploring_walks_into_no_attack():
    _, run = explored(3, 30, level=4)
    assert run.progress.turns > 100
    assert not [text for _, text in run.progress.messages if "hits you" in text]


def test_exploring_pulls_a_lever_and_stops_at_the_portal():
    player, run = explored(2, 40, level=3, creatures="off")
    assert (run.progress.depth, run.progress.gold) == (3, 19)
    assert "You are at the portal" in player.words


_NUMBER = st.integers(-(2**70), 2**70) | st.integers(-2, 250)


@given(
    st.builds(Fighter, *[_NUMBER] * len(Fighter._fields)),
    st.lists(st.builds(Foe, st.integers(-1, 200), *[_NUMBER] * (len(Foe._fields) - 1)), max_size=6),
    st.lists(st.integers(-5, 300)),
    st.lists(_NUMBER),
)
def test_no_numbers_crash_the_search(player, foes, route, costs):
    tactics = Tactics(play("&.=. #~=. #~~.").world.terrain, 10, 15, 15, 6)
    try:
        move, _ = tactics.best_move(player, foes, Errand(route, True, False), Costs(10, 1, costs, {}), 2000)
    except (ValueError, OverflowError):
        return
    assert 0 <= move <= Move.WAIT + 8


def test_a_cone_that_lives_by_a_door_at_the_top_of_a_ladder_does_not_hold_it_for_ever():
    run = Run(built_in_catalog(), GameSetup("tetraworld", 78, {"level": "3"}))
    world, cell = run.world, run.world.level.cell
    world.creatures = [each for each in world.creatures if each.cell == cell((5, 2, 1, 4))]
    for point in ((5, 3, 1, 3), (5, 3, 1, 4), (5, 4, 2, 6), (9, 3, 1, 2)):  # it has been beyond, and fallen
        world.player.cell, world.stale = cell(point), True
        world.look()
    guided(run, 60, [cell((5, 4, 2, 6))])
    assert (world.player.cell, len(world.creatures)) == (cell((5, 4, 2, 6)), 1)
