"""Each map is drawn from the side: down is down, and right is right."""

import pytest

from support.drawn_levels import creature, health, play, where
from tetrarium import Tile


@pytest.mark.parametrize(
    ("picture", "keys", "end", "turns"),
    [
        ("&. #. #.", "k", (2, 1), 1),  # a fall
        (".. &#", "k", (0, 1), 1),  # a ledge
        ("#. &#", "k", (1, 0), 0),  # no headroom
        (".# &#", "k", (1, 0), 0),  # a bump is free
        (". &", "i", (1, 0), 1),  # a jump comes straight down
        ("#= #= &=", "kiip", (0, 1), 4),  # a ladder holds
        ("&. #. #~ #~", "kp", (2, 1), 2),  # water stops a fall
        ("&. #T #.", "k", (2, 1), 1),  # a trapdoor
        ("L&+.", "k", (0, 1), 0),
        ("L&+.", "j!kkk", (0, 3), 5),
    ],
)
def test_movement(picture, keys, end, turns):
    run = play(picture, keys)
    assert (where(run), run.progress.turns, health(run)) == (end, turns, 5)


def test_a_trapdoor_looks_like_floor_until_it_has_opened_for_good():
    looks = [play("&. #T #.", keys).view().level.tiles[2, 1, 1, 2] for keys in ("", "k")]
    assert looks == [Tile.WALL, Tile.OPEN_TRAPDOOR]


def test_a_rock_trap_is_noticed_within_two_steps_and_drops_a_rock_each_time():
    assert [len(play("&..^", keys).view().traps()) for keys in ("", "k")] == [0, 1]
    run = play("&^", "kjk")
    assert (health(run), sum(map(len, run.world.level.items.values()))) == (3, 2)


def test_a_shell_turns_falling_things():
    assert health(play("&(^", "k,ek")) == 5


@pytest.mark.parametrize(("gear", "safe"), [("", 8), ("j,ek", 38)])
def test_air_runs_out_then_each_turn_costs_a_hit_point(gear, safe):
    picture = "[&. ##~ ##~"
    assert [health(play(picture, f"{gear}km" + "p" * (safe - 1 + more))) for more in (0, 2)] == [5, 3]
    assert play(picture, f"{gear}km" + "p" * 5 + "i").world.player.air == safe
    assert play(picture, f"{gear}km" + "p" * 50).result().reason == "Drowned"


def test_putting_gear_on_under_water_refills_nothing():
    assert play("[&. ##~ ##~", "j,kkme").world.player.air == 6


def test_a_dropped_item_sinks_a_cell_a_turn():
    picture = "*&. ##~ ##~ ##~ ##~"
    runs = [play(picture, "j,kkd" + "p" * waits) for waits in (0, 1, 5)]
    assert [where(run, run.world.level.holding("rock")[0]) for run in runs] == [(2, 2), (3, 2), (4, 2)]


def test_the_portal_needs_all_the_gold_and_restores_hit_points_and_keeps_equipment():
    assert play("$&@", "k!").progress.depth == 0
    run = play("/$&^@", "jj,ekkkk!")
    assert (run.progress.depth, run.progress.cleared, health(run), run.progress.inventory) == (
        1,
        1,
        5,
        [("sharp-rock", True)],
    )


def test_every_tenth_gold_restores_a_hit_point():
    assert [health(play("&^" + "$" * 10, "k" * steps)) for steps in (10, 11)] == [4, 5]


def test_a_cone_hunts_within_four_and_only_in_sight():
    assert [creature(play(picture, "p")) for picture in ("&...A", "&....A", "&.%.A")] == [
        (0, 3),
        (0, 5),
        (0, 4),
    ]
    assert play("&.%.A").view().creatures == ()


def test_a_cone_climbs_ledges_but_a_crawler_does_not():
    assert [creature(play(f"&.. =.. ##{letter}", "pp"))[0] for letter in "AC"] == [1, 2]


def test_a_cone_that_is_lured_into_water_drowns():
    assert [len(play("&..A ##~# ##~#", "p" * turns).world.creatures) for turns in (3, 4)] == [1, 0]


def test_creatures_fall_through_trapdoors_and_spring_rock_traps():
    assert creature(play("&..A ##T# ##.#", "p")) == (2, 2)
    assert [play(f"&.^{letter}", "pp").world.creatures[0].hit_points for letter in "AC"] == [4, 3]


def test_a_swimmer_is_faster_than_you_and_stays_in_the_water():
    assert health(play("&.. #~B", "kppp")) == 0
    assert {creature(play("..&. ##~B", "p" * turns)) for turns in range(1, 4)} == {(1, 2)}


def test_a_crawler_is_slow_and_hits_for_two():
    assert [health(play("&C", "p" * turns)) for turns in (1, 2, 3, 4)] == [5, 3, 3, 1]


def test_only_a_wielded_sharp_rock_hits_and_a_crawler_leaves_its_shell():
    assert play("&C", "k").world.creatures[0].hit_points == 3
    run = play("/&......C", "j,e" + "k" * 8)
    assert (run.world.creatures, len(run.world.level.holding("shell"))) == ([], 1)


def test_landing_on_a_creature_hurts_it_and_rolls_you_aside():
    run = play("&.# #.# #.# #.# #.# #.# #A.", "k")
    assert (where(run), run.world.creatures[0].hit_points) == ((6, 2), 4)


def test_whatever_can_attack_is_listed_with_the_cells_that_it_threatens():
    (sighting,) = play("&.A").view().creatures
    assert play("&.A").world.level.cell((1, 1, 1, 2)) in sighting.reach


def test_travel_keeps_off_known_traps_and_turns_back_with_half_its_air():
    known = play("&^$").view()
    assert known.move_towards(known.targets()) is None
    run = play("&. " + "#~ " * 8)
    for _ in range(40):
        if (move := run.view().move_towards([], explore=True)) is not None:
            run.act(move)
        assert run.world.player.air > 0
    assert where(run)[0] <= 1
