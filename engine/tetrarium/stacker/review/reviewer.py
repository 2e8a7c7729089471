"""Reviews one seat of a game, with its searches on several threads."""

from collections import Counter, deque
from collections.abc import Generator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from itertools import pairwise
from statistics import fmean, median_low
from typing import Any

from ..bots.seated import SeatedBot
from ..rules.bot import Bot
from ..rules.events import Lock, TopOut
from ..rules.finesse import count_of
from ..rules.stats import MINUTE
from .combos import Link, review_combos
from .course import Course
from .placings import Placing, PlacingReader, raised
from .report import Grade, Review, ReviewedPiece
from .tape import Tape
from .weighing import Choice, Weighed, costs_of, grade_of, weigh

SEARCH = "expert"  # the bot that plays the search's own moves
_MOMENTS = 3
_MOMENTS_APART = 4  # pieces, as one bad spot is often put off for several
_QUICKEST, _SLOWEST = 50, 2000  # ms a piece that the search is told to plan for


class Reviewer:
    """Iterate over `working` to its end, and then ask for the `review`."""

    def __init__(self, tape: Tape, seat: int, threads: int, bot: Bot | None = None) -> None:
        """With a `bot`, its moves stand for the best, and the search only weighs them."""
        self.course = Course(tape, seat)
        self.seen: list[tuple[int, int]] = []  # this and the next are as in each piece's `Placing`
        self.rises: list[int] = []
        self._tape, self._threads, self._bot = tape, threads, bot
        events = tape.first.copy().play(tape.log, tape.end)
        times = [event.t for event in events if isinstance(event, Lock) and event.seat == seat]
        self.total = len(times)
        ends = {event.t for event in events if isinstance(event, TopOut) and event.seat == seat}
        self._fatal = self.total - 1 if ends.intersection(times[-1:]) else None  # the piece that topped out
        bpm = tape.first.seats[seat].setup.bpm
        usual = median_low([after - before for before, after in pairwise(times)] or [_SLOWEST])
        beat = MINUTE // bpm if bpm else max(_QUICKEST, min(_SLOWEST, usual))
        self._reader = PlacingReader(tape.first, self.course, beat)
        self._pieces: list[ReviewedPiece] = []
        self._links: list[Link] = []
        self._weighed: dict[int, Weighed] = {}

    def working(self) -> Generator[int, None, None]:
        """Gives the number of pieces that are done, out of `total`, after each."""
        waiting: deque[tuple[Placing, Future[Weighed] | None]] = deque()
        with ThreadPoolExecutor(self._threads, "review") as pool:
            for placing in self._placings():
                waiting.append((placing, placing.choice and pool.submit(weigh, placing.choice)))
                if len(waiting) > 3 * self._threads:
                    yield self._take(*waiting.popleft())
            while waiting:
                yield self._take(*waiting.popleft())

    def _placings(self) -> Iterator[Placing]:
        if self._bot is None:
            yield from self._reader
            return
        bot = SeatedBot(self._bot, self._tape.first.catalog.culprit(self._bot), self._reader.situations.rules)
        memory: dict[str, Any] = {}
        try:
            for placing in self._reader:
                yield placing._replace(choice=placing.choice and _with_opinion(placing.choice, bot, memory))
        finally:
            bot.close()

    def _take(self, placing: Placing, future: Future[Weighed] | None) -> int:
        lock, choice, keys = placing.lock, placing.choice, len(placing.pressed)
        fewest = keys if placing.shortest is None else min(keys, count_of(placing.shortest))
        piece = ReviewedPiece(lock.t, lock.piece, lock.cells, keys, fewest, lock.cells, lock.piece)
        piece.pressed, clearing = placing.pressed, None
        if fewest < keys:
            piece.shorter = tuple(placing.shortest or ())
        if choice is not None and future is not None:
            weighed = self._weighed[len(self._pieces)] = future.result()
            if weighed.best is not choice.played:
                piece.best, piece.best_piece = (
                    raised(weighed.best.cells, placing.risen),
                    choice.names[weighed.best.hold],
                )
            if weighed.clearing is not None:
                clearing = choice.names[weighed.clearing.hold], weighed.clearing.cells
        self._pieces.append(piece)
        self._links.append(Link(lock, clearing))
        self.seen.append(placing.seen)
        self.rises.append(placing.risen)
        return len(self._pieces)

    def review(self) -> Review:
        pieces, first, seat = self._pieces, self._tape.first, self.course.seat
        for (index, weighed), cost in zip(
            self._weighed.items(), costs_of([*self._weighed.values()]), strict=True
        ):
            piece = pieces[index]
            piece.cost, piece.grade = cost, grade_of(cost)
            if piece.grade is Grade.BEST and piece.best != piece.cells:
                piece.grade = Grade.GOOD
            piece.why = ("tops out" if index == self._fatal else weighed.why) * piece.grade.is_fault
        grades = Counter(piece.grade for piece in pieces)
        return Review(
            mode=first.setup.mode,
            seat=seat,
            name=first.seats[seat].setup.name,
            bot=SEARCH if self._bot is None else self._bot.id,
            accuracy=round(100 * fmean([max(0, 1 - piece.cost) for piece in pieces] or [1]), 1),
            grades={grade: grades[grade] for grade in Grade},
            finesse_faults=sum(piece.keys > piece.fewest_keys for piece in pieces),
            moments=_costliest(pieces),
            combos=review_combos(self._links, self._reader.combo_ends, self._tape.end),
            pieces=pieces,
            graph=self.course.points,
        )


def _with_opinion(choice: Choice, bot: SeatedBot, memory: dict[str, Any]) -> Choice | None:
    """None if the bot names no move that can be made."""
    seen = replace(choice.situation, field=choice.situation.field.copy(), memory=memory)
    if (wish := bot.choose(seen)) is None:
        return None
    alike = [move for move in choice.moves if move.hold == wish.hold and set(move.cells) == set(wish.cells)]
    return choice._replace(preferred=min(alike, key=lambda move: move.spin != wish.spin)) if alike else None


def _costliest(pieces: list[ReviewedPiece]) -> list[int]:
    chosen: list[int] = []
    faults = [index for index, piece in enumerate(pieces) if piece.grade.is_fault]
    for index in sorted(faults, key=lambda index: -pieces[index].cost):
        if len(chosen) < _MOMENTS and all(abs(index - other) >= _MOMENTS_APART for other in chosen):
            chosen.append(index)
    return chosen
