"""Quick games for the tuner: pieces are put in place with no keys, gravity or events.

The rules' own functions deal the pieces and say what a clear earns. A piece costs a tenth of what it does in a match,
which is what lets a small machine tune. Whatever is reported of a bot's strength comes from real matches.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import cache, lru_cache

from tetrarium import Draw, Field, Outlook, Piece, Random, Style, best_placement
from tetrarium.kernels.lookahead import Planner
from tetrarium.kernels.style import Turn
from tetrarium.stacker.analysis.survey import Survey
from tetrarium.stacker.bots.rulebook import MatchRulebook
from tetrarium.stacker.bots.runner import bot_match
from tetrarium_bots.simple import DELLACHERIE

from ..rigs.scenes import catalog

Move = tuple[Piece, int, int, int, str, bool]  # as in a line of `Planner.search`
Player = Callable[["Board"], Move | None]
_EPOCH = 30_000  # ms for which rewards are taken to stay the same


class Rules:
    """A mode's rules, with their answers kept."""

    def __init__(self, mode: str, options: Mapping[str, object]) -> None:
        self.set = bot_match(catalog(), mode, 0, options, "idle", 100).match.rules
        self.book = MatchRulebook(self.set)
        self.survey = Survey(self.book)
        self.attack = cache(self.book.attack)
        self.points = cache(self.book.points)
        self.rewards = cache(self.survey.rewards)
        self.pieces = lru_cache(maxsize=512)(self._deal)

    def _deal(self, seed: int, count: int) -> list[Piece]:
        draw = Draw(self.set.pieces, Random(seed, "pieces"), {}, Field(self.set.width))
        return [self.set.pieces[self.set.randomizer.deal(draw)] for _ in range(count)]

    def searcher(self, style: Style, bpm: int, budget: int, instinct: bytes | None = None) -> Player:
        compiled = cache(lambda rewards: Planner(style, rewards, self.survey.supply, 60_000 // bpm, instinct))
        planner = cache(lambda epoch: compiled(self.rewards(epoch * _EPOCH, 0, 1)))
        return lambda board: planner(board.time // _EPOCH).play(board.field, board.turn(), budget)


def greedy(board: "Board") -> Move:
    piece, place = board.field.piece, best_placement(board.field, DELLACHERIE, Outlook()).placement
    assert piece is not None
    return piece, place.rotation, place.x, place.y, "", False


class Board:
    """One seat. `time` is that of its next lock."""

    def __init__(
        self, rules: Rules, player: Player, bpm: int, seed: int, most_pieces: int, seat: int = 0
    ) -> None:
        self.field = Field(rules.set.width)
        self.alive = True
        self.placed = self.attacked = self.points = self.lines = self.time = 0
        self.combos: list[int] = []  # the counters that ended combos reached
        self._rules, self._player, self._beat = rules, player, 60_000 // bpm
        self._pieces = rules.pieces(seed, most_pieces + rules.set.previews + 2)
        self._beats, self._holes = Random(seed, f"beats {seat}"), Random(seed, "holes")
        self._next = self.combo = self._combo_ends = self._back_to_back = self._last_rise = 0
        self._held: Piece | None = None
        self._pending: list[tuple[int, bool]] = []  # when each line is ready, and whether it begins an attack
        self._hole: int | None = None
        self._wait()

    def receive(self, time: int, lines: int) -> None:
        self._pending += [(time + self._rules.set.garbage.delay, line == 0) for line in range(lines)]

    def turn(self) -> Turn:
        rules, start = self._rules.set, self._next
        rises = [rise - self.time for rise in self._rises()] if self._pending else ()
        return Turn(
            self._pieces[start : start + rules.previews], self._held, rules.hold, self._back_to_back > 0, self.combo,
            self._combo_ends - self.time, rises,
        )  # fmt: skip

    def step(self) -> int:
        """Plays a piece, and returns the lines that it sends."""
        rules, field = self._rules.set, self.field
        if not rules.garbage.on_lock:
            self._raise_garbage()
        if self.combo and rules.combo.gain is not None and self._combo_ends <= self.time:
            self._end_combo()
        self._next += 1
        if not (field.spawn(self._pieces[self._next - 1]) and self.alive and (move := self._player(self))):
            self.alive = False
            return 0
        piece, rotation, x, y, spin, hold = move
        if hold:
            self._next += self._held is None
            self._held = field.piece
        field.place(piece, rotation, x, y)
        sent = self._count_clear(lines, spin) if (lines := len(field.lock())) else self._count_miss()
        self.placed += 1
        self._wait()
        return sent

    def _wait(self) -> None:
        self.time += self._beat * (900 + self._beats.below(201)) // 1000

    def _count_clear(self, lines: int, spin: str) -> int:
        rules = self._rules
        self.combo += 1
        if gains := rules.book.gains:
            since = self.time if self.combo == 1 else self._combo_ends
            self._combo_ends = since + gains[min(self.combo, len(gains)) - 1][lines - 1]
        clear = {
            "spin": spin, "combo": self.combo, "back_to_back": self._back_to_back, "perfect": not self.field.top,
            "time": self.time // _EPOCH * _EPOCH,
        }  # fmt: skip
        attack = rules.attack(lines, **clear)
        self._back_to_back = self._back_to_back + 1 if rules.book.is_hard(lines, spin) else 0
        self.points += int(rules.points(lines, **clear))
        self.attacked += attack
        self.lines += lines
        blocked = min(attack, len(self._pending))
        del self._pending[len(self._pending) - blocked :]
        return attack - blocked

    def _count_miss(self) -> int:
        rules = self._rules.set
        self._combo_ends -= rules.combo.penalty
        if self.combo and rules.combo.gain is None:
            self._end_combo()
        if rules.garbage.on_lock:
            self._raise_garbage()
        return 0

    def _end_combo(self) -> None:
        self.combos.append(self.combo)
        self.combo = 0

    def _rises(self) -> Iterator[int]:
        time, interval = self._last_rise, self._rules.set.garbage.interval
        for ready, _ in self._pending:
            yield (time := max(ready, time + interval))

    def _raise_garbage(self) -> None:
        rules = self._rules.set
        while self._pending and (time := next(self._rises())) <= self.time:
            _, begins = self._pending.pop(0)
            self._hole = rules.garbage.hole(self._holes, rules.width, None if begins else self._hole)
            self._last_rise = time
            self.alive &= self.field.rise([] if self._hole is None else [self._hole])


def duel(first: Board, second: Board, most_pieces: int) -> None:
    """Plays until one is out, or has no pieces left."""
    while first.alive and second.alive and max(first.placed, second.placed) < most_pieces:
        mover, other = (first, second) if first.time <= second.time else (second, first)
        time = mover.time
        if sent := mover.step():
            other.receive(time, sent)
