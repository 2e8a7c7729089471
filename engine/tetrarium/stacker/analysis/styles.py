"""The styles that `analyse` plays in, and which suits what. bench/tuning tunes them."""

from ...kernels.style import Style
from ..rules.bot import Situation
from .survey import Survey

SPINS = Style(
    haste=1, line=-600, plain_clear=-500, perfect=0, landing=-20, back_to_back=90, garbage=-200, risen=-200,
    height=-40, danger=-60, margin=10, crowding=-150, spawn_margin=7,
    step=-170, double_step=-430, triple_step=-800, cliff=-1200, cliff_row=-250, pit=-200, pit_row=-300, edges=40,
    hole_side=-60, well_depth=-60,
    hole=-500, overhang=250, roof=-900, holed_row=-300, cover=-80, top_cover=-60,
    well_row=250, deep_well_row=100, side_well=-250, second_well=-300, long_held=200,
    slot=700, slot_row=600, full_slot=65, slot_wait=-60, tee_held=700, tee_wasted=-1500,
)  # fmt: skip
SURVIVAL = Style(
    reward=10, line=300, landing=-300, garbage=-300, height=-50, danger=-100, margin=10, crowding=-200, spawn_margin=7,
    step=-250, double_step=-700, triple_step=-1300, cliff=-2000, cliff_row=-400, pit=-400, pit_row=-600, edges=40,
    hole_side=-300, well_depth=-400, hole=-500, overhang=200, roof=-1700, holed_row=-1200, cover=-80, top_cover=-100,
)  # fmt: skip
DIGGING = SURVIVAL._replace(holed_row=-2600, top_cover=-400, cover=-150)
STACKING = SURVIVAL._replace(
    reward=100, line=-400, plain_clear=-300, landing=-40, well_depth=-50, well_row=400, deep_well_row=100,
    side_well=600, long_held=500,
)  # fmt: skip
SINKING = STACKING._replace(edges=-100, margin=12)
COMBO_DUEL = Style(
    line=-521, plain_clear=466, landing=-91, garbage=-635, risen=-265, height=46, danger=-84, margin=7, crowding=-306,
    spawn_margin=2, step=-372, double_step=-219, triple_step=-1387, cliff=-1056, cliff_row=-57, pit=-202,
    pit_row=-208, edges=39, hole=-408, overhang=195, roof=-1852, hole_side=-149, holed_row=-281, cover=-46,
    top_cover=-140, well_depth=-225, well_row=-21, deep_well_row=-155, side_well=60, second_well=-166, running=104,
    waiting=51, opening=51, start=-1645, miss=167, stale=-436, hits=76, doubles=35, gap1=51, gap2=60, gap3=79,
    gap4=97, gap5=40, buried=21, fuel=297,
)  # fmt: skip
COMBO_SOLO = COMBO_DUEL._replace(line=-1200, plain_clear=0, margin=5, gap1=20, gap3=100, gap4=70, fuel=500)
# The instincts were learnt as corrections to these two, so a change here needs them to be learnt again.
TAUGHT_DUEL = Style(
    line=-400, garbage=-580, risen=-100, danger=-80, margin=6, crowding=-250, spawn_margin=3, step=-200,
    double_step=-550, triple_step=-1000, cliff=-1300, cliff_row=-100, pit=-300, pit_row=-300, hole=-400, overhang=300,
    roof=-1500, hole_side=-150, holed_row=-400, cover=-60, top_cover=-130, well_depth=-100, side_well=300, running=95,
    waiting=55, opening=50, stale=-800, hits=75, doubles=20, gap1=45, gap2=60, gap3=80, gap4=70, gap5=30, buried=20,
    fuel=260, instinct=1,
)  # fmt: skip
TAUGHT_SOLO = Style(
    line=-1200, garbage=-500, risen=-200, danger=-300, margin=3, crowding=-300, spawn_margin=2, step=-200,
    double_step=-550, triple_step=-1000, cliff=-1300, cliff_row=-100, pit=-300, pit_row=-300, hole=-400, overhang=300,
    roof=-1500, hole_side=-150, holed_row=-400, cover=-60, top_cover=-60, well_depth=-100, side_well=300, running=80,
    waiting=65, opening=50, start=-1500, stale=-800, hits=80, doubles=20, gap2=30, gap3=100, gap4=70, gap5=20,
    buried=30, fuel=600, instinct=2,
)  # fmt: skip
_TAUGHT = {COMBO_DUEL: TAUGHT_DUEL, COMBO_SOLO: TAUGHT_SOLO}
AIMS = {
    "duel": COMBO_DUEL,
    "combos": COMBO_SOLO,
    "survival": SURVIVAL,
    "digging": DIGGING,
    "quads": STACKING._replace(plain_clear=-100_000, margin=6, spawn_margin=4),
    "perfect": SURVIVAL._replace(perfect=100_000, landing=-900),
    "peace": SURVIVAL._replace(reward=-500, line=2000, margin=4),
}


def pick(survey: Survey, situation: Situation, sinks: bool) -> Style:
    """`sinks` says that gravity is instant."""
    style = _for_aim_or_rules(survey, situation, sinks)
    return _TAUGHT[style] if style in _TAUGHT and survey.instinct(_TAUGHT[style].instinct) else style


def _for_aim_or_rules(survey: Survey, situation: Situation, sinks: bool) -> Style:
    """The mode's aim decides, or else what the rules pay most for."""
    if situation.aim in AIMS:
        return AIMS[situation.aim]
    if sinks:
        return SINKING
    if situation.field.width < 8:
        return SURVIVAL
    if survey.pays_for_combos and (situation.outlook.penalty is not None or not survey.pays_for_spins):
        return COMBO_DUEL if situation.opponents else COMBO_SOLO
    if survey.pays_for_spins:
        return SPINS
    return STACKING if survey.pays_for_size else SURVIVAL
