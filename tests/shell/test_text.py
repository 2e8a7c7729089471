"""Text as people write it: measured, wrapped, typed and drawn."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.shell import Player
from tetrarium.views.frames import Placed, Rect
from tetrarium.views.screen import Open, Page, Screen
from tetrarium.views.text import head, letters_of, tail, width_of, wrap
from tetrarium.views.widgets import Menu, Table, Text
from tetrarium_gpu.brush import INSTANCE, Box, Brush
from tetrarium_gpu.glyphs import Glyphs
from tetrarium_gpu.painters import paint
from tetrarium_shell.look.theme import CLASSIC
from tetrarium_tui.inks import Look

CODER, FLAG, ACCENTED = "👩\u200d💻", "🇯🇵", "e\u0301"
WIDTHS = {
    "a": 1,
    " ": 1,
    "-": 1,
    "漢": 2,
    "\u3000": 2,
    CODER: 2,
    FLAG: 2,
    ACCENTED: 1,
    "❤\ufe0f": 2,
    "👍🏽": 2,
}


def showing(*widgets, **how):
    class Shown(Screen):
        def view(self):
            return Page(widgets)

    return Player(Open(Shown()), **how)


@given(st.lists(st.sampled_from(list(WIDTHS)), max_size=40), st.integers(2, 12))
def test_wrapping_and_cutting_keep_letters_whole_and_within_the_width(letters, width):
    text = "".join(letters)
    assert width_of(text) == sum(WIDTHS[letter] for letter in letters)
    lines = wrap(text, width)
    assert max(map(width_of, lines)) <= width
    kept = [letter for line in lines for letter in letters_of(line) if letter != " "]
    assert kept == [letter for letter in letters if letter != " "]
    start, end = letters_of(head(text, width)), letters_of(tail(text, width))
    assert (start, end) == (letters[: len(start)], letters[len(letters) - len(end) :])
    assert min(width - 1, width_of(text)) <= width_of("".join(start)) <= width


def test_a_wide_paragraph_is_wrapped_and_not_cut():
    text = showing(Text("漢" * 70 + CODER * 30)).text
    assert (text.count("漢"), text.count(CODER)) == (70, 30)


@pytest.mark.parametrize("unicode", [True, False])
def test_a_tables_columns_line_up(unicode):
    rows = ("ana", "山田太郎", "7"), (ACCENTED, CODER, "7"), (FLAG, "bo", "7")
    player = showing(Table(("A", "B", "C"), rows), look=Look(unicode=unicode))
    assert len({width_of(line[: line.index("7")]) for line in player.text.split("\n") if "7" in line}) == 1
    assert ("山田太郎" if unicode else "????????") in player.text


def test_a_paste_reaches_a_field_as_one_whole_line_and_backspace_takes_a_letter():
    player = Player()
    player.choose("Settings", "General")
    player.select("Name")
    player.shell.paste(f" 山田\u3000太郎\r\nی\u200cر\x1b\u202e{CODER}{FLAG}\n", player.now)
    player.keys("backspace")
    menu = player.widgets(Menu)[0]
    assert menu.items[menu.selected].value == f"山田\u3000太郎 ی\u200cر{CODER}"


@pytest.mark.parametrize(("text", "glyphs"), [("W" * 96, 96), (f"a\u200cb\u3000{ACCENTED}{CODER}", 4)])
def test_the_window_draws_a_glyph_for_each_letter_that_shows(text, glyphs):
    brush = Brush(Glyphs(lambda pixels, place: None), 28, CLASSIC)
    paint(brush, Box(0, 0, 60 * 14, 28), Placed(Rect(0, 0, 60, 1), Text(text)), 0)
    drawn = list(INSTANCE.iter_unpack(brush.data))
    assert len(drawn) == glyphs
    assert drawn[-1][0] + drawn[-1][2] <= 60 * 14 + 1
