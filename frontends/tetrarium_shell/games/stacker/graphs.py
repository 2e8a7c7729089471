"""A game's course, and a player's progress over many games, as tracks of a timeline."""

from collections.abc import Sequence
from contextlib import suppress

import msgspec

from tetrarium.stacker.review.course import Course, Kind
from tetrarium.stacker.review.report import Grade, Review
from tetrarium.storage.records import Record
from tetrarium.views.timeline import Mark, Track
from tetrarium.views.widgets import Tone

from ..viewer import Moment

_SPANS = 200
_FEWEST_PIECES = 10  # a game that was given up at once says nothing of one's pace
GRADE_LOOKS = {
    Grade.BEST: ("", Tone.GOOD),
    Grade.GOOD: ("", Tone.PLAIN),
    Grade.INACCURACY: ("~", Tone.WARNING),
    Grade.MISTAKE: ("?", Tone.WARNING),
    Grade.BLUNDER: ("!", Tone.BAD),
}
_HIGHLIGHT_LOOKS = {
    Kind.CLEAR: ("+", Tone.GOOD),
    Kind.COMBO: ("c", Tone.ACCENT),
    Kind.OUT: ("x", Tone.BAD),
    Kind.WON: ("*", Tone.GOOD),
}


def tracks_of(course: Course) -> tuple[Track, ...]:
    """Height, pace and attack; or lines, if there was no attack."""
    spans, points = list(course.spans(_SPANS)), course.points
    heights = tuple(last.height if last else 0 for last, _ in spans)
    paces = tuple(last.bpm if last else 0 for last, _ in spans)
    label, name = ("Attack", "attack") if any(point.attack for point in points) else ("Lines", "lines")
    counts = tuple(sum(getattr(point, name) for point in within) for _, within in spans)
    return (
        Track("Height", heights, f"{max((point.height for point in points), default=0)}"),
        Track("BPM", paces, f"{max(paces)}", Tone.GOOD),
        Track(label, counts, f"{sum(counts)}", Tone.WARNING),
    )


def highlights_of(course: Course) -> list[Moment]:
    return [Moment(time, *_HIGHLIGHT_LOOKS[kind], words) for time, kind, words in course.highlights]


def faults_of(review: Review) -> list[Moment]:
    """The mistakes and blunders, and then the costliest moments by their numbers."""
    pieces = review.pieces
    grave = [(at, "") for at, piece in enumerate(pieces) if piece.grade in (Grade.MISTAKE, Grade.BLUNDER)]
    ranked = [(at, str(rank)) for rank, at in enumerate(review.moments, 1)]
    return [
        Moment(pieces[at].t, sign or usual, tone, f"{pieces[at].grade.capitalize()}: {pieces[at].why}")
        for at, sign in (*grave, *ranked[::-1])
        for usual, tone in [GRADE_LOOKS[pieces[at].grade]]
    ]


def marks_of(course: Course, moments: Sequence[Moment]) -> tuple[Mark, ...]:
    return tuple(
        Mark(course.share(time), sign, tone) for time, sign, tone, _ in moments if time <= course.end
    )


class _Pace(msgspec.Struct):
    pieces: int
    bpm: float
    max_combo: int


def progress_of(records: Sequence[Record]) -> list[Track]:
    paces = []
    for record in records:
        with suppress(msgspec.DecodeError):
            paces.append(msgspec.json.decode(record.stats, type=_Pace))
    bpms = tuple(pace.bpm * (pace.pieces >= _FEWEST_PIECES) for pace in paces)
    combos = tuple(pace.max_combo for pace in paces)
    return [
        Track("BPM", bpms, f"{max(bpms, default=0):.0f}", Tone.GOOD),
        Track("Combo", combos, f"{max(combos, default=0)}", Tone.WARNING),
    ]
