from contextlib import suppress
from decimal import Decimal
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.scenarios import events, locks, play, singles, taps
from tetrarium import InputError
from tetrarium.plugins.packs import parse_pack

EXAMPLE = (Path(__file__).parents[2] / "plugins/examples/pentominoes.toml").read_text(encoding="utf-8")
TABLES = """
[gravity_rules.mine]
levels = [50]
[lock_rules.mine]
delay = 70
[combo_rules.mine]
base = [1000, 100]
bonus = [10]
[attack_rules.mine]
lines = [2]
combo = [0, 5]
perfect = 20
[scoring_rules.mine]
lines = [0.1, 1, 2, 3]
combo = 10
[garbage_rules.mine]
delay = 5
solid = true
[rotation_systems.mine]
spawn_row = 10
kicks = { 0r = [[3, 0]] }
"""


def test_every_table_of_a_pack_takes_effect(tmp_path):
    (tmp_path / "mine.toml").write_text(TABLES)
    options = dict.fromkeys(
        ["gravity", "locking", "combo", "attack", "scoring", "garbage", "rotation"], "mine"
    )
    turner = {"queue": "T", "inputs": taps(0, "ccw cw")}
    report = play(singles(1, 2, 3), options=options, plugins=["mine.toml"], until=3)
    assert locks(report, "attack") == [2, 7, 27]
    assert locks(report, "combo_ends") == [1011, 1121, 1231]
    assert report["seats"][0]["score"] == Decimal("30.3")
    report = play(
        singles(1) | {"board": ["###....###", "#########."]},
        turner,
        options=options,
        plugins=["mine.toml"],
        until=600,
    )
    (lock,) = events(report, "lock", 1)
    assert (lock["t"], min(lock["cells"])) == (9 * 50 + 70, (7, 2))
    assert [(rise["t"], rise["hole"]) for rise in events(report, "garbage", 1)] == [(6, None)] * 2


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (
            "penalty = 300",
            'penalty = "long"',
            'combo_rules.patient.penalty must be a whole number, not "long"',
        ),
        ("[0, 2]]", '[0, "up"]]', "rotation_systems.roomy.kicks.*["),
        ("penalty = 300", "penalty = 300\nPenalty = 3", "combo_rules.patient.penalty is given twice"),
        ("penalty = 300", "penalti = 300", "did you mean penalty"),
        (
            "[0, 1, 3, 5, 8]",
            "[0, 1, 3, 5, 8000]",
            "attack_rules.pentomino.lines[5] must be a whole number",
        ),
        ("[0, 2]]", "[0, 9]]", "rotation_systems.roomy: a kick may reach at most 5"),
        ('kicks."*"', "kicks.up", "rotation_systems.roomy: a turn must be"),
        (".##/##./.#.", "###/###/###", "piece_sets.pentominoes: piece F must have 1 to 5 cells"),
        ("#f5475f", "red", "piece_sets.pentominoes: a colour"),
        ("width = 14", "width = 4", "modes.pentomino: piece I of pentominoes has no room"),
        ("width = 14", "width = 99", "modes.pentomino: width must be"),
        ("lines = 30", "lines = 0", "modes.pentomino: lines must be a whole number from 1"),
        ('{ id = "clear-lines", lines = 30 }', '{ id = "timed-garbage", every = 0 }', "every must be"),
        ("[modes.pentomino]", "[modes.pentomino", "line 4"),
        ("# A rule pack", "#" * 70_000, "too large"),
    ],
    ids=lambda value: value[:20],
)
def test_a_wrong_value_is_named_with_its_file_and_key(cli, drop_in, old, new, cause):
    drop_in("pack.toml", EXAMPLE.replace(old, new))
    warning = cli("modes").err
    assert "pack.toml" in warning
    assert cause in warning


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_pack_as_people_save_it(cli, drop_in, encoding):
    arguments = "run", "pentomino", "--bot", "greedy", "--seed", 1, "--limit", 20, "--json"
    path = drop_in("règles.TOML", EXAMPLE)
    clean = cli(*arguments).json
    path.write_bytes(
        EXAMPLE.replace("\n", "\r\n\r\n")
        .replace("spawn_row =", "Spawn_Row =")
        .replace("width", "WIDTH")
        .encode(encoding)
    )
    assert cli(*arguments).json == clean


values = st.sampled_from(
    ["0", "-1", "1e999", "nan", "9" * 30, '""', '"x"', "[]", "[[]]", "{}", "true", "1979-05-27", "[{id=1}]"]
)


@given(st.lists(st.tuples(st.integers(0, EXAMPLE.count("\n")), values), min_size=1, max_size=3))
def test_any_pack_gives_specs_or_our_own_error(changes):
    lines = EXAMPLE.split("\n")
    for index, value in changes:
        lines[index] = f"{lines[index].partition('=')[0]}= {value}" if "=" in lines[index] else ""
    with suppress(InputError):
        assert all(spec.id for spec in parse_pack("\n".join(lines), "pack.toml"))


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ("puzzles.stages=I ###....###;I ###", "puzzle 2: row 1 of the board must have 10 cells, not 3"),
        ("puzzles.stages=I ###....###;", "puzzle 2: it needs pieces, a space and rows"),
        ("puzzles.stages=Q ###....###", "puzzle 1: there is no piece 'Q'"),
    ],
)
def test_a_puzzle_that_cannot_be_set_up_is_refused_before_the_round(cli, option, cause):
    assert cause in cli("run", "practice", "--bot", "idle", "-o", "parts=puzzles", "-o", option).refusal


@pytest.mark.parametrize("wrong", "ABCDE")
def test_a_wrong_value_in_a_table_of_names_is_named_with_its_keys(wrong):
    kicks = "".join(f"piece_kicks.{name}.0R = [[0, {'true' if name >= wrong else 0}]]\n" for name in "ABCDE")
    with pytest.raises(
        InputError, match=rf"mine.piece_kicks.{wrong}.0R\[0\]\[1\] must be a whole number, not true"
    ):
        parse_pack(f"[Rotation_Systems.mine]\nspawn_row = 1\nkicks = {{}}\n{kicks}", "pack.toml")


def test_keys_are_folded_but_the_names_of_pieces_are_not():
    (pieces,) = parse_pack('[PIECE_SETS.shapes.Shapes]\nt.Box = "#"\nT.BOX = "##/.."', "pack.toml")
    assert [(shape.name, shape.box) for shape in pieces.shapes] == [("t", "#"), ("T", "##/..")]


@pytest.mark.parametrize("sample", ["pack-timed-1.replay", "pack-plain-1.replay"])
def test_a_first_release_replay_of_a_packs_tables_still_verifies(cli, project, sample):
    done = cli("replay", project / "tests/samples" / sample, "--verify")
    assert (done.status, done.err) == (0, "")
