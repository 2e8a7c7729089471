"""Typed options: one declaration serves `-o`, files and the options form."""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass
from decimal import Decimal, InvalidOperation
from typing import Any

from .characters import is_plain, length
from .errors import InputError, either, near_matches, quoted, unknown

CODE_POINTS_A_CHARACTER = 4  # at the most, on average over a line of the greatest length
# Direction marks and the byte order mark, which programs add unseen to what is copied from them.
_UNSEEN = dict.fromkeys(map(ord, "\u061c\u200e\u200f\ufeff"))


@dataclass(frozen=True)
class Option(ABC):
    """Something that a player may set: with `-o NAME=VALUE`, in a file, or in the options form.

    Declare one of its kinds (Whole, Number, Numbers, Toggle, Choice or Words) in a spec's `options`. The
    default must itself be a valid value.
    """

    name: str
    default: Any
    _: KW_ONLY
    help: str = ""  # a phrase in lower case, shown in the form and by `tetrarium modes`

    @property
    @abstractmethod
    def expected(self) -> str:
        """What a right value is, to follow "must be"."""

    @abstractmethod
    def _read(self, raw: object) -> Any:
        """The value that text or a file's value stands for, or None if it is not allowed."""

    def parse(self, raw: object) -> Any:
        """The value that typed text, or a value from a file, stands for.

        Raises InputError, which names the option and says what it must be, if that is not allowed.
        """
        value = self._read(raw.strip() if isinstance(raw, str) else raw)
        if value is None:
            raise InputError(f"{self.name} must be {self.expected}, not {quoted(raw)}")
        return value

    def text(self, value: Any) -> str:
        """The value as `parse` reads it back."""
        return str(value)

    def stepped(self, value: Any, direction: int) -> Any:
        """The value after a press of left (-1) or right (1) in a form."""
        return value


@dataclass(frozen=True)
class Whole(Option):
    """A whole number from `low` to `high`, or one of a few `words`.

    >>> lives = Whole("lives", 3, 1, 9, words=("endless",))
    >>> lives.parse("5"), lives.parse("Endless")
    (5, 'endless')
    >>> lives.expected
    'a whole number from 1 to 9 or endless'
    """

    low: int = 0
    high: int = 1_000_000
    _: KW_ONLY
    step: int = 1  # how far left and right move it in a form
    words: tuple[str, ...] = ()  # in lower case

    @property
    def expected(self) -> str:
        return either([f"a whole number from {self.low} to {self.high}", *self.words])

    def _read(self, raw: object) -> int | str | None:
        if isinstance(raw, str):
            if raw.lower() in self.words:
                return raw.lower()
            raw = int(raw) if re.fullmatch(r"[+-]?[0-9]{1,30}", raw) else None
        if isinstance(raw, float) and raw.is_integer():
            raw = int(raw)
        return raw if type(raw) is int and self.low <= raw <= self.high else None

    def stepped(self, value: int | str, direction: int) -> int | str:
        # The words come before the lowest number.
        if isinstance(value, str):
            index = max(0, self.words.index(value) + direction)
            return self.words[index] if index < len(self.words) else self.low
        if value == self.low and direction < 0 and self.words:
            return self.words[-1]
        return max(self.low, min(self.high, value + direction * self.step))


@dataclass(frozen=True)
class Number(Option):
    """An exact number from `low` to `high`, with at most 12 decimals. Its value is a Decimal.

    >>> Number("factor", 1).parse("1.5")
    Decimal('1.5')
    """

    low: int = 0
    high: int = 10**12
    _: KW_ONLY
    above: bool = False  # `low` itself is not allowed

    @property
    def expected(self) -> str:
        start = f"above {self.low}, up" if self.above else f"from {self.low}"
        return f"a number {start} to {self.high}, with at most 12 decimals"

    def _read(self, raw: object) -> Decimal | None:
        if isinstance(raw, bool) or not isinstance(raw, str | int | float | Decimal):
            return None
        try:
            number = Decimal(raw if isinstance(raw, int) else str(raw))
        except InvalidOperation:
            return None
        if not number.is_finite() or not self.low <= number <= self.high or number != round(number, 12):
            return None
        return None if self.above and number == self.low else number

    def text(self, value: Decimal) -> str:
        return format(Decimal(value).normalize(), "f")


@dataclass(frozen=True)
class Numbers(Option):
    """As many numbers of 0 or more as the default has, written with commas between them.

    >>> Numbers("points", (40, 100)).parse("50, 120.5")
    (Decimal('50'), Decimal('120.5'))
    """

    @property
    def expected(self) -> str:
        return f"{len(self.default)} numbers of 0 or more, such as {self.text(self.default)}"

    def _read(self, raw: object) -> tuple[Decimal, ...] | None:
        numbers = [Number(self.name, 0)._read(item) for item in _items(raw)]
        valid = tuple(number for number in numbers if number is not None)
        return valid if len(numbers) == len(valid) == len(self.default) else None

    def text(self, value: Iterable[Decimal]) -> str:
        return ",".join(map(Number(self.name, 0).text, value))


@dataclass(frozen=True)
class Toggle(Option):
    """On or off. Its value is a bool, and it also reads true, yes and 1, and their opposites.

    >>> Toggle("hold", False).parse("on")
    True
    """

    expected = "on or off"

    def _read(self, raw: object) -> bool | None:
        word = str(raw).lower()
        if word in ("on", "true", "yes", "1"):
            return True
        return False if word in ("off", "false", "no", "0") else None

    def text(self, value: bool) -> str:
        return "on" if value else "off"

    def stepped(self, value: bool, direction: int) -> bool:
        return not value


@dataclass(frozen=True)
class Choice(Option):
    """One of a fixed list of words, typed in any letter case.

    >>> Choice("side", "left", ("left", "right")).parse("RIGHT")
    'right'
    """

    choices: tuple[str, ...] = ()

    @property
    def expected(self) -> str:
        return either(self.choices) if self.choices else "left empty"

    def _read(self, raw: object) -> str | None:
        wanted = str(raw).lower()
        return next((choice for choice in self.choices if choice.lower() == wanted), None)

    def parse(self, raw: object) -> Any:
        """The choice that was meant. Raises InputError if there is none, with any near matches."""
        try:
            return super().parse(raw)
        except InputError:
            if near_matches(str(raw), self.choices):
                raise unknown(self.name, raw, self.choices) from None
            raise

    def stepped(self, value: Any, direction: int) -> Any:
        return self.choices[(self.choices.index(value) + direction) % len(self.choices)]


@dataclass(frozen=True)
class Choices(Option):
    """Any number of the choices, in the order given, written with commas between them."""

    choices: tuple[str, ...] = ()

    @property
    def expected(self) -> str:
        return f"a list of any of {', '.join(self.choices)}"

    def _read(self, raw: object) -> tuple[str, ...]:
        one = Choice(self.name, "", self.choices)
        return tuple(dict.fromkeys(one.parse(item) for item in _items(raw)))

    def text(self, value: Iterable[str]) -> str:
        return ",".join(value)


@dataclass(frozen=True)
class Words(Option):
    """One line of free text, in any script. `limit` counts characters as a reader sees them."""

    limit: int = 200

    @property
    def expected(self) -> str:
        return f"one line of text, of at most {self.limit} characters"

    def _read(self, raw: object) -> str | None:
        most = self.limit * CODE_POINTS_A_CHARACTER
        if not isinstance(raw, str) or len(raw) > most:
            return None
        text = unicodedata.normalize("NFC", raw.translate(_UNSEEN).strip())
        fits = len(text) <= self.limit or (len(text) <= most and length(text) <= self.limit)
        return text if fits and is_plain(text) else None


def _items(raw: object) -> list[object]:
    if isinstance(raw, str):
        return [item for item in re.split(r"[,\s]+", raw.strip("[]")) if item]
    return list(raw) if isinstance(raw, list | tuple) else [raw]


def parse_options(schema: Iterable[Option], given: Mapping[str, object], owner: str) -> dict[str, Any]:
    """A value for every option of the schema: the given one, checked, or its default."""
    by_name = {option.name: option for option in schema}
    given = {name if name in by_name else name.lower(): value for name, value in given.items()}
    for name in given:
        if name not in by_name:
            raise InputError(f"{owner}: {unknown('option', name, by_name)}")
    return {name: option.parse(given.get(name, option.default)) for name, option in by_name.items()}


def flattened(table: Mapping[str, object], prefix: str = "") -> dict[str, object]:
    """Nested tables as dotted names, which is how TOML reads `score-table.factor = 2`."""
    flat: dict[str, object] = {}
    for name, value in table.items():
        if isinstance(value, Mapping):
            flat |= flattened(value, f"{prefix}{name}.")
        else:
            flat[prefix + name] = value
    return flat
