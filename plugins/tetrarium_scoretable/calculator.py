"""The calculator screen, which shows each step of the sum."""

from decimal import Decimal

from tetrarium import FormScreen, Heading, Number, Option, Table, Toggle, Whole

from .calculation import HIGHEST_LEVEL, MOST_LINES, calculate
from .rule import FACTOR_OPTION, TABLE_OPTION

_OPTIONS = (
    Whole("lines", 4, 0, MOST_LINES, help="lines cleared at once"),
    Whole("level", 1, 0, HIGHEST_LEVEL, help="the level, counted from 0"),
    TABLE_OPTION,
    Toggle("after_tetris", True, help="whether the clear before this one was of four lines"),
    FACTOR_OPTION,
    Number("combo", Decimal(0), help="combo points, which are added last"),
)


class Calculator(FormScreen):
    width = 72

    def schema(self) -> tuple[Option, ...]:
        return _OPTIONS

    def above(self) -> list[Heading]:
        return [Heading("Score calculator")]

    def below(self) -> list[Table]:
        lines, level, table, after_tetris, factor, combo = map(self.value_of, _OPTIONS)
        none = Decimal(0)
        scaled = calculate(lines, level, table, False, factor, none).totalCallerModelPoints
        base, applied, multiplied = calculate(lines, level, table, after_tetris, factor, none)
        total = calculate(lines, level, table, after_tetris, factor, combo).totalCallerModelPoints
        steps = (
            (f"Base points for {lines} line{'s' * (lines != 1)}", "", base),
            (f"Level {level}, plus one", f"× {level + 1}", scaled),
            (
                "Back to back" if lines == 4 and after_tetris else "Not back to back",
                f"× {applied:f}",
                multiplied,
            ),
            ("Combo points", f"+ {combo:f}", total),
            ("Total", "", total),
        )
        rows = tuple((step, operation, f"{points:,f}") for step, operation, points in steps)
        return [Table(("Step", "", "Points"), rows, selected=len(rows) - 1)]
