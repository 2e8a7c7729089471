"""The combo bot: it stacks beside an open shaft, then clears in the shaft piece after piece."""

from typing import NamedTuple

from tetrarium import Placement, Situation, Weights

from .variety import own_choice


class Style(NamedTuple):
    build: Weights
    fire: Weights
    shaft: int = 0
    margin: int = 40  # it fires once the stack is within this many rows of the top
    alarm: int = 0  # or this many lines are pending
    safe_margin: int = 6


TIDY = Weights(
    landing_height=-30, eroded_cells=20, row_transitions=-32, column_transitions=-90, holes=-80, wells=-32,
    holed_rows=-100, cover=-4, danger=-20,
)  # fmt: skip
DIGGING = TIDY._replace(holes=-40, holed_rows=-260, cover=-25, column_transitions=-70)
QUADS = TIDY._replace(
    eroded_cells=0, landing_height=-20, wells=-5, clear=-20_000, quad=22_000, shaft_cells=-600
)

# These two were tuned by an evolution strategy on seeds from 1000 up; the `strength` benchmark uses others.
DUEL = Style(
    build=Weights(
        landing_height=-1,
        row_transitions=-14,
        column_transitions=-519,
        holes=-93,
        wells=-23,
        holed_rows=-169,
        cover=-4,
        danger=-7,
        shaft_cells=-39,
        clear=-71,
    ),
    fire=Weights(
        landing_height=-15,
        row_transitions=-65,
        column_transitions=-248,
        holes=-14,
        wells=-28,
        holed_rows=-50,
        cover=-9,
        danger=-5,
        clear=75,
        attack=268,
        prospect=11,
    ),
    shaft=2,
    margin=9,
    alarm=11,
    safe_margin=6,
)
COMBOS = Style(
    build=Weights(
        landing_height=-13,
        row_transitions=-55,
        column_transitions=-36,
        holes=-93,
        wells=-36,
        holed_rows=-120,
        cover=-4,
        danger=-14,
        shaft_cells=-25,
        clear=-4431,
    ),
    fire=Weights(
        landing_height=-12,
        row_transitions=-31,
        column_transitions=-259,
        holes=-52,
        wells=-260,
        holed_rows=-108,
        cover=-3,
        danger=-10,
        clear=467,
        attack=139,
        prospect=70,
    ),
    shaft=3,
    margin=1,
    alarm=5,
    safe_margin=4,
)

STYLES = {
    "duel": DUEL,
    "combos": COMBOS,
    "survival": Style(TIDY, TIDY),
    "digging": Style(DIGGING, DIGGING),
    "quads": Style(QUADS, QUADS, shaft=1, margin=-40, alarm=1000),
    "perfect": Style(TIDY, TIDY._replace(perfect=100_000, clear=100, landing_height=-90)),
    "peace": Style(TIDY, TIDY._replace(attack=-2000, clear=600, eroded_cells=0), safe_margin=3),
}


def style_for(situation: Situation) -> Style:
    if situation.aim in STYLES:
        return STYLES[situation.aim]
    attacks = situation.outlook.attacks
    if attacks[-1][0] <= attacks[0][0] or situation.field.width < 8:  # combos earn nothing, or have no room
        return STYLES["survival"]
    return DUEL if situation.opponents else COMBOS


def choose(situation: Situation, budget: int, style: Style | None = None) -> Placement:
    style = style or style_for(situation)
    field, outlook, rows = situation.field, situation.outlook, situation.visible_rows
    pressed = field.top + outlook.pending >= rows - style.margin or outlook.pending >= style.alarm
    firing = pressed or (outlook.combo > 0 and style.margin > 0)
    outlook = outlook._replace(safe_height=rows - style.safe_margin, shaft=0 if firing else style.shaft)
    return own_choice(situation, style.fire if firing else style.build, outlook, budget)
