"""What a search in Python pays for `moves`, `push` with `pop`, and `copy`, early and late in a game."""

from collections.abc import Iterator

import tetrarium
from tetrarium_bots.simple import greedy

from ..rigs.clock import seconds_for
from ..samples import Sample, Terms, cost, require, require_equal

_GAMES: dict[str, tuple[str, dict[str, object]]] = {
    "alone": ("practice", {"gravity": 1000}),
    "with hold, spins and a bot": ("guideline-versus", {"attack": "none"}),
}


def measure(terms: Terms) -> Iterator[Sample]:
    seconds = terms.size(0.1, 0.001)
    for name, (mode, options) in _GAMES.items():
        game = tetrarium.start(mode, 1, options, plugins=[])
        for pieces in 10, terms.size(3000, 100):
            for _ in range(pieces - len(game.move_stack)):
                game.push(greedy(game.situation()))
            require(not game.over, f"{mode} ended early")
            names, before = {"game": game, "move": greedy(game.situation())}, game.result()
            statements = {"push and pop": "game.push(move); game.pop()"}
            if pieces == 10:
                statements |= {"moves": "game.moves()", "copy": "game.copy()"}
            for what, statement in statements.items():
                yield cost(
                    f"{name}, {pieces} pieces in: {what}", 1e6 * seconds_for(statement, names, seconds), "µs"
                )
            require_equal("the game after its pops", game.result(), before)
