"""The bot, which also gives the player advice."""

from functools import lru_cache

from .actions import route_of
from .kernel import Well
from .pieces import Pose, shape_of
from .view import View


def best_landing(view: View) -> tuple[Pose, str]:
    """Where the falling piece fits most snugly and covers least, and the shortest route there."""
    return _search(view.size, view.cells, view.piece, tuple(view.pose))


@lru_cache(maxsize=1)  # advice is asked for at every frame
def _search(size: tuple[int, ...], cells: str, piece: str, pose: tuple[int, ...]) -> tuple[Pose, str]:
    [(landing, steps)] = Well(size, cells).routes(shape_of(piece), pose, True)
    return landing, route_of(steps)


def packer(view: View) -> str | None:
    """Places one piece each time that it is asked."""
    return best_landing(view)[1] if view.piece else None
