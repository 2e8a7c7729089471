"""One worker under scripted clients on loopback: its CPU, its memory, and how soon a target hears of a clear."""

import statistics
import time
from collections.abc import Iterator

import psutil

from ..rigs.crowd import crowd_of
from ..samples import Sample, Terms, aside, cost, require

_ROOM_SIZE = 8


def _load(players: int, room_size: int, seconds: float) -> list[Sample]:
    with crowd_of(players, room_size) as crowd:
        crowd.play_until(lambda: crowd.players[-1].playing)
        counts: list[int] = []
        end = time.monotonic() + seconds

        def over() -> bool:
            counts.append(sum(player.playing for player in crowd.players))
            return (
                time.monotonic() >= end
                and sum(len(room.causes) + len(room.delays) for room in crowd.rooms) > 1
            )

        processes = crowd.server, psutil.Process()
        for process in processes:
            process.cpu_percent()
        began, crowd.beats = time.monotonic(), 0
        crowd.play_until(over)
        pace = crowd.beats / (time.monotonic() - began)
        (share, own_share), megabytes = [process.cpu_percent() for process in processes], crowd.megabytes
        for room in crowd.rooms:
            room.settle()
    delays = [delay for room in crowd.rooms for delay in room.delays]
    require(min(delays) > 0, "an offer was paired with a clear that came after it")
    require(
        statistics.mean(counts) > 0.8 * players,
        "too few seats played on for this to be the load that it names",
    )
    name = f"{players} players in {len(crowd.rooms)} room{'s' * (len(crowd.rooms) > 1)}"
    return [
        cost(f"{name}: the worker's load", share, "% CPU"),
        cost(f"{name}: its memory", megabytes, "MB"),
        cost(f"{name}: clear to notice, p50", statistics.median(delays), "ms"),
        cost(
            f"{name}: clear to notice, p99", statistics.quantiles(delays, n=100, method="inclusive")[-1], "ms"
        ),
        # If the clients lack CPU, the delays are their own, and the load is less than it should be.
        aside(f"{name}: the clients' load", own_share, "% CPU"),
        aside(f"{name}: each one's reports, of 20", pace, "/s"),
    ]


def _many_rounds(players: int, rounds: int) -> list[Sample]:
    """Rounds of three seconds' play, after which all resign."""
    samples = []
    with crowd_of(players, _ROOM_SIZE) as crowd:
        for player in crowd.players:
            player.resign_at = 3000
        for count in range(rounds, 5 * rounds + 1, rounds):
            crowd.play_until(lambda count=count: sum(room.ended for room in crowd.rooms) >= count)  # type: ignore[misc]
            samples.append(cost(f"memory after {count} short rounds", crowd.megabytes, "MB"))
    return samples


def measure(terms: Terms) -> Iterator[Sample]:
    if terms.quick:
        yield from _load(16, _ROOM_SIZE, 1)
        return
    for players in (56, 200, 504, 1000):
        yield from _load(players, _ROOM_SIZE, 20)
    yield from _load(66, 66, 20)
    yield from _many_rounds(200, 100)
