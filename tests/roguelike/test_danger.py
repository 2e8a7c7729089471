"""What makes creatures fair: they can be passed, hit from afar and outlasted, and they give warning."""

import pytest

from support.drawn_levels import creature, health, play, where
from support.scenarios import built_in_catalog
from tetrarium import GameSetup, Mood, Move
from tetrarium.roguelike.run import Run


def mood(run):
    return run.world.creatures[0].mood


@pytest.mark.parametrize(("revision", "ends"), [(1, {(0, 2)}), (2, {(0, 2), (1, 1)})])
def test_a_hunter_picks_among_equal_steps_by_chance_from_the_second_revision(revision, ends):
    assert {creature(play("&.. ..A", "p", revision, seed, from_above=True)) for seed in range(20)} == ends


def test_an_unarmed_bump_swaps_places_and_the_creature_gets_a_hit_in():
    run = play("&A..", "kkk")
    assert (where(run), health(run)) == ((0, 3), 4)
    assert play("&A..", "k", revision=1).progress.turns == 0


def test_a_swimmer_slips_aside_rather_than_onto_land():
    assert creature(play("&B~ ###", "k")) == (0, 2)


def test_a_thrown_rock_wounds_provokes_and_falls_where_it_hit():
    run = play("&*......A", "k,k>")
    cone = run.world.creatures[0]
    assert (cone.hit_points, cone.mood, creature(run)) == (4, Mood.HUNTING, (0, 7))
    assert [where(run, cell) for cell in run.world.level.holding("rock")] == [(0, 8)]


@pytest.mark.parametrize(
    ("picture", "rests"), [("&*........", (0, 7)), ("&*..#", (0, 3)), ("&*..# ##..# ##..#", (2, 3))]
)
def test_a_rock_flies_six_cells_or_to_a_wall_and_then_falls(picture, rests):
    run = play(picture, "k,>")
    assert [where(run, cell) for cell in run.world.level.holding("rock")] == [rests]


def test_a_shell_turns_a_thrown_rock():
    assert play("&*.....C", "k,>").world.creatures[0].hit_points == 3


def test_plain_rocks_are_thrown_first_and_a_wielded_one_never():
    assert play("&/*...", "k,k,>").progress.inventory == [("sharp-rock", False)]
    assert play("&/...", "k,e>").progress.turns == 3


@pytest.mark.parametrize(
    ("picture", "keys", "revision"), [("&.", ">", 2), ("&*", "k,>", 2), ("&*..", "k,>", 1)]
)
def test_a_throw_that_cannot_be_made_takes_no_turn(picture, keys, revision):
    assert play(picture, keys, revision).progress.turns == len(keys) - 1


def test_a_creature_that_loses_sight_looks_where_it_last_saw_you_and_goes_home():
    run, trail = play("..%.%.&...C", "pj"), []
    for key in [Move.LEFT] * 5 + [Move.WAIT] * 40:
        run.act(key)
        trail.append(creature(run)[1])
    assert (min(trail), trail[-1], mood(run)) == (5, 10, Mood.RESTING)


def test_a_hunter_that_lands_no_hit_tires_and_goes_home():
    run = play("." * 30 + "&.A", "j" * 16)
    assert (mood(run), creature(run)) == (Mood.HUNTING, (0, 16))
    run = play("." * 30 + "&.A", "j" * 17 + "p" * 25)
    assert (mood(run), creature(run), health(run)) == (Mood.RESTING, (0, 32), 5)


@pytest.mark.parametrize(("revision", "left"), [(1, [4, 3]), (2, [5, 4])])
def test_no_blow_comes_in_the_turn_in_which_a_creature_is_first_seen(revision, left):
    assert [health(play("&%A", keys, revision)) for keys in ("k", "kp")] == left


@pytest.mark.parametrize("seed", range(6))
def test_whoever_keeps_out_of_the_marked_cells_is_never_hit(seed):
    run, safe_steps = Run(built_in_catalog(), GameSetup("tetraworld", seed, {"level": "4"})), 0
    for turn in range(400):
        known, player = run.view(), run.world.player
        marked = {cell for each in known.creatures for cell in each.reach}
        occupied = [each.cell for each in known.creatures]
        prey = [each.cell for each in run.world.creatures]
        move = known.move_towards(prey, explore=True) if turn % 4 else turn // 4 % 8
        if move is None or run.world.terrain.step(known.cell, move) in occupied:
            move = Move.WAIT
        player.hit_points = 5
        run.act(move)
        if marked and player.cell not in marked:
            assert player.hit_points == 5 or not player.cause.startswith("Killed")
            safe_steps += 1
    assert safe_steps


def test_the_cone_that_pinned_seed_31_for_good_no_longer_does():
    from support.drawn_levels import explore

    run = Run(built_in_catalog(), GameSetup("tetraworld", 31, {"level": "2", "last_level": "2"}))
    for key in "hkhhnnnhjjjhhjlllln":
        run.act("imhlonjk".index(key))
    explore(run, "explorer", 3000)
    assert run.result().outcome == "won"
