"""Random fields, pieces and kick tables, played by the kernels and by the plain oracle."""

import random

import pytest

from support.oracle import Oracle, cells_of
from tetrarium import Field, Piece, keys_to, perft, placements

BOXES = (
    "#", "##/..", "##/##", "#./##", ".../###/...", ".#./###/...", ".##/##./...", "..#/###/...", ".#./###/.#.",
    "#.#/###/...", "..../####/..../....", "#.../####/..../....", "...../...../#####/...../.....", "#../.../..#",
)  # fmt: skip
TURNS = [(start, end) for start in range(4) for end in range(4) if start != end]
KEYS = ("left", "right", "soft_drop", "cw", "ccw", "half")


def random_case(seed):
    chance = random.Random(seed)
    width = chance.choice([10, 10, 10, 4, 5, 7, 9, 13, 16, 21, 22, 31, 32])
    height = chance.choice([40, 40, 40, 9, 17, 24])
    reach = chance.choice([1, 2, 2, 5])
    offset = lambda: chance.randint(-reach, reach)  # noqa: E731
    kicks = {
        turn: [(0, 0)] * (chance.random() < 0.8) + [(offset(), offset()) for _ in range(chance.randrange(6))]
        for turn in TURNS
        if chance.random() < 0.85
    }
    oracle = Oracle(
        width, height, chance.choice(BOXES).split("/"), kicks, min(height - 3, chance.choice([19, 19, 30, 8]))
    )
    density = chance.choice([0.1, 0.3, 0.5, 0.8])
    rows = []
    for _ in range(chance.choice([0, 2, 4, 5, 8, 11, 15, 17, 22, 38]) % height):
        gap = chance.randrange(width)
        rows.append("".join("#" if x != gap and chance.random() < density else "." for x in range(width)))
    field = Field(width, height)
    field.load(rows)
    return chance, oracle, cells_of(rows), field, Piece("P", oracle.box, kicks, width, oracle.spawn_row)


def press(field, key):
    if key in ("left", "right"):
        field.shift(-1 if key == "left" else 1)
    elif key == "soft_drop":
        field.fall()
    else:
        field.turn({"cw": 1, "half": 2, "ccw": -1}[key])


@pytest.mark.parametrize("seed", range(250))
def test_moves_placements_and_paths(seed):
    chance, oracle, board, field, piece = random_case(seed)
    state = oracle.spawn()
    assert field.spawn(piece) == oracle.fits(board, state)
    if field.piece is None:
        return
    for key in chance.choices(KEYS, k=chance.choice([0, 0, 5, 40])):
        press(field, key)
        state = oracle.press(board, state, key)
        assert set(field.cells) == oracle.cells(state)

    found = placements(field)
    assert sorted(p.cells for p in found) == sorted(
        tuple(sorted(cells)) for cells in oracle.placements(board, state)
    )

    for target in chance.sample(found, min(4, len(found))):
        *steering, last = keys_to(field, target)
        twin, at = field.copy(), state
        for key in steering:
            press(twin, key)
            at = oracle.press(board, at, key)
        assert (last, oracle.cells(oracle.dropped(board, at))) == ("hard_drop", set(target.cells))
        twin.drop()
        cleared = twin.lock()
        assert (cells_of(twin.rows()), cleared) == oracle.locked(board, set(target.cells))


@pytest.mark.parametrize("seed", [s for s in range(1000, 1060) if random_case(s)[1].width <= 13][:12])
def test_perft_places_and_clears_like_the_oracle(seed):
    _, oracle, board, field, piece = random_case(seed)
    assert perft(field, [piece, piece]) == oracle.perft(board, 2)


@pytest.mark.parametrize("width", [4, 10, 22, 32])
def test_perft_clears_rows_at_every_packing(width):
    rows = ["#" * (width - 2) + ".."] * 7
    oracle = Oracle(width, 12, ["##", "##"], {}, 9)
    field = Field(width, 12)
    field.load(rows)
    assert perft(field, [Piece("O", oracle.box, {}, width, 9)] * 2) == oracle.perft(cells_of(rows), 2)
