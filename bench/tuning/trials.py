"""What each style is tuned for: the games that it plays, and how a game is marked."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from tetrarium import Random, Style

from .sparring import Board, Move, Player, Rules, duel, greedy

_SHAPE = """landing height danger margin crowding spawn_margin step double_step triple_step cliff cliff_row pit pit_row
    edges hole overhang roof hole_side holed_row cover top_cover well_depth"""
_WELL = "line plain_clear well_row deep_well_row side_well second_well"
_SPINS = "haste perfect back_to_back long_held slot slot_row full_slot slot_wait tee_held tee_wasted"
_COMBOS = "running waiting opening start miss stale hits doubles gap1 gap2 gap3 gap4 gap5 buried fuel"
_GARBAGE = "garbage risen"
_ATTACKS = (1, 1, 2, 2, 3, 4, 4, 5, 5, 5, 5, 6, 7, 10)  # about what a strong opponent sends at a time
_DEATH = 25  # lines of attack that a top-out is counted to cost


class Trial(NamedTuple):
    mode: str
    bpm: int
    mark: Callable[[Rules, Player, int, int], float]  # of one game, by the pace and its seed; more is better
    weights: str  # the names of those that are tuned


def under_fire(rules: Rules, player: Player, bpm: int, seed: int) -> float:
    """Lines of attack for each piece, against a stream of garbage. One game in four has none."""
    pieces, random = 150, Random(seed, "attacks")
    board = Board(rules, player, bpm, seed, pieces)
    while board.alive and board.placed < pieces:
        board.step()
        if random.below(100) < (0, 12, 17, 22)[seed % 4]:
            board.receive(board.time - random.below(60_000 // bpm), _ATTACKS[random.below(len(_ATTACKS))])
    # What still stands is owed, or a game would end best with its stack at the top.
    return (board.attacked - (board.field.top // 2 if board.alive else _DEATH)) / pieces


def best_combos(rules: Rules, player: Player, bpm: int, seed: int) -> float:
    """The best combo in a minute, with the next best to steady the figure."""
    board = Board(rules, player, bpm, seed, 2 * bpm)
    while board.alive and board.time < 60_000:
        board.step()
    second, best = sorted([0, 0, *board.combos, board.combo])[-2:]
    return (3 * best + second) / 4 - 2 * (not board.alive)


def against_greedy(rules: Rules, player: Player, bpm: int, seed: int) -> float:
    """1 for a win over `greedy` at 100 BPM. A loss earns a little for how high it drove the winner's stack."""
    pieces, highest = 600, 0

    def watched(board: Board) -> Move:
        nonlocal highest
        highest = max(highest, board.field.top)
        return greedy(board)

    board, rival = Board(rules, player, bpm, seed, pieces), Board(rules, watched, 100, seed, pieces, seat=1)
    duel(board, rival, pieces)
    return min(1, highest / rules.set.visible_rows) ** 2 / 2 if rival.alive else 1


def points(rules: Rules, player: Player, bpm: int, seed: int) -> float:
    """Points for each piece, over a game long enough that a top-out costs much."""
    pieces = 400
    board = Board(rules, player, bpm, seed, pieces)
    while board.alive and board.placed < pieces:
        board.step()
    return board.points / pieces * (1 if board.alive else 0.5)


TRIALS = {
    "SPINS": Trial("guideline-versus", 100, under_fire, f"{_SHAPE} {_WELL} {_SPINS} {_GARBAGE}"),
    "COMBO_SOLO": Trial("practice", 150, best_combos, f"{_SHAPE} {_WELL} {_COMBOS}"),
    "COMBO_DUEL": Trial("free-for-all", 55, against_greedy, f"{_SHAPE} {_WELL} {_COMBOS} {_GARBAGE}"),
    "STACKING": Trial("classic", 100, points, f"{_SHAPE} {_WELL}"),
}


@cache
def _rules(mode: str) -> Rules:
    return Rules(mode, {})


def mean_mark(trial: Trial, style: Style, budget: int, seeds: range) -> float:
    rules = _rules(trial.mode)
    player = rules.searcher(style, trial.bpm, budget)
    return sum(trial.mark(rules, player, trial.bpm, seed) for seed in seeds) / len(seeds)
