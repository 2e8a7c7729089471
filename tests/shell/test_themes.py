from itertools import combinations

import numpy as np
import pytest
from rich.color import ColorSystem

from support.shell import Player, stored_preferences
from support.terminal import Terminal
from support.tour import visit
from tetrarium.views.screen import Play
from tetrarium.views.theme import BUILT_IN_THEMES, ROLES
from tetrarium.views.widgets import Board
from tetrarium_shell.look.theme import Scheme
from tetrarium_tui.inks import Ink, Look, escape_for

SCHEMES = {theme.id: Scheme(theme) for theme in BUILT_IN_THEMES}
LUMINANCE = np.array([0.2126, 0.7152, 0.0722])
# Viénot's projections of linear RGB for eyes with no long-wave cones, and with no middle-wave ones.
DICHROMATS = (
    np.array([[0.1124, 0.8876, 0], [0.1124, 0.8876, 0], [0.004, -0.004, 1]]),
    np.array([[0.2928, 0.7072, 0], [0.2928, 0.7072, 0], [-0.0223, 0.0223, 1]]),
)


def linear(colour):
    return (np.array(colour) / 255) ** 2.2


def encoded(light):
    return 255 * np.clip(light, 0, 1) ** (1 / 2.2)


@pytest.mark.parametrize("name", SCHEMES)
def test_pieces_can_be_told_apart_in_greyscale_and_from_the_well(name):
    scheme = SCHEMES[name]
    greys = sorted(
        encoded(LUMINANCE @ linear(colour)) for colour in (scheme.well, *dict(scheme.tetrominoes).values())
    )
    assert np.diff(greys).min() >= 18


@pytest.mark.parametrize("name", SCHEMES)
def test_text_stands_out_from_what_it_is_on(name):
    scheme = SCHEMES[name]
    for colour in scheme.tones.values():
        for paper in (scheme.background, scheme.panel):
            dark, light = sorted(LUMINANCE @ linear(each) + 0.05 for each in (colour, paper))
            assert light / dark >= 4.5


@pytest.mark.parametrize("eye", DICHROMATS, ids=["protan", "deutan"])
def test_the_colour_blind_theme_keeps_pieces_and_verdicts_apart(eye):
    scheme = SCHEMES["colour-blind"]
    for colours in (dict(scheme.tetrominoes).values(), (scheme.good, scheme.warning, scheme.bad)):
        seen = [encoded(eye @ linear(colour)) for colour in colours]
        assert min(np.linalg.norm(one - other) for one, other in combinations(seen, 2)) > 70


@pytest.mark.parametrize("colours", [ColorSystem.EIGHT_BIT, ColorSystem.STANDARD])
def test_with_few_colours_each_piece_keeps_its_own(colours):
    scheme = SCHEMES["classic"]
    kinds = *dict(scheme.tetrominoes).values(), scheme.garbage, scheme.solid, scheme.well
    assert len({escape_for(Ink(colour), Look(colours)) for colour in kinds}) == len(kinds)


@pytest.mark.parametrize(
    ("env", "wanted", "unwanted"),
    [
        ({"COLORTERM": ""}, b"38;5;", b"38;2;"),
        ({"COLORTERM": "", "TERM": "xterm"}, b";40m", b"38;5;"),
        ({"NO_COLOR": "1"}, b"IIIIIIII", b"38;"),
        ({"LC_ALL": "C"}, b"+---", b"\xe2"),
    ],
)
def test_a_lesser_terminal_gets_what_it_can_show(env, wanted, unwanted):
    with Terminal("play", "practice", "--seed", 2, env=env) as terminal:
        terminal.expect("Lines +0")
        terminal.expect("(?s)NEXT.*move")
        assert wanted in terminal.output
        assert unwanted not in terminal.output


@pytest.mark.parametrize(
    "screen", ["options", "round", "results", "pyramid", "tetraworld", "tetraworld-legend"]
)
def test_a_packs_theme_leaves_none_of_the_usual_colours(home, drop_in, screen):
    colours = ", ".join(f'{role} = "#{16 * index:02x}0101"' for index, role in enumerate(ROLES))
    drop_in("red.toml", f"[themes.red]\ncolours = {{ {colours} }}")
    (home / "settings.toml").write_text('general.theme = "Red"')
    player = visit(screen)
    player.resize(80, 24)
    usual = [
        colour
        for colour in vars(SCHEMES["classic"]).values()
        if isinstance(colour, tuple) and len(colour) == 3
    ]
    assert ";2;0;1;1m" in player.written
    assert [colour for colour in usual if ";2;{};{};{}".format(*colour) in player.written] == []


def test_a_plugins_theme_is_chosen_in_the_settings_and_missed_when_it_goes(drop_in):
    listed = "tetrarium.Theme('moss', {'background': '#010203'}, {'I': '#040506'})"
    file = drop_in(
        "moss.py", f"import tetrarium\n@tetrarium.hookimpl\ndef tetrarium_themes(): return [{listed}]"
    )
    player = visit("general")
    player.select("Theme")
    player.keys("left")
    assert ("48;2;1;2;3m" in player.written, stored_preferences()["general.theme"]) == (True, "moss")
    assert dict(Player(Play("practice")).widgets(Board)[0].palette)["I"] == (4, 5, 6)
    file.unlink()
    assert "Your theme is missing" in Player().words


@pytest.mark.parametrize(
    ("line", "problem"),
    [('colours.acent = "#000000"', "did you mean accent"), ('pieces.I = "red"', '"I" must be a colour')],
)
def test_a_faulty_theme_is_reported(cli, drop_in, line, problem):
    drop_in("odd.toml", f"[themes.odd]\n{line}")
    assert problem in cli("modes").err
