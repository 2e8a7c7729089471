"""What the player sees of delays, counters and a blocked spawn."""

from support.scenarios import SINGLE, built_in_catalog
from tetrarium import Mode
from tetrarium.stacker.rules.inputs import KEYS
from tetrarium.stacker.rules.setup import SeatSetup, Setup
from tetrarium.stacker.sim.match import Match


def started(mode, board, queue, keys="", **options):
    catalog = built_in_catalog()
    options = catalog.get(Mode, mode).resolve_options(catalog, options)
    match = Match(catalog, Setup(mode, 1, options, (SeatSetup("You", board=tuple(board), queue=queue),)))
    match.advance(0)
    for key in keys.split():
        match.apply(0, KEYS[key])
    return match


def seen(match, time, rows=3):
    match.advance(time)
    view = match.view()
    return view.delay, [view.board.cells[10 * y : 10 * y + 10].decode() for y in reversed(range(rows))]


def test_a_row_is_wiped_from_the_middle_and_then_the_stack_drops():
    match = started("master", ["#.........", SINGLE], "IO", "soft_drop", start_level=500)
    assert seen(match, 1, 2) == ("clear", ["#.........", "###IIII###"])
    assert seen(match, 400, 2) == ("clear", ["#.........", "##......##"])
    assert seen(match, 700, 2) == ("entry", ["..........", "#........."])
    assert match.view().delay_left == 1187 - 700
    assert seen(match, 1187)[0] == ""


def test_each_clear_of_a_chain_is_shown_in_turn():
    match = started("cascade", ["#.........", SINGLE, ".#########"], "IO", "hard_drop")
    assert seen(match, 240) == ("clear", ["#.........", "..........", ".#########"])
    assert seen(match, 260) == ("clear", ["..........", "..........", "##########"])
    assert seen(match, 500) == ("", [".........."] * 3)
    assert {counter.label: counter.value for counter in match.view().counters}["Chain"] == "2"
    assert match.result().seats[0].summary == "chain of 2"


def test_master_shows_its_section_and_grade_and_a_ghost_only_at_first():
    early, late = (started("master", [], "O", start_level=level).view() for level in (99, 100))
    assert (early.goals[0].value, late.goals[0].value) == ("99/100", "100/200")
    assert (bool(early.board.ghost), bool(late.board.ghost)) == (True, False)
    counters = {counter.label: counter.value for counter in late.counters}
    assert [counters[label] for label in ("Section", "Grade", "Next at")] == ["2", "9", "400"]


def test_a_piece_that_spawns_in_the_stack_is_shown_there():
    board = started("classic", ["....#....."] * 19, "O").view().board
    assert (board.kind, sorted(board.piece)) == ("O", [(4, 18), (4, 19), (5, 18), (5, 19)])
