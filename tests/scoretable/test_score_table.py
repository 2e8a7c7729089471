import json
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.scenarios import WELL, play, singles, taps
from support.shell import Player
from tetrarium import InputError
from tetrarium_scoretable import score

EXAMPLE = {
    "clearedLines": 4,
    "currentZeroBasedLevel": 1,
    "callerBaseLineScores": [0, 100, 300, 500, 800],
    "precedingEligibleClearWasTetris": True,
    "callerBackToBackTetrisMultiplier": 1.5,
    "callerComboBonusPoints": 0,
}
LINE = json.dumps(EXAMPLE)
ANSWER = '{"unmultipliedLineClearPoints": 800, "backToBackMultiplierApplied": 1.5, "totalCallerModelPoints": 2400}\n'
amounts = st.decimals(0, 10**40, places=20)


@pytest.fixture
def scored(cli, tmp_path):
    def run(text, encoding="utf-8"):
        (tmp_path / "entrée.json").write_bytes(text.encode(encoding))
        return cli("score", "entrée.json")

    return run


@given(
    st.integers(0, 4),
    st.integers(0, 1000),
    st.lists(amounts, min_size=5, max_size=5),
    st.booleans(),
    amounts,
    amounts,
)
def test_the_total_is_exact(lines, level, table, after_tetris, factor, combo):
    factor += 1
    result = score(dict(zip(EXAMPLE, (lines, level, table, after_tetris, factor, combo), strict=True)))
    applied = Fraction(factor) if lines == 4 and after_tetris else 1
    assert Fraction(result.totalCallerModelPoints) == Fraction(table[lines]) * (
        level + 1
    ) * applied + Fraction(combo)


def test_a_float_is_the_decimal_that_it_looks_like():
    change = {
        "callerBaseLineScores": [0, 0, 0, 0, 100],
        "callerBackToBackTetrisMultiplier": 1.1,
        "clearedLines": 4.0,
    }
    assert list(map(str, score(EXAMPLE | change))) == ["100", "1.1", "220"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"clearedLines": 4', '"clearedLines": 4, "clearedLines": 4', '"clearedLines" is given twice'),
        ('"clearedLines": 4, ', "", "clearedLines is missing"),
        ('"clearedLines": 4', '"clearedLines": true', "clearedLines must be a whole number"),
        ('"clearedLines": 4', '"clearedLines": 1e-999', "clearedLines must be a whole number"),
        ('"clearedLines"', '"ClearedLines"', "missing: clearedLines"),
        ("1.5", "NaN", "Multiplier must be a finite number above 0"),
        ("1.5", "1e-400", "Multiplier is too small"),
        ("1.5", "1e99999999999999999999999", "Multiplier is too large"),
        ("1.5", "1e306", "totalCallerModelPoints is too large"),
        ("100", "9" * 5000, "callerBaseLineScores[1] is too large"),
        ("100", "null", "callerBaseLineScores[1] must be"),
        (LINE, "[" * 100_000, "nested too deeply"),
        (LINE, f"[{LINE}]", "one a line"),
        (LINE, f'{{"input": {LINE}, "note": 1}}', '"note" cannot stand beside'),
        (LINE, LINE + " " * 300_000, "at most 200,000 characters"),
        (LINE, "\n\n", "is empty"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_is_named_and_prints_no_result(scored, old, new, cause):
    done = scored(LINE.replace(old, new))
    assert cause in done.refusal
    assert done.out == ""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize(
    "text", [LINE, json.dumps({"input": EXAMPLE, "output": {}}, indent=2), f'{{"input":\n{LINE}\n}}'], ids=len
)
def test_files_as_people_save_them(scored, text, encoding):
    assert scored(f"\n{text}\n\n".replace("\n", "\r\n"), encoding).out == ANSWER


@pytest.mark.parametrize("position", [0, 1, 2])
@pytest.mark.parametrize("bad", [LINE[:40], "nonsense", LINE.replace("1.5", "0")], ids=len)
def test_a_bad_line_in_a_batch_keeps_its_place(scored, position, bad):
    lines = [LINE, LINE]
    lines.insert(position, bad)
    done = scored("\n\n".join(lines))
    assert f"line {2 * position + 1}:" in done.refusal
    assert ["error" in json.loads(line) for line in done.out.splitlines()] == [
        index == position for index in range(3)
    ]


def test_each_answer_comes_before_the_next_line_is_sent():
    command = [sys.executable, "-m", "tetrarium_launcher", "score"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as program:
        for _ in range(2):
            print(LINE, file=program.stdin, flush=True)
            assert program.stdout.readline() == ANSWER


def test_flags_do_one_calculation(cli):
    assert cli("score", "--lines", 4, "--level", 1, "--after-tetris").out == ANSWER
    assert "callerComboBonusPoints" in cli("score", "--lines", 1, "--combo", "lots").refusal


def test_in_a_game_a_lock_with_no_clear_leaves_back_to_back_as_it_was():
    seat = {
        "board": [WELL] * 8,
        "queue": "IOI",
        "inputs": taps(1, "cw hard_drop wall_left hard_drop cw hard_drop"),
    }
    options = {"scoring": "score-table", "score-table": {"factor": 1.1, "table": [1, 0, 0, 0, 100]}}
    assert play(seat, options=options, until=5)["seats"][0]["score"] == 100 + 1 + 110


def test_in_a_game_combo_steps_after_the_first_earn_points():
    options = {"scoring": "score-table", "score-table.combo": "0.25"}
    assert play(singles(1, 2, 3), options=options, until=5)["seats"][0]["score"] == Decimal("300.75")


def test_pieces_that_can_clear_five_lines_are_refused(project):
    with pytest.raises(InputError, match="at most 4 lines, but pieces pentominoes can clear 5"):
        play(
            {},
            mode="pentomino",
            options={"scoring": "score-table"},
            plugins=[project / "plugins/examples/pentominoes.toml"],
        )


def test_the_calculator_shows_each_step():
    player = Player()
    player.choose("Score calculator")
    player.select("Combo")
    player.type("12.5")
    player.keys("enter")
    assert (
        "lines 800 Level 1, plus one × 2 1,600 Back to back × 1.5 2,400 Combo points + 12.5 2,412.5"
        in player.words
    )
    player.type("x")
    player.keys("enter")
    assert "combo must be a number" in player.words
