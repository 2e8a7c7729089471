import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.scenarios import built_in_catalog, drawn
from tetrarium import (
    Field,
    Piece,
    PieceSet,
    Random,
    RotationSystem,
    Weights,
    best_placement,
    keys_to,
    perft,
    placements,
)
from tetrarium.stacker.rules.ruleset import compile_pieces


def pieces(rotation="cultris"):
    catalog = built_in_catalog()
    return compile_pieces(catalog.get(PieceSet, "tetrominoes"), catalog.get(RotationSystem, rotation), 10)


def field_with(picture, piece):
    field = Field()
    field.load(drawn(picture))
    field.spawn(pieces()[piece])
    return field


def test_a_clear_keeps_each_cells_kind_and_spares_solid_rows():
    field = field_with(
        """
        T.........
        SSZ....JJJ
        ==========
        """,
        "I",
    )
    field.drop()
    assert field.lock() == (1,)
    assert field.rows() == ["T.........", "=========="]


def test_garbage_lifts_the_stack_and_the_piece():
    field = field_with("L.........", "O")
    assert field.rise([2, 3])
    assert field.rows() == ["L.........", "##..######"]
    assert field.position == (0, 4, 19)


def test_garbage_that_would_push_the_piece_out_changes_nothing():
    field = field_with("", "O")
    assert [field.rise([0]) for _ in range(21)] == [True] * 20 + [False]
    assert field.top == 20


def test_a_half_turn_points_a_t_into_its_slot():
    field = field_with(
        """
        ###...####
        ####.#####
        """,
        "T",
    )
    field.drop()
    assert field.turn(2) == (0, 0)
    assert field.lock() == (0, 1)


def test_a_tuck_is_steered_then_lowered_then_slid():
    field = field_with("##........ .......... ..........", "O")
    tucked = next(p for p in placements(field) if (p.x, p.y) == (0, 0))
    assert keys_to(field, tucked) == ["left"] * 2 + ["soft_drop"] * 18 + ["left"] * 2 + ["hard_drop"]
    assert keys_to(field, tucked._replace(y=9)) is None


@pytest.mark.parametrize(
    ("feature", "weight", "corner"),
    [
        ("eroded_cells", 1, (8, 0)),
        ("landing_height", 1, (0, 3)),
        ("holes", 1, (7, 2)),
        ("wells", 1, (7, 2)),
        ("column_transitions", 1, (7, 2)),
        ("row_transitions", -1, (8, 0)),
    ],
)
def test_best_placement_follows_its_weights(feature, weight, corner):
    field = field_with("#......... ########.. ########..", "O")
    assert best_placement(field, Weights(**{feature: weight})).placement[1:3] == corner


@pytest.mark.parametrize(("rotation", "nodes"), [("cultris", 188_964), ("srs", 188_374)])
def test_published_perft(rotation, nodes):
    assert perft(Field(), [pieces(rotation)[name] for name in "IOLJ"]) == nodes


def test_the_generator_is_splitmix64_with_independent_streams():
    assert Random(1234567).below(2**62) == 6457827717110365317 % 2**62
    assert len({Random(0, stream).below(2**62) for stream in ("", "pieces", "holes", "bot 1", "bot 2")}) == 5


numbers = st.integers(-45, 45) | st.sampled_from([2**31 - 1, -(2**31), 2**70])
junk = (
    numbers
    | st.none()
    | st.text(max_size=11)
    | st.lists(numbers, max_size=5)
    | st.lists(st.text("#.=é", min_size=10, max_size=10))
)
METHODS = (
    "load",
    "rise",
    "spawn",
    "place",
    "shift",
    "can_shift",
    "turn",
    "fall",
    "drop",
    "lock",
    "filled",
    "copy",
)


@given(st.lists(st.tuples(st.sampled_from(METHODS), st.lists(junk, max_size=3), st.booleans()), max_size=40))
def test_no_call_breaks_a_field(calls):
    field, piece = Field(), pieces()["I"]
    for name, arguments, with_piece in calls:
        with suppress(TypeError, ValueError, OverflowError):
            getattr(field, name)(*[piece] * with_piece, *arguments)
        with suppress(TypeError, ValueError, OverflowError, IndexError):
            keys_to(field, arguments)
        assert field.piece is None or not any(field.filled(*cell) for cell in field.cells)


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        (lambda: Field(3), "4 to 32 wide"),
        (lambda: Field(10, 41), "1 to 40 high"),
        (lambda: Field().lock(), "no piece is falling"),
        (lambda: placements(Field()), "no piece is falling"),
        (lambda: Field(12).spawn(pieces()["T"]), "10 wide"),
        (lambda: Field().load(["###"]), "10 cells"),
        (lambda: Piece("X", ["###"] * 3, {}, 10, 5), "1 to 5 cells"),
        (lambda: Piece("X", ["##"], {}, 10, 5), "square"),
        (lambda: Piece("X", ["#"], {(0, 1): [(6, 0)]}, 10, 5), "at most 5"),
        (lambda: Piece("X", ["#"], {(0, 1): [(0, 0)] * 17}, 10, 5), "at most 16"),
        (lambda: Piece("X", ["#"], {(0, 4): []}, 10, 5), "0 to 3"),
        (lambda: perft(Field(), []), "1 to 32"),
        (lambda: Random(1).below(0), "1 or more"),
    ],
)
def test_what_is_out_of_range_is_refused(build, cause):
    with pytest.raises(ValueError, match=cause):
        build()


def test_weights_must_be_whole_and_in_the_kernels_order(project):
    struct = (project / "engine/tetrarium/kernels/features.pxd").read_text("utf-8").split("Weights:")[1]
    assert tuple(re.findall(r"(?<!\w)(?!int64_t)\w+", struct.split("\n\n")[0])) == Weights._fields
    field = field_with("..........", "T")
    with pytest.raises(TypeError, match="must be Weights"):
        best_placement(field, (1,) * 15)
    with pytest.raises(IndexError):
        best_placement(field, tuple.__new__(Weights, (1, 2)))
