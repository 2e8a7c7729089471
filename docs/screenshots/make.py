"""Makes the pictures beside it: `uv run python docs/screenshots/make.py`. It needs Xvfb and kitty.

Names after it, such as `window-tetraworld` or `play` for the animation, make only those.

The real shell plays seeded games on a clock of its own, with a bot's keys for the player's. The window's
renderer draws its frames, and kitty shows what the terminal frontend writes.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import chdir
from functools import cache
from pathlib import Path

from PIL import Image, ImageGrab

from tetrarium.core.game import Outcome
from tetrarium.plugins.loader import Installation, load_plugins
from tetrarium.stacker.bots.runner import bot_match
from tetrarium.stacker.rules.events import Event, Lock
from tetrarium.stacker.rules.inputs import Key
from tetrarium.stacker.sim.match import Match
from tetrarium.views.frames import Frame, KeyEvent, Room
from tetrarium.views.screen import Play
from tetrarium.views.strokes import Stroke
from tetrarium.views.widgets import Board, Shot, Timer
from tetrarium_hyperwell.bot import packer
from tetrarium_hyperwell.presenter import WellPresenter
from tetrarium_shell.context import Context
from tetrarium_shell.games.presenters import load_preferences
from tetrarium_shell.games.results import LINGER
from tetrarium_shell.games.stacker.keys import BINDINGS
from tetrarium_shell.look.theme import scheme_of
from tetrarium_shell.shell import Shell
from tetrarium_tui.inks import Look
from tetrarium_tui.stage import Stage

WINDOW, TERMINAL = (1280, 720), (80, 24)
COUNTDOWN, FRAME, FILM, FILM_FRAME = 1800, 10, 5000, 50  # ms
FILM_CROP, FILM_SIZE, LARGEST_FILM = (80, 20, 1200, 720), (640, 400), 1_500_000  # pixels, and bytes
KEYS = {binding.action: binding.keys[0] for binding in BINDINGS}


@cache
def installed() -> Installation:
    return load_plugins(third_party=False)


def new_shell(first: Play | None) -> Shell:
    os.environ["TETRARIUM_HOME"] = tempfile.mkdtemp(dir=".")
    return Shell(Context(installed(), load_preferences(installed().catalog), background_bots=False), first)


def title(room: Room) -> Frame:
    shell = new_shell(None)
    return [shell.frame(room, now) for now in range(0, 6000, FRAME)][-1]


def bot_round(game: Play) -> tuple[Match, list[Event]]:
    """A bot plays in the player's seat, for a minute at most."""
    runner = bot_match(installed().catalog, game.mode, game.seed, game.options, "combo", 160)
    return runner.match, runner.advance(60_000)


def frames_of(game: Play, room: Room) -> list[Frame]:
    """The shell is given that bot's keys, from the countdown until just before the results."""
    shell, (match, _) = new_shell(game), bot_round(game)
    keys = [
        KeyEvent(KEYS[entry.input.action], Stroke.TAP, COUNTDOWN + entry.time)
        for entry in reversed(match.log)
        if entry.seat == 0 and isinstance(entry.input, Key)
    ]
    frames = []
    for now in range(0, COUNTDOWN + match.time + LINGER, FRAME):
        while keys and keys[-1].time <= now:
            shell.key(keys.pop())
        frames.append(shell.frame(room, now))
    return frames


def cultris(room: Room) -> Frame:
    """The liveliest moment of a round's first minute."""
    return max(frames_of(Play("free-for-all", {"opponent_bot": "skilled"}, seed=3), room), key=liveliness)


def liveliness(frame: Frame) -> float:
    score = 0.0
    for placed in frame.placed:
        match placed.widget:
            case Board(timer=Timer(count=count, left=left), cells=cells, sparks=sparks, flash=0) if (
                left > 1000
            ):
                score += 3 * count + len(cells.replace(b".", b"")) / 5 + 20 * (0.3 < sparks < 0.6)
            case Shot(progress=progress) if 0.7 < progress < 0.95:
                score += 4
    return score


def tetraworld(room: Room) -> Frame:
    shell = new_shell(Play("tetraworld", {"level": 4}, seed=9))
    for now in range(0, 22 * 40, 40):  # a step each time
        shell.key(KeyEvent("e", Stroke.TAP, now, "e"))
        shell.frame(room, now)
    shell.key(KeyEvent("space", Stroke.TAP, 900, " "))
    return shell.frame(room, 2000)


def hyperwell(room: Room) -> Frame:
    """A stack with a covered gap, and a piece on its way down in both wells."""
    shell = new_shell(Play("hyperwell", {"start_level": 2}, seed=4))
    for now in (0, 900, COUNTDOWN):
        shell.frame(room, now)
    game, keys = shell.context.scenes[-1].game, {each.action: each.keys[0] for each in WellPresenter.bindings}
    for route in [*[None] * 14, "drop left drop right_to_kata back_to_kata down down down"]:
        for action in (route or packer(game.view())).split():
            shell.key(KeyEvent.tap(keys[action], COUNTDOWN))
    return [shell.frame(room, now) for now in (COUNTDOWN, COUNTDOWN + 500)][-1]


@cache
def renderer():
    import arcade

    from tetrarium_gpu.renderer import Renderer

    made = Renderer(arcade.Window(*WINDOW, antialiasing=False, visible=False).ctx, thrifty=False)
    made.resize(*WINDOW)
    return made


def drawn(frame: Frame) -> Image.Image:
    import arcade

    renderer().draw(frame.placed, scheme_of(frame.theme))
    return arcade.get_image(0, 0, *WINDOW).convert("RGB")


def in_the_window(scene: Callable[[Room], Frame]) -> Image.Image:
    return drawn(scene(renderer().viewport.room))


def drama(game: Play) -> int:
    """How much there is to see in the last seconds of a duel that the player wins."""
    match, events = bot_round(game)
    locks = [each for each in events if isinstance(each, Lock) and each.t > match.time + LINGER - FILM]
    won = match.over and match.referee.outcome(0) is Outcome.WON
    return won * sum(lock.combo * lock.lines for lock in locks if lock.seat == 0)


def film(path: Path) -> None:
    """The end of the best of a few duels, as an animated WebP: a GIF of it would be many times the size."""
    duels = (Play("free-for-all", {"opponents": 1, "opponent_bot": "skilled"}, seed) for seed in range(1, 61))
    frames = frames_of(max(duels, key=drama), renderer().viewport.room)[-FILM // FRAME :: FILM_FRAME // FRAME]
    first, *rest = (drawn(frame).resize(FILM_SIZE, Image.Resampling.LANCZOS, FILM_CROP) for frame in frames)
    for quality in range(50, 0, -5):
        # Each frame is whole (kmax), since frames that only patch the one before leave smears.
        first.save(path, save_all=True, append_images=rest, duration=FILM_FRAME, quality=quality, kmax=1)
        if path.stat().st_size <= LARGEST_FILM:
            return


def in_a_terminal(scene: Callable[[Room], Frame]) -> Image.Image:
    stage = Stage(*TERMINAL, Look())
    frame = scene(stage.room)
    Path("frame").write_text("\x1b[?25l" + stage.show(frame.placed, scheme_of(frame.theme)), encoding="utf-8")
    options = {
        "font_family": "DejaVu Sans Mono",
        "font_size": 12,
        "remember_window_size": "no",
        "initial_window_width": f"{TERMINAL[0]}c",
        "initial_window_height": f"{TERMINAL[1]}c",
    }
    flags = [f"--override={name}={value}" for name, value in options.items()]
    command = ["kitty", "--config=NONE", *flags, "sh", "-c", "cat frame; sleep 60"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as kitty:
        while len((picture := ImageGrab.grab(xdisplay=os.environ["DISPLAY"])).getcolors(1 << 24)) < 200:
            if kitty.poll() is not None:
                raise SystemExit("kitty showed nothing")
            time.sleep(0.5)
        kitty.terminate()
    return picture.crop(picture.getbbox()).convert("RGB")


def main() -> None:
    folder, command = (
        Path(__file__).resolve().parent,
        ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24"],
    )
    with (
        tempfile.TemporaryDirectory() as scratch,
        chdir(scratch),
        subprocess.Popen([*command, "-noreset"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server,
    ):
        try:
            os.environ["DISPLAY"] = ":" + server.stdout.readline().decode().strip()
            for frontend, photograph in (("terminal", in_a_terminal), ("window", in_the_window)):
                for scene in (title, cultris, tetraworld, hyperwell):
                    if (name := f"{frontend}-{scene.__name__}") in (sys.argv[1:] or [name]):
                        shrunk(photograph(scene)).save(folder / f"{name}.png", optimize=True)
            if "play" in (sys.argv[1:] or ["play"]):
                film(folder / "play.webp")
        finally:
            server.terminate()


def shrunk(picture: Image.Image) -> Image.Image:
    """In 256 colours, which makes the file a quarter of the size."""
    return picture.quantize(palette=picture.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=8))


if __name__ == "__main__":
    main()
