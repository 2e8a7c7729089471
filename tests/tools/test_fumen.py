import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tetrarium import InputError
from tetrarium.stacker.notation.fumen import MOST_PAGES, Page, PagePiece, on_board, read_fumen, write_fumen
from tetrarium.stacker.notation.fumen_text import digits_of
from tetrarium.stacker.notation.quiz import Quiz, next_comment, read_quiz
from tetrarium.stacker.notation.tetrominoes import KINDS, cells_at

WELL = "v115@bhC8CeD8JeAgH"
SIGNS = "v115@vhAAgWEA+//AA"  # it has the digits that an address escapes
ROWS = st.text("..ILOZTJSG", min_size=10, max_size=10)
BOARDS = st.lists(ROWS, max_size=23).filter(lambda rows: not rows or rows[0].strip(".")).map(tuple)
PIECES = st.builds(
    lambda kind, *pose: PagePiece(kind, cells_at(kind, *pose)),
    *(st.sampled_from(KINDS), st.integers(0, 3), st.integers(0, 9), st.integers(0, 22)),
).filter(lambda piece: on_board(piece.cells))
COMMENTS = st.text("aZ0 %u+?\n\\é語🧱", max_size=8) | st.sampled_from(
    ["#Q=[](T)IO", "#Q=[T](I)", "#Q=[](I)O", "#Q= [](t);end"]
)
PAGES = st.lists(st.builds(Page, st.just(()) | BOARDS, st.none() | PIECES, COMMENTS), min_size=1, max_size=5)


def action(kind=0, rotation=0, place=0, flags=0, cells=240):
    return digits_of((flags * cells + place) * 32 + rotation * 8 + kind, 3)


@settings(max_examples=20)
@given(PAGES)
def test_what_is_written_is_read_back(pages):
    assert read_fumen(write_fumen(pages)) == pages


@settings(max_examples=30)
@given(st.text("AgHvhJe8/+?%2B", max_size=30))
def test_any_digits_are_read_or_refused(digits):
    try:
        pages = read_fumen("v115@" + digits)
    except InputError as error:
        pages = "position" in str(error)
    assert pages


def test_a_lock_clears_then_raises_the_row_under_the_floor_then_mirrors():
    under_the_floor = digits_of(8 * 240 + 209, 2) + digits_of(9 * 240, 2) + digits_of(8 * 240 + 8, 2)
    under_the_floor += digits_of(16 * 240 + 5, 2) + digits_of(8 * 240 + 3, 2)
    under_the_floor += digits_of(16 * 240 + 1, 2) + digits_of(8 * 240 + 7, 2)
    first, second = read_fumen(f"v115@{under_the_floor}{action(1, 2, 227, flags=3)}vhAAAA")
    assert first == Page(("I.........", "GGGGGG...."), PagePiece("I", ((6, 0), (7, 0), (8, 0), (9, 0))))
    assert second.board == (".........I", "........GG")


def test_a_piece_with_no_lock_flag_stays_off_the_next_page():
    assert read_fumen(f"v115@vhB{action(5, 2, 224, flags=16)}AAA")[1].board == ()


def test_version_110_has_21_rows():
    (page,) = read_fumen(f"v110@{digits_of(8 * 220 + 219, 2)}A{action(3, 1, 190, cells=220)}")
    assert page.piece == PagePiece("O", ((0, 0), (0, 1), (1, 0), (1, 1)))


def test_pages_that_do_not_differ_share_a_count():
    pages = [Page(comment="回転 🧱 100%")] * 130
    assert (write_fumen(pages).replace("?", "").count("vh"), read_fumen(write_fumen(pages))) == (3, pages)


@pytest.mark.parametrize(
    ("comment", "placed", "following"),
    [
        ("#Q=[](I)TOL", "I", "#Q=[](T)OL"),
        ("#Q=[](I)TOL", "T", "#Q=[I](O)L"),
        ("#Q=[S](I)TOL", "S", "#Q=[I](T)OL"),
        ("#Q=[S](I)TOL", "T", "#Q=[S](I)TOL"),
        ("#Q=[S](I)", "I", "#Q=[](S)"),
        ("#Q=[](I)", "I", ""),
        ("#Q=[](I);#Q=[](O)L", "I", "#Q=[](O)L"),
        ("#Q=what?", "I", "#Q=what?"),
    ],
)
def test_a_quiz_moves_on_with_each_piece(comment, placed, following):
    assert next_comment(comment, placed) == following


def test_a_quiz_is_read_as_it_is_typed():
    assert (read_quiz("#Q=[t] (i) OL"), read_quiz("TSD")) == (Quiz("T", "IOL"), None)


@pytest.mark.parametrize(
    "pasted",
    [
        f" {SIGNS}\r\n",
        f'"{SIGNS}"',
        f"[an opener](https://example.org/?{SIGNS}).",
        f"https://example.org/#?d=D{SIGNS[1:]}&lng=en",
        f"https://example.org/?{SIGNS}#english.js",
        "https://example.org/?v115%40vhA%3FAgWEA%2B%2F%2fAA",
        "v115@vhA?\n  AgWEA\u200b+//AA",
    ],
)
def test_a_fumen_is_found_in_what_is_pasted(pasted):
    assert read_fumen(pasted) == read_fumen(SIGNS)


@pytest.mark.parametrize(
    ("text", "position", "cause"),
    [
        ("", 1, "must start with"),
        ("see v105@7eAA", 5, "115 or 110"),
        ("v115@", 6, "ends in the middle"),
        ("v115@bh?C8CeD8JeAg", 19, "ends in the middle"),
        ("v115@vhBAgH", 12, "ends in the middle"),
        ("v115@bhC8*eD8JeAgH", 10, '"*"'),
        (f"{WELL} {WELL}", 24, '"@"'),
        ("v115@bh?%3Fbh", 12, "past the end"),
        ("v115@AAAA", 6, "colour"),
        ("v115@vhA///", 9, "flag"),
        (f"v115@vhA{action(1, 2, 229)}", 9, "I piece is off the board"),
        (f"v115@vhA{action(flags=8)}BA{digits_of(95, 5)}", 14, "letter"),
    ],
)
def test_a_bad_string_is_refused_with_its_position(cli, text, position, cause):
    refusal = cli("fumen", "decode", text).refusal
    assert (f"position {position}:" in refusal, cause in refusal) == (True, True), refusal


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("v115@" + "A" * 3_000_000, "too long"),
        ("v115@" + ("vh/" + "AAA" * 64) * 400, "too many pages"),
        (write_fumen([Page(comment="a" * 4000)]) + ("vh/" + "AAA" * 64) * 30, "comments are too long"),
    ],
    ids=["text", "pages", "comments"],
)
def test_a_huge_string_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        read_fumen(text)


def test_decode_and_encode_undo_each_other(cli):
    Path("pages.json").write_text(cli("fumen", "decode", WELL).out, encoding="utf-16")
    assert cli("fumen", "encode", "pages.json").out == WELL + "\n"
    Path("pages.json").write_text('{"pages": [{"board": ["###...gggg"]}]}')
    assert cli("fumen", "encode", "pages.json").out == WELL + "\n"


@pytest.mark.parametrize(
    ("pages", "cause"),
    [
        ([], "at least one page"),
        ([{}] * (MOST_PAGES + 1), "at most 20,000"),
        ([{}, {"board": ["GG"]}], "pages[1].board[0] must be 10 cells"),
        ([{"board": ["GG..Q....."]}], "pages[0].board[0]"),
        ([{"board": ["G........."] * 24}], "at most 23 rows"),
        ([{"bord": []}], "did you mean board"),
        ([{"piece": {"kind": "P", "cells": []}}], "piece.kind"),
        ([{"piece": {"kind": "T", "cells": [[0, 0], [1, 0], [2, 0], [3, 0]]}}], "cells of the piece T"),
        ([{"piece": {"kind": "I", "cells": [[7, 0], [8, 0], [9, 0], [10, 0]]}}], "x from 0 to 9"),
        ([{"comment": "語" * 700}], "comment is too long"),
    ],
)
def test_pages_that_fumen_cannot_hold_are_refused(cli, pages, cause):
    Path("pages.json").write_text(json.dumps({"pages": pages}))
    assert cause in cli("fumen", "encode", "pages.json").refusal


def test_broken_json_is_refused_with_its_line(cli):
    Path("pages.json").write_text('{"pages": [\n{},\n]}')
    assert "pages.json: line 3" in cli("fumen", "encode", "pages.json").refusal


@pytest.mark.parametrize("mode", ["guideline-versus", "free-for-all"])
def test_a_replay_gives_a_page_for_each_piece_on_the_board_that_it_met(cli, mode):
    rival = "-o", "opponents=1", "-o", "opponent_bot=greedy", "-o", "opponent_bpm=400"
    arguments = "--bot", "rookie", "--seed", 2, "--limit", 15, *rival
    seats = cli("run", mode, *arguments, "--record", "a.replay", "--json").json["seats"]
    for number, seat in enumerate(seats):
        pages = read_fumen(cli("fumen", "export", "a.replay", "--seat", number).out)
        assert len(pages) == seat["pieces"]
        for page in (page for page in pages if page.piece):
            rows = [*reversed(page.board), *["." * 10] * 23]
            assert all(rows[y][x] == "." for x, y in page.piece.cells)
            assert any(y == 0 or rows[y - 1][x] != "." for x, y in page.piece.cells)
        assert number or any("G" in row for page in pages for row in page.board)
    assert "from 0 to 1" in cli("fumen", "export", "a.replay", "--seat", 2).refusal


@pytest.mark.parametrize(
    ("game", "cause"),
    [
        ("practice -o width=8", "width=8"),
        ("hyperwell", "not a game of falling"),
        ("sprint --bot idle", "0 pieces"),
    ],
)
def test_a_replay_that_fumen_cannot_show_is_refused(cli, game, cause):
    cli("run", *game.split(), "--limit", 2, "--seed", 1, "--record", "a.replay")
    assert cause in cli("fumen", "export", "a.replay").refusal


def test_perft_and_scenarios_take_a_fumen(cli):
    assert (
        cli("perft", "TI", "--board", WELL, "--json").json["nodes"]
        == cli("perft", "TI", "--board", "###...####", "--json").json["nodes"]
    )
    Path("a.toml").write_text(
        f'mode = "practice"\nuntil = 0\n[[seats]]\nboard = "https://example.org/?{WELL}"'
    )
    assert cli("simulate", "a.toml").json["seats"][0]["board"] == ["###...####"]
    Path("a.toml").write_text('mode = "practice"\n[[seats]]\nboard = "v115@bh"')
    assert "seats[0].board: fumen, position 8" in cli("simulate", "a.toml").refusal
