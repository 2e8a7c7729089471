"""Keeps bots from playing alike. Every seat is dealt the same pieces, so equal bots would build equal stacks."""

from functools import cache

from tetrarium import Outlook, Placement, Random, Situation, Weights, best_placement, placements

_OPENING_PIECES = 4
_LOW_ROWS = 3
_SHADES = 64
_MOST_PERCENT = 10


def own_choice(situation: Situation, weights: Weights, outlook: Outlook, budget: int = 0) -> Placement:
    """The best placement, but for the bot's own chance, which decides between those that are about as good.

    A few such choices are enough, as the stacks differ from then on. A bot that plays alone makes none.
    """
    field, random = situation.field, situation.random
    if situation.opponents:
        if tidy := _openings(situation, outlook.shaft):
            return tidy[random.below(len(tidy))]
        has_shaft = bool(outlook.shaft or weights.shaft_cells)
        weights = _shade(weights, random.below(_SHADES), has_shaft)
        if not has_shaft:
            outlook = _with_shaft(outlook, 1 + random.below(field.width - 1))
    return best_placement(field, weights, outlook, budget).placement


def _with_shaft(outlook: Outlook, shaft: int) -> Outlook:
    """`_replace` would take half as long as the search for one piece does."""
    return tuple.__new__(Outlook, (*outlook[:-1], shaft))


def _openings(situation: Situation, shaft: int) -> list[Placement]:
    """At the start of a round with room to spare: the low places beside the shaft that cover no empty cell."""
    field = situation.field
    if situation.time >= _OPENING_PIECES * situation.outlook.beat or situation.visible_rows < 3 * _LOW_ROWS:
        return []
    if any("#" in row for row in field.rows()):  # on garbage, two idle pieces make a dig a quarter longer
        return []
    return [
        place
        for place in placements(field)
        if all(
            x < field.width - shaft
            and y < _LOW_ROWS
            and (y == 0 or (x, y - 1) in place.cells or field.filled(x, y - 1))
            for x, y in place.cells
        )
    ]


@cache
def _shade(weights: Weights, number: int, has_shaft: bool) -> Weights:
    random = Random(number, "shade")
    percents = (100 - _MOST_PERCENT + random.below(2 * _MOST_PERCENT + 1) for _ in weights)
    shade = Weights(
        *((weight * percent + 50) // 100 for weight, percent in zip(weights, percents, strict=True))
    )
    # A slight taste for or against some columns on the right decides between places that mirror each other.
    taste = max(1, -weights.landing_height // 3)
    return shade if has_shaft else shade._replace(shaft_cells=taste if number % 2 else -taste)
