import numpy as np
import pytest

from support.scenarios import built_in_catalog
from support.winnable import faults_in, generated
from tetrarium import Fixture, GameSetup, Level, RoguelikeMode, Tile, flaw_in
from tetrarium.roguelike.run import Run


@pytest.mark.parametrize(
    ("depth", "seed"), [(0, 0), *((depth, seed) for depth in (1, 2, 3, 4) for seed in range(8)), (5, 0)]
)
def test_an_independent_checker_finds_every_level_winnable(depth, seed):
    assert list(faults_in(generated(depth, seed))) == []


def test_a_level_without_its_ladders_fails_both_checks():
    level = generated(3, 1)
    level.tiles[level.tiles == Tile.LADDER] = Tile.AIR
    assert list(faults_in(level))
    assert flaw_in(level)


@pytest.mark.parametrize(("depth", "winnable"), [(15, True), (16, False)])
def test_gold_that_is_sunk_too_deep_fails_both_checks(depth, winnable):
    tiles = np.full((22, 3, 3, 4), Tile.WALL, np.uint8)
    tiles[1, 1, 1, 1:3], tiles[2:21, 1, 1, 2] = Tile.AIR, Tile.WATER
    level = Level(tiles, 0)
    level.start = level.cell((1, 1, 1, 1))
    level.fixtures, level.items = {level.start: Fixture.PORTAL}, {level.cell((2 + depth, 1, 1, 2)): ["gold"]}
    assert (not list(faults_in(level)), flaw_in(level) is None) == (winnable, winnable)


@pytest.mark.parametrize(
    ("depth", "gold", "cones", "tiles"),
    [
        (0, 8, (2, 2), "LADDER LOCKED_DOOR"),
        (1, 9, (0, 0), "DOORWAY"),
        (2, 13, (2, 4), "TRAPDOOR"),
        (3, 19, (4, 4), "LOCKED_DOOR"),
        (4, 30, (4, 5), "WATER"),
        (5, 270, (40, 59), "WATER STEP TRAPDOOR LOCKED_DOOR DENSE_PLANT"),
    ],
)
def test_what_each_level_holds(depth, gold, cones, tiles):
    world = Run(built_in_catalog(), GameSetup("tetraworld", 7, {"level": str(depth)})).world
    assert len(world.level.holding("gold")) == gold
    assert cones[0] <= sum(actor.kind == "tentacled-cone" for actor in world.creatures) <= cones[1]
    assert all(Tile[name] in world.level.tiles for name in tiles.split())
    assert len(world.level.holding("diving-gear")) == (depth >= 4)
    floors = [world.terrain.neighbour(cell, 1) for cell in world.level.items]
    assert Tile.TRAPDOOR not in world.level.tiles.flat[floors]


def test_the_explorer_wins_and_its_replay_agrees(cli):
    arguments = (
        "tetraworld",
        "--bot",
        "explorer",
        "--seed",
        2**64 - 1,
        "-o",
        "last_level=3",
        "--record",
        "run.replay",
    )
    played = cli("run", *arguments, "--json").json
    assert (played["outcome"], played["levels"]) == ("won", 4)
    assert cli("replay", "run.replay", "--verify", "--json").json == played


def test_a_stored_replay_wins_all_six_levels_with_creatures_on(cli, project):
    from support.sealed import body_of

    sample = project / "tests/samples/tetraworld-1.replay"
    result = cli("replay", sample, "--verify", "--json").json
    assert (result["outcome"], result["levels"], body_of(sample)["setup"]["options"]["creatures"]) == (
        "won",
        6,
        "on",
    )


def test_the_example_creature_installs_checks_and_leaves_tetraworld_alone(cli, project):
    arguments = "run", "tetraworld", "--bot", "explorer", "--seed", 1, "--limit", 150, "--json"
    before = cli(*arguments).json
    assert cli("plugins", "install", project / "plugins/examples/wisps.py").status == 0
    assert "ok     creature wisp" in cli("plugins", "check", "wisps").out
    assert cli("run", "wisps", "--bot", "explorer", "--seed", 1, "--limit", 50, "--json").json["turns"] > 0
    assert cli(*arguments).json == before


def test_a_mode_that_lists_the_tutorial_and_nothing_else_gets_it_without_rocks_or_cones():
    catalog = built_in_catalog().copy()
    catalog.add("tests", [RoguelikeMode("bare", "Bare", levels=["tutorial"])])
    world = Run(catalog, GameSetup("bare", 1, {})).world
    assert (list(world.level.items.values()), world.creatures) == ([["gold"]] * 8, [])
