"""What holds for every screen. Run with UPDATE_SNAPSHOTS=1 after a change of looks that is meant."""

import json
import os
import subprocess
import sys
from itertools import combinations
from pathlib import Path

import pytest

from support.tour import SCREENS, visit
from tetrarium.views.widgets import Hints, Legend, Panel, Tabs
from tetrarium_tui.inks import Look

SNAPSHOTS = Path(__file__).with_name("snapshots")
MAIN_SCREENS = (
    "title", "options", "pyramid", "calculator", "general", "help-playing", "help-combos", "round", "pause", "results",
    "guideline", "tetraworld", "tetraworld-legend",
)  # fmt: skip


@pytest.mark.parametrize("name", MAIN_SCREENS)
def test_a_screen_looks_as_it_did(name):
    # With no colour, pieces are letters. The title is too narrow for its bots, whose play may improve.
    player = visit(name, size=(50, 24) if name == "title" else (80, 24), look=Look(None))
    picture, file = (
        "".join(f"{line.rstrip()}\n" for line in player.text.split("\n")),
        SNAPSHOTS / f"{name}.txt",
    )
    if os.environ.get("UPDATE_SNAPSHOTS"):
        file.write_text(picture, encoding="utf-8")
    assert picture == file.read_text("utf-8")


@pytest.mark.parametrize("name", SCREENS)
def test_a_screen_fits_and_survives_shrinking_to_nothing(name):
    player = visit(name, look=Look(None, unicode=False))
    for columns, rows in ((80, 24), (200, 60), (1, 1), (30, 8), (80, 24)):
        player.resize(columns, rows)
        assert (player.words == "T" or "Too small" in player.words) == (columns < 80)
        assert player.text.isascii()
        rects = [placed.rect for placed in player.frame.placed]
        assert all(
            x >= 0 <= y and x + width <= columns and y + height <= rows for x, y, width, height in rects
        )
        # A banner stands over a board, and a timeline over the floor of a tall one.
        if not player.widgets(Panel) and name not in ("countdown", "split-screen", "classic-replay"):
            assert [pair for pair in combinations(rects, 2) if pair[0].overlaps_any(pair[1:])] == []


@pytest.mark.parametrize(
    "name", [name for name in SCREENS if "help" not in name and name[-6:] not in ("legend", "things")]
)
def test_a_screen_offers_help_and_gives_it(name):
    player = visit(name)
    assert ("?", "help") in player.widgets(Hints)[0].keys
    depth = len(player.shell.context.scenes)
    player.type("?")
    assert player.widgets(Tabs)
    assert player.widgets(Legend)[0].keys
    player.type("?")
    assert len(player.shell.context.scenes) == depth


def test_help_opens_on_the_keys_of_the_screen_even_those_that_the_footer_left_out():
    player = visit("replay", size=(60, 24))
    assert "moments" not in player.words
    player.type("?")
    assert "PgUp PgDn Moments" in player.words


def test_the_window_draws_every_widget_of_every_screen_small_and_large(display, project):
    environment = os.environ | {"DISPLAY": display, "PYTHONPATH": str(project / "tests")}
    report = json.loads(subprocess.check_output([sys.executable, "-m", "support.tour"], env=environment))
    assert list(report) == list(SCREENS)
    for name, sizes in report.items():
        assert [(name, count > 2, blank) for count, blank in sizes] == [(name, True, [])] * 2
