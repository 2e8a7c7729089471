"""What a bot is told, and how its answer is played."""

import dataclasses
import gc
from contextlib import contextmanager

import pytest

from support.scenarios import built_in_catalog
from tetrarium import Bot, InputError, Lock, Placement, Resign, Situation, placements
from tetrarium.stacker.bots.runner import Runner
from tetrarium.stacker.rules.setup import SeatSetup, Setup
from tetrarium.stacker.sim.match import Match, stacker_mode

T_SLOT = ("##........", "#...######", "##.#######")
# The same cells can be had by a plain drop, or by a last turn that makes a mini.
NOOK = (".#########",)


def runner_of(choose, mode="sprint", board=(), queue="", seats=1, session=None, **options):
    catalog = built_in_catalog().copy()
    catalog.add("tests", [Bot("mine", choose, session=session)])
    options = stacker_mode(catalog, mode).resolve_options(catalog, options)
    seat = SeatSetup("Mine", bot="mine", bpm=100, board=board, queue=queue)
    rest = (SeatSetup("Other", bot="greedy", bpm=100),) * (seats - 1)
    return Runner(catalog, Match(catalog, Setup(mode, 1, options, (seat, *rest))))


def locks(runner, until):
    return [event for event in runner.advance(until) if isinstance(event, Lock) and event.seat == 0]


def test_a_placement_is_still_four_values():
    rotation, x, y, cells = plain = Placement(1, 2, 3, ((2, 3),))
    assert plain == (rotation, x, y, cells) == Placement._make(plain)
    spun = plain._replace(spin="T-spin", hold=True)
    assert (len(spun), spun._replace(x=4).spin, spun != plain, len({spun, plain})) == (4, "T-spin", True, 2)


def test_a_situation_can_be_built_as_in_the_first_release():
    seen = []
    runner_of(seen.append).advance(100)
    situation = Situation(*(getattr(seen[0], each.name) for each in dataclasses.fields(Situation)[:7]))
    assert (situation.moves(), situation.rivals, situation.held) == (placements(situation.field), (), None)


def test_a_bot_holds_within_its_beat_and_is_asked_once_a_piece():
    seen = []

    def always_hold(situation):
        seen.append((situation.field.piece.name, situation.held and situation.held.name, situation.placed))
        return next(move for move in situation.moves() if move.hold)

    made = locks(runner_of(always_hold, queue="TIOSZ"), 2000)
    assert [lock.piece for lock in made] == ["I", "T", "O"]
    assert seen[:3] == [("T", None, 0), ("O", "T", 1), ("S", "O", 2)]


def test_holding_where_there_is_no_hold_forfeits():
    runner = runner_of(lambda situation: placements(situation.field)[0]._replace(hold=True), "practice")
    runner.finish(1000)
    assert "asked to hold" in runner.match.result().seats[0].reason


@pytest.mark.parametrize("gravity", [0, 1000, 20])
@pytest.mark.parametrize("board", [T_SLOT, NOOK])
def test_every_listed_move_is_played_as_it_is_listed(board, gravity):
    seen = []
    runner_of(seen.append, board=board, queue="TS").advance(1)
    moves = seen[0].moves()
    assert {move.spin for move in moves} >= {"", "T-spin" if board is T_SLOT else "Mini T-spin"}
    answer = [None]
    runner = runner_of(lambda at: None if at.placed else answer[0], board=board, queue="TS", gravity=gravity)
    start = runner.snapshot()
    for move in moves:
        answer[0] = move
        runner.restore(start)
        made = locks(runner, 661)
        assert (made[0].cells, made[0].spin, made[0].piece) == (move.cells, move.spin, "TS"[move.hold])


@pytest.mark.parametrize(("asked", "made"), [("", ""), ("Mini T-spin",) * 2, ("T-spin", "Mini T-spin")])
def test_a_spin_may_be_asked_for_by_name_alone(asked, made):
    runner = runner_of(lambda _: Placement(1, 0, 0, (), spin=asked), board=NOOK, queue="T")
    assert [(lock.lines, lock.spin) for lock in locks(runner, 661)] == [(1, made)]


def test_a_bot_sees_its_rivals_back_to_back_and_what_clears_earn():
    seen = []

    def spin(situation):
        seen.append((situation, situation.rivals))
        return max(situation.moves(), key=lambda move: (move.spin == "T-spin", move.rotation == 2))

    runner_of(spin, "guideline-versus", T_SLOT, "TO", seats=2).advance(700)
    (first, _), (second, (rival,)) = seen[:2]
    assert (first.back_to_back, second.back_to_back) == (0, 1)
    assert (rival.seat, rival.name, rival.ally, rival.pending) == (1, "Other", False, 4)
    rules = first.rules
    assert (rules.attack(2, spin="T-spin", back_to_back=1), rules.points(4)) == (5, 800)
    assert rules.names["rotation"] == "srs"


class Sessions:
    def __init__(self):
        self.steps = []

    @contextmanager
    def __call__(self, rules):
        self.steps.append("open")
        yield "the session"
        self.steps.append("close")


@pytest.mark.parametrize("ending", ["top out", "limit", "dropped", "resigns"])
def test_a_session_is_closed_once_however_the_game_ends(ending):
    def choose(situation):
        assert situation.session == "the session"
        if ending == "resigns":
            raise Resign("too hard")
        return situation.field.landing

    sessions = Sessions()
    runner = runner_of(choose, session=sessions)
    runner.advance(60_000 if ending == "top out" else 1000)
    assert len(runner.bot_failures) == (ending == "resigns")
    if ending == "resigns":
        assert runner.match.result().seats[0].reason.endswith('"mine" of plugin tests resigns: too hard')
    elif ending == "limit":
        runner.finish(2000)
    elif ending == "dropped":
        del runner
        gc.collect()
    assert sessions.steps == ["open", "close"]


def test_a_session_may_refuse_the_rules():
    def refuse(rules):
        raise InputError(f"not {rules.width} wide")

    with pytest.raises(InputError, match="not 10 wide"):
        runner_of(lambda _: None, session=refuse)
