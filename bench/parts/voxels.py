"""Tetraworld's last level in three dimensions at 1280×720: the window's CPU time a frame, and its rate in software."""

import json
import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from ..rigs.display import window_of
from ..samples import Sample, Terms, aside, cost, require

_FRAME = 16  # ms


def _watch(turns: int, frames: int, rasterise: bool) -> dict[str, list[float]]:
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder, "report")
        command = [sys.executable, "-m", __name__, folder, str(turns), str(frames)]
        with window_of(command, rasterise) as window:
            window.wait_until(report.exists, patience=180)
        times: dict[str, list[float]] = json.loads(report.read_text())
    return times


def measure(terms: Terms) -> Iterator[Sample]:
    times = _watch(terms.size(600, 10), terms.size(100, 3), rasterise=False)
    for name in ("orbiting", "turning through 4D", "following a step", "the first after a step"):
        yield cost(f"CPU time a frame, rasterising aside: {name}", statistics.median(times[name]), "ms")
    require(not any(times["still"]), "a still view asks for frames")
    yield aside("frames that a still view asks for", sum(times["still"]), "")
    drawn = _watch(terms.size(600, 10), terms.size(20, 2), rasterise=True)
    yield cost(
        "CPU time a frame, orbiting, with Mesa's software rasteriser",
        statistics.median(drawn["orbiting"]),
        "ms",
    )
    yield aside(
        "frames a second, orbiting, with Mesa's software rasteriser", 1 / statistics.median(drawn["wall"]), ""
    )


def _play(folder: str, turns: int, frames: int) -> None:
    """The real shell and renderer, after a bot's turns. Its own thinking is left out."""
    os.environ["TETRARIUM_HOME"] = folder
    import pyglet

    pyglet.options.debug_gl = False
    import arcade

    from tetrarium import KeyEvent, Move, Play, careful_move
    from tetrarium.plugins.loader import load_plugins
    from tetrarium_gpu.renderer import Renderer
    from tetrarium_shell.context import Context
    from tetrarium_shell.games.presenters import load_preferences
    from tetrarium_shell.games.roguelike.play import RunScene
    from tetrarium_shell.shell import Shell

    window, installation = arcade.Window(1280, 720, antialiasing=False), load_plugins(third_party=False)
    renderer = Renderer(window.ctx)
    renderer.resize(1280, 720)
    shell = Shell(
        Context(installation, load_preferences(installation.catalog)), Play("tetraworld", {"level": 5}, 3)
    )
    scene, now, times = shell.context.scenes[-1], 0, dict[str, list[float]]()
    assert isinstance(scene, RunScene)

    def step() -> None:
        move = careful_move(scene.run.view())
        scene.run.act(Move.WAIT if move is None else move)

    def frame(name: str, before: Callable[[], object] = lambda: None, after: int = _FRAME) -> bool:
        nonlocal now
        before()
        now, start, wall = now + after, time.process_time(), time.perf_counter()
        shown = shell.frame(renderer.viewport.room, now)
        renderer.draw(shown.placed)
        window.flip()
        times.setdefault(name, []).append(1000 * (time.process_time() - start))
        times.setdefault("wall", []).extend([time.perf_counter() - wall] * (name == "orbiting"))
        return shown.animated or shown.wake is not None

    for _ in range(turns):
        step()
    for _ in range(frames):
        frame("the first after a step", step, after=100)
        frame("following a step")
    for _ in range(frames):
        frame("orbiting", lambda: scene.orbiter.move(0.05))
    for index in range(frames):
        if index % 30 == 0:
            shell.key(KeyEvent.tap("w", now))
        frame("turning through 4D")
    times["still"] = [float(frame("rest", after=2000)) for _ in range(3)][1:]
    Path(folder, "draft").write_text(json.dumps(times))
    Path(folder, "draft").replace(Path(folder, "report"))
    time.sleep(60)  # until it is stopped


if __name__ == "__main__":
    _play(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))
