"""total = base[lines] × (level + 1) × factor + combo, in exact decimals."""

import math
import numbers
from collections.abc import Mapping, Sequence
from decimal import MAX_EMAX, MAX_PREC, MIN_EMIN, Context, Decimal
from typing import NamedTuple

from tetrarium import InputError, quoted

LINES = "clearedLines"
LEVEL = "currentZeroBasedLevel"
TABLE = "callerBaseLineScores"
AFTER_TETRIS = "precedingEligibleClearWasTetris"
FACTOR = "callerBackToBackTetrisMultiplier"
COMBO = "callerComboBonusPoints"
FIELDS = (LINES, LEVEL, TABLE, AFTER_TETRIS, FACTOR, COMBO)
MOST_LINES = 4
HIGHEST_LEVEL = 1000
USUAL_TABLE = "0,100,300,500,800"
USUAL_FACTOR = "1.5"

_EXACT = Context(prec=MAX_PREC, Emax=MAX_EMAX, Emin=MIN_EMIN)


class Score(NamedTuple):
    """The three results, named as in the command's output."""

    unmultipliedLineClearPoints: Decimal  # noqa: N815
    backToBackMultiplierApplied: Decimal  # noqa: N815
    totalCallerModelPoints: Decimal  # noqa: N815


def score(fields: Mapping[str, object]) -> Score:
    """The points for one line clear, as exact Decimals, from the six input fields by name.

    A float counts as the decimal that it prints as, so 100 × 1.1 is 110. Raises InputError, naming the field, if
    one is missing, unknown or wrong.

    >>> score({
    ...     "clearedLines": 4,
    ...     "currentZeroBasedLevel": 1,
    ...     "callerBaseLineScores": [0, 100, 300, 500, 800],
    ...     "precedingEligibleClearWasTetris": True,
    ...     "callerBackToBackTetrisMultiplier": 1.5,
    ...     "callerComboBonusPoints": 0,
    ... }).totalCallerModelPoints
    Decimal('2400')
    """
    _check_names(fields)
    lines = _whole(fields, LINES, MOST_LINES)
    level = _whole(fields, LEVEL, HIGHEST_LEVEL)
    table, after_tetris = fields[TABLE], fields[AFTER_TETRIS]
    if not isinstance(table, Sequence) or isinstance(table, str | bytes):
        raise InputError(f"{TABLE} must be a list of five numbers, not {_shown(table)}")
    if len(table) != 5:
        raise InputError(f"{TABLE} must have five numbers, for 0 to 4 lines, not {len(table)}")
    bases = [_amount(f"{TABLE}[{index}]", base) for index, base in enumerate(table)]
    if not isinstance(after_tetris, bool):
        raise InputError(f"{AFTER_TETRIS} must be true or false, not {_shown(after_tetris)}")
    factor = _amount(FACTOR, fields[FACTOR], may_be_zero=False)
    result = calculate(lines, level, bases, after_tetris, factor, _amount(COMBO, fields[COMBO]))
    _check_range("totalCallerModelPoints", result.totalCallerModelPoints)
    return result


def calculate(
    lines: int, level: int, table: Sequence[Decimal], after_tetris: bool, factor: Decimal, combo: Decimal
) -> Score:
    base = table[lines]
    applied = factor if lines == 4 and after_tetris else Decimal(1)
    total = _EXACT.add(_EXACT.multiply(_EXACT.multiply(base, level + 1), applied), combo)
    return Score(_tidy(base), _tidy(applied), _tidy(total))


def _tidy(number: Decimal) -> Decimal:
    """With no trailing zeros after the point, and no exponent before it."""
    return Decimal(format(_EXACT.normalize(number), "f"))


def _check_names(fields: Mapping[str, object]) -> None:
    if not isinstance(fields, Mapping):
        raise InputError(f"the input must be an object with the fields {', '.join(FIELDS)}")
    missing = [name for name in FIELDS if name not in fields]
    for name in fields:
        if name not in FIELDS:
            advice = f"; missing: {', '.join(missing)}" if missing else ""
            raise InputError(f"{quoted(name)} is not one of the six input fields{advice}")
    if missing:
        raise InputError(f"{', '.join(missing)} {'is' if len(missing) == 1 else 'are'} missing")


def _number(value: object) -> Decimal | None:
    if isinstance(value, bool):
        return None
    if isinstance(value, numbers.Integral):
        value = Decimal(int(value))
    elif isinstance(value, float):
        value = Decimal(float.__repr__(value))
    if not isinstance(value, Decimal) or not value.is_finite():
        return None
    return value or Decimal(0)  # -0 and 0e999 are plain zeros


def _whole(fields: Mapping[str, object], name: str, highest: int) -> int:
    number = _number(fields[name])
    if number is None or not 0 <= number <= highest or number != int(number):
        raise InputError(f"{name} must be a whole number from 0 to {highest}, not {_shown(fields[name])}")
    return int(number)


def _amount(name: str, value: object, may_be_zero: bool = True) -> Decimal:
    number = _number(value)
    if number is None or number < 0 or not (number or may_be_zero):
        least = "of 0 or more" if may_be_zero else "above 0"
        raise InputError(f"{name} must be a finite number {least}, not {_shown(value)}")
    _check_range(name, number)
    return number


def _check_range(name: str, number: Decimal) -> None:
    if number and float(number) in (0, math.inf):
        raise InputError(f"{name} is too {'large' if number > 1 else 'small'} for a double to hold")


def _shown(value: object) -> str:
    if isinstance(value, Mapping | list):
        return "an object" if isinstance(value, Mapping) else "a list"
    return "null" if value is None else quoted(value)
