"""Weighs every move of a situation by looking ahead: the search behind `expert`, hints and reviews."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from ...kernels.lookahead import Planner
from ...kernels.placement import Placement
from ...kernels.style import Rewards, Style, Supply, Turn
from ..bots.moves import FREE
from ..bots.rulebook import MatchRulebook
from ..rules.bot import Situation
from . import styles
from .survey import Survey

BUDGET = 40_000
_EPOCH = 10_000  # ms for which the rules' rewards are taken to stay the same
_MOST_PENDING = 40
_SINKS = 64  # as in route.pxd


class Analysis(NamedTuple):
    """What `analyse` found. Values are in thousandths of a line of attack, and only their differences mean much."""

    ranking: list[tuple[Placement, int]]  # every move with its value, best first
    plan: list[tuple[str, Placement]]  # the best move and those to follow it, each with its piece's name
    nodes: int  # placements weighed

    @property
    def best(self) -> Placement:
        """The move to play."""
        return self.ranking[0][0]


def analyse(
    situation: Situation,
    budget: int = BUDGET,
    *,
    style: Style | None = None,
    moves: Iterable[Placement] | None = None,
    compare: Iterable[Placement] = (),
) -> Analysis:
    """Ranks a situation's moves by looking ahead through hold, previews, spins, combos and pending garbage.

    It reads what clears earn from the rules in force, and weighs about `budget` placements without the GIL, so it gives
    the same answer on every machine. `style` is `style_for(situation)` unless given, and `moves` are all that can be
    reached. The plan's later placements are on the board as the earlier ones leave it, with their lines cleared.

    A move that the search gave up on is valued by how far behind it was by then. Each move in `compare` is followed
    to the end instead, at half the budget again, and joins the ranking: use it to grade a move that was played.

    Raises ValueError if the situation is not from a match, if there is no move, or if one does not fit.
    """
    rules, outlook = _rules_of(situation), situation.outlook
    epoch = situation.time // _EPOCH * _EPOCH
    planner = _planner(
        rules,
        style or style_for(situation),
        outlook.beat,
        epoch,
        situation.level,
        max(1, situation.back_to_back),
    )
    compared = list(compare)
    choices = list(situation.moves() if moves is None else moves)
    choices += [move for move in compared if move not in choices]
    turn = _turn(situation, rules)
    values, best, line, nodes = planner.search(situation.field, choices, turn, budget)
    for move in compared:
        if (number := choices.index(move)) != best:
            (values[number],), _, its_line, more = planner.search(situation.field, [move], turn, budget // 2)
            nodes += more
            if values[number] > values[best]:
                best, line = number, its_line
    order = sorted(range(len(choices)), key=lambda number: (number != best, -values[number]))
    plan = [
        (piece.name, Placement(rotation, x, y, _moved(piece.poses[rotation], x, y), hold=hold, spin=spin))
        for piece, rotation, x, y, spin, hold in line
    ]
    plan[0] = plan[0][0], choices[best]
    if rules.rule_set.clearing != "rows":  # the search does not know where cells fall after a clear
        del plan[_first_clear(situation, rules, plan) + 1 :]
    return Analysis([(choices[number], values[number]) for number in order], plan, nodes)


def style_for(situation: Situation) -> Style:
    """The `Style` that suits a situation's mode and rules, as `expert` plays it."""
    return styles.pick(_survey(_rules_of(situation)), situation, sinks=bool(_freedom(situation) & _SINKS))


def _rules_of(situation: Situation) -> MatchRulebook:
    if not isinstance(situation.rules, MatchRulebook):
        raise ValueError("the situation must come from a match, as its rules are needed")
    return situation.rules


def _freedom(situation: Situation) -> int:
    return getattr(situation._lookout, "freedom", FREE)


def _turn(situation: Situation, rules: MatchRulebook) -> Turn:
    outlook, interval = situation.outlook, rules.rule_set.garbage.interval
    rises: list[int] = []
    for wait, lines in situation.incoming:
        for _ in range(min(lines, _MOST_PENDING - len(rises))):
            rises.append(
                max(wait - situation.time_left, rises[-1] + interval) if rises else wait - situation.time_left
            )
    return Turn(
        queue=outlook.queue,
        held=situation.held,
        hold=situation.can_hold,
        back_to_back=situation.back_to_back > 0,
        combo=outlook.combo,
        combo_time=outlook.combo_time - situation.time_left,
        rises=rises,
        spawn_drop=rules.rule_set.visible_rows - situation.visible_rows,
        freedom=_freedom(situation),
    )


def _first_clear(situation: Situation, rules: MatchRulebook, plan: Sequence[tuple[str, Placement]]) -> int:
    field = situation.field.copy()
    for number, (name, place) in enumerate(plan):
        if field.place(rules.pieces[name], place.rotation, place.x, place.y) and field.lock():
            return number
    return len(plan)


def _moved(cells: Sequence[tuple[int, int]], x: int, y: int) -> tuple[tuple[int, int], ...]:
    return tuple((x + dx, y + dy) for dx, dy in cells)


_survey = lru_cache(maxsize=4)(Survey)


@lru_cache(maxsize=16)
def _planner(
    rules: MatchRulebook, style: Style, beat: int, time: int, level: int, back_to_back: int
) -> Planner:
    survey = _survey(rules)
    rewards = survey.rewards(time, level, back_to_back)
    return _compiled(style, rewards, survey.supply, beat, survey.instinct(style.instinct))


@lru_cache(maxsize=16)
def _compiled(style: Style, rewards: Rewards, supply: Supply, beat: int, instinct: bytes | None) -> Planner:
    """Rewards seldom change from one epoch to the next."""
    return Planner(style, rewards, supply, beat, instinct)
