from itertools import combinations_with_replacement

import pytest

from tetrarium import InputError, Mode, Outcome, Player
from tetrarium.core.machine import machine_of
from tetrarium.plugins.loader import load_plugins, load_sources
from tetrarium.plugins.sources import built_in_sources
from tetrarium_hyperwell.bot import packer
from tetrarium_hyperwell.lessons import LESSONS
from tetrarium_hyperwell.modes import Floor
from tetrarium_hyperwell.pieces import bag_for
from tetrarium_hyperwell.view import covered_in


@pytest.fixture(scope="module")
def start():
    catalog = load_plugins(third_party=False).catalog

    def start(mode="hyperwell", catalog=catalog, **options):
        spec = catalog.get(Mode, mode)
        return machine_of(catalog, spec).start(catalog, spec, options, 1, Player("Test"))

    return start


def set_out(game, piece, *layers):
    """The layers go from the floor up."""
    game.state["cells"] = "".join(layers).ljust(len(game.state["cells"]), ".")
    assert game._enter(piece)


def height_of(game):
    return min(z for *_, z in game.view().falling)


@pytest.mark.parametrize(
    "sides", [*combinations_with_replacement((6, 3, 2), 3), (4, 3, 3), (2, 5, 6)], ids=str
)
def test_the_bot_clears_layers_of_the_seven_pieces(start, sides):
    game = start(floor="x".join(map(str, sides)), start_level=2)
    for _ in range(20 + sides[0] * sides[1] * sides[2] // 3):
        game.apply(0, packer(game.view()))
    assert not game.over
    assert game.result().layers > 0


def test_a_piece_that_cannot_fit_is_not_dealt():
    assert bag_for(2, (3, 3, 2, 12)) == [*"IOTSLYZ"]
    assert bag_for(2, (3, 3, 2, 3)) == [*"OTSLYZ"]
    assert bag_for(2, (5, 1, 1, 7)) == [*"IOTSL"]


@pytest.mark.parametrize(("level", "bag"), [(0, "123V"), (2, "ILOSTYZ")])
def test_each_bag_has_every_piece_once_and_the_preview_tells_the_truth(start, level, bag):
    game, views = start(floor="5x5x5", start_level=level), []
    for _ in range(2 * len(bag)):
        views.append(game.view())
        game.apply(0, "drop")
    dealt = "".join(view.piece for view in views)
    assert sorted(dealt[: len(bag)]) == sorted(dealt[len(bag) :]) == [*bag]
    assert [view.preview for view in views[:-2]] == [dealt[n + 1 : n + 3] for n in range(len(dealt) - 2)]


@pytest.mark.parametrize(
    ("options", "scores"),
    [
        ({}, [800, 800 + 2 * 1200]),
        ({"start_level": 3, "score-table.table": "0,0,0,0,10", "score-table.combo": 7}, [40, 40 + 75 + 7]),
    ],
)
def test_four_layers_twice_score_by_the_table_and_bring_levels(start, options, scores):
    game, seen = start(floor="2x2x2", **options), []
    for _ in scores:
        set_out(game, "I", *[".#######"] * 4)
        game.apply(0, "drop")
        seen.append(game.result().score)
    assert (seen, game.result().layers) == (scores, 8)
    assert ("scoring rule", "score-table:score-table", 1) in game.pins


def test_without_the_score_table_it_loads_and_says_why_it_cannot_start(start):
    loaded = load_sources([source for source in built_in_sources() if source.name != "score-table"])
    assert not loaded.warnings()
    with pytest.raises(InputError, match="score-table"):
        start(catalog=loaded.catalog)


def test_a_piece_falls_slowly_rests_and_locks(start):
    game = start(height=3)
    set_out(game, "1")
    heights = []
    for time in (2999, 3000, 6000, 9599):
        game.advance(time)
        heights.append(height_of(game))
    assert (heights, game.result().pieces) == ([2, 1, 0, 0], 0)
    game.apply(0, "left")  # which puts the lock off once more
    game.advance(10_199)
    assert game.result().pieces == 0
    game.advance(10_200)
    assert game.result().pieces == 1


def test_sliding_cannot_put_a_lock_off_for_ever(start):
    game = start(height=3)
    for time in range(0, 30_000, 300):
        game.advance(time)
        game.apply(0, "left" if time % 600 else "right")
    assert game.result().pieces > 0


def test_with_no_gravity_a_piece_waits(start):
    game = start(gravity="off")
    game.apply(0, "down")
    game.advance(10**7)
    assert (height_of(game), game.over) == (10, False)


def test_every_move_places_the_piece_somewhere_else_and_the_first_ends_the_game(start):
    game = start()
    set_out(game, "V")
    before, wells = game.snapshot(), set()
    for move in (moves := game.moves()):
        game.apply(0, move)
        wells.add(game.view().cells)
        game.restore(before)
    # A corner lies in one of four ways in a square of 2 by 2: there are 20 on the floor, and 33 that stand on it.
    assert len(wells) == len(moves) == 4 * (20 + 33)
    while not game.over:
        game.apply(0, game.moves()[0])
    assert (game.result().outcome, game.moves()) == (Outcome.LOST, [])


@pytest.mark.parametrize(
    "given", ["", "up", 3, None, "left left left drop", "drop drop", "swap_view", "left "]
)
def test_a_wrong_input_changes_nothing(start, given):
    game = start()
    before = game.digest()
    assert (game.apply(0, given), game.digest(), game.log) == ((), before, [])


def test_a_cell_is_covered_by_anything_above_it():
    assert covered_in(["..#.", "#...", ".##."]) == [{0, 1}, {1, 2}, set()]


def test_a_floor_is_read_as_people_type_it():
    floor = Floor("floor", "3x3x2")
    assert {floor.parse(text) for text in ("4x3x2", " 4 X 3 X 2 ", "4×3×2")} == {"4x3x2"}
    assert [floor.stepped("3x3x2", way) for way in (-1, 1)] == ["3x2x2", "3x3x3"]
    for wrong in ("3x3", "1x3x3", "7x3x3", "3x3x3x3", 3, ""):
        with pytest.raises(InputError, match="floor must be three sides of 2 to 6"):
            floor.parse(wrong)


def test_each_lesson_needs_its_keys_comes_again_after_a_miss_and_can_be_done(start):
    game, axes = start("hyperwell-tutorial"), []
    for lesson in range(len(LESSONS)):
        first = game.view()
        axes.append(sum(side > 1 for side in first.size))
        game.apply(0, "drop")
        assert game.moves() == ["wait"]
        game.advance(game.time + 1000)
        again = game.view()
        assert (again.lesson, again.cells, first.advised, again.advised) == (lesson, first.cells, False, True)
        game.apply(0, packer(again))
        game.advance(game.time + 1000)
    assert axes == [2, 2, 3, 3, 3, 4, 4, 4, 4]
    assert game.result().outcome is Outcome.WON
