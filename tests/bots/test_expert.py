"""The look-ahead search, and the ladder of bots that play by it."""

import dataclasses

import pytest

from support.scenarios import built_in_catalog
from tetrarium import (
    AttackRule,
    Bot,
    Field,
    Lock,
    Placement,
    SpinRule,
    Style,
    analyse,
    style_for,
)  # fmt: skip
from tetrarium.kernels.lookahead import Planner
from tetrarium.stacker.analysis import styles
from tetrarium.stacker.analysis.survey import Survey
from tetrarium.stacker.bots.runner import Runner
from tetrarium.stacker.rules.setup import SeatSetup, Setup
from tetrarium.stacker.sim.match import Match, stacker_mode
from tetrarium_bots.ladder import LEVELS

VERSUS = "guideline-versus"
T_SLOT = ("##........", "#...######", "##.#######")
WELL = ("#########.",) * 4
QUICK = LEVELS["expert"][0]._replace(budget=1500).choose


def runner_of(choose, mode=VERSUS, board=(), queue="", specs=(), seats=1, **options):
    catalog = built_in_catalog().copy()
    catalog.add("tests", [Bot("mine", choose), *specs])
    options = stacker_mode(catalog, mode).resolve_options(catalog, options)
    seat = SeatSetup("Mine", bot="mine", bpm=100, board=board, queue=queue)
    return Runner(catalog, Match(catalog, Setup(mode, 1, options, (seat,) * seats)))


def situation_of(*arguments, **keywords):
    seen = []
    runner_of(seen.append, *arguments, **keywords).advance(100)
    return seen[0]


def locks_of(choose, pieces, *arguments, **keywords):
    runner = runner_of(choose, *arguments, **keywords)
    made = [event for event in runner.advance(600 * pieces + 300) if isinstance(event, Lock)]
    assert not runner.bot_failures
    return made


def test_it_holds_to_bring_in_a_spin_and_plays_it_as_one():
    first, *_ = locks_of(QUICK, 1, board=(*T_SLOT, "#.########"), queue="OT", previews=1)
    assert (first.piece, first.spin, first.attack) == ("T", "T-spin", 4)


def test_it_builds_the_roof_for_a_spin_that_it_sees_coming():
    made = locks_of(QUICK, 2, board=("#...######", "##.#######"), queue="OT", hold="off", previews=1)
    assert [(lock.spin, lock.lines) for lock in made] == [("", 0), ("T-spin", 2)]


def test_it_finds_a_perfect_clear_five_pieces_off():
    situation = situation_of(board=("#####.....",) * 4, queue="LJOILJ")
    plan = analyse(situation, 20_000).plan
    field, tops = situation.field.copy(), []
    for name, place in plan:
        assert field.place(situation.rules.pieces[name], *place[:3])
        assert (field.grounded, field.cells) == (True, place.cells)
        field.lock()
        tops.append(field.top)
    assert 0 in tops


@pytest.mark.parametrize("mode", [VERSUS, "modern-versus"])
def test_a_plan_can_be_played_move_for_move(mode):
    plan = []

    def follow(situation):
        if not situation.placed:
            plan.extend(analyse(situation, 3000).plan)
        return plan[situation.placed][1] if situation.placed < len(plan) else None

    made = locks_of(follow, 5, mode, board=T_SLOT, queue="SLTOJZI")
    assert [(lock.piece, lock.cells) for lock in made] == [(name, place.cells) for name, place in plan[:5]]
    assert any(lock.spin for lock in made)


def test_rewards_come_from_the_rules_in_force():
    def most_lines(pay):
        rule = AttackRule("mine", lambda lock: pay[lock.lines])
        board = ("######....", *WELL[1:])
        return max(
            lock.lines
            for lock in locks_of(
                QUICK, 3, board=(*board, "#.########"), queue="IJOOOOOO", specs=[rule], attack="mine"
            )
        )

    assert most_lines([0, 0, 0, 0, 9]) == 4
    assert most_lines([0, 0, 0, 9, 0]) == 3


def test_a_plugins_spin_rule_is_learnt_for_any_piece():
    def stuck(field, kick):
        rotation, x, y = field.position
        return "" if field.copy().place(field.piece, rotation, x, y + 1) else "Twist"

    board = ("###..#####", "##..######", "#.########")
    situation = situation_of(
        board=board, queue="OS", specs=[SpinRule("stuck", stuck)], spins="stuck", hold="off", previews=1
    )
    name, place = analyse(situation, 3000).plan[1]
    assert (name, place.spin) == ("S", "Twist")


def test_it_blocks_garbage_that_would_bury_it():
    situation = situation_of(
        board=("########..",) * 2 + ("#.########", "##.#######") * 6, queue="OSZ", hold="off", previews=2
    )
    pressed = dataclasses.replace(situation, incoming=((0, 6),))
    assert analyse(pressed, 3000).best.x == 8


def test_every_move_is_ranked_and_a_played_one_is_graded():
    situation = situation_of(board=(*WELL, "#.########"), queue="IOSZLJ", hold="off")
    blunder = next(move for move in situation.moves() if (9, 5) in move.cells and move.rotation % 2 == 0)
    analysis = analyse(situation, 3000, compare=[blunder])
    moves, values = zip(*analysis.ranking, strict=True)
    assert (set(moves), list(values)) == (set(situation.moves()), sorted(values, reverse=True))
    assert analysis.plan[0] == ("I", analysis.best)
    assert dict(analysis.ranking)[blunder] < values[0] - 2000


@pytest.mark.parametrize("mode", [VERSUS, "practice", "classic"])
@pytest.mark.parametrize("budget", [0, 1000, 30_000])
def test_the_budget_is_kept_and_the_answer_is_always_the_same(mode, budget):
    situation = situation_of(mode, board=T_SLOT)
    analysis = analyse(situation, budget)
    assert analysis.nodes <= 1.6 * budget + len(situation.moves())
    assert analysis == analyse(situation, budget)


@pytest.mark.parametrize(
    ("mode", "options", "style"),
    [
        (VERSUS, {}, styles.SPINS),
        ("modern-versus", {}, styles.SPINS),
        ("marathon", {}, styles.SPINS),
        ("classic", {}, styles.STACKING),
        ("practice", {}, styles.TAUGHT_SOLO),
        ("practice", {"width": 12}, styles.COMBO_SOLO),
        ("practice", {"attack": "none"}, styles.SURVIVAL),
        ("cheese", {}, styles.DIGGING),
    ],
)
def test_the_style_suits_what_the_rules_pay_for(mode, options, style):
    assert style_for(situation_of(mode, **options)) == style


@pytest.mark.parametrize(
    ("mode", "options"),
    [
        *((mode, {}) for mode in ("practice", "classic", "master", "modern-versus", "cascade")),
        ("master", {"start_level": 500}),
        ("practice", {"width": 6, "previews": 0}),
        ("marathon", {"width": 17}),
    ],
)
def test_it_survives_and_clears_under_other_rules(mode, options):
    made = locks_of(QUICK, 100, mode, **options)
    assert len(made) >= 40
    assert sum(lock.lines for lock in made) >= 8


def test_it_sends_far_more_than_a_lower_level():
    expert, learner = (
        sum(lock.attack for lock in locks_of(bot, 100)) for bot in (QUICK, LEVELS["learner"][0].choose)
    )
    assert expert >= 55 > learner


def test_a_beginner_never_holds():
    chosen = []
    locks_of(lambda situation: chosen.append(LEVELS["beginner"][0].choose(situation)) or chosen[-1], 30)
    assert len(chosen) >= 20
    assert not any(move.hold for move in chosen)


def test_two_experts_build_different_stacks():
    runner = runner_of(QUICK, seats=2)
    runner.advance(6000)
    first, second = (seat.field.rows() for seat in runner.match.seats)
    assert first != second


def test_what_cannot_be_searched_is_refused():
    situation = situation_of(hold="off")
    survey = Survey(situation.rules)
    rewards = survey.rewards(0, 0, 0)
    for attempt, complaint in [
        (lambda: analyse(dataclasses.replace(situation, rules=None)), "from a match"),
        (lambda: analyse(situation, moves=[]), "moves to choose from"),
        (lambda: analyse(situation, moves=[Placement(0, 9, 39, ())]), "no place"),
        (lambda: analyse(situation, moves=[situation.moves()[0]._replace(hold=True)]), "no place"),
        (lambda: analyse(situation, 10**12), "out of range"),
        (lambda: analyse(situation, style=Style(hole=10**6)), "out of range"),
        (lambda: analyse(dataclasses.replace(situation, field=Field()), moves=situation.moves()), "no piece"),
        (lambda: Planner(Style(), rewards._replace(worth=()), survey.supply, 600), "entries"),
        (lambda: Planner(Style(), rewards, survey.supply._replace(spins=[b"x"] * 7), 600), "malformed"),
        (lambda: Planner(Style(), rewards, survey.supply, 600, b"short"), "bytes long"),
    ]:
        with pytest.raises(ValueError, match=complaint):
            attempt()
