"""The colours of both frontends."""

from tetrarium.views.widgets import RGB, Board, Palette, Standing, Tone, rgb

BACKGROUND = rgb("#0d1020")
PANEL = rgb("#181d36")
WELL = rgb("#070912")
SELECTION = rgb("#293566")
EDGE = rgb("#3b4675")
WHITE = rgb("#ffffff")
TONES = {
    Tone.PLAIN: rgb("#e4e8f7"),
    Tone.QUIET: rgb("#8f9ac4"),
    Tone.ACCENT: rgb("#4fdcff"),
    Tone.GOOD: rgb("#6fe68a"),
    Tone.WARNING: rgb("#ffc94d"),
    Tone.BAD: rgb("#ff5c73"),
}
GARBAGE = rgb("#7c849e")
SOLID = rgb("#4a5068")
PIECE_THEMES: dict[str, dict[str, str]] = {
    "classic": {},
    # After Okabe and Ito's palette, which stays distinct with the common kinds of colour blindness.
    "colour-blind": {
        "I": "#56b4e9",
        "J": "#0072b2",
        "L": "#e69f00",
        "O": "#f0e442",
        "S": "#009e73",
        "T": "#f4f4f4",
        "Z": "#d55e00",
    },
}
_TEAMS = tuple(map(rgb, ("#4fdcff", "#ff9a4d", "#c58bff", "#b6e64f")))


def mixed(base: RGB, other: RGB, share: float) -> RGB:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(base, other, strict=True))
    return red, green, blue


def kind_colours(palette: Palette) -> list[RGB]:
    """A colour for each kind of cell, by its code."""
    by_name = {"=": SOLID, **dict(palette)}
    return [by_name.get(chr(code), GARBAGE) for code in range(128)]


def team_colour(team: int) -> RGB:
    return _TEAMS[(team - 1) % len(_TEAMS)]


def edge_colour(board: Board) -> RGB:
    if board.standing is Standing.IN_DANGER:
        return TONES[Tone.BAD]
    if board.standing is Standing.WON:
        return TONES[Tone.GOOD]
    return EDGE if board.team is None or board.standing is Standing.OUT else team_colour(board.team)


def name_colour(board: Board) -> RGB:
    if board.standing is Standing.OUT:
        return TONES[Tone.QUIET]
    return TONES[Tone.PLAIN] if board.team is None else team_colour(board.team)


def pending_colour(board: Board) -> RGB:
    return TONES[Tone.BAD if board.rising else Tone.WARNING]


def caption_of(board: Board) -> str:
    """A board's name, with its team as a letter: colour alone must not be needed."""
    return board.name if board.team is None else f"{team_letter(board.team)}·{board.name}"


def team_letter(team: int) -> str:
    return chr(ord("A") + (team - 1) % 26)
