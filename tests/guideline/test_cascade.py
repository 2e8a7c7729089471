"""Cells that fall after a clear, and the chains that they make."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.scenarios import SINGLE, drawn, events, locks, play
from tetrarium import Field, InputError


def cascade(board, until=5000, **options):
    seat = {"board": board, "queue": "IO", "inputs": [[100, "hard_drop"]]}
    return play(seat, mode="cascade", options={"gravity": 0, **options}, until=until)


def test_a_chain_counts_its_lines_scores_more_and_takes_its_time():
    report = cascade(["#.........", SINGLE, ".#########"])
    assert (report["seats"][0]["board"], locks(report, "lines"), locks(report, "chain")) == ([], [2], [(1,)])
    assert report["seats"][0]["score"] == 100 + 300 + 800 + 2 * 18
    assert events(report, "spawn")[1]["t"] == 100 + 2 * 250


def test_a_group_falls_whole_and_does_not_join_across_the_cleared_row():
    report = cascade(drawn(f"##......#. {SINGLE} .#.####..# .#######.#"))
    assert report["seats"][0]["board"] == drawn("##........ .#.####..# .#########")


def test_cells_can_fall_one_by_one_or_rows_whole():
    board = drawn(f"##........ {SINGLE} .#.#######")
    assert cascade(board, clearing="cells")["seats"][0]["board"] == drawn(".#........ ##.#######")
    assert cascade(board, clearing="rows")["seats"][0]["board"] == drawn("##........ .#.#######")


def test_nothing_falls_without_a_clear():
    board = drawn("#......... .......... ...####...")
    assert cascade(board)["seats"][0]["board"] == drawn("#......... ...####... ...####...")


def test_scoring_that_covers_only_four_lines_is_refused():
    with pytest.raises(InputError, match="a chain under clearing=groups can clear more"):
        cascade([], scoring="score-table")


def settled(cells):
    """Each group that has come to rest holds up the others. The rest fall together, a row at a time."""
    groups, loose = [], set(cells)
    while loose:
        group, edge = set(), {loose.pop()}
        while edge:
            group |= edge
            edge = {
                near for x, y in edge for near in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))
            } & loose
            loose -= edge
        groups.append(group)
    resting = set()
    while groups:
        landed = [group for group in groups if any(y == 0 or (x, y - 1) in resting for x, y in group)]
        resting = resting.union(*landed)
        groups = [group for group in groups if group not in landed]
        if not landed:
            groups = [{(x, y - 1) for x, y in group} for group in groups]
    return resting


@settings(max_examples=60)
@given(st.lists(st.text(".#", min_size=5, max_size=5), max_size=10))
def test_settling_agrees_with_a_plain_oracle(rows):
    def cells_of(field):
        return {(x, y) for x in range(5) for y in range(10) if field.filled(x, y)}

    field = Field(5)
    field.load(rows)
    expected = settled(cells_of(field))
    full = tuple(y for y in range(10) if all((x, y) in expected for x in range(5)))
    assert field.settle() == full
    assert cells_of(field) == {(x, y) for x, y in expected if y not in full}
    assert field.to_bytes().count(b"#") == len(cells_of(field))
