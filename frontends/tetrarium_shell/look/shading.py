"""The colours of a four-dimensional map's cells, lit by the player's lamp."""

from functools import lru_cache

from tetrarium.views.slices import DEEPEST_GLOOM, GLOOM_SHIFT, Figure, Ground, Mark, Token
from tetrarium.views.widgets import RGB

from .theme import WHITE, Scheme, mixed


def lit(scheme: Scheme, colour: RGB, marks: int) -> RGB:
    """Light fades with distance. What is only remembered is darker than anything in view, and cold."""
    if not marks & Mark.IN_VIEW:
        return mixed(mixed(colour, scheme.wall, 0.35), scheme.well, 0.62)
    return mixed(colour, scheme.well, 0.42 * (marks >> GLOOM_SHIFT) / DEEPEST_GLOOM)


def token_colour(scheme: Scheme, token: Token, marks: int) -> RGB:
    """Creatures and items have colours of their own."""
    themed = {Figure.LEVER: scheme.good, Figure.PULLED_LEVER: scheme.good, Figure.TRAP: scheme.bad}
    colour = scheme.on_well(themed[token.figure]) if token.figure in themed else token.colour
    return colour if marks & Mark.IN_VIEW else mixed(colour, scheme.well, 0.35)


@lru_cache(maxsize=2048)
def ground_colour(scheme: Scheme, ground: int, marks: int) -> RGB:
    match ground:
        case Ground.UNKNOWN:
            return mixed(scheme.background, scheme.edge, 0.3)
        case Ground.OPEN:
            return scheme.well
        case Ground.WALL:
            colour = scheme.wall
        case Ground.WATER:
            colour = scheme.water
        case Ground.SPARSE_PLANT | Ground.DENSE_PLANT:
            colour = mixed(scheme.plant, WHITE, 0.3 * (ground == Ground.SPARSE_PLANT))
        case Ground.LADDER | Ground.LADDER_TOP | Ground.LOCKED_DOOR:
            colour = scheme.on_well(
                mixed(scheme.warning, scheme.bad, 0.5 if ground == Ground.LOCKED_DOOR else 0.2)
            )
        case Ground.DOORWAY | Ground.STEP:
            colour = mixed(scheme.floor, WHITE, 0.6)
        case Ground.STEP_BLOCK:
            colour = mixed(scheme.wall, WHITE, 0.4)
        case Ground.OPEN_DOOR:
            colour = scheme.on_well(scheme.good)
        case Ground.SPRUNG_TRAPDOOR:
            colour = scheme.on_well(scheme.bad)
        case _:
            colour = scheme.floor
    return lit(scheme, colour, marks)


def highlight(scheme: Scheme, marks: int) -> RGB | None:
    """The colour of the mark that matters most."""
    marked = (Mark.CURSOR, scheme.warning), (Mark.THREATENED, scheme.bad), (Mark.LEDGE, scheme.water)
    return next((scheme.on_well(colour) for mark, colour in marked if marks & mark), None)
