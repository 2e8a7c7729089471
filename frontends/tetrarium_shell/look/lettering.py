"""Letters and digits built of blocks, five high."""

from tetrarium.views.widgets import RGB

from .theme import CLASSIC, Scheme

HEIGHT = 5
_GLYPHS = {
    "0": "### #.# #.# #.# ###",
    "1": ".#. ##. .#. .#. ###",
    "2": "### ..# ### #.. ###",
    "3": "### ..# .## ..# ###",
    "4": "#.# #.# ### ..# ..#",
    "5": "### #.. ### ..# ###",
    "6": "### #.. ### #.# ###",
    "7": "### ..# ..# .#. .#.",
    "8": "### #.# ### #.# ###",
    "9": "### #.# ### ..# ###",
    ":": ". # . # .",
    ".": ". . . . #",
    ",": ". . . # #",
    "A": ".#. #.# ### #.# #.#",
    "E": "### #.. ##. #.. ###",
    "I": "# # # # #",
    "M": "#...# ##.## #.#.# #...# #...#",
    "R": "##. #.# ##. #.# #.#",
    "T": "### .#. .#. .#. .#.",
    "U": "#.# #.# #.# #.# ###",
}


def can_spell(text: str) -> bool:
    return bool(text) and set(text) <= _GLYPHS.keys()


def blocks_of(text: str, colours: list[RGB]) -> dict[tuple[int, int], RGB]:
    """Each block's colour by (x, y), with y running down. The letters take the colours in turn."""
    blocks: dict[tuple[int, int], RGB] = {}
    left = 0
    for index, letter in enumerate(text):
        rows = _GLYPHS[letter].split()
        for y, row in enumerate(rows):
            blocks |= {
                (left + x, y): colours[index % len(colours)] for x, cell in enumerate(row) if cell == "#"
            }
        left += len(rows[0]) + 1
    return blocks


def logo(scheme: Scheme) -> dict[tuple[int, int], RGB]:
    colours = dict(scheme.tetrominoes)
    return blocks_of("TETRARIUM", [colours[name] for name in "ZLOSIJT"])


LOGO_WIDTH = max(x for x, _ in logo(CLASSIC)) + 1
