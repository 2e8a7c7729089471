"""Our bots as engines for other hosts."""

import json
import shlex
import sys

import pytest

from support.scenarios import built_in_catalog
from tetrarium import Bot
from tetrarium.tools.tbp.guest import Guest
from tetrarium.tools.tbp.messages import Location

SUGGEST = {"type": "suggest"}


def start(queue, *rows, hold=None):
    board = [[None if cell == "." else "G" for cell in row] for row in reversed(rows)]
    board += [[None] * 10] * (40 - len(rows))
    return {
        "type": "start",
        "board": board,
        "queue": [*queue],
        "hold": hold,
        "combo": 0,
        "back_to_back": False,
    }


def play(kind, orientation, x, y):
    return {"type": "play", "move": {"location": {"type": kind, "orientation": orientation, "x": x, "y": y}}}


def talk(*messages, choose=lambda situation: None):
    """The answers after `info`, the warnings, and what the bot was shown."""
    catalog, answers, warnings, seen = built_in_catalog().copy(), [], [], []
    catalog.add("mine", [Bot("mine", lambda situation: seen.append(situation) or choose(situation))])
    lines = [each if isinstance(each, str) else json.dumps(each) for each in messages]
    Guest(catalog, "mine", lambda line: answers.append(json.loads(line))).serve(lines, warnings.append)
    assert set(answers[0]) == {"type", "name", "version", "author", "features"}
    return answers[1:], warnings, seen


def test_the_centre_of_an_i():
    assert Location("I", "east", 9, 2).cells == ((9, 0), (9, 1), (9, 2), (9, 3))


def test_it_follows_the_move_that_was_played_and_a_first_hold_takes_two_pieces():
    pieces = [{"type": "new_piece", "piece": kind} for kind in "SZ"]
    _, warnings, (seen,) = talk(
        start("OO"), start("TIL", "GGGGGG...."), play("I", "north", 7, 0), *pieces, SUGGEST
    )
    assert (warnings, seen.field.rows(), seen.held.name, seen.outlook.combo) == ([], [], "T", 1)
    assert [piece.name for piece in (seen.field.piece, *seen.outlook.queue)] == ["L", "S", "Z"]


def test_a_spin_by_way_of_the_hold_is_suggested_as_one_and_asking_again_changes_nothing():
    def spin(situation):
        return next(move for move in situation.moves() if move.spin == "T-spin" and move.rotation == 2)

    board = "GG........", "G...GGGGGG", "GG.GGGGGGG"
    (first, again), _, seen = talk(start("OI", *board, hold="T"), SUGGEST, SUGGEST, choose=spin)
    assert first["moves"][0] == {**play("T", "south", 2, 1)["move"], "spin": "full"}
    assert (again, len(seen), first["moves"][-1]["spin"]) == (first, 1, "none")


@pytest.mark.parametrize(
    "wrong",
    ["nonsense", "[]", "[" * 100_000, start("X"), play("L", "north", 4, 0), play("T", "north", 0, 0)],
    ids=lambda wrong: str(wrong)[:60],
)
def test_a_wrong_line_gets_a_warning_and_the_next_game_is_played(wrong):
    answers, (warning,), _ = talk(
        start("TI"), wrong, "", {"type": "new"}, start("O"), SUGGEST, {"type": "quit"}, SUGGEST
    )
    assert ("line 2" in warning, [answer["moves"][0]["location"]["type"] for answer in answers]) == (
        True,
        ["O"],
    )


def test_with_no_game_or_no_room_it_has_no_move():
    answers, _, _ = talk({"type": "rules"}, SUGGEST, start("T", *["GGGGGGGGG."] * 30), SUGGEST)
    assert answers == [{"type": "ready"}, *[{"type": "suggestion", "moves": []}] * 2]


def test_a_bot_plays_through_the_protocol_in_our_own_game(cli):
    engine = "outside=" + shlex.join([sys.executable, "-m", "tetrarium_launcher", "tbp", "--bot", "greedy"])
    game = "run", "sprint", "--seed", 1, "--limit", 20, "--engine", engine, "--engine-time", 0, "--json"
    result = cli(*game, "--bot", "outside").json
    assert (result["outcome"], result["seats"][0]["lines"] >= 10) == ("unfinished", True)
