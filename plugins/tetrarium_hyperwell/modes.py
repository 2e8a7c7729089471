"""The ways to play, and their options."""

import re
from collections.abc import Mapping
from dataclasses import replace

import tetrarium as t

SCORING = "score-table:score-table"
SCORING_PREFIX = "score-table."
_SIDE = r"\s*([2-6])\s*"


class Floor(t.Words):
    """Three sides, such as 3x3x2."""

    expected = "three sides of 2 to 6, such as 3x3x2"

    def parse(self, raw: object) -> str:
        if sides := re.fullmatch("[xX×*]".join([_SIDE] * 3), str(raw)):
            return "x".join(sides.groups())
        raise t.InputError(f"{self.name} must be {self.expected}, not {t.quoted(raw)}")

    def stepped(self, value: str, direction: int) -> str:
        """Lengthens the shortest side, or shortens the longest."""
        sides = sides_of(value)
        index = sides.index(min(sides)) if direction > 0 else 2 - sides[::-1].index(max(sides))
        sides[index] = max(2, min(6, sides[index] + direction))
        return "x".join(map(str, sides))


def sides_of(floor: str) -> list[int]:
    return [int(side) for side in floor.split("x")]


class ScoredMode(t.Mode):
    """It has the scoring rule's options beside its own."""

    def schema(self, catalog: t.Catalog, chosen: Mapping[str, object]) -> list[t.Option]:
        rule = catalog.find(t.ScoringRule, SCORING)
        theirs = rule.options if rule else ()
        return [*self.options, *(replace(option, name=SCORING_PREFIX + option.name) for option in theirs)]


class TutorialMode(t.Mode):
    """Its wells and pieces are those of the lessons."""


MODES = (
    ScoredMode(
        "hyperwell",
        "Hyperwell",
        group="Hyperwell",
        machine="hyperwell",
        description="Falling blocks in four dimensions. Fill a layer in every slice to clear it.",
        options=(
            Floor("floor", "3x3x2", help="cells across, forward and along the fourth axis; 2 to 6 each"),
            t.Whole("height", 12, 3, 24, help="layers in the well"),
            t.Whole("start_level", 0, 0, 20, help="small pieces on levels 0 and 1, then the seven of four cells"),
            t.Toggle("gravity", True, help="whether pieces fall by themselves"),
            t.Toggle("advice", False, help="whether to show where the bot would put each piece, and the keys"),
        ),
    ),
    TutorialMode(
        "hyperwell-tutorial",
        "Hyperwell tutorial",
        group="Hyperwell",
        machine="hyperwell",
        description="One axis at a time: a flat well, a solid one, and then the fourth dimension.",
    ),
)  # fmt: skip
