"""Every drill can be solved, by real keys under its real rules, and knows a miss."""

import pytest

import tetrarium
from tetrarium.stacker.rules.finesse import shortest_keys
from tetrarium.views.widgets import GHOST

BOARD_DRILLS = ["2-wide", "3-wide", "4-wide", "digging", "t-spins", "perfect-clears"]


def memory_of(game):
    return game._stepper.game.seats[0].part_methods("show")[0][1].memory


def next_cells(game):
    memory = memory_of(game)
    flat = memory["stages"][memory["solved"]]["way"][memory["placed"]]
    return set(zip(flat[::2], flat[1::2], strict=True))


def solve(game):
    while not game.over:
        ways = [move for move in game.moves() if set(move.cells) == next_cells(game)]
        game.push(max(ways, key=lambda move: bool(move.spin)))


def keys_for_target(game):
    match = game._stepper.game
    return shortest_keys(match.seats[0].field, next_cells(game), match.rules.actions)


def press(game, keys):
    for key in (*keys, "hard_drop"):
        game.press(key)
    game.advance(100)


def outlined(game):
    board = game._stepper.game.view().board
    return {(at % board.width, at // board.width) for at, kind in enumerate(board.cells) if kind & GHOST}


@pytest.mark.parametrize(("seed", "rotation"), [(1, "cultris"), (2, "srs")])
@pytest.mark.parametrize("name", BOARD_DRILLS)
def test_the_solution_wins_with_no_miss(name, seed, rotation):
    game = tetrarium.start(f"drill-{name}", seed=seed, options={"rotation": rotation})
    solve(game)
    assert (game.result()["outcome"], game.result()["seats"][0]["summary"]) == ("won", "no misses")


@pytest.mark.parametrize("name", BOARD_DRILLS)
def test_a_missed_board_comes_again_is_outlined_after_two_misses_and_ends_the_drill_after_ten(name):
    game = tetrarium.start(f"drill-{name}", seed=3, options={"drill.boards": 1})
    seat = game._stepper.game.seats[0]
    board, piece = seat.field.rows(), seat.field.piece
    for misses in range(10):
        assert (seat.field.rows(), seat.field.piece) == (board, piece)
        assert outlined(game) == (next_cells(game) if misses >= 2 else set())
        while memory_of(game)["misses"] == misses:
            game.push(max(game.moves(), key=lambda move: (move.y < 17, move.y)))
    assert (game.result()["outcome"], game.result()["reason"]) == ("lost", "Missed board 1 10 times")


def test_finesse_wants_the_right_place_in_the_fewest_keys_and_replays(tmp_path):
    game = tetrarium.start("drill-finesse", seed=1, options={"drill.boards": 8})
    target = next_cells(game)
    assert outlined(game) == target
    press(game, ["left", "right", *keys_for_target(game)])
    assert game._stepper.game.view().note.startswith("Too many keys")
    press(game, ["wall_right" if min(target)[0] < 4 else "wall_left"])
    assert game._stepper.game.view().note.startswith("Wrong place")
    assert next_cells(game) == target
    while not game.over:
        press(game, keys_for_target(game))
    assert (game.result()["outcome"], game.result()["seats"][0]["summary"]) == ("won", "2 misses")
    game.save(tmp_path / "drill.replay")
    assert tetrarium.load(tmp_path / "drill.replay").result() == game.result()
