"""The TOML form of each kind of rule: the fields of its spec and of its table, as the keys of one TOML table."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from decimal import Decimal
from functools import cached_property
from typing import Any

from ...core.errors import InputError, either, plain, quoted
from ...core.specs import Spec
from ...stacker.rules import specs, tables
from ...stacker.rules.mode import RULE_KINDS
from ...stacker.rules.steps import DECIMALS
from ...views.theme import Theme
from .values import built, fields_of, keyed, read

COMMON_KEYS = "base", "description", "revision"
Make = Callable[[Any], Spec]  # from the base, or from None


@dataclass(frozen=True)
class RuleForm:
    """Where the form of one kind of spec differs from its dataclass."""

    kind: type[Spec]
    renamed: Mapping[str, str] = field(default_factory=dict)  # the table's field, by a key of another name
    from_one: Sequence[str] = ()  # the table's fields that go by lines or by a count, whose lists skip 0
    # Both give what they are handed, changed: the values that were read, with the base; the spec.
    tidy: Callable[[dict[str, Any], Any], dict[str, Any]] = lambda values, base: values
    finish: Callable[[Any], Spec] = lambda spec: spec

    @cached_property
    def _functions(self) -> dict[str, dict[str, type]]:
        """The spec's fields that may hold a table, with each kind of table by the word that picks it."""
        names = [each.name for each in fields(self.kind) if each.name not in fields_of(self.kind)]
        return {
            name: {table.__name__.lower().removesuffix(name): table for table in specs.TABLES[name]}
            for name in names
        }

    @cached_property
    def _types(self) -> dict[str, Any]:
        """The annotation of every field of the spec and of its tables."""
        types: dict[str, Any] = {name: str for name, kinds in self._functions.items() if len(kinds) > 1}
        for kinds in self._functions.values():
            for table in kinds.values():
                types |= fields_of(table)
        return types | {
            name: hint for name, hint in fields_of(self.kind).items() if name not in ("id", "options")
        }

    @cached_property
    def keys(self) -> dict[str, str]:
        """The field that each key sets."""
        return {name: name for name in self._types if name not in COMMON_KEYS} | dict(self.renamed)

    def read(self, given: Mapping[str, Any], common: Mapping[str, Any], place: str) -> Make:
        """Checks the shape of what is given. What it means may have to wait for the base."""
        values: dict[str, Any] = {}
        written: dict[str, str] = {}
        for key, raw in given.items():
            if (name := self.keys[key]) in values:
                raise InputError(f"{place}.{key} and {written[name]} are two names for one thing: give one")
            values[name], written[name] = read(self._types[name], raw, f"{place}.{key}"), key
            if name in self.from_one:
                values[name] = _from_one(values[name], f"{place}.{key}")
        keys = {name: key for key, name in self.keys.items()} | written
        return lambda base: self._spec({**common, **self.tidy(values, base)}, keys, base, place)

    def _spec(self, values: Mapping[str, Any], keys: Mapping[str, str], base: Any, place: str) -> Spec:
        own = {name: value for name, value in values.items() if name in fields_of(self.kind)}
        for function, kinds in self._functions.items():
            names = {name for table in kinds.values() for name in fields_of(table)} | {function}
            tabled = {name: value for name, value in values.items() if name in names and name not in own}
            if tabled or (base is None and not hasattr(self.kind, function)):  # as it has no default
                own[function] = self._table(function, tabled, keys, base, place)
        try:
            spec = self.finish(built(self.kind, own, place, base))
            spec.validate()
        except (ValueError, TypeError, OverflowError) as error:
            tableless = re.sub(rf"^({'|'.join(self._functions)})\.", "", str(error))
            raise mistake(place, tableless, keys) from None
        return spec

    def _table(
        self, function: str, values: dict[str, Any], keys: Mapping[str, str], base: Any, place: str
    ) -> Any:
        old, kinds = getattr(base, function, None), self._functions[function]
        if len(kinds) > 1 and function in values:
            word = values.pop(function)
            if (kind := kinds.get(word.strip().lower())) is None:
                raise InputError(f"{place}.{function} must be {either(kinds)}, not {quoted(word)}")
        elif isinstance(old, tables.Declared):
            kind = type(old)
        elif old is not None:
            raise InputError(
                f"{place}.{keys[next(iter(values))]} cannot be changed, as the base {quoted(base.id)} has code "
                "in place of a table: leave base out, and give the whole table"
            )
        elif len(kinds) == 1:
            (kind,) = kinds.values()
        else:
            raise InputError(f"{place}.{function} is missing: it must be {either(kinds)}")
        keyed(values, fields_of(kind), place)
        if kind is tables.ComboTable and old is None and "base" not in values:
            raise InputError(f"{place}.times is missing")
        return built(kind, values, place, old)


def mistake(place: str, complaint: str, keys: Mapping[str, str]) -> InputError:
    """A spec's own complaint, which may begin with a field's name, as said of the key that sets the field."""
    name, rest = re.split(r"(?![a-z_])", complaint, maxsplit=1)
    if name in keys and re.match(r"[.\[:]| must ", rest):
        return InputError(f"{place}.{keys[name]}{plain(rest)}")
    return InputError(f"{place}: {plain(complaint)}")


def _from_one(value: Any, place: str) -> Any:
    if isinstance(value, tuple):
        if not value:
            raise InputError(f"{place} must have at least one entry")
        return 0, *value
    if isinstance(value, dict):  # of spins by their names, or of steps, which say where they begin
        return {key: _from_one(each, place) if isinstance(key, str) else each for key, each in value.items()}
    return value


def _box(text: str) -> str:
    """Its rows may be on lines of their own."""
    return "/".join(text.replace("/", " ").split())


def _tidy_shapes(values: dict[str, Any], base: Any) -> dict[str, Any]:
    for shape in values.get("shapes", {}).values():
        if "box" in shape.values:
            shape.values["box"] = _box(shape.values["box"])
    return values


def _tidy_turns(values: dict[str, Any], base: Any) -> dict[str, Any]:
    def upper(kicks: Mapping[str, Any]) -> dict[str, Any]:
        return {turn.upper(): offsets for turn, offsets in kicks.items()}

    tidied = {
        "kicks": upper(values.get("kicks", {})),
        "piece_kicks": {name: upper(kicks) for name, kicks in values.get("piece_kicks", {}).items()},
        "shapes": {name: tuple(map(_box, boxes)) for name, boxes in values.get("shapes", {}).items()},
        "no_kick": {name: _box(marks) for name, marks in values.get("no_kick", {}).items()},
    }
    return {name: tidied.get(name, value) for name, value in values.items()}


def _tidy_holes(values: dict[str, Any], base: Any) -> dict[str, Any]:
    """Chances are in percent, unless `out_of` is given. Those of a base are brought to the same measure."""
    old, out_of = getattr(base, "hole", None), values.get("out_of", 100)
    chances = "keep", "keep_between"
    if isinstance(old, tables.HoleTable) and values.keys() & {*chances, "out_of"}:
        return {
            "out_of": out_of,
            **{name: getattr(old, name) * out_of // old.out_of for name in chances},
            **values,
        }
    return values if base is not None else {"out_of": out_of, **values}


def _tidy_points(values: dict[str, Any], base: Any) -> dict[str, Any]:
    if isinstance(lines := values.get("lines"), tuple):
        return {"max_lines": min(len(lines) - 1, specs.MAX_LINES), **values}
    return values | {"lines": (0, lines)} if isinstance(lines, int | Decimal) else values


def _finish_points(rule: specs.ScoringRule) -> Spec:
    """Points may be finer than a table can hold. Such a rule is played as the table's plain function."""
    table = rule.points
    if not (isinstance(table, tables.ScoreTable) and isinstance(table.lines, tuple)):
        return rule
    coarse = replace(
        table,
        lines=tuple(map(_coarse, table.lines)),
        flat_combo=_coarse(table.flat_combo),
        perfect=_coarse(table.perfect),
    )
    coarse.validate()
    return rule if coarse == table else replace(rule, points=table.__call__)


def _coarse(amount: Any) -> Any:
    fits = isinstance(amount, Decimal) and amount.is_finite() and 0 <= amount <= tables.MAX_POINTS
    return round(amount, DECIMALS) if fits else amount


def _tidy_roles(values: dict[str, Any], base: Any) -> dict[str, Any]:
    return values | {"colours": {role.lower(): colour for role, colour in values.get("colours", {}).items()}}


_FORMS = (
    RuleForm(specs.PieceSet, tidy=_tidy_shapes),
    RuleForm(specs.RotationSystem, tidy=_tidy_turns),
    RuleForm(specs.GravityRule, {"levels": "every"}),
    RuleForm(specs.ComboRule, {"times": "base", "bonus": "per_line"}, ("base", "per_line")),
    RuleForm(
        specs.AttackRule,
        from_one=("lines", "spins", "combo_factor", "combo_least", "combo", "chain", "ramp_combo"),
    ),
    RuleForm(specs.GarbageRule, {"same_hole": "keep"}, tidy=_tidy_holes),
    RuleForm(
        specs.ScoringRule,
        {"combo": "flat_combo", "level_combo": "combo"},
        ("lines", "spins", "perfect", "chain", "places"),
        _tidy_points,
        _finish_points,
    ),
    RuleForm(Theme, tidy=_tidy_roles),
)
# Any other kind of rule needs no more than its dataclass.
RULE_FORMS = {kind: RuleForm(kind) for kind in RULE_KINDS.values()} | {form.kind: form for form in _FORMS}
